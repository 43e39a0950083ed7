//! The sprites in view, from back to front, in one buffer.
//!
//! A batch is uploaded once, and copied into that buffer by the GPU. So a call is paid for each
//! change of sheet, however many chunks are in view. The rest are loose: they are written each
//! frame, straight into memory that the GPU copies from.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Weak},
};

use gw_frame::{Backdrop, ResourceId, Sheet, Sprite, SpriteBatch, Sprites};
use wgpu::{BufferSize, BufferUsages, util::StagingBelt};

use super::{sprite::GpuSprite, view::View2d};
use crate::{gpu::Gpu, sheets::Sheets};

const SPRITE_BYTES: usize = size_of::<GpuSprite>();
/// 64 MiB, which every GPU can bind. Sprites in view past this many are left out.
const MAX_SPRITES: usize = 1 << 20;
/// Room for the loose sprites of most frames.
const MIN_STAGED: usize = 1024;

/// An index into one of the lists of [`Sprites`], in the order they are drawn in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Backdrop(u32),
    Batch(u32),
    Single(u32),
}

/// Something in view. These sort from back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visible {
    layer: i16,
    rank: i32,
    sheet: ResourceId,
    item: Item,
}

impl Visible {
    fn new(sheet: &Sheet, layer: i16, rank: f32, item: Item) -> Self {
        let size = rank.abs().to_bits().cast_signed();
        let rank = if rank < 0.0 { -size } else { size };
        Self { layer, rank, sheet: sheet.texture().id(), item }
    }

    fn is_lit(&self) -> bool {
        self.layer < Sprite::UNLIT_LAYER
    }
}

/// Sprites that are drawn with no change of state.
pub(super) struct Run {
    pub sheet: wgpu::BindGroup,
    pub is_lit: bool,
    pub sprites: Range<usize>,
    sheet_id: ResourceId,
}

/// Sprites that go from a batch's buffer, or from the loose ones', to the end of the frame's.
struct Transfer {
    batch: Option<wgpu::Buffer>,
    count: usize,
}

pub(super) struct SpriteList {
    pub runs: Vec<Run>,
    pub buffer: wgpu::Buffer,
    order: Vec<Visible>,
    belt: StagingBelt,
    transfers: Vec<Transfer>,
    batches: BTreeMap<ResourceId, (Weak<SpriteBatch>, wgpu::Buffer)>,
}

