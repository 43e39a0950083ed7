//! A small picture in which each texel is a colour or clear, with y down.

use std::path::Path;

use super::palette::{self, OUTLINE, Rgb};
use crate::Result;

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    texels: Vec<Option<Rgb>>,
}

impl Canvas {
    pub fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Option<Rgb>) -> Self {
        let texels = (0..width * height).map(|at| color(at % width, at / width)).collect();
        Self { width, height, texels }
    }

    pub fn clear(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| None)
    }

    /// Rows of the palette's letters, with white space between them.
    pub fn grid(letters: &str) -> Self {
        let rows: Vec<_> = letters.split_whitespace().map(str::as_bytes).collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        Self::from_fn(width as i32, rows.len() as i32, |x, y| {
            palette::of(char::from(*rows[y as usize].get(x as usize)?))
        })
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Rgb> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| self.texels[(y * self.width + x) as usize])?
    }

    /// Lays another over it, with its top left corner at `left` and `top`.
    pub fn with(&self, other: &Self, left: i32, top: i32) -> Self {
        self.map(|x, y| other.get(x - left, y - top).or(self.get(x, y)))
    }

    pub fn map(&self, color: impl Fn(i32, i32) -> Option<Rgb>) -> Self {
        Self::from_fn(self.width, self.height, color)
    }

    pub fn mirrored(&self) -> Self {
        self.map(|x, y| self.get(self.width - 1 - x, y))
    }

    /// Changes each letter of `from` to the one at the same place in `to`.
    pub fn swapped(&self, from: &str, to: &str) -> Self {
        self.map(|x, y| {
            let color = self.get(x, y);
            let found = from.chars().zip(to.chars()).find(|&(from, _)| palette::of(from) == color);
            found.map_or(color, |(_, to)| palette::of(to))
        })
    }

    /// With a dark line round it, and so a texel larger on every side.
    pub fn outlined(&self) -> Self {
        Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let beside = [(x - 2, y - 1), (x, y - 1), (x - 1, y - 2), (x - 1, y)];
            let touches = beside.iter().any(|&(x, y)| self.get(x, y).is_some());
            self.get(x - 1, y - 1).or(touches.then_some(OUTLINE))
        })
    }

    pub fn picture(&self) -> image::RgbaImage {
        image::RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let color = self.get(x as i32, y as i32);
            image::Rgba(color.map_or([0; 4], |rgb| (rgb << 8 | 0xFF).to_be_bytes()))
        })
    }

    pub fn write(&self, path: &Path) -> Result {
        Ok(self.picture().save(path)?)
    }
}

/// A number from 0 to 1 that depends on the three given, in no way that the eye can follow.
pub fn chance(x: i32, y: i32, seed: i32) -> f32 {
    let stir = |bits: u32, more: i32| {
        let bits = (bits ^ more as u32).wrapping_add(0x7F4A_7C15).wrapping_mul(0x9E37_79B1);
        bits ^ (bits >> 15)
    };
    ([seed, x, y, 0].into_iter().fold(0, stir) >> 8) as f32 / (1 << 24) as f32
}

/// A line that wanders from 0 to 1, turning `bends` times before it repeats after `period`.
pub fn wander(at: i32, period: i32, bends: i32, seed: i32) -> f32 {
    let along = at.rem_euclid(period) * bends;
    let (bend, fraction) = (along / period, (along % period) as f32 / period as f32);
    let [from, to] = [bend, (bend + 1) % bends].map(|bend| chance(bend, bends, seed));
    from + (to - from) * fraction
}
