//! A grid that is written as rows of characters.

use glam::IVec2;
use gw_sim::{Compiler, Located, Problem};

/// A grid of small numbers, which a document gives as a character each.
#[derive(Default)]
pub struct Rows {
    size: IVec2,
    cells: Vec<u8>,
}

impl Rows {
    /// The most rows, and the most characters in one.
    pub const MAX_SIDE: usize = 4096;

    /// Reads each character by `legend`. A faulty row is reported once, and reads as zeros.
    pub fn compile(rows: &[Located<String>], legend: &[(char, u8)], cx: &mut Compiler) -> Self {
        let mut table = [None; 128];
        for &(sign, value) in legend.iter().filter(|(sign, _)| sign.is_ascii()) {
            table[sign as usize] = Some(value);
        }
        let read = |sign: char| table.get(sign as usize).copied().flatten();
        let width = usual_width(rows).min(Self::MAX_SIDE);
        let mut cells = Vec::with_capacity(width * rows.len());
        for (index, row) in rows.iter().enumerate() {
            cells.extend(row.chars().take(width).map_while(read));
            if cells.len() != (index + 1) * width || row.len() != width {
                cells.resize((index + 1) * width, 0);
                let stray = row.chars().enumerate().find(|&(_, sign)| read(sign).is_none());
                if !cx.is_faulty(row.at) {
                    cx.report(row.at, fault(row.len(), width, stray, legend));
                }
            }
        }
        Self { size: IVec2::new(width as i32, rows.len() as i32), cells }
    }

    /// Its columns and rows.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The number in `cell`, counting rows from the first that is written.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<u8> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| self.cells[(cell.y * self.size.x + cell.x) as usize])
    }

    /// Its greatest number.
    pub fn highest(&self) -> u8 {
        self.cells.iter().copied().max().unwrap_or(0)
    }
}

/// The middle length, so that it is the odd row that is blamed even if it is the first.
fn usual_width(rows: &[Located<String>]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

fn fault(
    length: usize,
    width: usize,
    stray: Option<(usize, char)>,
    legend: &[(char, u8)],
) -> Problem {
    if let Some((column, sign)) = stray {
        let known: String = legend.iter().map(|&(sign, _)| sign).collect();
        let message = format!("\"{sign}\", character {} of this row, means nothing", column + 1);
        Problem::error("map.character", message).fix(format!("use one of \"{known}\""))
    } else if length > Rows::MAX_SIDE {
        Problem::error("limit.map", format!("a row may have at most {} characters", Rows::MAX_SIDE))
            .fix("use larger tiles, or several maps")
    } else {
        let message = format!("this row has {length} characters, and others have {width}");
        let verb = if length < width { "add" } else { "remove" };
        Problem::error("map.ragged", message).fix(format!("{verb} {}", length.abs_diff(width)))
    }
}
