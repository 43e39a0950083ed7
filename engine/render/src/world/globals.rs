//! What a frame's camera and light come to, for culling and for the shaders.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use gw_frame::{Bounds, Camera, Frame, Frustum, Indoors};

use super::sun::SunView;
use crate::level::QualityPreset;

/// The radius of the circle that scenery dissolves in, where the hero stands.
const CUTAWAY_RADIUS_M: f32 = 2.3;
/// So as not to shade itself, a surface is lifted by the shadows' blur and this much more.
const SHADOW_LIFT_TEXELS: f32 = 0.75;

/// The cone from the eye in which scenery dissolves, and what is cut from a building.
#[derive(Clone, Copy, Default)]
pub(super) struct Cutaway {
    eye: Vec3,
    hero: Vec3,
    /// Level, unless the camera looks straight down: what is over the hero's head but behind
    /// their back hides nothing.
    to_camera: Vec3,
    indoors: Option<Indoors>,
}

impl Cutaway {
    /// That of a camera at the eye whose square picture just holds the circle.
    pub fn clip_from_world(&self) -> Mat4 {
        let (forward, distance_m) = (self.hero - self.eye).normalize_and_length();
        let field = 2.0 * libm::atan2f(CUTAWAY_RADIUS_M, distance_m);
        directx::perspective(field, 1.0, Camera::NEAR_M, distance_m + 1.0)
            * view::look_to_mat4(self.eye, forward, forward.any_orthonormal_vector())
    }

    /// Whether any of a box may dissolve.
    pub fn dissolves(&self, bounds: &Bounds) -> bool {
        let (center, half) = (bounds.center(), bounds.size() * 0.5);
        let in_front = (center - self.hero).dot(self.to_camera) + half.dot(self.to_camera.abs());
        let off_axis = (center - self.eye).reject_from(self.hero - self.eye).length();
        in_front > 0.0 && off_axis < half.length() + CUTAWAY_RADIUS_M
    }

    /// Whether any of a box may be cut from the building.
    pub fn opens(&self, bounds: &Bounds) -> bool {
        self.indoors.is_some_and(|Indoors { within: [min, max], ceiling_y, sill_y }| {
            bounds.max.y > sill_y.min(ceiling_y)
                && (bounds.max.xz().cmpge(min) & bounds.min.xz().cmple(max)).all()
        })
    }
}

pub(super) struct View3d {
    pub level: QualityPreset,
    pub eye: Vec3,
    pub seen: Frustum,
    pub sunlit: Frustum,
    /// The height of the camera's target.
    ground_y: f32,
    pub cutaway: Option<Cutaway>,
    /// The horizon's height in the picture, from -1 to 1; beyond those if it is out of view.
    pub horizon_y: f32,
    pub clip_from_world: Mat4,
    pub sun: SunView,
    pub size_px: UVec2,
    pub aspect: f32,
    pub far_m: f32,
    /// In clip space.
    shake: Vec2,
}

impl View3d {
    pub fn new(frame: &Frame, size_px: UVec2, level: QualityPreset) -> Self {
        let aspect = size_px.x as f32 / size_px.y as f32;
        let shake = frame.shake * Vec2::new(2.0 / aspect, 2.0);
        let clip_from_world = Mat4::from_translation(shake.extend(0.0))
            * frame.camera.clip_from_world(aspect, frame.atmosphere.haze_end_m);
        let sun = SunView::fit(frame, aspect, level.shadow_side_px);
        let eye = frame.camera.eye;
        let [middle, top] = [Vec2::ZERO, Vec2::Y].map(|at| frame.camera.ray(at, aspect).y);
        Self {
            eye,
            seen: Frustum::from_matrix(clip_from_world),
            sunlit: Frustum::from_matrix(sun.clip_from_world),
            ground_y: frame.camera.target.y,
            cutaway: frame.reveal.map(|hero| Cutaway {
                eye,
                hero,
                to_camera: (eye - hero).with_y(0.0).normalize_or(Vec3::Y),
                indoors: frame.indoors,
            }),
            horizon_y: shake.y - middle / (top - middle).max(f32::EPSILON),
            clip_from_world,
            sun,
            level,
            size_px,
            aspect,
            far_m: frame.atmosphere.haze_end_m.max(2.0 * Camera::NEAR_M),
            shake,
        }
    }

