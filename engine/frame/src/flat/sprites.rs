//! A frame's sprites: those given afresh each time, and batches that are made once.

use std::sync::Arc;

use glam::Vec2;

use super::{Backdrop, Sheet, Sprite};
use crate::ResourceId;

/// Sprites that never change, such as a chunk of a tile layer. A renderer uploads them once, and
/// culls them together. Chunks of 16 × 16 tiles suit it.
#[derive(Debug)]
pub struct SpriteBatch {
    id: ResourceId,
    sheet: Arc<Sheet>,
    sprites: Vec<Sprite>,
    layer: i16,
    parallax: Vec2,
    span: [Vec2; 2],
    reach_texels: f32,
}

impl SpriteBatch {
    /// A batch in the level itself. Its sprites' own layer and parallax give way to the batch's.
    pub fn new(sheet: &Arc<Sheet>, layer: i16, sprites: Vec<Sprite>) -> Arc<Self> {
        Self::with_parallax(sheet, layer, Vec2::ONE, sprites)
    }

    /// A batch behind the level or in front of it.
    pub fn with_parallax(
        sheet: &Arc<Sheet>,
        layer: i16,
        parallax: Vec2,
        mut sprites: Vec<Sprite>,
    ) -> Arc<Self> {
        let (mut min, mut max, mut reach_texels) = (Vec2::MAX, Vec2::MIN, 0.0_f32);
        for sprite in &mut sprites {
            (sprite.layer, sprite.parallax) = (layer, parallax);
            (min, max) = (min.min(sprite.position), max.max(sprite.position));
            reach_texels = reach_texels.max(sprite.reach_texels());
        }
        let (id, sheet) = (ResourceId::unique(), Arc::clone(sheet));
        Arc::new(Self { id, sheet, sprites, layer, parallax, span: [min, max], reach_texels })
    }

    /// What a renderer keeps it by.
    pub fn id(&self) -> ResourceId {
        self.id
    }

    /// The sheet of all its sprites.
    pub fn sheet(&self) -> &Arc<Sheet> {
        &self.sheet
    }

    /// Its sprites, from back to front.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// The layer of all its sprites.
    pub fn layer(&self) -> i16 {
        self.layer
    }

    /// The parallax of all its sprites.
    pub fn parallax(&self) -> Vec2 {
        self.parallax
    }

    /// The bottom left and top right of a box that holds it.
    pub fn bounds_m(&self, texels_per_m: f32) -> [Vec2; 2] {
        let reach_m = self.reach_texels / texels_per_m;
        [self.span[0] - reach_m, self.span[1] + reach_m]
    }
}

/// All that a 2D picture shows. It may be given in any order, in view or not.
///
/// Within a layer and a rank, things are drawn sheet by sheet, in the order the sheets were loaded;
/// within a sheet, backdrops, then batches, then single sprites, each in the order given.
#[derive(Clone, Debug, Default)]
pub struct Sprites {
    /// Each with its place in `sheets`.
    singles: Vec<(usize, Sprite)>,
    /// One for each run of singles, since counting a reference costs as much as adding a sprite.
    sheets: Vec<Arc<Sheet>>,
    batches: Vec<Arc<SpriteBatch>>,
    backdrops: Vec<(Arc<Sheet>, Backdrop)>,
}

impl Sprites {
    /// Adds one sprite.
    #[inline]
    pub fn push(&mut self, sheet: &Arc<Sheet>, sprite: Sprite) {
        if !self.sheets.last().is_some_and(|last| Arc::ptr_eq(last, sheet)) {
            self.sheets.push(Arc::clone(sheet));
        }
        self.singles.push((self.sheets.len() - 1, sprite));
    }

    /// Adds a batch, for the price of a pointer.
    pub fn push_batch(&mut self, batch: &Arc<SpriteBatch>) {
        self.batches.push(Arc::clone(batch));
    }

    /// Adds a repeating picture.
    pub fn push_backdrop(&mut self, sheet: &Arc<Sheet>, backdrop: Backdrop) {
        self.backdrops.push((Arc::clone(sheet), backdrop));
    }

    /// The sprites given one by one.
    #[inline]
    pub fn singles(&self) -> impl ExactSizeIterator<Item = (&Arc<Sheet>, &Sprite)> {
        (0..self.singles.len()).map(|index| self.single(index))
    }

    /// One of the [`singles`](Self::singles).
    ///
    /// # Panics
    /// If there are not so many.
    #[inline]
    pub fn single(&self, index: usize) -> (&Arc<Sheet>, &Sprite) {
        let (sheet, sprite) = &self.singles[index];
        (&self.sheets[*sheet], sprite)
    }

    /// The batches.
    pub fn batches(&self) -> &[Arc<SpriteBatch>] {
        &self.batches
    }

    /// The repeating pictures.
    pub fn backdrops(&self) -> &[(Arc<Sheet>, Backdrop)] {
        &self.backdrops
    }

    pub(crate) fn clear(&mut self) {
        self.singles.clear();
        self.sheets.clear();
        self.batches.clear();
        self.backdrops.clear();
    }
}
