//! The places, regions and entities that a map marks.

use glam::{Vec2, Vec3};
use gw_sim::{Archetype, Id, Located, Name, Value};

use super::outline::Outline;

/// What a map gives to each scene that is played on it, in written order. A scene's own names win.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Markers {
    /// Named positions.
    pub places: Vec<(Located<Name>, Vec3)>,
    /// Named areas.
    pub regions: Vec<MarkedRegion>,
    /// The entities that the scene begins with.
    pub entities: Vec<MarkedEntity>,
}

/// A region that a map marks.
#[derive(Clone)]
pub struct MarkedRegion {
    /// Its name in documents.
    pub name: Located<Name>,
    /// From the side its points are `[x, y]`; otherwise `[x, -z]`, at any height.
    pub outline: Outline,
    /// The scene and place that it leads to.
    pub door: Option<[Located<Name>; 2]>,
}

/// An entity that a map marks.
#[derive(Clone)]
pub struct MarkedEntity {
    /// Its name in documents.
    pub id: Located<Name>,
    /// What it is like.
    pub arch: Id<Archetype>,
    /// Where its feet are.
    pub foot: Vec3,
    /// Which way it faces, as `[x, z]`.
    pub facing: Option<Vec2>,
    /// The name shown with its lines.
    pub name: Option<Name>,
    /// First values that differ from its archetype's.
    pub props: Vec<(Name, Value)>,
}
