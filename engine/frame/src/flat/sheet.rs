//! A picture cut into cels, and the clips that play them.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::{UVec2, Vec2};
use image::{ImageFormat, RgbaImage};

use super::aseprite;
use crate::{
    Mesh, Texture,
    picture::{Picture, PictureError},
};

/// One frame of a [`Sheet`]: a rectangle of its picture, in texels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cel {
    /// Its top left corner.
    pub corner: UVec2,
    /// Its width and height.
    pub size: UVec2,
    /// The point that stands at a sprite's position, from `corner`.
    pub pivot: Vec2,
    /// Its place among the sheet's cels.
    pub(super) index: usize,
}

/// Cels in the order they are played, each for its own time. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteClip {
    pub(super) cels: Vec<Cel>,
    /// When each cel gives way to the next.
    pub(super) ends_ms: Vec<u32>,
    pub(super) loops: bool,
}

impl SpriteClip {
    /// The cel shown this long after the start. A clip that plays once then holds its last.
    pub fn at(&self, secs: f32) -> Cel {
        let (now_ms, length_ms) = ((secs * 1000.0).floor() as i64, i64::from(self.length_ms()));
        let now_ms = if self.loops { now_ms.rem_euclid(length_ms) } else { now_ms };
        let over = self.ends_ms.partition_point(|&end| i64::from(end) <= now_ms);
        self.cels[over.min(self.cels.len() - 1)]
    }

    /// Its cels, which may as well be variants to choose from.
    pub fn cels(&self) -> &[Cel] {
        &self.cels
    }

    /// How long one round takes.
    pub fn secs(&self) -> f32 {
        self.length_ms() as f32 / 1000.0
    }

    /// Whether it starts again at its end.
    pub fn loops(&self) -> bool {
        self.loops
    }

    fn length_ms(&self) -> u32 {
        self.ends_ms.last().map_or(1, |&end| end)
    }
}

/// Files that make no sheet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// The picture is no PNG, or a damaged one.
    #[error("it is not a sound PNG: {0}")]
    Picture(String),
    /// The picture is empty, or past [`Sheet::MAX_SIDE`].
    #[error("each side of a sheet must be from 1 to {} pixels", Sheet::MAX_SIDE)]
    Size,
    /// The JSON is damaged, or does not fit the picture.
    #[error("in the JSON beside it, {0}")]
    Layout(String),
    /// A clip that is needed is not there.
    #[error("it has no clip called {0:?}")]
    NoClip(String),
}

impl SheetError {
    fn of(error: PictureError) -> Self {
        match error {
            PictureError::TooLarge => Self::Size,
            PictureError::Damaged(cause) => Self::Picture(cause.to_string()),
        }
    }
}

/// A sprite sheet. It has at least one cel.
#[derive(Debug)]
pub struct Sheet {
    texture: Arc<Texture>,
    layout: Layout,
    /// Each cel as it stands in a 3D world, made when first asked for.
    pub(super) cards: Vec<OnceLock<Option<Arc<Mesh>>>>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub cels: Vec<Cel>,
    pub names: BTreeMap<String, usize>,
    pub clips: BTreeMap<String, SpriteClip>,
    pub omissions: Vec<String>,
}

impl Layout {
    fn read(json: Option<&[u8]>, size: UVec2) -> Result<Self, SheetError> {
        if size.min_element() == 0 || size.max_element() > Sheet::MAX_SIDE {
            return Err(SheetError::Size);
        }
        let Some(json) = json else {
            let whole = Cel { corner: UVec2::ZERO, size, pivot: foot_of(size), index: 0 };
            return Ok(Self { cels: vec![whole], ..Self::default() });
        };
        aseprite::read(json, size).map_err(SheetError::Layout)
    }
}

impl Sheet {
    /// The longest side of its picture, in pixels.
    pub const MAX_SIDE: u32 = 4096;

    /// Reads a PNG and the JSON that Aseprite exports with it. With no JSON the whole picture is
    /// one cel. A cel's pivot is the middle of its bottom edge, unless a slice gives another.
    pub fn from_png(png: &[u8], json: Option<&[u8]>) -> Result<Arc<Self>, SheetError> {
        let picture = Self::open(png)?;
        let layout = Layout::read(json, picture.size)?;
        Ok(Self::new(picture.unpack().map_err(SheetError::of)?, layout))
    }

    /// As [`from_png`](Self::from_png), from sRGB pixels.
    pub fn from_image(image: RgbaImage, json: Option<&[u8]>) -> Result<Arc<Self>, SheetError> {
        let layout = Layout::read(json, image.dimensions().into())?;
        Ok(Self::new(image, layout))
    }

    pub(crate) fn open(png: &[u8]) -> Result<Picture<'_>, SheetError> {
        Picture::open(png.into(), ImageFormat::Png, Self::MAX_SIDE).map_err(SheetError::of)
    }

    fn new(image: RgbaImage, layout: Layout) -> Arc<Self> {
        let cards = vec![OnceLock::new(); layout.cels.len()];
        Arc::new(Self { texture: Texture::new(image), layout, cards })
    }

    /// One cel of `size`, where `paint` gives each texel, counted from the bottom left, as `0xRRGGBBAA`.
    pub fn painted(
        size: UVec2,
        paint: impl Fn(glam::IVec2) -> u32,
    ) -> Result<Arc<Self>, SheetError> {
        if size.max_element() > Self::MAX_SIDE {
            return Err(SheetError::Size);
        }
        let texel =
            |x, y| image::Rgba(paint(UVec2::new(x, size.y - 1 - y).as_ivec2()).to_be_bytes());
        Self::from_image(RgbaImage::from_fn(size.x, size.y, texel), None)
    }

    /// What its JSON holds that is not used, in phrases such as `the slice "hitbox"`.
    pub fn omissions(&self) -> &[String] {
        &self.layout.omissions
    }

    /// Its picture.
    pub fn texture(&self) -> &Arc<Texture> {
        &self.texture
    }

    /// Every cel, in the file's order.
    pub fn cels(&self) -> &[Cel] {
        &self.layout.cels
    }

    /// The first cel.
    pub fn first(&self) -> Cel {
        self.layout.cels[0]
    }

    /// Any rectangle of its picture, as a cel with its pivot at its top left; `None` if it is empty
    /// or reaches outside. It has no [`card`](Self::card).
    pub fn part(&self, corner: UVec2, size: UVec2) -> Option<Cel> {
        let whole = UVec2::from(self.texture.image().dimensions());
        let fits = size.min_element() > 0 && corner.saturating_add(size).cmple(whole).all();
        fits.then_some(Cel { corner, size, pivot: Vec2::ZERO, index: usize::MAX })
    }

    /// The first cel of the clip of this name, or else the frame of this name.
    pub fn cel(&self, name: &str) -> Option<Cel> {
        let named = || self.layout.names.get(name).map(|&index| self.layout.cels[index]);
        self.clip(name).map(|clip| clip.cels[0]).or_else(named)
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Option<&SpriteClip> {
        self.layout.clips.get(name)
    }

    /// The names of its clips, in alphabetical order.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.layout.clips.keys().map(String::as_str)
    }
}

/// Sheets are equal when they are the same one.
impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.texture.id() == other.texture.id()
    }
}

/// The middle of the bottom edge, on a whole texel so that sprites share the tiles' grid.
pub(super) fn foot_of(size: UVec2) -> Vec2 {
    UVec2::new(size.x / 2, size.y).as_vec2()
}
