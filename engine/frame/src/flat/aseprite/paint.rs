//! Unpacks the cels of an `.aseprite` file, and blends them as Aseprite does.

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunks::{
        cel::CelContent,
        layer::{LayerFlags, LayerType},
    },
    color_depth::ColorDepth,
    file::File,
    header::Header,
    image::Image,
};
use aseprite_loader::loader::{self, FrameCel, LayerSelection, decompress};
use glam::{BVec2, UVec2};
use image::{Rgba, RgbaImage};

use super::chunks::Chunks;
use super::layers::{Coat, Source, tileset_texels};
use super::mix::{mix_of, mixed};
use crate::flat::atlas::Area;

pub(super) struct Painter<'a> {
    chunks: &'a Chunks<'a>,
    pixel_bytes: usize,
    palette: [[u8; 4]; 256],
    /// The pixels of each tileset, one tile below another.
    tiles: Vec<Vec<u8>>,
}

fn inflate(data: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).ok().map(|()| bytes)
}

impl<'a> Painter<'a> {
    pub fn new(chunks: &'a Chunks<'a>) -> Result<Self, String> {
        let pixel_bytes = chunks.header.color_depth.pixel_size();
        let pixel_bytes = pixel_bytes.ok_or("the colour depth is of no known kind")?;
        let tiles = chunks.tilesets.iter().map(|set| match &set.tiles {
            Some(tiles) => inflate(tiles.data, tileset_texels(set) as usize * pixel_bytes),
            None => Some(Vec::new()),
        });
        let tiles = tiles.collect::<Option<_>>().ok_or("a tileset is damaged")?;
        Ok(Self { chunks, pixel_bytes, palette: [[0; 4]; 256], tiles })
    }

    /// An `area` of a frame; `None` if a cel is damaged. Frames come in order, for the palette's sake.
    pub fn frame(&mut self, frame: usize, coats: &[Coat], area: Area) -> Option<RgbaImage> {
        for &(index, color) in &self.chunks.frames[frame].colors {
            self.palette[usize::from(index)] = color;
        }
        self.stack(coats, area)
    }

    fn stack(&self, coats: &[Coat], area: Area) -> Option<RgbaImage> {
        let mut below = RgbaImage::new(area.size().x, area.size().y);
        for coat in coats {
            let mut above = match &coat.source {
                Source::Cel(frame) => self.cel(*frame, coat.layer, coat.area.size())?,
                Source::Group(coats) => self.stack(coats, coat.area)?,
            };
            let is_grey = self.chunks.header.color_depth == ColorDepth::Grayscale;
            if let Some(mix) = mix_of(coat.blend_mode, is_grey) {
                for (x, y, texel) in above.enumerate_pixels_mut() {
                    let at = (coat.area.min - area.min + UVec2::new(x, y).as_ivec2()).as_uvec2();
                    let under = below.get_pixel_checked(at.x, at.y);
                    *texel = under.map_or(*texel, |&under| mixed(mix, under, *texel, coat.opacity));
                }
            }
            self.blend(&mut below, &above, coat, area)?;
        }
        Some(below)
    }

    fn cel(&self, frame: usize, layer: usize, size: UVec2) -> Option<RgbaImage> {
        let is_background = self.chunks.layers[layer].flags.contains(LayerFlags::BACKGROUND);
        let color = |pixels: &[u8], at: usize| {
            Rgba(
                match pixels.get(at * self.pixel_bytes..).and_then(|it| it.get(..self.pixel_bytes))
                {
                    Some(&[r, g, b, a]) => [r, g, b, a],
                    Some(&[grey, a]) => [grey, grey, grey, a],
                    Some(&[index])
                        if is_background || index != self.chunks.header.transparent_index =>
                    {
                        self.palette[usize::from(index)]
                    }
                    _ => [0; 4],
                },
            )
        };
        match self.chunks.cel(frame, layer)?.content {
            CelContent::Image(Image { data, compressed, .. }) => {
                let length = size.element_product() as usize * self.pixel_bytes;
                let pixels =
                    if compressed { inflate(data, length)? } else { data.get(..length)?.to_vec() };
                let texel = |x, y| color(&pixels, (y * size.x + x) as usize);
                Some(RgbaImage::from_fn(size.x, size.y, texel))
            }
            // The crate has the names of the two flips the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: id,
                bitmask_y_flip: flips_x,
                bitmask_x_flip: flips_y,
                bitmask_diagonal_flip: transposes,
                data,
            } => {
                let cells = UVec2::new(width.into(), height.into());
                let map = inflate(data, cells.element_product() as usize * size_of::<u32>())?;
                let (tiles, tile) = (&self.tiles[self.chunks.tileset_of(layer)?], size / cells);
                Some(RgbaImage::from_fn(size.x, size.y, |x, y| {
                    let (cell, at) = (UVec2::new(x, y) / tile, UVec2::new(x, y) % tile);
                    let bits = map.as_chunks().0[(cell.y * cells.x + cell.x) as usize];
                    let [id, flips_x, flips_y, transposes] =
                        [id, flips_x, flips_y, transposes].map(|it| it & u32::from_le_bytes(bits));
                    let at = UVec2::select(BVec2::new(flips_x > 0, flips_y > 0), tile - 1 - at, at);
                    let at = if transposes > 0 { UVec2::new(at.y, at.x) } else { at };
                    let first = id as usize * tile.element_product() as usize;
                    match at.cmplt(tile).all() {
                        true => color(tiles, first + (at.y * tile.x + at.x) as usize),
                        false => Rgba([0; 4]),
                    }
                }))
            }
            _ => None,
        }
    }

    /// The crate offers Aseprite's blend modes only as a way to draw a frame, and that minds neither
    /// groups nor a cel's opacity or z-index. So it is given a sprite of one cel to draw over `below`.
    fn blend(
        &self,
        below: &mut RgbaImage,
        above: &RgbaImage,
        coat: &Coat,
        area: Area,
    ) -> Option<()> {
        use BlendMode::{Color, Hue, Luminosity, Normal, Saturation, SoftLight, Unknown};
        let blend_mode = match coat.blend_mode {
            Hue | Saturation | Color | Luminosity | SoftLight | Unknown(_) => Normal,
            mode => mode,
        };
        let [(width, height), size] =
            [&*below, above].map(|image| (image.width() as u16, image.height() as u16));
        let origin = (coat.area.min - area.min).as_i16vec2().into();
        let header = Header { width, height, color_depth: ColorDepth::Rgba, ..self.chunks.header };
        let (palette, layers, frames, tags, slices) = Default::default();
        let cels = vec![FrameCel { origin, size, layer_index: 0, image_index: 0 }];
        let sprite = loader::AsepriteFile {
            file: File { header, palette, layers, frames, tags, slices },
            layers: vec![loader::Layer {
                name: String::new(),
                opacity: coat.opacity,
                blend_mode,
                visible: true,
                layer_type: LayerType::Normal,
            }],
            frames: vec![loader::Frame { duration: 0, origin: (0, 0), cels }],
            tags: Vec::new(),
            images: vec![Image { width: size.0, height: size.1, data: above, compressed: false }],
        };
        sprite.render_frame(0, below, &LayerSelection::All).ok()
    }
}
