//! How much a Tiled map may hold, and what is said when it cannot be used.

use gw_sim::{Loc, Problem};

pub(super) const LONGEST_SIDE: i32 = 4096;

/// Why a map cannot be used, and where. `None` if a finding says so already.
pub(super) type Fault = Option<Box<(Loc, Problem)>>;

pub(super) fn damaged(at: Loc, cause: impl Into<String>) -> Fault {
    let problem = Problem::error("map.damaged", cause);
    Some(Box::new((at, problem.fix("mend it in Tiled, and save it as .tmx, .tsx or .tx"))))
}

pub(super) fn too_much(at: Loc, message: impl Into<String>) -> Fault {
    Some(Box::new((at, Problem::error("limit.map", message).fix("make it smaller, or split it"))))
}

/// A warning about what Tiled can save and we cannot show.
pub(super) fn unsupported(what: impl Into<String>, fix: &str) -> Problem {
    Problem::warning("map.unsupported", what).fix(fix)
}

/// Something of which a map, with the files that it names, may have only so many.
pub(super) struct Quota {
    used: u64,
    most: u64,
    what: &'static str,
}

impl Quota {
    pub const BYTES: Self = Self::new(128 << 20, "bytes of XML");
    pub const FILES: Self = Self::new(1024, "files of XML");
    pub const LAYERS: Self = Self::new(256, "layers");
    pub const CELLS: Self = Self::new(8 << 24, "cells in all its tile layers");
    pub const TILES: Self = Self::new(1 << 18, "tiles in all its tilesets");
    pub const OBJECTS: Self = Self::new(50_000, "objects");
    pub const TEXELS: Self = Self::new(1 << 27, "texels in all its pictures");
    pub const CORNERS: Self = Self::new(1 << 20, "corners in all its shapes");
    pub const FITTING: Self = Self::new(1 << 24, "corners of shapes times the cells they span");

    const fn new(most: u64, what: &'static str) -> Self {
        Self { used: 0, most, what }
    }

    /// Counts `count` more, which are written at `at`.
    pub fn take(&mut self, count: u64, at: Loc) -> Result<(), Fault> {
        self.used = self.used.saturating_add(count);
        if self.used > self.most {
            return Err(too_much(
                at,
                format!("a map may have at most {} {}", self.most, self.what),
            ));
        }
        Ok(())
    }
}
