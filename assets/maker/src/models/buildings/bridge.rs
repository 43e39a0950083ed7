//! The footbridge. Walkers follow [`deck_y`], so the planks' tops keep to it.

use crate::models::palette::*;
use crate::models::toolkit::*;

const HALF_SPAN_M: f32 = 3.5;
const WIDTH_M: f32 = 2.6;
const RAIL_Z: f32 = 1.22;

fn deck_y(x: f32) -> f32 {
    0.55 - 0.5 * (x / HALF_SPAN_M).powi(2)
}

pub fn bridge() -> Mesh {
    const PLANKS: usize = 18;
    const THICK_M: f32 = 0.14;
    let each = 2.0 * HALF_SPAN_M / PLANKS as f32;
    let plank = |i| {
        let x = (i as f32 + 0.5) * each - HALF_SPAN_M;
        let slope = libm::atan2f(deck_y(x + 0.5) - deck_y(x - 0.5), 1.0).to_degrees();
        let board = slab([each - 0.015, THICK_M, WIDTH_M], 0.035, PLANK.lerp(PLANK_PALE, 0.4));
        let laid = board.varied(0.2, i).at(0.0, -THICK_M / 2.0, 0.06 * jitter(i, 1));
        laid.yaw(jitter(i, 2)).roll(slope).at(x, deck_y(x), 0.0)
    };
    let bed = sheet(2, 9, |row, column| {
        let x = (fraction(column, 4) - 1.0) * HALF_SPAN_M;
        (vec3(x, deck_y(x) - 0.1, [RAIL_Z, -RAIL_Z][row]), TIMBER * 0.4)
    });
    let abutment = block([0.9, 1.0, 3.0], 0.14, STONE).at(HALF_SPAN_M - 0.25, -0.53, 0.0);
    Mesh::many(PLANKS, plank)
        + bed
        + side().at(0.0, 0.0, RAIL_Z).front_and_back()
        + abutment.paired()
}

fn side() -> Mesh {
    const POSTS: usize = 5;
    let post_x = |i| (fraction(i, POSTS - 1) * 2.0 - 1.0) * (HALF_SPAN_M - 0.25);
    let post = |i| {
        let top = vec3(post_x(i), deck_y(post_x(i)) + 0.95, 0.03 * jitter(i, 7));
        beam(vec3(top.x, -1.5, 0.0), top, 0.2, TIMBER * 0.6).graded(TIMBER * 1.5)
            + ball(6, [0.13, 0.11, 0.13], PLANK).moved(top + Vec3::Y * 0.06)
    };
    let arc = |above: f32, radius: f32, colour: Colour| {
        let along = |i| (fraction(i, 4) - 1.0) * (HALF_SPAN_M - 0.25);
        let path: Vec<_> =
            (0..=8).map(along).map(|x| (vec3(x, deck_y(x) + above, 0.0), radius)).collect();
        tube(6, &path, colour)
    };
    Mesh::many(POSTS, post)
        + arc(0.78, 0.08, PLANK)
        + arc(0.4, 0.05, PLANK * 0.8)
        + arc(-0.24, 0.16, TIMBER)
}
