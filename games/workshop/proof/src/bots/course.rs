//! Keeping to a plan with unsteady hands: how risky a leap is, and whether the plan still holds.

use std::collections::VecDeque;
use std::iter::repeat_n;

use glam::Vec3;
use gw_core::has_control;
use gw_sim::{EventKey, Input, Sim};
use rand_core::Rng;
use rand_pcg::Pcg32;

use super::hands::Hands;
use super::{Slowness, is_set_back, position};

/// It looks this far along its plan: about one leap.
const HORIZON_TICKS: usize = 50;
/// A player who will be this far from where the plan says needs a new one.
const ASTRAY_M: f32 = 1.5;
const REHEARSALS: usize = 4;
/// A rehearsal stands still for this long at its end, which shows whether it has landed.
const SETTLE_TICKS: usize = 15;

/// A plan, with what should come of each of its inputs.
#[derive(Default)]
pub(super) struct Course {
    steps: VecDeque<Planned>,
    /// What should come of standing still at its end, which shows in good time whether a last leap will land.
    after: Vec<Planned>,
}

struct Planned {
    input: Input,
    position: Vec3,
    is_set_back: bool,
}

impl Course {
    pub fn new(from: &Sim, plan: VecDeque<Input>, setbacks: &[EventKey]) -> Self {
        let mut copy = from.clone();
        let mut step = |input| {
            copy.step(input).ok()?;
            let is_set_back = is_set_back(copy.state(), setbacks);
            Some(Planned { input, position: position(&copy), is_set_back })
        };
        let steps = plan.into_iter().map_while(&mut step).collect();
        let after = repeat_n(Input::default(), SETTLE_TICKS).map_while(step);
        Self { steps, after: after.take_while(|planned| !planned.is_set_back).collect() }
    }

    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn advance(&mut self) -> Option<Input> {
        self.steps.pop_front().map(|planned| planned.input)
    }

    /// Whether, played on from `sim`, it comes to much the same and to no worse.
    pub fn holds(&self, sim: &Sim, setbacks: &[EventKey]) -> bool {
        let (mut copy, ahead) =
            (sim.clone(), self.steps.iter().chain(&self.after).take(HORIZON_TICKS));
        let is_bound_to_hurt = ahead.clone().any(|planned| planned.is_set_back);
        for planned in ahead {
            if copy.step(planned.input).is_err() || !has_control(copy.state()) {
                break;
            } else if position(&copy).distance(planned.position) > ASTRAY_M
                || is_set_back(copy.state(), setbacks) && !is_bound_to_hurt
            {
                return false;
            }
        }
        true
    }
}

/// In how many of a few rehearsals `inputs`, made by hands like these, fail to lead from `from` to `to`.
pub(super) fn risk(
    (from, to): (&Sim, Vec3),
    inputs: impl Iterator<Item = Input> + Clone,
    slowness: Slowness,
    setbacks: &[EventKey],
    random: &mut Pcg32,
) -> u32 {
    let held = Input::default().holding(from.state().player_side().held());
    let lead = slowness.timing_ticks as usize;
    let fails = |_: &usize| {
        let mut hands = Hands::new(slowness, Pcg32::new(random.next_u64(), 0), held);
        let meant = inputs.clone().chain(repeat_n(Input::default(), lead + SETTLE_TICKS));
        let mut copy = from.clone();
        let is_hurt = (meant.map(|meant| hands.make(meant, &[])).skip(lead))
            .any(|input| copy.step(input).is_err() || is_set_back(copy.state(), setbacks));
        is_hurt || position(&copy).distance(to) > ASTRAY_M
    };
    (0..REHEARSALS).filter(fails).count() as u32
}
