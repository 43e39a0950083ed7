//! A person in front of the app, who has only plain events and time.

use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use gw_app::{App, Button, Event, Key, PadId, Page};
use gw_frame::{Settings, UiLayout};
use gw_sim::{Input, InputAction};

use crate::{Draft, Json, Play, json, yard};

/// A hair over a sixtieth of a second, so that each frame has one tick.
const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const SCREEN: UVec2 = UVec2::new(1280, 720);
pub const PAD: PadId = PadId(0);

pub struct Player {
    pub app: App,
    presses: Vec<String>,
}

/// The yard, with an opening that says a line for ten seconds.
pub fn yard_with_opening() -> Draft {
    yard().opening(json!([{ "id": "line", "say": { "text": "Gone!", "secs": 10 } }]))
}

/// The yard, with an opening that shakes for ten minutes.
pub fn shaking_yard() -> Draft {
    yard().opening(json!([{ "id": "quake", "camera": { "shake": 1, "secs": 600 } }]))
}

pub fn key(name: &str) -> Key {
    Key::named(name).unwrap()
}

pub fn button(name: &str) -> Button {
    Button::named(name).unwrap()
}

impl From<App> for Player {
    fn from(app: App) -> Self {
        Self { app, presses: Vec::new() }
    }
}

impl Player {
    pub fn of(play: Play) -> Self {
        App::new(play.sim, Settings::default()).into()
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event);
        self
    }

    /// Presses and lets go of each of `keys`, in no time at all.
    pub fn tap(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ').map(key) {
            self.send(Event::KeyDown(key)).send(Event::KeyUp(key));
        }
        self
    }

    /// Moves down the open menu to the item that reads `label`.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        const MAX_ITEMS: usize = 80;
        for _ in 0..MAX_ITEMS {
            if self.selection().is_some_and(|(_, item)| item == label) {
                return self;
            }
            self.tap("ArrowDown");
        }
        panic!("the menu has no {label}");
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).tap("Enter")
    }

    /// Whether some text in the picture has `words` in it.
    pub fn sees(&mut self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    pub fn frame(&mut self, length: Duration) -> &mut Self {
        let step = |app: &mut App, input| {
            app.step(input)?;
            let (game, controls) = (app.sim().game(), app.sim().state().controls());
            let fresh = game.input_actions().filter(|&(action, _)| controls.is_pressed(action));
            self.presses.extend(fresh.map(|(_, name)| name.to_owned()));
            Ok(())
        };
        self.app.advance(length, step).unwrap();
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |player, _| player.frame(FRAME))
    }

    /// Each press that reached the simulation and was not spent on a skip or on the title.
    pub fn presses(&self) -> &[String] {
        &self.presses
    }

    pub fn play(&self) -> Play {
        self.app.sim().clone().into()
    }

    pub fn hero(&self) -> Vec3 {
        self.play().pos("hero")
    }

    pub fn selection(&self) -> Option<(Page, &str)> {
        self.app.selection().map(|selection| (selection.page, selection.item))
    }

    pub fn texts(&mut self) -> Vec<&str> {
        self.app.draw(SCREEN).ui.texts().collect()
    }

    pub fn report(&self, key: &str) -> Json {
        let mut report = gw_frame::Report::new();
        self.app.sight().add_to_report(&mut report);
        report[key].take()
    }

    /// The middle of the last text that reads `words`, in a picture of `size_px`.
    #[track_caller]
    pub fn find(&mut self, words: &str, size_px: UVec2) -> Vec2 {
        let mut layout = UiLayout::default();
        layout.arrange(&self.app.draw(size_px).ui, size_px);
        let mut found = None;
        for layer in 0..layout.layers().len() {
            for (text, buffer) in layout.glyphs(layer).1 {
                if buffer.lines.iter().any(|line| line.text() == words) {
                    found = Some(text.rect.min.midpoint(text.rect.max));
                }
            }
        }
        found.unwrap_or_else(|| panic!("the picture does not say {words}"))
    }

    pub fn click(&mut self, at_px: Vec2) -> &mut Self {
        self.send(Event::PointerMoved(at_px)).send(Event::PointerDown).send(Event::PointerUp)
    }

    /// How many pictures a host draws in `frames`, with `event` before each.
    pub fn pictures_in(&mut self, frames: u32, event: impl Fn(u32) -> Option<Event>) -> usize {
        let is_drawn = |&frame: &u32| {
            event(frame).into_iter().for_each(|event| self.app.handle(event));
            self.wait(1).app.wants_picture().then(|| self.app.draw(SCREEN)).is_some()
        };
        (0..frames).filter(is_drawn).count()
    }

    pub fn pictures_alone(&mut self) -> usize {
        self.pictures_in(60, |_| None)
    }

    /// The opacity of whatever covers the whole picture.
    pub fn darkness(&mut self) -> f32 {
        let mut layout = UiLayout::default();
        layout.arrange(&self.app.draw(SCREEN).ui, SCREEN);
        let covers = layout.panels().iter().filter(|panel| panel.rect.size() == SCREEN.as_vec2());
        covers.map(|panel| panel.fill[0].a).sum()
    }

    pub fn act(&mut self, action: InputAction) -> &mut Self {
        assert!(self.app.press_in_menu(action.into()));
        self
    }

    /// From play, waits on `row` of the Controls page, has `press` done, and goes back to play.
    pub fn rebind(&mut self, row: usize, press: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        use InputAction as A;
        let to_controls = [A::PAUSE, A::DOWN, A::CONFIRM, A::UP, A::UP, A::CONFIRM];
        let way = to_controls.into_iter().chain(vec![A::DOWN; row]).chain([A::CONFIRM]);
        press(way.fold(self, Self::act)).tap("Escape Escape Escape")
    }

    pub fn push(&mut self, name: &str) -> &mut Self {
        self.send(Event::ButtonDown(PAD, button(name))).send(Event::ButtonUp(PAD, button(name)))
    }

    pub fn prompt(&self, action: InputAction) -> Option<String> {
        self.app.sight().prompts.label(action).map(str::to_owned)
    }

    pub fn save_to(&mut self, slot: &str) -> &mut Self {
        if self.tap("Escape").choose("Save").choose(slot).sees("again") {
            self.tap("Enter");
        }
        self.tap("Escape Escape")
    }

    pub fn ring(&mut self, times: u32) -> &mut Self {
        (0..times).fold(self, |player, _| player.wait(2).tap("KeyE").wait(2))
    }

    pub fn idle(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.app.step(Input::default()).unwrap());
        self
    }

    pub fn quit(&mut self) {
        assert!(self.tap("Escape").choose("Quit").app.wants_quit());
    }
}
