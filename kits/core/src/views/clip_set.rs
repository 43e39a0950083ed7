//! A sheet's clips by what they show and which way they face, such as `walk_left`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use gw_frame::{Sheet, SpriteClip};

/// Which way a sprite faces in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Way {
    #[default]
    Down,
    Up,
    Left,
    Right,
}

impl Way {
    const SUFFIXES: [(Self, &str); 4] =
        [(Self::Down, "_down"), (Self::Up, "_up"), (Self::Left, "_left"), (Self::Right, "_right")];

    /// The way nearest to `facing`, which is `[x, z]`. Near a diagonal it is kept, so as not to flutter.
    pub fn turned_to(self, facing: Vec2) -> Self {
        const LOYALTY: f32 = 1.2;
        let bias = if matches!(self, Self::Left | Self::Right) { LOYALTY } else { LOYALTY.recip() };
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
pub(super) struct Turns {
    plain: Option<SpriteClip>,
    by_way: [Option<SpriteClip>; 4],
}

impl Turns {
    /// The best clip for one who faces `way` and last leant west or east, and whether to mirror it.
    pub fn facing(&self, way: Way, is_westward: bool) -> Option<(&SpriteClip, bool)> {
        let drawn = |way: Way| Some((self.by_way[way as usize].as_ref()?, false));
        let (side, other) =
            if is_westward { (Way::Left, Way::Right) } else { (Way::Right, Way::Left) };
        let sideways = || drawn(side).or_else(|| drawn(other).map(|(clip, _)| (clip, true)));
        let plain = || self.plain.as_ref().map(|clip| (clip, is_westward));
        match way {
            Way::Left | Way::Right => sideways().or_else(plain),
            Way::Down | Way::Up => drawn(way).or_else(plain).or_else(sideways),
        }
        .or_else(|| drawn(Way::Down))
        .or_else(|| drawn(Way::Up))
    }

    /// The clip for a side view, which mirrors it as it likes.
    pub fn side_on(&self) -> Option<&SpriteClip> {
        self.plain.as_ref().or_else(|| Some(self.facing(Way::Right, false)?.0))
    }
}

pub(super) struct ClipSet {
    pub sheet: Arc<Sheet>,
    turns: BTreeMap<String, Turns>,
}

impl ClipSet {
    /// `walk_left` is one way of `walk`, and may be asked for by its whole name too.
    pub fn new(sheet: Arc<Sheet>) -> Self {
        let mut turns = BTreeMap::<String, Turns>::new();
        for name in sheet.clip_names() {
            let clip = sheet.clip(name).cloned();
            for (way, suffix) in Way::SUFFIXES {
                if let Some(stem) = name.strip_suffix(suffix) {
                    turns.entry(stem.into()).or_default().by_way[way as usize] = clip.clone();
                    turns.entry(name.into()).or_default().by_way.fill(clip.clone());
                }
            }
            turns.entry(name.into()).or_default().plain = clip;
        }
        Self { sheet, turns }
    }

    pub fn get(&self, name: &str) -> Option<&Turns> {
        self.turns.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.turns.keys().map(String::as_str)
    }
}
