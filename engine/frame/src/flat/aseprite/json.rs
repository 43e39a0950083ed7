//! The JSON that Aseprite exports beside a sheet, as other packers do.
//! Keys that we have no use for are ignored.

use std::fmt;

use glam::{IVec2, UVec2, Vec2};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::timeline::{self, Direction};

#[derive(Deserialize)]
pub(super) struct File {
    #[serde(default, deserialize_with = "frames")]
    pub frames: Vec<Frame>,
    #[serde(default)]
    pub meta: Meta,
    /// PixiJS's clips: the names of each one's frames.
    #[serde(default)]
    pub animations: Value,
    /// Phaser's pictures, each with its own frames.
    #[serde(default)]
    textures: Vec<Page>,
}

#[derive(Deserialize)]
struct Page {
    #[serde(deserialize_with = "frames")]
    frames: Vec<Frame>,
    size: Option<Size>,
}

impl File {
    pub fn read(json: &[u8]) -> Result<Self, String> {
        let mut file: Self = crate::json::read(json)?;
        if let Some(page) = file.textures.pop() {
            (file.frames, file.meta.size) = (page.frames, page.size);
        }
        if !file.textures.is_empty() {
            return Err("a Phaser atlas has several pictures, and a sheet may have one".into());
        }
        // Packers give every frame its middle unless they are told otherwise.
        if file.frames.iter().all(|frame| frame.pivot.or(frame.anchor) == Some(Fraction::MIDDLE)) {
            file.frames.iter_mut().for_each(|frame| (frame.pivot, frame.anchor) = (None, None));
        }
        Ok(file)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub frame_tags: Vec<Tag>,
    pub layers: Vec<Layer>,
    pub slices: Vec<Slice>,
    pub size: Option<Size>,
    pub version: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub filename: Option<String>,
    /// Its size is as it stands upright.
    pub frame: Area,
    /// Whether it was turned a quarter clockwise to be packed.
    #[serde(default)]
    pub rotated: bool,
    /// Where a trimmed frame lay before its empty margins were cut off.
    pub sprite_source_size: Option<Bounds>,
    pub source_size: Option<Size>,
    pub duration: Option<u16>,
    pivot: Option<Fraction>,
    /// PixiJS's word for the pivot.
    anchor: Option<Fraction>,
}

impl Frame {
    /// Its own pivot, on the nearest texel of its `canvas`.
    pub fn pivot(&self, canvas: UVec2) -> Option<IVec2> {
        /// Has half a texel go to the left, as the usual pivot's does.
        const NUDGE: f32 = 0.01;
        let Fraction { x, y } = self.pivot.or(self.anchor)?;
        Some((Vec2::new(x, y) * canvas.as_vec2() - NUDGE).round().as_ivec2())
    }
}

/// A point of a frame before it was trimmed, from 0 at the top left to 1 at the bottom right.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Fraction {
    x: f32,
    y: f32,
}

impl Fraction {
    const MIDDLE: Self = Self { x: 0.5, y: 0.5 };
}

/// A list, or an object keyed by name. Tags count frames, so one whose name is taken is kept too.
fn frames<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<Frame>, A::Error> {
            let named = |(filename, frame)| Frame { filename: Some(filename), ..frame };
            std::iter::from_fn(|| map.next_entry().transpose()).map(|it| it.map(named)).collect()
        }
    }
    from.deserialize_any(Frames)
}

#[derive(Deserialize)]
pub(super) struct Area {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: u16,
    h: u16,
}

impl From<Size> for UVec2 {
    fn from(Size { w, h }: Size) -> Self {
        Self::new(w.into(), h.into())
    }
}

/// Or a point, which has no size.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Bounds {
    x: i16,
    y: i16,
    w: Option<u16>,
    h: Option<u16>,
}

impl Bounds {
    pub fn corner(self) -> IVec2 {
        IVec2::new(self.x.into(), self.y.into())
    }

    pub fn size(self) -> Option<UVec2> {
        Some(Size { w: self.w?, h: self.h? }.into())
    }
}

#[derive(Deserialize)]
pub(super) struct Tag {
    name: String,
    from: u16,
    /// One less than `from`, if all its frames were left out for being empty.
    to: i16,
    #[serde(default)]
    direction: Direction,
    /// A count, which Aseprite writes as text, and leaves out for a clip that never ends.
    repeat: Option<Value>,
}

impl Tag {
    pub fn read(self) -> Result<timeline::Tag, String> {
        let Self { name, from, to, direction, repeat } = self;
        let count = usize::try_from(i32::from(to) + 1 - i32::from(from))
            .map_err(|_| format!("tag {name:?} runs from {from} back to {to}"))?;
        let passes = match repeat {
            None => Some(0),
            Some(Value::String(count)) => count.parse().ok(),
            Some(count) => usize::deserialize(count).ok(),
        };
        let passes = passes.ok_or_else(|| format!("the repeat of tag {name:?} is no count"))?;
        Ok(timeline::Tag { name, first: from.into(), count, direction, passes })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    pub name: String,
    pub blend_mode: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    #[serde(default)]
    name: String,
    #[serde(default)]
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Bounds,
    pivot: Option<Bounds>,
}

impl From<Slice> for timeline::Slice {
    fn from(Slice { name, keys }: Slice) -> Self {
        let key = |SliceKey { frame, bounds, pivot }| {
            (frame, pivot.map(|pivot| bounds.corner() + pivot.corner()))
        };
        Self { name, keys: keys.into_iter().map(key).collect() }
    }
}
