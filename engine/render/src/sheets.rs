//! The GPU's copies of sprite sheets: made on first sight, and freed when the original is gone.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use gw_frame::{ResourceId, Sheet, Texture};

use crate::gpu::Gpu;

pub(crate) struct Sheets {
    /// One texture and no sampler: shaders load whole texels, so cels never bleed into each other.
    pub layout: wgpu::BindGroupLayout,
    held: BTreeMap<ResourceId, (Weak<Texture>, wgpu::BindGroup)>,
}

pub(crate) const TEXTURE_BINDING: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

impl Sheets {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.group_layout(&[(wgpu::ShaderStages::FRAGMENT, TEXTURE_BINDING)]);
        Self { layout, held: BTreeMap::new() }
    }

    pub fn group(&mut self, gpu: &Gpu, sheet: &Sheet) -> &wgpu::BindGroup {
        let original = sheet.texture();
        let (_, group) = self.held.entry(original.id()).or_insert_with(|| {
            let (width, height) = original.image().dimensions();
            let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("sheet"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            });
            let rows = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * width),
                ..Default::default()
            };
            gpu.queue.write_texture(texture.as_image_copy(), original.image(), rows, size);
            let view = texture.create_view(&Default::default());
            let group = gpu.group(&self.layout, [wgpu::BindingResource::TextureView(&view)]);
            (Arc::downgrade(original), group)
        });
        group
    }

    pub fn end_frame(&mut self) {
        self.held.retain(|_, (original, _)| original.strong_count() > 0);
    }
}
