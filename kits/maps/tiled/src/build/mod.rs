//! Makes a map's picture, what blocks in it and its markers from what its files say.
//!
//! Nothing that a file holds is dropped without a finding.

mod blocks;
mod layers;
mod marking;
mod objects;
mod properties;
mod shapes;
mod tiles;
mod unread;

use glam::{Affine2, IVec2, Vec2, Vec3};
use gw_core::Canvas;
use gw_frame::Color;
use gw_sim::Compiler;

use crate::limits::{Fault, unsupported};
use crate::tmx::cells::check_size;
use crate::tmx::layer::Layer;
use crate::{Solids, TiledMap, tmx};
use layers::{Builder, Collision};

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
    fn of(map: &tmx::Map, is_top_down: bool) -> Self {
        let patches = map.layers.iter().flat_map(Layer::patches);
        let painted = patches.filter(|_| map.is_infinite).flat_map(|patch| patch.painted());
        let painted = painted
            .map(|(cell, _)| [cell, cell + 1])
            .reduce(|[min, max], [first, end]| [min.min(first), max.max(end)]);
        let [corner, end] = painted.unwrap_or([IVec2::ZERO, map.size]);
        Self { corner, size: end - corner, tile_px: map.tile_px, is_top_down }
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

pub(crate) fn map(
    mut source: tmx::Map,
    is_top_down: bool,
    cx: &mut Compiler,
) -> Result<TiledMap, Fault> {
    let (extent, at) = (Extent::of(&source, is_top_down), source.at);
    check_size(extent.size, at)?;
    check_grid(&source, cx);

    // Each layer's cells are dropped as soon as it is built.
    let layers = std::mem::take(&mut source.layers);
    let mut builder = Builder::new(&source, extent, cx);
    builder.unread.class(("the map", at), &source.class);
    builder.unread.properties(("the map", at), source.properties.keys(), &[]);
    for (_, tileset) in &source.tilesets.0 {
        builder.unread.tileset(tileset, tileset.at);
    }
    builder.mix_palette()?;
    builder.add_all(layers)?;
    let Builder { layers, collision, marking, unread, .. } = builder;
    unread.report(cx);
    let markers = marking.finish(cx);

    let background = source.background.map(|color| Color::from_srgb8(color.0));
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

fn check_grid(map: &tmx::Map, cx: &mut Compiler) {
    let at = map.at;
    if map.orientation != "orthogonal" {
        let what = format!("this map is {:.20}, and is laid out as if orthogonal", map.orientation);
        cx.report(at, unsupported(what, "make an orthogonal map"));
    }
    if map.tile_px.x != map.tile_px.y {
        let what = "its tiles are not square, and each is stretched to a metre both ways";
        cx.report(at, unsupported(what, "give the map square tiles"));
    }
}
