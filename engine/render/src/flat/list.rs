//! The sprites in view, from back to front, in one buffer.
//!
//! A batch is uploaded once, and copied into that buffer by the GPU. So a call is paid for each
//! change of sheet, however many chunks are in view.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use gw_frame::{Backdrop, ResourceId, Sheet, Sprite, SpriteBatch, Sprites};
use wgpu::BufferUsages;

use super::view::View;
use crate::{
    gpu::{Gpu, Stream},
    sheets::Sheets,
};

const SPRITE_BYTES: u64 = size_of::<GpuSprite>() as u64;
/// 64 MiB, which every GPU can bind. Sprites in view past this many are left out.
const MOST_SPRITES: u32 = 1 << 20;

/// `Sprite` in `flat.wgsl`, field for field.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuSprite {
    position_m: Vec2,
    parallax: Vec2,
    scale: Vec2,
    pivot: Vec2,
    cos_sin: Vec2,
    copies_each_side: Vec2,
    cel_corner: u32,
    cel_size: u32,
    tint: [u8; 4],
    flash_and_covers: [u8; 4],
}

impl GpuSprite {
    fn new(sprite: &Sprite) -> Self {
        let packed = |pair: UVec2| pair.x | pair.y << 16;
        let byte = |share: f32| (share * f32::from(u8::MAX) + 0.5) as u8;
        Self {
            position_m: sprite.position,
            parallax: sprite.parallax,
            scale: sprite.scale,
            pivot: sprite.cel.pivot,
            cos_sin: Vec2::from_angle(sprite.turn_radians),
            copies_each_side: Vec2::ZERO,
            cel_corner: packed(sprite.cel.corner),
            cel_size: packed(sprite.cel.size),
            tint: sprite.tint.to_srgb8(),
            flash_and_covers: [byte(sprite.flash), byte(f32::from(!sprite.additive)), 0, 0],
        }
    }

    /// The copy nearest the middle of the view, with enough more round it to reach the edges.
    fn repeating(backdrop: &Backdrop, view: &View) -> Self {
        let Backdrop { sprite, repeats_sideways, repeats_upward, .. } = backdrop;
        let repeats = Vec2::new(f32::from(*repeats_sideways), f32::from(*repeats_upward));
        let size = sprite.cel.size.as_vec2();
        let period_m = size * sprite.scale.abs() / view.texels_per_m;
        let [min, max] = view.seen_m(sprite.parallax);
        let skipped = ((min.midpoint(max) - sprite.position) / period_m).round();
        let needed = (max - min) * 0.5 / period_m + sprite.cel.pivot.abs() / size + 1.0;
        Self {
            position_m: sprite.position + skipped * period_m * repeats,
            cos_sin: Vec2::X,
            copies_each_side: needed.ceil() * repeats,
            ..Self::new(sprite)
        }
    }
}

/// An index into one of the lists of [`Sprites`], in the order they are drawn in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Backdrop(usize),
    Batch(usize),
    Single(usize),
}

/// A whole number that sorts as the sprite's rank does.
fn rank_of(sprite: &Sprite) -> i32 {
    let size = sprite.rank.abs().to_bits().cast_signed();
    if sprite.rank < 0.0 { -size } else { size }
}

/// Sprites that are drawn in one call.
pub(super) struct Run {
    pub sheet: wgpu::BindGroup,
    pub is_lit: bool,
    pub sprites: Range<u32>,
    sheet_id: ResourceId,
}

/// Sprites that go from a batch's buffer, or from the singles', to their place in the frame's.
struct Transfer {
    batch: Option<wgpu::Buffer>,
    from: u32,
    to: Range<u32>,
}

pub(super) struct SpriteList {
    pub runs: Vec<Run>,
    pub buffer: wgpu::Buffer,
    order: Vec<(i16, i32, ResourceId, Item)>,
    singles: Vec<GpuSprite>,
    singles_buffer: Stream,
    transfers: Vec<Transfer>,
    batches: BTreeMap<ResourceId, (Weak<SpriteBatch>, wgpu::Buffer)>,
}

