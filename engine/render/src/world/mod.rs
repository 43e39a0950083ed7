//! The 3D picture: the passes of the sun and the lamps, then the camera's, and then any effects.

mod background;
mod coarse;
mod cull;
mod effects;
mod features;
mod globals;
mod lamps;
mod layouts;
mod materials;
mod mipmaps;
mod motes;
mod painter;
mod pipelines;
mod shadows;
mod shape;
mod sieve;
mod store;
mod sun;
mod targets;

use std::collections::BTreeSet;

use glam::{Affine3A, Mat4, UVec2, Vec4};
use gw_frame::Frame;
use gw_sim::Span;
use wgpu::{BufferUsages, RenderPass, StoreOp, TextureFormat, TextureView};

use crate::{
    Stats,
    encoder::Encoder,
    gpu::{Gpu, Stream, size_of_view},
    level::QualityPreset,
    pipeline::cleared_depth,
};
use background::Background;
use cull::DrawList;
use effects::{Effects, HDR_FORMAT};
use features::MeshPass;
use globals::{Globals, View3d};
use lamps::Lamps;
use motes::Motes;
use painter::Painter;
use pipelines::Pipelines;
use shadows::Shadows;
use sieve::Sieve;
use store::Store;
use targets::Targets;

pub(crate) use features::ShaderFeatures;

pub(crate) struct World {
    pub level: QualityPreset,
    painter: Painter,
    list: DrawList,
    /// Only where the CPU would otherwise do the culling anyway.
    sieve: Option<Sieve>,
    lamps: Lamps,
    shadows: Shadows,
    motes: Motes,
    background: Background,
    effects: Option<Effects>,
    globals: wgpu::Buffer,
    /// The rows of each.
    joints: Vec<[Vec4; 3]>,
    joint_buffer: Stream,
    morph_weights: Stream,
    frame_group: Option<wgpu::BindGroup>,
    targets: Option<Targets>,
}

