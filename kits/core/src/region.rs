//! A scene's `regions`: boxes that raise an event as the player enters, and may be doors.
//!
//! They wait while the player has no control. A cutscene that walks the player through one would
//! otherwise set it off when watched and not when skipped.

use glam::Vec3;
use gw_sim::{
    Action, Block, Cause, Compile, Compiler, EventKind, ExprSource, Game, Located, Name, PlainRow,
    State,
};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::travel::{Travel, TravelSource};
use crate::{Condition, Position, Scene};

/// The player's feet have come into `region`. The player is `self`.
pub const REGION_ENTERED: EventKind<(Name,)> = EventKind::new("region.entered", ["region"]);
/// The player's feet have gone out of `region`. The player is `self`.
pub const REGION_LEFT: EventKind<(Name,)> = EventKind::new("region.left", ["region"]);

/// In written order, which is the order of their events.
pub(crate) struct Regions(Vec<Region>);

struct Region {
    name: Name,
    min: Vec3,
    max: Vec3,
    when: Condition,
    door: Option<Travel>,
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

impl Compile for Regions {
    type Source = IndexMap<Name, RegionSource>;

    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        let regions = source.value.into_iter().map(|(name, region)| {
            let [one, other] = [region.min, region.max].map(Vec3::from);
            let when = Condition::compile(region.when.as_ref(), cx);
            let door = region.door.and_then(|door| Travel::compile(door, cx));
            Region { name, min: one.min(other), max: one.max(other), when, door }
        });
        Some(Self(regions.collect()))
    }
}

impl Block for Regions {
    type Of = Scene;
}

impl Region {
    fn holds_player(&self, game: &Game, state: &State) -> bool {
        state.entities().player().is_some_and(|player| {
            let is_inside = player.pos.cmpge(self.min).all() && player.pos.cmple(self.max).all();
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

fn regions<'a>(game: &'a Game, state: &State) -> &'a [Region] {
    game.block(state.scene()).map_or(&[], |Regions(regions)| regions)
}

pub(crate) fn step(game: &Game, state: &mut State) {
    for region in regions(game, state) {
        let is_inside = region.holds_player(game, state);
        let inside = &mut state.row_mut::<Inside>().0;
        let kind = match (inside.binary_search(&region.name), is_inside) {
            (Err(index), true) => {
                inside.insert(index, region.name.clone());
                &REGION_ENTERED
            }
            (Ok(index), false) => {
                inside.remove(index);
                &REGION_LEFT
            }
            _ => continue,
        };
        let player = state.entities().player().map(|player| player.id().clone());
        state.raise(kind.with((region.name.clone(),)).about(player));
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
    let mut inside: Vec<_> = doorways.map(|region| region.name.clone()).collect();
    inside.sort();
    *state.row_mut() = Inside(inside);
}
