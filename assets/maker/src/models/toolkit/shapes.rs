//! The shapes that everything is made from. Each is centred on the origin unless it says otherwise.

use super::{Colour, Mesh, around, fraction, wave};
use glam::{Quat, Vec3, vec3};

/// A smooth surface through a grid of coloured points, seen from the side on which columns run
/// rightwards and rows upwards.
pub fn sheet(rows: usize, columns: usize, point: impl Fn(usize, usize) -> (Vec3, Colour)) -> Mesh {
    let mut mesh = Mesh::default();
    for row in 1..rows {
        for column in 1..columns {
            let [a, b, c, d] =
                [(1, 1), (1, 0), (0, 0), (0, 1)].map(|(r, c)| point(row - r, column - c));
            mesh.triangle([a, b, c]);
            mesh.triangle([a, c, d]);
        }
    }
    mesh.smooth()
}

/// A skin over closed rings that rise, each running the way [`around`] does.
pub fn loft(rings: usize, sides: usize, point: impl Fn(usize, usize) -> (Vec3, Colour)) -> Mesh {
    sheet(rings, sides + 1, |ring, side| point(ring, side % sides))
}

/// Spins a rising outline of `(radius, height)` about y.
pub fn lathe(sides: usize, outline: &[(f32, f32)], colour: Colour) -> Mesh {
    loft(outline.len(), sides, |ring, side| {
        let (radius, y) = outline[ring];
        ((around(fraction(side, sides)) * radius).with_y(y), colour)
    })
}

/// An ellipsoid.
pub fn ball(sides: usize, [x, y, z]: [f32; 3], colour: Colour) -> Mesh {
    let bands = (sides * 2 / 3).max(2);
    let outline: Vec<_> = (0..=bands)
        .map(|band| fraction(band, bands) * 0.5)
        .map(|turns| (wave(turns), -wave(turns + 0.25)))
        .collect();
    lathe(sides, &outline, colour).stretched(x, y, z)
}

/// A unit icosphere: 20 triangles, times four for each split.
pub fn blob(splits: u32, colour: Colour) -> Mesh {
    let belt = |i: usize| {
        let y = if i.is_multiple_of(2) { 0.5 } else { -0.5 };
        around(fraction(i % 10, 10)).with_y(y).normalize()
    };
    let mut faces = Vec::new();
    for i in (0..10).step_by(2) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| belt(i + step));
        faces.extend([[Vec3::Y, a, c], [a, b, c], [b, d, c], [Vec3::NEG_Y, d, b]]);
    }
    for _ in 0..splits {
        let split = |&[a, b, c]: &[Vec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        faces = faces.iter().flat_map(split).collect();
    }
    faces.iter().map(|face| polygon(face, colour)).sum::<Mesh>().smooth()
}

/// Sweeps a circle along a path of `(centre, radius)`. An end is open unless its radius is 0.
pub fn tube(sides: usize, path: &[(Vec3, f32)], colour: Colour) -> Mesh {
    // Each ring's frame is the last one's, turned as little as may be, so the tube never twists.
    let mut frame = Quat::IDENTITY;
    let frames: Vec<_> = (0..path.len())
        .map(|i| {
            let heading = path[(i + 1).min(path.len() - 1)].0 - path[i.saturating_sub(1)].0;
            let last = (frame * Vec3::Y).normalize();
            frame = (Quat::from_rotation_arc(last, heading.normalize_or(last)) * frame).normalize();
            frame
        })
        .collect();
    loft(path.len(), sides, |ring, side| {
        let (centre, radius) = path[ring];
        (centre + frames[ring] * around(fraction(side, sides)) * radius, colour)
    })
}

/// A three-sided thorn.
pub fn spike(from: Vec3, to: Vec3, radius: f32, colour: Colour) -> Mesh {
    tube(3, &[(from, radius), (to, 0.0)], colour)
}

