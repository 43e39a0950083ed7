//! Every cutscene against every binding and case, and the table of what came of it.

use std::collections::BTreeMap;
use std::fmt;

use gw_app::Preferences;
use gw_core::{Timeline, skip_action};
use gw_sim::Id;
use serde::Serialize;

use super::PadCase;
use crate::verify::in_parallel;
use crate::{Flaw, FlawKind, Reached};

/// What came of one case. All but [`Wrong`](Self::Wrong) are what should have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PadOutcome {
    /// The press that should have skipped did, and none before it.
    Skips,
    /// The cutscene stands at a question, which no press has answered.
    Asks,
    /// It cannot be skipped, and was not.
    PlaysOn,
    /// It ended by itself before any press could skip it.
    EndsFirst,
    /// What happened in place of what should have.
    Wrong(String),
}

/// One cutscene, tried with one binding.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PadTrial {
    /// The cutscene.
    #[serde(rename = "pads")]
    pub timeline: Id<Timeline>,
    /// The key or button, as documents write it.
    pub binding: String,
    /// What came of each case. Those that need a pad are not tried with a key.
    pub cases: BTreeMap<PadCase, PadOutcome>,
}

/// Each cutscene, tried with each binding of the skip. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadTrials(Vec<PadTrial>);

impl PadTrials {
    /// Tries each of `reached`, and adds a flaw for each wrong row.
    pub(crate) fn of(
        reached: &[Reached],
        preferences: &Preferences,
        flaws: &mut Vec<Flaw>,
    ) -> Self {
        let rows = reached.iter().flat_map(|start| {
            let game = start.sim.game();
            preferences.bindings_for(game, skip_action(game)).into_iter().map(move |it| (start, it))
        });
        let rows: Vec<_> = rows.collect();
        let trials = in_parallel(&rows, None, |&(start, binding)| {
            let tried = |case: PadCase| Some((case, case.try_on(start, preferences, binding)?));
            PadTrial {
                timeline: start.timeline.clone(),
                binding: binding.to_string(),
                cases: PadCase::ALL.into_iter().filter_map(tried).collect(),
            }
        });
        flaws.extend(trials.iter().zip(rows).filter_map(|(trial, (start, _))| trial.flaw(start)));
        Self(trials)
    }

    /// The table's rows.
    pub fn rows(&self) -> &[PadTrial] {
        &self.0
    }
}

impl PadTrial {
    /// The first case that went wrong. The others mostly follow from it.
    fn flaw(&self, start: &Reached) -> Option<Flaw> {
        let (case, message) = self.cases.iter().find_map(|(&case, outcome)| match outcome {
            PadOutcome::Wrong(why) => Some((case, why.clone())),
            _ => None,
        })?;
        Some(start.flaw(FlawKind::Pad { binding: self.binding.clone(), case, message }))
    }
}

impl fmt::Display for PadTrials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CELL: usize = 12;
        let widest = |heading: &str, of: fn(&PadTrial) -> usize| {
            self.0.iter().map(of).fold(heading.len(), usize::max) + 2
        };
        let first = widest("cutscene", |trial| trial.timeline.as_str().len());
        let second = widest("skip", |trial| trial.binding.len());
        let mut row = |name: &str, binding: &str, cells: [String; PadCase::ALL.len()]| {
            let cells = cells.map(|cell| format!("{cell:CELL$}")).concat();
            writeln!(f, "{name:first$}{binding:second$}{}", cells.trim_end())
        };
        row("cutscene", "skip", PadCase::ALL.map(|case| case.to_string()))?;
        self.0.iter().try_for_each(|trial| {
            let cell = |case| match trial.cases.get(&case) {
                None => "-",
                Some(PadOutcome::Skips) => "skips",
                Some(PadOutcome::Asks) => "asks",
                Some(PadOutcome::PlaysOn) => "plays on",
                Some(PadOutcome::EndsFirst) => "ends first",
                Some(PadOutcome::Wrong(_)) => "WRONG",
            };
            row(trial.timeline.as_str(), &trial.binding, PadCase::ALL.map(cell).map(String::from))
        })
    }
}
