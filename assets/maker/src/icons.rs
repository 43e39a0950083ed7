//! The games' icons: one thing from each, on a rounded tile.

use crate::sprites::canvas::Canvas;
use crate::sprites::palette::{Rgb, mix};

const SIDE: i32 = 32;
const CORNER: i32 = 6;

/// `thing` on a tile that is `lit` in its middle and `dark` at its corners. A small one is doubled.
pub fn tile(thing: &Canvas, [lit, dark]: [Rgb; 2]) -> Canvas {
    let tile = Canvas::from_fn(SIDE, SIDE, |x, y| {
        let [across, down] = [x, y].map(|it| (2 * it + 1 - SIDE).abs());
        let [past_x, past_y] = [across, down].map(|it| (it - (SIDE - 2 * CORNER)).max(0));
        let fraction = (across * across + down * down) as f32 / (SIDE * SIDE) as f32;
        let is_inside = past_x * past_x + past_y * past_y <= 4 * CORNER * CORNER;
        is_inside.then(|| mix(lit, dark, fraction.min(1.0)))
    });
    let thing = thing.outlined();
    let scale = (SIDE - 4) / thing.width.max(thing.height);
    let (width, height) = (thing.width * scale, thing.height * scale);
    let thing = Canvas::from_fn(width, height, |x, y| thing.get(x / scale, y / scale));
    tile.with(&thing, (SIDE - width) / 2, (SIDE - height) / 2)
}
