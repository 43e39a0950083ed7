//! The states that play can reach, as far as the variables that are followed tell them apart.
//!
//! In a small game, all are followed. In a large one, the search begins with only where the player is,
//! and takes every test of the rest to pass. That gives too many states, never too few. To get from
//! them to an ending it takes only rules that are [sure](super::doubts). Where those are not enough,
//! it follows more and begins again. So what the endings do not depend on costs nothing.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::model::Model;
use super::sets::{Growth, States, System};
use super::space::{Rule, SCENE, Space};
use super::trial::Misfit;
use super::{Budget, Stop, doubts};

/// To follow every variable is given up if it takes more memory than this.
const MAX_EXACT_BYTES: usize = 48 << 20;

/// Why a question has no answer yet.
pub(super) enum Halt {
    Stop(Stop),
    /// These variables must be followed too.
    Doubt(BTreeSet<usize>),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub(super) struct Reach<'a> {
    pub model: &'a Model,
    pub space: &'a Space,
    pub budget: &'a Budget<'a>,
    pub followed: BTreeSet<usize>,
    pub system: System,
    pub states: States,
    /// Whether each rule can be taken.
    has_fired: Vec<bool>,
    /// Those of each rule.
    pub doubts: Vec<Vec<usize>>,
    /// What each kind of move in turn adds, as far as [ways](super::paths) have needed it.
    pub tiers: Mutex<Vec<(States, Growth)>>,
}

impl<'a> Reach<'a> {
    /// One that follows every variable if that is cheap, and otherwise as few as can be.
    pub fn first(
        (model, space): (&'a Model, &'a Space),
        is_possible: &[bool],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Stop> {
        let (all, most) = (0..space.sizes.len(), MAX_EXACT_BYTES.min(budget.max_set_bytes));
        let cheap = Budget { max_set_bytes: most, ..*budget };
        let exact = match all.len() <= budget.max_exact_facts {
            true => Self::new((model, space), all.clone().collect(), is_possible, (budget, &cheap)),
            false => Err(Stop::Memory),
        };
        match exact {
            Err(Stop::Memory) => {
                let few = all.filter(|&it| it == SCENE || space.variables.is_spread(it));
                // There is no need to follow a fact only to find again that play never stops in an impossible state.
                let is_calm = |rule: &Rule| {
                    rule.lesson(model).is_none_or(|it| it.misfit != Some(Misfit::Impossible))
                };
                let is_possible =
                    space.rules.iter().zip(is_possible).map(|(rule, is)| *is && is_calm(rule));
                Self::new(
                    (model, space),
                    few.collect(),
                    &Vec::from_iter(is_possible),
                    (budget, budget),
                )
            }
            exact => exact,
        }
    }

    fn new(
        (model, space): (&'a Model, &'a Space),
        followed: BTreeSet<usize>,
        is_possible: &[bool],
        (budget, own): (&'a Budget<'a>, &Budget<'_>),
    ) -> Result<Self, Stop> {
        let rules = Vec::from_iter(space.rules.iter().map(|rule| &rule.clauses[..]));
        let system = System::new(&space.kept(&followed), &rules)?;

        let states = system.grow(&system.states(&space.starts), is_possible, own)?.states();
        let has_fired = system.enabled(&states, is_possible);

        let doubts = doubts::find(space, &followed, &has_fired, model);
        Ok(Self {
            model,
            space,
            budget,
            followed,
            system,
            states,
            has_fired,
            doubts,
            tiers: Mutex::default(),
        })
    }

    /// What `ask` gives of this or, while it has doubts, of one that follows more. That one comes too.
    pub fn insist<T>(
        &self,
        mut ask: impl FnMut(&Self) -> Result<T, Halt>,
    ) -> Result<(T, Option<Self>), Stop> {
        let mut closer = None;
        loop {
            let reach = closer.as_ref().unwrap_or(self);
            match ask(reach) {
                Ok(answer) => return Ok((answer, closer)),
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Doubt(more)) => {
                    let followed = &reach.followed | &more;
                    closer = Some(Self::new(
                        (self.model, self.space),
                        followed,
                        &reach.has_fired,
                        (self.budget, self.budget),
                    )?);
                }
            }
        }
    }

    pub fn is_exact(&self) -> bool {
        self.followed.len() == self.space.sizes.len()
    }

    /// The rules that can be taken.
    pub fn fired(&self) -> impl Iterator<Item = &Rule> {
        self.space.chosen(&self.has_fired)
    }

    /// Which of those are as `is_wanted` says.
    pub fn rules(&self, is_wanted: impl Fn(&Rule) -> bool) -> Vec<bool> {
        let rules = self.space.rules.iter().zip(&self.has_fired);
        rules.map(|(rule, has_fired)| *has_fired && is_wanted(rule)).collect()
    }

    /// As [`rules`](Self::rules), of only those that are sure, or only those that are not.
    pub fn sure(&self, is_sure: bool, is_wanted: impl Fn(&Rule) -> bool) -> Vec<bool> {
        let rules = self.rules(is_wanted).into_iter().zip(&self.doubts);
        rules.map(|(is_wanted, doubts)| is_wanted && doubts.is_empty() == is_sure).collect()
    }
}
