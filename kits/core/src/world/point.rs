//! Points: an entity, a place, or three numbers.

use glam::Vec3;
use gw_sim::{Cause, Compiler, Entity, Game, Located, Name, State, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::scene::Scene;

/// A length or a coordinate in a document. Further out, an `f32` is too coarse to walk on.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Metres(#[schemars(range(min = -1_000_000, max = 1_000_000))] pub f32);

/// `[x, y, z]` in metres, with y up.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Position([Metres; 3]);

impl From<Position> for Vec3 {
    fn from(Position(parts): Position) -> Self {
        parts.map(|Metres(part)| part).into()
    }
}

/// An entity, a place, or `[x, y, z]`.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(rename = "Point")]
pub struct PointSource(Located<Written>);

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Written {
    Name(Name),
    Position(Position),
}

/// A point as a document names it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Point {
    /// An entity, or a place of the present scene.
    Named(Who),
    /// A position.
    At(Vec3),
}

/// What a [`Point`] stood for at some moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Spot {
    /// An entity, wherever it goes.
    Entity(Name),
    /// A position.
    At(Vec3),
}

impl Point {
    /// Resolves a point's name.
    pub fn compile(PointSource(source): &PointSource, cx: &mut Compiler) -> Self {
        match &source.value {
            Written::Name(name) => {
                Self::Named(cx.who_or_place(&Located { at: source.at, value: name.clone() }))
            }
            Written::Position(position) => Self::At((*position).into()),
        }
    }

    /// What it stands for now, unless that is missing.
    pub fn spot(&self, game: &Game, state: &State, cause: &Cause) -> Option<Spot> {
        match self {
            Self::At(position) => Some(Spot::At(*position)),
            Self::Named(who) => match (who.entity(state, cause), who) {
                (Some(entity), _) => Some(Spot::Entity(entity.id().clone())),
                (None, Who::Named(name)) => Scene::present(game, state)?.place(name).map(Spot::At),
                (None, _) => None,
            },
        }
    }

    /// Where it is now, unless it is missing.
    pub fn position(&self, game: &Game, state: &State, cause: &Cause) -> Option<Vec3> {
        self.spot(game, state, cause)?.position(state)
    }
}

impl Spot {
    /// Whether it is `entity`.
    pub fn is(&self, entity: &Entity) -> bool {
        matches!(self, Self::Entity(id) if id == entity.id())
    }

    /// Where it is now, unless it has gone missing.
    pub fn position(&self, state: &State) -> Option<Vec3> {
        match self {
            Self::Entity(id) => state.entities().get(id).map(|entity| entity.pos),
            Self::At(position) => Some(*position).filter(|position| position.is_finite()),
        }
    }
}
