//! The frame that everyone shares: where the joints are, and the limbs that hang from them.

use super::clips::{self, Manner};
use super::head;
use crate::models::toolkit::*;

/// A person's proportions and the colours of their limbs.
pub struct Build {
    pub head_radius_m: f32,
    pub neck_m: f32,
    /// The left shoulder, hand and hip; the right ones mirror them.
    pub shoulder: Vec3,
    pub hand: Vec3,
    pub hip: Vec3,
    pub limb_radius_m: f32,
    pub skin: Colour,
    pub sleeve: Colour,
    pub hose: Colour,
    pub boot: Colour,
    pub manner: Manner,
}

impl Build {
    /// Joins the pieces. `held` is modelled about the right hand's centre.
    pub fn assemble(&self, torso: Mesh, head: Mesh, held: Mesh) -> Model {
        let torso = torso.shaded(|at| 0.45 * ramp(self.neck_m - 0.12, self.neck_m + 0.03, at.y));
        let right_arm = self.arm().mirrored() + held.moved(right(self.hand));
        let model = Model::default()
            .part(Joint::Body, Vec3::Y * self.hip.y, torso)
            .part(Joint::ArmLeft, self.shoulder, self.arm())
            .part(Joint::ArmRight, right(self.shoulder), right_arm)
            .part(Joint::LegLeft, self.hip, self.leg())
            .part(Joint::LegRight, right(self.hip), self.leg().mirrored());
        head::mount(model, head, Vec3::Y * self.neck_m, self.head_radius_m)
    }

    /// Adds the clips that everyone has.
    pub fn animate(&self, model: Model) -> Model {
        model
            .clip("idle", self.manner.idle_s, clips::idle)
            .clip("walk", clips::WALK_S, |joint, phase| clips::walk(self.manner, joint, phase))
            .clip("talk", clips::TALK_S, |joint, phase| clips::talk(self.manner, joint, phase))
    }

    fn arm(&self) -> Mesh {
        let radius = self.limb_radius_m;
        let sleeve = [(-0.2, 0.0), (0.0, 0.95), (0.4, 1.1), (0.78, 1.15), (0.8, 0.5)]
            .map(|(along, girth)| (self.shoulder.lerp(self.hand, along), girth * radius));
        tube(7, &sleeve, self.sleeve) + ball(7, [radius * 1.1; 3], self.skin).moved(self.hand)
    }

    fn leg(&self) -> Mesh {
        let r = self.limb_radius_m;
        let hose = lathe(6, &[(r * 0.9, 0.15), (r * 1.15, self.hip.y + 0.05)], self.hose);
        let cuff = lathe(7, &[(r, 0.05), (r * 1.3, 0.2), (r * 0.8, 0.21)], self.boot * 1.2);
        let foot = ball(8, [r * 1.3, 0.075, r * 2.0], self.boot).at(0.0, 0.055, r * 0.6);
        (hose + cuff + foot).yaw(8.0).at(self.hip.x, 0.0, 0.0)
    }
}

/// The point on the figure's right that answers to one on its left.
pub fn right(left: Vec3) -> Vec3 {
    left.with_x(-left.x)
}

/// A cloth that wraps part of a body whose outline is `(radius, height, half its width in turns)`.
pub fn apron(outline: &[(f32, f32, f32)], colour: Colour) -> Mesh {
    const COLUMNS: usize = 7;
    sheet(outline.len(), COLUMNS, |row, column| {
        let (radius, y, half_turns) = outline[row];
        let out = around(half_turns * (2.0 * fraction(column, COLUMNS - 1) - 1.0));
        ((out * radius).with_y(y), colour * (0.82 + 0.18 * fraction(row, outline.len() - 1)))
    })
}

/// A belt, collar or hem.
pub fn band(radius: f32, y: f32, height: f32, colour: Colour) -> Mesh {
    let half = height / 2.0;
    let outline =
        [(-half, -half * 1.2), (0.0, -half * 0.7), (0.0, half * 0.7), (-half, half * 1.2)];
    lathe(12, &outline.map(|(out, up)| (radius + out, y + up)), colour)
}
