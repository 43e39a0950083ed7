//! The pictures that a map names, and how tiles are cut from them.
//!
//! As in Tiled, a picture's real size decides. What a tileset says of it may be out of date.

use glam::{UVec2, Vec2};
use gw_sim::{Located, Name};

use super::element::Element;
use super::files::Reader;
use super::property::Rgba;
use crate::limits::{Fault, damaged};

pub(crate) struct Image {
    pub file: Located<Name>,
    /// The colour that is clear in it.
    pub color_key: Option<Rgba>,
}

/// A picture, and how one tile or many are got from it.
pub(crate) struct Cutting {
    pub image: Image,
    pub(super) cut: Cut,
}

pub(super) enum Cut {
    /// Rows of tiles, as many as fit.
    Grid { tile_px: UVec2, margin_px: u32, spacing_px: u32 },
    /// One tile. A width or a height of zero is the picture's.
    Part { corner_px: UVec2, size_px: UVec2 },
}

impl Cutting {
    /// The corner of the tile `id` in a picture of `whole_px`, and its size. It may lie outside.
    pub fn part(&self, id: u32, whole_px: UVec2) -> [UVec2; 2] {
        match self.cut {
            Cut::Grid { tile_px, margin_px, spacing_px } => {
                let room_px = (whole_px.x + spacing_px).saturating_sub(margin_px);
                let columns = (room_px / (tile_px.x + spacing_px)).max(1);
                let cell = UVec2::new(id % columns, id / columns);
                let corner = cell.saturating_mul(tile_px + spacing_px);
                [corner.saturating_add(UVec2::splat(margin_px)), tile_px]
            }
            Cut::Part { corner_px, size_px } => {
                [corner_px, UVec2::select(size_px.cmpeq(UVec2::ZERO), whole_px, size_px)]
            }
        }
    }
}

impl Image {
    /// The picture of a tileset, a tile or a layer. Tiled saves an empty source for one that is not set.
    pub(super) fn element_in(owner: Element<'_>) -> Option<Element<'_>> {
        let is_set = |it: &Element<'_>| it.text("source").is_some() || it.child("data").is_some();
        owner.child("image").filter(is_set)
    }
}

impl Reader<'_> {
    pub(super) fn image(&mut self, image: Element<'_>) -> Result<Image, Fault> {
        let at = self.locate(image);
        let value = self.file(image, "source");
        let value = value.ok_or_else(|| damaged(at, "a picture must be a file of its own"))?;
        let stated_px = image.pair(["width", "height"], Vec2::ZERO)?.as_uvec2();
        if self.pictures.insert(value.clone()) {
            self.texels.take(stated_px.as_u64vec2().element_product(), at)?;
        }
        Ok(Image { file: Located { at, value }, color_key: image.get("trans")? })
    }
}
