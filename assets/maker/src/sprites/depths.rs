//! The cavern behind the level, in three layers that repeat both ways: each one's floor is the
//! roof of the copy below.

use super::{
    canvas::{Canvas, chance, wander},
    palette::{GLOW, Rgb, mix},
};

const HEIGHT: i32 = 288;
/// The mist is brightest this far down.
const MIST_Y: i32 = 176;
const MIST_BANDS: f32 = 9.0;

/// The colour of something in the dark, and in the thick of the mist.
type Tones = [Rgb; 2];

struct Cavern {
    width: i32,
    seed: i32,
    tones: Tones,
    rim: Rgb,
    /// The mean thickness of the roof and of the floor.
    roof: f32,
    floor: f32,
    /// How many of each, and how large.
    spikes: (i32, f32),
    columns: (i32, f32),
    toadstools: (i32, f32),
}

pub fn layers() -> [(&'static str, Canvas); 3] {
    let farthest = Cavern {
        width: 448,
        seed: 100,
        tones: [0x1B2542, 0x2C5C70],
        rim: 0x3A7888,
        roof: 78.0,
        floor: 66.0,
        spikes: (26, 44.0),
        columns: (6, 4.0),
        toadstools: (0, 0.0),
    };
    let far = Cavern {
        seed: 200,
        tones: [0x1A223E, 0x28516A],
        rim: 0x336C7E,
        roof: 58.0,
        floor: 54.0,
        spikes: (16, 56.0),
        columns: (3, 7.0),
        ..farthest
    };
    let middle = Cavern {
        width: 512,
        seed: 310,
        tones: [0x171D36, 0x203C58],
        rim: 0x2C5E74,
        roof: 40.0,
        floor: 48.0,
        spikes: (14, 64.0),
        columns: (2, 11.0),
        toadstools: (5, 25.0),
    };
    let near = Cavern {
        width: 608,
        seed: 400,
        tones: [0x13172C, 0x192642],
        rim: 0x24425E,
        roof: 24.0,
        floor: 30.0,
        spikes: (12, 70.0),
        columns: (2, 17.0),
        toadstools: (0, 0.0),
    };
    let air = Canvas::from_fn(far.width, HEIGHT, |x, y| Some(misted([0x1E2C4C, 0x367686], x, y)));
    [
        ("depth_far", air.with(&farthest.paint(), 0, 0).with(&far.paint(), 0, 0)),
        ("depth_middle", middle.paint()),
        ("depth_near", near.paint()),
    ]
}

impl Cavern {
    fn paint(&self) -> Canvas {
        let shape = Canvas::from_fn(self.width, HEIGHT, |x, y| self.is_rock(x, y).then_some(0));
        let is_air =
            |x: i32, y: i32| shape.get(x.rem_euclid(self.width), y.rem_euclid(HEIGHT)).is_none();
        shape.map(|x, y| {
            if is_air(x, y) {
                return self.toadstool(x, y);
            }
            let body = misted(self.tones, x, y);
            let ledges = 2.0 + 9.0 * wander(y + x / 16 % 2, HEIGHT, 60, self.seed).powi(2);
            Some(if is_air(x - 1, y) || is_air(x, y - 1) {
                mix(body, self.rim, 0.25 + 0.6 * mist(y))
            } else if is_air(x - ledges as i32, y - 1) {
                mix(body, self.rim, 0.1 + 0.22 * mist(y))
            } else if self.toadstools.0 > 0 && chance(x, y, self.seed) > 0.9975 {
                GLOW[usize::from(chance(y, x, self.seed) > 0.7)]
            } else {
                body
            })
        })
    }

    /// How far east `x` is of the `index`th of `count` things spread across the layer.
    fn east_of(&self, x: i32, index: i32, count: i32, seed: i32) -> f32 {
        let along = (index as f32 + 0.8 * chance(index, seed, self.seed)) / count as f32;
        let middle = (along * self.width as f32) as i32;
        ((x - middle + self.width / 2).rem_euclid(self.width) - self.width / 2) as f32
    }

    fn is_rock(&self, x: i32, y: i32) -> bool {
        let rough = |seed| wander(y, HEIGHT, 44, self.seed + seed) - 0.5;
        let reach = |mean: f32, fraction: f32, seed: i32| {
            let rolling = |bends| wander(x, self.width, bends, self.seed + seed) - 0.5;
            let (count, length) = self.spikes;
            let spikes = (0..count).map(|index| {
                let length =
                    fraction * length * (0.25 + chance(index, seed, self.seed + 1).powi(2));
                let off = (self.east_of(x, index, count, seed) + 2.0 * rough(index)).abs();
                length * (1.0 - off / (4.0 + length * 0.24)).max(0.0).powi(2)
            });
            mean + 26.0 * rolling(7) + 7.0 * rolling(40) + spikes.fold(0.0, f32::max)
        };
        let (count, waist) = self.columns;
        let is_column = (0..count).any(|index| {
            let from_waist = (y - 125) as f32 - 40.0 * chance(index, 5, self.seed);
            let flare = (from_waist.abs().min(125.0) / 70.0).powi(3) * (3.0 + waist * 0.4);
            let lean = 9.0 * wander(y, HEIGHT, 5, self.seed + index);
            let off = self.east_of(x, index, count, 3) + lean;
            off.abs()
                < waist + flare + (2.0 + waist * 0.3) * rough(index + i32::from(off > 0.0) * 9)
        });
        is_column
            || (y as f32) < reach(self.roof, 1.0, 1)
            || ((HEIGHT - y) as f32) < reach(self.floor, 0.7, 2)
    }

    /// Mushrooms as tall as trees, whose gills and spots shine.
    fn toadstool(&self, x: i32, y: i32) -> Option<Rgb> {
        let (count, largest) = self.toadstools;
        let body = misted(self.tones, x, y);
        (0..count).find_map(|index| {
            let radius = largest * (0.45 + 0.55 * chance(index, 7, self.seed));
            let below = (y - HEIGHT) as f32 + self.floor + 14.0 + radius * 2.4;
            let east = self.east_of(x, index, count, 8);
            let (across, up) = (east / radius, -below / (radius * 0.62));
            let dome = across * across + up * up;
            let bend = (chance(index, 9, self.seed) - 0.5) * below * below / 90.0;
            let stalk = (east - bend) / (radius * 0.11 + below * 0.03);
            if below <= 0.0 && dome < 1.0 {
                let is_spot = chance(x / 3, y / 2, self.seed) > 0.93;
                let is_lit = (across - 0.12).powi(2) + (up + 0.16).powi(2) > 1.0;
                Some(if is_spot {
                    mix(body, GLOW[1], 0.6)
                } else {
                    mix(body, self.rim, if is_lit { 1.0 } else { 0.3 })
                })
            } else if below > 0.0 && across * across + (below / (radius * 0.17)).powi(2) < 0.9 {
                Some(mix(body, GLOW[1], if x % 2 == 0 { 0.75 } else { 0.4 }))
            } else {
                (below > 0.0 && stalk.abs() < 1.0)
                    .then(|| mix(body, self.rim, if stalk < -0.3 { 0.6 } else { 0.1 }))
            }
        })
    }
}

/// From 0 at the top and bottom to 1 in the thick of it.
fn mist(y: i32) -> f32 {
    let span = if y < MIST_Y { MIST_Y } else { HEIGHT - MIST_Y };
    let near = 1.0 - (y - MIST_Y).abs() as f32 / span as f32;
    near * near * (3.0 - 2.0 * near)
}

/// In flat bands, with a chequer where two meet.
fn misted([dark, bright]: Tones, x: i32, y: i32) -> Rgb {
    let chequer = ((x + y) % 2) as f32 * 0.3;
    mix(dark, bright, (mist(y) * MIST_BANDS + chequer).floor() / MIST_BANDS)
}
