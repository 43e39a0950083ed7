//! Houses, the chapel, the lighthouse and trees, seen from the south and above.

use super::ground::{LEAF, STONE, WOOD, coursed};
use crate::sprites::canvas::{Canvas, chance};
use crate::sprites::palette::{Rgb, mix};

const SLATE: [Rgb; 4] = [0x2A3048, 0x4A5878, 0x5C6C8E, 0x93A4C4];
const PANTILE: [Rgb; 4] = [0x5A2A28, 0xA04C38, 0xB86044, 0xE09468];
const SHADOW: Rgb = 0x1B1F33;
const WHITEWASH: Rgb = 0xE8E0D0;
const ROOF_TOP: i32 = 8;
const EAVES: i32 = 42;
const HEIGHT: i32 = 78;
/// How far a window's sill is above the street.
pub const SILL: i32 = 12;

const DOOR: &str = "
    ...tttttt... .ttRRRRRRtt. .tRRrRRrRRt. tRRRrRRrRRRt tRRRrRRrRRRt tRRRrRRrRRRt
    tRRRrRRrRRRt tRRRrRRrRRRt tRRRrRRrRRRt tRRRrRRrRORt tRRRrRRrRoRt tRRRrRRrRRRt
    tRRRrRRrRRRt tRRRrRRrRRRt tRRRrRRrRRRt tRRRrRRrRRRt trrrrrrrrrrt WWWWWWWWWWWW";
pub const WINDOW: &str = "
    tttttttttt t332tt332t t322tt322t t222tt222t t222tt222t tttttttttt
    t322tt322t t222tt222t t222tt222t t222tt222t tttttttttt";
const WINDOW_BOX: &str = ".cNcbwcNcbc. bcbcNcbcbwcb TyyyyyyyyyyT .TTTTTTTTTT.";
const ROSE_WINDOW: &str = "
    ...WWWW... .WWuVVuWW. .WfuVVufW. WuuuOOuuuW WVVOLLOVVW
    WVVOLLOVVW WuuuOOuuuW .WfuVVufW. .WWuVVuWW. ...WWWW...";

pub fn all() -> Vec<(&'static str, Canvas)> {
    vec![
        ("house_white", house(78, WHITEWASH, SLATE, "43")),
        ("house_pink", house(62, 0xE0A8A0, SLATE, "fe")),
        ("house_blue", house(62, 0x9CC0D0, PANTILE, "Oo")),
        ("house_ochre", house(78, 0xE2BE78, PANTILE, "Rr")),
        ("chapel", chapel()),
        ("lighthouse", lighthouse()),
        ("tree", tree()),
    ]
}

/// `paint` is the door's two letters. A window stands a tile in from each side.
fn house(width: i32, wash: Rgb, roof: [Rgb; 4], paint: &str) -> Canvas {
    let shell = Canvas::from_fn(width, HEIGHT, |x, y| {
        let inset = x.min(width - 1 - x);
        match y {
            ..ROOF_TOP => None,
            ROOF_TOP..EAVES if inset < (EAVES - y) / 8 => None,
            ROOF_TOP..EAVES if y < ROOF_TOP + 2 || y == EAVES - 1 => Some(roof[3]),
            ROOF_TOP..EAVES => {
                Some(mix(coursed(x, y, [6, 5], roof, width), SHADOW, (y - ROOF_TOP) as f32 / 150.0))
            }
            _ if inset < 2 => None,
            _ if y >= HEIGHT - 6 => Some(coursed(x, y, [8, 3], STONE, 1)),
            _ if y < EAVES + 4 => Some(mix(wash, SHADOW, 0.5)),
            _ if inset < 4 || y == EAVES + 8 => Some(WOOD[1]),
            _ => Some(mix(wash, STONE[1], 0.16 * chance(x / 3, y / 2, width))),
        }
    });
    let chimney = Canvas::from_fn(9, 16, |x, y| {
        Some(if y < 2 { STONE[3] } else { coursed(x, y, [4, 3], PANTILE, 2) })
    });
    let door = Canvas::grid(DOOR).swapped("Rr", paint);
    let front =
        shell.with(&chimney, width - 24, 0).with(&door, width / 2 - 6, HEIGHT - door.height);
    let (window, flowers) = (Canvas::grid(WINDOW), Canvas::grid(WINDOW_BOX));
    let glazed = [15, width - 15].into_iter().fold(front, |front, middle| {
        let sill = HEIGHT - SILL;
        front.with(&window, middle - 5, sill - window.height).with(&flowers, middle - 6, sill)
    });
    glazed.outlined()
}

