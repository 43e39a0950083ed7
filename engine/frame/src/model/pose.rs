//! Moments of clips, and their sampling into joints.

use glam::{Affine3A, Mat3A};

use super::rig::{Gate, Joint, Placement, Rig};

/// One of a model's clips. To another model it means another clip, or rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq)]
struct ClipTime {
    clip: ClipId,
    secs: f32,
    looping: bool,
}

/// How a model stands: at rest, at a moment of a clip, or part of the way between two of those.
///
/// It only names the moments, so it is free to keep and to copy;
/// [`Frame::draw_model`](crate::Frame::draw_model) does the sampling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    from: Option<ClipTime>,
    to: Option<ClipTime>,
    /// How much of `from` is left.
    from_fraction: f32,
}

impl Pose {
    /// As the file has it, with no clip playing.
    pub const REST: Self = Self { from: None, to: None, from_fraction: 0.0 };

    /// A clip that goes round and round, `secs` after it began.
    pub const fn looping(clip: ClipId, secs: f32) -> Self {
        Self { to: Some(ClipTime { clip, secs, looping: true }), ..Self::REST }
    }

    /// A clip that holds its last key, `secs` after it began.
    pub const fn once(clip: ClipId, secs: f32) -> Self {
        Self { to: Some(ClipTime { clip, secs, looping: false }), ..Self::REST }
    }

    /// The pose `fraction` of the way to `next`. One that is already a fade counts as its end.
    pub const fn cross_fade(self, next: Self, fraction: f32) -> Self {
        Self { from: self.to, to: next.to, from_fraction: 1.0 - fraction.clamp(0.0, 1.0) }
    }
}

/// Scratch space, kept so that sampling allocates nothing once it has met its largest model.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sampler {
    from: Vec<Placement>,
    to: Vec<Placement>,
    model_from_node: Vec<Affine3A>,
}

impl Sampler {
    pub fn joints(&mut self, rig: &Rig, pose: Pose) -> impl Iterator<Item = Affine3A> {
        if !rig.joints.is_empty() {
            place(rig, pose.to, &mut self.to);
            if pose.from_fraction > 0.0 {
                place(rig, pose.from, &mut self.from);
                for (to, from) in self.to.iter_mut().zip(&self.from) {
                    *to = to.lerp(*from, pose.from_fraction);
                }
            }
            rig.resolve(&self.to, &mut self.model_from_node);
        }
        let placed = |joint: &Joint| self.model_from_node[joint.node] * joint.node_from_vertex;
        rig.joints.iter().map(move |joint| {
            let Some(Gate { joint: witness, is_mirrored }) = joint.gate else {
                return placed(joint);
            };
            let witness = placed(&rig.joints[usize::from(witness)]);
            if (witness.matrix3.determinant() < 0.0) == is_mirrored {
                placed(joint)
            } else {
                Affine3A { matrix3: Mat3A::ZERO, ..witness }
            }
        })
    }
}

fn place(rig: &Rig, time: Option<ClipTime>, placements: &mut Vec<Placement>) {
    placements.clone_from(&rig.rest);
    if let Some(ClipTime { clip, secs, looping }) = time
        && let Some(clip) = rig.clips.get(clip.0)
    {
        let wraps = looping && clip.duration_secs() > 0.0;
        clip.apply(if wraps { secs.rem_euclid(clip.duration_secs()) } else { secs }, placements);
    }
}
