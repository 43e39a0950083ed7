//! What grows below the knee, and the briars.

use super::palette::*;
use super::toolkit::*;

/// A two-sided leaf that arches up and out along +z.
pub fn leaf(length: f32, half_width: f32, colour: Colour) -> Mesh {
    let rows = [(0.0, -0.1, 0.0), (0.25, 0.45, 0.8), (0.62, 0.62, 1.0), (1.0, 0.45, 0.0)];
    let blade = sheet(rows.len(), 2, |row, column| {
        let (out, up, width) = rows[row];
        let at = vec3([1.0, -1.0][column] * half_width * width, up * length, out * length);
        (at, colour * (0.4 + 1.3 * out))
    });
    blade.skylit().two_sided()
}

/// A three-sided blade whose foot is underground.
fn blade(foot: Vec3, tip: Vec3, radius: f32) -> Mesh {
    spike(foot.with_y(-0.12), tip, radius, LEAF_DEEP).graded(LEAF.lerp(LEAF_SUNLIT, 0.6)).skylit()
}

fn blades(count: usize, height: f32) -> Mesh {
    Mesh::many(count, |i| {
        let out = around(0.382 * i as f32) * (0.3 + 0.7 * fraction(i, count));
        blade(out * 0.1, (out * 0.3).with_y(height * (1.0 - 0.45 * fraction(i, count))), 0.065)
    })
}

pub fn tuft() -> Mesh {
    blades(9, 0.46).stretched(1.25, 1.0, 1.25).swaying(0.05)
}

/// Three open flowers that face the sky.
pub fn flowers(petals: Colour, heart: Colour) -> Mesh {
    let flower = |i| {
        let out = around(fraction(i, 3) + 0.1);
        let top = (out * 0.2).with_y(0.4 - 0.07 * i as f32);
        let petal = |j| {
            let [left, right] = [-0.075, 0.075].map(|side| around(fraction(j, 5) + side) * 0.12);
            let tip = around(fraction(j, 5)) * 0.15;
            polygon(&[Vec3::ZERO, left.with_y(0.02), tip.with_y(0.02), right.with_y(0.02)], petals)
        };
        let bloom = Mesh::many(5, petal) + disc(4, 0.05, heart).at(0.0, 0.025, 0.0);
        blade(out * 0.05, top, 0.035)
            + bloom.scaled(1.15 - 0.14 * i as f32).aimed(out.with_y(4.0)).moved(top)
    };
    (Mesh::many(3, flower) + blades(4, 0.24)).swaying(0.05)
}

pub fn fern() -> Mesh {
    const FRONDS: usize = 7;
    let frond = |i: usize| {
        let (length, lift) = if i.is_multiple_of(2) { (0.7, 0.0) } else { (0.6, -24.0) };
        leaf(length, 0.11, LEAF.lerp(TEAL, 0.1)).pitch(lift).yaw(360.0 * fraction(i, FRONDS))
    };
    Mesh::many(FRONDS, frond).swaying(0.05)
}

pub fn reeds() -> Mesh {
    let rush = |i| {
        let out = around(fraction(i, 3));
        let top = (out * 0.2).with_y(1.3 - 0.17 * i as f32);
        let head =
            lathe(4, &[(0.0, -0.42), (0.055, -0.36), (0.055, -0.14), (0.0, -0.1)], TIMBER * 1.3);
        blade(out * 0.08, top, 0.035) + head.aimed(top - out * 0.08).moved(top)
    };
    (Mesh::many(3, rush) + blades(8, 1.0).stretched(1.3, 1.0, 1.3).at(0.0, -0.1, 0.0)).swaying(0.1)
}

pub fn mushrooms() -> Mesh {
    let toadstool = |i: usize| {
        let cap = lathe(7, &[(0.0, 0.24), (0.2, 0.22), (0.15, 0.34), (0.0, 0.39)], hex(0xD98A2E));
        let spot = |j| {
            disc(4, 0.035, LINEN)
                .at(0.0, 0.205, 0.0)
                .pitch(22.0)
                .yaw(120.0 * j as f32)
                .at(0.0, 0.182, 0.0)
        };
        let whole = lathe(4, &[(0.08, -0.2), (0.05, 0.26)], PLASTER) + cap + Mesh::many(3, spot);
        whole
            .scaled([1.1, 0.75, 0.55][i])
            .pitch(10.0)
            .at(0.0, 0.0, 0.15)
            .yaw(130.0 * i as f32 + 200.0)
    };
    Mesh::many(3, toadstool)
}

