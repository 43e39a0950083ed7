//! The five people. Each has one colour and one shape that nobody else has.

use super::body::{Build, apron, band, right};
use super::clips::{self, Manner};
use super::head::{face, hair, lock, on_skull};
use crate::models::palette::*;
use crate::models::props::lamp;
use crate::models::toolkit::*;

const FAIR: Colour = hex(0xF8CFA8);
const TAN: Colour = hex(0xE0A578);
const BROWN: Colour = hex(0xB87C56);
const LEATHER: Colour = hex(0x7A4E30);
/// Nothing but the hero's cloak may be this colour.
const CLOAK: Colour = hex(0xE0503A);

/// A child in a red cloak, with the hood down.
pub fn hero() -> Model {
    const CHESTNUT: Colour = hex(0x7E4C2E);
    let build = Build {
        head_radius_m: 0.27,
        neck_m: 0.88,
        shoulder: vec3(0.17, 0.73, 0.02),
        hand: vec3(0.31, 0.48, 0.09),
        hip: vec3(0.095, 0.4, 0.0),
        limb_radius_m: 0.06,
        skin: FAIR,
        sleeve: PLASTER,
        hose: hex(0x3E4A6E),
        boot: LEATHER,
        manner: Manner { idle_s: 4.0, vigour: 1.0, right_arm: 1.0 },
    };
    let tunic = [(0.0, 0.36), (0.225, 0.33), (0.18, 0.52), (0.175, 0.72), (0.07, 0.9)];
    let hood = [(0.0, 0.9, -0.1, 0.12), (0.0, 0.84, -0.24, 0.17), (0.0, 0.74, -0.34, 0.12)];
    let mut hood = hood.map(|(x, y, z, radius)| (vec3(x, y, z), radius)).to_vec();
    hood.push((vec3(0.0, 0.6, -0.42), 0.0));
    let torso = lathe(10, &tunic, PLASTER)
        + band(0.2, 0.51, 0.055, LEATHER)
        + cuboid([0.07, 0.07, 0.03], BRASS).at(0.0, 0.51, 0.2)
        + drape(&[(0.32, 0.69, 0.08), (0.275, 0.79, 0.04), (0.12, 0.9, 0.0)], 0.0)
        + tube(7, &hood, CLOAK * 0.85).stretched(1.3, 1.0, 1.0)
        + ball(6, [0.042; 3], BRASS).at(0.0, 0.8, 0.235);
    let cloak = drape(&[(0.4, 0.27, 0.22), (0.33, 0.48, 0.23), (0.24, 0.76, 0.22)], 0.04);
    // The camera sees the back of this head more than any face, so it is tousled too.
    let tousle = |i: usize| {
        let fall = [
            vec3(0.0, 1.0, -0.1),
            vec3(0.0, 1.0, -1.15),
            vec3(0.15, -0.2 + 0.2 * jitter(i, 1), -1.26),
        ];
        lock(fall, 0.26, CHESTNUT * 0.8).graded(CHESTNUT * 1.45).yaw(36.0 * i as f32 - 72.0)
    };
    let head = face(FAIR, CHESTNUT, 0.09)
        + Mesh::many(5, tousle)
        + hair(CHESTNUT, [52.0, 92.0, 128.0], 7.0)
        + lock(
            [vec3(-0.3, 0.95, 0.3), vec3(0.1, 0.95, 0.9), vec3(0.6, 0.45, 0.82)],
            0.24,
            CHESTNUT,
        )
        + lock(
            [vec3(-0.2, 0.95, 0.3), vec3(-0.55, 0.9, 0.7), vec3(-0.8, 0.35, 0.7)],
            0.2,
            CHESTNUT,
        )
        + lock([vec3(0.0, 1.0, 0.0), vec3(0.0, 1.45, 0.1), vec3(0.4, 1.4, 0.3)], 0.14, CHESTNUT);
    let hand = right(build.hand);
    let model = build
        .assemble(torso, head, Mesh::default())
        .part(Joint::Cloak, vec3(0.0, 0.8, -0.05), cloak)
        .part(Joint::Tool, hand, billhook().aimed(hand - right(build.shoulder)).moved(hand));
    let model =
        build.animate(model).clip("dodge", 0.4, clips::dodge).clip("down", 1.2, clips::down);
    model.clip("strike", clips::STRIKE_S, clips::strike).clip(
        "flinch",
        clips::FLINCH_S,
        clips::flinch,
    )
}

