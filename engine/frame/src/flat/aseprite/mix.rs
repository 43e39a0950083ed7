//! The blend modes that `aseprite-loader` gets wrong, some with a panic, as the W3C's
//! *Compositing and Blending* defines them.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{U8Vec3, Vec3};
use image::Rgba;

/// From the colours below and above.
pub(super) type Mix = fn(Vec3, Vec3) -> Vec3;

pub(super) fn mix_of(mode: BlendMode, is_grey: bool) -> Option<Mix> {
    Some(match mode {
        BlendMode::SoftLight => soft_light,
        // Aseprite takes the rest as normal where there are only greys.
        _ if is_grey => return None,
        BlendMode::Hue => |below, above| lit_as(saturated_as(above, below), below),
        BlendMode::Saturation => |below, above| lit_as(saturated_as(below, above), below),
        BlendMode::Color => |below, above| lit_as(above, below),
        BlendMode::Luminosity => lit_as,
        _ => return None,
    })
}

/// What to lay over `below` in the normal way, in place of `above`.
pub(super) fn mixed(mix: Mix, below: Rgba<u8>, above: Rgba<u8>, opacity: u8) -> Rgba<u8> {
    let [under, over] = [below, above].map(|it| U8Vec3::from_slice(&it.0).as_vec3() / 255.0);
    // Over what is partly clear, Aseprite gives the mode more weight than the W3C does.
    let [backing, alpha, opacity] = [below[3], above[3], opacity].map(|it| f32::from(it) / 255.0);
    let color = over.lerp(mix(under, over), backing * (1.0 + (1.0 - backing) * alpha * opacity));
    Rgba((color * 255.0).round().as_u8vec3().extend(above[3]).into())
}

fn soft_light(below: Vec3, above: Vec3) -> Vec3 {
    let curve = |it: f32| if it <= 0.25 { ((16.0 * it - 12.0) * it + 4.0) * it } else { it.sqrt() };
    let reach = Vec3::select(
        above.cmple(Vec3::splat(0.5)),
        below * (1.0 - below),
        below.map(curve) - below,
    );
    below + (2.0 * above - 1.0) * reach
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn lit_as(color: Vec3, other: Vec3) -> Vec3 {
    let (grey, tint) = (luminosity(other), color - luminosity(color));
    // As much of the tint as stays between black and white.
    let room = (grey / tint.min_element().abs()).min((1.0 - grey) / tint.max_element().abs());
    grey + tint * room.abs().min(1.0)
}

fn saturated_as(color: Vec3, other: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * spread(other) / spread(color).max(f32::EPSILON)
}
