//! A moment of a game, as the bytes of a PNG file.

use std::io::Cursor;

use glam::UVec2;
use gw_app::App;
use gw_render::Renderer;
use image::{ImageFormat, RgbaImage};

use super::{Failure, Result};

/// Takes pictures, and asks for a GPU only when it takes its first.
#[derive(Default)]
pub(super) struct Pictures(Option<Renderer>);

impl Pictures {
    pub fn take(&mut self, app: &mut App, size: UVec2) -> Result<Vec<u8>> {
        let renderer = match &mut self.0 {
            Some(renderer) => renderer,
            none => none.insert(
                Renderer::offscreen(gw_app::quality(app.settings())).map_err(Failure::fault)?,
            ),
        };
        png(&renderer.capture(app.draw(size), size).map_err(Failure::fault)?)
    }
}

pub(super) fn png(image: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).map_err(Failure::fault)?;
    Ok(png.into_inner())
}
