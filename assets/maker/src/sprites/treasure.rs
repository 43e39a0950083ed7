//! What the hero gathers, and the HUD's icons.

use super::{
    canvas::Canvas,
    sheet::{Pivot, SheetBuilder},
};

pub const SEED: &str = "
    ....dd.
    .c.dc..
    ..cc...
    ..OLO..
    .OLxLO.
    OLxxLOo
    OLLLOOo
    OOLOOOo
    .OOOoo.
    ..ooo..";
pub const BELL: &str = "
    ........oOOo........
    .......oO..oy.......
    .......oo..yy.......
    ......oOOOOooy......
    .....oOLLOOOooy.....
    ....oOLxLOOOooyT....
    ....oOLLOOOOooyT....
    ....yoOOooooyyTT....
    ....oOLOOggOooyT....
    ....oOLOgOOgooyT....
    ....oOLOgOOgooyT....
    ...ooOLggggggoyyT...
    ...oOLLOOffOooyyT...
    ..ooOLOOOOOOoooyyT..
    .yyooOoooooooyyyTTT.
    oOOLLxLLOOOOOOoooyyT
    yooOOOOooooooyyyyTTT
    ..ttttttoOytttttt...
    ........yoT.........";
pub const HEART: &str = "
    .nnn...nnn.
    nNNnn.nnnnM
    nNxNnnnnnnM
    nNNnnnnnnnM
    nnnnnnnnnMM
    .nnnnnnnMM.
    ..nnnnnMM..
    ...nnnMM...
    ....nMM....
    .....M.....";
const GLINTS: [&str; 3] = ["... .x. ...", ".L. LxL .L.", ".x. x.x .x."];

pub fn add(sheet: &mut SheetBuilder) {
    sheet.looping("seed", Pivot::Middle, 110, glinting(SEED, 5, 3));
    sheet.looping("bell", Pivot::Foot, 130, glinting(BELL, 4, 3));
}

pub fn icons() -> SheetBuilder {
    let mut sheet = SheetBuilder::default();
    let heart = Canvas::grid(HEART);
    let icons = [
        ("heart", heart.swapped("Mn", "nN").with(&Canvas::grid("xx x."), 1, 1)),
        ("heart_empty", heart.swapped("MnNx", "2344")),
        ("seed", Canvas::grid(SEED)),
    ];
    for (name, icon) in icons {
        let centred = Canvas::clear(12, 12).with(&icon, (12 - icon.width) / 2, 1);
        sheet.still(name, Pivot::Middle, [centred.outlined()]);
    }
    sheet
}

/// Still for a while, and then a glint at one spot.
fn glinting(grid: &str, x: i32, y: i32) -> impl Iterator<Item = Canvas> {
    let plain = Canvas::grid(grid).outlined();
    let glints = GLINTS.map(|glint| plain.with(&Canvas::grid(glint), x, y));
    std::iter::repeat_n(plain, 5).chain(glints)
}
