//! Regions as a scene or its map gives them.

use std::sync::Arc;

use glam::Vec3;
use gw_sim::{Block, Compile, Compiler, ExprSource, Id, Located, Name};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::area::Area;
use crate::world::condition::Condition;
use crate::world::map::markers::MarkedRegion;
use crate::world::point::Position;
use crate::world::scene::Scene;
use crate::world::scene::report_overruled;
use crate::world::travel::{Travel, TravelSource};

/// In written order; a scene's own come before its map's.
#[derive(Clone, Default)]
pub(crate) struct Regions(Vec<Arc<Region>>);

pub(super) struct Region {
    pub name: Located<Name>,
    pub area: Area,
    pub when: Condition,
    pub door: Option<Travel>,
}

/// A box that raises `region.entered` as the player's feet come into it. One that spans y = 0
/// follows the land up and down.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct RegionSource {
    /// One corner.
    min: Position,
    /// The opposite corner.
    max: Position,
    /// It is there only while this holds.
    when: Option<ExprSource>,
    /// Where entering it takes the player.
    door: Option<Located<TravelSource>>,
    /// Free text.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

/// Named boxes that raise an event as the player's feet enter or leave.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct RegionsSource(IndexMap<Located<Name>, RegionSource>);

impl Compile for Regions {
    type Source = RegionsSource;

    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        let scene = cx.game().named::<Scene>(&cx.id());
        let mut marked = scene.map_or_else(Vec::new, |scene| scene.regions.0.clone());
        for region in marked.extract_if(.., |region| source.0.contains_key(&region.name)) {
            report_overruled(&region.name, cx);
        }
        let regions = source.value.0.into_iter().map(|(name, region)| {
            cx.declare_id(super::REGION, &name);
            let [one, other] = [region.min, region.max].map(Vec3::from);
            let when = Condition::compile(region.when.as_ref(), cx);
            let door = region.door.and_then(|door| Travel::compile(door, cx));
            Arc::new(Region { name, area: Area::Box(one.min(other), one.max(other)), when, door })
        });
        Some(Self(regions.chain(marked).collect()))
    }
}

impl Regions {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Region> {
        self.0.iter().map(|region| &**region)
    }

    pub fn marked(marked: &[MarkedRegion], is_top_down: bool, cx: &mut Compiler) -> Self {
        let regions = marked.iter().map(|MarkedRegion { name, outline, door }| {
            cx.declare_id(super::REGION, name);
            let door = door.clone().and_then(|[scene, place]| {
                let scene = Located { at: scene.at, value: Id::new(scene.value) };
                Travel::compile(Located { at: name.at, value: TravelSource { scene, place } }, cx)
            });
            let area = if is_top_down { Area::Above } else { Area::Side }(outline.clone());
            Arc::new(Region { name: name.clone(), area, when: Condition::default(), door })
        });
        Self(regions.collect())
    }
}

impl Block for Regions {
    type Of = Scene;
}
