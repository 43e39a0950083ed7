//! What the layers of an `.aseprite` file show in a frame, and in what order.

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunks::{
        cel::{CelChunk, CelContent},
        layer::{LayerFlags, LayerType},
        tileset::TilesetChunk,
    },
};
use glam::{IVec2, UVec2};

use super::chunks::Chunks;
use crate::flat::atlas::Area;

const MAX_CEL_SIDE: u32 = 8192;
const MAX_GROUP_DEPTH: usize = 32;
/// The crate's own constant for this flag is wrong.
const REFERENCE_LAYER: u16 = 0x40;
/// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_BLENDED: u32 = 2;

/// One thing to lay over what is below it.
pub(super) struct Coat {
    pub layer: usize,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    pub area: Area,
    pub source: Source,
}

pub(super) enum Source {
    /// The layer's cel in this frame.
    Cel(usize),
    /// Blended with each other first.
    Group(Vec<Coat>),
}

pub(super) fn extent(coats: &[Coat]) -> Option<Area> {
    coats.iter().map(|coat| coat.area).reduce(Area::union)
}

/// How many are unpacked to paint them.
pub(super) fn texels(coats: &[Coat]) -> u64 {
    let within = |coat: &Coat| if let Source::Group(it) = &coat.source { texels(it) } else { 0 };
    coats.iter().map(|coat| coat.area.texels() + within(coat)).sum()
}

pub(super) fn tileset_texels(tileset: &TilesetChunk<'_>) -> u64 {
    u64::from(tileset.width) * u64::from(tileset.height) * u64::from(tileset.number_of_tiles)
}

impl<'a> Chunks<'a> {
    pub fn canvas(&self) -> UVec2 {
        UVec2::new(self.header.width.into(), self.header.height.into())
    }

    pub fn cel(&self, frame: usize, layer: usize) -> Option<&CelChunk<'a>> {
        let cels = &self.frames.get(frame)?.cels;
        cels.get(cels.binary_search_by_key(&layer, |cel| cel.layer_index.into()).ok()?)
    }

    /// The place among the tilesets of a layer's, if it has one whose tiles are in this file.
    pub fn tileset_of(&self, layer: usize) -> Option<usize> {
        let id = self.layers[layer].tileset_index?;
        let tileset = self.tilesets.get(id as usize)?;
        (tileset.id == id && tileset.tiles.is_some()).then_some(id as usize)
    }

    /// What the layers from `next` on show in a frame, as far as they are `depth` groups deep.
    pub fn coats(&self, frame: usize, next: &mut usize, depth: usize) -> Result<Vec<Coat>, String> {
        Ok(in_order(self.ranked_coats(frame, next, depth)?))
    }

    /// Each with its cel's z-index.
    fn ranked_coats(
        &self,
        frame: usize,
        next: &mut usize,
        depth: usize,
    ) -> Result<Vec<(Coat, i16)>, String> {
        if depth > MAX_GROUP_DEPTH {
            return Err(format!("groups are more than {MAX_GROUP_DEPTH} deep"));
        }
        let mut coats = Vec::new();
        while let Some(chunk) = self.layers.get(*next).filter(|it| depth <= it.child_level.into()) {
            let (layer, before) = (*next, coats.len());
            *next += 1;
            let has = |flag: u32| self.header.flags & flag != 0;
            let opacity = if has(LAYERS_HAVE_OPACITY) { chunk.opacity } else { u8::MAX };
            let coat = |opacity, area, source| Coat {
                layer,
                blend_mode: chunk.blend_mode,
                opacity,
                area,
                source,
            };
            if chunk.layer_type != LayerType::Group {
                if let Some((cel, area, source)) = self.placed_cel(frame, layer)? {
                    let opacity = (u16::from(opacity) * u16::from(cel.opacity) + 127) / 255;
                    coats.push((coat(opacity as u8, area, Source::Cel(source)), cel.z_index));
                }
            } else if has(GROUPS_ARE_BLENDED) {
                let within = self.coats(frame, next, depth + 1)?;
                let area = extent(&within)
                    .and_then(|it| it.overlap(Area::new(IVec2::ZERO, self.canvas())));
                coats.extend(area.map(|area| (coat(opacity, area, Source::Group(within)), 0)));
            } else {
                coats.extend(self.ranked_coats(frame, next, depth + 1)?);
            }
            if !chunk.flags.contains(LayerFlags::VISIBLE) {
                coats.truncate(before);
            }
        }
        Ok(coats)
    }

    /// A layer's cel if any of it is on the canvas, where it lies, and the frame that has its pixels.
    fn placed_cel(
        &self,
        frame: usize,
        layer: usize,
    ) -> Result<Option<(&CelChunk<'a>, Area, usize)>, String> {
        let is_art = self.layers[layer].flags.bits() & REFERENCE_LAYER == 0;
        let Some(cel) = self.cel(frame, layer).filter(|_| is_art) else { return Ok(None) };
        let source = match cel.content {
            CelContent::LinkedCel { frame_position } => frame_position.into(),
            _ => frame,
        };
        let size = |width: u16, height: u16| UVec2::new(width.into(), height.into());
        let size = match self.cel(source, layer).map(|cel| &cel.content) {
            Some(CelContent::Image(image)) => size(image.width, image.height),
            Some(&CelContent::CompressedTilemap { width, height, .. }) => {
                let Some(index) = self.tileset_of(layer) else { return Ok(None) };
                size(width, height) * size(self.tilesets[index].width, self.tilesets[index].height)
            }
            _ => return Err(format!("a cel of frame {} is of no known kind", frame + 1)),
        };
        if size.max_element() > MAX_CEL_SIDE {
            return Err(format!("a cel is more than {MAX_CEL_SIDE} pixels across"));
        }
        let area = Area::new(IVec2::new(cel.x.into(), cel.y.into()), size);
        Ok(area.overlap(Area::new(IVec2::ZERO, self.canvas())).map(|_| (cel, area, source)))
    }

    pub fn omissions(&self) -> Vec<String> {
        let mut omissions = Vec::new();
        let (wide, high) = (self.header.pixel_width, self.header.pixel_height);
        if wide != high && wide.min(high) > 0 {
            omissions.push(format!("its pixels' aspect ratio of {wide}:{high}"));
        }
        if !self.is_srgb {
            omissions.push("its colour profile, which is not sRGB".into());
        }
        for (index, layer) in self.layers.iter().enumerate() {
            let name = layer.name;
            if layer.layer_type == LayerType::Tilemap && self.tileset_of(index).is_none() {
                omissions.push(format!("the layer {name:?}, whose tiles are in another file"));
            }
            if let BlendMode::Unknown(_) = layer.blend_mode {
                omissions.push(format!("the blend mode of the layer {name:?}"));
            }
        }
        omissions
    }
}

/// A z-index moves a cel by that many layers, and wins a tie.
fn in_order(mut coats: Vec<(Coat, i16)>) -> Vec<Coat> {
    coats.sort_by_key(|&(ref coat, z_index)| (coat.layer as i32 + i32::from(z_index), z_index));
    coats.into_iter().map(|(coat, _)| coat).collect()
}