impl World {
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        level: QualityPreset,
        materials: &BTreeSet<ShaderFeatures>,
    ) -> Self {
        let mut pipelines = Pipelines::new(gpu, level.hdr.map_or(format, |_| HDR_FORMAT), level);
        pipelines.prepare(gpu, materials);
        let lamps = Lamps::new(gpu);
        Self {
            level,
            shadows: Shadows::new(gpu, &pipelines.layouts, level, &lamps.buffer),
            painter: Painter {
                is_hdr: level.is_hdr(),
                has_coarse_shadows: false,
                store: Store::new(gpu, &pipelines.layouts.material, level),
                pipelines,
                instances: Stream::new(gpu, "instances", BufferUsages::VERTEX),
                sifted_indices: Stream::new(gpu, "sifted indices", BufferUsages::INDEX),
            },
            list: DrawList::default(),
            sieve: gpu.is_software().then(Sieve::default),
            lamps,
            motes: Motes::new(gpu),
            background: Background::default(),
            effects: level.hdr.map(|hdr| Effects::new(gpu, format, hdr.effect_taps)),
            globals: gpu.buffer("globals", size_of::<Globals>(), BufferUsages::UNIFORM),
            joints: Vec::new(),
            joint_buffer: Stream::new(gpu, "joints", BufferUsages::STORAGE),
            morph_weights: Stream::new(gpu, "morph weights", BufferUsages::STORAGE),
            frame_group: None,
            targets: None,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        frame: &Frame,
        target: &TextureView,
        stats: &mut Stats,
    ) {
        let size_px = size_of_view(target);
        self.upload(gpu, frame, size_px);
        let targets =
            self.targets.take().filter(|it| it.size_px() == size_px).unwrap_or_else(|| {
                let format = self.painter.pipelines.format;
                Targets::new(gpu, size_px, format, self.level.samples, self.effects.as_ref())
            });
        self.shadow_passes(gpu, encoder, stats);
        self.camera_passes(gpu, encoder, &targets, target, stats);
        self.targets = Some(targets);
        stats.meshes_held = self.painter.store.end_frame() as u32;
        (stats.lamps, stats.shadowed_lamps) =
            (self.lamps.count() as u32, self.lamps.casting.len() as u32);
    }

    fn upload(&mut self, gpu: &Gpu, frame: &Frame, size_px: UVec2) {
        let _span = Span::enter(|| "culling and uploading");
        let (viewpoint, painter) = (View3d::new(frame, size_px, self.level), &mut self.painter);
        let globals = Globals::new(frame, &viewpoint);
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
        self.lamps.upload(gpu, frame, &viewpoint);
        self.shadows.upload(gpu, viewpoint.sun.clip_from_world, &self.lamps.casting);
        self.list.fill(gpu, &mut painter.store, &frame.meshes, &viewpoint, &self.lamps);
        if let Some(sieve) = &mut self.sieve {
            sieve.sift(&mut self.list, &painter.store, &viewpoint);
            painter.sifted_indices.fill(gpu, &sieve.kept);
        }
        painter.store.keep_ahead(gpu, &frame.meshes);
        painter.instances.fill(gpu, &self.list.instances);
        // A coarse roof would let the sun in.
        painter.has_coarse_shadows = self.level.is_rough && frame.indoors.is_none();
        self.motes.upload(gpu, frame, &viewpoint);
        self.background = Background::new(frame, &viewpoint);
        if let Some(effects) = &mut self.effects {
            effects.upload(gpu, frame, &viewpoint);
        }

        let rows = |&joint: &Affine3A| [0, 1, 2].map(|row| Mat4::from(joint).row(row));
        self.joints.clear();
        self.joints.extend(frame.meshes.joints().iter().map(rows));
        let has_grown = self.joint_buffer.fill(gpu, &self.joints)
            | self.morph_weights.fill(gpu, frame.meshes.morph_weights());
        if has_grown || self.frame_group.is_none() {
            let buffers = [&self.globals, &self.joint_buffer.buffer, &self.morph_weights.buffer];
            let buffers = buffers.map(wgpu::Buffer::as_entire_binding);
            self.frame_group = Some(gpu.group(&painter.pipelines.layouts.frame, buffers));
        }
    }

    fn shadow_passes(&mut self, gpu: &Gpu, encoder: &mut Encoder, stats: &mut Stats) {
        let Self { painter, list, shadows, frame_group, .. } = self;
        let mut pass = depth_pass(encoder, "sun shadows", &shadows.sun_map);
        pass.set_bind_group(0, &*frame_group, &[]);
        shadows.look_from_sun(&mut pass);
        stats.shadow_instances +=
            painter.draw(gpu, &mut pass, MeshPass::Shadow, &list.sunlit.draws, stats);
        drop(pass);
        if !list.faces.is_empty() {
            let mut pass = depth_pass(encoder, "lamp shadows", &shadows.lamp_atlas);
            pass.set_bind_group(0, &*frame_group, &[]);
            for (face, round) in list.faces.iter().enumerate().filter(|it| !it.1.draws.is_empty()) {
                shadows.look_through(&mut pass, face);
                painter.draw(gpu, &mut pass, MeshPass::Shadow, &round.draws, stats);
            }
        }
    }

    fn camera_passes(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        targets: &Targets,
        target: &TextureView,
        stats: &mut Stats,
    ) {
        let Self { painter, list, .. } = self;
        let bind = |pass: &mut RenderPass| {
            pass.set_bind_group(0, &self.frame_group, &[]);
            pass.set_bind_group(1, &self.shadows.lights, &[]);
        };
        let effects = self.effects.as_ref().zip(targets.chain.as_ref());
        // The effects must see past the ghosts to the hero, so those wait until the depths are taken.
        let pauses = effects.is_some() && !list.ghosts.draws.is_empty();

        let mut pass =
            targets.begin(encoder, Some(self.background.haze), (!pauses).then_some(target));
        bind(&mut pass);
        stats.instances +=
            painter.draw(gpu, &mut pass, MeshPass::AroundCutaway, &list.in_cutaway.draws, stats);
        stats.instances += painter.draw(gpu, &mut pass, MeshPass::Solid, &list.solid.draws, stats);
        // After the meshes, so that only the pixels they leave pay for clouds.
        self.background.draw(&mut pass, &painter.pipelines.sky, stats);
        for (mesh_pass, draw) in &list.blended {
            painter.draw(gpu, &mut pass, *mesh_pass, std::slice::from_ref(draw), stats);
        }
        // Before the cutaway, whose depth would hide the dust at the hero's feet.
        self.motes.draw(&mut pass, &painter.pipelines.motes, stats);
        if let Some((effects, chain)) = effects.filter(|_| pauses) {
            drop(pass);
            effects.measure(encoder, chain, stats);
            pass = targets.begin(encoder, None, Some(target));
            bind(&mut pass);
        }
        for mesh_pass in [MeshPass::CutawayDepth, MeshPass::Cutaway] {
            painter.draw(gpu, &mut pass, mesh_pass, &list.ghosts.draws, stats);
        }
        drop(pass);
        if let Some((effects, chain)) = effects {
            if !pauses {
                effects.measure(encoder, chain, stats);
            }
            effects.finish(encoder, chain, target, stats);
        }
    }
}

fn depth_pass<'a>(
    encoder: &'a mut Encoder,
    name: &'static str,
    map: &TextureView,
) -> RenderPass<'a> {
    encoder.begin_pass(
        name,
        wgpu::RenderPassDescriptor {
            depth_stencil_attachment: cleared_depth(map, StoreOp::Store),
            ..Default::default()
        },
    )
}
