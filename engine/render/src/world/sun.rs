//! Fits the shadow map to the part of the world in view.
//!
//! Shadows hold still as the camera travels, because the map's size changes only in steps and its
//! place only by whole texels.

use glam::{
    Mat4, Vec2, Vec3,
    camera::rh::{proj::directx, view},
};
use gw_frame::{Bounds, Camera, Frame};

/// Shadows fall on what is within these heights of the camera's target...
const BELOW_TARGET_M: f32 = 2.5;
const ABOVE_TARGET_M: f32 = 5.0;
/// ...and no further behind it than this, or than the camera is in front of it.
const BEHIND_TARGET_M: f32 = 22.0;
/// How far towards the sun a thing can be and still cast into the view.
const CASTER_REACH_M: f32 = 40.0;
/// The map's sides take this many sizes for each doubling.
const SIZES_PER_OCTAVE: f32 = 6.0;
/// Leaves room at the map's rim, where shadows fade out.
const RIM: f32 = 1.04;

pub(super) struct SunView {
    pub to_sun: Vec3,
    pub clip_from_world: Mat4,
    /// The longer side of a texel.
    pub texel_m: f32,
}

impl SunView {
    pub fn fit(frame: &Frame, aspect: f32, side_px: u32) -> Self {
        let to_sun = frame.atmosphere.to_sun.normalize_or(Vec3::Y);
        let up = if to_sun.y.abs() > 0.99 { Vec3::NEG_Z } else { Vec3::Y };
        let sun_from_world = view::look_to_mat4(Vec3::ZERO, -to_sun, up);

        // Measured from the eye, so that rounding far from the origin cannot change the size.
        let in_view = receivers(&frame.camera, aspect, frame.atmosphere.haze_end_m);
        let seen = Bounds::around(in_view.map(|point| sun_from_world.transform_vector3(point)));
        let size = (seen.size().truncate() * RIM).max(Vec2::ONE).map(|side| {
            libm::exp2f((libm::log2f(side) * SIZES_PER_OCTAVE).ceil() / SIZES_PER_OCTAVE)
        });
        let texel = size / side_px as f32;
        let center = seen.center() + sun_from_world.transform_point3(frame.camera.eye);
        let low = (center.truncate() / texel).round() * texel - size * 0.5;
        let half_depth = seen.size().z * 0.5 + BELOW_TARGET_M;
        let (near, far) = (-center.z - half_depth - CASTER_REACH_M, -center.z + half_depth);
        let lens = directx::orthographic(low.x, low.x + size.x, low.y, low.y + size.y, near, far);
        Self { to_sun, clip_from_world: lens * sun_from_world, texel_m: texel.max_element() }
    }
}

/// From the eye, the corners of the volume in which shadows are seen.
fn receivers(camera: &Camera, aspect: f32, haze_end_m: f32) -> impl Iterator<Item = Vec3> {
    let to_target = camera.target - camera.eye;
    let reach_m = (to_target.length() + BEHIND_TARGET_M.max(to_target.length())).min(haze_end_m);
    let (floor, ceiling) = (to_target.y - BELOW_TARGET_M, to_target.y + ABOVE_TARGET_M);
    camera.corner_rays(aspect).into_iter().flat_map(move |ray| {
        let (enter_m, leave_m) =
            if ray.y < 0.0 { (ceiling / ray.y, floor / ray.y) } else { (0.0, reach_m) };
        [enter_m, leave_m].map(|depth_m| ray * depth_m.max(0.0).min(reach_m))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_keeps_its_place_in_its_texel_as_the_camera_travels() {
        let mut frame = Frame::default();
        for step in 0..200 {
            let target = Vec3::new(0.137, 0.011, -0.071) * step as f32;
            frame.camera = Camera::orbiting(target, 0.0, 40.0, 17.0);
            let sun = SunView::fit(&frame, 16.0 / 9.0, 1024);
            let origin_px = sun.clip_from_world.project_point3(Vec3::ZERO).truncate() * 512.0;
            assert!(origin_px.abs_diff_eq(origin_px.round(), 0.01), "step {step}: {origin_px}");
        }
    }
}
