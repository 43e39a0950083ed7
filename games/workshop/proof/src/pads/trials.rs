//! Every cutscene against every device, binding and case.

use std::collections::BTreeMap;

use gw_app::{Binding, PadReader, VirtualPad};
use gw_core::{Timeline, skip_action};
use gw_sim::{Game, Id, InputAction, InputActions};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::census::{Census, KNOWN};
use super::controller::{Controller, Push, Setup};
use super::course::Course;
use super::{PadCase, answers, common_pads};
use crate::verify::in_parallel;
use crate::{Flaw, FlawKind, Reached};

pub(super) const KEYBOARD: &str = "keyboard";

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

type Cases = BTreeMap<PadCase, PadOutcome>;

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
    pub cases: Cases,
}

/// Each cutscene, tried with each binding of the skip on each device. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadTrials {
    rows: Vec<PadTrial>,
    census: Census,
}

/// A kind of device, as it is on each system.
struct Model {
    name: String,
    variants: Vec<(String, Controller)>,
}

impl Model {
    fn pad(name: &str, pads: &[VirtualPad], reader: &mut PadReader) -> Self {
        let variant = |pad: &VirtualPad| {
            (format!("{name} on {}", pad.device().system), Controller::of(pad, reader))
        };
        Self { name: name.into(), variants: pads.iter().map(variant).collect() }
    }
}

impl PadTrials {
    /// Tries each of `reached`, and adds a flaw for each thing that is wrong.
    pub(crate) fn of(
        game: &Game,
        reached: &[Reached],
        setup: &Setup,
        flaws: &mut Vec<Flaw>,
    ) -> Self {
        let keyboard = vec![(KEYBOARD.into(), Controller::keyboard())];
        let mut models = vec![Model { name: KEYBOARD.into(), variants: keyboard }];
        let reader = &mut PadReader::default();
        models.extend(common_pads().map(|(name, pads)| Model::pad(name, &pads, reader)));
        use InputAction as A;
        let used = InputActions::of(&[skip_action(game), A::CONFIRM, A::UP, A::DOWN]);
        for (_, controller) in models.iter_mut().flat_map(|model| &mut model.variants) {
            *controller = controller.only(used, &setup.bindings);
        }

        let rare_skips = KNOWN.skips(game, &setup.bindings);
        let tried = in_parallel(reached, None, |start| {
            let scene =
                Scene { start, setup, course: Course::of(start, setup.settings.aids(game)) };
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
        Self { rows: tried.into_iter().flat_map(|(rows, ..)| rows).collect(), census }
    }

    /// The table's rows.
    pub fn rows(&self) -> &[PadTrial] {
        &self.rows
    }

    /// On which of all the known pads the game can be played and skipped.
    pub fn census(&self) -> &Census {
        &self.census
    }
}

/// A cutscene on trial.
struct Scene<'a> {
    start: &'a Reached,
    setup: &'a Setup,
    course: Course,
}

impl Scene<'_> {
    fn rows(&self, models: &[Model]) -> Vec<PadTrial> {
        let (mut rows, mut known) = (Vec::new(), BTreeMap::new());
        for Model { name, variants } in models {
            let is_pad = name != KEYBOARD;
            let tried = variants.iter().map(|(variant, controller)| {
                let tried = known.entry((is_pad, controller));
                (variant, tried.or_insert_with(|| self.try_with(controller, is_pad)).clone())
            });
            let mut tried: Vec<_> = tried.collect();
            if tried.array_windows().all(|[(_, a), (_, b)]| a == b) {
                tried = tried.pop().map(|(_, bindings)| (name, bindings)).into_iter().collect();
            }
            for (device, bindings) in tried {
                rows.extend(bindings.into_iter().map(|(binding, cases)| PadTrial {
                    timeline: self.start.timeline.clone(),
                    device: device.clone(),
                    binding,
                    cases,
                }));
            }
        }
        rows
    }

    /// Each binding of the skip for that kind of device, and what came of it.
    fn try_with(&self, controller: &Controller, is_pad: bool) -> Vec<(String, Cases)> {
        let game = self.start.sim.game();
        let bound = self.setup.bindings.for_action(skip_action(game));
        let bound = bound.filter(|binding| matches!(binding, Binding::Pad(_)) == is_pad);
        let pushes: Vec<_> = bound.map(|binding| (binding, controller.push_of(binding))).collect();
        let untried = |why: &str| {
            let outcome = match game.get(&self.start.timeline).is_some_and(Timeline::is_skippable) {
                _ if pushes.iter().any(|(_, push)| push.is_some()) => PadOutcome::Lacks,
                true => PadOutcome::Wrong(why.into()),
                false => PadOutcome::PlaysOn,
            };
            Cases::from([(PadCase::Tap, outcome)])
        };
        let row = |&(binding, push): &(Binding, Option<&Push>)| {
            let lacking = || untried("the device lacks it, and has nothing else that skips");
            (binding.to_string(), push.map_or_else(lacking, |it| self.cases(it, &PadCase::ALL)))
        };
        let mut rows: Vec<_> = pushes.iter().map(row).collect();
        if rows.is_empty() {
            let none = if is_pad { "no button" } else { "no key" };
            rows.push((none.into(), untried("none is bound to the skip")));
        }
        let answer = answers::try_on(&self.course, controller, self.setup);
        for (_, cases) in &mut rows {
            cases.extend(answer.clone().map(|outcome| (PadCase::Answer, outcome)));
        }
        rows
    }

    fn cases(&self, push: &Push, cases: &[PadCase]) -> Cases {
        if let Some(why) = &self.course.blocked {
            return [(PadCase::Tap, PadOutcome::Wrong(why.clone()))].into();
        }
        let tried = |&case: &PadCase| Some((case, case.try_on(self.start, push, self.setup)?));
        cases.iter().filter_map(tried).collect()
    }
}

/// What is wrong in one cutscene's `rows`, once for all the devices that it is wrong on.
fn faults(rows: &[PadTrial], blocked: Option<&str>) -> Vec<FlawKind> {
    let mut found = IndexMap::<_, IndexSet<_>>::new();
    for row in rows {
        let mut wrong = row.cases.iter().filter_map(|(&case, it)| Some((case, it.fault()?)));
        // The other ways of pressing mostly follow from the first that went wrong.
        let first = wrong.next();
        for (case, why) in first.into_iter().chain(wrong.filter(|it| it.0 == PadCase::Answer)) {
            let is_any = case == PadCase::Answer || Some(why) == blocked;
            let binding = if is_any { "any key or button" } else { &row.binding };
            found.entry((binding, case, why)).or_default().insert(row.device.clone());
        }
    }
    let flaw = |((binding, case, why), devices): ((&str, _, &str), IndexSet<_>)| FlawKind::Pad {
        binding: binding.into(),
        devices: devices.into_iter().collect(),
        case,
        message: why.into(),
    };
    found.into_iter().map(flaw).collect()
}
