//! Why a path differs after a skip: a guess, from when it changes as the cutscene is watched.

use std::fmt;

use gw_core::{DONE, STEP, SkipBy, Timeline};
use gw_sim::{Event, Id, Tick, Value};
use serde::Serialize;
use serde_json::Value as Json;

use super::outcome::steps_in_hand;
use super::skips::Skipped;
use super::viewer::Viewer;

/// The core's own steps that last, whose skips are known to end where watching does.
const TRUSTED_STEPS: [&str; 13] = [
    "wait",
    "until",
    "say",
    "move",
    "camera",
    "together",
    "if",
    "call",
    "ask",
    "fade",
    "letterbox",
    "face",
    "animate",
];
/// How many ticks are looked through for changes.
const MOST_TICKS: u64 = 3600;

/// The likeliest reason for a difference between watching and skipping.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LikelyCause {
    /// Something counts ticks, or reads the clock.
    TimePasses,
    /// Another run goes on while the cutscene is watched.
    AnotherRun,
    /// A kit's step does not leave the game as watching it would.
    StepsSkip {
        /// The step's id.
        step: String,
        /// What kind of step it is.
        of_kind: String,
    },
    /// A rule is heard between two steps when they are watched, and after both when they are skipped.
    RuleBetweenSteps,
    /// Something asks whether the cutscene was skipped.
    TellsApart,
}

impl LikelyCause {
    /// Why `path` differs when `timeline` is skipped on the tick after `before`'s, and not watched to `end`.
    pub(super) fn of(path: &[String], before: &Viewer, end: Tick, timeline: &Id<Timeline>) -> Self {
        let skip_by = before.sim.game().get(timeline).map(Timeline::skip_by);
        if skip_by == Some(SkipBy::FastForward) {
            return Self::TellsApart;
        } else if path.first().is_some_and(|root| root == "runs") {
            return Self::AnotherRun;
        }

        let changes = changes(path, before, end, timeline);
        let suspect = changes.first().and_then(|first| {
            let is_always_there =
                |step: &&_| changes.iter().all(|change| change.in_hand.contains(step));
            let mut kits =
                first.in_hand.iter().filter(|(_, kind)| !TRUSTED_STEPS.contains(&kind.as_str()));
            kits.find(is_always_there).cloned()
        });
        if let Some((step, of_kind)) = suspect {
            return Self::StepsSkip { step, of_kind };
        } else if changes.iter().any(|change| !change.is_at_a_turn) || depends_on_when(path, before)
        {
            return Self::TimePasses;
        }
        if differs_at_the_last(path, before, end) {
            Self::TellsApart
        } else {
            Self::RuleBetweenSteps
        }
    }
}

/// A tick on which a path changed as the cutscene was watched.
struct Change {
    /// The id and kind of each step that was under way as the tick began or ended.
    in_hand: Vec<(String, String)>,
    /// Whether a step began on that tick, or the run ended.
    is_at_a_turn: bool,
}

fn changes(path: &[String], before: &Viewer, end: Tick, timeline: &Id<Timeline>) -> Vec<Change> {
    let mut viewer = before.clone();
    let (mut changes, mut value) = (Vec::new(), value_at(path, &viewer));
    for _ in (before.state().tick().0..end.0).take(MOST_TICKS as usize) {
        let was = viewer.sim.clone();
        _ = viewer.watch();
        if std::mem::replace(&mut value, value_at(path, &viewer)) == value {
            continue;
        }
        let events = viewer.state().events();
        changes.push(Change {
            in_hand: [&was, &viewer.sim]
                .into_iter()
                .flat_map(|sim| steps_in_hand(sim, timeline))
                .collect(),
            is_at_a_turn: events.iter().any(|event| is_turn_of(timeline, event)),
        });
    }
    changes
}

fn is_turn_of(timeline: &Id<Timeline>, event: &Event) -> bool {
    (event.is(&STEP) || event.is(&DONE))
        && event.field(0) == Some(&Value::Text(timeline.name().clone()))
}

fn value_at(path: &[String], viewer: &Viewer) -> Option<Json> {
    viewer.outcome().ok().map(|outcome| outcome.at(path).clone())
}

/// Whether a skip one tick later, with no step begun meanwhile, gives yet another value.
fn depends_on_when(path: &[String], before: &Viewer) -> bool {
    let mut later = before.clone();
    _ = later.watch();
    let is_like = !later.state().events().iter().any(|event| event.is(&STEP) || event.is(&DONE));
    is_like && skipped_value(path, before) != skipped_value(path, &later)
}

/// Whether it differs even after a skip on the very tick that the cutscene ends on, which moves no step.
fn differs_at_the_last(path: &[String], before: &Viewer, end: Tick) -> bool {
    let mut viewer = before.clone();
    (before.state().tick().0 + 1..end.0).for_each(|_| _ = viewer.watch());
    let skipped = skipped_value(path, &viewer);
    _ = viewer.watch();
    skipped != value_at(path, &viewer)
}

fn skipped_value(path: &[String], before: &Viewer) -> Option<Json> {
    let outcome = Skipped::after(before, &before.skippable()).outcome;
    outcome.ok().map(|outcome| outcome.at(path).clone())
}

impl fmt::Display for LikelyCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FAST_FORWARD: &str = "give the cutscene \"skipBy\": \"fast-forward\"";
        const ALLOW: &str = "list the path in game.json under \"verify\": {\"mayDiffer\": [...]}";
        match self {
            Self::TimePasses => write!(
                f,
                "time passing. A rule, a kit or another run counts ticks or reads the clock, and a skip takes one tick. To mend it, give any such run's Timeline \"waitsInCutscene\": true, or {FAST_FORWARD}, or {ALLOW}"
            ),
            Self::AnotherRun => write!(
                f,
                "time passing. That run goes on while the cutscene is watched. To mend it, give that run's Timeline \"waitsInCutscene\": true, or {FAST_FORWARD}"
            ),
            Self::StepsSkip { step, of_kind } => write!(
                f,
                "the step \"{step}\". The skip of a `{of_kind}` step does not leave the game as watching it does; mend it in its kit"
            ),
            Self::RuleBetweenSteps => write!(
                f,
                "a rule between two steps. Watched, the rule is heard before the later step; a skip does every step first. To mend it, do the rule's work in a `do` step, or {FAST_FORWARD}"
            ),
            Self::TellsApart => write!(
                f,
                "something tells a skip from watching, such as a rule that reads event.skipped. If that is meant, {ALLOW}"
            ),
        }
    }
}