impl SpriteList {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            runs: Vec::new(),
            buffer: gpu.buffer("sprites", size_of::<GpuSprite>(), BufferUsages::STORAGE),
            order: Vec::new(),
            singles: Vec::new(),
            singles_buffer: Stream::new(gpu, "single sprites", BufferUsages::COPY_SRC),
            transfers: Vec::new(),
            batches: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.sprites.end)
    }

    pub fn fill(&mut self, gpu: &Gpu, sheets: &mut Sheets, sprites: &Sprites, view: &View) {
        self.cull_and_sort(sprites, view);
        self.runs.clear();
        self.singles.clear();
        for index in 0..self.order.len() {
            let (layer, _, _, item) = self.order[index];
            let (sheet, count) = match item {
                Item::Backdrop(index) => {
                    let (sheet, backdrop) = &sprites.backdrops()[index];
                    (sheet, self.add_single(GpuSprite::repeating(backdrop, view)))
                }
                Item::Batch(index) => {
                    let batch = &sprites.batches()[index];
                    (batch.sheet(), self.add_batch(gpu, batch))
                }
                Item::Single(index) => {
                    let (sheet, sprite) = &sprites.singles()[index];
                    (sheet, self.add_single(GpuSprite::new(sprite)))
                }
            };
            self.extend_runs(gpu, sheets, sheet, layer < Sprite::UNLIT_LAYER, count);
        }
        self.singles_buffer.fill(gpu, &self.singles);
    }

    /// Says whether the buffer was replaced, so that groups which bind it must be too.
    pub fn gather(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) -> bool {
        let bytes = |sprites: u32| u64::from(sprites) * SPRITE_BYTES;
        let grows = bytes(self.len()) > self.buffer.size();
        if grows {
            let size = bytes(self.len().next_power_of_two()) as usize;
            self.buffer = gpu.buffer("sprites", size, BufferUsages::STORAGE);
        }
        for Transfer { batch, from, to } in self.transfers.drain(..) {
            let source = batch.as_ref().unwrap_or(&self.singles_buffer.buffer);
            let size = bytes(to.end - to.start);
            encoder.copy_buffer_to_buffer(source, bytes(from), &self.buffer, bytes(to.start), size);
        }
        grows
    }

    /// Frees the batches that are gone, and counts what is left.
    pub fn end_frame(&mut self) -> usize {
        self.runs.clear();
        self.batches.retain(|_, (original, _)| original.strong_count() > 0);
        self.batches.len()
    }

    fn cull_and_sort(&mut self, sprites: &Sprites, view: &View) {
        let id = |sheet: &Sheet| sheet.texture().id();
        self.order.clear();
        for (index, (sheet, backdrop)) in sprites.backdrops().iter().enumerate() {
            let Backdrop { sprite, .. } = backdrop;
            self.order.push((sprite.layer, rank_of(sprite), id(sheet), Item::Backdrop(index)));
        }
        for (index, batch) in sprites.batches().iter().enumerate() {
            if view.sees(batch.bounds_m(view.texels_per_m), batch.parallax()) {
                self.order.push((batch.layer(), 0, id(batch.sheet()), Item::Batch(index)));
            }
        }
        for (index, (sheet, sprite)) in sprites.singles().iter().enumerate() {
            let reach_m = sprite.reach_texels() / view.texels_per_m;
            if view.sees([sprite.position - reach_m, sprite.position + reach_m], sprite.parallax) {
                self.order.push((sprite.layer, rank_of(sprite), id(sheet), Item::Single(index)));
            }
        }
        self.order.sort_unstable();
    }

    /// Says how many sprites it added.
    fn add_single(&mut self, sprite: GpuSprite) -> u32 {
        let first = self.len();
        if first == MOST_SPRITES {
            return 0;
        }
        match self.transfers.last_mut() {
            Some(Transfer { batch: None, to, .. }) => to.end += 1,
            _ => {
                let from = self.singles.len() as u32;
                self.transfers.push(Transfer { batch: None, from, to: first..first + 1 });
            }
        }
        self.singles.push(sprite);
        1
    }

    /// Says how many sprites it added.
    fn add_batch(&mut self, gpu: &Gpu, batch: &Arc<SpriteBatch>) -> u32 {
        let (first, count) = (self.len(), batch.sprites().len());
        if count == 0 || count > (MOST_SPRITES - first) as usize {
            return 0;
        }
        let (_, buffer) = self.batches.entry(batch.id()).or_insert_with(|| {
            let sprites: Vec<_> = batch.sprites().iter().map(GpuSprite::new).collect();
            (Arc::downgrade(batch), gpu.buffer_of("batch", &sprites, BufferUsages::COPY_SRC))
        });
        let to = first..first + count as u32;
        self.transfers.push(Transfer { batch: Some(buffer.clone()), from: 0, to });
        count as u32
    }

    fn extend_runs(
        &mut self,
        gpu: &Gpu,
        sheets: &mut Sheets,
        sheet: &Sheet,
        is_lit: bool,
        by: u32,
    ) {
        let (first, sheet_id) = (self.len(), sheet.texture().id());
        match self.runs.last_mut() {
            Some(run) if (run.sheet_id, run.is_lit) == (sheet_id, is_lit) => run.sprites.end += by,
            _ => {
                let sheet = sheets.group(gpu, sheet).clone();
                self.runs.push(Run { sheet, is_lit, sprites: first..first + by, sheet_id });
            }
        }
    }
}
