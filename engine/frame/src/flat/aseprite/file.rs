//! An `.aseprite` file as a sheet. It is all measured before a pixel is unpacked.

use glam::{IVec2, UVec2};
use image::{RgbaImage, imageops};

use super::chunks::Chunks;
use super::layers::{Coat, extent, texels, tileset_texels};
use super::paint::Painter;
use super::timeline::{Frame, Slice, Timeline};
use crate::flat::atlas::{Area, Atlas};
use crate::flat::sheet::{Layout, Sheet};

/// In all the cels, tilesets and groups that are unpacked to paint the frames.
const MAX_TEXELS: u64 = 128 << 20;

pub(in crate::flat) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xE0, 0xA5, ..])
}

pub(in crate::flat) struct AsepriteFile<'a> {
    chunks: Chunks<'a>,
    frames: Vec<Vec<Coat>>,
    atlas: Atlas,
}

impl<'a> AsepriteFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let chunks = Chunks::read(bytes)?;
        Self::plan(chunks.frames.len(), chunks)
    }

    pub fn open_first_frame(bytes: &'a [u8]) -> Result<Self, String> {
        Self::plan(1, Chunks { tags: Vec::new(), slices: Vec::new(), ..Chunks::read(bytes)? })
    }

    fn plan(count: usize, chunks: Chunks<'a>) -> Result<Self, String> {
        let canvas = chunks.canvas();
        if canvas.min_element() == 0 || canvas.max_element() > Sheet::MAX_SIDE {
            return Err(format!("each side must be from 1 to {} pixels", Sheet::MAX_SIDE));
        }
        let frames = (0..count).map(|frame| chunks.coats(frame, &mut 0, 0));
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let tiles = chunks.tilesets.iter().map(tileset_texels).fold(0, u64::saturating_add);
        if frames.iter().map(|coats| texels(coats)).fold(tiles, u64::saturating_add) > MAX_TEXELS {
            return Err(format!("the cels and tiles have more than {MAX_TEXELS} pixels"));
        }
        let drawn = |coats: &Vec<Coat>| {
            let drawn = extent(coats).and_then(|it| it.overlap(Area::new(IVec2::ZERO, canvas)));
            (canvas, drawn.unwrap_or(Area::new(IVec2::ZERO, UVec2::ONE)))
        };
        let atlas = Atlas::of(&frames.iter().map(drawn).collect::<Vec<_>>());
        let atlas = atlas.ok_or(format!("the frames pass {0} × {0} pixels", Sheet::MAX_SIDE))?;
        Ok(Self { chunks, frames, atlas })
    }

    pub fn unpacked_bytes(&self) -> usize {
        self.atlas.size.element_product() as usize * size_of::<image::Rgba<u8>>()
    }

    pub fn paint(self) -> Result<(RgbaImage, Layout), String> {
        let Self { chunks, frames, atlas } = self;
        let (mut painter, mut picture) =
            (Painter::new(&chunks)?, RgbaImage::new(atlas.size.x, atlas.size.y));
        for (index, (coats, place)) in frames.iter().zip(&atlas.places).enumerate() {
            let frame = painter.frame(index, coats, place.kept);
            let frame = frame.ok_or_else(|| format!("a cel of frame {} is damaged", index + 1))?;
            imageops::replace(&mut picture, &frame, place.corner.x.into(), place.corner.y.into());
        }

        // Other slices change nothing that is seen, and the artist may have a use for them.
        let mut pivoted = chunks.slices.iter().filter(|slice| slice.has_pivot());
        let first_pivoted = pivoted.next();
        let frame = |index: usize| Frame {
            name: None,
            canvas: chunks.canvas(),
            pivot: first_pivoted.and_then(|slice| slice.pivot(index)),
            duration_ms: chunks.frames[index].duration_ms,
        };
        let mut tags = chunks.tags.clone();
        // Aseprite keeps a tag that reaches past the last frame, and plays what there is of it.
        tags.iter_mut()
            .for_each(|it| it.count = it.count.min(frames.len().saturating_sub(it.first)));
        let timeline = Timeline {
            lists: Vec::new(),
            frames: (0..frames.len()).map(frame).collect(),
            length: frames.len(),
            tags,
            omissions: pivoted.map(Slice::omission).chain(chunks.omissions()).collect(),
        };
        Ok((picture, timeline.into_layout(&atlas.places)?))
    }
}
