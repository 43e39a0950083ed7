//! The beetle, facing right, in the colours of danger.

use super::{
    canvas::Canvas,
    sheet::{Pivot, SheetBuilder},
};

const BODY: &str = "
    ....nnnnn.......W
    ..nnNNNnnnM.....w
    .nNNxNnnnnMM...ww
    .nNNnnnMnnMm44ww.
    nnnnnnnMnnMm4554.
    nnMnnnMMnMMm4OL4.
    MMMMMMMMMMmm3OO34
    .mmmmmmmmmm.3333.";
const LEGS: [&str; 4] = [
    "
    ..5...5...5..
    .5.....5...5.",
    "
    ..5...5...5..
    ..5...5...5..",
    "
    ...5..5...5..
    ....55...5...",
    "
    ...5.5.....5.
    ...5.5.....5.",
];
const SQUASHED: &str = "
    ....nnNNnnnM......w
    .nnNNnnmnnnnMM444ww
    nMMMMMmMMMMMmm4k4..
    5.5.mmmmmmm5.5333..";

pub fn sheet() -> SheetBuilder {
    let mut sheet = SheetBuilder::default();
    let walk = (0..).zip(LEGS).map(|(step, legs)| {
        let legs = Canvas::clear(18, 11).with(&Canvas::grid(legs), 0, 9);
        legs.with(&Canvas::grid(BODY), 0, 1 + step % 2).outlined()
    });
    sheet.looping("walk", Pivot::Foot, 110, walk);
    sheet.still("squashed", Pivot::Foot, [Canvas::grid(SQUASHED).outlined()]);
    sheet
}
