//! Finding a way by trying moves on copies of the game. It knows nothing of the physics.
//!
//! It keeps one copy for each foothold that it has reached, and from the foothold nearest to the
//! goal makes a few moves at random, until the player is steady again. A foothold counts as further
//! off each time that it is tried, so the search floods out of dead ends; and it is tried after
//! longer and longer waits, so a ledge that comes and goes is caught in the end.
//!
//! A player with [`Abilities`] can go on from mid-air, so for that one a try may end there too, and
//! footholds are told apart by what the player has left to do.
//!
//! For a slow bot, each way from one foothold to the next is rehearsed with unsteady hands, and a
//! foothold counts as further off for each rehearsal that fails. Its tries do not end in mid-air, where
//! no rehearsal would yet count against them. Since it soon strays from any plan, it plans only a leg
//! at a time, along a [`Route`] that a search with steady hands has found.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use glam::Vec3;
use gw_core::{Abilities, Health, has_control};
use gw_sim::{EventKey, Input, InputAction, InputActions, Sim};
use rand_pcg::Pcg32;

use super::route::Route;
use super::seek::{Goal, SeekStatus};
use super::{SeekError, Slowness, below, course, is_set_back, position};

/// How many ticks one search may play in all.
const MAX_TICKS: u64 = 2_000_000;
/// The same, if it rehearses.
const MAX_CAREFUL_TICKS: u64 = 30_000;
const MAX_TRIES_OF_A_FOOTHOLD: u32 = 400;
/// A cutscene on the way is waited out for this long. One that lasts longer ends the plan.
const MAX_HELD_TICKS: u32 = 3600;

/// Footholds in one cell are the same.
const CELL_M: f32 = 1.0;
/// A player whose rise from tick to tick changes by less than this is standing on something.
const STEADY_M: f32 = 0.001;

const LONGEST_MOVE_TICKS: u32 = 24;
/// With abilities, one move in this many ends its try, steady or not.
const MOVES_PER_BREAK: u32 = 3;
/// A try ends after this many moves, steady or not.
const MAX_MOVES: u32 = 12;
/// How much longer the wait before a try may be, for each try that has gone before.
const WAIT_TICKS_PER_TRY: u32 = 10;
const LONGEST_WAIT_TICKS: u32 = 600;

/// A slow bot that finds no way to go unhurt for [`ESCAPE_TICKS`] in this many tries lets the worst happen.
const MAX_RESCUES: u32 = 60;
const ESCAPE_TICKS: usize = 40;
/// It then does nothing for this long.
const RESIGNED_TICKS: usize = 10;

/// A slow bot plans about this far along its route, and looks for another if it is this far from it.
const LEG_M: f32 = 12.0;
const LOST_M: f32 = 6.0;

/// What counts against a node, in metres of distance from the goal.
const RETRY_COST_M: f32 = 0.25;
const RISK_COST_M: f32 = 4.0;
const SETBACK_COST_M: f32 = 100.0;

/// A copy of the game, and how it was come by.
#[derive(Clone)]
struct Attempt {
    sim: Sim,
    goal: Goal,
    /// The inputs that led here, as far as the player first lost control.
    plan: VecDeque<Input>,
    route: Route,
    was_held: bool,
    setbacks: u32,
    /// How many rehearsals of the way here have failed.
    risk: u32,
    /// Where the part of the plan that has not been rehearsed begins, and how many inputs come before it.
    unrehearsed: (Rc<Sim>, usize),
    /// How far the player rose on the last tick, and on the one before.
    rises_m: [f32; 2],
}

struct SearchNode {
    copy: Attempt,
    /// How far it has yet to go.
    left_m: f32,
    tries: u32,
}

/// Why a try ends before its moves do.
enum Cut {
    Arrived,
    SetBack,
    Astray,
}

/// What a search is for, and what it may try.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub goal: &'a Goal,
    pub moves: &'a [&'a [InputAction]],
    pub setbacks: &'a [EventKey],
}