/// A flat fan from the first corner, seen from the side on which the corners run anticlockwise.
pub fn polygon(corners: &[Vec3], colour: Colour) -> Mesh {
    let mut mesh = Mesh::default();
    for pair in corners[1..].windows(2) {
        mesh.triangle([corners[0], pair[0], pair[1]].map(|at| (at, colour)));
    }
    mesh
}

/// A level disc that faces up.
pub fn disc(sides: usize, radius: f32, colour: Colour) -> Mesh {
    let rim: Vec<_> = (0..sides).map(|side| around(fraction(side, sides)) * radius).collect();
    polygon(&rim, colour)
}

/// The corners of a level square, in the order that [`loft`] wants.
const SQUARE: [Vec3; 4] =
    [vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, -1.0), vec3(-1.0, 0.0, -1.0), vec3(-1.0, 0.0, 1.0)];

/// A sharp box of 12 triangles, for what is too small to show a bevel.
pub fn cuboid(size: [f32; 3], colour: Colour) -> Mesh {
    let half = Vec3::from(size) / 2.0;
    let corner = |ring: usize, side: usize| SQUARE[side].with_y([-1.0, 1.0][ring]) * half;
    let sides = loft(2, 4, |ring, side| (corner(ring, side), colour)).flat();
    sides
        + polygon(&[0, 1, 2, 3].map(|side| corner(1, side)), colour)
        + polygon(&[3, 2, 1, 0].map(|side| corner(0, side)), colour)
}

/// A box of 18 triangles with a soft top edge and no bottom: a cobble, a shingle, a plank.
pub fn slab(size: [f32; 3], bevel: f32, colour: Colour) -> Mesh {
    let half = Vec3::from(size) / 2.0;
    let rings = [(0.0, -half.y, 0.7), (0.0, half.y - bevel, 0.9), (bevel, half.y, 1.0)];
    let corner = |ring: usize, side: usize| {
        let (inset, y, light) = rings[ring];
        ((SQUARE[side] * (half - inset)).with_y(y), colour * light)
    };
    let mesh = loft(3, 4, corner) + polygon(&[0, 1, 2, 3].map(|side| corner(2, side).0), colour);
    mesh.each(|v| {
        let on_top = v.at.y > half.y - bevel / 2.0;
        v.normal = if on_top { Vec3::Y } else { v.at.signum().with_y(0.2).normalize() };
    })
}

/// A box of 44 triangles whose flat faces roll softly into one another.
pub fn block(size: [f32; 3], bevel: f32, colour: Colour) -> Mesh {
    let core = Vec3::from(size) / 2.0 - bevel;
    let point = |corner: Vec3, axis: Vec3| corner * (core + axis * bevel);
    let mut mesh = Mesh::default();
    let mut outward = |corners: &mut [Vec3]| {
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(corners[0]) < 0.0 {
            corners.reverse();
        }
        mesh += polygon(corners, colour);
    };
    for axis in 0..3 {
        let [u, v, w] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        for side in [u, -u] {
            outward(&mut SQUARE.map(|c| point(side + v * c.x + w * c.z, u)));
        }
        for edge in SQUARE.map(|c| v * c.x + w * c.z) {
            let (near, far) = (edge + u, edge - u);
            outward(&mut [point(near, v), point(near, w), point(far, w), point(far, v)]);
        }
    }
    for corner in SQUARE.iter().flat_map(|c| [c.with_y(1.0), c.with_y(-1.0)]) {
        outward(&mut Vec3::AXES.map(|axis| point(corner, axis)));
    }
    mesh.each(|v| v.normal = (v.at - v.at.clamp(-core, core)).normalize())
}

/// A bevelled square timber between two points.
pub fn beam(from: Vec3, to: Vec3, width: f32, colour: Colour) -> Mesh {
    let timber = block([width, from.distance(to), width], width * 0.2, colour);
    timber.aimed(to - from).moved(from.midpoint(to))
}

/// A plain square timber between two points, for a quarter of a beam's triangles.
pub fn batten(from: Vec3, to: Vec3, width: f32, colour: Colour) -> Mesh {
    cuboid([width, from.distance(to), width], colour).aimed(to - from).moved(from.midpoint(to))
}
