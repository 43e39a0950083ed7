//! What follows the camera's pass in HDR: ambient occlusion, depth of field, bloom and grading.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec4};
use gw_frame::{Camera, Frame};
use wgpu::{
    BindingResource, BindingType, ShaderStages, TextureFormat, TextureSampleType, TextureUsages,
    TextureView,
};

use super::globals::View3d;
use crate::{
    Stats,
    encoder::Encoder,
    gpu::{Gpu, binding, size_of_view},
    pipeline::{Attachments, PipelineSpec},
};

const SOURCE: &str = concat!(
    include_str!("../shaders/screen.wgsl"),
    include_str!("../shaders/effects.wgsl"),
    include_str!("../shaders/occlusion.wgsl"),
    include_str!("../shaders/focus.wgsl"),
    include_str!("../shaders/bloom.wgsl"),
    include_str!("../shaders/grade.wgsl"),
);

pub(super) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const DEPTHS_FORMAT: TextureFormat = TextureFormat::R32Float;
/// The radius of a `blur` of 1, as a fraction of the picture's height.
const BLUR_RADIUS: f32 = 0.008;
/// The bloom is halved until it is about this high, so that it is as wide in a picture of any size.
const SMALLEST_HALO_PX: u32 = 8;

/// `Effects` in the shader.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Numbers {
    spread: Vec2,
    near_m: f32,
    far_m: f32,
    occlusion_strength: f32,
    occlusion_radius_m: f32,
    bloom_strength: f32,
    bloom_threshold: f32,
    focus_m: f32,
    sharp: f32,
    blur: f32,
    contrast: f32,
    gain: Vec3,
    saturation: f32,
    lift: Vec4,
}

impl Numbers {
    fn new(frame: &Frame, viewpoint: &View3d) -> Self {
        let Frame { camera, atmosphere: air, .. } = frame;
        let [right, up, forward] = camera.axes();
        let corner = camera.ray(Vec2::ONE, viewpoint.aspect);
        let focus_m = (frame.focus.unwrap_or(camera.target) - camera.eye).dot(forward);
        Self {
            spread: Vec2::new(corner.dot(right), corner.dot(up)),
            near_m: Camera::NEAR_M,
            far_m: viewpoint.far_m,
            occlusion_strength: air.ambient_occlusion.strength,
            occlusion_radius_m: air.ambient_occlusion.radius_m,
            bloom_strength: air.bloom.strength,
            bloom_threshold: air.bloom.threshold,
            focus_m: (focus_m + air.depth_of_field.shift_m).max(Camera::NEAR_M),
            sharp: air.depth_of_field.sharp,
            blur: air.depth_of_field.blur * BLUR_RADIUS,
            contrast: air.grade.contrast,
            gain: air.grade.tint.rgb() * libm::exp2f(air.grade.exposure),
            saturation: air.grade.saturation,
            lift: air.grade.lift.into(),
        }
    }

    fn needs(&self, purpose: Purpose) -> bool {
        match purpose {
            Purpose::Occlusion => self.occlusion_strength > 0.0,
            Purpose::BlurOrBloom => self.blur > 0.0 || self.bloom_strength > 0.0,
            Purpose::Blur => self.blur > 0.0,
            Purpose::Bloom => self.bloom_strength > 0.0,
        }
    }
}

/// What a step is for. One whose effect is off is passed over.
#[derive(Clone, Copy)]
enum Purpose {
    Occlusion,
    BlurOrBloom,
    Blur,
    Bloom,
}

impl Purpose {
    fn name(self) -> &'static str {
        match self {
            Self::Occlusion => "ambient occlusion",
            Self::BlurOrBloom => "downscaling",
            Self::Blur => "depth of field",
            Self::Bloom => "bloom",
        }
    }
}

/// One pass: its entry point, and what it reads.
struct Step {
    entry: &'static str,
    reads: wgpu::BindGroup,
}

/// The steps and their textures, for pictures of one size.
pub(super) struct Chain {
    /// What the camera's pass resolves into.
    pub light: TextureView,
    measure: (Step, TextureView),
    middle: Vec<(Purpose, Step, TextureView)>,
    finish: Step,
}

pub(super) struct Effects {
    numbers: Numbers,
    buffer: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    bilinear: wgpu::Sampler,
    pipelines: BTreeMap<&'static str, wgpu::RenderPipeline>,
}

