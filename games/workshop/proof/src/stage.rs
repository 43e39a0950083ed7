//! Going straight to a cutscene.

use gw_core::{Timeline, is_running, runs_of, start_timeline, stop_timeline};
use gw_sim::{Cause, Fault, Game, Id, Input, InputActions, Name, Sim, State, Tick};

use crate::{Options, cutscenes_reached};

/// Why there is no way to a cutscene.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StageError {
    /// The game has no cutscene of that name.
    #[error("there is no cutscene \"{wanted}\"; the game has {known}")]
    Unknown {
        /// The name that was given.
        wanted: String,
        /// The game's cutscenes.
        known: String,
    },
    /// It belongs to a scene that the game is not in.
    #[error("{0} starts only in {1}: write a tour that reaches it, or load a save made there")]
    Elsewhere(Id<Timeline>, Name),
    /// It is a `once` that is used up, or is over as soon as it starts.
    #[error("{0} does not run from here: it has had its one run, or takes no time")]
    Over(Id<Timeline>),
    /// The game went past a limit.
    #[error(transparent)]
    Game(#[from] Fault),
}

/// The cutscene called `name`, and the game at the end of the tick in which it starts.
///
/// A game that has not begun goes by the first tour that reaches it. Failing that, or in a game
/// that has begun, it is started where the game stands, with no `self`, in place of any other.
///
/// # Errors
/// If there is no such cutscene, or it cannot start.
pub fn stage(mut sim: Sim, name: &str) -> Result<(Id<Timeline>, Sim), StageError> {
    let game = sim.game().clone();
    let cutscenes = || game.all::<Timeline>().filter(|(_, timeline)| timeline.is_cutscene());
    let Some((id, timeline)) = cutscenes().find(|(id, _)| id.as_str() == name) else {
        let known: Vec<_> = cutscenes().map(|(id, _)| id.to_string()).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        return Err(StageError::Unknown { wanted: name.into(), known });
    };
    if sim.state().tick() == Tick(0) {
        let mut reached = cutscenes_reached(&game, &Options::default()).into_iter();
        match reached.find(|start| start.timeline == id) {
            Some(start) => sim = start.sim,
            None => sim.step(Input::default())?,
        }
    }
    if !is_running(sim.state(), &id) {
        if let Some(scene) = timeline.scene().filter(|scene| scene.name() != sim.state().scene()) {
            return Err(StageError::Elsewhere(id, scene.name().clone()));
        }
        sim.step_after(Input::default(), |game, state| start_by_hand(&id, game, state))?;
    }
    sim.assume_held(InputActions::default());
    if is_running(sim.state(), &id) { Ok((id, sim)) } else { Err(StageError::Over(id)) }
}

/// Starts the Timeline `id` with no `self`, in place of any cutscene and of its own runs.
pub fn start_by_hand(id: &Id<Timeline>, game: &Game, state: &mut State) {
    let is_in_the_way =
        |other: &_| other == id || game.get(other).is_some_and(Timeline::is_cutscene);
    let others: Vec<_> =
        runs_of(state).map(|run| run.timeline.clone()).filter(is_in_the_way).collect();
    others.iter().for_each(|other| stop_timeline(state, other, None));
    if let Some(timeline) = game.get(id) {
        start_timeline(game, state, timeline, Cause::default(), &Cause::default());
    }
}
