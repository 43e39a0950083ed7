//! A small picture of a model's head, for a speaker of whom none was drawn. It is made on the CPU.

use std::sync::Arc;

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use gltf::json;
use image::{Rgba, RgbaImage};

use super::{Model, Posture, Sampler};
use crate::{Bounds, Color, Mesh, Opacity, Sheet, Vertex, words_of};

const SIDE: u32 = 224;
/// Each pixel is the mean of this many samples across, and as many down.
const SAMPLES: u32 = 2;
const CANVAS: u32 = SIDE * SAMPLES;
/// The face is turned this far from the viewer, towards the words.
const TURN_RADIANS: f32 = 0.36;
/// The picture's side, and how far its middle is below the head's, in heads.
const FRAME_HEADS: f32 = 1.24;
const DROP_HEADS: f32 = 0.07;
const KEY_LIGHT: Vec3 = Vec3::new(0.36, 0.48, 0.8);
const WARM: Vec3 = Vec3::new(0.78, 0.72, 0.62);
const COOL: Vec3 = Vec3::new(0.36, 0.37, 0.44);

/// The first node that is called a head, or else the last that is called a neck.
pub(super) fn find_head(nodes: &[json::Node], order: &[(usize, Option<usize>)]) -> Vec<usize> {
    let is_called = |node: usize, word: &str| {
        nodes[node].name.as_ref().is_some_and(|name| words_of(name).iter().any(|it| it == word))
    };
    let named = |word| order.iter().map(|it| it.0).filter(move |&node| is_called(node, word));
    let mut head: Vec<_> = named("head").collect();
    head.extend(named("neck").next_back().filter(|_| head.is_empty()));
    // Parents come first, so one pass finds all that hangs on it.
    for &(node, parent) in order {
        head.extend(parent.filter(|parent| head.contains(parent)).map(|_| node));
    }
    head
}

/// A vertex as it stands in the picture.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Right, up and towards the viewer.
    pub position: Vec3,
    normal: Vec3,
    pub is_of_head: bool,
}

impl Model {
    /// Its head and shoulders in `posture`, on nothing, looking a little to the right or else to the left.
    ///
    /// The head is what hangs on a joint called `head`. Without one, it is the model's top.
    pub fn portrait(&self, posture: &Posture, looks_left: bool) -> Option<Arc<Sheet>> {
        let mut sampler = Sampler::default();
        let joints: Vec<_> = sampler.take_posture(self, posture).joints(&self.rig).collect();
        let weights: Vec<_> = sampler.morph_weights(&self.rig, &posture.morphs).collect();
        let turn = Quat::from_rotation_y(if looks_left { -TURN_RADIANS } else { TURN_RADIANS });
        let meshes = self.meshes().iter().map(|mesh| {
            let morphed = mesh.vertices().iter().map(|vertex| morphed(*vertex, mesh, &weights));
            Vec::from_iter(morphed.map(|vertex| self.corner(&vertex, &joints, turn)))
        });
        let meshes: Vec<_> = meshes.collect();
        let (middle, side) = frame(meshes.iter().flatten())?;
        let mut canvas = Canvas::new(middle, side);
        // What can be seen through is laid over all else.
        let mut order: Vec<_> = self.meshes().iter().zip(&meshes).collect();
        order.sort_by_key(|(mesh, _)| mesh.finish().opacity == Opacity::Blended);
        for (mesh, corners) in order {
            for triangle in mesh.indices().as_chunks::<3>().0 {
                canvas.fill(mesh, triangle.map(|it| it as usize), corners);
            }
        }
        Sheet::from_image(canvas.image(), None).ok()
    }

