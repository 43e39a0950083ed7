//! All that the Director knows and does, with no window: a game, a take of it, and the transport.

use std::time::Duration;

use gw_core::Timeline;
use gw_frame::Settings;
use gw_proof::{Approach, ApproachFinder};
use gw_sim::{Finding, Game, Id, Loaded, TICKS_PER_SECOND};

use crate::{Result, Take};

/// After a stall, play goes on from where it was.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// The game that is being directed. It always holds the last one that had no error.
pub struct Session {
    finder: ApproachFinder,
    settings: Settings,
    take: Option<Take>,
    /// The way to the take, if an edit has cut it and left none. Undoing that edit brings it back.
    lost_approach: Option<Approach>,
    /// Counts the takes, so that a picture of an earlier one is known to be old.
    pub(crate) takes: u64,
    /// Why the last thing that was asked for could not be done.
    pub(crate) refusal: Option<String>,
    /// What is wrong with the files as they are now.
    findings: Vec<Finding>,
    pub(crate) transport: Transport,
}

/// How the playhead moves by itself.
pub(crate) struct Transport {
    pub is_playing: bool,
    pub loops: bool,
    pub speed: f32,
    /// How far it is towards the next tick.
    spare_ticks: f32,
}

impl Session {
    /// A session at the start of the Timeline called `name` or, with none, of a cutscene if there is one.
    ///
    /// # Errors
    /// If there is no such Timeline, or no way to it.
    pub fn new(mut finder: ApproachFinder, settings: Settings, name: Option<&str>) -> Result<Self> {
        let take = match name {
            Some(name) => Some(Take::of(name, &mut finder, &settings)?),
            None => finder.opening().and_then(|id| Take::of(&id, &mut finder, &settings).ok()),
        };
        let transport = Transport { is_playing: false, loops: false, speed: 1.0, spare_ticks: 0.0 };
        Ok(Self {
            finder,
            settings,
            take,
            lost_approach: None,
            takes: 0,
            refusal: None,
            findings: Vec::new(),
            transport,
        })
    }

    /// The last game that had no error.
    pub fn game(&self) -> &Game {
        self.finder.game()
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The take of the Timeline that is chosen.
    pub fn take(&self) -> Option<&Take> {
        self.take.as_ref()
    }

    /// The take of the Timeline that is chosen.
    pub fn take_mut(&mut self) -> Option<&mut Take> {
        self.take.as_mut()
    }

    /// The errors and warnings of the files as they are now.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Goes to the start of `timeline`.
    pub fn choose(&mut self, timeline: &Id<Timeline>) {
        let take = Take::of(timeline, &mut self.finder, &self.settings);
        self.lost_approach.take_if(|_| take.is_ok());
        self.adopt(take, 0);
    }

    /// Starts `timeline` where the game stands, in place of any cutscene.
    pub fn start_here(&mut self, timeline: &Id<Timeline>) {
        let here = self.take.as_ref().map_or_else(|| self.finder.beginning(), Take::approach_here);
        let take = self.along(here.then_start(timeline), timeline, Vec::new());
        self.lost_approach.take_if(|_| take.is_ok());
        self.adopt(take, 0);
    }

    /// Takes it again with `answer` to the question number `question`.
    pub fn answer(&mut self, question: usize, answer: usize) {
        let Some(old) = &self.take else { return };
        let earlier = old.questions().take(question).map(|(.., given)| given);
        let take =
            self.along(old.approach.clone(), &old.timeline, earlier.chain([answer]).collect());
        self.adopt(take, old.playhead());
    }

    /// Follows an edit, with the playhead where it was. One that has errors changes only the findings.
    pub fn reload(&mut self, loaded: Loaded) {
        self.findings = loaded.findings;
        let Some(game) = loaded.game else { return };
        self.finder = self.finder.after_edit(game);
        let Some(old) = &self.take else { return };
        let approach = self.lost_approach.take().unwrap_or_else(|| old.approach.clone());
        // The edit may have moved its start, and then a way must be found again.
        let take = self.along(approach.clone(), &old.timeline, old.answers.clone()).or_else(|_| {
            let found = Take::of(&old.timeline, &mut self.finder, &self.settings);
            let is_reached = found.as_ref().is_ok_and(|take| !take.approach.is_by_hand());
            self.lost_approach = (!is_reached).then_some(approach);
            found
        });
        self.adopt(take, old.playhead());
    }

    fn along(
        &self,
        approach: Approach,
        timeline: &Id<Timeline>,
        answers: Vec<usize>,
    ) -> Result<Take> {
        Take::along(approach, timeline.clone(), answers, self.finder.game(), &self.settings)
    }

    fn adopt(&mut self, take: Result<Take>, playhead: usize) {
        self.refusal = take.as_ref().err().map(ToString::to_string);
        if let Ok(mut take) = take {
            self.take.iter().for_each(|old| take.preview.share_caches(&old.preview));
            self.take.insert(take).seek(playhead);
            self.takes += 1;
        }
    }

    /// Pauses on `tick`.
    pub(crate) fn scrub_to(&mut self, tick: usize) {
        self.transport.is_playing = false;
        self.take.iter_mut().for_each(|take| take.seek(tick));
    }

    /// Pauses, or plays: from the start, if it is at the end.
    pub(crate) fn toggle_play(&mut self) {
        self.transport.is_playing ^= true;
        self.take.iter_mut().filter(|it| it.playhead() == it.last()).for_each(|take| take.seek(0));
    }

    /// Lets `elapsed` go by.
    pub(crate) fn advance(&mut self, elapsed: Duration) {
        let Transport { is_playing, loops, speed, spare_ticks } = &mut self.transport;
        let Some(take) = self.take.as_mut().filter(|_| *is_playing) else { return };
        let secs = elapsed.min(LONGEST_FRAME).as_secs_f32();
        let ticks = *spare_ticks + secs * *speed * TICKS_PER_SECOND as f32;
        *spare_ticks = ticks.fract();
        match take.playhead() == take.last() {
            false => take.seek(take.playhead() + ticks as usize),
            true if *loops => take.seek(0),
            true => *is_playing = false,
        }
    }
}
