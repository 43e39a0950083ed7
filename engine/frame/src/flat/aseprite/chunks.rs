//! The chunks of an `.aseprite` file, still compressed.
//!
//! `aseprite-loader` reads each one. Its readers of whole files panic on some damaged ones, and
//! refuse sound ones for chunks that we have no use for, so the frames are walked here.

use aseprite_loader::binary::chunks::{
    cel::{CelChunk, parse_cel_chunk},
    color_profile::{ColorProfile, parse_color_profile},
    layer::{LayerChunk, parse_layer_chunk},
    old_palette::parse_old_palette_chunk,
    palette::parse_palette_entry,
    slice::{SliceChunk, parse_slice_chunk},
    tags::{self, AnimationDirection, parse_tags_chunk},
    tileset::{TilesetChunk, parse_tileset_chunk},
};
use aseprite_loader::binary::header::{Header, parse_header};
use glam::IVec2;

use super::timeline::{self, Direction, Slice, Tag};

const MAX_LAYERS: usize = 1024;
const MAX_CHUNKS: usize = 500_000;

pub(super) struct Chunks<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub frames: Vec<FrameChunks<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub is_srgb: bool,
}

#[derive(Default)]
pub(super) struct FrameChunks<'a> {
    pub duration_ms: u16,
    /// Sorted by layer.
    pub cels: Vec<CelChunk<'a>>,
    /// The entries of the palette that change with it.
    pub colors: Vec<(u8, [u8; 4])>,
}

/// What a reader made, without the rest of its input.
fn value<T, E>(parsed: Result<(&[u8], T), E>) -> Option<T> {
    parsed.ok().map(|(_, value)| value)
}

/// Takes a block that begins with its length, and gives what follows that.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    bytes.split_off(..u32::from_le_bytes(*bytes.first_chunk()?) as usize)?.get(4..)
}

impl<'a> Chunks<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| "the header is damaged")?;
        timeline::check_counts(header.frames.into(), 0)?;
        let (layers, tilesets, frames, tags, slices) = Default::default();
        let mut chunks = Self { header, layers, tilesets, frames, tags, slices, is_srgb: true };
        let mut count = 0;
        for number in 1..=header.frames {
            let damaged = || format!("frame {number} is damaged or cut short");
            let block = take_block(&mut rest).and_then(<[u8]>::split_first_chunk::<12>);
            let (&[0xFA, 0xF1, _, _, low, high, ..], mut block) = block.ok_or_else(damaged)? else {
                return Err(damaged());
            };
            let duration_ms = u16::from_le_bytes([low, high]);
            let mut frame = FrameChunks { duration_ms, ..FrameChunks::default() };
            while !block.is_empty() {
                take_block(&mut block)
                    .and_then(|it| chunks.add(it, &mut frame))
                    .ok_or_else(damaged)?;
                count += 1;
                if chunks.layers.len() > MAX_LAYERS || count > MAX_CHUNKS {
                    return Err(format!(
                        "there are over {MAX_LAYERS} layers or {MAX_CHUNKS} chunks"
                    ));
                }
                timeline::check_counts(1, chunks.tags.len())?;
            }
            frame.cels.sort_by_key(|cel| cel.layer_index);
            chunks.frames.push(frame);
        }
        Ok(chunks)
    }

    fn add(&mut self, chunk: &'a [u8], frame: &mut FrameChunks<'a>) -> Option<()> {
        let (&kind, data) = chunk.split_first_chunk()?;
        match u16::from_le_bytes(kind) {
            // For the sake of old programs, these may follow the palette's own chunk.
            0x0004 if frame.colors.is_empty() => frame.colors = old_colors(data, 255)?,
            0x0011 if frame.colors.is_empty() => frame.colors = old_colors(data, 63)?,
            0x2004 => self.layers.push(value(parse_layer_chunk(data))?),
            0x2005 => frame.cels.push(value(parse_cel_chunk(data))?),
            0x2007 => {
                if let ColorProfile::EmbeddedICC(icc) = value(parse_color_profile(data))?.profile {
                    let names = [&b"sRGB"[..], b"s\0R\0G\0B"];
                    self.is_srgb = names.iter().any(|it| icc.windows(it.len()).any(|at| at == *it));
                }
            }
            0x2018 => self.tags.extend(value(parse_tags_chunk(data))?.tags.iter().map(tag)),
            0x2019 => frame.colors = colors(data)?,
            0x2022 => self.slices.push(slice(&value(parse_slice_chunk(data))?)),
            0x2023 => self.tilesets.push(value(parse_tileset_chunk(data))?),
            _ => {}
        }
        Some(())
    }
}

/// A palette may be longer than a pixel can count.
fn colors(data: &[u8]) -> Option<Vec<(u8, [u8; 4])>> {
    let [_, first, last] = data.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    let mut entries = data.get(20..)?;
    let next = |index: u32| {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        entries = rest;
        let color = entry.color;
        Some((index as u8, [color.red, color.green, color.blue, color.alpha]))
    };
    (first..=last.min(u8::MAX.into())).map(next).collect()
}

fn old_colors(data: &[u8], full: u16) -> Option<Vec<(u8, [u8; 4])>> {
    let (mut colors, mut next) = (Vec::new(), 0);
    for packet in value(parse_old_palette_chunk(data))?.packets {
        next += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            let [r, g, b] = [color.red, color.green, color.blue]
                .map(|level| (u16::from(level) * 255 / full) as u8);
            colors.extend(u8::try_from(next).ok().map(|index| (index, [r, g, b, u8::MAX])));
            next += 1;
        }
    }
    Some(colors)
}

fn tag(tag: &tags::Tag<'_>) -> Tag {
    Tag {
        name: tag.name.into(),
        first: (*tag.frames.start()).into(),
        count: tag.frames.len(),
        direction: match tag.animation_direction {
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::Pingpong,
            AnimationDirection::PingPongReverse => Direction::PingpongReverse,
        },
        passes: tag.animation_repeat.into(),
    }
}

fn slice(slice: &SliceChunk<'_>) -> Slice {
    let keys = slice.slice_keys.iter().map(|key| {
        // A key of no size takes the slice away.
        let pivot = key.pivot.as_ref().filter(|_| key.width > 0);
        let on_canvas = |x, y| IVec2::new(key.x, key.y).saturating_add(IVec2::new(x, y));
        (key.frame_number as usize, pivot.map(|pivot| on_canvas(pivot.x, pivot.y)))
    });
    Slice { name: slice.name.into(), keys: keys.collect() }
}