    pub(super) fn corner(&self, vertex: &Vertex, joints: &[Affine3A], turn: Quat) -> Corner {
        let (mut position, mut normal, mut of_head) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for (joint, weight) in vertex.joints.map(usize::from).into_iter().zip(vertex.weights) {
            let moved = joints.get(joint).unwrap_or(&Affine3A::IDENTITY);
            position += moved.transform_point3(vertex.position) * weight;
            normal += moved.transform_vector3(vertex.normal) * weight;
            let is_head = self.rig.joints.get(joint).is_some_and(|it| self.head.contains(&it.node));
            of_head += f32::from(is_head) * weight;
        }
        Corner { position: turn * position, normal: turn * normal, is_of_head: of_head > 0.5 }
    }
}

fn morphed(mut vertex: Vertex, mesh: &Mesh, weights: &[f32]) -> Vertex {
    let onward = vertex.first_offset.and_then(|first| mesh.morph_offsets().get(first as usize..));
    let own = onward.and_then(|all| all.split_inclusive(|offset| offset.is_last).next());
    for offset in own.unwrap_or_default() {
        let weight = weights.get(offset.weight as usize).copied().unwrap_or_default();
        vertex.position += offset.position * weight;
        vertex.normal += offset.normal * weight;
    }
    vertex
}

/// The middle and the side of the square that the picture shows.
fn frame<'a>(corners: impl Iterator<Item = &'a Corner> + Clone) -> Option<(Vec2, f32)> {
    /// Of a figure that is this many times as tall as it is deep, the top third is shown.
    const UPRIGHT: f32 = 1.8;
    let corners = corners.filter(|it| it.position.is_finite());
    let whole = Bounds::around(corners.clone().map(|it| it.position));
    let has_head = corners.clone().any(|it| it.is_of_head);
    let is_upright = whole.size().y > UPRIGHT * whole.size().x.min(whole.size().z);
    let chin_y = whole.max.y - whole.size().y / if is_upright { 3.0 } else { 1.0 };
    let head = corners.filter(|it| if has_head { it.is_of_head } else { it.position.y >= chin_y });
    let head = Bounds::around(head.map(|it| it.position));
    // A hat's brim or outstretched arms may be cut off, so that the face is not small.
    let size = head.size().y.max(head.size().x * if is_upright { 0.0 } else { 0.8 });
    let middle = head.center().xy() - Vec2::Y * DROP_HEADS * size;
    (size > 0.0).then_some((middle, size * FRAME_HEADS))
}

struct Canvas {
    middle: Vec2,
    side: f32,
    /// Linear, and multiplied by its alpha.
    colors: Vec<Vec4>,
    depths: Vec<f32>,
}

impl Canvas {
    fn new(middle: Vec2, side: f32) -> Self {
        let count = (CANVAS * CANVAS) as usize;
        Self { middle, side, colors: vec![Vec4::ZERO; count], depths: vec![f32::MIN; count] }
    }

    fn fill(&mut self, mesh: &Mesh, triangle: [usize; 3], corners: &[Corner]) {
        let corners = triangle.map(|index| corners[index]);
        let [a, b, c] = corners.map(|it| {
            ((it.position.xy() - self.middle) / self.side * Vec2::new(1.0, -1.0) + 0.5)
                * CANVAS as f32
        });
        let area = (b - a).perp_dot(c - a);
        if !area.is_normal() || area > 0.0 && !mesh.is_two_sided() {
            return;
        }
        let [min, max] = [a.min(b).min(c).floor(), a.max(b).max(c).ceil()]
            .map(|it| it.as_uvec2().min(UVec2::splat(CANVAS)));
        let depths = Vec3::from(corners.map(|it| it.position.z));
        let normals = corners.map(|it| it.normal);
        let paint = Paint::of(mesh, triangle);
        for y in min.y..max.y {
            let [left, right] = span_of([a, b, c], y as f32 + 0.5);
            for x in (left as u32).max(min.x)..(right.ceil() as u32).min(max.x) {
                let (at, index) = (UVec2::new(x, y).as_vec2() + 0.5, (y * CANVAS + x) as usize);
                let [u, v] = [(b - at).perp_dot(c - at) / area, (c - at).perp_dot(a - at) / area];
                let weights = Vec3::new(u, v, 1.0 - u - v);
                if weights.min_element() < -1e-4 || weights.dot(depths) <= self.depths[index] {
                    continue;
                }
                let normal = mix(normals, weights) * -area.signum();
                let color = paint.at(weights, normal.normalize_or_zero());
                self.colors[index] = color + self.colors[index] * (1.0 - color.w);
                if color.w >= 1.0 {
                    self.depths[index] = weights.dot(depths);
                }
            }
        }
    }

