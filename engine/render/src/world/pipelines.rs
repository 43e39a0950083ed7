//! The world's pipelines. A mesh's is cut down to what that mesh needs, and built on first use.

use std::collections::BTreeMap;

use gw_frame::{Mesh, Opacity};
use wgpu::{
    BindingType, BlendState, SamplerBindingType, ShaderStages, TextureFormat, TextureSampleType,
    VertexStepMode,
};

use super::{cull::GpuInstance, motes::GpuMote, store::GpuVertex};
use crate::{
    gpu::Gpu,
    level::QualityPreset,
    pipeline::{Attachments, DEPTH_FORMAT, PipelineSpec, layout_of},
};

pub(super) const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// From this alpha up, a blended mesh is drawn as solid, so that its near side hides its far one.
const SOLID_ALPHA: f64 = 0.98;
/// From this alpha up, a blended mesh casts a shadow.
const SHADING_ALPHA: f64 = 0.5;

const SOURCE: &str = concat!(
    include_str!("../shaders/common.wgsl"),
    include_str!("../shaders/shadow.wgsl"),
    include_str!("../shaders/water.wgsl"),
    include_str!("../shaders/mesh.wgsl"),
    include_str!("../shaders/plain.wgsl"),
    include_str!("../shaders/sky.wgsl"),
    include_str!("../shaders/mote.wgsl"),
);

/// One round of drawing meshes.
///
/// The few instances that may cover the hero take three rounds, so that what is left of them
/// inside the cutaway is a single clean sheet, with no dither and no inner faces showing through.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MeshPass {
    Shadow,
    Solid,
    /// The parts of blended meshes that can be seen through, from far to near.
    Blended,
    /// Their parts outside the cutaway, which are solid.
    AroundCutaway,
    /// Finds their nearest surface inside it...
    CutawayDepth,
    /// ...and blends that in.
    Cutaway,
}

/// What a mesh asks of its shader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ShaderFeatures {
    jointed: bool,
    two_sided: bool,
    swaying: bool,
    textured: bool,
    glow_mapped: bool,
    watery: bool,
    opacity: Opacity,
}

impl ShaderFeatures {
    pub fn of(mesh: &Mesh) -> Self {
        Self {
            jointed: mesh.is_jointed(),
            two_sided: mesh.is_two_sided(),
            swaying: mesh.vertices().iter().any(|vertex| vertex.sway_m != 0.0),
            textured: mesh.texture().is_some(),
            glow_mapped: mesh.emissive_texture().is_some(),
            watery: mesh.vertices().iter().any(|vertex| vertex.water > 0.0),
            opacity: mesh.finish().opacity,
        }
    }
}

/// The bind groups of the world's shaders, in their order.
pub(super) struct Layouts {
    pub frame: wgpu::BindGroupLayout,
    pub shadow: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let texture = |sample_type| {
            let view_dimension = wgpu::TextureViewDimension::D2;
            let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
            (ShaderStages::FRAGMENT, texture)
        };
        let sampler = |kind| (ShaderStages::FRAGMENT, BindingType::Sampler(kind));
        let (depths, colors) = (
            texture(TextureSampleType::Depth),
            texture(TextureSampleType::Float { filterable: true }),
        );
        Self {
            frame: gpu.frame_layout(),
            shadow: gpu.group_layout(&[depths, sampler(SamplerBindingType::Comparison)]),
            texture: gpu.group_layout(&[colors, sampler(SamplerBindingType::Filtering), colors]),
        }
    }
}

