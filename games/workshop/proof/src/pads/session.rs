//! Leading a tester through every cutscene that can be skipped, with whatever pads they plug in.

use std::time::Duration;

use gw_app::{App, Binding, Button, Mappings, PadReader, Preferences, RawEvent};
use gw_core::{Timeline, skip_action};
use gw_sim::{Id, InputActions};

use super::attempt::Attempt;
use super::bench::FRAME;
use super::controller::Setup;
use super::recording::Take;
use super::verdict::PressResult;
use super::{PadOutcome, PadRecording};
use crate::Reached;

/// For this many frames, the end of one try stays in sight before the next begins.
const AFTERWARDS: u32 = 45;
/// The rest of a longer stall is let go.
const LONGEST_STALL: Duration = Duration::from_millis(250);

/// A cutscene on a tester's list.
#[non_exhaustive]
pub struct ListedScene {
    start: Reached,
    take: Take,
    /// What came of the last try that was finished.
    pub outcome: Option<PadOutcome>,
    /// The name of the pad that skipped it.
    pub pad: Option<String>,
}

impl ListedScene {
    /// Its Timeline.
    pub fn timeline(&self) -> &Id<Timeline> {
        &self.start.timeline
    }

    /// Whether it is ticked off.
    pub fn is_done(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.fault().is_none())
    }
}

/// All that `gw pads` does, but for its window. Nothing plays until a pad is plugged in.
pub struct PadSession {
    scenes: Vec<ListedScene>,
    current: usize,
    attempt: Attempt,
    /// How many frames have gone by since that was over.
    afterwards: u32,
    setup: Setup,
    reader: PadReader,
    unspent: Duration,
    /// What stands in for the pads, if anything does.
    script: Option<PadRecording>,
    is_finished: bool,
}

impl PadSession {
    /// A session of those of `starts` that are skippable; `None` if none is.
    pub fn new(starts: &[Reached], preferences: &Preferences, mappings: Mappings) -> Option<Self> {
        let is_skippable =
            |it: &&Reached| it.sim.game().get(&it.timeline).is_some_and(Timeline::is_skippable);
        let listed = |start| ListedScene { start, take: Take::new(), outcome: None, pad: None };
        let scenes: Vec<_> = starts.iter().filter(is_skippable).cloned().map(listed).collect();
        let first = &scenes.first()?.start;
        let setup = Setup::new(first.sim.game(), preferences);
        Some(Self {
            attempt: Attempt::new(first, &setup, mappings.clone(), App::new),
            scenes,
            current: 0,
            afterwards: 0,
            setup,
            reader: PadReader::new(mappings),
            unspent: Duration::ZERO,
            script: None,
            is_finished: false,
        })
    }

    /// Has the events in `recording` stand in for the pads, once through the list.
    pub fn inject(&mut self, recording: PadRecording) {
        (self.reader, self.script) = (PadReader::new(recording.mappings()), Some(recording));
        self.go_to(0);
    }

    /// Whether a recording stands in for the pads.
    pub fn is_injected(&self) -> bool {
        self.script.is_some()
    }

    /// Hears a pad.
    pub fn hear(&mut self, raw: &RawEvent) {
        self.reader.read(raw);
        if !self.attempt.is_over() {
            self.attempt.hear(raw);
        }
    }

    /// Lets `elapsed` go by.
    pub fn advance(&mut self, elapsed: Duration) {
        self.unspent += elapsed.min(LONGEST_STALL);
        while let Some(left) = self.unspent.checked_sub(FRAME) {
            self.unspent = left;
            self.frame();
        }
    }

    fn frame(&mut self) {
        let has_run_out = self.play_script();
        if !self.attempt.is_over() && !has_run_out {
            if self.attempt.frames > 0 || !self.reader.pads().is_empty() {
                self.attempt.frame();
            }
            return;
        }
        if self.afterwards == 0 {
            self.keep_attempt(true);
        }
        self.afterwards = self.afterwards.saturating_add(1);
        // A trigger that is still held would tremble into the next cutscene.
        let is_held = |button| self.reader.pads().values().any(|pad| pad.is_down(button));
        if self.afterwards < AFTERWARDS || !self.is_injected() && Button::all().any(is_held) {
            return;
        }
        let count = self.scenes.len();
        let mut round = (self.current..self.current + count).map(|index| index % count);
        let next = match self.is_injected() {
            true => round.nth(1).filter(|&next| next > 0),
            false => round.find(|&index| !self.scenes[index].is_done()),
        };
        match next {
            Some(next) => self.go_to(next),
            None => self.is_finished = true,
        }
    }