/// Red cloth that hangs in folds through `(radius, height, half the opening at the front in turns)`.
fn drape(outline: &[(f32, f32, f32)], fold_m: f32) -> Mesh {
    const COLUMNS: usize = 13;
    let cloth = sheet(outline.len(), COLUMNS, |row, column| {
        let (radius, y, gap) = outline[row];
        let out = around(gap + (1.0 - 2.0 * gap) * fraction(column, COLUMNS - 1));
        let hem = 1.0 - fraction(row, outline.len() - 1);
        let fold = if column.is_multiple_of(2) { 0.0 } else { fold_m * hem };
        ((out * (radius - fold)).with_y(y + fold * 0.5), CLOAK * (1.0 - 7.0 * fold))
    });
    cloth.two_sided()
}

fn billhook() -> Mesh {
    let spine = [vec3(0.0, 0.25, 0.0), vec3(-0.1, 0.8, 0.0), vec3(0.26, 0.64, 0.0)];
    let blade = lock(spine, 0.075, hex(0xD5DDEA)).stretched(1.0, 1.0, 0.35);
    lathe(5, &[(0.0, -0.1), (0.03, -0.09), (0.028, 0.3)], PLANK) + blade
}

/// The old bell-keeper, with shawl, bun and lantern staff.
pub fn maren() -> Model {
    const SILVER: Colour = hex(0xCFCBD6);
    const DRESS: Colour = hex(0x4B4F86);
    const SHAWL: Colour = hex(0xA488D0);
    let build = Build {
        head_radius_m: 0.27,
        neck_m: 0.98,
        shoulder: vec3(0.2, 0.83, 0.03),
        hand: vec3(0.39, 0.64, 0.19),
        hip: vec3(0.1, 0.34, 0.0),
        limb_radius_m: 0.062,
        skin: FAIR,
        sleeve: DRESS,
        hose: DRESS,
        boot: TIMBER,
        manner: Manner { idle_s: 5.0, vigour: 0.45, right_arm: 0.25 },
    };
    let dress = [(0.0, 0.12), (0.36, 0.1), (0.33, 0.32), (0.24, 0.62), (0.18, 0.9)];
    let shawl = loft(4, 16, |ring, side| {
        let out = around(fraction(side, 16));
        let point = (1.0 - out.x.abs()) * if out.z > 0.0 { 0.16 } else { 0.26 };
        let hem = 0.74 - point;
        let (radius, y) = [(0.345, hem - 0.05), (0.335, hem), (0.29, 0.87), (0.1, 1.02)][ring];
        ((out * radius).with_y(y), if ring == 0 { LINEN } else { SHAWL })
    });
    let torso = lathe(12, &dress, DRESS).grounded(0.3)
        + band(0.37, 0.16, 0.05, SHAWL)
        + apron(&[(0.365, 0.24, 0.1), (0.335, 0.36, 0.1), (0.26, 0.62, 0.08)], PLASTER)
        + shawl
        + ball(6, [0.045; 3], BRASS).at(0.0, 0.83, 0.3);
    let rim: Vec<_> = (0..=8).map(|i| (around(fraction(i, 8)) * 0.27, 0.028)).collect();
    let lens = tube(3, &rim, BRASS).pitch(90.0).at(0.0, 0.0, 0.09);
    let head = face(FAIR, LINEN, 0.12)
        + hair(SILVER, [50.0, 95.0, 122.0], 0.0)
        + on_skull(lens, 22.0, 0.0).paired()
        + ball(9, [0.52, 0.46, 0.52], SILVER * 0.7).graded(SILVER * 1.2).at(0.0, 1.35, -0.15)
        + spike(vec3(0.75, 1.6, -0.15), vec3(-0.9, 1.25, -0.15), 0.08, TIMBER);
    let crook =
        [vec3(0.0, 0.7, 0.0), vec3(0.06, 1.15, 0.0), vec3(-0.28, 1.2, 0.0), vec3(-0.24, 0.92, 0.0)];
    let mut pole = vec![(vec3(0.0, -0.64, 0.0), 0.024)];
    pole.extend(curve(&crook, 5, [0.034, 0.02]));
    let staff = tube(5, &pole, PLANK) + lamp().scaled(0.55).at(-0.24, 0.94, 0.0);
    build.animate(build.assemble(torso, head, staff.roll(3.0)))
}

