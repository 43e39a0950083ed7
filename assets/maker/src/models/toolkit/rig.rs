//! A model: rigid parts on joints, and the clips that move them.

use super::{Mesh, fraction};
use glam::{EulerRot, Quat, Vec3, vec3};

/// Where a part hangs. Left is the figure's own left, +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Body,
    Head,
    Eyes,
    Mouth,
    Tail,
    Cloak,
    ArmLeft,
    ArmRight,
    LegLeft,
    LegRight,
    /// Hidden inside the right hand until a clip draws it.
    Tool,
}

impl Joint {
    pub(super) fn parent(self) -> Option<Self> {
        match self {
            Self::Body | Self::LegLeft | Self::LegRight => None,
            Self::Head | Self::Tail | Self::Cloak | Self::ArmLeft | Self::ArmRight => {
                Some(Self::Body)
            }
            Self::Eyes | Self::Mouth => Some(Self::Head),
            Self::Tool => Some(Self::ArmRight),
        }
    }

    /// The pose that the joint holds when nothing moves it.
    pub fn rest(self) -> Pose {
        // Not zero, which would leave the part with no normals.
        const STOWED: f32 = 0.02;
        if self == Self::Tool { Pose::STILL.stretch(STOWED, STOWED, STOWED) } else { Pose::STILL }
    }
}

/// How far a part is from where it was modelled.
#[derive(Clone, Copy)]
pub struct Pose {
    pub(super) shift: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
}

impl Pose {
    pub const STILL: Self = Self { shift: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Degrees, in the senses of [`Mesh::pitch`], [`Mesh::yaw`] and [`Mesh::roll`].
    pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Self {
        let [pitch, yaw, roll] = [pitch, yaw, roll].map(f32::to_radians);
        Self { rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), ..Self::STILL }
    }

    pub fn shift(self, x: f32, y: f32, z: f32) -> Self {
        Self { shift: vec3(x, y, z), ..self }
    }

    pub fn stretch(self, x: f32, y: f32, z: f32) -> Self {
        Self { scale: vec3(x, y, z), ..self }
    }
}

pub struct Part {
    pub joint: Joint,
    /// The point it turns about. This and the mesh are in the model's space.
    pub pivot: Vec3,
    pub mesh: Mesh,
}

pub struct Clip {
    pub name: &'static str,
    pub times_s: Vec<f32>,
    /// For each part, its pose at each time.
    pub tracks: Vec<Vec<Pose>>,
}

#[derive(Default)]
pub struct Model {
    pub(super) parts: Vec<Part>,
    pub(super) clips: Vec<Clip>,
}

impl Model {
    pub fn part(mut self, joint: Joint, pivot: Vec3, mesh: Mesh) -> Self {
        self.parts.push(Part { joint, pivot, mesh });
        self
    }

    /// Samples `pose` from phase 0 to 1 for the parts added so far.
    pub fn clip(
        mut self,
        name: &'static str,
        secs: f32,
        pose: impl Fn(Joint, f32) -> Pose,
    ) -> Self {
        const KEYS_PER_S: f32 = 20.0;
        const FEWEST_STEPS: usize = 24;
        let steps = ((secs * KEYS_PER_S) as usize).max(FEWEST_STEPS);
        let phases = || (0..=steps).map(|step| fraction(step, steps));
        let track = |part: &Part| phases().map(|phase| pose(part.joint, phase)).collect();
        let tracks = self.parts.iter().map(track).collect();
        self.clips.push(Clip { name, times_s: phases().map(|t| t * secs).collect(), tracks });
        self
    }

    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.faces.len()).sum()
    }
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        Self::default().part(Joint::Body, Vec3::ZERO, mesh)
    }
}
