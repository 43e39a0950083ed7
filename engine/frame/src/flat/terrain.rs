//! Edges that join. Each quarter of a tile looks at its three neighbours, and is cut from one of
//! five drawings: together they make all 47 shapes that a tile can have.

use glam::{IVec2, UVec2, Vec2};

use super::{Cel, Sheet, SheetError, Sprite, SpriteClip};

/// Which of the eight tiles round one are of a piece with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbours([[bool; 3]; 3]);

impl Neighbours {
    /// Asks `joins` about each tile round `tile`.
    pub fn of(tile: IVec2, mut joins: impl FnMut(IVec2) -> bool) -> Self {
        Self([-1, 0, 1].map(|y| [-1, 0, 1].map(|x| joins(tile.saturating_add(IVec2::new(x, y))))))
    }

    /// The drawing for the quarter that lies `toward` a corner, such as (-1, 1) for the top left.
    pub fn join(self, toward: IVec2) -> Join {
        let [x, y] = (toward.signum() + 1).to_array().map(|step| step as usize);
        match (self.0[1][x], self.0[y][1], self.0[y][x]) {
            (true, true, true) => Join::Fill,
            (true, true, false) => Join::Inner,
            (true, false, _) => Join::Floor,
            (false, true, _) => Join::Wall,
            (false, false, _) => Join::Outer,
        }
    }
}

/// One of a terrain's five drawings, each a whole tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// No edge.
    Fill,
    /// Open above and below.
    Floor,
    /// Open to the left and right.
    Wall,
    /// Open on every side.
    Outer,
    /// Open only at the four corners.
    Inner,
}

impl Join {
    /// The clip of a terrain's sheet that holds this drawing's variants.
    pub const fn clip_name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Outer => "outer",
            Self::Inner => "inner",
        }
    }
}

/// The drawings of a terrain's sheet. A tile is a metre, and `tile` is its bottom left corner.
#[derive(Clone, Debug)]
pub struct Terrain([SpriteClip; 5]);

impl Terrain {
    /// Finds the clip of every [`Join`].
    pub fn new(sheet: &Sheet) -> Result<Self, SheetError> {
        use Join::{Fill, Floor, Inner, Outer, Wall};
        let clip = |join: Join| {
            let name = join.clip_name();
            sheet.clip(name).cloned().ok_or_else(|| SheetError::NoClip(name.into()))
        };
        Ok(Self([clip(Fill)?, clip(Floor)?, clip(Wall)?, clip(Outer)?, clip(Inner)?]))
    }

    /// The sprites of one tile: four quarters, or one if they are all of the same drawing.
    pub fn tile(&self, tile: IVec2, neighbours: Neighbours) -> impl Iterator<Item = Sprite> {
        let corners = [(-1, 1), (1, 1), (-1, -1), (1, -1)].map(IVec2::from);
        let joins = corners.map(|toward| neighbours.join(toward));
        let is_whole = joins.iter().all(|&join| join == joins[0]);
        let pieces = corners.into_iter().zip(joins).map(move |(toward, join)| {
            let whole = self.0[join as usize].tile(tile);
            if is_whole { whole } else { Sprite { cel: quarter(whole.cel, toward), ..whole } }
        });
        pieces.take(if is_whole { 1 } else { 4 })
    }
}

impl SpriteClip {
    /// One of its cels as a tile, chosen by position. A square number of cels is one pattern, in
    /// rows from the top, that repeats: 16 cels cover 4 × 4 tiles. Any other number is scattered.
    pub fn tile(&self, tile: IVec2) -> Sprite {
        let count = self.cels.len() as i32;
        let side = count.isqrt();
        let index = if side * side == count {
            (side - 1 - tile.y.rem_euclid(side)) * side + tile.x.rem_euclid(side)
        } else {
            let mixed = tile.x.wrapping_mul(0x2C1B_3C6D) ^ tile.y.wrapping_mul(0x297A_2D39);
            ((mixed ^ (mixed >> 15)).wrapping_mul(0x45D9_F3B5) >> 16).rem_euclid(count)
        };
        let cel = self.cels[index as usize];
        Sprite::new(Cel { pivot: Vec2::new(0.0, cel.size.y as f32), ..cel }, tile.as_vec2())
    }
}

fn quarter(whole: Cel, toward: IVec2) -> Cel {
    let (half, is_far) = (whole.size / 2, (toward * IVec2::new(1, -1)).cmpgt(IVec2::ZERO));
    let skipped = UVec2::select(is_far, half, UVec2::ZERO);
    Cel {
        corner: whole.corner + skipped,
        size: UVec2::select(is_far, whole.size - half, half),
        pivot: whole.pivot - skipped.as_vec2(),
        ..whole
    }
}