impl Effects {
    pub fn new(gpu: &Gpu, format: TextureFormat, taps: u32) -> Self {
        let [light, depths] = [true, false]
            .map(|filterable| binding::texture(TextureSampleType::Float { filterable }));
        let depth_samples = BindingType::Texture {
            sample_type: TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: true,
        };
        let [uniform, sampler, depth_samples] = [
            binding::uniform(false),
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            depth_samples,
        ]
        .map(|kind| (ShaderStages::FRAGMENT, kind));
        let layout = gpu.group_layout(&[
            uniform,
            sampler,
            light,
            depths,
            light,
            light,
            light,
            depth_samples,
        ]);
        let shader = gpu.shader("effects", SOURCE);
        let build = |(entry, format)| {
            let attachments = Attachments { color: Some(format), depth: None, samples: 1 };
            let spec = PipelineSpec {
                fragment: entry,
                constants: &[("TAPS", taps.into())],
                groups: &[Some(&layout)],
                blend: (entry == "spread").then_some(wgpu::BlendState::ALPHA_BLENDING),
                ..PipelineSpec::new(entry, &shader, attachments)
            };
            (entry, spec.build(gpu))
        };
        let middle =
            ["occlude", "smooth_occlusion", "halve", "blur", "brightest", "shrink", "spread"];
        let ends = [("measure", DEPTHS_FORMAT), ("finish", format)];
        let pipelines =
            middle.map(|entry| (entry, HDR_FORMAT)).into_iter().chain(ends).map(build).collect();
        let bilinear = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let buffer = gpu.buffer("effects", size_of::<Numbers>(), wgpu::BufferUsages::UNIFORM);
        Self { numbers: Numbers::default(), buffer, layout, bilinear, pipelines }
    }

    /// The chain for pictures that are drawn with this depth buffer.
    pub fn chain(&self, gpu: &Gpu, depth_samples: &TextureView) -> Chain {
        let size_px = size_of_view(depth_samples);
        let make = |label, size_px: UVec2, format| {
            gpu.target(label, size_px.max(UVec2::ONE), format, 1, TextureUsages::TEXTURE_BINDING)
        };
        let (light, depths) =
            (make("light", size_px, HDR_FORMAT), make("depths", size_px, DEPTHS_FORMAT));
        let [half, occlusion, blurred] =
            ["half", "occlusion", "blurred"].map(|it| make(it, size_px / 2, HDR_FORMAT));
        let halvings = (size_px.y / SMALLEST_HALO_PX).max(4).ilog2();
        let halos: Vec<_> =
            (2..=halvings).map(|it| make("halo", size_px / (1 << it), HDR_FORMAT)).collect();

        // A step may not be given its own target, so this fills each place that it does not read.
        let blank = &make("blank", UVec2::ONE, HDR_FORMAT);
        let step = |entry, given: &[&TextureView]| {
            let textures =
                (0..5).map(|at| given.get(at).copied().unwrap_or(blank)).chain([depth_samples]);
            let shared =
                [self.buffer.as_entire_binding(), BindingResource::Sampler(&self.bilinear)];
            let resources = shared.into_iter().chain(textures.map(BindingResource::TextureView));
            Step { entry, reads: gpu.group(&self.layout, resources) }
        };
        let bloom = |entry, from: &TextureView, to: &TextureView| {
            (Purpose::Bloom, step(entry, &[from]), to.clone())
        };
        let mut middle = vec![
            (Purpose::Occlusion, step("occlude", &[blank, &depths]), half.clone()),
            (Purpose::Occlusion, step("smooth_occlusion", &[&half]), occlusion.clone()),
            (Purpose::BlurOrBloom, step("halve", &[&light, &depths, &occlusion]), half.clone()),
            (Purpose::Blur, step("blur", &[&half]), blurred.clone()),
            bloom("brightest", &half, &halos[0]),
        ];
        middle.extend(halos.array_windows().map(|[large, small]| bloom("shrink", large, small)));
        middle.extend(
            halos.array_windows().rev().map(|[large, small]| bloom("spread", small, large)),
        );
        let finish = step("finish", &[&light, &depths, &occlusion, &blurred, &halos[0]]);
        Chain { light, measure: (step("measure", &[]), depths), middle, finish }
    }

    pub fn upload(&mut self, gpu: &Gpu, frame: &Frame, viewpoint: &View3d) {
        self.numbers = Numbers::new(frame, viewpoint);
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&self.numbers));
    }

    /// Takes the depths as they are now.
    pub fn measure(&self, encoder: &mut Encoder, chain: &Chain, stats: &mut Stats) {
        if self.numbers.needs(Purpose::Occlusion) || self.numbers.needs(Purpose::Blur) {
            self.run(encoder, "depth", &chain.measure.0, &chain.measure.1, stats);
        }
    }

    /// Makes the picture from the chain's light.
    pub fn finish(
        &self,
        encoder: &mut Encoder,
        chain: &Chain,
        target: &TextureView,
        stats: &mut Stats,
    ) {
        for (purpose, step, target) in chain.middle.iter().filter(|it| self.numbers.needs(it.0)) {
            self.run(encoder, purpose.name(), step, target, stats);
        }
        self.run(encoder, "colour grading", &chain.finish, target, stats);
    }

    fn run(
        &self,
        encoder: &mut Encoder,
        name: &'static str,
        step: &Step,
        target: &TextureView,
        stats: &mut Stats,
    ) {
        let load =
            if step.entry == "spread" { wgpu::LoadOp::Load } else { wgpu::LoadOp::default() };
        let mut pass = encoder.begin_pass(
            name,
            wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            },
        );
        pass.set_pipeline(&self.pipelines[step.entry]);
        pass.set_bind_group(0, &step.reads, &[]);
        pass.draw(0..4, 0..1);
        stats.draw_calls += 1;
    }
}
