//! Playing with a pad alone.

use gw_app::{Button, Presses};
use gw_sim::{Game, Input, InputActions};

/// `input` as a pad makes it: each action by the first button that has it, with all else that the button does.
pub(super) fn through_pad(game: &Game, input: Input) -> Result<Input, String> {
    let mut held = game.input_actions().filter(|&(action, _)| input.held().contains(action));
    held.try_fold(input, |input, (action, name)| {
        let mut buttons = Button::all()
            .filter_map(|button| Presses::actions(game, &format!("pad:{}", button.name())).ok());
        let button: Option<InputActions> = buttons.find(|actions| actions.contains(action));
        button
            .map(|actions| input.holding(actions))
            .ok_or(format!("no button of a pad is `{name}`"))
    })
}
