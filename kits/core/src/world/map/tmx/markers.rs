//! The places, regions and entities that a map's objects stand for.

use glam::{Vec2, Vec3};
use gw_sim::{Archetype, Id, Located, Name, Value};

use super::Outline;

/// What a map's objects give to each scene that is played on it, in written order.
#[derive(Default)]
pub(crate) struct Markers {
    pub places: Vec<(Located<Name>, Vec3)>,
    pub regions: Vec<MarkedRegion>,
    pub entities: Vec<MarkedEntity>,
}

pub(crate) struct MarkedRegion {
    pub name: Located<Name>,
    /// In the picture's metres.
    pub outline: Outline,
    /// The scene and place that it leads to.
    pub door: Option<[Located<Name>; 2]>,
}

pub(crate) struct MarkedEntity {
    pub id: Located<Name>,
    pub arch: Id<Archetype>,
    pub foot: Vec3,
    pub facing: Option<Vec2>,
    pub name: Option<Name>,
    pub props: Vec<(Name, Value)>,
}
