//! A mesh's triangles on the GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use gw_frame::{Bounds, Mesh, Opacity, Vertex};
use wgpu::BufferUsages;

use crate::gpu::Gpu;

/// A still mesh with more triangles than this, such as a level, is culled piece by piece.
const MOST_WHOLE_TRIANGLES: usize = 32_768;
const MOST_PIECE_TRIANGLES: usize = 8192;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    position: Vec3,
    normal: [i16; 4],
    color: [u16; 4],
    glow_sway_water: Vec3,
    uvs: [Vec2; 2],
    joints: [u16; 4],
    weights: [u8; 4],
    emitted: Vec3,
    metal_and_roughness: [u16; 2],
    first_offset: u32,
}

// The largest buffer that every GPU takes.
const _: () = assert!(size_of::<GpuVertex>() * Mesh::MAX_VERTICES <= 256 << 20);

impl GpuVertex {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm16x4, 2 => Unorm16x4, 3 => Float32x3, 4 => Float32x4,
        5 => Uint16x4, 6 => Unorm8x4, 13 => Float32x3, 14 => Unorm16x2, 15 => Uint32,
    ];

    fn new(vertex: &Vertex) -> Self {
        let unorm = |share: f32| (share * f32::from(u16::MAX) + 0.5) as u16;
        Self {
            position: vertex.position,
            normal: (vertex.normal.extend(0.0) * f32::from(i16::MAX)).to_array().map(|n| n as i16),
            color: Vec4::from(vertex.color).to_array().map(unorm),
            glow_sway_water: Vec3::new(vertex.glow, vertex.sway_m, vertex.water),
            uvs: [vertex.uv, vertex.second_uv],
            joints: vertex.joints,
            weights: in_bytes(vertex.weights),
            emitted: vertex.emitted,
            metal_and_roughness: [vertex.metal, vertex.roughness].map(unorm),
            first_offset: vertex.first_offset.unwrap_or(u32::MAX),
        }
    }
}

/// They still sum to 1, or the vertex would be drawn towards the origin.
fn in_bytes(weights: [f32; 4]) -> [u8; 4] {
    let (mut sum, mut given) = (0.0, 0);
    weights.map(|weight| {
        sum += weight;
        let so_far = ((sum * f32::from(u8::MAX)).round() as u8).max(given);
        so_far - std::mem::replace(&mut given, so_far)
    })
}

/// Triangles that lie close together.
pub(super) struct Piece {
    pub bounds: Bounds,
    pub indices: Range<u32>,
}

pub(super) struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    /// Empty if it is culled whole.
    pub pieces: Vec<Piece>,
}

impl Shape {
    pub fn whole(gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Self {
        const BYTES: usize = size_of::<GpuVertex>();
        let buffer = gpu.buffer("vertices", BYTES * vertices.len(), BufferUsages::VERTEX);
        let size = wgpu::BufferSize::new(buffer.size());
        // They are packed straight into the memory that is uploaded.
        if let Some(mut staged) = size.and_then(|it| gpu.queue.write_buffer_with(&buffer, 0, it)) {
            let packed = vertices.iter().map(GpuVertex::new).map(bytemuck::cast);
            staged.slice(..).into_chunks::<BYTES>().0.write_iter(packed);
        }
        Self {
            vertices: buffer,
            indices: gpu.buffer_of("indices", indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
            pieces: Vec::new(),
        }
    }

    pub fn of(gpu: &Gpu, mesh: &Mesh) -> Self {
        let vertices = mesh.vertices();
        if !is_in_pieces(mesh) {
            return Self::whole(gpu, vertices, mesh.indices());
        }
        let triangles = mesh.indices().as_chunks::<3>().0.iter();
        let mut triangles: Vec<_> =
            triangles.map(|&corners| (vertices[corners[0] as usize].position, corners)).collect();
        let mut pieces = Vec::new();
        split(vertices, &mut triangles, &mut pieces);
        let indices: Vec<_> = triangles.into_iter().flat_map(|(_, corners)| corners).collect();
        Self { pieces, ..Self::whole(gpu, vertices, &indices) }
    }
}

pub(super) fn is_in_pieces(mesh: &Mesh) -> bool {
    mesh.indices().len() > 3 * MOST_WHOLE_TRIANGLES
        && !mesh.is_jointed()
        && !mesh.is_morphed()
        && mesh.finish().opacity != Opacity::Blended
}

/// Halves `triangles` along their longest side until the halves are small enough. Each is given
/// with the position of one corner.
fn split(vertices: &[Vertex], triangles: &mut [(Vec3, [u32; 3])], pieces: &mut Vec<Piece>) {
    if triangles.len() <= MOST_PIECE_TRIANGLES {
        let corners = triangles.iter().flat_map(|it| it.1).map(|index| &vertices[index as usize]);
        let sway_m = corners.clone().map(|it| it.sway_m.abs()).fold(0.0, f32::max);
        let first = pieces.last().map_or(0, |piece| piece.indices.end);
        return pieces.push(Piece {
            bounds: Bounds::around(corners.map(|it| it.position)).padded(sway_m),
            indices: first..first + 3 * triangles.len() as u32,
        });
    }
    let axis = Bounds::around(triangles.iter().map(|it| it.0)).size().max_position();
    let half = triangles.len() / 2;
    triangles.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (lower, upper) = triangles.split_at_mut(half);
    split(vertices, lower, pieces);
    split(vertices, upper, pieces);
}
