//! A sheet's clips by what they show and which way they face, such as `walk_left`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use gw_frame::{Sheet, SpriteClip, find_spelling, words_of};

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
    const WORDS: [(Self, &[&str]); 4] = [
        (Self::Down, &["down", "south", "front", "d", "s"]),
        (Self::Up, &["up", "north", "back", "u", "n"]),
        (Self::Left, &["left", "west", "l", "w"]),
        (Self::Right, &["right", "east", "side", "r", "e"]),
    ];

    pub fn called(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(_, words)| words.contains(&word)).map(|&(direction, _)| direction)
    }

    /// The direction that a clip's name gives, and the rest of it: `walk`, for `WalkLeft`,
    /// `left_walk` or `walkleft`.
    fn split(name: &str) -> Option<(Self, String)> {
        let mut words = words_of(name);
        let apart = words.iter().rposition(|word| Self::called(word).is_some());
        if let Some(at) = apart.filter(|_| words.len() > 1) {
            return Some((Self::called(&words.remove(at))?, words.join("_")));
        }
        let joined = words.join("_");
        Self::WORDS.iter().find_map(|(direction, words)| {
            let stem = joined.strip_suffix(words[0]).filter(|stem| !stem.is_empty())?;
            Some((*direction, stem.into()))
        })
    }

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
            clips.entry(name.into()).or_default().plain = sheet.clip(name).cloned();
        }
        let directed = sheet.clip_names().filter_map(|name| Some((name, Direction::split(name)?)));
        for (name, (direction, stem)) in directed {
            let clip = sheet.clip(name).cloned();
            let stem = spelt(&clips, &stem).map_or(stem.clone(), |(known, _)| known.clone());
            let place = &mut clips.entry(stem).or_default().by_direction[direction as usize];
            // `pickup` and `look_back` may be clips of their own, and are then mirrored as any is.
            let words = words_of(name);
            let is_sure = words.len() > 1
                && Direction::WORDS
                    .iter()
                    .any(|(_, it)| words.last().is_some_and(|last| last == it[0]));
            if is_sure || place.is_none() {
                place.clone_from(&clip);
            }
            if is_sure {
                clips.entry(name.into()).or_default().by_direction.fill(clip);
            }
        }
        Self { sheet, clips }
    }

    pub fn get(&self, name: &str) -> Option<&DirectionalClip> {
        spelt(&self.clips, name).map(|(_, clip)| clip)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.clips.keys().map(String::as_str)
    }
}

fn spelt<'a, T>(clips: &'a BTreeMap<String, T>, name: &str) -> Option<(&'a String, &'a T)> {
    let other = || clips.iter().nth(find_spelling(name, clips.keys().map(String::as_str))?);
    clips.get_key_value(name).or_else(other)
}
