//! A sprite's frames, tags and slices, whichever kind of file they came from, as cels and clips.

use glam::{IVec2, UVec2};
use serde::Deserialize;

use crate::flat::atlas::Place;
use crate::flat::sheet::{Cel, Layout, SpriteClip, foot_of};

const MAX_FRAMES: usize = 4096;
pub(super) const MAX_TAGS: usize = 512;
/// A tag's repeats may come to this many frames.
const MAX_STEPS: usize = 4 * MAX_FRAMES;
/// The clip of a sheet with no tags, which is one animation.
pub(super) const UNTAGGED: &str = "idle";

pub(super) struct Frame {
    pub name: Option<String>,
    pub canvas: UVec2,
    /// On the canvas.
    pub pivot: Option<IVec2>,
    pub duration_ms: u16,
}

#[derive(Clone)]
pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub count: usize,
    pub direction: Direction,
    /// With 0 it never ends.
    pub passes: usize,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

pub(super) struct Slice {
    pub name: String,
    /// The frame from which each holds, and the pivot that it puts on the canvas.
    pub keys: Vec<(usize, Option<IVec2>)>,
}

impl Tag {
    pub fn looping(name: &str, first: usize, count: usize) -> Self {
        Self { name: name.into(), first, count, direction: Direction::Forward, passes: 0 }
    }
}

impl Slice {
    pub fn has_pivot(&self) -> bool {
        self.keys.iter().any(|(_, pivot)| pivot.is_some())
    }

    pub fn pivot(&self, frame: usize) -> Option<IVec2> {
        self.keys[..self.keys.partition_point(|&(from, _)| from <= frame)].last()?.1
    }

    pub fn omission(&self) -> String {
        format!("the slice {:?}", self.name)
    }
}

pub(super) fn check_counts(frames: usize, tags: usize) -> Result<(), String> {
    if (1..=MAX_FRAMES).contains(&frames) && tags <= MAX_TAGS {
        return Ok(());
    }
    Err(format!("there must be 1 to {MAX_FRAMES} frames and at most {MAX_TAGS} tags"))
}

pub(super) struct Timeline {
    pub frames: Vec<Frame>,
    /// How many of them, from the first, are played. The rest are single layers of those.
    pub length: usize,
    pub tags: Vec<Tag>,
    /// Clips that loop through frames which they list by name.
    pub lists: Vec<(String, Vec<String>)>,
    pub omissions: Vec<String>,
}

impl Timeline {
    pub fn into_layout(self, places: &[Place]) -> Result<Layout, String> {
        let Self { frames, length, mut tags, lists, omissions } = self;
        let has_tags = !tags.is_empty() || !lists.is_empty();
        let mut layout = Layout { omissions, has_tags, ..Layout::default() };
        for (index, (frame, &Place { kept, corner })) in frames.iter().zip(places).enumerate() {
            let pivot = frame.pivot.map_or(foot_of(frame.canvas), |pivot| pivot.as_vec2());
            let pivot = pivot - kept.min.as_vec2();
            layout.cels.push(Cel { corner, size: kept.size(), pivot, index });
            if let Some(name) = frame.name.as_ref().filter(|name| !name.is_empty())
                && *layout.names.entry(name.clone()).or_insert(index) != index
            {
                layout.omissions.push(format!("the name of frame {index}, as {name:?} is taken"));
            }
        }
        if !has_tags && length > 1 && !layout.names.contains_key(UNTAGGED) {
            tags.push(Tag::looping(UNTAGGED, 0, length));
        }
        for tag in tags {
            if tag.count == 0 {
                layout.omissions.push(format!("the tag {:?}, which has no frames", tag.name));
            } else if layout.clips.contains_key(&tag.name) {
                layout.omissions.push(format!("a second tag called {:?}", tag.name));
            } else {
                let clip = clip(&tag, &layout.cels[..length], &frames)?;
                layout.clips.insert(tag.name, clip);
            }
        }
        for (name, list) in lists {
            let order: Option<Vec<_>> =
                list.iter().map(|it| layout.names.get(it).copied()).collect();
            match order.filter(|order| (1..=MAX_STEPS).contains(&order.len())) {
                Some(order) => {
                    layout.clips.insert(name, timed(&order, true, &layout.cels, &frames));
                }
                None => layout.omissions.push(format!(
                    "the animation {name:?}, which must list 1 to {MAX_STEPS} of this sheet's frames"
                )),
            }
        }
        Ok(layout)
    }
}

fn clip(tag: &Tag, cels: &[Cel], frames: &[Frame]) -> Result<SpriteClip, String> {
    let &Tag { ref name, first, count, direction, passes } = tag;
    if first + count > cels.len() {
        let (to, last) = (first + count - 1, cels.len() - 1);
        return Err(format!("tag {name:?} runs from {first} to {to}, but frames are 0 to {last}"));
    }
    if count.saturating_mul(passes) > MAX_STEPS {
        return Err(format!("the repeat of tag {name:?} makes over {MAX_STEPS} frames"));
    }
    let mut order: Vec<_> = (first..first + count).collect();
    if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
        order.reverse();
    }
    let bounces = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
    if bounces && count > 1 {
        // As in Aseprite, each way is a pass, and the frame at a turn is shown once.
        let way = count - 1;
        let back = order[1..way].iter().rev();
        let steps = if passes == 0 { 2 * way } else { passes * way + 1 };
        order = order.iter().chain(back).copied().cycle().take(steps).collect();
    } else {
        order = order.repeat(passes.max(1));
    }
    Ok(timed(&order, passes == 0, cels, frames))
}

fn timed(order: &[usize], loops: bool, cels: &[Cel], frames: &[Frame]) -> SpriteClip {
    let ends_ms = order.iter().scan(0, |end_ms, &index| {
        *end_ms += u32::from(frames[index].duration_ms.max(1));
        Some(*end_ms)
    });
    SpriteClip {
        cels: order.iter().map(|&index| cels[index]).collect(),
        ends_ms: ends_ms.collect(),
        loops,
    }
}
