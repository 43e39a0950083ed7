//! The picture's side, which reads the state and cannot change it.

use std::sync::Arc;

use gamewright::frame::{Audio, Color, Frame, Instance, Layer, Mesh, Moment, Setting};
use gamewright::frame::{SettingRange, Sight, Tween, Vertex, View};
use gamewright::glam::Vec3;

use crate::documents::Sea;
use crate::tide::level_m;

pub const SWELL: Setting =
    Setting::new("swell", "Swell", SettingRange::Switch(true)).explained("The sea heaves gently.");

const SWELL_M: f32 = 0.03;
/// From the middle of the water to its edge, which is lost in the haze.
const REACH_M: f32 = 300.0;

#[derive(Clone)]
pub struct Water {
    sheet: Option<Arc<Mesh>>,
    level_m: Option<Tween<f32>>,
}

impl Default for Water {
    fn default() -> Self {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| {
            Vertex::new(Vec3::new(x, 0.0, z) * REACH_M, Vec3::Y, Color::WHITE).with_water(1.0)
        });
        Self { sheet: Mesh::new(corners.into(), vec![0, 1, 2, 0, 2, 3]).ok(), level_m: None }
    }
}

impl View for Water {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        self.level_m = level_m(sight.game, sight.state).map(|now| {
            let mut level_m = self.level_m.unwrap_or(Tween::new(now));
            level_m.push(now);
            level_m
        });
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let sea = Sea::of(sight.game, sight.state);
        let (Some(sea), Some(sheet), Some(level_m)) = (sea, &self.sheet, self.level_m) else {
            return;
        };
        let swell_m = if sight.settings.is_on(&SWELL) { SWELL_M } else { 0.0 };
        let height_m = level_m.at(moment) + swell_m * sight.secs(moment).sin();
        let water = Instance::at(Vec3::Y * height_m).with_tint(sea.color).with_shadow(false);
        frame.meshes.push(sheet, water);
    }
}
