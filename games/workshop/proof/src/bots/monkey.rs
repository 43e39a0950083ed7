//! The monkey: it presses at random, and so skips, and looks for trouble after every tick.

use std::iter::{RepeatN, repeat_n};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{Ground, has_control};
use gw_sim::{Game, Input, InputAction, InputActions, Name, Phase, Sim, Tick};
use rand_pcg::Pcg32;

use super::below;
use super::shrink::shrink;
use crate::mishap::{running, unless_panic};
use crate::{InputLog, LONGEST_HOLD};

/// How far past a map's edge the player may be.
const MARGIN_M: f32 = 1.0;
/// A level seen from the side is open below, and whoever falls must be caught within this.
const ABYSS_M: f32 = 50.0;

const DIRECTIONS: [InputAction; 4] =
    [InputAction::UP, InputAction::DOWN, InputAction::LEFT, InputAction::RIGHT];
/// It steers one way for up to this many stretches, so that it gets somewhere.
const MAX_STRETCHES_ONE_WAY: u32 = 24;
const LONGEST_TAP_TICKS: u32 = 4;
const LONGEST_STRETCH_TICKS: u32 = 45;

/// A player who presses at random. The same seed presses the same things.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Monkey {
    /// Decides what it presses.
    pub seed: u64,
    /// For how many ticks it plays.
    pub ticks: u64,
    /// Where it takes over: at the start of play, or at the end of a tour, say.
    pub after: InputLog,
}

/// What a monkey can find.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MonkeyFailure {
    /// A kit panicked.
    #[error("a panic: {0}")]
    Panic(String),
    /// The game went past a limit.
    #[error("the game stopped: {0}")]
    Fault(String),
    /// Nothing that it pressed in [`LONGEST_HOLD`] gave the player control again.
    #[error("the player is held for ever; running: {0}")]
    Held(String),
    /// An entity's position is not finite.
    #[error("{0} is at {1}, which is nowhere")]
    Nowhere(Name, Vec3),
    /// The player is outside the map.
    #[error("{0} is at {1:.1}, outside the level")]
    Outside(Name, Vec3),
}

/// A failure that a monkey found, and a short way to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MonkeyReport {
    /// What happens at the end of `trail`.
    pub trouble: MonkeyFailure,
    /// The tick on which the monkey first met it.
    pub found_on: Tick,
    /// The inputs that lead to it, with as much as possible left out.
    pub trail: InputLog,
}

impl Monkey {
    /// A monkey that plays from the start.
    pub fn new(seed: u64, ticks: u64) -> Self {
        Self { seed, ticks, after: InputLog::new(Phase::Play) }
    }

    /// What it presses in `game`, tick by tick, for whoever steps the game themselves.
    pub fn inputs(&self, game: &Game) -> impl Iterator<Item = Input> + use<> {
        RandomInput::new(game, self.seed).flatten().take(self.ticks as usize)
    }

    /// Plays, and stops at the first trouble.
    pub fn play(&self, game: &Arc<Game>) -> Option<MonkeyReport> {
        let mut start = self.after.start(game);
        for &input in &self.after.inputs {
            if let Err(trouble) = step(&mut start, input) {
                let found_on = start.played_tick();
                return Some(MonkeyReport {
                    trouble,
                    found_on,
                    trail: self.after.fork(found_on.0, &[]),
                });
            }
        }
        let first = try_inputs(&start, self.inputs(game)).err()?;

        let found_on = Tick(start.played_tick().0 + first.ticks as u64);
        let (inputs, last) =
            shrink(self.inputs(game).take(first.ticks).collect(), first, |inputs| {
                try_inputs(&start, inputs.iter().copied()).err()
            });
        Some(MonkeyReport {
            trouble: last.trouble,
            found_on,
            trail: self.after.fork(u64::MAX, &inputs),
        })
    }
}

/// A failure, and how many of the inputs it took.
pub(super) struct Found {
    pub trouble: MonkeyFailure,
    pub ticks: usize,
}

