//! Maps.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Compiler, Document, DocumentKind, Game, State};

/// A map.
pub struct Map;

/// A map.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct MapSource {}

impl Document for Map {
    const KIND: DocumentKind = DocumentKind::new("Map", "map.", "maps", ".map.json");
    type Source = MapSource;

    fn compile(_: MapSource, _: &mut Compiler) -> Self {
        Self
    }
}

/// What there is to stand on and to walk into. It answers anywhere, drawn or not.
#[derive(Clone, Copy)]
pub struct Ground<'a>(Option<&'a Map>);

impl<'a> Ground<'a> {
    /// The ground of the present scene. With no map it is flat at y = 0, and nothing blocks.
    #[inline]
    pub fn of(game: &'a Game, state: &State) -> Self {
        Self(crate::Scene::present(game, state).and_then(|scene| game.get(scene.map()?)))
    }

    /// Its map.
    pub fn map(self) -> Option<&'a Map> {
        self.0
    }

    /// The height of a walker's feet at `[x, z]`.
    #[inline]
    pub fn height(self, _at: Vec2) -> f32 {
        0.0
    }

    /// `point`, raised to the ground of a map if it is under it.
    pub fn lift(self, point: Vec3) -> Vec3 {
        if self.0.is_some() { point.with_y(point.y.max(self.height(point.xz()))) } else { point }
    }

    /// Where a walker of `radius_m` ends who goes by `step` from `from`, sliding along what blocks.
    pub fn slide(self, from: Vec2, step: Vec2, _radius_m: f32) -> Vec2 {
        from + step
    }
}
