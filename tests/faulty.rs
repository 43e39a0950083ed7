//! A kit that panics on `attack`, in the part of it that is named.

use gamewright::core::ATTACK;
use gamewright::frame::{Audio, Frame, Layer, Moment, RegisterViews, Sight, View};
use gamewright::sim::{Kit, Registry, Stage, State};

/// The environment's variable that names the part: `system`, `tick` or `draw`.
pub const PART: &str = "GW_FAULTY_PART";

#[derive(Clone, Default)]
pub struct Faulty;

impl Kit for Faulty {
    const ID: &str = "kit.faulty";

    fn register(kit: &mut Registry) {
        kit.system(Stage::AfterPlay, |_, state| fail_in("system", state));
        kit.view(Self::default);
    }
}

impl View for Faulty {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        fail_in("tick", sight.state);
    }

    fn draw(&mut self, sight: &Sight<'_>, _: Moment, _: &mut Frame) {
        fail_in("draw", sight.state);
    }
}

fn fail_in(part: &str, state: &State) {
    let is_faulty = std::env::var(PART).is_ok_and(|named| named == part);
    if is_faulty && state.controls().is_held(ATTACK) {
        panic!("the {part} broke on tick {}", state.tick());
    }
}
