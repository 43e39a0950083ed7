//! The GPU's copies of meshes and textures: made by the time that they are seen, and freed when the
//! original is gone or has long been in no frame.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use gw_frame::{Batch, Finish, Mesh, Meshes, Opacity, ResourceId, Vertex, Wrap};
use image::{Rgba, RgbaImage};
use wgpu::{BindingResource, BufferUsages};

use super::{coarse::coarsen, mipmaps, pipelines::ShaderFeatures};
use crate::gpu::Gpu;

const KEPT_UNUSED_FRAMES: u32 = 1800;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    position: Vec3,
    normal: [i16; 4],
    color: [u16; 4],
    glow_sway_water: Vec3,
    uv: Vec2,
    joints: [u16; 4],
    weights: [u16; 4],
    emitted: Vec3,
}

impl GpuVertex {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm16x4, 2 => Unorm16x4, 3 => Float32x3, 4 => Float32x2,
        5 => Uint16x4, 6 => Unorm16x4, 13 => Float32x3,
    ];

    fn new(vertex: &Vertex) -> Self {
        let unorm =
            |shares: Vec4| (shares * f32::from(u16::MAX) + 0.5).to_array().map(|n| n as u16);
        Self {
            position: vertex.position,
            normal: (vertex.normal.extend(0.0) * f32::from(i16::MAX)).to_array().map(|n| n as i16),
            color: unorm(vertex.color.into()),
            glow_sway_water: Vec3::new(vertex.glow, vertex.sway_m, vertex.water),
            uv: vertex.uv,
            joints: vertex.joints,
            weights: unorm(vertex.weights.into()),
            emitted: vertex.emitted,
        }
    }
}

pub(super) struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

impl Shape {
    fn new(gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Self {
        let vertices: Vec<_> = vertices.iter().map(GpuVertex::new).collect();
        Self {
            vertices: gpu.buffer_of("vertices", &vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of("indices", indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }
}

pub(super) struct GpuMesh {
    pub shape: Shape,
    coarse: OnceCell<Option<Shape>>,
    pub texture: wgpu::BindGroup,
    pub features: ShaderFeatures,
    original: Weak<Mesh>,
    unused_frames: u32,
}

impl GpuMesh {
    /// What casts its rough shadow. A mesh with holes in its texture needs the triangles it has.
    pub fn coarse_shape(&self, gpu: &Gpu) -> &Shape {
        let make = || {
            let solid =
                self.original.upgrade().filter(|it| it.finish().opacity == Opacity::Solid)?;
            let (vertices, indices) = coarsen(&solid);
            (!indices.is_empty()).then(|| Shape::new(gpu, &vertices, &indices))
        };
        self.coarse.get_or_init(make).as_ref().unwrap_or(&self.shape)
    }
}

pub(super) struct Store {
    meshes: BTreeMap<ResourceId, GpuMesh>,
    layout: wgpu::BindGroupLayout,
    /// Bound, but never read, in place of a texture that a mesh lacks, so that all share one layout.
    white: wgpu::TextureView,
    untextured: wgpu::BindGroup,
    /// In this frame.
    has_uploaded: bool,
}

impl Store {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let white = RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
        let white = upload_texture(gpu, &white, Opacity::Solid);
        let untextured = bind(gpu, layout, Finish::default(), [&white; 2]);
        let layout = layout.clone();
        Self { meshes: BTreeMap::new(), layout, white, untextured, has_uploaded: false }
    }

    /// Makes sure of a mesh that will be drawn.
    pub fn keep(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) {
        if !self.meshes.contains_key(&mesh.id()) {
            self.upload(gpu, mesh);
        }
    }

    /// Holds on to all of a frame's meshes. Unless the frame has had to upload one already, it
    /// uploads one that is out of view, so that they do not all come at once when the camera moves.
    pub fn keep_ahead(&mut self, gpu: &Gpu, meshes: &Meshes) {
        for mesh in meshes.batches().map(Batch::mesh) {
            match self.meshes.get_mut(&mesh.id()) {
                Some(kept) => kept.unused_frames = 0,
                None if self.has_uploaded || mesh.indices().is_empty() => {}
                None => self.upload(gpu, mesh),
            }
        }
    }

    fn upload(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) {
        let finish = mesh.finish();
        let views = [(mesh.texture(), finish.opacity), (mesh.emissive_texture(), Opacity::Solid)]
            .map(|(texture, opacity)| Some(upload_texture(gpu, texture?.image(), opacity)));
        let texture = views.iter().any(Option::is_some).then(|| {
            let views = views.each_ref().map(|view| view.as_ref().unwrap_or(&self.white));
            bind(gpu, &self.layout, finish, views)
        });
        let uploaded = GpuMesh {
            shape: Shape::new(gpu, mesh.vertices(), mesh.indices()),
            coarse: OnceCell::new(),
            texture: texture.unwrap_or_else(|| self.untextured.clone()),
            features: ShaderFeatures::of(mesh),
            original: Arc::downgrade(mesh),
            unused_frames: 0,
        };
        self.meshes.insert(mesh.id(), uploaded);
        self.has_uploaded = true;
    }

    pub fn get(&self, id: ResourceId) -> Option<&GpuMesh> {
        self.meshes.get(&id)
    }

    /// Frees what is no longer wanted, and counts what is left.
    pub fn end_frame(&mut self) -> usize {
        self.has_uploaded = false;
        self.meshes.retain(|_, mesh| {
            mesh.unused_frames += 1;
            mesh.unused_frames <= KEPT_UNUSED_FRAMES && mesh.original.strong_count() > 0
        });
        self.meshes.len()
    }
}

fn sampler(gpu: &Gpu, finish: Finish) -> wgpu::Sampler {
    use wgpu::FilterMode::{Linear, Nearest};
    let [address_mode_u, address_mode_v] = finish.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if finish.pixelated { Nearest } else { Linear },
        // Smooth from afar whatever the finish, or it would shimmer.
        min_filter: Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    finish: Finish,
    textures: [&wgpu::TextureView; 2],
) -> wgpu::BindGroup {
    let [base, emissive] = textures.map(BindingResource::TextureView);
    gpu.group(layout, [base, BindingResource::Sampler(&sampler(gpu, finish)), emissive])
}

fn upload_texture(gpu: &Gpu, image: &RgbaImage, opacity: Opacity) -> wgpu::TextureView {
    let size =
        wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
    let dimension = wgpu::TextureDimension::D2;
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("texture"),
        size,
        mip_level_count: size.max_mips(dimension),
        sample_count: 1,
        dimension,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    mipmaps::each_level(image, opacity, |mip_level, texels| {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            texels,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * texels.width()),
                ..Default::default()
            },
            size.mip_level_size(mip_level, dimension),
        );
    });
    texture.create_view(&Default::default())
}
