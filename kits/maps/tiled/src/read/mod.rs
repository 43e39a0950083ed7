//! Reads a `.tmx` file, and the files that it names.
//!
//! Nothing that a file holds is dropped without a finding, and none can make the loader panic or
//! run long: [`survey`] sees each before the `tiled` crate does.

mod blocks;
mod cells;
mod files;
mod layers;
mod limits;
mod marking;
mod objects;
mod properties;
mod shapes;
mod survey;
mod tiles;
mod unread;
mod xml;

use glam::{Affine2, IVec2, UVec2, Vec2, Vec3};
use gw_core::Canvas;
use gw_sim::{Compiler, Loc, Located, Name};
use tiled::Orientation;

use crate::{Solids, TiledMap};
use layers::{Builder, Collision};
use limits::{Fault, unsupported};
use survey::Survey;
use tiles::Art;

/// Which of Tiled's cells the map covers, and how it lies in the world.
#[derive(Clone, Copy)]
struct Extent {
    /// The top left one, with y down.
    corner: IVec2,
    size: IVec2,
    tile_px: Vec2,
    is_top_down: bool,
}

impl Extent {
    /// An infinite map is as large as what is painted on it.
    fn of(map: &tiled::Map, survey: &Survey, is_top_down: bool) -> Self {
        let patches = survey.layers.iter().flat_map(|layer| &layer.patches);
        let painted = patches.filter(|_| map.infinite()).flat_map(|patch| patch.painted());
        let painted = painted
            .map(|(cell, _)| [cell, cell + 1])
            .reduce(|[min, max], [first, end]| [min.min(first), max.max(end)]);
        let [corner, end] =
            painted.unwrap_or([IVec2::ZERO, UVec2::new(map.width, map.height).as_ivec2()]);
        let tile_px = UVec2::new(map.tile_width, map.tile_height).as_vec2();
        Self { corner, size: end - corner, tile_px, is_top_down }
    }

    /// From Tiled's pixels, which have y down, to metres.
    fn placing(&self) -> Affine2 {
        let origin = IVec2::new(-self.corner.x, self.corner.y + self.size.y).as_vec2();
        Affine2::from_translation(origin) * Affine2::from_scale(Vec2::new(1.0, -1.0) / self.tile_px)
    }

    fn in_world(&self, at: Vec2) -> Vec3 {
        // Adding zero turns -0 into 0.
        (if self.is_top_down { Vec3::new(at.x, 0.0, -at.y) } else { at.extend(0.0) }) + 0.0
    }
}

/// `None` means that a finding says why the map cannot be used.
pub(super) fn map(file: &Located<Name>, is_top_down: bool, cx: &mut Compiler) -> Option<TiledMap> {
    build(file, is_top_down, cx)
        .map_err(|fault| fault.map(|fault| cx.report(fault.0, fault.1)))
        .ok()
}

fn build(file: &Located<Name>, is_top_down: bool, cx: &mut Compiler) -> Result<TiledMap, Fault> {
    let (source, survey) = files::read(file, cx)?;
    let (extent, at) = (Extent::of(&source, &survey, is_top_down), survey.root.unwrap_or(file.at));
    cells::check_size(extent.size, at)?;
    check_grid(&source, at, cx);

    let mut builder = Builder::new(&source, extent, Art::new(survey.pictures), cx);
    builder.unread.class(("the map", at), &source.user_type);
    builder.unread.properties(("the map", at), source.properties.keys(), &[]);
    for (tileset, &(_, at)) in source.tilesets().iter().zip(&survey.first_gids) {
        builder.unread.tileset(tileset, at);
    }
    builder.mix_palette(&survey.palette.gids, &survey.first_gids)?;
    builder.add_all(survey.layers)?;
    let Builder { layers, collision, marking, unread, .. } = builder;
    unread.report(cx);
    let markers = marking.finish(cx);

    let background = source.background_color.map(properties::color_of);
    let solids = match collision {
        Collision::Above(walls) => Solids::Above(walls),
        Collision::Side(mut blocks) => {
            let level = blocks.fit_all()?;
            if let Some(at) = blocks.rounded_at {
                let what =
                    "this shape, like any later, is rounded to the whole tiles that bodies meet";
                cx.report(at, unsupported(what, "fit it to the grid, with slopes at 45°"));
            }
            Solids::Side(level)
        }
    };
    let (size_m, texels_per_m) = (extent.size.as_vec2(), extent.tile_px.x);
    let canvas = Canvas { size_m, texels_per_m, background, is_top_down };
    Ok(TiledMap { canvas, layers, solids, markers })
}

fn check_grid(map: &tiled::Map, at: Loc, cx: &mut Compiler) {
    if map.orientation != Orientation::Orthogonal {
        let what = format!("this map is {}, and is laid out as if orthogonal", map.orientation);
        cx.report(at, unsupported(what, "make an orthogonal map"));
    }
    if map.tile_width != map.tile_height {
        let what = "its tiles are not square, and each is stretched to a metre both ways";
        cx.report(at, unsupported(what, "give the map square tiles"));
    }
}
