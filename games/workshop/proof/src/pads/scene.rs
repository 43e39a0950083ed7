//! One cutscene against each device. Each distinct way of behaving is played once.

use std::collections::BTreeMap;

use gw_app::Binding;
use gw_core::{Timeline, skip_action};
use indexmap::{IndexMap, IndexSet};

use super::controller::{Controller, Push, Setup};
use super::course::Course;
use super::models::{KEYBOARD, Model};
use super::trials::Cases;
use super::{PadCase, PadOutcome, PadTrial, answers};
use crate::{FlawKind, Reached};

/// A cutscene on trial.
pub(super) struct Scene<'a> {
    pub start: &'a Reached,
    pub setup: &'a Setup,
    pub course: Course,
}

impl Scene<'_> {
    pub fn rows(&self, models: &[Model]) -> Vec<PadTrial> {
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

    pub fn cases(&self, push: &Push, cases: &[PadCase]) -> Cases {
        if let Some(why) = &self.course.blocked {
            return [(PadCase::Tap, PadOutcome::Wrong(why.clone()))].into();
        }
        let tried = |&case: &PadCase| Some((case, case.try_on(self.start, push, self.setup)?));
        cases.iter().filter_map(tried).collect()
    }
}

/// What is wrong in one cutscene's `rows`, once for all the devices that it is wrong on.
pub(super) fn faults(rows: &[PadTrial], blocked: Option<&str>) -> Vec<FlawKind> {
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
