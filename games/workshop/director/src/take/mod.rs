//! A run of a Timeline, played once, with a playhead that can be put on any of its ticks.

mod chart;
mod explain;
mod verdicts;

use std::sync::Arc;

use glam::UVec2;
use gw_core::{Timeline, runs_of};
use gw_frame::{Audio, Frame, Settings};
use gw_proof::Viewing;
use gw_sim::{Cause, Game, Id, Input, Name, Sim, TICKS_PER_SECOND};

pub use chart::Bar;
use chart::Chart;
pub use verdicts::Verdict;
use verdicts::Verdicts;

use crate::stage::Stage;
use crate::way::{Cue, Scout, Way, started};
use crate::{DirectorError, Result};

/// A seek steps fewer ticks than this.
const KEPT_EVERY: usize = 30;
/// Views see this much of the way there, which is far longer than any of them eases.
const LEAD_IN_TICKS: usize = 30 * TICKS_PER_SECOND as usize;
/// A run that may never end is followed this long: one during play, or a cutscene that is stuck.
const LONGEST_ENDLESS: usize = 60 * TICKS_PER_SECOND as usize;
/// Shows where the run leaves things, and the camera's way back.
const TAIL_TICKS: usize = TICKS_PER_SECOND as usize;

/// One run of a Timeline. Its ticks count from 0, which is the tick that it starts on.
pub struct Take {
    pub(crate) timeline: Id<Timeline>,
    pub(crate) way: Way,
    pub(crate) answers: Vec<usize>,
    /// The input of each tick after the first.
    inputs: Vec<Input>,
    kept: Vec<Stage>,
    pub(crate) stage: Stage,
    playhead: usize,
    pub(crate) chart: Chart,
    /// Only a cutscene has them.
    verdicts: Option<Verdicts>,
    /// Why it ends early, if it does.
    trouble: Option<String>,
}

impl Take {
    /// The first run of the Timeline called `name` that `scout` can get to.
    ///
    /// # Errors
    /// If there is no such Timeline, or no way to it.
    pub fn of(name: &str, scout: &mut Scout, settings: &Settings) -> Result<Self> {
        let timeline = Id::new(name);
        let way = scout.find(&timeline)?;
        Self::along(way, timeline, Vec::new(), &scout.game, settings)
    }

    /// The run that starts on the last tick of `way`, with `answers` to its first questions.
    pub(crate) fn along(
        way: Way,
        timeline: Id<Timeline>,
        answers: Vec<usize>,
        game: &Arc<Game>,
        settings: &Settings,
    ) -> Result<Self> {
        let unknown = || DirectorError::unknown::<Timeline>(&timeline, game);
        let written = game.get(&timeline).ok_or_else(unknown)?;
        let (unseen, seen) = way.cues.split_at(way.cues.len().saturating_sub(LEAD_IN_TICKS));
        let mut sim = way.begin(game)?;
        unseen.iter().try_for_each(|cue| cue.step(&mut sim))?;
        let mut stage = Stage::new(sim, settings);
        seen.iter().try_for_each(|cue| stage.step(cue))?;
        let Some(this) = started(&timeline, stage.sim.state()) else {
            let why = written.hindrance(game, stage.sim.state(), &Cause::default());
            let why = why.unwrap_or_else(|| "its event is not raised".into());
            return Err(DirectorError::Unreached { timeline: timeline.to_string(), why });
        };

        let watch = || Viewing::of(stage.sim.clone(), timeline.clone(), this.clone(), &answers);
        let viewing = written.is_cutscene().then(watch);
        let mut inputs = match &viewing {
            Some(viewing) => viewing.inputs().to_vec(),
            None => vec![Input::default(); length_in_play(&stage.sim, &timeline, this.as_ref())],
        };
        if viewing.as_ref().is_some_and(|viewing| viewing.flaw().is_some()) {
            inputs.truncate(LONGEST_ENDLESS);
        }
        inputs.extend([Input::default(); TAIL_TICKS]);

        let mut trouble = viewing.as_ref().and_then(Viewing::flaw).map(|flaw| format!("{flaw:#}"));
        let mut chart = Chart::new(&timeline, this, &stage.sim);
        // Views build the land in sight as they draw it. Drawn once now, every copy shares it.
        stage.draw(UVec2::new(1280, 720), &mut Frame::default());
        let (mut kept, mut played) = (vec![stage.clone()], stage.clone());
        for tick in 1..=inputs.len() {
            if let Err(fault) = played.step(&Cue::Input(inputs[tick - 1])) {
                inputs.truncate(tick - 1);
                trouble = Some(fault.to_string());
                break;
            }
            chart.note(tick, &played.sim);
            kept.extend(tick.is_multiple_of(KEPT_EVERY).then(|| played.clone()));
        }
        let verdicts = viewing.map(|viewing| Verdicts::new(viewing, stage.sim.state().tick()));
        Ok(Self {
            timeline,
            way,
            answers,
            inputs,
            kept,
            stage,
            playhead: 0,
            chart,
            verdicts,
            trouble,
        })
    }

    /// Its Timeline.
    pub fn timeline(&self) -> &Id<Timeline> {
        &self.timeline
    }

    /// What its viewer does on each tick after the first: nothing, but to answer.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Its last tick.
    pub fn last(&self) -> usize {
        self.inputs.len()
    }

    /// The tick that it is at.
    pub fn playhead(&self) -> usize {
        self.playhead
    }

    /// Puts the playhead on `tick`, or on the last if that is sooner.
    pub fn seek(&mut self, tick: usize) {
        let tick = tick.min(self.last());
        let kept = tick / KEPT_EVERY;
        if tick.checked_sub(self.playhead).is_none_or(|ahead| ahead >= KEPT_EVERY) {
            (self.stage, self.playhead) = (self.kept[kept].clone(), kept * KEPT_EVERY);
        }
        self.stage.audio.cues.clear();
        for &input in &self.inputs[self.playhead..tick] {
            // These very ticks have been stepped before, and did not fail.
            _ = self.stage.step(&Cue::Input(input));
        }
        self.playhead = tick;
    }

    /// The game at the playhead.
    pub fn sim(&self) -> &Sim {
        &self.stage.sim
    }

    /// The game on its first tick.
    pub(crate) fn first(&self) -> &Sim {
        &self.kept[0].sim
    }

    /// Makes `frame` what a player would see at the playhead.
    pub fn draw(&mut self, size_px: UVec2, frame: &mut Frame) {
        self.stage.draw(size_px, frame);
    }

    /// The tune at the playhead, and the sounds of the ticks that the last seek stepped.
    pub(crate) fn take_audio(&mut self) -> Audio {
        let audio = self.stage.audio.clone();
        self.stage.audio.cues.clear();
        audio
    }

    /// Each step that the run began, in that order.
    pub fn bars(&self) -> &[Bar] {
        &self.chart.bars
    }

    /// The whole way to the playhead.
    pub(crate) fn way_here(&self) -> Way {
        let mut way = self.way.clone();
        way.cues.extend(self.inputs[..self.playhead].iter().copied().map(Cue::Input));
        way
    }
}

fn length_in_play(start: &Sim, timeline: &Id<Timeline>, this: Option<&Name>) -> usize {
    let (mut sim, began) = (start.clone(), start.state().tick());
    let goes_on = |_: &usize| {
        let is_running = runs_of(sim.state())
            .any(|run| run.timeline == timeline && run.this == this && run.started == began);
        is_running && sim.step(Input::default()).is_ok()
    };
    (0..LONGEST_ENDLESS).take_while(goes_on).count()
}
