//! Unpacks the cells of tile layers.

use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use gw_sim::Loc;
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::grid::Grid;
use crate::limits::{Fault, MAX_SIDE, Site, damaged, too_much};

const GID_BYTES: usize = size_of::<u32>();

/// The gids, flips and all, that a map's cells hold. A cell counts through them from 1; 0 is empty.
pub(super) struct Palette {
    /// Each, and the data that first has it.
    pub gids: Vec<(u32, Loc)>,
    numbers: BTreeMap<u32, u16>,
}

/// A rectangle of a layer, in rows from the top. Its corner is in Tiled's cells, with y down.
pub(crate) struct Patch {
    corner: IVec2,
    size: IVec2,
    cells: Vec<u16>,
}

/// A [`Patch`] as it is written.
pub(super) struct Packed<'a> {
    /// The `<chunk>` or `<layer>` that gives its size.
    pub frame: Element<'a>,
    /// The `<data>` that gives its encoding.
    data: Element<'a>,
    /// The `<chunk>` or `<data>` that has its cells.
    body: Element<'a>,
}

/// A layer's patches: one for each chunk, or one for all of it.
pub(super) fn packed_in(layer: Element<'_>) -> impl Iterator<Item = Packed<'_>> {
    layer.all("data").flat_map(move |data| {
        let chunks = data.all("chunk").map(move |chunk| Packed { frame: chunk, data, body: chunk });
        let has_cells =
            data.all("tile").next().is_some() || data.texts().any(|text| !text.trim().is_empty());
        chunks.chain(has_cells.then_some(Packed { frame: layer, data, body: data }))
    })
}

impl Palette {
    pub fn new() -> Self {
        Self { gids: Vec::new(), numbers: BTreeMap::from([(0, 0)]) }
    }

    pub fn unpack(&mut self, packed: &Packed<'_>, at: Loc) -> Result<Patch, Fault> {
        let (corner, size) = (packed.corner()?, packed.size()?);
        let count = size.element_product() as usize;
        let gids = packed.gids(count)?;
        if gids.len() != count {
            let (how, IVec2 { x, y }) = (if gids.len() < count { "few" } else { "many" }, size);
            return Err(damaged(at, format!("its data has too {how} tiles for {x} × {y}")));
        }
        let mut cells = Vec::with_capacity(count);
        for run in gids.chunk_by(u32::eq) {
            cells.resize(cells.len() + run.len(), self.number(run[0], at)?);
        }
        Ok(Patch { corner, size, cells })
    }

    fn number(&mut self, gid: u32, at: Loc) -> Result<u16, Fault> {
        if let Some(&number) = self.numbers.get(&gid) {
            return Ok(number);
        }
        let number = u16::try_from(self.numbers.len())
            .map_err(|_| too_much(at, format!("a map may use {} different tiles", u16::MAX)))?;
        self.gids.push((gid, at));
        self.numbers.insert(gid, number);
        Ok(number)
    }
}

pub(crate) fn check_size(size: IVec2, at: impl Into<Site>) -> Result<(), Fault> {
    if size.min_element() < 1 || size.max_element() > MAX_SIDE {
        let IVec2 { x, y } = size;
        let message = format!("it is {x} × {y} tiles, and a side may be from 1 to {MAX_SIDE}");
        return Err(too_much(at, message));
    }
    Ok(())
}

impl Packed<'_> {
    pub fn size(&self) -> Result<IVec2, Fault> {
        let size = IVec2::new(self.frame.need("width")?, self.frame.need("height")?);
        check_size(size, self.frame).map(|()| size)
    }

    fn corner(&self) -> Result<IVec2, Fault> {
        // Tiled can no longer move a tile layer, but it draws one that was moved.
        Ok(IVec2::new(self.frame.get("x")?.unwrap_or(0), self.frame.get("y")?.unwrap_or(0)))
    }

    /// It stops at one more than the `count` that there should be.
    fn gids(&self, count: usize) -> Result<Vec<u32>, Fault> {
        let fault = |cause: String| damaged(self.frame, cause);
        let mut text: String = self.body.texts().map(str::trim).collect();
        match self.data.text("encoding") {
            None => (self.body.all("tile").take(count + 1))
                .map(|tile| Ok(tile.get("gid")?.unwrap_or(0)))
                .collect(),
            Some("csv") => (text.split_terminator(',').take(count + 1).map(str::trim))
                .map(|gid| {
                    gid.parse().map_err(|_| fault(format!("\"{gid:.20}\" is no tile's number")))
                })
                .collect(),
            Some("base64") => {
                text.retain(|sign| !sign.is_ascii_whitespace());
                let packed = STANDARD
                    .decode(&text)
                    .map_err(|error| fault(format!("bad base64: {error}")))?;
                let bytes =
                    inflate(&packed, self.data.text("compression"), (count + 1) * GID_BYTES)
                        .map_err(|error| fault(format!("its data cannot be unpacked: {error}")))?;
                Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
            }
            Some(other) => Err(fault(format!("there is no encoding \"{other}\""))),
        }
    }
}

fn inflate(packed: &[u8], compression: Option<&str>, max: usize) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression.unwrap_or_default() {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(std::io::Error::other)?),
        other => return Err(std::io::Error::other(format!("there is no compression \"{other}\""))),
    };
    let mut bytes = Vec::new();
    reader.take(max as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Patch {
    /// Whether all that is painted lies in `size` cells from the top left `corner`.
    pub fn fits(&self, corner: IVec2, size: IVec2) -> bool {
        let has = |cell: IVec2| corner.cmple(cell).all() && cell.cmplt(corner + size).all();
        has(self.corner) && has(self.corner + self.size - 1)
            || self.painted().all(|(cell, _)| has(cell))
    }

    /// Its cells that are not empty.
    pub fn painted(&self) -> impl Iterator<Item = (IVec2, u16)> {
        let rows = self.cells.chunks(self.size.x as usize).zip(0..);
        rows.flat_map(move |(row, y)| {
            let painted = row.iter().zip(0..).filter(|&(&number, _)| number != 0);
            painted.map(move |(&number, x)| (self.corner + IVec2::new(x, y), number))
        })
    }
}

/// The part of `patches` that lies in `size` cells from the top left `corner`.
pub(crate) fn grid_of(patches: Vec<Patch>, corner: IVec2, size: IVec2) -> Grid {
    let mut grid = Grid::empty(size);
    for patch in patches {
        patch.painted().for_each(|(cell, number)| {
            grid.paint(IVec2::new(cell.x - corner.x, size.y - 1 - (cell.y - corner.y)), number);
        });
    }
    grid
}
