//! An app that is sent a device's events, beside a twin that is told what the player meant.

use std::time::Duration;

use gw_app::{App, Binding, Event, PadId};
use gw_core::{CHOSEN, DONE, NoSkip, RunInfo, check_skip, holds_to_skip, is_holding_skip, runs_of};
use gw_core::{HOLD_TO_SKIP, LINES_WAIT, is_line_waiting};
use gw_sim::{Fault, Input, InputAction, InputActions, Name, Sim, Tick, Value};

use super::PadOutcome;
use super::controller::{PAD, Push, Setup};
use crate::{LONGEST_HOLD, Reached};

/// A hair over a sixtieth of a second, so that each frame has one tick.
pub(super) const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Why a case goes no further.
pub(super) enum Stop {
    /// The cutscene has ended, as it should.
    Over,
    Wrong(String),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Wrong(format!("the game stops: {fault}"))
    }
}

pub(super) type Flow = Result<(), Stop>;

/// What one frame showed of the cutscene.
#[derive(Default, PartialEq)]
struct Seen {
    tick: Tick,
    /// `None` once it has ended.
    steps: Option<Vec<Name>>,
    is_skipped: bool,
    is_answered: bool,
}

impl Seen {
    fn note(&mut self, sim: &Sim, start: &Reached) {
        let id = Value::Text(start.timeline.name().clone());
        for event in sim.events().iter().filter(|event| event.field(0) == Some(&id)) {
            self.is_skipped |= event.is(&DONE) && event.field(1) == Some(&true.into());
            self.is_answered |= event.is(&CHOSEN);
        }
        self.tick = sim.state().tick();
        self.steps =
            run_in(sim, start).map(|run| run.steps.iter().map(|step| step.id.clone()).collect());
    }
}

pub(super) struct Bench<'a> {
    start: &'a Reached,
    push: &'a Push,
    setup: &'a Setup,
    /// All that the push does in play.
    actions: InputActions,
    app: App,
    twin: Sim,
    /// Whether a press was made that had to skip.
    has_landed: bool,
}

impl<'a> Bench<'a> {
    /// The cutscene on its first tick. If `is_held`, the push began before that.
    pub fn new(start: &'a Reached, push: &'a Push, setup: &'a Setup, is_held: bool) -> Self {
        let actions = push.actions(&setup.bindings).without(InputAction::PAUSE);
        let [mut sim, mut twin] = [start.sim.clone(), start.sim.clone()];
        sim.assume_held(if is_held { actions } else { InputActions::default() });
        twin.assume_held(InputActions::default());
        let mut app = setup.app(App::unseen, sim);
        if is_held {
            push.send(&mut app, PAD, true);
        }
        Self { start, push, setup, actions, app, twin, has_landed: false }
    }

    pub fn send(&mut self, event: Event) {
        self.app.handle(event);
    }

    pub fn press(&mut self, pad: PadId) {
        self.push.send(&mut self.app, pad, true);
    }

    pub fn release(&mut self, pad: PadId) {
        self.push.send(&mut self.app, pad, false);
    }

    /// Frames on which nothing that was sent may count as a press.
    pub fn expect_nothing(&mut self, frames: u32) -> Flow {
        (0..frames).try_for_each(|_| self.frame(false))
    }

    /// A frame on which what was sent must count as a fresh press.
    pub fn expect_press(&mut self) -> Flow {
        self.frame(true)
    }

    /// A press that must skip: a tap between two ticks or, where the cutscene asks for it, a hold.
    pub fn skip(&mut self, pads: &[PadId]) -> Flow {
        pads.iter().for_each(|&pad| self.press(pad));
        if self.must_hold() {
            self.expect_press()?;
            while is_holding_skip(self.twin.state()) {
                self.frame(true)?;
            }
            pads.iter().for_each(|&pad| self.release(pad));
            return Ok(());
        }
        pads.iter().for_each(|&pad| self.release(pad));
        self.expect_press()
    }

    /// Frames on which the game must be held still.
    pub fn expect_paused(&mut self, frames: u32) -> Flow {
        (0..frames).try_for_each(|_| self.app.advance(FRAME, App::step))?;
        match self.app.sim().played_tick() == self.twin.played_tick() {
            true => Ok(()),
            false => Err(Stop::Wrong("the cutscene goes on when it should be paused".into())),
        }
    }

