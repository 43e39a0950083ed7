//! What stands in the meadow, each with its foot at the middle of its bottom edge.

use super::meadow::GRASS;
use crate::sprites::canvas::{Canvas, chance};
use crate::sprites::palette::Rgb;
use crate::sprites::sheet::{Pivot, SheetBuilder};

/// Ramps run from dark to light.
const LEAVES: [Rgb; 5] = [0x1F4A3A, 0x2C6844, 0x3C8448, 0x58A44C, 0x8CC860];
const BLOSSOM: [Rgb; 5] = [0x6A3858, 0xB85C80, 0xE088A0, 0xF4B0BC, 0xFFE0DC];
const TILES: [Rgb; 4] = [0x7A3030, 0xA84438, 0xC85C40, 0xE08050];
const PLASTER: [Rgb; 2] = [0xC2AE9A, 0xF1E4C8];
const TIMBER: Rgb = 0x6B4630;
const BOB_MS: u32 = 220;

pub const APPLE: &str = "
    ....Tcd.
    ..r.Tc..
    .RqRRRr.
    RqxRRRRr
    RqRRRRRr
    RRRRRRrr
    .RRRRrr.
    ..rrrr..";
const TRUNK: &str = "
    .tttttt. .tttttt. .tTtTtt. .TyTTTt. .TyTTTt. .TyTtTt. .TyTTTt. .TyTTTt. TyTTTTTt Tt.TT.tt";
const WINDOW: &str = "
    TTTTTTTTTT TffgGTfgGT TfgGgTgGgT TTTTTTTTTT TfggfTggfT TeffeTffeT TTTTTTTTTT cRcOcpcRcc yyyyyyyyyy";
const DOOR: &str = "
    ..tttttttt.. .tyyTyyTyyt. tyyyTyyTyyyt tyyyTyyTyyyt tyyyTyyTyyyt tTTTTTTTTTTt tyyyTyyTyyyt
    tyyyTyyTyyyt tyyyTyyTyLyt tyyyTyyTyOyt tyyyTyyTyyyt tyyyTyyTyyyt tTTTTTTTTTTt tyyyTyyTyyyt
    tyyyTyyTyyyt WWWWWWWWWWWW";

pub fn apple() -> SheetBuilder {
    let fruit = Canvas::grid(APPLE).outlined();
    let room = Canvas::clear(fruit.width, fruit.height + 3);
    let mut sheet = SheetBuilder::default();
    sheet.looping("idle", Pivot::Foot, BOB_MS, [2, 1, 0, 1].map(|top| room.with(&fruit, 0, top)));
    sheet
}

pub fn scenery() -> [(&'static str, Canvas); 4] {
    let bush = foliage(20, 16, &[(10, 6, 6), (6, 9, 5), (14, 9, 5), (10, 11, 4)], LEAVES);
    [("tree", tree(LEAVES)), ("blossom", tree(BLOSSOM)), ("bush", bush), ("cottage", cottage())]
}

fn tree(ramp: [Rgb; 5]) -> Canvas {
    let clumps = [
        (20, 10, 9),
        (11, 16, 8),
        (29, 16, 8),
        (20, 19, 9),
        (8, 25, 7),
        (32, 25, 7),
        (15, 29, 7),
        (25, 29, 7),
    ];
    let shade = Canvas::from_fn(40, 48, |x, y| {
        ((x - 20).pow(2) + (3 * (y - 43)).pow(2) < 14 * 14).then_some(GRASS[0])
    });
    shade.with(&Canvas::grid(TRUNK), 16, 35).with(&foliage(40, 38, &clumps, ramp), 0, 0)
}

/// Round `clumps` of x, y and radius, the later in front, each lit from the upper left.
fn foliage(width: i32, height: i32, clumps: &[(i32, i32, i32)], ramp: [Rgb; 5]) -> Canvas {
    let leaves = Canvas::from_fn(width, height, |x, y| {
        let ragged = chance(x / 2, y / 2, 1) - 0.5;
        clumps.iter().rev().find_map(|&(middle_x, middle_y, radius)| {
            let [dx, dy] = [x - middle_x, y - middle_y].map(|d| d as f32 / radius as f32);
            let light = 3.2 - 0.5 * dx - 1.1 * dy - 1.2 * y as f32 / height as f32 + ragged;
            (dx * dx + dy * dy < 0.95 + 0.3 * ragged).then(|| ramp[(light as usize).clamp(1, 4)])
        })
    });
    leaves.map(|x, y| {
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        let is_edge = beside.iter().any(|&(x, y)| leaves.get(x, y).is_none());
        leaves.get(x, y).map(|leaf| if is_edge { ramp[0] } else { leaf })
    })
}

fn cottage() -> Canvas {
    let (width, height, eaves) = (62, 58, 34);
    let shell = Canvas::from_fn(width, height, |x, y| {
        let from_side = x.min(width - 1 - x);
        if y < eaves {
            let (course, along) = (y / 5, x + y / 5 % 2 * 3);
            let shade = match (y % 5, along % 6) {
                (4, _) => 0,
                (_, 0) | (3, _) => 1,
                _ => 2 + usize::from(chance(along / 6, course, 2) < 0.3),
            };
            return (from_side >= (eaves - y) / 6).then_some(TILES[shade]);
        }
        let is_beam = from_side < 5 || from_side == 21 || y >= height - 2;
        let wall = if is_beam { TIMBER } else { PLASTER[usize::from(y > eaves + 2)] };
        (from_side >= 3).then_some(wall)
    });
    let window = Canvas::grid(WINDOW);
    shell.with(&window, 8, 41).with(&window, 44, 41).with(&Canvas::grid(DOOR), 25, 42).outlined()
}
