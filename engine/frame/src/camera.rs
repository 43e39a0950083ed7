//! Where the picture is taken from. Space is in metres, with x east, y up and z south.

use glam::{
    Mat3, Mat4, Vec2, Vec3,
    camera::rh::{proj::directx, view},
};

use crate::Frustum;

/// A perspective camera that never rolls.
///
/// In its methods, `aspect` is the picture's width over its height, and `far_m` is how far it
/// sees, which for drawing is [`Atmosphere::haze_end_m`](crate::Atmosphere::haze_end_m).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it stands.
    pub eye: Vec3,
    /// What it looks at. Shadows are fitted to the ground round this point.
    pub target: Vec3,
    /// The angle from the picture's bottom to its top.
    pub fov_y_degrees: f32,
}

impl Default for Camera {
    /// A three-quarter view of the origin, looking north.
    fn default() -> Self {
        Self::orbiting(Vec3::ZERO, 0.0, 40.0, 17.0)
    }
}

impl Camera {
    /// Nothing nearer than this is drawn.
    pub const NEAR_M: f32 = 0.25;
    const DEFAULT_FOV_Y_DEGREES: f32 = 35.0;

    /// A camera at `eye` that looks at `target`.
    pub const fn new(eye: Vec3, target: Vec3, fov_y_degrees: f32) -> Self {
        Self { eye, target, fov_y_degrees }
    }

    /// A camera with a 35° field that looks down on `target` by `pitch_degrees`. With no yaw it
    /// stands to the south; at 90°, to the east.
    pub fn orbiting(target: Vec3, yaw_degrees: f32, pitch_degrees: f32, distance_m: f32) -> Self {
        let turn = Mat3::from_rotation_y(yaw_degrees.to_radians())
            * Mat3::from_rotation_x(-pitch_degrees.to_radians());
        Self::new(target + turn.z_axis * distance_m, target, Self::DEFAULT_FOV_Y_DEGREES)
    }

    /// The unit vectors to the picture's right, to its top, and into it. Looking straight down,
    /// north is at the top.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// The way through a point of the picture, which runs from -1 to 1 rightwards and upwards.
    /// Its length is such that it goes one metre deeper into the picture.
    pub fn ray(&self, point: Vec2, aspect: f32) -> Vec3 {
        let [right, up, forward] = self.axes();
        let spread = libm::tanf(self.fov_y_radians() * 0.5);
        forward + (right * point.x * aspect + up * point.y) * spread
    }

    /// The rays through the bottom left, bottom right, top right and top left corners.
    pub fn corner_rays(&self, aspect: f32) -> [Vec3; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|at| self.ray(at.into(), aspect))
    }

    /// The view-projection matrix, with depths from 0 (near) to 1 (far).
    pub fn clip_from_world(&self, aspect: f32, far_m: f32) -> Mat4 {
        let [_, up, forward] = self.axes();
        let far_m = far_m.max(2.0 * Self::NEAR_M);
        directx::perspective(self.fov_y_radians(), aspect, Self::NEAR_M, far_m)
            * view::look_to_mat4(self.eye, forward, up)
    }

    /// The volume in view.
    pub fn frustum(&self, aspect: f32, far_m: f32) -> Frustum {
        Frustum::from_matrix(self.clip_from_world(aspect, far_m))
    }

    /// The x and z at which the [`corner_rays`](Self::corner_rays) meet level ground, or at
    /// which they are `far_m` deep if that comes first.
    pub fn footprint(&self, aspect: f32, ground_y: f32, far_m: f32) -> [Vec2; 4] {
        self.corner_rays(aspect).map(|ray| {
            let to_ground_m = (ground_y - self.eye.y) / ray.y;
            let depth_m = if to_ground_m > 0.0 { to_ground_m.min(far_m) } else { far_m };
            let point = self.eye + ray * depth_m;
            Vec2::new(point.x, point.z)
        })
    }

    fn fov_y_radians(&self) -> f32 {
        self.fov_y_degrees.clamp(1.0, 170.0).to_radians()
    }
}
