//! Listening in on the player's devices.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use gw_app::{App, Binding, Button, Event, Key, PadId, PadInfo};
use gw_core::{DONE, skip_action};
use gw_sim::{Fault, Id, Input, Value};

use super::verdict::PressResult;

const PRESSES_KEPT: usize = 4;

/// A key, or a button of one pad.
pub(super) type Control = (Option<PadId>, Binding);

pub(super) struct Press {
    pub control: Control,
    /// The names of the actions that it makes.
    pub actions: String,
    pub verdict: PressResult,
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { control: (pad, binding), actions, verdict } = self;
        pad.iter().try_for_each(|PadId(number)| write!(f, "pad {number}: "))?;
        write!(f, "{binding} makes {actions}; {verdict}")
    }
}

#[derive(Default)]
pub(super) struct Monitor {
    pub pads: BTreeMap<PadId, PadInfo>,
    /// What the player has the skip bound to.
    pub skips: Vec<Binding>,
    pub down: Vec<Control>,
    /// The latest presses, oldest first.
    pub presses: VecDeque<Press>,
    pub is_in_menu: bool,
    /// Whether the last tick's input held the skip.
    was_skip_held: bool,
    /// What has happened, in words, until someone takes it.
    pub lines: Vec<String>,
}

impl Monitor {
    pub fn read_bindings(&mut self, app: &App) {
        let buttons = Button::all().map(|button| Event::ButtonDown(PadId(0), button));
        let presses = Key::all().map(Event::KeyDown).chain(buttons);
        let skip = skip_action(app.sim().game());
        let skips = presses.filter(|&press| app.actions_of(press).contains(skip));
        self.skips = skips.filter_map(Event::pressed).collect();
    }

    pub fn meet(&mut self, pad: PadInfo) {
        self.lines.push(format!("pad {}: {}, with {}", pad.id.0, pad.name, pad.mapping));
        self.pads.insert(pad.id, pad);
    }

    pub fn handle(&mut self, app: &mut App, event: Event) {
        let skip = skip_action(app.sim().game());
        let (was_held, actions) = (app.held().contains(skip), app.actions_of(event));
        app.handle(event);
        let was_in_menu = std::mem::replace(&mut self.is_in_menu, app.selection().is_some());

        if let Some(control) = self.follow(event) {
            let made = app.sim().game().input_actions().filter(|&(one, _)| actions.contains(one));
            let made: Vec<_> = made.map(|(_, name)| name).collect();
            let made = if made.is_empty() { "no action".into() } else { made.join(", ") };
            if self.presses.len() == PRESSES_KEPT {
                self.presses.pop_front();
            }
            self.presses.push_back(Press { control, actions: made, verdict: PressResult::Pending });
            let verdict = if !actions.contains(skip) {
                PressResult::NotTheSkip
            } else if was_in_menu || self.is_in_menu {
                PressResult::InMenu
            } else if was_held {
                PressResult::AlreadyHeld
            } else if app.held().contains(skip) {
                PressResult::Pending
            } else {
                PressResult::Unheard
            };
            self.settle(Some(self.presses.len() - 1), verdict);
        }
        if self.is_in_menu && !was_in_menu {
            while let Some(index) = self.first_pending() {
                self.settle(Some(index), PressResult::InMenu);
            }
        }
        if self.is_in_menu != was_in_menu {
            self.read_bindings(app);
            self.lines.push(if was_in_menu { "resumed" } else { "paused" }.into());
        }
    }

    pub fn step(&mut self, app: &mut App, input: Input) -> Result<(), Fault> {
        let (game, state) = (app.sim().game(), app.sim().state());
        let is_held = input.held().contains(skip_action(game));
        if !std::mem::replace(&mut self.was_skip_held, is_held) && is_held {
            let pressed = input.held().without(state.player_side().held());
            self.settle(self.first_pending(), PressResult::of_next_tick(game, state, pressed));
        }
        app.step(input)?;

        let holding =
            self.presses.iter().rposition(|press| press.verdict == PressResult::MustBeHeld);
        let mut done = app.sim().events().iter().filter(|event| event.is(&DONE));
        let skipped = done.find(|event| event.field(1) == Some(&true.into()));
        if let Some(Value::Text(id)) = skipped.and_then(|event| event.field(0)) {
            self.settle(holding, PressResult::Skips(Id::new(id.clone())));
        }
        Ok(())
    }

    /// Keeps up with what is down, and gives what has just gone down.
    fn follow(&mut self, event: Event) -> Option<Control> {
        let (control, is_down) = match event {
            Event::KeyDown(key) => ((None, Binding::Key(key)), true),
            Event::KeyUp(key) => ((None, Binding::Key(key)), false),
            Event::ButtonDown(pad, button) => ((Some(pad), Binding::Pad(button)), true),
            Event::ButtonUp(pad, button) => ((Some(pad), Binding::Pad(button)), false),
            Event::PadUnplugged(id) => {
                self.pads.remove(&id);
                self.down.retain(|&(pad, _)| pad != Some(id));
                self.lines.push(format!("pad {}: pulled out", id.0));
                return None;
            }
            Event::FocusLost => {
                self.down.clear();
                return None;
            }
            _ => return None,
        };
        let was_down = self.down.contains(&control);
        self.down.retain(|&down| down != control);
        self.down.extend(is_down.then_some(control));
        (is_down && !was_down).then_some(control)
    }

    fn first_pending(&self) -> Option<usize> {
        self.presses.iter().position(|press| press.verdict == PressResult::Pending)
    }

    fn settle(&mut self, index: Option<usize>, verdict: PressResult) {
        let press = index.and_then(|index| self.presses.get_mut(index));
        if let Some(press) = press.filter(|_| verdict != PressResult::Pending) {
            press.verdict = verdict;
            self.lines.push(press.to_string());
        }
    }
}
