//! Whether the player is in charge.

use gw_sim::State;

/// Whether play kits may apply the player's input, and move what could harm the player.
///
/// It is false while an [`InputClaim`](gw_sim::InputClaim) stops play, as a cutscene's and a
/// Dialogue's do.
pub fn has_control(state: &State) -> bool {
    !state.is_input_claimed()
}
