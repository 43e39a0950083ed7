//! A scene's `regions`, and its map's: areas that raise an event as the player enters, and may be doors.
//!
//! They wait while the player has no control. A cutscene that walks the player through one would
//! otherwise set it off when watched and not when skipped.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{
    Action, Block, Cause, Compile, Compiler, ExprSource, Game, Id, Located, Name, PlainRow, State,
};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::map::tmx::{MarkedRegion, Outline};
use crate::scene::report_overruled;
use crate::travel::{Travel, TravelSource};
use crate::{Condition, Position, Scene};

gw_sim::events! {
    /// The player's feet have come into `region`. The player is `self`.
    pub const REGION_ENTERED = "region.entered" (region: Name);
    /// The player's feet have gone out of `region`. The player is `self`.
    pub const REGION_LEFT = "region.left" (region: Name);
}

/// In written order, which is the order of their events; a scene's own come before its map's.
#[derive(Clone, Default)]
pub(crate) struct Regions(Vec<Arc<Region>>);

struct Region {
    name: Located<Name>,
    area: Area,
    when: Condition,
    door: Option<Travel>,
}

enum Area {
    /// By its least and greatest corners.
    Box(Vec3, Vec3),
    /// On a map that is seen from above, at any height.
    Above(Outline),
    /// On a map that is seen from the side.
    Side(Outline),
}

impl Area {
    fn holds(&self, feet: Vec3) -> bool {
        /// Feet on a floor are in a shape that was drawn a hair above it.
        const ANKLE: Vec2 = Vec2::new(0.0, 0.05);
        match self {
            Self::Box(min, max) => feet.cmpge(*min).all() && feet.cmple(*max).all(),
            Self::Above(outline) => outline.holds(Vec2::new(feet.x, -feet.z)),
            Self::Side(outline) => outline.holds(feet.xy() + ANKLE),
        }
    }

    fn edges(&self) -> Vec<[Vec3; 2]> {
        let round = |corners: Vec<Vec3>| -> Vec<_> {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]).collect()
        };
        match self {
            &Self::Box(min, max) => {
                let floor = [min, min.with_x(max.x), max.with_y(min.y), min.with_z(max.z)];
                let roof = floor.map(|corner| corner.with_y(max.y));
                let posts = floor.into_iter().zip(roof).map(Into::into).collect();
                [round(floor.into()), round(roof.into()), posts].concat()
            }
            Self::Above(outline) => {
                round(outline.points().iter().map(|at| Vec3::new(at.x, 0.0, -at.y)).collect())
            }
            Self::Side(outline) => {
                round(outline.points().iter().map(|at| at.extend(0.0)).collect())
            }
        }
    }
}

/// Each region of the present scene, with its edges.
pub fn regions_of<'a>(game: &'a Game, state: &State) -> Vec<(&'a Name, Vec<[Vec3; 2]>)> {
    regions(game, state).iter().map(|region| (&region.name.value, region.area.edges())).collect()
}

/// A box that raises `region.entered` as the player's feet come into it.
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
            cx.declare_id(crate::ids::REGION, &name);
            let [one, other] = [region.min, region.max].map(Vec3::from);
            let when = Condition::compile(region.when.as_ref(), cx);
            let door = region.door.and_then(|door| Travel::compile(door, cx));
            Arc::new(Region { name, area: Area::Box(one.min(other), one.max(other)), when, door })
        });
        Some(Self(regions.chain(marked).collect()))
    }
}

impl Regions {
    pub fn marked(marked: &[MarkedRegion], is_top_down: bool, cx: &mut Compiler) -> Self {
        let regions = marked.iter().map(|MarkedRegion { name, outline, door }| {
            cx.declare_id(crate::ids::REGION, name);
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

impl Region {
    fn holds_player(&self, game: &Game, state: &State) -> bool {
        state.entities().player().is_some_and(|player| {
            let is_inside = self.area.holds(player.pos);
            is_inside && self.when.holds(game, state, &Cause::new(Some(player.id().clone()), None))
        })
    }
}

/// The regions of the present scene that the player is in, sorted.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inside(Vec<Name>);

impl PlainRow for Inside {
    const NAME: &str = "regions";
}

fn regions<'a>(game: &'a Game, state: &State) -> &'a [Arc<Region>] {
    let marked = || Some(&Scene::present(game, state)?.regions);
    game.block(state.scene()).or_else(marked).map_or(&[], |Regions(regions)| regions)
}

pub(crate) fn has_any(game: &Game) -> bool {
    let mut scenes = game.all::<Scene>();
    scenes.any(|(id, scene)| game.block::<Regions>(&id).is_some() || !scene.regions.0.is_empty())
}

pub(crate) fn step(game: &Game, state: &mut State) {
    for region in regions(game, state) {
        let is_inside = region.holds_player(game, state);
        let inside = &mut state.row_mut::<Inside>().0;
        let kind = match (inside.binary_search(&region.name.value), is_inside) {
            (Err(index), true) => {
                inside.insert(index, region.name.value.clone());
                &REGION_ENTERED
            }
            (Ok(index), false) => {
                inside.remove(index);
                &REGION_LEFT
            }
            _ => continue,
        };
        let player = state.entities().player().map(|player| player.id().clone());
        state.raise(kind.with((region.name.value.clone(),)).about(player));
        if let Some(door) = region.door.as_ref().filter(|_| is_inside) {
            door.perform(game, state, &Cause::default());
            return;
        }
    }
}

/// A traveller who arrives in a doorway is in it already, and so is not sent straight back.
pub(crate) fn arrive(game: &Game, state: &mut State) {
    let doorways = regions(game, state)
        .iter()
        .filter(|region| region.door.is_some() && region.holds_player(game, state));
    let mut inside: Vec<_> = doorways.map(|region| region.name.value.clone()).collect();
    inside.sort();
    *state.row_mut() = Inside(inside);
}
