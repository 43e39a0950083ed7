//! The meshes of a chunk's ground and water.
//!
//! Each facet is drawn as four triangles in its plane, so colours are twice as fine as heights.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use gw_core::{cells_between, ease};
use gw_frame::{Color, Mesh, Vertex};
use gw_map_land::{Land, Prop, Thing};

use crate::chunk::SIDE;

/// Samples a side: a chunk's corners, and the points halfway between them.
const ACROSS: i32 = 2 * SIDE + 1;
pub(crate) const CORNERS: usize = (SIDE + 1).pow(2) as usize;
pub(crate) const SAMPLES: usize = ACROSS.pow(2) as usize;
/// A facet's corners are 0 to 2, and the middles of the sides after them 3 to 5.
const QUARTERS: [u32; 12] = [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5];
/// Water has its full colour from this depth, and foam only above the other.
const DEEP_M: f32 = 0.5;
const FOAM_M: f32 = 0.26;
/// How much of the bed's colour shows in the shallows, and how much paler they are.
const BED_SHOWING: f32 = 0.22;
const SHALLOW_BRIGHTNESS: f32 = 1.45;

/// The darkness that gathers round the foot of a thing.
pub(crate) struct Shade {
    at: Vec2,
    radius_m: f32,
}

impl Shade {
    pub const WIDEST_M: f32 = 3.5;
    /// Multiplies the ground's colour in the middle.
    const TINT: Vec3 = Vec3::new(0.5, 0.62, 0.68);
    /// Its radius is that of the thing, and this much more.
    const BEYOND_M: f32 = 0.5;

    pub fn under(prop: &Prop, thing: &Thing) -> Self {
        let size = prop.model.as_ref().map_or(Vec3::ZERO, |model| model.bounds().size());
        let radius_m = size.xz().min_element() * thing.size / 2.0 + Self::BEYOND_M;
        // Facets stray a little over the edge of their chunk.
        Self { at: thing.at, radius_m: radius_m.min(Self::WIDEST_M - 0.5) }
    }
}

#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    color: Color,
}

/// Gets all its corners, and then all its samples, row by row. The rest may follow in any order.
#[derive(Clone)]
pub(crate) struct Surface {
    first: IVec2,
    corners: Vec<Vec3>,
    samples: Vec<Sample>,
}

impl Surface {
    /// The surface whose north-west corner is `first`.
    pub fn new(first: IVec2) -> Self {
        Self { first, corners: Vec::with_capacity(CORNERS), samples: Vec::with_capacity(SAMPLES) }
    }

    pub fn add_corners(&mut self, land: &Land, max: usize) {
        let next = cells_between(self.first, self.first + SIDE).skip(self.corners.len()).take(max);
        self.corners.extend(next.map(|at| land.corner(at)));
    }

    /// What `land` gives, which is known already within the chunk.
    pub fn corner(&self, land: &Land, at: IVec2) -> Vec3 {
        let local = at - self.first;
        if local.min_element() < 0 || local.max_element() > SIDE {
            return land.corner(at);
        }
        self.corners[(local.y * (SIDE + 1) + local.x) as usize]
    }

    pub fn add_samples(&mut self, land: &Land, max: usize) {
        let all = cells_between(IVec2::ZERO, IVec2::splat(ACROSS - 1));
        for half in all.skip(self.samples.len()).take(max) {
            let (low, high) = (self.first + half / 2, self.first + (half + 1) / 2);
            // The middle of a square is on the diagonal that its facets share.
            let is_rising = (high - low) == IVec2::ONE && !land.facets(low)[0].contains(&high);
            let [from, to] =
                if is_rising { [low.with_x(high.x), high.with_x(low.x)] } else { [low, high] };
            let position = self.corner(land, from).midpoint(self.corner(land, to));
            self.samples.push(Sample { position, color: land.color(position.xz()) });
        }
    }

    pub fn darken(&mut self, shade: &Shade) {
        let half = |at: Vec2| ((at - self.first.as_vec2()) * 2.0).as_ivec2();
        let min = (half(shade.at - shade.radius_m) - 1).max(IVec2::ZERO);
        let max = (half(shade.at + shade.radius_m) + 1).min(IVec2::splat(ACROSS - 1));
        for half in cells_between(min, max) {
            let Sample { position, color } = &mut self.samples[(half.y * ACROSS + half.x) as usize];
            let fraction = ease(1.0 - position.xz().distance(shade.at) / shade.radius_m);
            *color = (color.rgb() * Vec3::ONE.lerp(Shade::TINT, fraction)).extend(1.0).into();
        }
    }

    pub fn ground(&self, land: &Land) -> Option<Arc<Mesh>> {
        mesh(self.facets(land).map(|samples| {
            let [a, b, c, ..] = samples.map(|sample| sample.position);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            samples.map(|sample| Vertex::new(sample.position, normal, sample.color))
        }))
    }

    /// A level sheet over every facet that dips under it. The banks hide its edges.
    pub fn water(&self, land: &Land) -> Option<Arc<Mesh>> {
        let is_wet = |sample: &&Sample| sample.position.y < Land::WATER_Y;
        mesh(self.facets(land).filter_map(|samples| {
            let wet = samples.iter().find(is_wet)?;
            let deep = land.water_color(wet.position.xz())?;
            Some(samples.map(|Sample { position, color: bed }| {
                let depth_m = Land::WATER_Y - position.y;
                let shallow = deep.scaled(SHALLOW_BRIGHTNESS).lerp(bed, BED_SHOWING);
                let color = shallow.lerp(deep, ease(depth_m / DEEP_M));
                let color = color.with_alpha((depth_m / FOAM_M).clamp(0.0, 1.0));
                Vertex::new(position.with_y(Land::WATER_Y), Vec3::Y, color).with_water(1.0)
            }))
        }))
    }

    /// Each facet's samples, in the order that [`QUARTERS`] counts them.
    fn facets(&self, land: &Land) -> impl Iterator<Item = [Sample; 6]> {
        let squares = cells_between(self.first, self.first + (SIDE - 1));
        squares.flat_map(|square| land.facets(square)).map(|corners| {
            let [a, b, c] = corners.map(|corner| corner - self.first);
            [a + a, b + b, c + c, a + b, b + c, c + a]
                .map(|half| self.samples[(half.y * ACROSS + half.x) as usize])
        })
    }
}

fn mesh(facets: impl Iterator<Item = [Vertex; 6]>) -> Option<Arc<Mesh>> {
    let vertices = facets.collect::<Vec<_>>().into_flattened();
    let firsts = (0..vertices.len() as u32).step_by(6);
    let indices: Vec<_> = firsts.flat_map(|first| QUARTERS.map(|index| first + index)).collect();
    Mesh::new(vertices, indices).ok().filter(|mesh| !mesh.indices().is_empty())
}
