//! From where each scene is seen.

use gw_sim::{Archetype, Game, NameMap, State};

use super::look::Appearance;
use crate::world::map::Map;
use crate::world::scene::Scene;

/// From where a scene is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Viewpoint {
    /// In 3D.
    #[default]
    Perspective,
    /// In 2D from the side, as its play kit draws it.
    Side,
    /// In 2D from above: its map is drawn so, or it has none and its player is only a sprite.
    Above,
}

impl Viewpoint {
    /// That of the present scene.
    pub fn of(game: &Game, state: &State) -> Self {
        let known = game.index().and_then(|Viewpoints(all)| all.get(state.scene()));
        known.copied().unwrap_or_default()
    }

    fn of_scene(scene: &Scene, game: &Game) -> Self {
        if scene.map_in(game).and_then(Map::canvas).is_some_and(|canvas| canvas.is_top_down) {
            Self::Above
        } else if scene.is_2d() {
            Self::Side
        } else if scene.map().is_none() && has_flat_player(scene, game) {
            Self::Above
        } else {
            Self::Perspective
        }
    }
}

/// A scene with no player of its own is visited by another's.
fn has_flat_player(scene: &Scene, game: &Game) -> bool {
    let own = scene.first_entities().iter().map(|entity| entity.arch().clone());
    let player = own
        .chain(game.all::<Archetype>().map(|(id, _)| id))
        .find(|id| game.get(id).is_some_and(|arch| arch.player));
    let look = player.and_then(|id| game.block::<Appearance>(&id));
    look.is_some_and(|look| look.clip_set.is_some() && !look.has_model())
}

pub(super) struct Viewpoints(NameMap<Viewpoint>);

impl Viewpoints {
    pub fn index(game: &Game) -> Self {
        let scenes = game.all::<Scene>();
        Self(scenes.map(|(id, scene)| ((*id).clone(), Viewpoint::of_scene(scene, game))).collect())
    }
}
