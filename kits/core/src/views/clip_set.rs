//! A sheet's clips by what they show and which way they face, such as `walk_left`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use gw_frame::{Sheet, SpriteClip};

/// Which way a sprite faces in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Direction {
    #[default]
    Down,
    Up,
    Left,
    Right,
}

impl Direction {
    const SUFFIXES: [(Self, &str); 4] =
        [(Self::Down, "_down"), (Self::Up, "_up"), (Self::Left, "_left"), (Self::Right, "_right")];

    /// The direction nearest to `facing`, which is `[x, z]`. Near a diagonal it is kept, so as not to flutter.
    pub fn turned_to(self, facing: Vec2) -> Self {
        const HYSTERESIS: f32 = 1.2;
        let bias =
            if matches!(self, Self::Left | Self::Right) { HYSTERESIS } else { HYSTERESIS.recip() };
        match (facing.x.abs() * bias > facing.y.abs(), facing.x < 0.0, facing.y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }
}

/// The clips that show one thing. It is never empty.
#[derive(Clone, Default)]
pub(super) struct DirectionalClip {
    plain: Option<SpriteClip>,
    by_direction: [Option<SpriteClip>; 4],
}

impl DirectionalClip {
    /// The best clip for one who faces `direction` and last leant west or east, and whether to mirror it.
    pub fn facing(&self, direction: Direction, is_westward: bool) -> Option<(&SpriteClip, bool)> {
        let drawn =
            |direction: Direction| Some((self.by_direction[direction as usize].as_ref()?, false));
        let (side, other) = if is_westward {
            (Direction::Left, Direction::Right)
        } else {
            (Direction::Right, Direction::Left)
        };
        let sideways = || drawn(side).or_else(|| drawn(other).map(|(clip, _)| (clip, true)));
        let plain = || self.plain.as_ref().map(|clip| (clip, is_westward));
        match direction {
            Direction::Left | Direction::Right => sideways().or_else(plain),
            Direction::Down | Direction::Up => drawn(direction).or_else(plain).or_else(sideways),
        }
        .or_else(|| drawn(Direction::Down))
        .or_else(|| drawn(Direction::Up))
    }

    /// The clip for a side view, which mirrors it as it likes.
    pub fn side_on(&self) -> Option<&SpriteClip> {
        self.plain.as_ref().or_else(|| Some(self.facing(Direction::Right, false)?.0))
    }
}

pub(super) struct ClipSet {
    pub sheet: Arc<Sheet>,
    clips: BTreeMap<String, DirectionalClip>,
}

impl ClipSet {
    /// `walk_left` is one direction of `walk`, and may be asked for by its whole name too.
    pub fn new(sheet: Arc<Sheet>) -> Self {
        let mut clips = BTreeMap::<String, DirectionalClip>::new();
        for name in sheet.clip_names() {
            let clip = sheet.clip(name).cloned();
            for (direction, suffix) in Direction::SUFFIXES {
                if let Some(stem) = name.strip_suffix(suffix) {
                    clips.entry(stem.into()).or_default().by_direction[direction as usize] =
                        clip.clone();
                    clips.entry(name.into()).or_default().by_direction.fill(clip.clone());
                }
            }
            clips.entry(name.into()).or_default().plain = clip;
        }
        Self { sheet, clips }
    }

    pub fn get(&self, name: &str) -> Option<&DirectionalClip> {
        self.clips.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.clips.keys().map(String::as_str)
    }
}
