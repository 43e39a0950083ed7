//! Render pipelines and passes, described by only the things that differ between ours.

use gw_sim::Span;
use wgpu::{BlendState, ColorWrites, Face, PrimitiveTopology, TextureFormat};

use crate::gpu::Gpu;

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The attachments of a pass.
#[derive(Clone, Copy)]
pub(crate) struct Attachments {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct PipelineSpec<'a> {
    pub label: &'a str,
    pub shader: &'a wgpu::ShaderModule,
    pub attachments: Attachments,
    pub vertex: &'a str,
    pub fragment: &'a str,
    /// Whether `fragment` may discard, and so must run even where there is no colour to write.
    pub discards: bool,
    pub constants: &'a [(&'a str, f64)],
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: PrimitiveTopology,
    pub cull: Option<Face>,
    pub blend: Option<BlendState>,
    pub writes_color: bool,
    pub writes_depth: bool,
}

impl<'a> PipelineSpec<'a> {
    /// Opaque triangle strips from the entry points `vertex` and `fragment`, which leave depth be.
    pub fn new(label: &'a str, shader: &'a wgpu::ShaderModule, attachments: Attachments) -> Self {
        Self {
            label,
            shader,
            attachments,
            vertex: "vertex",
            fragment: "fragment",
            discards: false,
            constants: &[],
            groups: &[],
            buffers: &[],
            topology: PrimitiveTopology::TriangleStrip,
            cull: None,
            blend: None,
            writes_color: true,
            writes_depth: false,
        }
    }

    pub fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let _span = Span::enter(|| "building pipelines");
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(self.label),
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let targets = [self.attachments.color.map(|format| wgpu::ColorTargetState {
            format,
            blend: self.blend,
            write_mask: if self.writes_color { ColorWrites::ALL } else { ColorWrites::empty() },
        })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: (self.attachments.color.is_some() || self.discards).then(|| {
                wgpu::FragmentState {
                    module: self.shader,
                    entry_point: Some(self.fragment),
                    compilation_options: options,
                    targets: &targets[..usize::from(self.attachments.color.is_some())],
                }
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull,
                ..Default::default()
            },
            depth_stencil: self.attachments.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(self.writes_depth),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: self.attachments.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The layout of a buffer of `T`.
pub(crate) const fn layout_of<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// A depth attachment that starts out as far as can be.
pub(crate) fn cleared_depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}
