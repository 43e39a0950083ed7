//! Every cutscene against every device, binding and case.

use std::collections::BTreeMap;

use gw_app::Preferences;
use gw_core::Timeline;
use gw_sim::{Game, Id};
use serde::Serialize;

use super::census::{Census, KNOWN};
use super::controller::Setup;
use super::course::Course;
use super::models::Model;
use super::scene::{Scene, faults};
use super::{PadCase, PadRecording, PlayedRecording};
use crate::verify::in_parallel;
use crate::{Flaw, Reached};

/// What came of one case. All but [`Wrong`](Self::Wrong) are what should have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PadOutcome {
    /// The press that should have skipped did, and none before it.
    Skips,
    /// The cutscene stands at a question, which no press has answered.
    Asks,
    /// Each choice can be given.
    Answers,
    /// It cannot be skipped, and was not.
    PlaysOn,
    /// It is so short that it ended before the press could skip it.
    EndsFirst,
    /// The device has no such key or button, but it has another that skips.
    Lacks,
    /// What happened in place of what should have.
    Wrong(String),
}

impl PadOutcome {
    /// What a table's cell says of it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Skips => "skips",
            Self::Asks => "asks",
            Self::Answers => "answers",
            Self::PlaysOn => "plays on",
            Self::EndsFirst => "ends first",
            Self::Lacks => "lacks it",
            Self::Wrong(_) => "WRONG",
        }
    }

    /// What went wrong, if anything did.
    pub fn fault(&self) -> Option<&str> {
        if let Self::Wrong(why) = self { Some(why) } else { None }
    }
}

pub(super) type Cases = BTreeMap<PadCase, PadOutcome>;

/// One cutscene, tried with one binding on one device.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PadTrial {
    /// The cutscene.
    #[serde(rename = "pads")]
    pub timeline: Id<Timeline>,
    /// `keyboard`, or a pad's model. A pad that differs by system is as `Xbox on Windows`.
    pub device: String,
    /// The key or button, as documents write it, or else `no key` or `no button`.
    pub binding: String,
    /// What came of each case that there was to try.
    pub cases: BTreeMap<PadCase, PadOutcome>,
}

/// Each cutscene, tried with each binding of the skip on each device. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadTrials {
    rows: Vec<PadTrial>,
    census: Census,
    played: Vec<PlayedRecording>,
}

impl PadTrials {
    /// Tries each of `reached`, and adds a flaw for each thing that is wrong.
    pub(crate) fn of(
        game: &Game,
        reached: &[Reached],
        preferences: &Preferences,
        recordings: &[PadRecording],
        flaws: &mut Vec<Flaw>,
    ) -> Self {
        let setup = &Setup::new(game, preferences);
        let played = recordings.iter().map(|it| PlayedRecording::of(it, reached, setup, flaws));
        let played: Vec<_> = played.collect();
        let models = Model::all(game, setup, recordings.iter().zip(&played));

        let rare_skips = KNOWN.skips(game, &setup.bindings);
        let tried = in_parallel(reached, None, |start| {
            let scene = Scene { start, setup, course: Course::of(start, setup.aids) };
            let taps = rare_skips.iter().map(|push| scene.cases(push, &[PadCase::Tap]));
            (scene.rows(&models), taps.collect::<Vec<_>>(), scene.course.blocked)
        });
        let census = KNOWN.census(game, &setup.bindings, |actions| {
            let kind =
                rare_skips.iter().position(|push| push.actions(&setup.bindings) == actions)?;
            let is_wrong = |taps: &[Cases]| taps[kind].values().any(|it| it.fault().is_some());
            let (start, _) = reached.iter().zip(&tried).find(|(_, (_, taps, _))| is_wrong(taps))?;
            Some(format!("{} cannot be skipped", start.timeline))
        });
        for (start, (rows, _, blocked)) in reached.iter().zip(&tried) {
            flaws.extend(faults(rows, blocked.as_deref()).into_iter().map(|kind| start.flaw(kind)));
        }
        flaws.extend(super::dialogues::flaws(game, &models, setup));
        Self { rows: tried.into_iter().flat_map(|(rows, ..)| rows).collect(), census, played }
    }

    /// The table's rows.
    pub fn rows(&self) -> &[PadTrial] {
        &self.rows
    }

    /// What came of each recording of a tester's pads.
    pub fn recordings(&self) -> &[PlayedRecording] {
        &self.played
    }

    /// On which of all the known pads the game can be played and skipped.
    pub fn census(&self) -> &Census {
        &self.census
    }
}
