//! The seek bot: it takes the player somewhere, in whatever way the scene's kit says.

use std::collections::VecDeque;

use glam::{Vec3, Vec3Swizzles};
use gw_core::{Ground, Point, Spot, Steering, USE_REACH_M, can_use, has_control, within_reach};
use gw_sim::{Cause, Entity, Input, InputAction, Name, Sim, State, Who};
use rand_pcg::Pcg32;

use super::Slowness;
use super::person::Person;
use super::search::Search;
use super::walk::Walk;
use super::wary::{self, Caution};

/// How near it walks to an entity: within the reach of `interact`, and outside anything solid.
const BESIDE_M: f32 = 1.4;
/// How near it comes to anything else.
const UPON_M: f32 = 0.4;
/// A player who leaves the scene this near to the goal was taken by what is there: a door, say.
const DOORSTEP_M: f32 = 4.0;

/// Takes the player to a point. While the player has no control it only backs out of any Screen that is open.
pub struct Seek {
    to: Point,
    within_m: Option<f32>,
    is_foe: bool,
    goal: Option<Goal>,
    walk: Walk,
    plan: VecDeque<Input>,
    /// Who plays in its place, if it is slow.
    person: Option<Box<Person>>,
}

/// Why the seek bot cannot get there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SeekError {
    /// There is no player to steer.
    #[error("there is no player")]
    NoPlayer,
    /// The point is not in the scene.
    #[error("{0} has no such entity or place")]
    NoGoal(Name),
    /// The scene's kit has registered no [`Steering`] that will do.
    #[error("no kit says how a bot does that in {0}")]
    NoSteering(Name),
    /// The player was taken to another scene on the way.
    #[error("the player was taken to {0} on the way")]
    Elsewhere(Name),
    /// It found no way.
    #[error("it found no way there; the nearest that it got was {nearest:.1}")]
    NoWay {
        /// The nearest to the point that it came, or could have come.
        nearest: Vec3,
    },
}

/// Where the bot is going, and when it is there.
#[derive(Clone)]
pub(super) struct Goal {
    scene: Name,
    spot: Spot,
    within_m: f32,
    /// Whether it is to be struck until it is gone, and not merely reached.
    pub is_foe: bool,
    /// Whether heights are left out of distances on one floor.
    is_level: bool,
    /// Where the spot was when it was last seen, and how far off the player was.
    pub at: Vec3,
    pub distance_m: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SeekStatus {
    OnTheWay,
    Arrived,
    Astray,
}

impl Goal {
    /// The entity that is to be struck, if there is one.
    pub fn foe<'a>(&self, sim: &'a Sim) -> Option<&'a Entity> {
        match &self.spot {
            Spot::Entity(id) if self.is_foe => sim.state().entities().get(id),
            _ => None,
        }
    }

    /// Takes note of how things stand after a tick.
    pub fn follow(&mut self, sim: &Sim) -> SeekStatus {
        let state = sim.state();
        let player = state.entities().player().filter(|_| *state.scene() == self.scene);
        let Some((player, at)) = player.zip(self.spot.position(state)) else {
            // A pickup is gone as it is reached, just as a door's scene is.
            let was_near = self.distance_m <= DOORSTEP_M.max(self.within_m) || self.is_foe;
            return if was_near { SeekStatus::Arrived } else { SeekStatus::Astray };
        };
        let (apart, ground) = (at - player.pos, Ground::of(sim.game(), state));
        let is_level = self.is_level && ground.is_level(ground.snap(at), player.pos);
        let distance_m = match is_level {
            true => apart.xz().length(),
            // However near it is through the floor, there are the stairs to go.
            false if self.is_level => apart.length() + DOORSTEP_M.max(self.within_m),
            false => apart.length(),
        };
        // A cutscene may carry the player off before it changes the scene.
        let is_held = !has_control(state);
        self.at = at;
        self.distance_m = if is_held { distance_m.min(self.distance_m) } else { distance_m };
        if distance_m <= self.within_m && !self.is_foe && !self.is_out_of_reach(sim) {
            SeekStatus::Arrived
        } else {
            SeekStatus::OnTheWay
        }
    }

    /// Whether it is something to use, which cannot be used yet: from behind a wall, in mid-air,
    /// or because a press would use something nearer.
    fn is_out_of_reach(&self, sim: &Sim) -> bool {
        let (game, state) = (sim.game(), sim.state());
        let Spot::Entity(id) = &self.spot else { return false };
        let is_usable = |it: &&Entity| game.get(it.arch()).is_some_and(|arch| arch.usable);
        let thing = state.entities().get(id).filter(is_usable);
        let Some((thing, player)) = thing.zip(state.entities().player()) else { return false };
        let is_nearer = |it: &Entity| it.pos.distance(player.pos) < thing.pos.distance(player.pos);
        self.within_m <= USE_REACH_M
            && (!can_use(game, state, thing) || within_reach(game, state).is_some_and(is_nearer))
    }
}

