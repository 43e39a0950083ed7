//! The 3D picture: the sun's pass, and then the camera's.

mod background;
mod coarse;
mod cull;
mod globals;
mod mipmaps;
mod motes;
mod pipelines;
mod store;
mod sun;

use glam::{Mat4, UVec2, Vec4};
use gw_frame::Frame;
use wgpu::{BindingResource, BufferUsages, StoreOp, TextureFormat, TextureUsages};

use crate::{
    Stats,
    gpu::{Gpu, Stream, size_of_view},
    level::QualityPreset,
    pipeline::{DEPTH_FORMAT, cleared_depth},
};
use background::Background;
use cull::DrawList;
use globals::{Globals, View3d};
use motes::Motes;
use pipelines::{MeshPass, Pipelines, SHADOW_FORMAT};
use store::Store;

/// What the camera's pass draws into, beside the picture.
struct Targets {
    /// The colours before they are resolved, where a pixel has several.
    samples: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

pub(crate) struct World {
    pub level: QualityPreset,
    pipelines: Pipelines,
    store: Store,
    list: DrawList,
    motes: Motes,
    background: Background,
    globals: wgpu::Buffer,
    instances: Stream,
    /// The rows of each.
    joints: Vec<[Vec4; 3]>,
    joint_buffer: Stream,
    frame_group: Option<wgpu::BindGroup>,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    targets: Option<Targets>,
}

impl World {
    pub fn new(gpu: &Gpu, format: TextureFormat, level: QualityPreset) -> Self {
        let pipelines = Pipelines::new(gpu, format, level);
        let size_px = UVec2::splat(level.shadow_side_px);
        let shadow_map =
            gpu.target("shadows", size_px, SHADOW_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        let comparer = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let shadow_group = gpu.group(
            &pipelines.layouts.shadow,
            [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&comparer)],
        );
        Self {
            level,
            store: Store::new(gpu, &pipelines.layouts.texture),
            pipelines,
            list: DrawList::default(),
            motes: Motes::new(gpu),
            background: Background::default(),
            globals: gpu.buffer("globals", size_of::<Globals>(), BufferUsages::UNIFORM),
            instances: Stream::new(gpu, "instances", BufferUsages::VERTEX),
            joints: Vec::new(),
            joint_buffer: Stream::new(gpu, "joints", BufferUsages::STORAGE),
            frame_group: None,
            shadow_map,
            shadow_group,
            targets: None,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        target: &wgpu::TextureView,
        stats: &mut Stats,
    ) {
        self.upload(gpu, frame, size_of_view(target));
        self.targets.take_if(|targets| size_of_view(&targets.depth) != size_of_view(target));
        let targets = self.targets.take().unwrap_or_else(|| self.new_targets(gpu, target));
        self.sun_pass(gpu, encoder, stats);
        self.camera_pass(gpu, encoder, &targets, target, stats);
        self.targets = Some(targets);
        stats.meshes_held = self.store.end_frame() as u32;
    }

    fn upload(&mut self, gpu: &Gpu, frame: &Frame, size_px: UVec2) {
        let viewpoint = View3d::new(frame, size_px, self.level);
        gpu.queue.write_buffer(
            &self.globals,
            0,
            bytemuck::bytes_of(&Globals::new(frame, &viewpoint)),
        );
        self.list.fill(&frame.meshes, &viewpoint, |mesh| self.store.keep(gpu, mesh));
        self.store.keep_ahead(gpu, &frame.meshes);
        self.instances.fill(gpu, &self.list.instances);
        self.motes.upload(gpu, frame, &viewpoint);
        self.background = Background::new(frame, &viewpoint);

        self.joints.clear();
        self.joints.extend(
            frame
                .meshes
                .joints()
                .iter()
                .map(|&joint| [0, 1, 2].map(|row| Mat4::from(joint).row(row))),
        );
        if self.joint_buffer.fill(gpu, &self.joints) || self.frame_group.is_none() {
            let buffers = [&self.globals, &self.joint_buffer.buffer];
            let buffers = buffers.map(wgpu::Buffer::as_entire_binding);
            self.frame_group = Some(gpu.group(&self.pipelines.layouts.frame, buffers));
        }
    }

    fn new_targets(&self, gpu: &Gpu, like: &wgpu::TextureView) -> Targets {
        let (size_px, samples) = (size_of_view(like), self.level.samples);
        let make =
            |label, format| gpu.target(label, size_px, format, samples, TextureUsages::empty());
        Targets {
            samples: (samples > 1).then(|| make("samples", self.pipelines.format)),
            depth: make("depth", DEPTH_FORMAT),
        }
    }

    fn sun_pass(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, stats: &mut Stats) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("sun"),
            depth_stencil_attachment: cleared_depth(&self.shadow_map, StoreOp::Store),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame_group, &[]);
        stats.shadow_instances += self.meshes(gpu, &mut pass, MeshPass::Shadow, stats);
    }

    fn camera_pass(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        target: &wgpu::TextureView,
        stats: &mut Stats,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("camera"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: targets.samples.as_ref().unwrap_or(target),
                depth_slice: None,
                resolve_target: targets.samples.as_ref().map(|_| target),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(self.background.haze),
                    store: if targets.samples.is_some() {
                        StoreOp::Discard
                    } else {
                        StoreOp::Store
                    },
                },
            })],
            depth_stencil_attachment: cleared_depth(&targets.depth, StoreOp::Discard),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        stats.instances += self.meshes(gpu, &mut pass, MeshPass::AroundCutaway, stats);
        stats.instances += self.meshes(gpu, &mut pass, MeshPass::Solid, stats);
        // After the meshes, so that only the pixels they leave pay for clouds.
        self.background.draw(&mut pass, &self.pipelines.sky, stats);
        self.meshes(gpu, &mut pass, MeshPass::Blended, stats);
        // Before the cutaway, whose depth would hide the dust at the hero's feet.
        self.motes.draw(&mut pass, &self.pipelines.motes, stats);
        self.meshes(gpu, &mut pass, MeshPass::CutawayDepth, stats);
        self.meshes(gpu, &mut pass, MeshPass::Cutaway, stats);
    }

    /// Draws one stage's meshes, and counts their instances.
    fn meshes(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        mesh_pass: MeshPass,
        stats: &mut Stats,
    ) -> u32 {
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        let mut drawn = 0;
        for (id, instances) in self.list.draws(mesh_pass) {
            let Some(mesh) = self.store.get(id) else { continue };
            pass.set_pipeline(self.pipelines.mesh(gpu, mesh_pass, mesh.features));
            pass.set_bind_group(2, &mesh.texture, &[]);
            let is_coarse = mesh_pass == MeshPass::Shadow && self.level.is_rough;
            let shape = if is_coarse { mesh.coarse_shape(gpu) } else { &mesh.shape };
            pass.set_vertex_buffer(0, shape.vertices.slice(..));
            pass.set_index_buffer(shape.indices.slice(..), wgpu::IndexFormat::Uint32);
            drawn += instances.len() as u32;
            stats.draw_calls += 1;
            stats.triangles += u64::from(shape.index_count / 3) * instances.len() as u64;
            pass.draw_indexed(0..shape.index_count, 0, instances);
        }
        drawn
    }
}
