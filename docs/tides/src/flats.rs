//! A format of map: a square of sand with round rocks on it.

use std::f32::consts::TAU;
use std::sync::Arc;

use gamewright::core::{Collider, FloorPlan, Gap, Ground, Map, MapFormat, NavGrid, RoundedBox};
use gamewright::frame::{Audio, Color, Frame, Instance, Layer, Mesh, Moment, Sight, Vertex, View};
use gamewright::glam::{Vec2, Vec3};
use gamewright::schemars::{self, JsonSchema};
use gamewright::serde::Deserialize;
use gamewright::sim::{Compile, Compiler, Located};

const SAND: Color = Color::hex(0xD9C58F);
const STONE: Color = Color::hex(0x8A8782);
const ROCK_SIDES: u8 = 8;

/// A square of sand round the origin.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct FlatsSource {
    /// The length of a side, in metres.
    #[schemars(range(min = 1, max = 1000))]
    size: f32,
    /// What there is to walk round.
    #[schemars(length(max = 100))]
    rocks: Vec<Rock>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
struct Rock {
    /// Its middle, as `[x, z]`.
    at: [f32; 2],
    /// In metres.
    #[schemars(range(min = 0.1, max = 20))]
    radius: f32,
}

/// A Map's `flats`.
pub struct Flats {
    half_m: f32,
    rocks: Vec<RoundedBox>,
    nav_grid: NavGrid,
    mesh: Option<Arc<Mesh>>,
}

impl Compile for Flats {
    type Source = FlatsSource;

    fn compile(source: Located<FlatsSource>, _: &mut Compiler) -> Option<Self> {
        let circle = |rock: &Rock| RoundedBox::capsule(rock.at.into(), rock.at.into(), rock.radius);
        let (half_m, rocks) = (source.size / 2.0, Vec::from_iter(source.rocks.iter().map(circle)));
        Some(Self { mesh: mesh(half_m, &rocks), half_m, rocks, nav_grid: NavGrid::default() })
    }
}

impl MapFormat for Flats {
    fn collider(&self) -> Option<&dyn Collider> {
        Some(self)
    }
}

/// From this alone, walkers slide round the rocks and find routes between them.
impl FloorPlan for Flats {
    fn bounds(&self) -> [Vec2; 2] {
        [-self.half_m, self.half_m].map(Vec2::splat)
    }

    fn gap_to_walls(&self, at: Vec2, reach_m: f32) -> Gap {
        self.rocks.iter().map(|rock| rock.gap(at)).fold(Gap::clear(reach_m), Gap::nearer)
    }

    fn nav_grid(&self) -> &NavGrid {
        &self.nav_grid
    }
}

/// The sand, and a cone for each rock.
fn mesh(half_m: f32, rocks: &[RoundedBox]) -> Option<Arc<Mesh>> {
    let on_sand = |at: Vec2| Vec3::new(at.x, 0.0, at.y);
    let [a, b, c, d] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .map(|corner| on_sand(Vec2::from(corner) * half_m));
    let mut triangles = vec![Vertex::triangle([a, b, c], SAND), Vertex::triangle([a, c, d], SAND)];
    for rock in rocks {
        let top = on_sand(rock.center).with_y(rock.round_m);
        let rim = |side: u8| {
            let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(ROCK_SIDES));
            on_sand(rock.center + way * rock.round_m)
        };
        let face = |side| Vertex::triangle([top, rim(side + 1), rim(side)], STONE);
        triangles.extend((0..ROCK_SIDES).map(face));
    }
    Mesh::from_triangles(triangles.concat()).ok()
}

#[derive(Clone, Default)]
pub struct FlatsView;

impl View for FlatsView {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, _: Moment, frame: &mut Frame) {
        let flats = Ground::of(sight.game, sight.state).map().and_then(Map::get::<Flats>);
        if let Some(mesh) = flats.and_then(|flats| flats.mesh.as_ref()) {
            frame.meshes.push(mesh, Instance::at(Vec3::ZERO));
        }
    }
}