fn chapel() -> Canvas {
    const WIDTH: i32 = 94;
    const TALL: i32 = 94;
    const PALE: [Rgb; 4] = [0x6E6258, 0xA8A094, 0xBDB5A6, 0xD8D0C0];
    let nave = Canvas::from_fn(WIDTH, TALL, |x, y| {
        let (off, wall) = ((2 * x + 1 - WIDTH).abs() / 2, coursed(x, y, [8, 5], PALE, 3));
        match (off, y - off * 3 / 2) {
            (..17, 0..4) => Some(SLATE[2]),
            (..16, 4..7) => Some(mix(wall, SHADOW, 0.5)),
            (..16, 7..) => Some(wall),
            _ if y < 30 => None,
            (16, _) => Some(SHADOW),
            _ if y < 62 => Some(coursed(x, y, [6, 5], SLATE, 3)),
            (45.., _) => None,
            (28..34, _) if (70..84).contains(&y) => Some(SLATE[(x + y) as usize % 3]),
            _ => Some(mix(wall, SHADOW, if y < 66 { 0.6 } else { 0.2 })),
        }
    });
    let door = Canvas::grid(DOOR).swapped("Rr", "yT");
    let bell = Canvas::grid("..1111.. .11oo11. 11oOOo11 11oOOo11 11oOOo11 1oOOOOo1 111oo111");
    let front = nave.with(&door, WIDTH / 2 - 6, TALL - door.height).with(&bell, WIDTH / 2 - 4, 22);
    front.with(&Canvas::grid(ROSE_WINDOW), WIDTH / 2 - 5, 50).outlined()
}

fn lighthouse() -> Canvas {
    const WIDTH: i32 = 46;
    const TALL: i32 = 110;
    const RED: Rgb = 0xC8483C;
    let tower = Canvas::from_fn(WIDTH, TALL, |x, y| {
        let off = (2 * x + 1 - WIDTH).abs() / 2;
        let (half, color) = match y {
            ..10 => (1 + y * 4 / 3, RED),
            10..24 if off % 5 == 4 => (10, SHADOW),
            10..24 => (10, SLATE[1]),
            24..30 if y == 24 || off % 3 == 0 => (16, SHADOW),
            24..30 => (10, WHITEWASH),
            30..33 => (17, STONE[3]),
            102.. => (23, coursed(x, y, [8, 4], STONE, 4)),
            // The bands sag in the middle, as they do on a round tower seen from above.
            _ if (y + off * off / 90) / 16 % 2 == 1 => (9 + y / 9, RED),
            _ => (9 + y / 9, WHITEWASH),
        };
        let shade = ((x - WIDTH / 2 + half / 3).abs() * 3 / half) as f32 * 0.13;
        (off < half).then(|| mix(color, SHADOW, shade))
    });
    let door = Canvas::grid(DOOR).swapped("Rr", "43");
    let slit = Canvas::grid(".11. 1331 1221 1221 1221 WWWW");
    tower.with(&door, WIDTH / 2 - 6, TALL - door.height).with(&slit, WIDTH / 2 - 2, 54).outlined()
}

fn tree() -> Canvas {
    /// Middles and radii, from the front to the back.
    const BOUGHS: [[i32; 3]; 6] =
        [[23, 32, 11], [11, 28, 10], [35, 28, 10], [14, 16, 10], [32, 16, 10], [23, 11, 11]];
    let tree = Canvas::from_fn(46, 54, |x, y| {
        let leaves = BOUGHS.iter().find_map(|&[across, down, radius]| {
            let (dx, dy, rough) = (x - across, y - down, chance(x / 2, y / 2, 5));
            let lit = 1.6 - (dx + 2 * dy) as f32 / radius as f32 * 0.7 + rough - 0.5;
            (dx * dx + dy * dy < radius * radius + (rough * 16.0) as i32 - 8)
                .then(|| LEAF[(lit.max(0.0) as usize).min(3)])
        });
        let is_trunk = y > 36 && (x - 23).abs() < 3 + (y - 48).max(0) / 2;
        leaves.or(is_trunk.then_some(WOOD[usize::from(x < 24 && y > 45)]))
    });
    tree.outlined()
}
