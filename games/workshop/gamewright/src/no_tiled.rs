//! Stands in for the reader of Tiled's maps in a program that is built without it.

use gw_core::{MapFile, MapFormat, RegisterMaps};
use gw_sim::{Compiler, Kit, Located, Name, Problem, Registry};

pub(crate) struct NoTiled;

impl Kit for NoTiled {
    const ID: &str = "kit.tiled_maps";

    fn register(kit: &mut Registry) {
        for extension in [".tmx", ".tmj", ".json"] {
            kit.map_file::<Self>(extension);
        }
    }
}

impl MapFormat for NoTiled {}

impl MapFile for NoTiled {
    fn read(file: &Located<Name>, _: bool, cx: &mut Compiler) -> Option<Self> {
        let message =
            "this program was built without the feature \"tiled\", which reads Tiled maps";
        let fix = "add \"tiled\" to the features of gamewright in Cargo.toml";
        cx.report(file.at, Problem::error("map.feature", message).fix(fix));
        None
    }
}
