//! `gw explore`: a search of the whole game for dead ends.
//!
//! A state is a value for each of its [facts](ledger), and a [zone](atlas) that the player is in. A
//! move is [tried](trial) on the real game, which notes what it reads. That one trial is a
//! [lesson](model) about every state that agrees on those facts. The [search] goes on until no state
//! that play may reach has a move without a lesson.
//!
//! Lessons then take whole [sets] of states at once, so the work is not for each state, nor for each
//! order of moves that do not meet. What play can [reach] and is not [alive] is a dead end. Bots
//! [play](guide) what was found.

mod alive;
mod atlas;
mod coverage;
mod dead_ends;

mod doubts;
mod holes;
mod reach;
mod views;

mod endings;
mod findings;
mod graph;
mod guards;
mod guide;
mod inert;
mod ledger;
mod lessons;
mod marks;
mod model;
mod offers;
mod paths;
mod report;
mod scout;
mod search;
mod sets;
mod space;
mod trial;
mod zones;

use std::sync::Arc;

use gw_sim::Game;

pub(crate) use endings::Endings;
pub use endings::has_endings;
pub use report::{ASSUMPTIONS, DeadEnd, Exploration, FoundTour, Unreached, Verdict};

use model::Model;
use reach::Reach;

/// How far a search has got.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ExploreProgress {
    /// How many moves it has tried on the real game.
    pub trials: usize,
    /// How many scenes it has come to.
    pub scenes: usize,
}

/// Hears how far a search has got, and says whether there is time to go on. Any thread may call it.
pub type ExploreWatcher<'a> = dyn Fn(Option<ExploreProgress>) -> bool + Sync + 'a;

/// What bounds [`explore`], and what it is to find besides its verdict.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ExploreOptions<'a> {
    /// How many moves it may try on the real game. Each is tried in a state of its own.
    pub max_trials: usize,
    /// How much memory one set of states may take, and how much all that has been learnt.
    pub max_set_bytes: usize,
    /// With more facts than this that can change, it follows only those that the verdict depends on.
    pub max_exact_facts: usize,
    /// Is asked now and then whether to go on.
    pub watcher: Option<&'a ExploreWatcher<'a>>,
    /// Also finds a tour to each cutscene, and to each of its branches.
    pub tours_cutscenes: bool,
}

impl Default for ExploreOptions<'_> {
    fn default() -> Self {
        Self {
            max_trials: 200_000,
            max_set_bytes: 400 << 20,
            max_exact_facts: 200,
            watcher: None,
            tours_cutscenes: false,
        }
    }
}

/// Why a search was cut short.
#[derive(Clone, Copy, thiserror::Error, Debug)]
enum Stop {
    #[error("the search was cut short by its bound of time")]
    Time,
    #[error("the search was cut short by its bound of {0} states in which to try a move")]
    Trials(usize),
    #[error("the search was cut short by its bound of memory")]
    Memory,
    #[error("the search was cut short by its bound of {} points to stand at", atlas::MAX_POINTS)]
    Points,
    #[error(
        "the search was cut short by its bound of {} places that the story tells apart",
        space::MAX_ZONES
    )]
    Zones,
    #[error("the search could not make up a state in which to try a move")]
    Stuck,
}

type Budget<'a> = ExploreOptions<'a>;

impl ExploreOptions<'_> {
    fn check(&self, model: &Model) -> Result<(), Stop> {
        let progress = ExploreProgress { trials: model.trial_count, scenes: model.atlas.0.len() };
        if model.trial_count >= self.max_trials {
            Err(Stop::Trials(self.max_trials))
        } else if model.atlas.point_count() >= atlas::MAX_POINTS {
            Err(Stop::Points)
        } else {
            self.check_time(Some(progress))
        }
    }

    fn check_sets(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.max_set_bytes { Err(Stop::Memory) } else { self.check_time(None) }
    }

    fn check_time(&self, progress: Option<ExploreProgress>) -> Result<(), Stop> {
        if self.watcher.is_none_or(|has_time| has_time(progress)) {
            Ok(())
        } else {
            Err(Stop::Time)
        }
    }
}

/// Searches `game` for dead ends. The result is the same however many cores there are.
pub fn explore(game: &Arc<Game>, options: &ExploreOptions<'_>) -> Exploration {
    if !has_endings(game) && !options.tours_cutscenes {
        let advice = r#"add "endings": { "name": "var.ended" } to game.json, with a name and a condition for each"#;
        let unknowns = vec![format!("the game declares no endings: {advice}")];
        return Exploration { unknowns, ..Exploration::default() };
    }
    // A purse that only buys extras need not be counted. If that is not enough, it is.
    let mut model = Model::new(game, true);
    let found = examine(&mut model, options);

    let is_for_want_of_a_number = found.unknowns.iter().any(|it| it == findings::UNCOUNTED);
    if found.verdict() != Verdict::Unknown || !is_for_want_of_a_number {
        return found;
    }
    drop(model);
    examine(&mut Model::new(game, false), options)
}

fn examine(model: &mut Model, options: &ExploreOptions<'_>) -> Exploration {
    let (game, mut found) = (&Arc::clone(&model.game), Exploration::default());
    let searched = search::search(model, options);
    found.trials = model.trial_count;
    found.scenes = model.atlas.0.keys().cloned().collect();
    found
        .unknowns
        .extend(gw_core::explore::unexplorable(game).into_iter().chain(model.offers.gaps.clone()));
    let judged = searched.and_then(|(space, is_possible)| {
        findings::judge(&Reach::first((model, &space), &is_possible, options)?, &mut found)
    });
    found.unknowns.extend(judged.err().map(|stop| stop.to_string()));
    found.unknowns = Vec::from_iter(indexmap::IndexSet::<_>::from_iter(found.unknowns));
    found
}
