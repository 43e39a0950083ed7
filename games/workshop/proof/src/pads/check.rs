//! The warning for a skip that no pad can make.

use gw_app::Binding;
use gw_core::Timeline;
use gw_sim::{Compiler, Problem};

pub(crate) fn skip_without_pad(cx: &mut Compiler) {
    let game = cx.game();
    // Checks come before the index that `skip_action` reads.
    let name = if game.input_action("skip").is_some() { "skip" } else { "confirm" };
    let Some(action) = game.input_action(name) else { return };
    let has_pad = Binding::all_for(game, action).iter().any(|one| matches!(one, Binding::Pad(_)));
    let cutscene = game.all::<Timeline>().find(|(_, timeline)| timeline.is_skippable());
    if let (false, Some((id, _)), Some(at)) = (has_pad, cutscene, Binding::written_at(game, action))
    {
        let message =
            format!("`{name}` has no pad button, so a player with a pad cannot skip {id}");
        let problem = Problem::warning("input.skip-without-pad", message);
        cx.report(at, problem.fix("add one to its bindings, such as \"pad:North\""));
    }
}
