//! Walking in 3D, and the camera rig that follows it. It plays the scenes whose `play` is `actors`.
//!
//! The player's input moves nothing while the player has no control.

mod rig;
mod walk;

use gw_core::{Core, RegisterPlay, Scene, has_control};
use gw_frame::RegisterViews;
use gw_sim::{Game, Kit, Registry, Stage, State};

const PLAY: &str = "actors";

/// `kit.actors`.
pub struct Actors;

impl Kit for Actors {
    const ID: &str = "kit.actors";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.play(PLAY);
        kit.block::<walk::Actor>("actor");
        kit.block::<rig::RigSettings>("rig");
        kit.system(Stage::Play, walk::step).when(has_control);
        kit.view(rig::Rig::default);
    }
}

fn is_playing(game: &Game, state: &State) -> bool {
    Scene::present(game, state).is_some_and(|scene| scene.play() == Some(PLAY))
}