pub(super) struct Pipelines {
    pub layouts: Layouts,
    pub format: TextureFormat,
    pub sky: wgpu::RenderPipeline,
    pub motes: wgpu::RenderPipeline,
    level: QualityPreset,
    camera: Attachments,
    shader: wgpu::ShaderModule,
    meshes: BTreeMap<(MeshPass, ShaderFeatures), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat, level: QualityPreset) -> Self {
        let shader = gpu.shader("world", SOURCE);
        let layouts = Layouts::new(gpu);
        let camera =
            Attachments { color: Some(format), depth: Some(DEPTH_FORMAT), samples: level.samples };
        let groups = &[Some(&layouts.frame)];
        let sky = PipelineSpec {
            vertex: "sky_vertex",
            fragment: "sky_fragment",
            groups,
            ..PipelineSpec::new("sky", &shader, camera)
        };
        let motes = PipelineSpec {
            vertex: "mote_vertex",
            fragment: "mote_fragment",
            groups,
            buffers: &[layout_of::<GpuMote>(VertexStepMode::Instance, GpuMote::ATTRIBUTES)],
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..PipelineSpec::new("motes", &shader, camera)
        };
        let (sky, motes) = (sky.build(gpu), motes.build(gpu));
        Self { layouts, format, sky, motes, level, camera, shader, meshes: BTreeMap::new() }
    }

    pub fn mesh(
        &mut self,
        gpu: &Gpu,
        mesh_pass: MeshPass,
        mut features: ShaderFeatures,
    ) -> &wgpu::RenderPipeline {
        if matches!(mesh_pass, MeshPass::Shadow | MeshPass::CutawayDepth) {
            features.textured &= features.opacity != Opacity::Solid;
            (features.watery, features.glow_mapped) = (false, false);
        }
        self.meshes.entry((mesh_pass, features)).or_insert_with(|| {
            let Layouts { frame, shadow, texture } = &self.layouts;
            let blur = self.level.shadow_blur_px / self.level.shadow_side_px as f32;
            let min_alpha = match (features.opacity, mesh_pass) {
                (Opacity::Cut(cutoff), _) => f64::from(cutoff) / f64::from(u8::MAX),
                (Opacity::Blended, MeshPass::Shadow) => SHADING_ALPHA,
                (Opacity::Blended, _) => SOLID_ALPHA,
                _ => 0.0,
            };
            let solid = PipelineSpec {
                vertex: "mesh_vertex",
                fragment: if min_alpha > 0.0 { "cut_out" } else { "solid" },
                constants: &[
                    ("JOINTED", features.jointed.into()),
                    ("SWAYING", features.swaying.into()),
                    ("TEXTURED", features.textured.into()),
                    ("GLOW_MAPPED", features.glow_mapped.into()),
                    ("WATERY", features.watery.into()),
                    ("MIN_ALPHA", min_alpha),
                    ("ROUGH", self.level.is_rough.into()),
                    ("SHADOW_RINGS", self.level.shadow_rings.into()),
                    ("SHADOW_BLUR", blur.into()),
                ],
                groups: &[Some(frame), Some(shadow), Some(texture)],
                buffers: &[
                    layout_of::<GpuVertex>(VertexStepMode::Vertex, GpuVertex::ATTRIBUTES),
                    layout_of::<GpuInstance>(VertexStepMode::Instance, GpuInstance::ATTRIBUTES),
                ],
                topology: wgpu::PrimitiveTopology::TriangleList,
                cull: (!features.two_sided).then_some(wgpu::Face::Back),
                writes_depth: true,
                ..PipelineSpec::new("meshes", &self.shader, self.camera)
            };
            let is_plain = !(features.textured || features.glow_mapped || features.watery);
            let spec = match mesh_pass {
                MeshPass::Solid if min_alpha == 0.0 && is_plain => {
                    PipelineSpec { vertex: "plain_vertex", fragment: "plain", ..solid }
                }
                MeshPass::Solid => solid,
                MeshPass::Shadow => PipelineSpec {
                    attachments: Attachments {
                        color: None,
                        depth: Some(SHADOW_FORMAT),
                        samples: 1,
                    },
                    vertex: if min_alpha > 0.0 { "cut_caster_vertex" } else { "caster_vertex" },
                    fragment: "cut_caster",
                    discards: min_alpha > 0.0,
                    groups: &[Some(frame), None, Some(texture)],
                    ..solid
                },
                MeshPass::AroundCutaway => PipelineSpec { fragment: "around_cutaway", ..solid },
                MeshPass::CutawayDepth => PipelineSpec {
                    fragment: if min_alpha > 0.0 { "cut_cutaway_depth" } else { "cutaway_depth" },
                    writes_color: false,
                    ..solid
                },
                MeshPass::Cutaway | MeshPass::Blended => PipelineSpec {
                    fragment: if mesh_pass == MeshPass::Cutaway { "cutaway" } else { "blended" },
                    blend: Some(BlendState::ALPHA_BLENDING),
                    writes_depth: false,
                    ..solid
                },
            };
            spec.build(gpu)
        })
    }
}
