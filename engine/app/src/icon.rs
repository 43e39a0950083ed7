//! The Game's `icon`.

use std::sync::Arc;

use gw_frame::{LoadAssets, Sheet};
use gw_sim::{AssetPath, Block, Compile, Compiler, Game, Located};
use image::imageops::{self, FilterType};
use image::{Rgba, Rgba32FImage, RgbaImage};
use schemars::JsonSchema;
use serde::Deserialize;

/// A picture up to this size is taken for pixel art, and stays sharp when it is enlarged.
const MAX_PIXEL_ART_SIDE: u32 = 64;

/// The picture that stands for a game.
pub struct Icon(Arc<Sheet>);

impl Icon {
    /// The icon of `game`, if it has one.
    pub fn of(game: &Game) -> Option<&Self> {
        game.block(game.id())
    }

    /// The picture, fitted into the middle of a square.
    pub fn square(&self, side: u32) -> RgbaImage {
        let picture = self.0.texture().image();
        let longest = picture.width().max(picture.height());
        let is_sharp = longest <= MAX_PIXEL_ART_SIDE.min(side);
        let filter = if is_sharp { FilterType::Nearest } else { FilterType::Triangle };
        let [width, height] =
            [picture.width(), picture.height()].map(|it| (it * side / longest).max(1));

        // Premultiplied, or the colour of clear pixels would seep into the edges.
        let weighted = Rgba32FImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [r, g, b, a] = picture[(x, y)].0.map(|it| f32::from(it) / 255.0);
            Rgba([r * a, g * a, b * a, a])
        });
        let mut square = RgbaImage::new(side, side);
        let resized = imageops::resize(&weighted, width, height, filter);
        for (x, y, &Rgba([r, g, b, a])) in resized.enumerate_pixels().filter(|it| it.2[3] > 0.0) {
            square[(x + (side - width) / 2, y + (side - height) / 2)] =
                Rgba([r / a, g / a, b / a, a].map(|it| (it * 255.0).round() as u8));
        }
        square
    }
}

/// A PNG that stands for the game on its window and its pack. It is best if it is square.
#[derive(Deserialize, JsonSchema)]
pub struct IconSource(AssetPath);

impl Compile for Icon {
    type Source = IconSource;

    fn compile(Located { at, value }: Located<IconSource>, cx: &mut Compiler) -> Option<Self> {
        cx.picture(&Located { at, value: value.0 }).map(Self)
    }
}

impl Block for Icon {
    type Of = Game;
}
