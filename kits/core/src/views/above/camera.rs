//! The camera above: it follows `look_of` or else the player, and stays inside the map.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_frame::{
    Audio, Backdrop, Camera2d, Color, Frame, Layer, Moment, Sheet, Sight, Sprite, View,
};
use gw_sim::{Name, Phase, PlainBlock};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::Staging;
use crate::views::{Follower, Teleports, Viewpoint};
use crate::world::map::ground::Ground;
use crate::world::point::Position;
use crate::world::scene::Scene;

/// It aims this far above a point, which is at someone's feet.
const CHEST_M: f32 = 0.6;

/// How the camera stands in a scene that is seen from above.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TopView {
    /// From the picture's bottom to its top, in metres.
    #[schemars(range(min = 2, max = 100))]
    height: f32,
    /// How far it trails the player, in seconds.
    #[schemars(range(min = 0, max = 60))]
    lag_secs: f32,
    /// How far it trails a Timeline's look, in seconds.
    #[schemars(range(min = 0, max = 60))]
    look_lag_secs: f32,
    /// What it looks at on the title; without this, where the player will begin.
    title: Option<Position>,
}

impl Default for TopView {
    fn default() -> Self {
        Self { height: 15.0, lag_secs: 0.2, look_lag_secs: 0.3, title: None }
    }
}

impl PlainBlock for TopView {
    type Of = Scene;
}

#[derive(Clone, Default)]
pub struct TopCamera {
    /// A change in either is a cut.
    setting: Option<(Name, Phase)>,
    /// The picture's middle, and as z its height.
    shot: Follower,
    teleports: Teleports,
    lawn: Option<Arc<Sheet>>,
}

impl TopCamera {
    /// Where to look, unless it should stay as it is, and how far to trail that.
    fn aim(&self, sight: &Sight<'_>, view: &TopView) -> Option<(Vec3, f32)> {
        let Sight { game, state, .. } = *sight;
        let player = state.entities().player();
        if let Some((look, point)) = Staging::of(state).look()
            && !player.is_some_and(|player| look.at.is(player))
        {
            return Some((point, view.look_lag_secs));
        }
        let at_first = || {
            let title = view.title.filter(|_| state.phase() == Phase::Title).map(Vec3::from);
            title.or_else(|| Some(Scene::present(game, state)?.lead(game)?.pos))
        };
        let stand_in = || at_first().filter(|_| self.shot.now().is_none());
        Some((player.map(|player| player.pos).or_else(stand_in)?, view.lag_secs))
    }
}

impl View for TopCamera {
    const LAYER: Layer = Layer::Camera;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        let Sight { game, state, .. } = *sight;
        let setting = Some((state.scene().clone(), state.phase()));
        if setting != self.setting {
            *self = Self { setting, ..Self::default() };
        }
        if Viewpoint::of(game, state) != Viewpoint::Above {
            return;
        }
        if self.teleports.needs_cut(state) {
            self.shot.cut();
        }
        let view = game.block::<TopView>(state.scene()).copied().unwrap_or_default();
        let here = self.shot.now().unwrap_or_default().xy();
        let (aim, lag_secs) = self.aim(sight, &view).map_or((here, 0.0), |(feet, lag_secs)| {
            (Camera2d::from_above(feet) + Vec2::Y * CHEST_M, lag_secs)
        });
        let look = Staging::of(state).look().map(|(look, _)| look);
        let mut camera = Camera2d::new(aim, view.height / look.map_or(1.0, |look| look.lens.zoom));
        if let Some(map) = Ground::of(game, state).canvas() {
            // The width is not known until there is a picture; none is narrower than it is high.
            camera = camera.kept_inside(map.size_m, 1.0);
        }
        let shot = camera.center.extend(camera.view_height_m);
        self.shot.follow_look(shot, lag_secs, look, state.tick());
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let Some(shot) = self.shot.at(moment) else { return };
        let mut camera = Camera2d::new(shot.xy(), shot.z)
            .with_ambient(frame.atmosphere.ambient)
            .with_vignette(frame.atmosphere.vignette);
        camera.is_above = true;
        if let Some(map) = Ground::of(sight.game, sight.state).canvas() {
            camera = camera.kept_inside(map.size_m, moment.aspect());
            camera.texels_per_m = map.texels_per_m;
            camera.backdrop = map.background.unwrap_or(Color::BLACK);
        } else {
            self.lawn = self.lawn.take().or_else(super::lawn);
            if let Some(lawn) = &self.lawn {
                let square = Sprite::new(lawn.first(), Vec2::ZERO);
                frame.sprites.push_backdrop(lawn, Backdrop::tiled(square));
            }
        }
        frame.camera_2d = Some(camera);
    }
}
