//! The crowd as two kits: a row of state, a system that moves it, and a view.

use std::sync::Arc;

use gamewright::frame::{Audio, Camera, Camera2d, Color, Frame, Instance, Layer, Mesh, Moment};
use gamewright::frame::{RegisterViews, Sheet, Sight, Sprite, Vertex, View};
use gamewright::glam::{UVec2, Vec2, Vec3};
use gamewright::serde::{Deserialize, Serialize};
use gamewright::sim::{Kit, PlainRow, Registry, Stage, State};

use crate::scene::{self, Member, PALETTE, Scene};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "gamewright::serde")]
struct Mover {
    position: [f32; 2],
    velocity: [f32; 2],
    height_m: f32,
    color: u8,
}

impl Mover {
    fn new(Member { position, velocity, height_m, color }: Member) -> Self {
        Self { position, velocity, height_m, color: color as u8 }
    }

    fn at(&self, moment: Moment) -> Vec2 {
        let ago_secs = (1.0 - moment.blend) * scene::TICK_SECS;
        Vec2::from(self.position) - Vec2::from(self.velocity) * ago_secs
    }

    fn tint(&self) -> Color {
        Color::hex(PALETTE[usize::from(self.color)])
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(crate = "gamewright::serde")]
struct Crowd(Vec<Mover>);

impl PlainRow for Crowd {
    const NAME: &str = "crowd";
}

fn step(scene: Scene, state: &mut State) {
    let Crowd(movers) = state.row_mut();
    if movers.is_empty() {
        movers.extend(scene.members().map(Mover::new));
    }
    for mover in movers {
        scene.step(&mut mover.position, &mut mover.velocity);
    }
}

fn movers<'a>(sight: &Sight<'a>) -> &'a [Mover] {
    sight.state.row().map_or(&[], |Crowd(movers)| movers)
}

#[derive(Clone)]
pub struct Sprites(Arc<Sheet>);

impl Kit for Sprites {
    const ID: &str = "kit.sprites";

    fn register(kit: &mut Registry) {
        kit.row::<Crowd>();
        kit.system(Stage::Play, |_, state| step(Scene::Sprites, state));
        kit.view(|| {
            let size = UVec2::splat(scene::SPRITE_TEXELS);
            Self(Sheet::painted(size, |at| scene::texel(at.x as u32, at.y as u32)).unwrap())
        });
    }
}

impl View for Sprites {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        frame.camera_2d = Some(Camera2d::new(Vec2::ZERO, scene::VIEW_HEIGHT_M));
        let mut cel = self.0.first();
        cel.pivot = cel.size.as_vec2() / 2.0;
        for mover in movers(sight) {
            let sprite = Sprite::new(cel, mover.at(moment)).with_rank(mover.height_m);
            frame.sprites.push(&self.0, sprite.with_tint(mover.tint()));
        }
    }
}

/// The ground is the one that core lays in a scene with no map.
#[derive(Clone)]
pub struct Meshes(Arc<Mesh>);

impl Kit for Meshes {
    const ID: &str = "kit.meshes";

    fn register(kit: &mut Registry) {
        kit.row::<Crowd>();
        kit.system(Stage::Play, |_, state| step(Scene::Meshes, state));
        kit.view(|| Self(cube()));
    }
}

impl View for Meshes {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        const CLEAR_AIR_M: f32 = 50.0;
        frame.camera = Camera::new(scene::EYE.into(), Vec3::ZERO, scene::FOV_Y_DEGREES);
        let air = &mut frame.atmosphere;
        (air.to_sun, air.sun) = (scene::TO_SUN.into(), Color::WHITE);
        (air.haze_start_m, air.haze_end_m) = (CLEAR_AIR_M, 2.0 * CLEAR_AIR_M);
        for mover in movers(sight) {
            let at = mover.at(moment);
            let cube = Instance::at(Vec3::new(at.x, mover.height_m, at.y));
            frame.meshes.push(&self.0, cube.with_tint(mover.tint()));
        }
    }
}

fn cube() -> Arc<Mesh> {
    const HALF_M: f32 = scene::CUBE_SIDE_M / 2.0;
    let vertices = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(|normal| {
        let across = Vec3::new(normal.y, normal.z, normal.x) * HALF_M;
        let up = normal.cross(across);
        [-across - up, across - up, across + up, up - across]
            .map(|corner| Vertex::new(normal * HALF_M + corner, normal, Color::WHITE))
    });
    let indices = (0..6).flat_map(|n| [0, 1, 2, 0, 2, 3].map(|at| 4 * n + at));
    Mesh::new(vertices.collect(), indices.collect()).unwrap()
}
