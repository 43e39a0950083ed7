//! A lit level: 64 lamps over a floor with every kind of map, 200 walking figures, and bloom.

use std::io::Cursor;
use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use gw_frame::{Camera, Color, Frame, Instance, Lamp, Model, Pose, Quality};
use gw_render::Renderer;
use gw_sim::TICKS_PER_SECOND;
use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::measure::{REAL_GPU_SIZES_PX, TICK, median, path, timed};
use crate::row::Row;

const SIZE_PX: UVec2 = UVec2::new(1280, 720);
const LAMPS: UVec2 = UVec2::new(8, 8);
const FIGURES: UVec2 = UVec2::new(20, 10);
const SIDE_M: f32 = 32.0;
const LAMP_COLORS: [u32; 3] = [0xFFB060, 0x70A0FF, 0xFF7080];
const FRAMES: usize = 11;

struct Level {
    floor: Model,
    figure: Model,
    frame: Frame,
}

pub fn rows() -> Vec<Row> {
    let figure = std::fs::read(path("assets/files/models/hero.glb")).unwrap();
    let figure = Model::from_gltf(&figure, |file| Err(file.into())).unwrap();
    let mut level = Level { floor: floor(), figure, frame: Frame::default() };

    let mut renderer = Renderer::offscreen(None).unwrap();
    // Only a real GPU begins above low.
    let (quality, sizes_px) = match renderer.quality() {
        Quality::Low => (Quality::Medium, &[SIZE_PX][..]),
        _ => (Quality::High, &REAL_GPU_SIZES_PX[..]),
    };
    renderer.set_quality(quality);
    let rows = sizes_px.iter().flat_map(|&size_px| {
        let (adapter, UVec2 { x, y }) = (renderer.adapter_name(), size_px);
        let [whole, submitted] = level.time(&mut renderer, size_px);
        [
            Row::new(
                format!("a lit level on {adapter}: a frame at {x}×{y}"),
                whole,
                "a tick",
                TICK,
            ),
            Row::new("… up to handing it to the GPU", submitted, "a tick", TICK),
        ]
    });
    rows.collect()
}

impl Level {
    /// How long a frame takes up to its last pixel, and up to its submit.
    fn time(&mut self, renderer: &mut Renderer, size_px: UVec2) -> [Duration; 2] {
        let mut submits = Vec::new();
        let whole = timed(FRAMES, || {
            let secs = submits.len() as f32 / TICKS_PER_SECOND as f32;
            submits.push(timed(1, || renderer.submit(self.draw(secs), size_px).unwrap()));
            renderer.wait().unwrap();
        });
        assert_eq!(renderer.stats().lamps, LAMPS.element_product());
        [whole, median(submits)]
    }

    fn draw(&mut self, secs: f32) -> &Frame {
        let frame = &mut self.frame;
        frame.clear();
        frame.camera = Camera::new(Vec3::new(0.0, 26.0, 30.0), Vec3::Z * 2.0, 45.0);
        let air = &mut frame.atmosphere;
        (air.sun_strength, air.sky_light) = (0.1, Color::hex(0x303850));
        (air.haze_start_m, air.haze_end_m, air.bloom.strength) = (80.0, 160.0, 1.0);

        frame.draw_model(&self.floor, Instance::default().with_shadow(false), Pose::REST);
        for (at, color) in places(LAMPS).zip(LAMP_COLORS.into_iter().cycle()) {
            frame.lamps.push(Lamp::new(at.with_y(2.0), 6.0, Color::hex(color)));
        }
        let walk = self.figure.clip("walk").unwrap().id();
        for (index, at) in places(FIGURES).enumerate() {
            let phase = index as f32 + secs;
            frame.draw_model(
                &self.figure,
                Instance::upright(at, phase, 1.0),
                Pose::looping(walk, phase),
            );
        }
        frame
    }
}

/// The middles of a grid of so many cells over the floor.
fn places(cells: UVec2) -> impl Iterator<Item = Vec3> {
    gw_core::cells_between([0, 0].into(), cells.as_ivec2() - 1).map(move |cell| {
        let at = ((cell.as_vec2() + 0.5) / cells.as_vec2() - 0.5) * SIDE_M;
        Vec3::new(at.x, 0.0, at.y)
    })
}

/// One picture of a rounded cobble serves as each of its maps.
fn floor() -> Model {
    const TEXELS: u32 = 256;
    let cobble = RgbaImage::from_fn(TEXELS, TEXELS, |x, y| {
        let tilt = (UVec2::new(x, y).as_vec2() / TEXELS as f32 - 0.5) * Vec2::new(100.0, -100.0);
        Rgba([(128.0 + tilt.x) as u8, (128.0 + tilt.y) as u8, 230, 255])
    });
    let mut png = Cursor::new(Vec::new());
    cobble.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].into_iter().flat_map(|it| {
        let at = Vec2::from(it) * SIDE_M;
        [at.x, 0.0, at.y, at.x, at.y]
    });
    let corners = Vec::from_iter(corners.flat_map(f32::to_le_bytes));

    let map = json!({ "index": 0 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [
            { "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0, "mode": 6 },
        ] }],
        "materials": [{
            "pbrMetallicRoughness":
                { "baseColorTexture": map, "metallicRoughnessTexture": map, "metallicFactor": 0.2 },
            "normalTexture": map,
            "occlusionTexture": map,
            "emissiveTexture": map,
            "emissiveFactor": [0.01, 0.01, 0.01],
        }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "cobble.png" }],
        "buffers": [{ "uri": "corners", "byteLength": corners.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": corners.len(), "byteStride": 20 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2", "byteOffset": 12 },
        ],
    });
    let file = |name: &str| Ok(if name == "corners" { &corners } else { png.get_ref() }.clone());
    Model::from_gltf(gltf.to_string().as_bytes(), file).unwrap()
}
