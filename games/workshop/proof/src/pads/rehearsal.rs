//! One cutscene, again and again.

use gw_app::{App, AppHooks, Event, PadInfo, Preferences};
use gw_core::{Timeline, in_cutscene};
use gw_frame::{Sight, Ui};
use gw_sim::{Fault, Id, Input, Sim, Ticks};

use super::display;
use super::monitor::Monitor;

/// How long play goes on after the cutscene, to show where it left things.
const AFTERWARDS: Ticks = Ticks(90);

/// Plays a cutscene again and again, and tells of each press what it did and why.
pub struct Rehearsal<'a> {
    timeline: Id<Timeline>,
    start: Sim,
    take: u32,
    /// How long there has been no cutscene.
    idle: Ticks,
    monitor: Monitor,
    narrate: Box<dyn FnMut(&str) + 'a>,
    preferences: Option<Preferences>,
}

impl<'a> Rehearsal<'a> {
    /// The rehearsal of `timeline`, which has just begun in `start`: see [`go_to_cutscene`](crate::go_to_cutscene).
    /// `narrate` is given as lines of text all that the picture shows.
    pub fn new(timeline: Id<Timeline>, start: Sim, narrate: impl FnMut(&str) + 'a) -> Self {
        Self {
            timeline,
            start,
            take: 0,
            idle: Ticks(0),
            monitor: Monitor::default(),
            narrate: Box::new(narrate),
            preferences: None,
        }
    }

    /// Has it played with `preferences` in place of the player's own.
    pub fn prefer(&mut self, preferences: Preferences) {
        self.preferences = Some(preferences);
    }

    fn announce_take(&mut self) {
        (self.take, self.idle) = (self.take.saturating_add(1), Ticks(0));
        (self.narrate)(&format!("{}, take {}", self.timeline, self.take));
    }

    fn tell(&mut self) {
        self.monitor.lines.drain(..).for_each(|line| (self.narrate)(&line));
    }
}

impl AppHooks for Rehearsal<'_> {
    fn begin(&mut self, app: &mut App) {
        app.leave_saves_alone();
        self.preferences.iter().for_each(|preferences| app.prefer(preferences));
        self.monitor.read_bindings(app);
        self.announce_take();
    }

    fn meet(&mut self, pad: PadInfo) {
        self.monitor.meet(pad);
        self.tell();
    }

    fn handle(&mut self, app: &mut App, event: Event) {
        self.monitor.handle(app, event);
        self.tell();
    }

    fn step(&mut self, app: &mut App, input: Input) -> Result<(), Fault> {
        self.monitor.step(app, input)?;
        self.tell();
        self.idle = Ticks(if in_cutscene(app.sim().state()) { 0 } else { self.idle.0 + 1 });
        if self.idle >= AFTERWARDS {
            let mut start = self.start.clone();
            start.assume_held(input.held());
            app.cut_to(start);
            self.announce_take();
        }
        Ok(())
    }

    fn draw(&mut self, sight: &Sight<'_>, ui: &mut Ui) {
        display::draw(ui, sight, (&self.timeline, self.take), &self.monitor);
    }
}
