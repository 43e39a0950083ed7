//! Starting the cutscenes that no route came to.
//!
//! Each is tried out in the likeliest states, scenes and `self`s. A step whose entity is missing is
//! passed over, so the start from which it plays longest is the one that it was written for.

use std::cmp::Reverse;
use std::sync::Arc;

use gw_core::{Scene, Timeline, has_control, start_timeline_anew, travel};
use gw_sim::{Aids, Game, Id, Input, Phase, Sim, State};

use super::cue::{Cue, names_something_here};
use super::lead::Lead;
use super::reach::Survey;
use super::workers::in_parallel;
use super::{FlawKind, Route, Viewing};
use crate::approach::make_way_for;
use crate::just_started;
use crate::mishap::unless_panic;

/// How many starts of one cutscene are tried out, and how many of them may go wrong, which is slow.
const MAX_TRIES: usize = 32;
const MAX_FAILURES: usize = 4;

impl Survey {
    /// Starts and watches each cutscene that has not been reached.
    pub(super) fn start_the_rest(&mut self, game: &Arc<Game>, aids: Aids) {
        let all = game.all::<Timeline>();
        let mut rest: Vec<_> =
            all.filter(|(id, it)| it.is_cutscene() && !self.has_reached(id)).collect();
        if rest.is_empty() {
            return;
        }
        // One with no event is best come to from the cutscene that starts it.
        rest.sort_by_key(|(_, timeline)| timeline.on().is_none());
        let hand = Hand { idle: Input::default().aided_by(aids) };
        let stages = hand.stages(game, self);
        let starts = in_parallel(&rest, None, |(id, timeline)| hand.start(id, timeline, &stages));
        for ((id, _), start) in rest.into_iter().zip(starts) {
            let route = Route::Hand(id.name().clone());
            match start {
                _ if self.has_reached(&id) => {}
                Some(sim) => {
                    let lead = Lead::from_midway(route, &sim);
                    Viewing::of_every_choice(&sim, &lead, &[])
                        .into_iter()
                        .for_each(|it| self.add(it));
                }
                None => {
                    let lead = Lead::new(route, Phase::Play);
                    self.tally.note(lead.flaw(Some(id), FlawKind::Untried, &[]));
                }
            }
        }
    }

    fn has_reached(&self, id: &Id<Timeline>) -> bool {
        self.reached.iter().any(|start| start.timeline == *id)
    }

    fn add(&mut self, viewing: Viewing) {
        let new: Vec<_> = viewing.reached().filter(|it| !self.has_reached(&it.timeline)).collect();
        self.reached.extend(new);
        self.viewings.push(viewing);
    }
}

/// Changes a game as no player can.
struct Hand {
    idle: Input,
}

impl Hand {
    /// The first and the last state of play that was met in each scene, or else one that is sent there.
    fn stages(&self, game: &Arc<Game>, survey: &Survey) -> Vec<Sim> {
        let beginning = self.after(&Sim::new(Arc::clone(game), Phase::Play), |_, _| {});
        let Some(beginning) = beginning.map(settled) else { return Vec::new() };
        let ends = survey.viewings.iter().map(|viewing| &viewing.end);
        let ends = ends.chain(survey.routes.iter().map(|played| &played.end));
        let is_in_play =
            |sim: &&Sim| sim.state().phase() == Phase::Play && has_control(sim.state());
        let mut met: Vec<_> = ends.filter(is_in_play).chain([&beginning]).collect();
        met.sort_by_key(|sim| sim.state().tick());

        let mut stages = Vec::new();
        for (id, scene) in game.all::<Scene>() {
            let mut there = met.iter().filter(|sim| sim.state().scene() == id.name());
            let first = there.next().map(|&sim| sim.clone()).or_else(|| {
                let own = scene.own_player(game).map(|player| player.pos);
                let at = own.or(scene.places().next().map(|(_, at)| at)).unwrap_or_default();
                self.after(&beginning, |game, state| _ = travel(game, state, &id, at)).map(settled)
            });
            stages.extend(first.into_iter().chain(there.next_back().map(|&sim| sim.clone())));
        }
        stages.sort_by_key(|sim| sim.state().scene() != beginning.state().scene());
        stages
    }

    /// The game at the end of the tick on which `timeline` starts, on the best of `stages`.
    fn start(&self, id: &Id<Timeline>, timeline: &Timeline, stages: &[Sim]) -> Option<Sim> {
        let is_its =
            |sim: &&Sim| timeline.scene().is_none_or(|it| it.name() == sim.state().scene());
        let tries = stages.iter().filter(is_its).flat_map(|stage| {
            let is_named = names_something_here(timeline, stage.game(), stage.state());
            let cues = Cue::all(timeline, stage).into_iter().enumerate();
            cues.map(move |(rank, cue)| ((cue.is_met, is_named), rank, stage, cue))
        });
        let mut tries: Vec<_> = tries.collect();
        let best_fit = tries.iter().map(|&(fit, ..)| fit).max()?;
        tries.retain(|&(fit, ..)| fit == best_fit);
        tries.sort_by_key(|&(_, rank, ..)| rank);

        let starts = tries.iter().take(MAX_TRIES).filter_map(|(.., stage, cue)| {
            let start = self.after(stage, |game, state| {
                make_way_for(id, game, state);
                cue.prepare(state);
                start_timeline_anew(game, state, timeline, &cue.cause);
            });
            start.filter(|sim| just_started(id, sim).is_some())
        });
        let watched = starts.scan(0, |failures, start| {
            let viewing = (*failures < MAX_FAILURES).then(|| Viewing::of(start.clone(), &[]))?;
            *failures += usize::from(viewing.flaw().is_some());
            Some((viewing.flaw().is_none().then_some(viewing.inputs().len()), start))
        });
        watched.min_by_key(|&(length, _)| Reverse(length)).map(|(_, start)| start)
    }

    /// `sim` after a tick that begins with `meddle`, unless that stops the game.
    fn after(&self, sim: &Sim, meddle: impl FnOnce(&Game, &mut State)) -> Option<Sim> {
        let mut sim = sim.clone();
        unless_panic(|| sim.step_after(self.idle, meddle)).ok()?.ok().map(|()| sim)
    }
}

/// `sim` once the player has control, or as it is if they never get it.
fn settled(sim: Sim) -> Sim {
    let viewing = Viewing::of(sim.clone(), &[]);
    if viewing.flaw().is_none() { viewing.end } else { sim }
}