    /// Whether a press has yet to come that will skip, so that there is a reason to wait.
    pub fn is_skip_to_come(&self) -> bool {
        let timeline = self.twin.game().get(&self.start.timeline);
        let may_come = match self.check() {
            Ok(()) | Err(NoSkip::TooEarly(_) | NoSkip::LatePress(_)) => true,
            // Another cutscene is in the way, and may end first.
            Err(NoSkip::Unskippable) => !is_line_waiting(self.twin.state()),
            Err(_) => false,
        };
        timeline.is_some_and(|timeline| timeline.is_skippable())
            && !self.has_landed
            && may_come
            && self.twin.played_tick().since(self.start.sim.played_tick()) < LONGEST_HOLD
    }

    /// Watches through `skipAfterSec`, or the moment in which a press may be a late one.
    pub fn watch_until_skippable(&mut self) -> Flow {
        while self.is_skip_to_come() && self.check().is_err() {
            self.frame(false)?;
        }
        Ok(())
    }

    /// Whether a tap would only hurry a line.
    pub fn must_hold(&self) -> bool {
        // The state learns of the player's options only from a tick's input.
        [HOLD_TO_SKIP, LINES_WAIT].into_iter().any(|aid| self.setup.aids.contains(aid))
            || holds_to_skip(self.twin.state())
    }

    /// Pauses as a player does: with a button, or in a game that has none by turning away.
    pub fn pause(&mut self) {
        match self.other_binding(InputAction::PAUSE) {
            Some(binding) => self.tap(binding),
            None => [Event::FocusLost, Event::FocusGained].into_iter().for_each(|e| self.send(e)),
        }
    }

    /// Leaves the pause menu, if it is still open.
    pub fn resume(&mut self) {
        for action in [InputAction::PAUSE, InputAction::CANCEL, InputAction::CONFIRM] {
            if let Some(binding) = self.other_binding(action).filter(|_| self.app.is_paused()) {
                self.tap(binding);
            }
        }
    }

    /// What came of a case that ended with `flow`.
    pub fn outcome(&self, flow: Flow) -> PadOutcome {
        match flow {
            Err(Stop::Wrong(why)) => PadOutcome::Wrong(why),
            _ if self.check() == Err(NoSkip::AwaitsAnswer)
                && run_in(&self.twin, self.start).is_some() =>
            {
                PadOutcome::Asks
            }
            _ if self.has_landed => PadOutcome::Skips,
            Err(Stop::Over) => PadOutcome::EndsFirst,
            Ok(()) => PadOutcome::PlaysOn,
        }
    }

    fn frame(&mut self, is_down: bool) -> Flow {
        if run_in(&self.twin, self.start).is_none() {
            return Err(Stop::Over);
        }
        if self.app.is_paused() {
            return Err(Stop::Wrong("it opens the pause menu, which comes before the skip".into()));
        }
        let input = if is_down { Input::default().holding(self.actions) } else { Input::default() };
        let (mut meant, mut seen) = (Seen::default(), Seen::default());
        self.twin.step(input.aided_by(self.setup.aids))?;
        meant.note(&self.twin, self.start);
        let lands = self.twin.state().is_cut();
        self.app.advance(FRAME, |app, input| {
            app.step(input).map(|()| seen.note(app.sim(), self.start))
        })?;
        self.has_landed |= lands;
        let why = match (seen.is_answered, seen == meant, lands) {
            (true, ..) => "it answers a question that the player has had no time to read",
            (_, true, _) => return Ok(()),
            (_, _, true) => "the press does not skip",
            (_, _, false) => "it skips with no fresh press",
        };
        Err(Stop::Wrong(why.into()))
    }

    fn check(&self) -> Result<(), NoSkip> {
        check_skip(self.twin.game(), self.twin.state(), self.actions)
    }

    fn other_binding(&self, action: InputAction) -> Option<Binding> {
        let is_pushed = |binding| self.push.0.iter().any(|it| it.binding() == Some(binding));
        self.setup.bindings.for_action(action).find(|&binding| !is_pushed(binding))
    }

    fn tap(&mut self, binding: Binding) {
        self.send(binding.down(PAD));
        self.send(binding.up(PAD));
    }
}

/// Whether the played tick that began on the game tick `before` skipped the run that began at `start`.
/// The press that begins a hold also ends the line, and that may be all that there is.
pub(super) fn has_skipped(sim: &Sim, start: &Reached, before: Tick) -> bool {
    let is_hurried = sim.state().tick().since(before).0 > 1;
    sim.state().is_cut() || is_hurried && run_in(sim, start).is_none()
}

/// The run that began at `start`, if it is still running.
pub(super) fn run_in<'a>(sim: &'a Sim, start: &Reached) -> Option<RunInfo<'a>> {
    let key = (&start.timeline, start.this.as_ref(), start.sim.state().tick());
    runs_of(sim.state()).find(|run| (run.timeline, run.this, run.started) == key)
}
