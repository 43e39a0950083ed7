//! The gusts, the cat, the moth, and the boats that come home.

use super::ground::WOOD;
use crate::sprites::canvas::Canvas;
use crate::sprites::palette::mix;
use crate::sprites::sheet::{Pivot, SheetBuilder};

const GUST: &str = "
    .....6xxx6.... ...6xxxxxxx6.. ..6xxxxxxxxx6. .6xxxx2xxx2xx. .6xxxx2xxx2xx6
    66xxxxxxxxxxx6 .66xxNxx22xN6. ..66xxxx22x6.. ....666666....";
const PUFFED: &str = "
    ....6xxxxxx6.... ..6xxxxxxxxxx6.. .6xxxx2xxxxx2x6. 6xxxxxx22x22xxx6 6xxxxxxxxxxxxxx6
    6xxxxNNxxxxxNNx6 6xxxxNNxx2xxNNx6 .6xxxxxxxxxxxx6. ..66xxxxxxxx66.. ....66666666....";
const TAILS: [&str; 3] =
    ["6x6... ...6xx ...... .6xx6.", ".6xx6. .....x 6x6... ...6xx", "...6xx 6x6... ....6x 6xx6.."];
const CAT_ASLEEP: &str = "
    ..........i...i. ....iqiqi.qi.iq. ..iqqiqiqqqqqqq. .iqqqqqqqqhhqhhq
    iqqiqqqqqqqwpwqq iqqqiqqqqiqwwwq. .wwqiqiqiiwwiww.";
const CAT_UP: &str = "
    w..........i...i q..........qi.iq q..........qqqqq .q.iqiqiqi.qkqkq
    ..qqiqiqiqqqwpwq ..qqqqqqqqqqww.. ..iqqqqqqqqi....";
const PAWS: [&str; 2] = ["..q.q....q.q ..w.w....w.w", "...qq.....qq ...ww.....ww"];
const MOTH: [&str; 2] = ["ww.ww wLYLw .wYw.", "..... .wYw. wwYww"];

pub fn all() -> Vec<(&'static str, SheetBuilder)> {
    vec![("gust", gust()), ("cat", cat()), ("moth", moth()), ("boat", boat())]
}

fn gust() -> SheetBuilder {
    let adrift = |body, frame: usize, rise: i32| {
        let tail = Canvas::clear(28, 20).with(&Canvas::grid(TAILS[frame % 3]), 1, 7 - rise);
        tail.with(&Canvas::grid(body), 7, 3 - rise)
    };
    let mut sheet = SheetBuilder::default();
    let floating = [0, 1, 2, 2, 1, 0].into_iter().enumerate();
    sheet.looping(
        "idle",
        Pivot::Foot,
        130,
        floating.map(|(frame, rise)| adrift(GUST, frame, rise)),
    );
    // It fills its cheeks for the first fifth of a blow.
    let blowing = (0..5).map(|frame| adrift(if frame == 0 { PUFFED } else { GUST }, frame, 0));
    sheet.once("strike", Pivot::Foot, 100, blowing);
    sheet
}

fn cat() -> SheetBuilder {
    let snore = Canvas::grid("xxx ..x .x. x.. xxx");
    let asleep = |rise: i32| {
        let cat = Canvas::clear(18, 18).with(&Canvas::grid(CAT_ASLEEP).outlined(), 0, 9);
        cat.with(&snore, 12 + rise, 3 - rise)
    };
    let walking = |paws| {
        Canvas::clear(16, 9)
            .with(&Canvas::grid(CAT_UP), 0, 0)
            .with(&Canvas::grid(paws), 0, 7)
            .outlined()
    };
    let mut sheet = SheetBuilder::default();
    sheet.looping("idle", Pivot::Foot, 500, (0..4).map(asleep));
    sheet.looping("walk", Pivot::Foot, 150, PAWS.map(walking));
    sheet
}

/// It flies round the head of a lamp that stands where it does.
fn moth() -> SheetBuilder {
    const FRAMES: usize = 16;
    let flying = (0..FRAMES).map(|frame| {
        let (sin, cos) = libm::sincosf(frame as f32 / FRAMES as f32 * std::f32::consts::TAU);
        let (left, top) = (11.0 + 10.0 * cos, 6.0 + 3.0 * sin + 4.0 * sin * cos);
        Canvas::clear(28, 42).with(&Canvas::grid(MOTH[frame % 2]), left as i32, top as i32)
    });
    let mut sheet = SheetBuilder::default();
    sheet.looping("idle", Pivot::Foot, 90, flying);
    sheet
}

fn boat() -> SheetBuilder {
    const SAIL: u32 = 0xC8643C;
    const HULL: u32 = 0x2F6F8A;
    const FOAM: u32 = 0xC4E6EE;
    let bare = Canvas::from_fn(54, 52, |x, y| match (x, y) {
        (_, 39..) if x < (y - 39) / 3 || x > 53 - (y - 39) => None,
        (_, 39..43) => Some(WOOD[if y == 39 { 3 } else { 1 }]),
        (_, 43 | 44) => Some(0xF1E4C8),
        (_, 45..) => Some(mix(HULL, WOOD[0], if y % 3 == 0 { 0.5 } else { 0.1 })),
        (27 | 28, _) => Some(WOOD[2]),
        (29..35, 0..3) => Some(0xEDB44C),
        (..27, 3..31) if 26 - x < 6 + y / 2 => {
            Some(mix(SAIL, WOOD[0], f32::from(x % 6 == 0) * 0.3))
        }
        (30.., 6..35) if x - 30 < (y - 6) * 2 / 3 => Some(0xF1E4C8),
        _ => None,
    });
    let sailor = Canvas::grid("..OOO.. .OOOOO. ..sks.. ..sss.s .fffff. .ffff.. .ffff..");
    let lantern = Canvas::grid(".t. OLO OLO .t. .t.");
    let boat = bare.with(&sailor, 12, 34).with(&lantern, 50, 34).outlined();
    let bobbing = (0..).zip([0, 1, 2, 1]).map(|(frame, dip)| {
        Canvas::from_fn(56, 55, |x, y| match y {
            ..53 => boat.get(x, y - dip),
            _ => (x < 48 && (x + 2 * frame + 3 * y) % 8 < 5).then_some(FOAM),
        })
    });
    let mut sheet = SheetBuilder::default();
    sheet.looping("idle", Pivot::Foot, 320, bobbing);
    sheet
}
