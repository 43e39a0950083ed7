//! Whether the player is in charge.

use gw_sim::State;

use crate::story::dialogue::is_talking;
use crate::story::timeline::in_cutscene;

/// Whether play kits may apply the player's input, and move what could harm the player.
///
/// It is false in a cutscene and in a dialogue.
pub fn has_control(state: &State) -> bool {
    !in_cutscene(state) && !is_talking(state)
}
