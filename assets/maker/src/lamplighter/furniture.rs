//! What stands about the streets and the quay.

use super::ground::{STONE, WOOD, coursed};
use crate::sprites::canvas::Canvas;
use crate::sprites::palette::mix;

const BARREL: &str = "
    ..TTTTTTTT.. .TYYYYYYYYT. .TYyyyyyyYT. .TTYYYYYYTT. TyTTTTTTTTTt TyYyyTyyTyTt 455544444332
    TyYyyTyyTyTt TyYyyTyyTyTt TyYyyTyyTyTt 455544444332 .TyyyTyyTTt. ..TTTTTTtt..";
const CRATE: &str = "
    YYYYYYYYYYYYYY Y565t4665t565Y Y66665t566665Y Yt4566665t456Y YYYYYYYYYYYYYY TyyyyyyyyyyyyT
    TyTTTTTTTTTTyT TyyyyyyyyyyyyT TyTTTTTTTTTTyT TyyyyyyyyyyyyT TTTTTTTTTTTTTT";
const BOLLARD: &str = ".4554. 455543 344432 .3432. .YYyy. .yyTT. .3432. 334322";
const BENCH: &str = "
    .YYYYYYYYYYYYYYYYYYYY. .yyyyyyyyyyyyyyyyyyyy. ..t................t.. .yyyyyyyyyyyyyyyyyyyy.
    YYYYYYYYYYYYYYYYYYYYYY YYYYYYYYYYYYYYYYYYYYYY TTTTTTTTTTTTTTTTTTTTTT .tt................tt.
    .tt................tt.";
const SKIFF: &str = "
    ..wwwwwwwwwwwwwwwwwwww...... .wTTTTYYTTTTTTTYYTTTTTww.... .wttttYYtttttttYYtttTTTTww..
    .wyyyyYYyyyyyyyYYyyyyyyyTTww .wyyyyYYyyyyyyyYYyyyyyyywwfe .fwwwwwwwwwwwwwwwwwwwwwwffe.
    .efffffffffffffffffffffffe.. ..eeeeeeeeeeeeeeeeeeeeeee...";

pub fn all() -> Vec<(&'static str, Canvas)> {
    let drawn = [
        ("barrel", BARREL),
        ("crate", CRATE),
        ("bollard", BOLLARD),
        ("bench", BENCH),
        ("skiff", SKIFF),
    ];
    let drawn = drawn.map(|(name, grid)| (name, Canvas::grid(grid)));
    let built = [("fountain", fountain()), ("stall", stall()), ("net", net())];
    drawn.into_iter().chain(built).map(|(name, picture)| (name, picture.outlined())).collect()
}

fn fountain() -> Canvas {
    const WATER: [u32; 2] = [0x3F7FA0, 0x8CC4D8];
    const FISH: &str = "
        ...x.x.... ..g.g.g... ....g..... ...fff.... ..fgkff... ..fgfff... ..fgffe... ...fgfe...
        ....ffe... ....fe..f. ...ffe.ff. ...fffff.. ..WWWWWW.. ..WwwwWW.. ..WwwwWW.. ..WWWWWW..";
    let basin = Canvas::from_fn(46, 36, |x, y| {
        let from_middle = |down: i32| (2 * x - 45).pow(2) + (4 * (y - down)).pow(2);
        match (from_middle(18), from_middle(24)) {
            (ring @ ..1300, _) => Some(WATER[usize::from(ring / 110 % 5 == 3)]),
            (..2116, _) => Some(STONE[3]),
            (_, ..2116) => Some(coursed(x, y, [6, 3], STONE, 5)),
            _ => None,
        }
    });
    basin.with(&Canvas::grid(FISH), 18, 3)
}

fn stall() -> Canvas {
    const STRIPES: [u32; 2] = [0xC8483C, 0xF1E4C8];
    let stall = Canvas::from_fn(42, 38, |x, y| {
        let stripe = STRIPES[(x / 6 % 2) as usize];
        match (x, y) {
            (_, ..11) => Some(stripe),
            (_, 11..15) if y < 14 || (1..5).contains(&(x % 6)) => Some(mix(stripe, WOOD[0], 0.3)),
            (2..40, 24..28) => Some(WOOD[3]),
            (2..40, 28..) => Some(coursed(x, y, [40, 3], WOOD, 6)),
            (2..4 | 38..40, _) => Some(WOOD[1]),
            _ => None,
        }
    });
    let loaf = Canvas::grid(".OLOLO. oOOOOOo .ooooo.");
    [6, 15, 27].into_iter().fold(stall, |stall, left| stall.with(&loaf, left, 23))
}

/// A net, hung between two poles to dry.
fn net() -> Canvas {
    Canvas::from_fn(30, 22, |x, y| {
        let sag = 4 - (2 * x - 29).pow(2) / 200;
        match (x, y - sag) {
            (..2 | 28.., _) => Some(WOOD[2]),
            (_, 1..14) if (x + y) % 4 == 0 || (x - y) % 4 == 0 => Some(0xB8C4B0),
            (_, 14..16) if x % 6 < 2 => Some(0xE0803A),
            _ => None,
        }
    })
}
