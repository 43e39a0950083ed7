//! Roofs. Each has its ridge along x and its eaves at y = 0.

use crate::models::palette::*;
use crate::models::toolkit::*;

const STRAW_PALE: Colour = hex(0xEED184);
const STRAW_SHADOW: Colour = hex(0x8F6434);

/// A cut through thatch from under the eaves to the ridge, in overlapping courses:
/// the way up the slope, the thickness there in metres, and how much light gets in.
const COURSES: [(f32, f32, f32); 10] = [
    (0.03, -0.2, 0.0),
    (-0.02, 0.02, 0.5),
    (0.03, 0.15, 1.0),
    (0.33, 0.13, 0.45),
    (0.32, 0.26, 1.0),
    (0.62, 0.17, 0.45),
    (0.61, 0.29, 1.0),
    (0.86, 0.17, 0.45),
    (0.84, 0.29, 0.8),
    (0.97, 0.26, 1.0),
];

fn straw(light: f32, bundle: usize, course: usize) -> Colour {
    let colour = if light < 0.7 {
        STRAW_SHADOW.lerp(THATCH, light)
    } else {
        THATCH.lerp(STRAW_PALE, (light - 0.7) * 2.0)
    };
    colour * (1.0 + 0.13 * jitter(bundle, course.div_ceil(2)))
}

/// How far a course's edge strays up or down the slope; alternate bundles make scallops.
fn scallop(bundle: usize, course: usize) -> f32 {
    let side = if bundle.is_multiple_of(2) { 1.0 } else { -1.0 };
    let strength = if course < 3 { 0.3 } else { 1.0 };
    strength * (0.012 * side + 0.014 * jitter(bundle, 20 + course.div_ceil(2)))
}

/// Thatch that slopes on all four sides and lifts like an eyebrow over the door at `door_x`.
pub fn hipped_thatch([length, depth]: [f32; 2], rise: f32, door_x: f32) -> Mesh {
    const BUNDLES: usize = 44;
    const HIP_M: f32 = 1.25;
    let eaves = vec3(length, 0.0, depth) / 2.0;
    let ridge = vec3(eaves.x - HIP_M, rise, 0.0);
    let point = |course: usize, bundle: usize| {
        let out = rounded_square(fraction(bundle, BUNDLES));
        let Some(&(up, thick, light)) = COURSES.get(course) else {
            return (vec3(out.x * ridge.x, rise + 0.2, 0.0), STRAW_PALE);
        };
        let up = up + scallop(bundle, course);
        let reach = eaves.lerp(ridge, up) + vec3(0.7, 0.7, 0.7) * thick;
        let at = (out * reach).with_y(reach.y);
        let brow =
            ramp(1.5, 0.0, (at.x - door_x).abs()) * ramp(0.0, 0.7, out.z) * ramp(0.7, 0.0, up);
        (at + Vec3::Y * 0.5 * brow, straw(light, bundle, course))
    };
    let roof = loft(COURSES.len() + 1, BUNDLES, point).faceted(0.35)
        + wisps(BUNDLES, |course, bundle| point(course, bundle % BUNDLES).0)
        + ridge_roll(ridge.x + 0.25).at(0.0, rise + 0.2, 0.0);
    sagged(roof, rise)
}

/// Loose straws that lie down each course, given where a course meets a bundle.
fn wisps(bundles: usize, place: impl Fn(usize, usize) -> Vec3) -> Mesh {
    const LIPS: [usize; 3] = [2, 4, 6];
    Mesh::many(bundles * LIPS.len(), |i| {
        let (lip, bundle) = (LIPS[i % LIPS.len()], i / LIPS.len());
        let edge = |course| [place(course, bundle), place(course, bundle + 1)];
        let ([left, right], [top_left, top_right]) = (edge(lip), edge(lip + 1));
        let across = 0.5 + 0.3 * jitter(i, 1);
        let (low, high) = (left.lerp(right, across), top_left.lerp(top_right, across));
        let (foot, tip) = (low.lerp(high, 0.08 + 0.1 * jitter(i, 2)), low.lerp(high, 0.75));
        let half = (right - left).normalize() * 0.04;
        let colour = if jitter(i, 3) > 0.1 { STRAW_PALE } else { THATCH.lerp(STRAW_SHADOW, 0.5) };
        polygon(&[foot - half, foot + half, tip], colour).at(0.0, 0.035, 0.0)
    })
}

/// A point on a square of half-width 1 with round corners, evenly spaced along its sides.
fn rounded_square(turns: f32) -> Vec3 {
    let out = around(turns);
    let eighth = |x: f32| x.powi(2).powi(2).powi(2);
    out / (eighth(out.x) + eighth(out.z)).sqrt().sqrt().sqrt()
}

