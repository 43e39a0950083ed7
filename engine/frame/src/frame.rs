//! Everything that one picture shows.

use glam::{Vec2, Vec3};

use crate::{Atmosphere, Camera, Instance, Meshes, Model, Mote, Pose, Ui};

/// What views fill in and a renderer draws. Keep one, and [`clear`](Self::clear) it each time.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// Where the world is seen from.
    pub camera: Camera,
    /// Its light and air.
    pub atmosphere: Atmosphere,
    /// Drives wind, water and clouds.
    pub time_secs: f32,
    /// Moves the world's picture, but not the UI, right and up by this share of its height.
    pub shake: Vec2,
    /// The hero's chest. Scenery that [`can_hide_hero`](Instance::can_hide_hero) dissolves in a
    /// soft circle where it stands between this point and the camera; its shadow stays.
    pub reveal: Option<Vec3>,
    /// The solid things.
    pub meshes: Meshes,
    /// The soft things, in any order.
    pub motes: Vec<Mote>,
    /// What is drawn over the world.
    pub ui: Ui,
}

impl Frame {
    /// Goes back to the default frame, keeping its buffers and the fonts added to its UI.
    pub fn clear(&mut self) {
        let Self { camera, atmosphere, time_secs, shake, reveal, meshes, motes, ui } = self;
        (*camera, *atmosphere, *time_secs, *shake, *reveal) = Default::default();
        meshes.clear();
        motes.clear();
        ui.clear();
    }

    /// Adds one instance of a model, in a pose.
    pub fn draw_model(&mut self, model: &Model, instance: Instance, pose: Pose) {
        self.meshes.push_posed(model, instance, pose);
    }

    /// Adds many instances of a model at rest, such as a chunk's trees.
    pub fn draw_models(&mut self, model: &Model, instances: &[Instance]) {
        for mesh in model.meshes() {
            self.meshes.extend(mesh, instances);
        }
    }
}
