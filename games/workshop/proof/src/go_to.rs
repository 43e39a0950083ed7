//! Going straight to a cutscene.

use gw_core::{Timeline, is_running};
use gw_sim::{Fault, Id, InputActions, Name, SaveError, Sim, Tick};

use crate::ApproachFinder;

/// Why there is no way to a Timeline.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ApproachError {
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
    /// The save to begin from cannot be made or loaded.
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// The cutscene called `name`, and the game at the end of the tick in which it starts.
///
/// It goes on from `sim` as an [`ApproachFinder`] does, unless that is in the cutscene already.
///
/// # Errors
/// If there is no such cutscene, or it cannot start.
pub fn go_to_cutscene(mut sim: Sim, name: &str) -> Result<(Id<Timeline>, Sim), ApproachError> {
    let game = sim.game().clone();
    let cutscenes = || game.all::<Timeline>().filter(|(_, timeline)| timeline.is_cutscene());
    let Some((id, timeline)) = cutscenes().find(|(id, _)| id.as_str() == name) else {
        let known: Vec<_> = cutscenes().map(|(id, _)| id.to_string()).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        return Err(ApproachError::Unknown { wanted: name.into(), known });
    };
    if !is_running(sim.state(), &id) {
        let save = (sim.state().tick() > Tick(0)).then(|| sim.save()).transpose()?;
        let approach = ApproachFinder::new(game.clone(), save).find(&id)?;
        sim = approach.begin(&game)?;
        approach.ticks.iter().try_for_each(|tick| tick.step(&mut sim))?;
    }
    sim.assume_held(InputActions::default());
    match timeline.scene().map(Id::name) {
        _ if is_running(sim.state(), &id) => Ok((id, sim)),
        Some(scene) if scene != sim.state().scene() => {
            Err(ApproachError::Elsewhere(id, scene.clone()))
        }
        _ => Err(ApproachError::Over(id)),
    }
}
