//! Dialogues: lines at the player's pace. One is open at a time, and the player has no control meanwhile.

mod document;
mod talk;

use gw_sim::{EventKind, Name, Registry, Stage};

pub use talk::is_talking;
pub(crate) use talk::speech;

/// A Dialogue has opened.
pub const DIALOGUE_STARTED: EventKind<(Name,)> = EventKind::new("dialogue.started", ["id"]);
/// The player has answered, in a Dialogue's line or a Timeline's `ask` step, which is `at`.
pub const CHOSEN: EventKind<(Name, Name, Name)> =
    EventKind::new("choice.made", ["id", "at", "choice"]);
/// A Dialogue has closed.
pub const DIALOGUE_DONE: EventKind<(Name,)> = EventKind::new("dialogue.done", ["id"]);

pub(crate) fn register(kit: &mut Registry) {
    kit.document::<document::Dialogue>();
    kit.action::<document::StartDialogue>("start_dialogue");
    kit.event(&DIALOGUE_STARTED);
    kit.event(&CHOSEN);
    kit.event(&DIALOGUE_DONE);
    kit.predicate("talking", is_talking);
    kit.row::<talk::Talking>();
    kit.index(talk::Openers::index);
    kit.listener(talk::is_opener, talk::hear_opener);
    kit.system(Stage::Dialogue, talk::step).when(is_talking);
}
