//! The custom properties and classes that a map has, and that nothing reads.

use std::collections::{BTreeMap, BTreeSet};

use gw_sim::{Compiler, Loc, Problem};

use super::properties::Blocking;
use crate::tmx::tileset::{Tile, Tileset};

#[derive(Default)]
pub(super) struct Unread {
    /// The warning about each, by its words, at the first place that it fits.
    warnings: BTreeMap<String, (Loc, Problem)>,
    /// The tiles that have been looked at, by address: any number of objects may share one.
    tiles: BTreeSet<*const Tile>,
}

impl Unread {
    /// Notes all but the `known` among the properties of what is at `at`, which findings call `owner`.
    pub fn properties<'a>(
        &mut self,
        (owner, at): (&str, Loc),
        names: impl Iterator<Item = &'a String>,
        known: &[&str],
    ) {
        for name in names.filter(|name| !known.contains(&name.as_str())) {
            let message = format!("nothing reads the property \"{name}\" of {owner}");
            self.warnings.entry(message).or_insert_with_key(|message| {
                let problem = Problem::warning("map.property", message).suggest(name, known);
                (at, problem.fix("remove it, or put it on an entity"))
            });
        }
    }

    /// Notes the class of something that is no object, if it has one.
    pub fn class(&mut self, (owner, at): (&str, Loc), class: &str) {
        if !class.is_empty() {
            let message = format!("nothing reads the class \"{class}\" of {owner}");
            self.warnings.entry(message).or_insert_with_key(|message| {
                (
                    at,
                    Problem::warning("map.class", message).fix("clear it, or give it to an object"),
                )
            });
        }
    }

    /// A tileset, and its tiles' collision shapes. What a tile itself says depends on its use.
    pub fn tileset(&mut self, tileset: &Tileset, at: Loc) {
        let name = format!("the tileset \"{:.64}\"", tileset.name);
        self.class((&name, at), &tileset.class);
        self.properties((&name, at), tileset.properties.keys(), &[]);
        let name = format!("a collision shape in {name}");
        for shape in tileset.tiles.values().flat_map(|tile| &tile.shapes) {
            self.class((&name, at), &shape.class);
            self.properties((&name, at), shape.properties.keys(), &Blocking::PROPERTIES);
        }
    }

    /// The properties of a tile that is used at `at`, and not for an entity.
    pub fn tile(&mut self, tile: &Tile, at: Loc) {
        if self.tiles.insert(tile) {
            self.properties(("a tile", at), tile.properties.keys(), &Blocking::PROPERTIES);
        }
    }

    pub fn report(self, cx: &mut Compiler) {
        self.warnings.into_values().for_each(|(at, problem)| cx.report(at, problem));
    }
}