impl Search<'_> {
    /// The inputs that reach the goal, or the first moment on the way at which the player loses control.
    pub fn plan(self, sim: &Sim) -> Result<VecDeque<Input>, SeekError> {
        Ok(self.run(sim, Pcg32::new(0, 0), None, None)?.plan)
    }

    /// The inputs for the next few leaps along `route`, allowing for `hands` that are unsteady.
    /// It finds a new route if the player is not near that one.
    pub fn plan_leg(
        self,
        sim: &Sim,
        route: &mut Route,
        hands: Slowness,
        random: Pcg32,
    ) -> Result<VecDeque<Input>, SeekError> {
        if route.bearing(position(sim)).is_none_or(|it| it.aside_m > LOST_M) {
            *route = self.run(sim, Pcg32::new(0, 0), None, None)?.route;
        }
        let is_long = route.bearing(position(sim)).is_some_and(|it| it.left_m > LEG_M / 2.0);
        let route = is_long.then_some(&*route);
        let careful = self.run(sim, random.clone(), Some(hands), route);
        // With no careful way in sight, it tries what steady hands could do.
        Ok(careful.or_else(|_| self.run(sim, random, None, route))?.plan)
    }

    /// With a `route`, it goes only one leg along that.
    fn run(
        self,
        sim: &Sim,
        mut random: Pcg32,
        hands: Option<Slowness>,
        route: Option<&Route>,
    ) -> Result<Attempt, SeekError> {
        let Self { goal, moves, setbacks } = self;
        let node = |copy: Attempt| {
            let bearing = route.and_then(|route| route.bearing(copy.position()));
            let left_m = bearing.map_or(copy.goal.distance_m, |it| it.left_m);
            SearchNode { copy, left_m, tries: 0 }
        };
        let start = node(Attempt::new(sim, goal));
        let leg_end_m = route.map_or(f32::NEG_INFINITY, |_| start.left_m - LEG_M);
        let mut nearest = (goal.distance_m, position(sim));
        let mut nodes = BTreeMap::from([(start.copy.cell(), start)]);
        let (mut spent, mut rescues) = (0, hands.map(|_| 0..MAX_RESCUES));

        while spent < hands.map_or(MAX_TICKS, |_| MAX_CAREFUL_TICKS) && !moves.is_empty() {
            if rescues.as_mut().is_some_and(|left| left.next().is_none()) {
                let plan = [Input::default(); RESIGNED_TICKS].into();
                return Ok(Attempt { plan, ..Attempt::new(sim, goal) });
            }
            let open = nodes.values_mut().filter(|each| each.tries < MAX_TRIES_OF_A_FOOTHOLD);
            let Some(from) = open.min_by(|a, b| a.rank_m().total_cmp(&b.rank_m())) else { break };
            let mut copy = from.copy.clone();
            let tried = copy.try_moves(from.tries, moves, setbacks, hands.is_none(), &mut random);
            from.tries += 1;
            spent += copy.tick() - from.copy.tick();
            match tried {
                Err(Cut::Arrived) => return Ok(copy),
                Err(Cut::Astray) => continue,
                // A slow bot is set going again after a defeat, so it plans no further than one.
                _ if hands.is_some() && copy.is_down() => continue,
                // A leg ends only where a try has shown that the player can go on unhurt.
                Ok(()) if from.left_m <= leg_end_m && from.copy.is_steady() => {
                    return Ok(from.copy.clone());
                }
                Ok(()) if copy.setbacks == 0 && copy.plan.len() >= ESCAPE_TICKS => rescues = None,
                Err(Cut::SetBack) | Ok(()) => {}
            }
            if copy.goal.distance_m < nearest.0 {
                nearest = (copy.goal.distance_m, copy.position());
            }
            let known = nodes.get_mut(&copy.cell());
            let may_be_kept = known.as_ref().is_none_or(|known| copy.toll() < known.copy.toll());
            if let Some(hands) =
                hands.filter(|_| may_be_kept && (tried.is_err() || copy.is_steady()))
            {
                copy.rehearse(hands, setbacks, &mut random);
            }
            match known {
                None => _ = nodes.insert(copy.cell(), node(copy)),
                Some(known) if copy.toll() < known.copy.toll() => {
                    *known = SearchNode { tries: known.tries, ..node(copy) };
                }
                Some(_) => {}
            }
        }
        Err(SeekError::NoWay { nearest: nearest.1 })
    }
}

impl SearchNode {
    fn rank_m(&self) -> f32 {
        let Attempt { setbacks, risk, .. } = self.copy;
        let harm_m = setbacks as f32 * SETBACK_COST_M + risk as f32 * RISK_COST_M;
        self.left_m + harm_m + self.tries as f32 * RETRY_COST_M
    }
}

impl Attempt {
    fn new(sim: &Sim, goal: &Goal) -> Self {
        let mut route = Route::default();
        route.extend(position(sim));
        Self {
            sim: sim.clone(),
            goal: goal.clone(),
            plan: VecDeque::new(),
            route,
            was_held: false,
            setbacks: 0,
            risk: 0,
            unrehearsed: (Rc::new(sim.clone()), 0),
            rises_m: [0.0; 2],
        }
    }

