//! The search: it learns moves until every state that play can reach has a lesson for each.

use super::coverage::Coverage;
use super::model::Model;
use super::scout::Scout;
use super::sets::Pairs;
use super::space::Space;
use super::{Budget, Stop};

/// Gives the rules of the game, and which of them play may be able to take.
///
/// Each round works out what the lessons so far may lead to, and then tries the moves that those do
/// not cover. A round that finds none is the last.
pub(super) fn search(model: &mut Model, budget: &Budget<'_>) -> Result<(Space, Vec<bool>), Stop> {
    let mut scout = Scout::default();
    loop {
        model.refresh_ways();
        while model.refresh_guards() {}
        let space = Space::new(model)?;
        budget.check_sets(space.bytes())?;
        let rules = Vec::from_iter(space.rules.iter().map(|rule| &rule.clauses[..]));
        let pairs = Pairs::new(&space.sizes, &space.starts, &rules);
        let is_possible = Vec::from_iter(rules.iter().map(|rule| pairs.given(rule).is_some()));
        let requests = Coverage::new(model, &space, &pairs, &is_possible).missing(model, budget)?;
        if requests.is_empty() {
            return Ok((space, is_possible));
        }
        let trials = model.trial_count;
        model.try_all(&requests, true, budget)?;
        if model.trial_count == trials {
            return Err(Stop::Stuck);
        }
        scout.follow_up(requests, model, budget)?;
    }
}
