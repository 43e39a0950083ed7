//! Culls single triangles on the CPU, for a software rasteriser.
//!
//! That shades each corner of each triangle, on one thread, before it finds that most of them face
//! away or lie outside the picture. Finding that here takes a tenth as long, and changes no pixel.

use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};
use gw_frame::Mesh;

use super::{
    cull::{Draw, DrawList},
    globals::View3d,
    store::Store,
};

/// A sifted instance needs a draw call of its own, which a smaller mesh does not repay.
const MIN_TRIANGLES: usize = 200;
/// Once it has kept this many in a frame, the rest are drawn whole.
const MAX_KEPT_TRIANGLES: usize = 1 << 20;

/// A mesh's triangles, packed for sifting.
pub(super) struct Facets {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    is_two_sided: bool,
}

impl Facets {
    /// `None` if it is too small. Its vertices must stay where they are.
    pub fn of(mesh: &Mesh) -> Option<Self> {
        let triangles = mesh.indices().as_chunks().0;
        (triangles.len() >= MIN_TRIANGLES).then(|| Self {
            positions: mesh.vertices().iter().map(|vertex| vertex.position).collect(),
            triangles: triangles.to_vec(),
            is_two_sided: mesh.is_two_sided(),
        })
    }
}

#[derive(Default)]
pub(super) struct Sieve {
    /// What this frame's sifted draws index.
    pub kept: Vec<[u32; 3]>,
    /// For each vertex of one instance: its x, y and w in clip space, and which edges it is beyond.
    corners: Vec<(Vec3A, u32)>,
    unsifted: Vec<Draw>,
}

impl Sieve {
    /// Cuts the camera's draws in `list` down to the triangles that may show.
    pub fn sift(&mut self, list: &mut DrawList, store: &Store, viewpoint: &View3d) {
        self.kept.clear();
        let picture = viewpoint.clip_from_world;
        let circle = viewpoint.cutaway.map_or(picture, |it| it.clip_from_world());
        let rounds = [
            (&mut list.solid, picture),
            (&mut list.in_cutaway, picture),
            (&mut list.ghosts, circle),
        ];
        for (round, clip_from_world) in rounds {
            let mut draws = std::mem::take(&mut self.unsifted);
            draws.append(&mut round.draws);
            for draw in draws.drain(..) {
                let facets = store.get(draw.mesh).and_then(|mesh| mesh.facets());
                let fits = |it: &&Facets| {
                    self.kept.len() + it.triangles.len() * draw.instances.len()
                        <= MAX_KEPT_TRIANGLES
                };
                let Some(facets) = facets.filter(fits) else {
                    round.draws.push(draw);
                    continue;
                };
                for index in draw.instances.clone() {
                    let first = 3 * self.kept.len() as u32;
                    let place = Mat4::from(list.instances[index as usize].transform);
                    self.keep_seen(facets, clip_from_world * place);
                    let (indices, instances) =
                        (first..3 * self.kept.len() as u32, index..index + 1);
                    if !indices.is_empty() {
                        round.draws.push(draw.sifted(indices, instances));
                    }
                }
            }
            self.unsifted = draws;
        }
    }

    fn keep_seen(&mut self, facets: &Facets, clip_from_mesh: Mat4) {
        let [x, y, z, w] = [0, 1, 2, 3]
            .map(|it| clip_from_mesh.col(it))
            .map(|axis| Vec3A::new(axis.x, axis.y, axis.w));
        let lens = Affine3A::from_cols(x, y, z, w);
        self.corners.clear();
        self.corners.extend(facets.positions.iter().map(|&position| {
            let at = lens.transform_point3a(position.into());
            (at, Vec4::new(at.x, at.y, -at.x, -at.y).cmpgt(Vec4::splat(at.z)).bitmask())
        }));
        for &triangle @ [a, b, c] in &facets.triangles {
            let corner = |index: u32| self.corners[index as usize];
            let ((a, past_a), (b, past_b), (c, past_c)) = (corner(a), corner(b), corner(c));
            let is_hidden = past_a & past_b & past_c != 0
                || !facets.is_two_sided && (b - a).cross(c - a).dot(a) < 0.0;
            if !is_hidden {
                self.kept.push(triangle);
            }
        }
    }
}
