//! A coarse copy of a mesh, which casts nearly the same shadow with far fewer triangles.
//!
//! The vertices in each cell of a grid over the mesh become one, and the triangles that this
//! flattens are left out.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use gw_frame::{Mesh, Vertex};

/// Cells along each side of the mesh's box, so that a thin thing is not flattened.
const CELLS: f32 = 9.0;

/// The copy's vertices and indices.
pub(super) fn coarsen(mesh: &Mesh) -> (Vec<Vertex>, Vec<u32>) {
    let bounds = mesh.bounds();
    let cell_m = (bounds.size() / CELLS).max(Vec3::splat(f32::EPSILON));
    let mut cells = BTreeMap::new();
    let mut merged: Vec<(Vertex, f32)> = Vec::new();
    let merge = |vertex: &Vertex| {
        let cell = ((vertex.position - bounds.min) / cell_m).as_ivec3();
        // Limbs that touch at rest part when they move.
        let index = *cells.entry((cell.to_array(), vertex.joints[0])).or_insert_with(|| {
            merged.push((*vertex, 0.0));
            merged.len() - 1
        });
        let (mean, count) = &mut merged[index];
        *count += 1.0;
        mean.position = mean.position.lerp(vertex.position, count.recip());
        index as u32
    };
    let renamed: Vec<_> = mesh.vertices().iter().map(merge).collect();

    let triangles = mesh.indices().as_chunks().0.iter().filter_map(|corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| renamed[index as usize]);
        // Turned to begin at its least corner, so that equal triangles are written alike.
        (a != b && b != c && c != a).then(|| [a, b, c].min([b, c, a]).min([c, a, b]))
    });
    let indices = triangles.collect::<BTreeSet<_>>().into_iter().flatten().collect();
    (merged.into_iter().map(|(vertex, _)| vertex).collect(), indices)
}

#[cfg(test)]
mod tests {
    use gw_frame::Color;

    use super::*;

    #[test]
    fn a_fine_sheet_keeps_its_facing_and_most_of_its_area_in_few_triangles() {
        let square = |index: i32| {
            let corner = Vec3::new((index % 50) as f32, 0.0, (index / 50) as f32);
            let [nw, ne, sw] = [corner, corner + Vec3::X, corner + Vec3::Z];
            [[nw, sw, ne], [ne, sw, sw + Vec3::X]].map(|at| Vertex::triangle(at, Color::WHITE))
        };
        let sheet = Mesh::from_triangles((0..2500).flat_map(square).flatten().collect()).unwrap();
        let (vertices, indices) = coarsen(&sheet);
        let area = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| vertices[corners[corner] as usize].position);
            (b - a).cross(c - a).y / 2.0
        };
        assert!(indices.len() * 20 < sheet.indices().len());
        assert!(indices.chunks(3).all(|corners| area(corners) > 0.0));
        assert!((1900.0..=2500.0).contains(&indices.chunks(3).map(area).sum::<f32>()));
    }
}
