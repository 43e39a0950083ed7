//! The device, its faults, and the few kinds of resource that every pass makes.

use std::sync::{Arc, OnceLock};

use bytemuck::Pod;
use glam::UVec2;
use gw_sim::Span;
use wgpu::{BindingType, BufferUsages, ShaderStages, TextureFormat, TextureUsages};

use crate::RenderError;

pub(crate) struct Gpu {
    /// It has this device alone, and is polled in its place: where the driver reports a loss,
    /// `Device::poll` panics, and `Instance::poll_all` only calls back.
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first thing that went wrong; what follows is only its echo.
    fault: Arc<OnceLock<RenderError>>,
}

impl Gpu {
    pub fn open(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::default().or_worse_values_from(&adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|cause| RenderError::Device {
            adapter: adapter.get_info().name,
            cause: cause.to_string(),
        })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| RenderError::Gpu(error.to_string()));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| RenderError::DeviceLost(format!("{reason:?}. {message}")));
        });
        Ok(Self { instance, adapter, device, queue, fault })
    }

    pub fn check(&self) -> Result<(), RenderError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// As [`check`](Self::check), having asked the driver: that is how a loss comes to be known.
    pub fn poll(&self) -> Result<(), RenderError> {
        self.instance.poll_all(false);
        self.check()
    }

    /// As [`poll`](Self::poll), once all the work that was submitted is done.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.instance.poll_all(true);
        self.check()
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn longest_side_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A texture to draw into.
    pub fn target(
        &self,
        label: &str,
        size_px: UVec2,
        format: TextureFormat,
        samples: u32,
        also: TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size_px.x, height: size_px.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | also,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Unlike wgpu's `create_buffer_init`, this does not panic on a lost device.
    pub fn buffer_of(&self, label: &str, items: &[impl Pod], usage: BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(label, size_of_val(items), usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    pub fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let _span = Span::enter(|| "building pipelines");
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// A layout whose bindings count up from 0.
    pub fn group_layout(&self, bindings: &[(ShaderStages, BindingType)]) -> wgpu::BindGroupLayout {
        let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries = &(0..).zip(bindings).map(entry).collect::<Vec<_>>();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    /// The layout of a picture's first group: its globals, and a list for its vertices to read.
    pub fn frame_layout(&self) -> wgpu::BindGroupLayout {
        self.group_layout(&[
            (ShaderStages::VERTEX_FRAGMENT, binding::uniform(false)),
            (ShaderStages::VERTEX, binding::LIST),
        ])
    }

    /// A group whose bindings count up from 0.
    pub fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

/// What the bindings of a group may be.
pub(crate) mod binding {
    use wgpu::{BindingType, BufferBindingType, ShaderStages, TextureSampleType};

    /// An array of any length, to be read.
    pub const LIST: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);

    pub const fn uniform(has_dynamic_offset: bool) -> BindingType {
        buffer(BufferBindingType::Uniform, has_dynamic_offset)
    }

    const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
        BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
    }

    /// One that fragments read.
    pub const fn texture(sample_type: TextureSampleType) -> (ShaderStages, BindingType) {
        let view_dimension = wgpu::TextureViewDimension::D2;
        let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
        (ShaderStages::FRAGMENT, texture)
    }
}

pub(crate) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// A buffer that is refilled every frame, and replaced only to grow.
pub(crate) struct Stream {
    pub buffer: wgpu::Buffer,
    label: &'static str,
}

impl Stream {
    const FIRST_BYTES: usize = 4096;

    pub fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        Self { buffer: gpu.buffer(label, Self::FIRST_BYTES, usage), label }
    }

    /// Says whether the buffer was replaced, so that groups which bind it must be too.
    pub fn fill(&mut self, gpu: &Gpu, items: &[impl Pod]) -> bool {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let grows = bytes.len() as u64 > self.buffer.size();
        if grows {
            self.buffer =
                gpu.buffer(self.label, bytes.len().next_power_of_two(), self.buffer.usage());
        }
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
        grows
    }
}

#[cfg(test)]
mod tests {
    use gw_frame::{Anchor, Color, Frame, Panel};

    use crate::{RenderError, Renderer};

    #[test]
    fn a_lost_device_is_an_error_and_no_panic() {
        let mut renderer = Renderer::offscreen(None).unwrap();
        renderer.gpu.device.destroy();
        for _ in 0..2 {
            let outcome = renderer.capture(&Frame::default(), (8, 8));
            assert!(matches!(outcome, Err(RenderError::DeviceLost(_))), "{outcome:?}");
        }
    }

    #[test]
    fn waiting_for_work_on_a_lost_device_is_an_error_and_no_panic() {
        let mut renderer = Renderer::for_pictures(None).unwrap();
        renderer.submit(&Frame::default(), (8, 8)).unwrap();
        renderer.gpu.device.destroy();
        let outcomes = [renderer.wait(), renderer.wait()];
        let is_lost = |outcome| matches!(outcome, &Err(RenderError::DeviceLost(_)));
        assert!(outcomes.iter().all(is_lost), "{outcomes:?}");
    }

    #[test]
    fn after_a_lost_device_a_new_renderer_draws_the_same_frame() {
        let mut frame = Frame::default();
        frame.ui.panel(Anchor::Fill, Panel::row().fill(Color::WHITE));
        let mut renderer = Renderer::offscreen(None).unwrap();
        let before = renderer.capture(&frame, (8, 8)).unwrap();
        renderer.gpu.device.destroy();
        assert!(renderer.capture(&frame, (8, 8)).is_err());
        renderer = Renderer::offscreen(None).unwrap();
        assert_eq!(renderer.capture(&frame, (8, 8)).unwrap(), before);
        assert_ne!(renderer.capture(&Frame::default(), (8, 8)).unwrap(), before);
    }

    #[test]
    fn work_that_the_gpu_refuses_is_an_error_and_no_panic() {
        let mut renderer = Renderer::offscreen(None).unwrap();
        renderer.gpu.shader("broken", "not a shader");
        assert!(matches!(renderer.capture(&Frame::default(), (8, 8)), Err(RenderError::Gpu(_))));
    }
}