fn try_inputs(start: &Sim, inputs: impl Iterator<Item = Input>) -> Result<(), Found> {
    let mut sim = start.clone();
    // A hold is counted in game ticks, since one skip can be very many.
    let (mut ticks, mut free_on) = (0, start.state().tick());
    let is_overdue = |sim: &Sim, free_on| sim.state().tick().since(free_on) >= LONGEST_HOLD;
    for input in inputs {
        ticks += 1;
        step(&mut sim, input).map_err(|trouble| Found { trouble, ticks })?;
        if has_control(sim.state()) {
            free_on = sim.state().tick();
        } else if is_overdue(&sim, free_on) {
            break;
        }
    }
    // A player who is held as the inputs end goes on trying, and always in the same way.
    for input in RandomInput::new(&Arc::clone(sim.game()), 0).flatten() {
        if has_control(sim.state()) {
            return Ok(());
        } else if is_overdue(&sim, free_on) {
            break;
        } else if step(&mut sim, input).is_err() {
            return Ok(());
        }
    }
    Err(Found { trouble: MonkeyFailure::Held(running(sim.state())), ticks })
}

fn step(sim: &mut Sim, input: Input) -> Result<(), MonkeyFailure> {
    let stepped = unless_panic(|| sim.step(input)).map_err(MonkeyFailure::Panic)?;
    stepped.map_err(|fault| MonkeyFailure::Fault(fault.message))?;
    let state = sim.state();
    if let Some(lost) = state.entities().iter().find(|entity| !entity.pos.is_finite()) {
        return Err(MonkeyFailure::Nowhere(lost.id().clone(), lost.pos));
    }
    // A cutscene may take the player anywhere, so long as it brings the player back.
    match state.entities().player().filter(|_| has_control(state)) {
        Some(player) if is_outside(Ground::of(sim.game(), state), player.pos) => {
            Err(MonkeyFailure::Outside(player.id().clone(), player.pos))
        }
        _ => Ok(()),
    }
}

fn is_outside(ground: Ground<'_>, at: Vec3) -> bool {
    let off_land = ground.limits().is_some_and(|[min, max]| {
        at.xz().cmplt(min - MARGIN_M).any() || at.xz().cmpgt(max + MARGIN_M).any()
    });
    let off_level = ground.map().and_then(|map| map.level()).is_some_and(|level| {
        at.x < -MARGIN_M || at.x > level.size().x as f32 + MARGIN_M || at.y < -ABYSS_M
    });
    off_land || off_level
}

/// What a monkey presses, without end. It never looks at the game.
struct RandomInput {
    random: Pcg32,
    buttons: Vec<InputAction>,
    steering: Input,
    stretches_left: u32,
}

impl RandomInput {
    fn new(game: &Game, seed: u64) -> Self {
        let is_button = |action: &_| *action != InputAction::PAUSE && !DIRECTIONS.contains(action);
        let buttons = game.input_actions().map(|(action, _)| action).filter(is_button).collect();
        Self { random: Pcg32::new(seed, 0), buttons, steering: Input::default(), stretches_left: 0 }
    }
}

/// About one in `odds` of `actions`.
fn some_of(random: &mut Pcg32, actions: &[InputAction], odds: u32) -> InputActions {
    actions.iter().copied().filter(|_| below(random, odds) == 0).collect()
}

impl Iterator for RandomInput {
    /// A stretch of ticks with one input.
    type Item = RepeatN<Input>;

    fn next(&mut self) -> Option<Self::Item> {
        let random = &mut self.random;
        if self.stretches_left == 0 {
            self.stretches_left = 1 + below(random, MAX_STRETCHES_ONE_WAY);
            self.steering = if below(random, 4) == 0 {
                let lean = [(); 2].map(|()| below(random, 201) as f32 / 100.0 - 1.0);
                Input::default().leaning(Vec2::from(lean).clamp_length_max(1.0))
            } else {
                Input::default().holding(some_of(random, &DIRECTIONS, 3))
            };
        }
        self.stretches_left -= 1;
        let longest = if below(random, 2) == 0 { LONGEST_TAP_TICKS } else { LONGEST_STRETCH_TICKS };
        let input = self.steering.holding(some_of(random, &self.buttons, 4));
        Some(repeat_n(input, 1 + below(random, longest) as usize))
    }
}
