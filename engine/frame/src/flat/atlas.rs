//! Finds each frame of a sheet a place in one picture.

use std::cmp::Reverse;

use glam::{IVec2, UVec2};

use super::Sheet;

/// Frames keep their clear margins while they come to no more than this. Icons, tiles and
/// backdrops need them, and are small. A large figure does not, as it stands on its pivot.
const MAX_WHOLE_TEXELS: u64 = 4 << 20;

/// A rectangle of texels, from the top left of a frame's canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn new(min: IVec2, size: UVec2) -> Self {
        Self { min, max: min + size.as_ivec2() }
    }

    pub fn size(self) -> UVec2 {
        (self.max - self.min).as_uvec2()
    }

    pub fn texels(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }
}

/// The part of a frame that is kept, and where in the picture that begins.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub kept: Area,
    pub corner: UVec2,
}

pub(super) struct Atlas {
    pub size: UVec2,
    pub places: Vec<Place>,
}

impl Atlas {
    /// For frames that are each a canvas's size and what is drawn on it. `None` if they cannot fit.
    pub fn of(frames: &[(UVec2, Area)]) -> Option<Self> {
        let whole = |&(size, drawn): &(UVec2, Area)| Area::new(IVec2::ZERO, size).union(drawn);
        let texels: u64 = frames.iter().map(|frame| whole(frame).texels()).sum();
        let with_margins = || Self::of_areas(frames.iter().map(whole).collect());
        (frames.len() == 1 || texels <= MAX_WHOLE_TEXELS)
            .then(with_margins)
            .flatten()
            .or_else(|| Self::of_areas(frames.iter().map(|&(_, drawn)| drawn).collect()))
    }

    fn of_areas(areas: Vec<Area>) -> Option<Self> {
        let side = areas.iter().map(|area| area.texels()).sum::<u64>().isqrt();
        let square = side.min(Sheet::MAX_SIDE.into()) as u32;
        [square, Sheet::MAX_SIDE].into_iter().find_map(|width| Self::in_rows(&areas, width))
    }

    /// From the tallest to the shortest, so that little is wasted.
    fn in_rows(areas: &[Area], width: u32) -> Option<Self> {
        let mut places: Vec<_> =
            areas.iter().map(|&kept| Place { kept, corner: UVec2::ZERO }).collect();
        let mut by_height: Vec<_> = places.iter_mut().collect();
        by_height.sort_by_key(|place| Reverse(place.kept.size().y));
        let (mut next, mut size) = (UVec2::ZERO, UVec2::ZERO);
        for place in by_height {
            if next.x + place.kept.size().x > width {
                next = size.with_x(0);
            }
            place.corner = next;
            size = size.max(next + place.kept.size());
            next.x += place.kept.size().x;
        }
        (size.max_element() <= Sheet::MAX_SIDE).then_some(Self { size, places })
    }
}
