//! How much a Tiled map may hold, and what is said when it cannot be used.

use std::ops::Range;

use gw_sim::{Compiler, Loc, Problem};

pub(crate) const MAX_SIDE: i32 = 4096;

/// Why a map cannot be used.
pub(crate) enum Fault {
    /// A finding says so already.
    Reported,
    At(Site, Box<Problem>),
}

/// Where a fault is.
pub(crate) enum Site {
    Known(Loc),
    /// These bytes of a file. A `Loc` takes room for as long as the game loads, so most tags get none.
    Bytes(Loc, Range<usize>),
}

impl From<Loc> for Site {
    fn from(at: Loc) -> Self {
        Self::Known(at)
    }
}

impl Site {
    pub fn locate(self, cx: &mut Compiler) -> Loc {
        match self {
            Self::Known(at) => at,
            Self::Bytes(file, bytes) => cx.span(file, bytes),
        }
    }
}

impl Fault {
    pub fn report(self, cx: &mut Compiler) {
        if let Self::At(site, problem) = self {
            let at = site.locate(cx);
            cx.report(at, *problem);
        }
    }
}

pub(crate) fn damaged(at: impl Into<Site>, cause: impl Into<String>) -> Fault {
    let fix = "mend it in Tiled, and save it again";
    Fault::At(at.into(), Problem::error("map.damaged", cause).fix(fix).into())
}

pub(crate) fn too_much(at: impl Into<Site>, message: impl Into<String>) -> Fault {
    let problem = Problem::error("limit.map", message).fix("make it smaller, or split it");
    Fault::At(at.into(), problem.into())
}

/// A warning about what Tiled can save and we cannot show.
pub(crate) fn unsupported(what: impl Into<String>, fix: &str) -> Problem {
    Problem::warning("map.unsupported", what).fix(fix)
}

/// Something of which a map, with the files that it names, may have only so many.
pub(crate) struct Quota {
    used: u64,
    max: u64,
    what: &'static str,
}

impl Quota {
    pub const BYTES: Self = Self::new(128 << 20, "bytes of XML and JSON");
    pub const FILES: Self = Self::new(1024, "files of XML and JSON");
    pub const FIELDS: Self = Self::new(1 << 22, "fields in a JSON file");
    pub const ITEMS: Self = Self::new(1 << 21, "items other than cells in a JSON file's lists");
    pub const LAYERS: Self = Self::new(256, "layers");
    pub const CELLS: Self = Self::new(8 << 24, "cells in all its tile layers");
    pub const TILES: Self = Self::new(1 << 18, "tiles that its tilesets describe");
    pub const OBJECTS: Self = Self::new(50_000, "objects");
    pub const TEXELS: Self = Self::new(1 << 27, "texels in all its pictures");
    pub const CORNERS: Self = Self::new(1 << 20, "corners in all its shapes");
    pub const FITTING: Self = Self::new(1 << 24, "corners of shapes times the cells they span");

    const fn new(max: u64, what: &'static str) -> Self {
        Self { used: 0, max, what }
    }

    /// Counts `count` more, which are written at `at`.
    pub fn take(&mut self, count: u64, at: impl Into<Site>) -> Result<(), Fault> {
        self.used = self.used.saturating_add(count);
        if self.used > self.max {
            return Err(too_much(at, format!("a map may have at most {} {}", self.max, self.what)));
        }
        Ok(())
    }
}
