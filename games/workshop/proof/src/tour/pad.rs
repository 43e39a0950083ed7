//! Playing with a pad alone.

use gw_app::{App, Binding, Button, PadId};
use gw_sim::Input;

/// `input` as a pad makes it: each action by the first button that has it, with all else that the button does.
pub(super) fn through_pad(app: &App, input: Input) -> Result<Input, String> {
    let actions = app.sim().game().input_actions();
    actions.filter(|&(action, _)| input.held().contains(action)).try_fold(
        input,
        |input, (action, name)| {
            let mut buttons =
                Button::all().map(|it| app.actions_of(Binding::Pad(it).down(PadId(0))));
            let button = buttons.find(|actions| actions.contains(action));
            button
                .map(|actions| input.holding(actions))
                .ok_or(format!("no button of a pad is `{name}`"))
        },
    )
}