/// Broad and bearded, in a leather apron.
pub fn smith() -> Model {
    const BEARD: Colour = hex(0x3E3036);
    const SHIRT: Colour = hex(0x5C7C9C);
    let build = Build {
        head_radius_m: 0.27,
        neck_m: 1.3,
        shoulder: vec3(0.4, 1.13, 0.0),
        hand: vec3(0.58, 0.66, 0.12),
        hip: vec3(0.17, 0.48, 0.0),
        limb_radius_m: 0.105,
        skin: TAN,
        sleeve: SHIRT,
        hose: IRON,
        boot: TIMBER * 0.7,
        manner: Manner { idle_s: 4.6, vigour: 0.6, right_arm: 0.6 },
    };
    let chest = [(0.0, 0.42), (0.33, 0.44), (0.38, 0.7), (0.45, 1.05), (0.37, 1.25), (0.0, 1.36)];
    let bib = [(0.39, 0.3, 0.15), (0.405, 0.7, 0.16), (0.455, 0.92, 0.1), (0.48, 1.06, 0.09)];
    let strap = [
        vec3(0.22, 1.04, 0.41),
        vec3(0.27, 1.42, 0.3),
        vec3(0.27, 1.42, -0.3),
        vec3(0.15, 1.0, -0.43),
    ];
    let torso = lathe(12, &chest, SHIRT)
        + apron(&bib, hex(0xA86C3C))
        + tube(4, &curve(&strap, 5, [0.04; 2]), LEATHER).paired()
        + band(0.41, 0.72, 0.07, TIMBER).at(0.0, 0.0, 0.012)
        + cuboid([0.12, 0.1, 0.04], BRASS).at(0.0, 0.72, 0.43);
    let whisker = [vec3(0.0, -0.38, 0.95), vec3(0.35, -0.42, 1.05), vec3(0.7, -0.4, 0.85)];
    let beard = ball(10, [0.88, 0.68, 0.66], BEARD).graded(BEARD * 1.8).lumpy(0.05, 0.4, 3);
    let head = face(TAN, BEARD, 0.17)
        + beard.at(0.0, -0.92, 0.34)
        + lock(whisker, 0.13, BEARD * 2.6).paired()
        + hair(BEARD * 1.4, [40.0, 100.0, 120.0], 3.0)
        + band(1.03, 0.52, 0.24, PLASTER).pitch(-14.0);
    let hammer = lathe(5, &[(0.03, -0.15), (0.03, 0.36)], PLANK_PALE)
        + block([0.15, 0.15, 0.28], 0.03, STONE_DARK).at(0.0, 0.38, 0.0);
    build.animate(build.assemble(
        torso.stretched(1.0, 1.0, 0.8),
        head,
        hammer.yaw(90.0).pitch(50.0).yaw(-15.0),
    ))
}