    /// Hears what the script has for this frame, and says whether it has left the cutscene for good.
    fn play_script(&mut self) -> bool {
        let Some(script) = &self.script else { return false };
        let take = script.takes.get(self.scenes[self.current].timeline().as_str());
        let mut rest = take.into_iter().flatten().skip(self.attempt.take.len()).peekable();
        let is_due = |&&(frame, _): &&(u32, _)| frame <= self.attempt.frames;
        let due: Vec<_> = std::iter::from_fn(|| rest.next_if(is_due)).cloned().collect();
        let is_spent = rest.peek().is_none() && due.is_empty();
        due.iter().for_each(|(_, raw)| self.hear(raw));
        let has_no_pad = self.reader.pads().is_empty() && self.attempt.frames == 0;
        has_no_pad || is_spent && self.attempt.is_waiting()
    }

    /// No try replaces one that skipped, and none in which nothing was pressed replaces any.
    fn keep_attempt(&mut self, is_finished: bool) {
        let (scene, attempt) = (&mut self.scenes[self.current], &self.attempt);
        if scene.is_done() {
            return;
        } else if is_finished {
            scene.outcome = Some(attempt.outcome());
            scene.pad = attempt.skipped_by.as_ref().map(|pad| pad.name.clone());
        }
        if scene.is_done() || scene.take.is_empty() || !attempt.log.is_empty() {
            scene.take.clone_from(&attempt.take);
        }
    }

    /// Begins a new try of the cutscene with this index in the [list](Self::scenes).
    pub fn go_to(&mut self, index: usize) {
        self.keep_attempt(false);
        let Some(scene) = self.scenes.get(index) else { return };
        let mappings = self.reader.mappings().clone();
        self.attempt = Attempt::new(&scene.start, &self.setup, mappings.clone(), App::new);
        (self.current, self.afterwards, self.is_finished) = (index, 0, false);
        // Each take stands alone, so it begins by meeting its pads.
        if self.is_injected() {
            self.reader = PadReader::new(mappings);
        }
        for (&id, pad) in self.reader.pads() {
            self.attempt.hear(&RawEvent::Plugged(id, pad.device().clone()));
        }
    }

    /// All that has been tried so far.
    pub fn recording(&mut self) -> PadRecording {
        self.keep_attempt(false);
        let takes = self.scenes.iter().map(|it| (it.timeline().to_string(), it.take.clone()));
        let game = self.attempt.app.sim().game();
        PadRecording::new(game, takes.collect(), self.reader.mappings(), self.is_injected())
    }

    /// The cutscenes to skip.
    pub fn scenes(&self) -> &[ListedScene] {
        &self.scenes
    }

    /// The index of the one that is playing.
    pub fn current(&self) -> usize {
        self.current
    }

    /// Whether there is nothing more to play.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The pads, as they are just now.
    pub fn reader(&self) -> &PadReader {
        &self.reader
    }

    /// The game, to draw and to hear.
    pub fn app(&mut self) -> &mut App {
        &mut self.attempt.app
    }

    /// What the pads have sent in this try and what that did, a line for each.
    pub fn log(&self) -> &[String] {
        &self.attempt.log
    }

    /// The buttons that skip.
    pub fn skips(&self) -> impl Iterator<Item = Button> {
        let skip = skip_action(self.attempt.app.sim().game());
        self.setup.bindings.for_action(skip).filter_map(|binding| match binding {
            Binding::Pad(button) => Some(button),
            _ => None,
        })
    }

    /// Whether a press of the skip would count just now, and that in words.
    pub fn status(&self) -> (bool, String) {
        let (app, none) = (&self.attempt.app, InputActions::default());
        match self.attempt.outcome() {
            PadOutcome::Skips => (true, "Skipped".into()),
            PadOutcome::EndsFirst => (true, "Too short to need a skip".into()),
            PadOutcome::Wrong(why) if self.afterwards > 0 => (false, format!("Over: {why}")),
            _ if app.is_paused() => (false, "Paused".into()),
            _ => PressResult::of_next_tick(app.sim().game(), app.sim().state(), none).status(),
        }
    }
}
