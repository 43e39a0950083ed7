//! A frame's commands. While a profiler runs, the GPU times each pass among them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gw_sim::Profiler;
use wgpu::{BufferUsages, CommandEncoder, QuerySet, RenderPass, RenderPassDescriptor};

use crate::gpu::Gpu;

/// Any more passes in a frame are not timed.
const MAX_PASSES: u32 = 64;
/// While the GPU is further behind than this, frames are not timed.
const MAX_WAITING_FRAMES: usize = 8;

pub(crate) struct Encoder {
    pub commands: CommandEncoder,
    stamps: Option<Stamps>,
}

/// When each pass began and ended.
struct Stamps {
    queries: QuerySet,
    passes: Vec<&'static str>,
}

impl Stamps {
    /// Where the pass `name` is to write its two stamps.
    fn next(&mut self, name: &'static str) -> Option<(&QuerySet, [Option<u32>; 2])> {
        let count = Some(self.passes.len() as u32).filter(|&count| count < MAX_PASSES)?;
        self.passes.push(name);
        Some((&self.queries, [Some(2 * count), Some(2 * count + 1)]))
    }
}

impl Encoder {
    /// Begins a pass, which `name` labels for a profile and for a graphics debugger.
    pub fn begin_pass(&mut self, name: &'static str, pass: RenderPassDescriptor) -> RenderPass<'_> {
        let stamps = self.stamps.as_mut().and_then(|stamps| stamps.next(name));
        let timestamp_writes =
            stamps.map(|(query_set, [first, last])| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: first,
                end_of_pass_write_index: last,
            });
        let pass = RenderPassDescriptor { label: Some(name), timestamp_writes, ..pass };
        self.commands.begin_render_pass(&pass)
    }

    /// Begins a pass that draws over what `target` has.
    pub fn begin_pass_over(
        &mut self,
        name: &'static str,
        target: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'_> {
        let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        })];
        self.begin_pass(
            name,
            wgpu::RenderPassDescriptor { color_attachments, ..Default::default() },
        )
    }
}

/// Begins and submits each frame's commands, and tells the profiler of their times once the GPU has them.
#[derive(Default)]
pub(crate) struct Submitter {
    waiting: VecDeque<Submitted>,
}

struct Submitted {
    passes: Vec<&'static str>,
    stamps: wgpu::Buffer,
    /// It is set once `stamps` can be read, or never will be.
    is_done: Arc<OnceLock<()>>,
}

impl Submitter {
    pub fn begin(&mut self, gpu: &Gpu) -> Encoder {
        // One at a time, so that no frame is charged for two.
        if let Some(done) = self.waiting.pop_front_if(|frame| frame.is_done.get().is_some()) {
            done.count(gpu);
        }
        let is_timed = Profiler::is_running()
            && gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
            && self.waiting.len() < MAX_WAITING_FRAMES;
        let stamps = is_timed.then(|| {
            let (ty, count) = (wgpu::QueryType::Timestamp, 2 * MAX_PASSES);
            let queries = wgpu::QuerySetDescriptor { label: Some("stamps"), ty, count };
            Stamps { queries: gpu.device.create_query_set(&queries), passes: Vec::new() }
        });
        Encoder { commands: gpu.device.create_command_encoder(&Default::default()), stamps }
    }

    pub fn submit(&mut self, gpu: &Gpu, Encoder { mut commands, stamps }: Encoder) {
        if let Some(Stamps { queries, passes }) = stamps {
            let (count, bytes) = (2 * passes.len() as u32, passes.len() * size_of::<[u64; 2]>());
            let resolved =
                gpu.buffer("stamps", bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
            let stamps = gpu.buffer("stamps to read", bytes, BufferUsages::MAP_READ);
            commands.resolve_query_set(&queries, 0..count, &resolved, 0);
            commands.copy_buffer_to_buffer(&resolved, 0, &stamps, 0, None);
            let is_done = Arc::new(OnceLock::new());
            let done = Arc::clone(&is_done);
            commands.map_buffer_on_submit(&stamps, wgpu::MapMode::Read, .., move |_| {
                done.get_or_init(|| ());
            });
            self.waiting.push_back(Submitted { passes, stamps, is_done });
        }
        gpu.queue.submit([commands.finish()]);
    }
}

impl Submitted {
    fn count(&self, gpu: &Gpu) {
        let Ok(bytes) = self.stamps.get_mapped_range(..) else { return };
        let nanos_per_tick = f64::from(gpu.queue.get_timestamp_period());
        let mut last_end = 0;
        for (name, pair) in self.passes.iter().zip(bytes.chunks_exact(size_of::<[u64; 2]>())) {
            let [began, ended]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
            // A GPU may begin a pass before the last has ended. That time is counted once, for the last.
            let ticks = ended.saturating_sub(began.max(last_end));
            last_end = last_end.max(ended);
            let time = Duration::from_nanos((ticks as f64 * nanos_per_tick) as u64);
            Profiler::count_apart(&["GPU", name], time);
        }
    }
}