/// Round, under a tall white cap, with a loaf.
pub fn baker() -> Model {
    const SMOCK: Colour = hex(0xEDB440);
    const CURLS: Colour = hex(0x46302A);
    let build = Build {
        head_radius_m: 0.28,
        neck_m: 1.06,
        shoulder: vec3(0.3, 0.9, 0.03),
        hand: vec3(0.53, 0.66, 0.16),
        hip: vec3(0.15, 0.34, 0.0),
        limb_radius_m: 0.075,
        skin: BROWN,
        sleeve: SMOCK,
        hose: PLASTER,
        boot: TIMBER,
        manner: Manner { idle_s: 4.3, vigour: 0.6, right_arm: 0.4 },
    };
    let belly = [(0.0, 0.2), (0.33, 0.23), (0.44, 0.42), (0.45, 0.6), (0.37, 0.86), (0.12, 1.1)];
    let bib = [(0.41, 0.26, 0.14), (0.465, 0.42, 0.15), (0.47, 0.62, 0.14), (0.39, 0.87, 0.08)];
    let torso = lathe(12, &belly, SMOCK)
        + apron(&bib, LINEN)
        + band(0.478, 0.62, 0.06, TEAL).at(0.0, 0.0, 0.02)
        + band(0.25, 1.01, 0.08, TEAL)
        + ball(5, [0.1, 0.06, 0.04], TEAL).roll(25.0).at(0.09, 0.65, -0.48).paired();
    let crown =
        [(0.8, 0.0), (0.78, 0.4), (0.8, 0.75), (1.1, 1.0), (1.12, 1.35), (0.7, 1.6), (0.0, 1.65)];
    let cap = loft(crown.len(), 14, |ring, side| {
        let (radius, y) = crown[ring];
        let pleat = if ring > 1 && side.is_multiple_of(2) { 0.87 } else { 1.0 };
        ((around(fraction(side, 14)) * radius * pleat).with_y(y), LINEN * pleat * pleat)
    });
    let head = face(BROWN, CURLS, 0.14)
        + hair(CURLS, [46.0, 90.0, 120.0], 4.0)
        + ball(6, [0.33; 3], CURLS).at(0.95, 0.25, -0.1).paired()
        + cap.at(0.0, 0.74, 0.0).pitch(-4.0).roll(-7.0);
    let slash = |i| ball(4, [0.06, 0.025, 0.03], PLASTER).at(0.0, 0.12 * i as f32 - 0.12, 0.065);
    let loaf = ball(7, [0.095, 0.3, 0.085], hex(0xC98438)) + Mesh::many(3, slash);
    build.animate(build.assemble(torso, head, loaf.at(0.0, 0.17, 0.04).roll(18.0)))
}

/// The small goatherd, with flaxen bunches and a switch.
pub fn child() -> Model {
    const FLAX: Colour = hex(0xEDC25E);
    const SMOCK: Colour = hex(0x2FA39C);
    let build = Build {
        head_radius_m: 0.235,
        neck_m: 0.66,
        shoulder: vec3(0.13, 0.57, 0.01),
        hand: vec3(0.27, 0.39, 0.08),
        hip: vec3(0.08, 0.3, 0.0),
        limb_radius_m: 0.05,
        skin: FAIR,
        sleeve: SMOCK,
        hose: FAIR,
        boot: PLANK,
        manner: Manner { idle_s: 3.4, vigour: 0.9, right_arm: 0.4 },
    };
    let smock = [(0.0, 0.27), (0.23, 0.24), (0.17, 0.44), (0.14, 0.58), (0.05, 0.68)];
    let torso = lathe(10, &smock, SMOCK)
        + band(0.235, 0.26, 0.04, LINEN)
        + band(0.17, 0.62, 0.08, LINEN).lumpy(0.012, 0.08, 1)
        + block([0.12, 0.11, 0.06], 0.02, LEATHER).at(0.0, 0.38, 0.2).yaw(35.0);
    let bunch = [vec3(0.9, 0.5, -0.1), vec3(1.7, 0.9, -0.1), vec3(1.7, -0.25, -0.1)];
    let ribbon = ball(6, [0.4, 0.16, 0.4], SMOCK).roll(-65.0).at(1.08, 0.57, -0.1);
    let head = face(FAIR, PLANK, 0.08)
        + hair(FLAX, [58.0, 90.0, 120.0], 6.0)
        + (lock(bunch, 0.3, FLAX) + ribbon).paired();
    let crook =
        [vec3(0.0, 0.4, 0.0), vec3(0.0, 0.72, 0.0), vec3(0.0, 0.72, 0.2), vec3(0.0, 0.48, 0.14)];
    let mut pole = vec![(vec3(0.0, -0.38, 0.0), 0.02)];
    pole.extend(curve(&crook, 5, [0.022, 0.018]));
    let held = tube(4, &pole, PLANK).yaw(-60.0).pitch(14.0).roll(12.0);
    build.animate(build.assemble(torso, head, held))
}
