//! The side view's camera: it follows `look_of` or else the player, looks ahead, and stays inside the level.

use glam::{Vec2, Vec3Swizzles};
use gw_core::{Follower, Ground, Map, Scene, Staging, Teleports};
use gw_frame::{Audio, Camera2d, Frame, Layer, Moment, Sight, View};
use gw_map_side::{Mood, SideLevel};
use gw_sim::{Entity, Name, PlainBlock, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::room::{feet, motion_of};
use crate::space::Space;

/// How the side view stands in a scene. Lengths are metres.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "SideView")]
pub(crate) struct Framing {
    /// From the picture's bottom to its top.
    #[schemars(range(min = 2, max = 100))]
    height: f32,
    /// How far it trails the player, in seconds.
    #[schemars(range(min = 0, max = 60))]
    lag_secs: f32,
    /// How far it trails a Timeline's look, in seconds.
    #[schemars(range(min = 0, max = 60))]
    look_lag_secs: f32,
    /// How far ahead of a running player it looks.
    #[schemars(range(min = 0, max = 100))]
    look_ahead: f32,
    /// How fast it swings round to look ahead, in metres a second.
    #[schemars(range(min = 0, max = 1000))]
    swing: f32,
    /// How far above the player's feet its middle is.
    #[schemars(range(min = -100, max = 100))]
    rise: f32,
    /// How high the player may jump before it follows.
    #[schemars(range(min = 0, max = 100))]
    jump_room: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            height: 15.0,
            lag_secs: 0.2,
            look_lag_secs: 0.3,
            look_ahead: 3.5,
            swing: 6.0,
            rise: 2.0,
            jump_room: 3.5,
        }
    }
}

impl PlainBlock for Framing {
    type Of = Scene;
}

#[derive(Clone, Default)]
pub(crate) struct SideCamera {
    /// A change is a cut.
    scene: Option<Name>,
    /// The picture's middle, and as z its height.
    shot: Follower,
    teleports: Teleports,
    ahead_m: f32,
    /// The height at which the player last stood, so that the picture does not bob with every jump.
    floor_m: Option<f32>,
}

impl SideCamera {
    fn on_player(&mut self, sight: &Sight<'_>, player: &Entity, framing: &Framing) -> Vec2 {
        let (at, motion) = (feet(player), motion_of(sight.state, player.id()));
        let speed = motion.map_or(0.0, |motion| motion.velocity.x);
        if speed != 0.0 && gw_core::has_control(sight.state) {
            let ahead_m = self.ahead_m + speed.signum() * framing.swing * Ticks(1).secs();
            self.ahead_m = ahead_m.clamp(-framing.look_ahead, framing.look_ahead);
        }
        let is_aloft = motion.is_some_and(|motion| !motion.is_standing && motion.carried.is_none());
        let floor_m = self
            .floor_m
            .filter(|_| is_aloft)
            .unwrap_or(at.y)
            .min(at.y)
            .max(at.y - framing.jump_room);
        self.floor_m = Some(floor_m);
        // In a long fall the lag would leave the player at the bottom of the picture.
        let falling =
            motion.filter(|_| at.y <= floor_m).map_or(0.0, |motion| motion.velocity.y.min(0.0));
        Vec2::new(at.x + self.ahead_m, floor_m + framing.rise + falling * framing.lag_secs / 2.0)
    }
}

/// The nearest `middle` from which a picture of `size` shows only the level. A small level is centred.
fn inside(sight: &Sight<'_>, middle: Vec2, size: Vec2) -> Vec2 {
    /// With no map, this much of the ground shows.
    const GROUND_SHARE: f32 = 0.2;
    let Some(level) = Space::of(sight.game, sight.state).level else {
        return middle.with_y(middle.y.max(size.y * (0.5 - GROUND_SHARE)));
    };
    Camera2d::new(middle, size.y).kept_inside(level.size().as_vec2(), size.x / size.y).center
}

impl View for SideCamera {
    const LAYER: Layer = Layer::Camera;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        let Sight { game, state, .. } = *sight;
        if self.scene.as_ref() != Some(state.scene()) {
            *self = Self { scene: Some(state.scene().clone()), ..Self::default() };
        }
        if !crate::is_playing(game, state) {
            return;
        }
        if self.teleports.needs_cut(state) {
            self.shot.cut();
            (self.ahead_m, self.floor_m) = (0.0, None);
        }
        let framing = game.block::<Framing>(state.scene()).copied().unwrap_or_default();
        let stand_in =
            || Scene::present(game, state)?.lead(game).filter(|_| self.shot.now().is_none());
        let player = state.entities().player().or_else(stand_in);
        let on_player = player.map(|player| self.on_player(sight, player, &framing));
        let here = self.shot.now().unwrap_or_default().xy();

        let (mut aim, mut zoom, mut lag_secs) = (on_player.unwrap_or(here), 1.0, framing.lag_secs);
        let look = Staging::of(state).look();
        if let Some((look, point)) = look {
            if !player.is_some_and(|player| look.at.is(player)) {
                (aim, lag_secs) = (point.xy(), framing.look_lag_secs);
            }
            zoom = look.lens.zoom;
        }
        let height_m = framing.height / zoom;
        // The width is not known until there is a picture; none is narrower than it is high.
        let shot = inside(sight, aim, Vec2::splat(height_m)).extend(height_m);
        self.shot.follow_look(shot, lag_secs, look.map(|(look, _)| look), state.tick());
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let Some(shot) = self.shot.at(moment) else { return };
        let ground = Ground::of(sight.game, sight.state);
        let level = ground.map().and_then(Map::get::<SideLevel>);
        let mood = level.map_or_else(Mood::default, |level| level.mood);
        let middle = inside(sight, shot.xy(), Vec2::new(moment.aspect(), 1.0) * shot.z);
        let mut camera = Camera2d::new(middle, shot.z).with_backdrop(mood.sky);
        if let Some(canvas) = ground.canvas() {
            camera.texels_per_m = canvas.texels_per_m;
            camera.backdrop = canvas.background.unwrap_or(mood.sky);
        }
        frame.camera_2d = Some(camera.with_ambient(mood.ambient).with_vignette(mood.vignette));
    }
}