impl SpriteList {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            runs: Vec::new(),
            buffer: gpu.buffer("sprites", SPRITE_BYTES, BufferUsages::STORAGE),
            order: Vec::new(),
            belt: StagingBelt::new(gpu.device.clone(), bytes(MIN_STAGED)),
            transfers: Vec::new(),
            batches: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.sprites.end)
    }

    /// Says whether the buffer was replaced, so that groups which bind it must be too.
    pub fn fill(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        sheets: &mut Sheets,
        (sprites, view): (&Sprites, &View2d),
    ) -> bool {
        self.cull_and_sort(sprites, view);
        // In steps of size, or a growing crowd would leave a buffer behind at every frame.
        let room = bytes(self.order.len().min(MAX_SPRITES).next_power_of_two());
        let room = BufferSize::new(room).unwrap_or(BufferSize::MIN);
        let staged = self.belt.allocate(room, BufferSize::MIN);
        let (loose, offset) = (staged.buffer().clone(), staged.offset());
        // Only a lost device has no memory to map, and that is told when the frame is submitted.
        if let Ok(memory) = staged.get_mapped_range_mut() {
            self.lay_out(gpu, sheets, (sprites, view), memory);
        }
        self.belt.finish_and_recall_on_submit(encoder);

        let grows = bytes(self.len()) > self.buffer.size();
        if grows {
            let size = self.len().next_power_of_two() * SPRITE_BYTES;
            self.buffer = gpu.buffer("sprites", size, BufferUsages::STORAGE);
        }
        self.gather(encoder, &loose, offset);
        grows
    }

    /// Frees the batches that are gone, and counts what is left.
    pub fn end_frame(&mut self) -> usize {
        self.runs.clear();
        self.batches.retain(|_, (original, _)| original.strong_count() > 0);
        self.batches.len()
    }

    fn cull_and_sort(&mut self, sprites: &Sprites, view: &View2d) {
        self.order.clear();
        for (index, (sheet, Backdrop { sprite, .. })) in (0..).zip(sprites.backdrops()) {
            self.order.push(Visible::new(sheet, sprite.layer, sprite.rank, Item::Backdrop(index)));
        }
        for (index, batch) in (0..).zip(sprites.batches()) {
            if view.sees(batch.bounds_m(view.texels_per_m), batch.parallax()) {
                self.order.push(Visible::new(
                    batch.sheet(),
                    batch.layer(),
                    0.0,
                    Item::Batch(index),
                ));
            }
        }
        for (index, (sheet, sprite)) in (0..).zip(sprites.singles()) {
            let reach_m = sprite.reach_texels() / view.texels_per_m;
            if view.sees([sprite.position - reach_m, sprite.position + reach_m], sprite.parallax) {
                self.order.push(Visible::new(
                    sheet,
                    sprite.layer,
                    sprite.rank,
                    Item::Single(index),
                ));
            }
        }
        self.order.sort_unstable();
    }

    /// Plans the runs and the transfers, and writes the loose sprites to `memory`.
    fn lay_out(
        &mut self,
        gpu: &Gpu,
        sheets: &mut Sheets,
        (sprites, view): (&Sprites, &View2d),
        mut memory: wgpu::BufferViewMut,
    ) {
        let mut places = memory.slice(..).into_chunks::<SPRITE_BYTES>().0.into_iter();
        let mut add_loose = |list: &mut Self, sprite: GpuSprite| {
            let Some(place) = places.next().filter(|_| list.len() < MAX_SPRITES) else { return 0 };
            place.write(bytemuck::cast(sprite));
            match list.transfers.last_mut() {
                Some(Transfer { batch: None, count }) => *count += 1,
                _ => list.transfers.push(Transfer { batch: None, count: 1 }),
            }
            1
        };
        for index in 0..self.order.len() {
            let seen = self.order[index];
            let (sheet, count) = match seen.item {
                Item::Backdrop(index) => {
                    let (sheet, backdrop) = &sprites.backdrops()[index as usize];
                    (sheet, add_loose(self, GpuSprite::repeating(backdrop, view)))
                }
                Item::Batch(index) => {
                    let batch = &sprites.batches()[index as usize];
                    (batch.sheet(), self.add_batch(gpu, batch))
                }
                Item::Single(index) => {
                    let (sheet, sprite) = sprites.single(index as usize);
                    (sheet, add_loose(self, GpuSprite::new(sprite)))
                }
            };
            let (first, sheet_id, is_lit) = (self.len(), seen.sheet, seen.is_lit());
            match self.runs.last_mut() {
                Some(run) if (run.sheet_id, run.is_lit) == (sheet_id, is_lit) => {
                    run.sprites.end += count;
                }
                _ => {
                    let sheet = sheets.group(gpu, sheet).clone();
                    self.runs.push(Run { sheet, is_lit, sprites: first..first + count, sheet_id });
                }
            }
        }
    }

    /// Says how many sprites it added.
    fn add_batch(&mut self, gpu: &Gpu, batch: &Arc<SpriteBatch>) -> usize {
        let count = batch.sprites().len();
        if count == 0 || count > MAX_SPRITES - self.len() {
            return 0;
        }
        let (_, buffer) = self.batches.entry(batch.id()).or_insert_with(|| {
            let sprites: Vec<_> = batch.sprites().iter().map(GpuSprite::new).collect();
            (Arc::downgrade(batch), gpu.buffer_of("batch", &sprites, BufferUsages::COPY_SRC))
        });
        self.transfers.push(Transfer { batch: Some(buffer.clone()), count });
        count
    }

    fn gather(&mut self, encoder: &mut wgpu::CommandEncoder, loose: &wgpu::Buffer, mut from: u64) {
        let mut to = 0;
        for Transfer { batch, count } in self.transfers.drain(..) {
            let size = bytes(count);
            if let Some(batch) = &batch {
                encoder.copy_buffer_to_buffer(batch, 0, &self.buffer, to, size);
            } else {
                encoder.copy_buffer_to_buffer(loose, from, &self.buffer, to, size);
                from += size;
            }
            to += size;
        }
    }
}

const fn bytes(sprites: usize) -> u64 {
    (sprites * SPRITE_BYTES) as u64
}