/// Thatch with two slopes, whose thick ends roll over the gables.
pub fn gabled_thatch([length, depth]: [f32; 2], rise: f32) -> Mesh {
    const BUNDLES: usize = 13;
    let normal = vec3(0.0, depth / 2.0, rise).normalize();
    let point = |ring: usize, point: usize| {
        // The loop runs down the outside from the ridge, then back up underneath.
        let course = COURSES.len().wrapping_sub(point);
        let ridge = if point == 0 { (1.06, 0.12, 0.9) } else { (1.0, -0.2, 0.0) };
        let (up, thick, light) = COURSES.get(course).copied().unwrap_or(ridge);
        let bundle = ring.clamp(1, BUNDLES);
        let course = course.min(COURSES.len());
        let up = up + scallop(bundle, course);
        let x = (fraction(bundle - 1, BUNDLES - 1) - 0.5) * (length - 0.3);
        let (x, thick, light) = if ring == bundle {
            (x, thick, light)
        } else {
            (x + 0.17 * x.signum(), thick.min(0.0) * 0.3 - 0.16, 0.5)
        };
        let at = vec3(x, rise * up, depth / 2.0 * (1.0 - up)) + normal * thick;
        (at, straw(light, bundle, course))
    };
    let slope = loft(BUNDLES + 2, COURSES.len() + 2, point).faceted(0.35)
        + wisps(BUNDLES - 1, |course, bundle| point(bundle + 1, COURSES.len() - course).0);
    let roof = slope.front_and_back() + ridge_roll(length / 2.0).at(0.0, rise + 0.24, 0.0);
    sagged(roof, rise)
}

/// The bound roll of straw that closes a ridge.
fn ridge_roll(half_length: f32) -> Mesh {
    const BINDINGS: usize = 4;
    let mut path = vec![(Vec3::X * -(half_length + 0.12), 0.0)];
    path.extend(curve(&[Vec3::X * -half_length, Vec3::X * half_length], 4, [0.24; 2]));
    path.push((Vec3::X * (half_length + 0.12), 0.0));
    let binding = |i| {
        let x = (fraction(i, BINDINGS - 1) * 2.0 - 1.0) * (half_length - 0.25);
        tube(6, &[(Vec3::X * (x - 0.05), 0.265), (Vec3::X * (x + 0.05), 0.265)], TIMBER * 1.4)
    };
    tube(6, &path, THATCH.lerp(STRAW_SHADOW, 0.3)) + Mesh::many(BINDINGS, binding)
}

/// Old ridges dip in the middle.
fn sagged(roof: Mesh, rise: f32) -> Mesh {
    roof.warp(|at| at + Vec3::Y * (0.035 * at.x * at.x - 0.08) * at.y / rise)
}

/// Two slopes of loose wooden shingles, `across` to a row, with barge boards and a ridge pole.
pub fn shingled(
    [length, depth]: [f32; 2],
    rise: f32,
    [across, rows]: [usize; 2],
    colour: Colour,
) -> Mesh {
    let (eave, top) = (vec3(0.0, 0.0, depth / 2.0), Vec3::Y * rise);
    let steepness = libm::atan2f(rise, depth / 2.0).to_degrees();
    let size = [length / across as f32, 0.08, eave.distance(top) / rows as f32 * 1.25];
    let slope = |seed: usize| {
        Mesh::many(across * rows, |i| {
            let (row, column, i) = (i / across, i % across, i + seed);
            let x = (column as f32 + 0.5) * size[0] - length / 2.0 + 0.05 * jitter(row, seed);
            let up = (row as f32 + 0.4 + 0.12 * jitter(i, 1)) / rows as f32;
            let shingle =
                slab(size, 0.025, colour).shaded(|at| 0.25 - at.z / size[2]).varied(0.2, i);
            let laid = shingle.yaw(3.0 * jitter(i, 2)).pitch(steepness - 9.0);
            laid.moved(eave.lerp(top, up)).at(x, 0.07, 0.03)
        })
    };
    let end = Vec3::X * (length / 2.0 - 0.03);
    let under = polygon(&[eave - end, eave + end, top + end, top - end], TIMBER * 0.5).two_sided();
    let barge =
        beam(eave * 1.08 + end - top * 0.08, top * 1.16 - eave * 0.16 + end, 0.13, TIMBER * 1.3);
    slope(0)
        + slope(100).yaw(180.0)
        + (under + barge.paired()).front_and_back()
        + beam(top - end * 1.2, top + end * 1.2, 0.17, PLANK).at(0.0, 0.1, 0.0)
}
