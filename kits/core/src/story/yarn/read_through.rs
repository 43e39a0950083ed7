//! Playing one node for its words alone, as `gw talk` does.

use gw_sim::{Cause, Game, Id, Name, State};

use crate::story::dialogue::{self, Dialogue};
use crate::story::seen::Nodes;
use crate::story::timeline::{Timeline, start_timeline, stop_timeline};

/// A kit adds one of these to its registry to have the game compiled for reading.
///
/// No event then starts a Timeline or opens a Dialogue. A line of Yarn keeps its speaker's name among
/// its words, and each command is first given to the action [`ECHO`](Self::ECHO), which that kit adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadThrough {
    /// The scripts have their game, and their commands are also done.
    InGame,
    /// They have none, so any command or function will do.
    Alone,
}

impl ReadThrough {
    /// The action that is given the text of each command.
    pub const ECHO: &str = "echo";
    /// The id of a last choice that is added where every other may be disabled, and leads past them.
    pub const NO_CHOICE: &str = "-";

    pub(crate) fn is_on(game: &Game) -> bool {
        !game.registry().all::<Self>().is_empty()
    }

    /// The id of the Dialogue or Timeline that has `name` as its title or its id.
    pub fn find(game: &Game, name: &str) -> Option<Name> {
        let name = Name::new(name);
        let is_id =
            game.named::<Dialogue>(&name).is_some() || game.named::<Timeline>(&name).is_some();
        Nodes::id_of(game, &name).cloned().or(is_id.then_some(name))
    }

    /// The titles of the game's nodes.
    pub fn titles(game: &Game) -> impl Iterator<Item = &Name> {
        game.index::<Nodes>().into_iter().flat_map(|nodes| nodes.ids.keys())
    }

    /// Ends every run and talk, and begins the document `id`.
    pub fn begin(game: &Game, state: &mut State, id: &Name) {
        game.all::<Timeline>().for_each(|(id, _)| stop_timeline(state, &id, None));
        dialogue::close_all(state);
        let cause = Cause::default();
        match game.named(id) {
            Some(timeline) => start_timeline(game, state, timeline, cause.clone(), &cause),
            None => _ = dialogue::open(game, state, &Id::new(id.clone()), &cause),
        }
    }
}