    fn tick(&self) -> u64 {
        self.sim.state().tick().0
    }

    fn position(&self) -> Vec3 {
        position(&self.sim)
    }

    fn is_down(&self) -> bool {
        let (game, state) = (self.sim.game(), self.sim.state());
        state.entities().player().is_some_and(|player| Health::is_defeated(game, state, player))
    }

    fn abilities(&self) -> Abilities {
        Abilities::of(self.sim.game(), self.sim.state())
    }

    fn cell(&self) -> ([i32; 3], u64) {
        ((self.position() / CELL_M).round().as_ivec3().into(), self.abilities().poise)
    }

    /// What it took to get here. The less, the better.
    fn toll(&self) -> (u32, u32, u64) {
        (self.setbacks, self.risk, self.tick())
    }

    fn rehearse(&mut self, hands: Slowness, setbacks: &[EventKey], random: &mut Pcg32) {
        let here = (Rc::new(self.sim.clone()), self.plan.len());
        let (from, before) = std::mem::replace(&mut self.unrehearsed, here);
        if !self.was_held {
            let inputs = self.plan.iter().skip(before).copied();
            self.risk += course::risk((&from, self.position()), inputs, hands, setbacks, random);
        }
    }

    fn try_moves(
        &mut self,
        tries: u32,
        moves: &[&[InputAction]],
        setbacks: &[EventKey],
        may_break: bool,
        random: &mut Pcg32,
    ) -> Result<(), Cut> {
        let granted = self.abilities().moves;
        if below(random, 2) == 0 && (granted.is_empty() || self.is_steady()) {
            let longest = (tries * WAIT_TICKS_PER_TRY).min(LONGEST_WAIT_TICKS);
            (0..below(random, longest + 1))
                .try_for_each(|_| self.step(Input::default(), setbacks))?;
        }
        // A move's input, and whether its buttons must be pressed afresh.
        let pick = |random: &mut Pcg32| {
            let index = below(random, (moves.len() + granted.len()) as u32) as usize;
            let held = moves.get(index).copied().unwrap_or_else(|| granted[index - moves.len()]);
            (Input::default().holding(InputActions::of(held)), index >= moves.len())
        };
        let (mut input, mut is_fresh) = pick(random);
        for _ in 0..MAX_MOVES {
            if std::mem::take(&mut is_fresh) {
                self.let_go_for(input, setbacks)?;
            }
            let was_steady = self.is_steady();
            for _ in 0..=below(random, LONGEST_MOVE_TICKS) {
                self.step(input, setbacks)?;
                if !was_steady && self.is_steady() {
                    return Ok(());
                }
            }
            if may_break && !granted.is_empty() && below(random, MOVES_PER_BREAK) == 0 {
                break;
            }
            // A move that ends on the ground may be the run-up to another.
            if below(random, 2) == 0 {
                (input, is_fresh) = pick(random);
            } else if self.is_steady() {
                break;
            }
        }
        Ok(())
    }

    /// Lets go of the buttons of `input` for a tick, if any is held already.
    fn let_go_for(&mut self, input: Input, setbacks: &[EventKey]) -> Result<(), Cut> {
        let buttons = input.held().without(InputActions::DIRECTIONS);
        if self.sim.state().player_side().held().among(buttons).is_empty() {
            return Ok(());
        }
        self.step(Input::default().holding(input.held().without(buttons)), setbacks)
    }

    fn is_steady(&self) -> bool {
        (self.rises_m[0] - self.rises_m[1]).abs() < STEADY_M
    }

    /// Steps a tick with `input`, and then any for which the player has no control.
    fn step(&mut self, input: Input, setbacks: &[EventKey]) -> Result<(), Cut> {
        if !self.was_held {
            self.plan.push_back(input);
        }
        let height_m = self.position().y;
        for input in [input].into_iter().chain((0..MAX_HELD_TICKS).map(|_| Input::default())) {
            self.sim.step(input).map_err(|_| Cut::Astray)?;
            let (status, state) = (self.goal.follow(&self.sim), self.sim.state());
            if is_set_back(state, setbacks) {
                self.setbacks += 1;
                return Err(Cut::SetBack);
            }
            match status {
                SeekStatus::Arrived => return Err(Cut::Arrived),
                SeekStatus::Astray => return Err(Cut::Astray),
                SeekStatus::OnTheWay if has_control(state) => {
                    self.rises_m = [self.position().y - height_m, self.rises_m[0]];
                    self.route.extend(self.position());
                    return Ok(());
                }
                SeekStatus::OnTheWay => self.was_held = true,
            }
        }
        Err(Cut::Arrived)
    }
}
