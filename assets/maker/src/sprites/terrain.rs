//! Rock, brick and the wall behind. Every drawing is cut from one pattern of stones, four tiles
//! square, and differs only in how far each texel is from open air. So any two of them join.

use glam::{IVec2, Vec2};

use super::{
    canvas::{Canvas, chance, wander},
    palette::{self, MOSS, Rgb},
    sheet::{Pivot, SheetBuilder},
};

const TILE: i32 = 16;
const PATTERN_TILES: i32 = 4;
const PATTERN: i32 = TILE * PATTERN_TILES;
/// Further than any edge has an effect.
const DEEP: f32 = 99.0;
const CORNER_RADIUS: f32 = 4.0;

pub struct Masonry {
    ramp: [Rgb; 7],
    /// Which stone a texel of the pattern is part of.
    stone: fn(IVec2) -> IVec2,
    /// How far a stone may stand back from a side or a ceiling, in texels.
    roughness: f32,
    /// The fraction of the stones that sink into the dark, away from an edge.
    sunken: f32,
    /// Whether it is walked on: such have a level, mossy top, lit edges and slopes.
    is_ground: bool,
}

pub const ROCK: Masonry = Masonry {
    ramp: palette::ROCK,
    stone: |at| boulder(at, IVec2::new(5, 7)),
    roughness: 2.0,
    sunken: 0.7,
    is_ground: true,
};

pub const BRICK: Masonry = Masonry {
    ramp: [0x161424, 0x242236, 0x3A364E, 0x514B64, 0x6B647C, 0x8C8398, 0xB3A9B6],
    stone: brick,
    roughness: 0.9,
    sunken: 0.0,
    is_ground: true,
};

pub const WALL: Masonry = Masonry {
    ramp: [0x17263A, 0x1A2B41, 0x1D3047, 0x22394F, 0x284258, 0x284258, 0x284258],
    stone: |at| boulder(at, IVec2::new(4, 5)),
    roughness: 5.0,
    sunken: 0.25,
    is_ground: false,
};

/// How far a texel is from the air, and from the air above it.
type Depths = (f32, f32);
/// From a texel's distance to its tile's nearest side and to the nearest of its top and bottom.
type Edge = fn(Vec2) -> Depths;

const EDGES: [(&str, Edge); 5] = [
    ("fill", |_| (DEEP, DEEP)),
    ("floor", |to| (to.y, to.y)),
    ("wall", |to| (to.x, DEEP)),
    ("outer", |to| {
        let past = (CORNER_RADIUS - to).max(Vec2::ZERO);
        let rounded = if past.min_element() > 0.0 { CORNER_RADIUS - past.length() } else { DEEP };
        (rounded.min(to.min_element()), rounded.min(to.y))
    }),
    ("inner", |to| (to.length(), to.length())),
];

impl Masonry {
    pub fn sheet(&self) -> SheetBuilder {
        let mut sheet = SheetBuilder::default();
        let side = TILE as f32;
        for (name, edge) in EDGES {
            self.add(&mut sheet, name, |at| {
                let (to_air, to_top) = edge(at.min(side - at));
                (to_air, if at.y < side * 0.5 { to_top } else { DEEP })
            });
        }
        if self.is_ground {
            // Between the upright and the true distance, to meet both the moss beside and below.
            let slope = |drop: f32| ((drop + 0.5) * 0.85, (drop + 0.5) * 0.85);
            self.add(&mut sheet, "slope_up", |at| slope(at.y + at.x - side));
            self.add(&mut sheet, "slope_down", |at| slope(at.y - at.x));
        }
        sheet
    }

    fn add(&self, sheet: &mut SheetBuilder, name: &str, depths: impl Fn(Vec2) -> Depths) {
        let tiles = (0..PATTERN_TILES * PATTERN_TILES).map(|index| {
            let corner = IVec2::new(index % PATTERN_TILES, index / PATTERN_TILES) * TILE;
            Canvas::from_fn(TILE, TILE, |x, y| {
                let at = IVec2::new(x, y);
                self.texel(corner + at, depths(at.as_vec2() + 0.5))
            })
        });
        sheet.still(name, Pivot::Tile, tiles);
    }

    fn texel(&self, at: IVec2, (to_air, to_top): Depths) -> Option<Rgb> {
        if to_air < 0.0 {
            return None;
        }
        if self.is_ground
            && let Some(moss) = moss(at, to_top)
        {
            return Some(moss);
        }
        let stone = (self.stone)(at);
        let luck = |seed| chance(stone.x, stone.y, seed);
        let ends = |x, y| (self.stone)(at + IVec2::new(x, y)) != stone;
        let is_crack = ends(1, 0) || ends(0, 1);
        let inside = to_air - (luck(1) * self.roughness).floor() - f32::from(is_crack);
        if inside < 0.0 {
            return None;
        }
        if inside < 1.0 {
            return Some(self.ramp[0]);
        }
        let lit = match to_air + luck(2) * 2.0 {
            ..6.0 if self.is_ground => 2,
            ..8.5 if self.is_ground => 1,
            _ => 0,
        };
        let is_sunken = lit == 0 && luck(3) < self.sunken;
        let body = if is_sunken {
            1
        } else {
            2 + lit + usize::from(lit == 0 && luck(4) > 0.6 + self.sunken)
        };
        let is_pitted = chance(at.x / 2, at.y, 5) > 0.95;
        let shade = if is_crack {
            usize::from(lit > 0 || chance(stone.x, at.y / 4, 6) < self.sunken)
        } else if is_sunken {
            body + usize::from(ends(0, -1) && luck(7) > 0.5)
        } else if ends(0, -1) || (lit > 0 && ends(-1, 0)) {
            body + 1
        } else {
            body - usize::from(ends(0, 2) || ends(2, 1) || is_pitted)
        };
        Some(self.ramp[shade])
    }
}

/// A bright lip, and tongues that hang from it.
fn moss(at: IVec2, to_top: f32) -> Option<Rgb> {
    let thickness = 2.2 + 2.2 * wander(at.x, PATTERN, 22, 1) + 2.0 * wander(at.x, PATTERN, 6, 2);
    let shade = match to_top {
        depth if depth > thickness + 1.0 => return None,
        depth if depth > thickness => return Some(palette::ROCK[0]),
        depth if depth < 0.6 + wander(at.x, PATTERN, 26, 3) * 1.3 => 3,
        depth if depth < thickness * 0.55 => 2,
        depth if depth < thickness - 1.0 => 1,
        _ => 0,
    };
    Some(MOSS[shade])
}

/// The nearest of a scatter of points, one to each cell of a grid over the pattern.
fn boulder(at: IVec2, cells: IVec2) -> IVec2 {
    let at = (at.rem_euclid(IVec2::splat(PATTERN)) * cells).as_vec2() / PATTERN as f32;
    let distance = |cell: IVec2| {
        let IVec2 { x, y } = cell.rem_euclid(cells);
        let point = cell.as_vec2() + Vec2::new(chance(x, y, 11), 0.15 + 0.7 * chance(x, y, 12));
        point.distance_squared(at)
    };
    let around = (0..9).map(|index| at.as_ivec2() + IVec2::new(index % 3, index / 3) - 1);
    let nearest = around.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    nearest.unwrap_or_default().rem_euclid(cells)
}

fn brick(at: IVec2) -> IVec2 {
    const COURSE: i32 = 8;
    let course = at.y.rem_euclid(PATTERN) / COURSE;
    let shift = course % 2 * COURSE + 3 + (chance(course, 0, 13) * 3.0) as i32;
    IVec2::new((at.x + shift).rem_euclid(PATTERN) / TILE, course)
}