    fn image(&self) -> RgbaImage {
        RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let sample = |n| (y * SAMPLES + n / SAMPLES) * CANVAS + x * SAMPLES + n % SAMPLES;
            let sum: Vec4 = (0..SAMPLES * SAMPLES).map(|n| self.colors[sample(n) as usize]).sum();
            let [r, g, b, _] = (sum / sum.w.max(f32::EPSILON)).to_array();
            Rgba(Color::linear(r, g, b).with_alpha(sum.w / (SAMPLES * SAMPLES) as f32).to_srgb8())
        })
    }
}

/// The least and the greatest x of a triangle within half a sample of `y`.
fn span_of([a, b, c]: [Vec2; 3], y: f32) -> [f32; 2] {
    let (mut left, mut right) = (f32::MAX, f32::MIN);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from.y.min(to.y) > y + 0.5 || from.y.max(to.y) < y - 0.5 {
            continue;
        }
        for end in [from, to] {
            let beyond = end.y - end.y.max(y - 0.5).min(y + 0.5);
            let back = if beyond == 0.0 { 0.0 } else { beyond / (to.y - from.y) };
            let x = end.x - back * (to.x - from.x);
            (left, right) = (left.min(x), right.max(x));
        }
    }
    [left, right]
}

#[inline]
fn mix<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(of: [T; 3], by: Vec3) -> T {
    let [a, b, c] = of;
    a * by.x + b * by.y + c * by.z
}

/// What colours a triangle.
struct Paint<'a> {
    colors: [Vec4; 3],
    uvs: [Vec2; 3],
    glows: [f32; 3],
    image: Option<&'a RgbaImage>,
    opacity: Opacity,
}

impl<'a> Paint<'a> {
    fn of(mesh: &'a Mesh, triangle: [usize; 3]) -> Self {
        let vertices = triangle.map(|index| &mesh.vertices()[index]);
        Self {
            colors: vertices.map(|it| it.color.rgb().extend(it.color.a)),
            uvs: vertices.map(|it| it.uv),
            glows: vertices.map(|it| it.glow),
            image: mesh.texture().map(|texture| texture.image()),
            opacity: mesh.finish().opacity,
        }
    }

    /// The colour at a point, multiplied by its alpha.
    #[inline]
    fn at(&self, weights: Vec3, normal: Vec3) -> Vec4 {
        let mut color = mix(self.colors, weights);
        if let Some(image) = self.image {
            let uv = mix(self.uvs, weights).rem_euclid(Vec2::ONE);
            let at = (uv * UVec2::from(image.dimensions()).as_vec2()).as_uvec2();
            let texel = image.get_pixel_checked(at.x, at.y).map(|it| Color::from_srgb8(it.0));
            color *= texel.map_or(Vec4::ONE, |it| it.rgb().extend(it.a));
        }
        let alpha = match self.opacity {
            Opacity::Solid => 1.0,
            Opacity::Cut(least) => f32::from(color.w * 255.0 >= f32::from(least)),
            Opacity::Blended => color.w,
        };
        let light = COOL + WARM * normal.dot(KEY_LIGHT).max(0.0);
        let light = light.lerp(Vec3::ONE, mix(self.glows, weights).min(1.0));
        (color.truncate() * light).extend(1.0) * alpha
    }
}
