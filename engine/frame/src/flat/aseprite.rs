//! The JSON that Aseprite exports beside a sheet. Keys that we have no use for are ignored.

use std::fmt;

use glam::{IVec2, UVec2};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::sheet::{Cel, Layout, SpriteClip, foot_of};

const MAX_BYTES: usize = 4 << 20;
const MAX_FRAMES: usize = 4096;
const MAX_TAGS: usize = 512;
/// A tag's repeats may come to this many frames.
const MAX_STEPS: usize = 4 * MAX_FRAMES;
/// The clip of a sheet with no tags, which is one animation.
const UNTAGGED: &str = "idle";
/// Aseprite's own default.
const USUAL_DURATION_MS: u16 = 100;

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "frames")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
    size: Option<Size>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lay before its empty margins were cut off.
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    duration: Option<u16>,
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
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
struct Size {
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: i16,
    y: i16,
}

impl From<Point> for IVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x.into(), y.into())
    }
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// A count, which Aseprite writes as text, and leaves out for a clip that never ends.
    repeat: Option<Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
struct Slice {
    #[serde(default)]
    name: String,
    keys: Vec<SliceKey>,
}

/// It holds from its frame until the next key.
#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Point,
    pivot: Option<Point>,
}

pub(super) fn read(json: &[u8], picture: UVec2) -> Result<Layout, String> {
    if json.len() > MAX_BYTES {
        return Err(format!("there are more than {} MiB", MAX_BYTES >> 20));
    }
    let File { frames, meta } = crate::json::read(json)?;
    if !(1..=MAX_FRAMES).contains(&frames.len()) || meta.frame_tags.len() > MAX_TAGS {
        return Err(format!("there must be 1 to {MAX_FRAMES} frames and at most {MAX_TAGS} tags"));
    }
    let (mut layout, mut durations_ms) = (Layout::default(), Vec::new());
    let mut keys = &[][..];
    for slice in &meta.slices {
        if keys.is_empty() && slice.keys.iter().any(|key| key.pivot.is_some()) {
            keys = &slice.keys;
        } else {
            layout.omissions.push(format!("the slice {:?}", slice.name));
        }
    }
    if let Some(Size { w, h }) =
        meta.size.filter(|it| picture != UVec2::new(it.w.into(), it.h.into()))
    {
        return Err(format!(
            "the picture is said to be {w} × {h}, but is {} × {}",
            picture.x, picture.y
        ));
    }

    for (index, frame) in frames.into_iter().enumerate() {
        let key = keys[..keys.partition_point(|key| key.frame <= index)].last();
        layout.cels.push(cel(&frame, index, key, picture)?);
        durations_ms.push(frame.duration.unwrap_or(USUAL_DURATION_MS).max(1));
        if let Some(name) = frame.filename.filter(|name| !name.is_empty())
            && *layout.names.entry(name.clone()).or_insert(index) != index
        {
            layout.omissions.push(format!("the name of frame {index}, as {name:?} is taken"));
        }
    }
    let mut tags = meta.frame_tags;
    if tags.is_empty() && layout.cels.len() > 1 && !layout.names.contains_key(UNTAGGED) {
        let (name, to) = (UNTAGGED.to_owned(), layout.cels.len() - 1);
        tags.push(Tag { name, from: 0, to, direction: Direction::Forward, repeat: None });
    }
    for tag in tags {
        let clip = clip(&tag, &layout.cels, &durations_ms)?;
        if layout.clips.contains_key(&tag.name) {
            layout.omissions.push(format!("a second tag called {:?}", tag.name));
        }
        layout.clips.entry(tag.name).or_insert(clip);
    }
    Ok(layout)
}

fn cel(frame: &Frame, index: usize, key: Option<&SliceKey>, picture: UVec2) -> Result<Cel, String> {
    let pair = |x: u16, y: u16| UVec2::new(x.into(), y.into());
    let (corner, size) = (pair(frame.frame.x, frame.frame.y), pair(frame.frame.w, frame.frame.h));
    if frame.rotated {
        return Err(format!("frame {index} is rotated, which is not supported"));
    }
    if size.min_element() == 0 || (corner + size).cmpgt(picture).any() {
        let UVec2 { x, y } = picture;
        return Err(format!("frame {index} is empty or lies outside the {x} × {y} picture"));
    }
    let untrimmed = frame.source_size.as_ref().map_or(size, |it| pair(it.w, it.h));
    let given = key.and_then(|key| Some(IVec2::from(key.bounds) + IVec2::from(key.pivot?)));
    let pivot = given.map_or(foot_of(untrimmed), |pivot| pivot.as_vec2());
    let trim = frame.sprite_source_size.map_or(IVec2::ZERO, IVec2::from);
    Ok(Cel { corner, size, pivot: pivot - trim.as_vec2(), index })
}

fn clip(tag: &Tag, cels: &[Cel], durations_ms: &[u16]) -> Result<SpriteClip, String> {
    let Tag { name, from, to, direction, repeat } = tag;
    if from > to || *to >= cels.len() {
        let last = cels.len() - 1;
        return Err(format!("tag {name:?} runs from {from} to {to}, but frames are 0 to {last}"));
    }
    let mut order: Vec<_> = (*from..=*to).collect();
    if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
        order.reverse();
    }
    let passes: usize = match repeat {
        None => Some(0),
        Some(Value::String(count)) => count.parse().ok(),
        Some(count) => usize::deserialize(count).ok(),
    }
    .filter(|&passes| order.len().saturating_mul(passes) <= MAX_STEPS)
    .ok_or_else(|| {
        format!("the repeat of tag {name:?} is no count, or makes over {MAX_STEPS} frames")
    })?;

    let bounces = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
    if bounces && order.len() > 1 {
        // As in Aseprite, each way is a pass, and the frame at a turn is shown once.
        let way = order.len() - 1;
        let back = order[1..way].iter().rev();
        let steps = if passes == 0 { 2 * way } else { passes * way + 1 };
        order = order.iter().chain(back).copied().cycle().take(steps).collect();
    } else {
        order = order.repeat(passes.max(1));
    }
    let ends_ms = order.iter().scan(0, |end_ms, &index| {
        *end_ms += u32::from(durations_ms[index]);
        Some(*end_ms)
    });
    Ok(SpriteClip {
        cels: order.iter().map(|&index| cels[index]).collect(),
        ends_ms: ends_ms.collect(),
        loops: passes == 0,
    })
}
