//! Unpacks the cells of tile layers.
//!
//! The `tiled` crate could, but it takes sixteen bytes for each, sets no bound on what it unpacks,
//! and does not know the XML encoding.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use gw_sim::Loc;

use super::limits::{Fault, LONGEST_SIDE, Quota, damaged, too_much};
use super::survey::check_numbers;
use super::xml::{Item, Tag, Xml};
use crate::grid::Grid;

const GID_BYTES: usize = size_of::<u32>();

/// The gids, flips and all, that a map's cells hold. A cell counts through them from 1; 0 is empty.
pub(super) struct Palette {
    /// Each, and the data that first has it.
    pub gids: Vec<(u32, Loc)>,
    numbers: BTreeMap<u32, u16>,
    cells: Quota,
}

/// A rectangle of a layer, in rows from the top. Its corner is in Tiled's cells, with y down.
pub(super) struct Patch {
    corner: IVec2,
    size: IVec2,
    cells: Vec<u16>,
}

/// A [`Patch`] as it is written.
pub(super) struct Packed {
    at: Loc,
    corner: IVec2,
    size: IVec2,
    data: Rc<Tag>,
    written: Written,
}

impl Palette {
    pub fn new() -> Self {
        Self { gids: Vec::new(), numbers: BTreeMap::from([(0, 0)]), cells: Quota::CELLS }
    }

    /// Reads a `layer`'s `data` to its end: one patch, or one for each chunk.
    pub fn read(&mut self, xml: &mut Xml, layer: &Tag, data: &Tag) -> Result<Vec<Packed>, Fault> {
        let (mut patches, data) = (Vec::new(), &Rc::new(data.clone()));
        let written = Written::read(xml, |xml, chunk| {
            check_numbers(xml, chunk)?;
            let written = Written::read(xml, |xml, _| xml.skip())?;
            let corner = IVec2::new(xml.whole(chunk, "x")?, xml.whole(chunk, "y")?);
            patches.push(Packed { corner, ..self.count(xml, chunk, data, written)? });
            Ok(())
        })?;
        if !(written.text.is_empty() && written.gids.is_empty()) {
            patches.push(self.count(xml, layer, data, written)?);
        }
        Ok(patches)
    }

    fn count(
        &mut self,
        xml: &mut Xml,
        sized: &Tag,
        data: &Rc<Tag>,
        written: Written,
    ) -> Result<Packed, Fault> {
        let at = xml.at(sized);
        let size = IVec2::new(xml.whole(sized, "width")?, xml.whole(sized, "height")?);
        check_size(size, at)?;
        self.cells.take(size.element_product() as u64, at)?;
        Ok(Packed { at, corner: IVec2::ZERO, size, data: Rc::clone(data), written })
    }

    pub fn unpack(&mut self, packed: Packed) -> Result<Patch, Fault> {
        let Packed { at, corner, size, data, written } = packed;
        let count = size.element_product() as usize;
        let gids = written.unpack(&data, count).map_err(|cause| damaged(at, cause))?;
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

pub(super) fn check_size(size: IVec2, at: Loc) -> Result<(), Fault> {
    if size.min_element() < 1 || size.max_element() > LONGEST_SIDE {
        let IVec2 { x, y } = size;
        let message = format!("it is {x} × {y} tiles, and a side may be from 1 to {LONGEST_SIDE}");
        return Err(too_much(at, message));
    }
    Ok(())
}

/// What is inside a `<data>` or a `<chunk>`.
#[derive(Default)]
struct Written {
    text: String,
    gids: Vec<u32>,
}

impl Written {
    fn read(
        xml: &mut Xml,
        mut on_chunk: impl FnMut(&mut Xml, &Tag) -> Result<(), Fault>,
    ) -> Result<Self, Fault> {
        let mut written = Self::default();
        loop {
            match xml.next()? {
                Item::Text(text) => written.text += text.trim(),
                Item::Open(tag) if tag.name == "chunk" => on_chunk(xml, &tag)?,
                Item::Open(tag) => {
                    let is_empty = tag.get("gid").is_none();
                    written.gids.push(if is_empty { 0 } else { xml.whole(&tag, "gid")? });
                    xml.skip()?;
                }
                Item::Close => return Ok(written),
            }
        }
    }

    /// Its gids. It stops at one more than the `count` that there should be.
    fn unpack(mut self, data: &Tag, count: usize) -> Result<Vec<u32>, String> {
        match data.get("encoding") {
            None => Ok(self.gids),
            Some("csv") => (self.text.split(',').take(count + 1))
                .map(|gid| {
                    gid.trim()
                        .parse()
                        .map_err(|_| format!("\"{:.20}\" is no tile's number", gid.trim()))
                })
                .collect(),
            Some("base64") => {
                self.text.retain(|sign| !sign.is_ascii_whitespace());
                let packed =
                    STANDARD.decode(&self.text).map_err(|error| format!("bad base64: {error}"))?;
                let bytes = inflate(&packed, data.get("compression"), (count + 1) * GID_BYTES)
                    .map_err(|error| format!("its data cannot be unpacked: {error}"))?;
                Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
            }
            Some(other) => Err(format!("there is no encoding \"{other}\"")),
        }
    }
}

fn inflate(packed: &[u8], compression: Option<&str>, most: usize) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression.unwrap_or_default() {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(packed)?),
        other => return Err(std::io::Error::other(format!("there is no compression \"{other}\""))),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Patch {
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
pub(super) fn grid_of(patches: Vec<Patch>, corner: IVec2, size: IVec2) -> Grid {
    let mut grid = Grid::empty(size);
    for patch in patches {
        patch.painted().for_each(|(cell, number)| {
            grid.paint(IVec2::new(cell.x - corner.x, size.y - 1 - (cell.y - corner.y)), number);
        });
    }
    grid
}
