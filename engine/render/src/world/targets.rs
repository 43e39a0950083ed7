//! What the camera's pass draws into, beside the picture.

use glam::UVec2;
use wgpu::{LoadOp, Operations, StoreOp, TextureFormat, TextureUsages, TextureView};

use super::effects::{Chain, Effects};
use crate::{
    encoder::Encoder,
    gpu::{Gpu, size_of_view},
    pipeline::DEPTH_FORMAT,
};

pub(super) struct Targets {
    /// The colours before they are resolved, where a pixel has several.
    samples: Option<TextureView>,
    depth: TextureView,
    pub chain: Option<Chain>,
}

impl Targets {
    pub fn new(
        gpu: &Gpu,
        size_px: UVec2,
        format: TextureFormat,
        samples: u32,
        effects: Option<&Effects>,
    ) -> Self {
        let none = TextureUsages::empty();
        let read = effects.map_or(none, |_| TextureUsages::TEXTURE_BINDING);
        let depth = gpu.target("depth", size_px, DEPTH_FORMAT, samples, read);
        Self {
            samples: (samples > 1).then(|| gpu.target("samples", size_px, format, samples, none)),
            chain: effects.map(|effects| effects.chain(gpu, &depth)),
            depth,
        }
    }

    pub fn size_px(&self) -> UVec2 {
        size_of_view(&self.depth)
    }

    /// A pass that begins from `clear`, or else from what the one before left. The last pass is
    /// given the `picture`, which it fills unless effects come between.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut Encoder,
        clear: Option<wgpu::Color>,
        picture: Option<&TextureView>,
    ) -> wgpu::RenderPass<'a> {
        let result = picture.map(|picture| self.chain.as_ref().map_or(picture, |it| &it.light));
        let resolve_target = result.filter(|_| self.samples.is_some());
        let kept_if = |is_kept| if is_kept { StoreOp::Store } else { StoreOp::Discard };
        let color = self.samples.as_ref().or(result).map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: Operations {
                load: clear.map_or(LoadOp::Load, LoadOp::Clear),
                store: kept_if(resolve_target.is_none()),
            },
        });
        let depth_ops = Some(Operations {
            load: clear.map_or(LoadOp::Load, |_| LoadOp::Clear(1.0)),
            store: kept_if(self.chain.is_some()),
        });
        encoder.begin_pass(
            "3D world",
            wgpu::RenderPassDescriptor {
                color_attachments: &[color],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &self.depth,
                    depth_ops,
                    stencil_ops: None,
                }),
                ..Default::default()
            },
        )
    }
}