/// What it sends while the player has no control.
fn waiting(state: &State) -> Input {
    let is_fresh = !state.player_side().held().contains(InputAction::CANCEL);
    let input = Input::default();
    if is_fresh && state.can_cancel() { input.holding(InputAction::CANCEL) } else { input }
}

impl Seek {
    /// A bot that comes within `within_m` of `to`, or by default near enough to use or touch it.
    pub fn new(to: Point, within_m: Option<f32>) -> Self {
        let (walk, plan) = <_>::default();
        Self { to, within_m, is_foe: false, goal: None, walk, plan, person: None }
    }

    /// A bot that goes on foot to `foe`, and strikes until it is gone.
    pub fn fight(foe: Who) -> Self {
        Self { is_foe: true, ..Self::new(Point::Named(foe), None) }
    }

    /// This bot with a person's `slowness`, whose errors `random` decides.
    pub(crate) fn slowed(self, slowness: Slowness, random: Pcg32) -> Self {
        Self { person: Some(Box::new(Person::new(slowness, random))), ..self }
    }

    /// The input for `sim`'s next tick, or `None` once the player is there.
    ///
    /// # Errors
    /// If the player cannot get there.
    pub fn next(&mut self, sim: &Sim) -> Result<Option<Input>, SeekError> {
        let (game, state) = (sim.game(), sim.state());
        let is_waiting = !has_control(state) || state.tick().0 == 0;
        let scene = || state.scene().clone();
        let steering = Steering::of(game, state);
        let goal = match &mut self.goal {
            Some(goal) => goal,
            None if is_waiting => return Ok(Some(waiting(state))),
            None => {
                state.entities().player().ok_or(SeekError::NoPlayer)?;
                let spot = match self.to.spot(game, state, &Cause::default()) {
                    Some(spot) => spot,
                    // One blow may fell two.
                    None if self.is_foe => return Ok(None),
                    None => return Err(SeekError::NoGoal(scene())),
                };
                let is_level = matches!(steering, Some(Steering::Route(_)));
                let is_beside = is_level && matches!(spot, Spot::Entity(_));
                let within_m = self.within_m.unwrap_or(if is_beside { BESIDE_M } else { UPON_M });
                let (at, distance_m) = (Vec3::ZERO, f32::INFINITY);
                let (scene, is_foe) = (scene(), self.is_foe);
                self.goal.insert(Goal { scene, spot, within_m, is_foe, is_level, at, distance_m })
            }
        };
        match goal.follow(sim) {
            SeekStatus::Arrived => return Ok(None),
            SeekStatus::Astray if goal.scene != *state.scene() => {
                return Err(SeekError::Elsewhere(scene()));
            }
            SeekStatus::Astray if state.entities().player().is_none() => {
                return Err(SeekError::NoPlayer);
            }
            SeekStatus::Astray => return Err(SeekError::NoGoal(scene())),
            SeekStatus::OnTheWay => {}
        }
        if is_waiting {
            // Things will not be as they were when the plans were made.
            (self.walk, self.plan) = <_>::default();
            self.person.iter_mut().for_each(|person| person.forget());
            return Ok(Some(waiting(state)));
        }
        if let Some((person, steering)) = self.person.as_mut().zip(steering) {
            return person.next(sim, goal, steering).map(Some);
        }
        if self.plan.is_empty() {
            self.plan = match steering {
                Some(Steering::Route(on_foot)) => {
                    wary::plan(sim, goal, &mut self.walk, on_foot, Caution::EXACT)?
                }
                Some(Steering::Search { moves, setbacks }) if !self.is_foe => {
                    Search { goal, moves, setbacks }.plan(sim)?
                }
                _ => return Err(SeekError::NoSteering(scene())),
            };
        }
        Ok(self.plan.pop_front())
    }
}
