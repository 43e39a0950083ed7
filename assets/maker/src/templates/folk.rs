//! People seen from above: a head, a coat and legs, drawn facing down, up and right.

use crate::sprites::canvas::Canvas;
use crate::sprites::sheet::{Pivot, SheetBuilder};

const WIDTH: i32 = 12;
const HEIGHT: i32 = 19;
const LEGS_TOP: i32 = 15;
const STEP_MS: u32 = 130;
const BREATH_MS: u32 = 600;

const DOWN: &str = "
    ...HHHHHH...
    ..HHiiiHHH..
    .HHiiHHHiHH.
    .HHHHHHHHHH.
    .hHssHsssHh.
    .hsskssksSh.
    .SsskssksSS.
    ..SpsssspS..
    ...SssssS...
    ..rRqwwRRr..
    .rRRqOORRRr.
    .rRRRwwRRRr.
    .srRRwwRRrs.
    ..rTTOTTTr..
    ..rRRwwRRr..
    ...WwwwwW...";
const UP: &str = "
    ...HHHHHH...
    ..HHiiiHHH..
    .HHiiHHHiHH.
    .HHHHHHHHHH.
    .HHHHHiHHHH.
    .hHHhHHHhHh.
    .ShHhHHhhhS.
    ..hhhhhhhh..
    ...hSSSSh...
    ..rRqqqRRr..
    .rRRqRRRRRr.
    .rRRqRRrRRr.
    .sRRRRRrRRs.
    ..RRrRRrRR..
    ..rRrRRrRr..
    ...rrrrrr...";
const RIGHT: &str = "
    ...HHHHHH...
    ..HHiiiHHH..
    .HHiiHHHiHH.
    .HHHHHHHHHH.
    .hHHHhsssHh.
    .hHHhsssks..
    .hhSssssks..
    ..hSSspsss..
    ...hSssss...
    ...rRqqRw...
    ..rRRqRRO...
    ..rRrRRrw...
    ..rRrssrw...
    .rRRrTTTO...
    .rRRRRrww...
    ..rrrWwwW...";

/// Standing, and then each foot's stride.
const LEGS_FACING: [&str; 3] = [
    "...TT..TT... ...TT..TT... ...TT..TT... ...tt..tt...",
    "...TT..TT... ...TT..tt... ...TT....... ...tt.......",
    "...TT..TT... ...tt..TT... .......TT... .......tt...",
];
const LEGS_SIDEWAYS: [&str; 3] = [
    ".....TTT.... .....TTT.... .....TTT.... .....tttt...",
    "....tTTT.... ...tt..TT... ..tt....TT.. ..tt....ttt.",
    "....TTtt.... ...TT..tt... ..TT....tt.. ..tt....ttt.",
];

pub fn hero() -> SheetBuilder {
    sheet(|figure| figure)
}

/// White-haired, in violet.
pub fn gardener() -> SheetBuilder {
    sheet(|figure| figure.swapped("hHirRq", "WwxuvV"))
}

fn sheet(dress: fn(Canvas) -> Canvas) -> SheetBuilder {
    let mut sheet = SheetBuilder::default();
    let ways =
        [("down", DOWN, LEGS_FACING), ("up", UP, LEGS_FACING), ("right", RIGHT, LEGS_SIDEWAYS)];
    for (way, body, legs) in ways {
        let pose = |(stride, dip): (usize, i32)| {
            let figure =
                Canvas::clear(WIDTH, HEIGHT).with(&Canvas::grid(legs[stride]), 0, LEGS_TOP);
            dress(figure.with(&Canvas::grid(body), 0, dip)).outlined()
        };
        sheet.looping(&format!("idle_{way}"), Pivot::Foot, BREATH_MS, [(0, 0), (0, 1)].map(pose));
        let steps = [(1, 1), (0, 0), (2, 1), (0, 0)].map(pose);
        sheet.looping(&format!("walk_{way}"), Pivot::Foot, STEP_MS, steps);
    }
    sheet
}
