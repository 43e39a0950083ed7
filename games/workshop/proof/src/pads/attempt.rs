//! One try at skipping a cutscene with a real pad. It goes the same way live and from a recording.

use gw_app::{App, Device, Event, Mappings, PadReader, RawEvent};
use gw_core::{SKIP_HOLD_TIME, check_skip, holds_to_skip, is_watching, skip_action};
use gw_frame::Settings;
use gw_sim::{InputActions, Sim, Ticks};

use super::PadOutcome;
use super::bench::{FRAME, has_skipped, run_in};
use super::controller::Setup;
use super::monitor::Monitor;
use super::recording::Take;
use crate::mishap::unless_panic;
use crate::{LONGEST_HOLD, Reached};

/// Nobody is asked to skip a cutscene that leaves less time than this for the press.
const REACTION_TIME: Ticks = Ticks(60);

pub(super) struct Attempt {
    start: Reached,
    pub app: App,
    reader: PadReader,
    monitor: Monitor,
    pub frames: u32,
    pub take: Take,
    /// What was pressed and what came of it, for people.
    pub log: Vec<String>,
    /// On how many ticks a press would have skipped, and how many of those a person needs.
    chances: u32,
    needed: Ticks,
    pub skipped_by: Option<Device>,
    stopped: Option<String>,
}

impl Attempt {
    /// `start`, in an app that `open` makes.
    pub fn new(
        start: &Reached,
        setup: &Setup,
        mappings: Mappings,
        open: fn(Sim, Settings) -> App,
    ) -> Self {
        let mut sim = start.sim.clone();
        sim.assume_held(InputActions::default());
        Self {
            start: start.clone(),
            app: setup.app(open, sim),
            reader: PadReader::new(mappings),
            monitor: Monitor::default(),
            frames: 0,
            take: Take::new(),
            log: Vec::new(),
            chances: 0,
            needed: REACTION_TIME,
            skipped_by: None,
            stopped: None,
        }
    }

    /// Plays `take` to its end.
    pub fn play(&mut self, take: &Take) {
        let mut events = take.iter().peekable();
        while !self.is_over() {
            while let Some((_, raw)) = events.next_if(|&&(frame, _)| frame <= self.frames) {
                self.hear(raw);
            }
            self.frame();
            if events.peek().is_none() && self.is_waiting() {
                return;
            }
        }
    }

    pub fn hear(&mut self, raw: &RawEvent) {
        self.take.push((self.frames, raw.clone()));
        let events = self.reader.read(raw);
        // A stick never stops sending. A button that the mapping leaves out is worth seeing.
        if let RawEvent::Sent(id, code, value) = *raw
            && let Some(pad) = self.reader.pads().get(&id)
            && (events.iter().any(|event| event.pressed().is_some())
                || value != 0 && pad.device().buttons.contains(&code))
        {
            self.monitor.lines.push(format!("pad {} sent {} = {value}", id.0, pad.name_of(code)));
        }
        for event in events {
            if let Event::PadPlugged(id) = event
                && self.frames > 0
            {
                self.monitor.lines.push(format!("pad {}: plugged in", id.0));
            }
            self.monitor.handle(&mut self.app, event);
        }
        self.note_lines();
    }

    pub fn frame(&mut self) {
        let Self { start, app, reader, monitor, chances, needed, skipped_by, .. } = self;
        let advanced = unless_panic(|| {
            app.advance(FRAME, |app, input| {
                let (game, state) = (app.sim().game(), app.sim().state());
                let (before, check) =
                    (state.tick(), check_skip(game, state, skip_action(game).into()));
                *chances += u32::from(check.is_ok());
                if holds_to_skip(state) {
                    *needed = Ticks(REACTION_TIME.0 + SKIP_HOLD_TIME.0);
                }
                monitor.step(app, input)?;
                if check.is_ok() && has_skipped(app.sim(), start, before) {
                    let pad = app.pad_in_use().and_then(|id| reader.pads().get(&id));
                    *skipped_by = pad.map(|pad| pad.device().clone());
                }
                Ok(())
            })
        });
        let advanced = advanced.map_err(|panic| format!("a panic: {panic}"));
        self.stopped = advanced.and_then(|it| it.map_err(|fault| fault.message)).err();
        self.frames += 1;
        self.note_lines();
    }

    fn note_lines(&mut self) {
        let secs = Ticks(self.frames).secs();
        self.log.extend(self.monitor.lines.drain(..).map(|line| format!("{secs:.2} s: {line}")));
    }

    /// Whether nothing more will happen until something is pressed.
    pub fn is_waiting(&self) -> bool {
        self.app.is_paused() || !is_watching(self.app.sim().state())
    }

    pub fn is_over(&self) -> bool {
        self.has_ended()
            || self.stopped.is_some()
            || self.app.wants_quit()
            || self.frames >= LONGEST_HOLD.0
    }

    fn has_ended(&self) -> bool {
        run_in(self.app.sim(), &self.start).is_none()
    }

    /// What has come of it so far.
    pub fn outcome(&self) -> PadOutcome {
        let wrong = |why: &str| PadOutcome::Wrong(why.into());
        let is_left = self.app.sim().played_tick() <= self.start.sim.played_tick();
        match (&self.stopped, &self.skipped_by, self.has_ended()) {
            (Some(why), ..) => wrong(&format!("the game stops: {why}")),
            (_, Some(_), true) => PadOutcome::Skips,
            (_, Some(_), false) => wrong("the skip stopped at a question, which no pad answered"),
            (_, None, true) if self.chances < self.needed.0 && !is_left => PadOutcome::EndsFirst,
            (_, None, _) => wrong("no pad skipped it"),
        }
    }
}
