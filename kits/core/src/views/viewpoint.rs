//! From where each scene is seen.

use gw_sim::{Archetype, Block, Compile, Compiler, Game, Located, NameMap, Problem, State};
use schemars::JsonSchema;
use serde::Deserialize;

use super::look::Appearance;
use crate::world::map::Map;
use crate::world::scene::Scene;

/// From where the scene is seen. It must suit the scene's `play` and `map`. If they leave a choice
/// and this is left out, it is `above` if the player has a sprite and no model, or else `3d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Viewpoint {
    /// In 3D.
    #[default]
    #[serde(rename = "3d")]
    Perspective,
    /// In 2D from above.
    Above,
    /// In 2D from the side, as its play kit draws it.
    Side,
}

impl Viewpoint {
    /// That of the present scene.
    pub fn of(game: &Game, state: &State) -> Self {
        let known = game.index().and_then(|Viewpoints(all)| all.get(state.scene()));
        known.copied().unwrap_or_default()
    }

    /// The only one from which `scene` can be drawn, if its play kit or its map leaves no choice.
    fn required_by(scene: &Scene, game: &Game) -> Option<Self> {
        if scene.map_in(game).and_then(Map::canvas).is_some_and(|canvas| canvas.is_top_down) {
            Some(Self::Above)
        } else if scene.is_2d() {
            Some(Self::Side)
        } else {
            scene.map().map(|_| Self::Perspective)
        }
    }

    /// The one that suits the player's art. A scene with no player of its own is visited by another's.
    fn suited_to_player(scene: &Scene, game: &Game) -> Self {
        let own = scene.first_entities().iter().map(|entity| entity.arch().clone());
        let player = own
            .chain(game.all::<Archetype>().map(|(id, _)| id))
            .find(|id| game.get(id).is_some_and(|arch| arch.player));
        let look = player.and_then(|id| game.block::<Appearance>(&id));
        let is_flat = look.is_some_and(|look| look.clip_set.is_some() && !look.has_model());
        if is_flat { Self::Above } else { Self::Perspective }
    }

    /// What documents call it.
    fn word(self) -> &'static str {
        match self {
            Self::Perspective => "3d",
            Self::Above => "above",
            Self::Side => "side",
        }
    }
}

/// A scene's `viewpoint`.
pub(super) struct StatedViewpoint(Viewpoint);

impl Compile for StatedViewpoint {
    type Source = Viewpoint;

    fn compile(stated: Located<Viewpoint>, cx: &mut Compiler) -> Option<Self> {
        let (game, id) = (cx.game(), cx.id());
        let (message, fix) = match Viewpoint::required_by(game.named(&id)?, game) {
            Some(required) if required != stated.value => {
                let field = if required == Viewpoint::Side { "play" } else { "map" };
                let word = required.word();
                let message = format!("this scene's \"{field}\" can only be drawn as \"{word}\"");
                (message, format!("write \"{word}\", or change \"{field}\""))
            }
            None if stated.value == Viewpoint::Side => (
                "no kit draws this scene from the side".into(),
                "give it a \"play\" that does, such as \"platformer\"".into(),
            ),
            _ => return Some(Self(stated.value)),
        };
        cx.report(stated.at, Problem::error("field.conflict", message).fix(fix));
        None
    }
}

impl Block for StatedViewpoint {
    type Of = Scene;
}

pub(super) struct Viewpoints(NameMap<Viewpoint>);

impl Viewpoints {
    pub fn index(game: &Game) -> Self {
        let all = game.all::<Scene>().map(|(id, scene)| {
            let viewpoint = (game.block(&id).map(|&StatedViewpoint(stated)| stated))
                .or_else(|| Viewpoint::required_by(scene, game))
                .unwrap_or_else(|| Viewpoint::suited_to_player(scene, game));
            ((*id).clone(), viewpoint)
        });
        Self(all.collect())
    }
}
