//! Colouring a mesh. The renderer has no ambient occlusion, so crevices are painted in here.

use super::mesh::Finish;
use super::{Colour, Mesh, jitter, noise, ramp};
use glam::{Vec3, vec3};

/// What full painted shade multiplies a colour by: darker, and a little cooler.
const SHADE: Colour = vec3(0.42, 0.42, 0.52);

impl Mesh {
    /// Blends towards `colour` by an amount that depends on position and normal.
    pub fn tinted(self, colour: Colour, amount: impl Fn(Vec3, Vec3) -> f32) -> Self {
        self.each(|v| v.colour = v.colour.lerp(colour, amount(v.at, v.normal).clamp(0.0, 1.0)))
    }

    /// Blends from the present colour at the bottom to `top` at the top.
    pub fn graded(self, top: Colour) -> Self {
        let (low, high) = self.bounds();
        self.tinted(top, |at, _| (at.y - low.y) / (high.y - low.y))
    }

    /// Paints in shade, from none at 0 to full at 1.
    pub fn shaded(self, amount: impl Fn(Vec3) -> f32) -> Self {
        self.each(|v| v.colour *= Vec3::ONE.lerp(SHADE, amount(v.at).clamp(0.0, 1.0)))
    }

    /// Darkens what is within `metres` of the ground.
    pub fn grounded(self, metres: f32) -> Self {
        self.shaded(|at| ramp(metres, -0.3 * metres, at.y))
    }

    /// Makes the whole piece a little lighter and warmer, or darker and cooler, than its fellows.
    pub fn varied(self, amount: f32, index: usize) -> Self {
        let change = jitter(index, 71) + vec3(0.25, 0.0, -0.3) * jitter(index, 72);
        self.each(|vertex| vertex.colour *= 1.0 + amount * change)
    }

    /// Lays patches of `colour` on whatever faces up; `cover` runs from 0 to 1.
    pub fn patched(self, colour: Colour, cover: f32) -> Self {
        self.tinted(colour, |at, normal| {
            ramp(0.75, 1.3, noise(at * 0.9, 5) * 0.6 + 0.5 + cover) * ramp(0.0, 0.7, normal.y) * 0.9
        })
    }

    /// Lets the wind move the top of the model by `metres`.
    pub fn swaying(self, metres: f32) -> Self {
        self.finished(Finish::Swaying { metres })
    }

    /// Takes away sway and glow.
    pub fn stilled(self) -> Self {
        self.finished(Finish::Matte)
    }

    /// Makes the mesh give off its own colour, as a flame does at a `strength` of 1.
    pub fn glowing(mut self, strength: f32) -> Self {
        for face in &mut self.faces {
            face.finish = Finish::Glowing(face.corners[0].colour * strength);
            // It reflects only what its glow leaves room for, or its colour would be washed out.
            let room = face.corners[0].colour.max_element().recip() - strength;
            let reflected = room.clamp(0.0, 1.0);
            face.corners.iter_mut().for_each(|corner| corner.colour *= reflected);
        }
        self
    }

    fn finished(mut self, finish: Finish) -> Self {
        self.faces.iter_mut().for_each(|face| face.finish = finish);
        self
    }
}
