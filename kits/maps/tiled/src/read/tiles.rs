//! The tiles of tilesets: their pictures, their collision shapes, and how each is laid on the map.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2};
use gw_core::Outline;
use gw_frame::{Cel, LoadAssets, Sheet};
use gw_sim::{Compiler, Loc, Located, Name, NameMap};
use tiled::{FillMode, Image, ObjectAlignment, Tileset};

use super::limits::{Fault, Quota, damaged};
use super::properties::Blocking;
use super::shapes::outline_of;
use super::survey::name_of;
use crate::picture::Frames;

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

/// How a tile is mirrored. The diagonal comes first.
#[derive(Clone, Copy)]
pub(super) struct Flips {
    pub across: bool,
    pub up: bool,
    pub diagonal: bool,
}

impl Flips {
    /// A cell's flips and its plain gid. The fourth bit turns a hexagon.
    pub fn of_gid(gid: u32) -> (Self, u32) {
        let has = |bit: u32| gid & 1 << bit != 0;
        (Self { across: has(31), up: has(30), diagonal: has(29) }, gid & (u32::MAX >> 4))
    }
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

/// From a tile object's position to the bottom left of its box, as a fraction of its size.
pub(super) fn corner_of(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment as At;
    let x = match alignment {
        At::Top | At::Center | At::Bottom => -0.5,
        At::TopRight | At::Right | At::BottomRight => -1.0,
        _ => 0.0,
    };
    let y = match alignment {
        At::TopLeft | At::Top | At::TopRight => 1.0,
        At::Left | At::Center | At::Right => 0.5,
        _ => 0.0,
    };
    Vec2::new(x, y)
}

/// The pictures and tiles that a map uses, each made when it is first met.
pub(super) struct Art {
    named_at: NameMap<Loc>,
    /// By file, and the colour that is clear in it.
    sheets: BTreeMap<(Name, Option<[u8; 3]>), Arc<Sheet>>,
    /// By the tileset's address, and the tile's id.
    kinds: BTreeMap<(*const Tileset, u32), Arc<Kind>>,
    texels: Quota,
}

impl Art {
    pub fn new(named_at: NameMap<Loc>) -> Self {
        Self { named_at, sheets: BTreeMap::new(), kinds: BTreeMap::new(), texels: Quota::TEXELS }
    }

    /// The tile `id` of `tileset`, which is used at `at`.
    pub fn kind(
        &mut self,
        (tileset, id): (&Tileset, u32),
        at: Loc,
        cx: &mut Compiler,
    ) -> Result<Arc<Kind>, Fault> {
        if let Some(kind) = self.kinds.get(&(tileset as _, id)) {
            return Ok(Arc::clone(kind));
        }
        let (sheet, cel) = self.cel(tileset, id, at, cx)?;
        let tile = tileset.get_tile(id).ok_or_else(|| no_tile(tileset, id, at))?;
        let (mut frames, mut end_ms) = (Vec::new(), 0);
        for frame in tile.animation.iter().flatten() {
            let (sheet, cel) = self.cel(tileset, frame.tile_id, at, cx)?;
            end_ms += u64::from(frame.duration);
            frames.push((sheet, cel, end_ms));
        }
        if frames.is_empty() {
            frames.push((sheet, cel, 0));
        }
        let shapes = tile.collision.iter().flat_map(|shapes| shapes.object_data());
        let inner = shapes.clone().map(|shape| Blocking::of(&shape.properties, at, cx));
        let inner = inner.fold(Blocking::default(), Blocking::or);
        let kind = Arc::new(Kind {
            frames: frames.into(),
            cel,
            shapes: shapes.filter_map(outline_of).collect(),
            blocking: Blocking::of(&tile.properties, at, cx).or(inner),
            offset_px: IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2(),
            keeps_aspect: tileset.fill_mode == FillMode::PreserveAspectFit,
        });
        self.kinds.insert((tileset, id), Arc::clone(&kind));
        Ok(kind)
    }

    fn cel(
        &mut self,
        tileset: &Tileset,
        id: u32,
        at: Loc,
        cx: &mut Compiler,
    ) -> Result<(Arc<Sheet>, Cel), Fault> {
        let tile = tileset.get_tile(id).ok_or_else(|| no_tile(tileset, id, at))?;
        let (image, corner, size) = match (&tile.image, tile.image_rect, &tileset.image) {
            (Some(image), Some(part), _) => {
                let size = IVec2::new(part.width, part.height).as_uvec2();
                (image, IVec2::new(part.x, part.y).as_uvec2(), size)
            }
            (.., Some(image)) if tileset.columns > 0 => {
                let size = UVec2::new(tileset.tile_width, tileset.tile_height);
                let cell = UVec2::new(id % tileset.columns, id / tileset.columns);
                let corner = cell.saturating_mul(size + tileset.spacing);
                (image, corner.saturating_add(UVec2::splat(tileset.margin)), size)
            }
            _ => return Err(no_tile(tileset, id, at)),
        };
        let sheet = self.sheet(image, at, cx)?;
        let cel = sheet.part(corner, size).ok_or_else(|| {
            let file = self.file_of(image, at);
            damaged(file.at, format!("tile {id} lies outside \"{}\"", file.value))
        })?;
        Ok((sheet, cel))
    }

    fn file_of(&self, image: &Image, used_at: Loc) -> Located<Name> {
        let value = name_of(&image.source);
        Located { at: self.named_at.get(&value).copied().unwrap_or(used_at), value }
    }

    /// The picture `image`, which is used at `at`.
    pub fn sheet(
        &mut self,
        image: &Image,
        at: Loc,
        cx: &mut Compiler,
    ) -> Result<Arc<Sheet>, Fault> {
        let file = self.file_of(image, at);
        let clear = image.transparent_colour.map(|color| [color.red, color.green, color.blue]);
        if let Some(sheet) = self.sheets.get(&(file.value.clone(), clear)) {
            return Ok(Arc::clone(sheet));
        }
        let mut sheet = cx.picture(&file).ok_or(None)?;
        if let Some(clear) = clear {
            let mut picture = sheet.texture().image().clone();
            let keyed = picture.pixels_mut().filter(|pixel| pixel.0[..3] == clear);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
            sheet = Sheet::from_image(picture, None)
                .map_err(|error| damaged(file.at, error.to_string()))?;
        }
        // The survey had only the file's word for its size.
        self.texels.take(sheet.first().size.element_product().into(), file.at)?;
        self.sheets.insert((file.value, clear), Arc::clone(&sheet));
        Ok(sheet)
    }
}

fn no_tile(tileset: &Tileset, id: u32, at: Loc) -> Fault {
    damaged(at, format!("the tileset \"{}\" has no tile {id}", tileset.name))
}
