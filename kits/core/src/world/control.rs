//! What the player plays with, and whether they are in charge.

use gw_sim::{Aid, InputAction, Registry, State};

/// `jump`, which is a dodge to a kit that has no jumping.
pub const JUMP: InputAction = InputAction::new("jump");
/// `interact`, which uses what is near.
pub const INTERACT: InputAction = InputAction::new("interact");
/// `attack`.
pub const ATTACK: InputAction = InputAction::new("attack");

/// With `assist` on, the player cannot be defeated.
pub const ASSIST: Aid = Aid::new("assist");

/// Play kits share these actions, so they are declared here and every game has them.
pub(crate) fn register(kit: &mut Registry) {
    kit.input_action(JUMP, &["key:Space", "pad:South"]);
    kit.input_action(INTERACT, &["key:KeyE", "pad:South"]);
    kit.input_action(ATTACK, &["key:KeyJ", "pad:West"]);
}

/// Whether play kits may apply the player's input, and move what could harm the player.
///
/// It is false while an [`InputClaim`](gw_sim::InputClaim) stops play, as a cutscene's and a
/// Dialogue's do.
pub fn has_control(state: &State) -> bool {
    !state.is_input_claimed()
}
