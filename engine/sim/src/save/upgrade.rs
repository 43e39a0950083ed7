//! The one door for saves of earlier versions. Nothing past it knows of them.

use gw_content::Name;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, json};

use crate::player_side::PlayerRowType;
use crate::world::World;
use crate::{Game, Snapshot, Tick};

/// Brings the parts of a save of `version`, which has been found whole, up to date.
pub(super) fn upgrade(
    version: u32,
    game: &Game,
    rows: &mut Snapshot,
    player: &mut Box<RawValue>,
) -> serde_json::Result<()> {
    if version < 2 {
        *player = take_player_side(game, rows)?;
    }
    Ok(())
}

/// Version 1 kept the player's side among the rows, and had one count of ticks.
///
/// It also marked the runs that were being skipped. Nothing reads those marks, so the runs are watched.
fn take_player_side(
    game: &Game,
    Snapshot(rows): &mut Snapshot,
) -> serde_json::Result<Box<RawValue>> {
    #[derive(Deserialize)]
    struct InWorld {
        tick: Tick,
        held: Vec<Name>,
    }

    let world = rows.get(World::ROW).map_or("null", |world| world.get());
    let InWorld { tick, held } = serde_json::from_str(world)?;
    let mut own = Map::new();
    for entry in game.registry().all::<PlayerRowType>() {
        if let Some(row) = rows.shift_remove(entry.name) {
            own.insert(entry.name.into(), serde_json::from_str(row.get())?);
        }
    }
    to_raw_value(&json!({ "tick": tick, "held": held, "rows": own }))
}
