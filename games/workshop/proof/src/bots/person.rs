//! The seek bot with a person's slowness.
//!
//! It never decides by the game as it is. It takes the game as it was a moment ago, and imagines
//! that onwards with what it has meant to press since. So it foresees what a person would, such as
//! the arc of a jump or a blow that is being wound up, but not its own [`Hands`]' errors, nor a
//! blow that it has not seen begin.

use std::collections::VecDeque;

use gw_core::{Health, Steering, has_control};
use gw_sim::{Input, InputAction, InputActions, Sim};
use rand_core::Rng;
use rand_pcg::Pcg32;
use schemars::JsonSchema;
use serde::Deserialize;

use super::SeekError;
use super::course::Course;
use super::hands::Hands;
use super::route::Route;
use super::search::Search;
use super::seek::{Goal, SeekStatus};
use super::walk::Walk;
use super::wary::{self, Caution};

/// It takes a fresh look this often.
const GLANCE_TICKS: u32 = 5;
/// A thumb presses one button no more often than this.
const MASH_TICKS: u32 = 8;

/// How far a bot falls short of perfect play. The defaults are an ordinary player's.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Slowness {
    /// It acts on what it saw this many ticks ago.
    #[schemars(range(max = 120))]
    pub reaction_ticks: u32,
    /// Each press, release and turn comes up to this many ticks early or late.
    #[schemars(range(max = 15))]
    pub timing_ticks: u32,
    /// The fraction of its presses and turns that it misses, makes backwards, or makes with the wrong button.
    #[schemars(range(min = 0, max = 1))]
    pub mistakes: f32,
}

impl Default for Slowness {
    fn default() -> Self {
        Self { reaction_ticks: 15, timing_ticks: 3, mistakes: 0.03 }
    }
}

pub(super) struct Person {
    slowness: Slowness,
    random: Pcg32,
    hands: Hands,
    now: u32,
    /// What it has seen and not yet taken in, each with the tick on which it will.
    sights: VecDeque<(u32, Sim)>,
    /// What it has meant to press since the sight that it would take in now.
    meant: VecDeque<Input>,
    /// The game as it believes that will stand when its next input is made.
    belief: Option<Sim>,
    /// The buttons that it last pressed, and when.
    pressed: (InputActions, u32),
    walk: Walk,
    stretch: VecDeque<Input>,
    route: Route,
    course: Course,
}

impl Person {
    pub fn new(slowness: Slowness, mut random: Pcg32) -> Self {
        let lag = slowness.reaction_ticks.max(slowness.timing_ticks).max(1);
        let hands = Hands::new(slowness, Pcg32::new(random.next_u64(), 0), Input::default());
        let meant = vec![Input::default(); lag as usize].into();
        let (now, sights, belief, pressed, walk, stretch, route, course) = <_>::default();
        Self {
            slowness,
            random,
            hands,
            now,
            sights,
            meant,
            belief,
            pressed,
            walk,
            stretch,
            route,
            course,
        }
    }

    /// Has it begin again from nothing, as after a cutscene.
    pub fn forget(&mut self) {
        *self = Self::new(self.slowness, self.random.clone());
    }

    /// The input for `sim`'s next tick.
    pub fn next(
        &mut self,
        sim: &Sim,
        goal: &Goal,
        steering: &Steering,
    ) -> Result<Input, SeekError> {
        if self.now.is_multiple_of(GLANCE_TICKS) {
            let due = self.now + self.meant.len() as u32 - self.slowness.timing_ticks;
            self.sights.push_back((due, sim.clone()));
        }
        if self.sights.front().is_some_and(|&(due, _)| due <= self.now) {
            self.belief = self.sights.pop_front().map(|(_, seen)| self.imagine(seen, steering));
        }
        let mut meant = Input::default();
        if let Some(mut belief) = self.belief.take() {
            let wanted = self.decide(&belief, goal.clone(), steering)?;
            meant = self.at_a_thumbs_pace(wanted);
            self.belief = belief.step(meant).is_ok().then_some(belief);
        }
        self.meant.pop_front();
        self.meant.push_back(meant);
        self.now += 1;
        Ok(self.hands.make(meant, &buttons(steering)))
    }

    fn imagine(&mut self, mut seen: Sim, steering: &Steering) -> Sim {
        // A fault in an imagined game is nobody's. It just goes no further.
        for (index, &input) in self.meant.iter().enumerate() {
            _ = match steering {
                Steering::Route(on_foot) if index == 0 => seen.step_after(input, on_foot.lull),
                _ => seen.step(input),
            };
        }
        if let Steering::Search { setbacks, .. } = steering
            && !self.course.holds(&seen, setbacks)
        {
            self.course = Course::default();
        }
        seen
    }

    fn decide(
        &mut self,
        belief: &Sim,
        mut goal: Goal,
        steering: &Steering,
    ) -> Result<Input, SeekError> {
        let (game, state) = (belief.game(), belief.state());
        let is_up =
            state.entities().player().is_some_and(|it| !Health::is_defeated(game, state, it));
        match goal.follow(belief) {
            SeekStatus::OnTheWay if is_up && has_control(state) => {}
            // It does not stop until it sees that it is there.
            SeekStatus::Arrived if !goal.is_foe => return Ok(self.last_meant()),
            _ => return Ok(Input::default()),
        }
        let planned = match steering {
            Steering::Route(on_foot) => {
                if self.stretch.is_empty() {
                    let caution = Caution {
                        stretch_ticks: GLANCE_TICKS as usize,
                        spare_ticks: 2 * self.slowness.timing_ticks as usize,
                    };
                    self.stretch = wary::plan(belief, &goal, &mut self.walk, on_foot, caution)?;
                }
                self.stretch.pop_front()
            }
            Steering::Search { moves, setbacks } if !goal.is_foe => {
                if self.course.is_over() {
                    let random = Pcg32::new(self.random.next_u64(), 0);
                    let hands = Slowness { mistakes: 0.0, ..self.slowness };
                    let search = Search { goal: &goal, moves, setbacks };
                    let plan = search.plan_leg(belief, &mut self.route, hands, random)?;
                    self.course = Course::new(belief, plan, setbacks);
                }
                self.course.advance()
            }
            _ => return Err(SeekError::NoSteering(state.scene().clone())),
        };
        Ok(planned.unwrap_or_default())
    }

    fn last_meant(&self) -> Input {
        self.meant.back().copied().unwrap_or_default()
    }

    /// `input`, less any button that was pressed too lately to be pressed again.
    fn at_a_thumbs_pace(&mut self, input: Input) -> Input {
        let fresh =
            input.held().without(self.last_meant().held()).without(InputActions::DIRECTIONS);
        let (last, tick) = self.pressed;
        if fresh == last && self.now < tick + MASH_TICKS {
            return Input::default().holding(input.held().without(fresh)).leaning(input.lean());
        } else if !fresh.is_empty() {
            self.pressed = (fresh, self.now);
        }
        input
    }
}

/// The buttons that are under its thumbs.
fn buttons(steering: &Steering) -> Vec<InputAction> {
    let all = match steering {
        Steering::Route(on_foot) => vec![on_foot.strike, on_foot.dodge],
        Steering::Search { moves, .. } => moves.concat(),
        _ => Vec::new(),
    };
    all.into_iter().filter(|&action| !InputActions::DIRECTIONS.contains(action)).collect()
}
