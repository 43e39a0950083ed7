//! Playing the routes, to find every start of a cutscene.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use gw_core::Timeline;
use gw_sim::{Game, Id, Input, Name, Phase, Sim};
use serde::Serialize;

use super::viewer::RunKey;
use super::watch::Watch;
use super::workers::in_parallel;
use super::{Flaw, FlawKind, Options};
use crate::{Tour, Trail, mishap};

/// How long a game with no tours is left to itself: a minute.
const IDLE_TICKS: u64 = 3600;
/// How many ways through its choices are watched from one start of a cutscene.
const MOST_WAYS: usize = 64;

/// What was played to get somewhere.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Route {
    /// The Tour with this id.
    Tour(Name),
    /// This many ticks with no input.
    Idle(u64),
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tour(id) => id.fmt(f),
            Self::Idle(ticks) => write!(f, "{ticks} idle ticks"),
        }
    }
}

/// A start of a cutscene.
#[derive(Clone)]
#[non_exhaustive]
pub struct Reached {
    /// Its Timeline.
    pub timeline: Id<Timeline>,
    /// Its `self`.
    pub this: Option<Name>,
    /// The game at the end of the tick in which it started.
    pub sim: Sim,
    /// What was being played.
    pub route: Route,
    /// The inputs that lead to `sim`.
    pub trail: Trail,
}

impl Reached {
    /// The cutscenes that started on `sim`'s last tick.
    pub(super) fn on_last_tick(sim: &Sim, route: &Route, trail: impl Fn() -> Trail) -> Vec<Self> {
        let state = sim.state();
        let runs = state
            .events()
            .iter()
            .filter_map(|event| RunKey::started_by(sim.game(), state.tick(), event));
        let reached = |RunKey { timeline, this, .. }| Self {
            timeline,
            this,
            sim: sim.clone(),
            route: route.clone(),
            trail: trail(),
        };
        runs.map(reached).collect()
    }
}

/// Each start of a cutscene that [`verify`](crate::verify) would try, with nothing tried.
pub fn cutscenes_reached(game: &Arc<Game>, options: &Options<'_>) -> Vec<Reached> {
    Survey::of(game, options).reached.into_iter().map(Arc::unwrap_or_clone).collect()
}

/// A route, as far as it could be played.
pub(super) struct Played {
    pub route: Route,
    pub trail: Trail,
}

/// Everything that there is to try.
#[derive(Default)]
pub(super) struct Survey {
    pub routes: Vec<Played>,
    pub reached: Vec<Arc<Reached>>,
    pub watches: Vec<Watch>,
    /// The cutscenes that have more ways through them than were watched.
    pub untried_ways: Vec<Id<Timeline>>,
    pub flaws: Vec<Flaw>,
}

impl Survey {
    pub fn of(game: &Arc<Game>, options: &Options<'_>) -> Self {
        let tours = game.all::<Tour>().filter(|(_, tour)| tour.is_verified);
        let tours: Vec<_> = tours.map(|(id, _)| Route::Tour(id.name().clone())).collect();
        let routes = match options.idle_ticks {
            None if !tours.is_empty() => tours,
            ticks => vec![Route::Idle(ticks.unwrap_or(IDLE_TICKS))],
        };
        let mut survey = Self::default();
        // Each start comes with the cutscenes whose copies led to it, so that a ring of them ends.
        let mut starts = Vec::new();
        for (played, reached, flaw) in in_parallel(&routes, None, |route| play(game, route)) {
            survey.routes.push(played);
            survey.note(flaw);
            starts.extend(reached.into_iter().map(|start| (start, Vec::new())));
        }

        let mut seen = BTreeSet::new();
        while !starts.is_empty() {
            let is_new = |(start, _): &(Reached, _)| {
                let hash = start.sim.snapshot().ok().map(|snapshot| snapshot.hash().to_string());
                seen.insert((start.timeline.name().clone(), start.this.clone(), hash))
            };
            let new: Vec<_> = starts
                .drain(..)
                .filter(is_new)
                .map(|(start, before)| (Arc::new(start), before))
                .collect();
            let watched = in_parallel(&new, None, |(start, _)| watch_every_way(start));
            for ((start, mut before), (watches, has_more)) in new.into_iter().zip(watched) {
                before.push((start.timeline.clone(), start.this.clone()));
                for mut watch in watches {
                    let sequels = watch.sequels.drain(..);
                    let sequels = sequels.filter(|next| {
                        !before.contains(&(next.timeline.clone(), next.this.clone()))
                    });
                    starts.extend(sequels.map(|next| (next, before.clone())));
                    survey.note(watch.flaw.take());
                    survey.watches.push(watch);
                }
                survey.untried_ways.extend(has_more.then(|| start.timeline.clone()));
                survey.reached.push(start);
            }
        }
        survey
    }

    fn note(&mut self, flaw: Option<Flaw>) {
        let new = flaw.filter(|flaw| self.flaws.iter().all(|known| !known.is_like(flaw)));
        self.flaws.extend(new);
    }
}

fn play(game: &Arc<Game>, route: &Route) -> (Played, Vec<Reached>, Option<Flaw>) {
    let (toured, idle_ticks) = match *route {
        Route::Tour(ref id) => (game.named::<Tour>(id).map(|tour| tour.play(game)), 0),
        Route::Idle(ticks) => (None, ticks),
    };
    let written = toured.as_ref().map_or(Trail::new(Phase::Play), |toured| toured.trail.clone());
    let (mut sim, mut trail) = (written.start(game), Trail::new(written.phase));
    let (mut reached, mut stopped) = (Vec::new(), None);
    for input in written.inputs.into_iter().chain((0..idle_ticks).map(|_| Input::default())) {
        trail.inputs.push(input);
        if let Err(message) = mishap::step(&mut sim, input) {
            stopped = Some(FlawKind::Stopped { message });
            break;
        }
        reached.extend(Reached::on_last_tick(&sim, route, || trail.clone()));
    }

    let failure = toured.as_ref().and_then(|toured| toured.failure.as_ref());
    let kind = failure.map(|failure| FlawKind::Tour { message: failure.to_string() }).or(stopped);
    let tick = sim.state().tick();
    let flaw = kind.map(|kind| Flaw {
        timeline: None,
        route: route.clone(),
        tick,
        kind,
        trail: trail.clone(),
    });
    (Played { route: route.clone(), trail }, reached, flaw)
}

/// A copy for each way through the choices, and whether some had to be left.
///
/// Those that depart least from the first go first, so each choice is made before any pair is.
fn watch_every_way(start: &Arc<Reached>) -> (Vec<Watch>, bool) {
    let (mut watches, mut ways) = (Vec::new(), VecDeque::from([Vec::new()]));
    while let Some(way) = ways.pop_front_if(|_| watches.len() < MOST_WAYS) {
        let watch = Watch::of(start, way.as_slice().into());
        for (index, question) in watch.questions.iter().enumerate().skip(way.len()).take(MOST_WAYS)
        {
            let before = || watch.questions[..index].iter().map(|question| question.answer);
            let others = (0..question.count).filter(|&answer| answer != question.answer);
            ways.extend(others.map(|answer| before().chain([answer]).collect()));
        }
        watches.push(watch);
    }
    (watches, !ways.is_empty())
}
