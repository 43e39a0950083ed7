//! A tile layer's cells, at two bytes each.

use glam::IVec2;
use gw_core::cells_between;

/// A whole layer, in rows from the bottom. A cell counts through its map's palette from 1; 0 is empty.
pub(super) struct Grid {
    size: IVec2,
    cells: Vec<u16>,
}

impl Grid {
    pub fn empty(size: IVec2) -> Self {
        Self { size, cells: vec![0; size.element_product() as usize] }
    }

    /// A cell that is outside it is left out.
    #[inline]
    pub fn paint(&mut self, cell: IVec2, number: u16) {
        if cell.min_element() >= 0 && cell.cmplt(self.size).all() {
            self.cells[(cell.y * self.size.x + cell.x) as usize] = number;
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether any cell has each of the `count` gids of the palette.
    pub fn uses(&self, count: usize) -> Vec<bool> {
        let mut used = vec![false; count + 1];
        self.cells.iter().for_each(|&number| used[usize::from(number)] = true);
        used.split_off(1)
    }

    /// Each painted cell from `min` to `max`, with the index of its gid in the palette.
    #[inline]
    pub fn between(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = (IVec2, usize)> {
        let (min, max) =
            (min.max(IVec2::ZERO).min(self.size), max.clamp(-IVec2::ONE, self.size - 1));
        cells_between(min, max).filter_map(|cell| {
            let number = self.cells[(cell.y * self.size.x + cell.x) as usize];
            Some((cell, usize::from(number.checked_sub(1)?)))
        })
    }
}
