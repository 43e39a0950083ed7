//! Heads, faces and hair. All are modelled on a ball of radius 1 and scaled to fit.

use crate::models::palette::LINEN;
use crate::models::toolkit::*;

const EYE: Colour = hex(0x2B1E2C);
const LIPS: Colour = hex(0x8A3A44);
const BLUSH: Colour = hex(0xF08F88);
/// Heads are a little wider than they are tall.
const CHEEKS: f32 = 1.08;
const EYE_LATITUDE: f32 = 1.0;
const MOUTH_LATITUDE: f32 = -25.0;

/// Lays a feature that faces +z on the skull, so many degrees to the side and up.
pub fn on_skull(feature: Mesh, longitude: f32, latitude: f32) -> Mesh {
    feature.at(0.0, 0.0, 0.97).pitch(-latitude).yaw(longitude)
}

/// A skull with ears, cheeks, brows and a nose of radius `nose`.
pub fn face(skin: Colour, brows: Colour, nose: f32) -> Mesh {
    let cheek = vec3(0.62, -0.3, 0.72);
    let skull = ball(14, [1.0; 3], skin)
        .tinted(BLUSH, |at, _| 0.75 * ramp(0.42, 0.1, at.with_x(at.x.abs()).distance(cheek)));
    let ear = ball(5, [0.17, 0.22, 0.13], skin.lerp(BLUSH, 0.3)).at(1.0, -0.12, 0.05);
    let arch = [vec3(-0.13, 0.02, 0.01), vec3(0.0, 0.09, 0.06), vec3(0.16, -0.04, 0.0)];
    let brow = on_skull(tube(3, &curve(&arch, 2, [0.05, 0.035]), brows), 24.0, 20.0);
    let nose = ball(6, [nose, nose * 0.85, nose], skin.lerp(BLUSH, 0.45));
    skull + (ear + brow).paired() + on_skull(nose, 0.0, -11.0)
}

/// A cap of hair that ends at these angles from the crown at the brow, the ears and the nape.
pub fn hair(colour: Colour, [brow, ears, nape]: [f32; 3], ragged_degrees: f32) -> Mesh {
    const SIDES: usize = 18;
    const RINGS: [(f32, f32); 6] =
        [(1.0, 0.94), (0.97, 1.11), (0.75, 1.14), (0.5, 1.13), (0.25, 1.11), (0.0, 1.09)];
    loft(RINGS.len(), SIDES, |ring, side| {
        let out = around(fraction(side, SIDES));
        let line = brow + (ears - brow) * ramp(0.75, 0.0, out.z);
        let line = line + (nape - ears) * ramp(0.0, -0.6, out.z);
        let lock = if side.is_multiple_of(2) { 1.0 } else { -1.0 };
        let (reach, radius) = RINGS[ring];
        let turns = (line + if ring < 2 { lock * ragged_degrees } else { 0.0 }) * reach / 360.0;
        let at = (out * wave(turns)).with_y(wave(turns + 0.25)) * (radius + 0.02 * lock * reach);
        (at, colour * ([0.55, 0.8, 1.0, 1.25, 1.1, 0.95][ring] + 0.1 * lock * reach))
    })
}

/// A pointed lock of hair, curving through three points.
pub fn lock(controls: [Vec3; 3], radius: f32, colour: Colour) -> Mesh {
    let mut path = curve(&controls, 3, [radius, 0.0]);
    path[1].1 = radius;
    path[2].1 = radius * 0.65;
    tube(5, &path, colour)
}

/// Sets `head` on a neck at `neck`, with eyes that blink and a mouth that talks.
pub fn mount(model: Model, head: Mesh, neck: Vec3, radius: f32) -> Model {
    // The camera looks down, so everyone looks up a little.
    const TILT_DEGREES: f32 = 17.0;
    let centre = neck + Vec3::Y * radius * 0.86;
    let fit = |mesh: Mesh| {
        mesh.stretched(CHEEKS, 1.0, 1.0).scaled(radius).pitch(-TILT_DEGREES).moved(centre)
    };
    let feature = |latitude: f32| {
        let turns = (latitude + TILT_DEGREES) / 360.0;
        centre + vec3(0.0, wave(turns), wave(turns + 0.25)) * radius * 0.93
    };
    let glint = disc(5, 0.048, LINEN).pitch(90.0).at(-0.035, 0.075, 0.078);
    let eye = ball(8, [0.125, 0.195, 0.07], EYE) + glint;
    let eyes = on_skull(eye.clone(), 23.0, EYE_LATITUDE) + on_skull(eye, -23.0, EYE_LATITUDE);
    let smile =
        [(0.0, 0.01), (-0.17, 0.04), (-0.1, -0.05), (0.0, -0.08), (0.1, -0.05), (0.17, 0.04)];
    let mouth = polygon(&smile.map(|(x, y)| vec3(x, y, 0.04)), LIPS);
    model
        .part(Joint::Head, neck, fit(head))
        .part(Joint::Eyes, feature(EYE_LATITUDE), fit(eyes))
        .part(Joint::Mouth, feature(MOUTH_LATITUDE), fit(on_skull(mouth, 0.0, MOUTH_LATITUDE)))
}
