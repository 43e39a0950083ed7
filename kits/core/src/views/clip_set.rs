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
        (
            Self::Down,
            &["down", "south", "front", "d", "s", "forward", "forwards", "fwd", "vertical"],
        ),
        (Self::Up, &["up", "north", "back", "u", "n", "backward", "backwards", "bwd"]),
        (Self::Left, &["left", "west", "l", "w"]),
        (Self::Right, &["right", "east", "side", "r", "e", "horizontal", "sideways"]),
    ];

    /// In a clip with no fellow that faces another way, these say only how the figure moves.
    const MANNERS: [&str; 6] = ["forward", "forwards", "fwd", "backward", "backwards", "bwd"];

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

/// The quarter that a sprite faces into.
#[derive(Clone, Copy, Default)]
pub(super) struct Lean {
    pub is_westward: bool,
    pub is_northward: bool,
}

impl Lean {
    /// In the order of their [`index`](Self::index).
    const WORDS: [[&str; 6]; 4] = [
        ["se", "southeast", "dr", "downright", "rightdown", "frontright"],
        ["sw", "southwest", "dl", "downleft", "leftdown", "frontleft"],
        ["ne", "northeast", "ur", "upright", "rightup", "backright"],
        ["nw", "northwest", "ul", "upleft", "leftup", "backleft"],
    ];

    fn index(self) -> usize {
        2 * usize::from(self.is_northward) + usize::from(self.is_westward)
    }

    /// The index of the diagonal that a name gives, and the rest: `walk`, for `walk_se` or `WalkDownRight`.
    fn split(name: &str) -> Option<(usize, String)> {
        let words = words_of(name);
        let mut spans = (0..words.len()).flat_map(|at| [at..at + 2, at..at + 1]);
        spans.find_map(|span| {
            let joined = words.get(span.clone()).filter(|it| it.len() < words.len())?.concat();
            let index = Self::WORDS.iter().position(|it| it.contains(&joined.as_str()))?;
            Some((index, [&words[..span.start], &words[span.end..]].concat().join("_")))
        })
    }
}

/// The clips that show one thing. It is never empty.
#[derive(Clone, Default)]
pub(super) struct DirectionalClip {
    plain: Option<SpriteClip>,
    by_direction: [Option<SpriteClip>; 4],
    by_diagonal: [Option<SpriteClip>; 4],
}

impl DirectionalClip {
    /// The best clip for one who faces `direction` and leans that way, and whether to mirror it.
    pub fn facing(&self, direction: Direction, lean: Lean) -> Option<(&SpriteClip, bool)> {
        let Lean { is_westward, is_northward } = lean;
        let diagonal = |is_northward| {
            let drawn =
                |is_westward| self.by_diagonal[Lean { is_westward, is_northward }.index()].as_ref();
            let mirrored = || Some((drawn(!is_westward)?, true));
            drawn(is_westward).map(|clip| (clip, false)).or_else(mirrored)
        };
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
            Direction::Left | Direction::Right => {
                sideways().or_else(|| diagonal(is_northward)).or_else(plain)
            }
            Direction::Down | Direction::Up => (drawn(direction))
                .or_else(|| diagonal(direction == Direction::Up))
                .or_else(plain)
                .or_else(sideways),
        }
        .or_else(|| drawn(Direction::Down))
        .or_else(|| drawn(Direction::Up))
        .or_else(|| diagonal(false))
        .or_else(|| diagonal(true))
    }

    /// The clip for a side view, which mirrors it as it likes.
    pub fn side_on(&self) -> Option<&SpriteClip> {
        self.plain.as_ref().or_else(|| Some(self.facing(Direction::Right, Lean::default())?.0))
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
        let mut directed = Vec::new();
        for name in sheet.clip_names() {
            if let Some((index, stem)) = Lean::split(name) {
                let clip = sheet.clip(name).cloned();
                entry(&mut clips, &stem).by_diagonal[index].clone_from(&clip);
                entry(&mut clips, name).by_direction.fill(clip);
            } else if let Some((direction, stem)) = Direction::split(name) {
                directed.push((name, direction, stem));
            }
        }
        for &(name, direction, ref stem) in &directed {
            let words = words_of(name);
            let has = |these: &[&str]| words.iter().any(|word| these.contains(&word.as_str()));
            let has_fellow = || directed.iter().any(|it| it.1 != direction && it.2 == *stem);
            if has(&Direction::MANNERS) && !has_fellow() {
                continue;
            }
            let clip = sheet.clip(name).cloned();
            let by_direction = &mut entry(&mut clips, stem).by_direction;
            if has(&["vertical"]) && by_direction[Direction::Up as usize].is_none() {
                by_direction[Direction::Up as usize].clone_from(&clip);
            }
            let place = &mut by_direction[direction as usize];
            // `pickup` and `look_back` may be clips of their own, and are then mirrored as any is.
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

fn entry<'a>(
    clips: &'a mut BTreeMap<String, DirectionalClip>,
    name: &str,
) -> &'a mut DirectionalClip {
    let name = spelt(clips, name).map_or(name, |(known, _)| known).to_owned();
    clips.entry(name).or_default()
}

fn spelt<'a, T>(clips: &'a BTreeMap<String, T>, name: &str) -> Option<(&'a String, &'a T)> {
    let other = || clips.iter().nth(find_spelling(name, clips.keys().map(String::as_str))?);
    clips.get_key_value(name).or_else(other)
}