    /// Whether a box in the sun's view is worth a shadow. Rough shadows are only those that fall in
    /// the picture on their way down to the box's foot, or to the camera's target if that is lower.
    pub fn is_shaded_by(&self, bounds: &Bounds) -> bool {
        const LOWEST_SUN: f32 = 0.01;
        !self.level.is_rough || {
            let drop_m = bounds.max.y - bounds.min.y.min(self.ground_y);
            let fall = self.sun.to_sun * (-drop_m / self.sun.to_sun.y.max(LOWEST_SUN));
            let (min, max) = (bounds.min + fall.with_y(0.0), bounds.max + fall);
            self.seen.touches(&bounds.union(Bounds { min: min.with_y(max.y), max }))
        }
    }
}

/// `Globals` in `common.wgsl`, field for field; each `Vec4` is a `vec3f` and the number after it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    clip_from_world: Mat4,
    sun_clip_from_world: Mat4,
    eye_and_time: Vec4,
    to_sun_and_shadow_lift: Vec4,
    sun_and_glow: Vec4,
    sky_light_and_haze_start: Vec4,
    ground_bounce_and_haze_span: Vec4,
    hero_and_cutaway_radius: Vec4,
    hero_to_camera: Vec4,
    building: Vec4,
    building_to_eye_ceiling_and_sill: Vec4,
    zenith: Vec4,
    horizon_and_its_y: Vec4,
    ray_center: Vec4,
    ray_right: Vec4,
    ray_up: Vec4,
}

impl Globals {
    pub fn new(frame: &Frame, viewpoint: &View3d) -> Self {
        let Frame { camera, atmosphere: air, .. } = frame;
        let View3d { sun, level, aspect, shake, .. } = viewpoint;
        let cutaway = viewpoint.cutaway.unwrap_or_default();
        let lift_m = sun.texel_m * (level.shadow_blur_px + SHADOW_LIFT_TEXELS);
        let haze_start_m = air.haze_start_m.min(air.haze_end_m - 0.01);
        let ray = |point: Vec2| camera.ray(point - *shake, *aspect).extend(0.0);
        let uncut = Indoors { within: [Vec2::ONE, Vec2::NEG_ONE], ceiling_y: 0.0, sill_y: 0.0 };
        let Indoors { within: [min, max], ceiling_y, sill_y } = cutaway.indoors.unwrap_or(uncut);
        let to_eye = (cutaway.eye - cutaway.hero).xz().normalize_or_zero();
        Self {
            clip_from_world: viewpoint.clip_from_world,
            sun_clip_from_world: sun.clip_from_world,
            eye_and_time: camera.eye.extend(frame.time_secs),
            to_sun_and_shadow_lift: sun.to_sun.extend(lift_m),
            sun_and_glow: (air.sun.rgb() * air.sun_strength).extend(1.0 + air.extra_glow),
            sky_light_and_haze_start: air.sky_light.rgb().extend(haze_start_m),
            ground_bounce_and_haze_span: air
                .ground_bounce
                .rgb()
                .extend(air.haze_end_m - haze_start_m),
            hero_and_cutaway_radius: cutaway.hero.extend(CUTAWAY_RADIUS_M),
            hero_to_camera: cutaway.to_camera.extend(0.0),
            building: (min, max).into(),
            building_to_eye_ceiling_and_sill: (to_eye, ceiling_y, sill_y).into(),
            zenith: air.zenith.into(),
            horizon_and_its_y: air.horizon.rgb().extend(viewpoint.horizon_y.max(-1.0)),
            ray_center: ray(Vec2::ZERO),
            ray_right: ray(Vec2::X) - ray(Vec2::ZERO),
            ray_up: ray(Vec2::Y) - ray(Vec2::ZERO),
        }
    }
}
