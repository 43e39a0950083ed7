//! The JSON that Aseprite exports beside a sheet. Keys that we have no use for are ignored.

use glam::{IVec2, UVec2};
use serde::Deserialize;
use serde_json::Value;

use super::sheet::{Cel, Layout, SpriteClip, foot_of};

const MAX_BYTES: usize = 4 << 20;
const MAX_FRAMES: usize = 4096;
const MAX_TAGS: usize = 512;
/// Aseprite's own default.
const USUAL_DURATION_MS: u16 = 100;

#[derive(Deserialize)]
struct File {
    /// A list, or an object keyed by name.
    frames: Value,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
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
    let File { frames, meta } = serde_json::from_slice(json).map_err(|cause| cause.to_string())?;
    let frames: Vec<_> = match frames {
        Value::Array(list) => list.into_iter().map(|frame| (None, frame)).collect(),
        Value::Object(named) => named.into_iter().map(|(name, it)| (Some(name), it)).collect(),
        _ => return Err("\"frames\" is neither a list nor an object".into()),
    };
    if !(1..=MAX_FRAMES).contains(&frames.len()) || meta.frame_tags.len() > MAX_TAGS {
        return Err(format!("there must be 1 to {MAX_FRAMES} frames and at most {MAX_TAGS} tags"));
    }
    let mut slices = meta.slices.iter().map(|slice| &slice.keys[..]);
    let keys = slices.find(|keys| keys.iter().any(|key| key.pivot.is_some())).unwrap_or_default();

    let (mut layout, mut durations_ms) = (Layout::default(), Vec::new());
    for (index, (name, frame)) in frames.into_iter().enumerate() {
        let frame = Frame::deserialize(frame).map_err(|cause| format!("frame {index}: {cause}"))?;
        let key = keys[..keys.partition_point(|key| key.frame <= index)].last();
        layout.cels.push(cel(&frame, index, key, picture)?);
        layout.names.extend(name.or(frame.filename).map(|name| (name, index)));
        durations_ms.push(frame.duration.unwrap_or(USUAL_DURATION_MS).max(1));
    }
    for tag in meta.frame_tags {
        let clip = clip(&tag, &layout.cels, &durations_ms)?;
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
    if matches!(direction, Direction::Pingpong | Direction::PingpongReverse) {
        let back: Vec<_> = order[1..].iter().rev().skip(1).copied().collect();
        order.extend(back);
    }
    let ends_ms = order.iter().scan(0, |end_ms, &index| {
        *end_ms += u32::from(durations_ms[index]);
        Some(*end_ms)
    });
    Ok(SpriteClip {
        cels: order.iter().map(|&index| cels[index]).collect(),
        ends_ms: ends_ms.collect(),
        loops: repeat.as_ref().is_none_or(|count| count == "0" || count == 0),
    })
}
