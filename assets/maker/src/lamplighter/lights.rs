//! All that is dark and then lit, with the gate and the HUD's icons.

use super::buildings::{SILL, WINDOW};
use crate::sprites::canvas::Canvas;
use crate::sprites::sheet::{Pivot, SheetBuilder};

/// `v` is glass, and `V` is where the flame stands.
const LANTERN: &str = "
    ....33.... ...3443... .33444433. 3444444443 .2vvvvvv2. .2vvVVvv2.
    .2vvVVvv2. .2vVVVVv2. ..2vVVv2.. ..2vvvv2.. ..333333..";
const POST: &str = "
    ...4332... ....43.... .33343333. ....43.... ....43.... ....43.... ....43.... ....43....
    ....43.... ....43.... ....43.... ....43.... ....43.... ...4432... ....43.... ....43....
    ...4432... ...4432... ...4432... ..444322.. .44443322.";
const PLINTH: &str = "
    wwwwwwwwwwww WWWWWWWWWWWW .5555555555. .5444444445. .5444444445. .5444444445. .5444444445.
    .5444444445. .5444444445. .5444444445. .5444444445. .5555555555. wwwwwwwwwwww WWWWWWWWWWWW";
/// Each Sister's name, her sign, and her glass and flame.
const SISTERS: [(&str, &str, &str); 3] = [
    ("fish", "........ ..xxx..x .xxxxxxx x4xxxxx. .xxxxxxx ..xxx..x", "gG"),
    ("moon", "...xxx.. ..xxx... .xxx.... .xxx.... .xxx.... ..xxx..x ...xxxx.", "Ux"),
    ("star", "...x.... ...x.... xxxxxxx. .xxxxx.. ..xxx... .xx.xx.. .x...x..", "NL"),
];
const BRAZIER: &str = "
    ..tTtyTtTt.. 4tTytTTtyTt3 455444444332 .4t4t3t3t32. .4t4t3t3t32.
    ..44433322.. ...4....3... ..4......3.. .44......33.";
const FLAMES: [&str; 3] = [
    "...R.... ...RR... ..RqR..R .RqOqR.. .RqOOqR. RqOLLOqR RqOLLOqR .qOLLOq.",
    ".....R.. R...RR.. ...RqR.. ..RqOqR. .RqOOqR. .RqLOOqR RqOLLOqR .qOLLOq.",
    "........ ..R...R. ..RR.... .RqqRR.. .RqOOqR. RqOOLqR. RqOLLOqR .qOLLOq.",
];
const FLAME_MS: u32 = 130;

pub fn all() -> Vec<(&'static str, SheetBuilder)> {
    vec![
        ("lamp", lamp()),
        ("sister", sisters()),
        ("brazier", brazier()),
        ("window", window()),
        ("beacon", beacon()),
        ("gate", gate()),
        ("icons", icons()),
    ]
}

pub fn lantern() -> Canvas {
    Canvas::grid(LANTERN).swapped("vV", "OL")
}

fn lantern_on(stand: &Canvas, glass_and_flame: &str) -> Canvas {
    let lantern = Canvas::grid(LANTERN).swapped("vV", glass_and_flame);
    let whole = Canvas::clear(stand.width, lantern.height + stand.height);
    whole.with(stand, 0, lantern.height).with(&lantern, stand.width / 2 - 5, 0).outlined()
}

fn lamp() -> SheetBuilder {
    let (mut sheet, post) = (SheetBuilder::default(), Canvas::grid(POST));
    sheet.still("idle", Pivot::Foot, [lantern_on(&post, "65")]);
    sheet.looping("lit", Pivot::Foot, FLAME_MS, ["OL", "Ox", "OL"].map(|it| lantern_on(&post, it)));
    sheet
}

fn sisters() -> SheetBuilder {
    let mut sheet = SheetBuilder::default();
    for (name, sign, lit) in SISTERS {
        let plinth = Canvas::grid(PLINTH).with(&Canvas::grid(sign), 2, 4);
        sheet.still(name, Pivot::Foot, [lantern_on(&plinth, "65")]);
        sheet.still(&format!("{name}_lit"), Pivot::Foot, [lantern_on(&plinth, lit)]);
    }
    sheet
}

fn brazier() -> SheetBuilder {
    let cold = Canvas::clear(14, 18).with(&Canvas::grid(BRAZIER).outlined(), 0, 7);
    let mut sheet = SheetBuilder::default();
    sheet.still("idle", Pivot::Foot, [cold.clone()]);
    sheet.looping(
        "lit",
        Pivot::Foot,
        FLAME_MS,
        FLAMES.map(|it| cold.with(&Canvas::grid(it), 3, 2)),
    );
    sheet
}

/// It stands in the street, and covers a house's own window.
fn window() -> SheetBuilder {
    let dark = Canvas::grid(WINDOW);
    let raised = |pane: &Canvas| Canvas::clear(pane.width, pane.height + SILL + 2).with(pane, 0, 0);
    let mut sheet = SheetBuilder::default();
    sheet.still("idle", Pivot::Foot, [raised(&dark)]);
    sheet.still("lit", Pivot::Foot, [raised(&dark.swapped("32", "LO"))]);
    sheet
}

/// It stands at the lighthouse's door, and covers the panes at its top.
fn beacon() -> SheetBuilder {
    let blazing = (0..8).map(|frame| {
        Canvas::from_fn(20, 102, |x, y| {
            let is_pane = y < 14 && (2 * x - 19).abs() / 2 % 5 != 4;
            is_pane.then_some(if (x - 3 * frame).rem_euclid(24) < 9 { 0xFFFFFF } else { 0xFFD878 })
        })
    });
    let mut sheet = SheetBuilder::default();
    sheet.still("idle", Pivot::Foot, [Canvas::clear(1, 1)]);
    sheet.looping("lit", Pivot::Foot, FLAME_MS, blazing);
    sheet
}

fn gate() -> SheetBuilder {
    const IRON: u32 = 0x8FA0C4;
    let bars = Canvas::from_fn(48, 20, |x, y| {
        let is_bar = x % 5 == 1 && y > (2 * x - 47).pow(2) / 500;
        (is_bar || matches!(y, 7 | 16) || !(3..45).contains(&x)).then_some(IRON)
    });
    let lock = Canvas::grid(".OO. O..O OOOO OtoO OOOO");
    let mut sheet = SheetBuilder::default();
    sheet.still("idle", Pivot::Foot, [bars.with(&lock, 22, 9).outlined()]);
    sheet
}

fn icons() -> SheetBuilder {
    let flame = Canvas::grid(FLAMES[0]);
    let lantern = |colors| Canvas::grid(LANTERN).swapped("vV", colors).outlined();
    let mut sheet = SheetBuilder::default();
    sheet.looping("flame", Pivot::Middle, FLAME_MS, FLAMES.map(|it| Canvas::grid(it).outlined()));
    sheet.still("spent", Pivot::Middle, [flame.swapped("RqOL", "4333").outlined()]);
    sheet.still("lamp", Pivot::Middle, [lantern("OL")]);
    sheet.still("dark", Pivot::Middle, [lantern("43")]);
    sheet
}
