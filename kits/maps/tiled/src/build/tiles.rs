//! The tiles of tilesets: their pictures, their collision shapes, and how each is laid on the map.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};
use gw_core::Outline;
use gw_frame::{Cel, LoadAssets, Sheet};
use gw_sim::{Compiler, Loc, Name};

use super::properties::Blocking;
use super::shapes::outline_of;
use crate::limits::{Fault, Quota, damaged};
use crate::picture::Frames;
use crate::tmx::property::Rgba;
use crate::tmx::tileset::{Flips, Image, TileRef, Tileset};

/// One tile of a tileset. Its pixels have y down.
pub(super) struct Kind {
    pub frames: Frames,
    pub cel: Cel,
    /// What is drawn in the collision editor.
    pub shapes: Vec<Outline>,
    pub blocking: Blocking,
    offset_px: Vec2,
    keeps_aspect: bool,
}

impl Kind {
    pub fn size_px(&self) -> Vec2 {
        self.cel.size.as_vec2()
    }

    /// From its own pixels to where Tiled draws it, in a box of `size_px` whose bottom left is at 0.
    pub fn placing(&self, flips: Flips, size_px: Vec2) -> Affine2 {
        let scale = size_px / self.size_px();
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let swap = if flips.diagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mirror = Mat2::from_diagonal(Vec2::new(sign(flips.across), sign(flips.up)));
        let middle = swap * size_px * Vec2::new(0.5, -0.5) + self.offset_px * scale;
        Affine2::from_mat2_translation(mirror * swap * Mat2::from_diagonal(scale), middle)
            * Affine2::from_translation(-self.size_px() / 2.0)
    }
}

/// The pictures and tiles that a map uses, each made when it is first met.
pub(super) struct Art {
    /// By file, and the colour that is clear in it.
    sheets: BTreeMap<(Name, Option<[u8; 3]>), Arc<Sheet>>,
    /// By the tileset's address, and the tile's id.
    kinds: BTreeMap<(*const Tileset, u32), Arc<Kind>>,
    texels: Quota,
}

impl Art {
    pub fn new() -> Self {
        Self { sheets: BTreeMap::new(), kinds: BTreeMap::new(), texels: Quota::TEXELS }
    }

    /// The tile that is `used` at `at`.
    pub fn kind(&mut self, used: &TileRef, at: Loc, cx: &mut Compiler) -> Result<Arc<Kind>, Fault> {
        let (tileset, tile) = (&*used.tileset, used.tile());
        if let Some(kind) = self.kinds.get(&(tileset as _, used.id)) {
            return Ok(Arc::clone(kind));
        }
        let (sheet, cel) = self.cel(tileset, used.id, at, cx)?;
        let (mut frames, mut end_ms) = (Vec::new(), 0);
        for &(id, length_ms) in tile.iter().flat_map(|tile| &tile.animation) {
            let (sheet, cel) = self.cel(tileset, id, at, cx)?;
            end_ms += u64::from(length_ms);
            frames.push((sheet, cel, end_ms));
        }
        if frames.is_empty() {
            frames.push((sheet, cel, 0));
        }
        let shapes = tile.iter().flat_map(|tile| &tile.shapes);
        let own = tile.iter().map(|tile| &tile.properties);
        let said = own.chain(shapes.clone().map(|shape| &shape.properties));
        let kind = Arc::new(Kind {
            frames: frames.into(),
            cel,
            blocking: said
                .map(|it| Blocking::of(it, at, cx))
                .fold(Blocking::default(), Blocking::or),
            shapes: shapes.filter_map(outline_of).collect(),
            offset_px: tileset.offset_px,
            keeps_aspect: tileset.keeps_aspect,
        });
        self.kinds.insert((tileset, used.id), Arc::clone(&kind));
        Ok(kind)
    }

    fn cel(
        &mut self,
        tileset: &Tileset,
        id: u32,
        at: Loc,
        cx: &mut Compiler,
    ) -> Result<(Arc<Sheet>, Cel), Fault> {
        let (image, [corner, size]) = tileset.picture(id).ok_or_else(|| {
            damaged(at, format!("the tileset \"{}\" has no tile {id}", tileset.name))
        })?;
        let sheet = self.sheet(image, cx)?;
        let cel = sheet.part(corner, size).ok_or_else(|| {
            damaged(image.file.at, format!("tile {id} lies outside \"{}\"", image.file.value))
        })?;
        Ok((sheet, cel))
    }

    pub fn sheet(&mut self, image: &Image, cx: &mut Compiler) -> Result<Arc<Sheet>, Fault> {
        let (file, clear) = (&image.file, image.color_key.map(|Rgba([rgb @ .., _])| rgb));
        if let Some(sheet) = self.sheets.get(&(file.value.clone(), clear)) {
            return Ok(Arc::clone(sheet));
        }
        let mut sheet = cx.picture(file).ok_or(Fault::Reported)?;
        if let Some(clear) = clear {
            let mut picture = sheet.texture().image().clone();
            let keyed = picture.pixels_mut().filter(|pixel| pixel.0[..3] == clear);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
            sheet = Sheet::from_image(picture, None)
                .map_err(|error| damaged(file.at, error.to_string()))?;
        }
        // So far there was only the map's word for its size.
        self.texels.take(sheet.first().size.element_product().into(), file.at)?;
        self.sheets.insert((file.value.clone(), clear), Arc::clone(&sheet));
        Ok(sheet)
    }
}