/// Pads and a flower that float at y = 0.
pub fn lily() -> Mesh {
    let pad = |i: usize| {
        let rim = (0..=8).map(|j| around(0.04 + 0.92 * fraction(j, 8)) * [0.36, 0.26, 0.19][i]);
        let corners: Vec<_> = [Vec3::ZERO].into_iter().chain(rim).collect();
        let pad = polygon(&corners, LEAF).tinted(LEAF_DEEP, |at, _| 1.0 - at.length() * 5.0);
        pad.varied(0.15, i).at(0.0, 0.02, [0.0, 0.66, 0.6][i]).yaw(100.0 * i as f32)
    };
    let petal = |i| {
        spike(Vec3::Y * 0.04, (around(fraction(i, 7)) * 0.2).with_y(0.17), 0.075, PINK)
            .graded(LINEN)
    };
    Mesh::many(3, pad) + Mesh::many(7, petal).skylit() + disc(5, 0.05, GOLD).at(0.0, 0.13, 0.0)
}

/// A briar stem along `path`, with a thorn at every joint.
pub fn bramble(path: &[(Vec3, f32)], seed: usize) -> Mesh {
    let thorn = |i: usize| {
        let ((at, radius), next) = (path[i + 1], path[i + 2].0);
        let wish = vec3(jitter(i, seed), 0.6 + jitter(i, seed + 1), jitter(i, seed + 2));
        let out = wish.reject_from(next - at).normalize_or(Vec3::Y);
        spike(at, at + out * (radius + 0.17), radius * 0.5 + 0.03, THORN)
    };
    tube(4, path, BRIAR).tinted(BRIAR_LIGHT, |_, normal| normal.y)
        + Mesh::many(path.len() - 2, thorn)
}

/// Canes that cross over the middle and curl up at their tips.
pub fn briar() -> Mesh {
    const CANES: usize = 5;
    let cane = |i| {
        let high = 1.25 + 0.4 * jitter(i, 1);
        let controls = [
            vec3(0.45, -0.3, -0.55),
            vec3(0.6, high * 0.9, -0.7),
            vec3(0.1, high, 0.5),
            vec3(-0.1, -0.7, 0.9),
            vec3(0.7, 0.35, 0.9),
            vec3(0.25, 0.62, 0.8),
        ];
        let mut path = curve(&controls, 9, [0.11, 0.035]);
        path[9].1 = 0.0;
        bramble(&path, i * 3).yaw(360.0 * fraction(i, CANES) + 14.0 * jitter(i, 2))
    };
    let heart = blob(0, BRIAR * 0.3).graded(BRIAR * 0.6).stretched(0.5, 0.4, 0.5);
    (Mesh::many(CANES, cane).stretched(0.85, 1.1, 0.85) + heart).grounded(0.4).swaying(0.03)
}

/// A bed of two rows, 3 m by 2.
pub fn cabbages() -> Mesh {
    const SOIL: Colour = hex(0x5E4230);
    const OUTER: Colour = hex(0x5C9A6C);
    let cabbage = |i: usize| {
        let heart = ball(7, [0.19, 0.17, 0.19], OUTER).graded(hex(0xCBE49A)).at(0.0, 0.14, 0.0);
        let wrap = Mesh::many(5, |j| leaf(0.36, 0.16, OUTER).yaw(72.0 * j as f32));
        let place = vec3(0.68 * (i % 4) as f32 - 1.02, 0.2, 0.88 * (i / 4) as f32 - 0.44);
        (heart + wrap).scaled(0.95 + 0.15 * jitter(i, 1)).yaw(50.0 * i as f32).moved(place)
    };
    let row = slab([2.75, 0.2, 0.8], 0.14, SOIL * 1.3).at(0.0, 0.13, 0.44);
    let edging = slab([3.0, 0.5, 0.11], 0.03, PLANK).at(0.0, -0.05, 0.945)
        + slab([0.11, 0.48, 1.9], 0.03, PLANK).at(1.43, -0.05, 0.0);
    cuboid([2.8, 0.4, 1.8], SOIL * 0.7).at(0.0, -0.1, 0.0)
        + (row + edging).front_and_back()
        + Mesh::many(8, cabbage)
}
