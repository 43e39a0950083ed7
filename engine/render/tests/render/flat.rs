//! 2D pictures, and sprites in the 3D world and the UI.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, Vec3};
use gw_frame::{
    Anchor, Backdrop, Camera2d, Color, Frame, Glow, Mote, Neighbours, Panel, Quality, Sheet,
    Sprite, SpriteBatch, Terrain, Ui,
};
use image::{Rgba, RgbaImage};

use super::{RED, SIZE, lawn, picture, red_pixels, renderer};

const RED_TEXEL: [u8; 4] = [255, 0, 0, 255];
const BLUE_TEXEL: [u8; 4] = [0, 0, 255, 255];
/// At [`SIZE`], two pixels to a texel and 32 to a metre.
const VIEW_M: f32 = 6.25;

fn sheet(texel: impl Fn(u32, u32) -> [u8; 4]) -> Arc<Sheet> {
    Sheet::from_image(RgbaImage::from_fn(16, 16, |x, y| Rgba(texel(x, y))), None).expect("a sheet")
}

/// A terrain of red tiles, cut from the middle of a blue picture.
fn terrain() -> (Arc<Sheet>, Terrain) {
    let is_tile = |x, y| (1..17).contains(&x) && (1..17).contains(&y);
    let image =
        RgbaImage::from_fn(18, 18, |x, y| Rgba(if is_tile(x, y) { RED_TEXEL } else { BLUE_TEXEL }));
    let tags = ["fill", "floor", "wall", "outer", "inner"]
        .map(|name| format!(r#"{{"name": "{name}", "from": 0, "to": 0}}"#));
    let frames = r#"[{"frame": {"x": 1, "y": 1, "w": 16, "h": 16}}]"#;
    let json = format!(r#"{{"frames": {frames}, "meta": {{"frameTags": [{}]}}}}"#, tags.join(","));
    let sheet = Sheet::from_image(image, Some(json.as_bytes())).expect("a sheet");
    let terrain = Terrain::new(&sheet).expect("a terrain");
    (sheet, terrain)
}

/// Solid ground in chunks, with a mix of whole tiles and quarters.
fn add_level(frame: &mut Frame, size: IVec2, layer: i16) {
    const CHUNK: i32 = 20;
    let grid =
        |size: IVec2| (0..size.x * size.y).map(move |at| IVec2::new(at % size.x, at / size.x));
    let (sheet, terrain) = terrain();
    for chunk in grid(size / CHUNK) {
        let tiles = grid(IVec2::splat(CHUNK)).map(|tile| chunk * CHUNK + tile);
        let sprites = tiles.flat_map(|at| terrain.tile(at, Neighbours::of(at, |it| it.x % 5 != 0)));
        frame.sprites.push_batch(&SpriteBatch::new(&sheet, layer, sprites.collect()));
    }
}

fn looking_at(center: Vec2) -> Frame {
    let mut frame = Frame::default();
    frame.camera_2d = Some(Camera2d::new(center, VIEW_M));
    frame
}

fn middle_of_red(picture: &RgbaImage) -> Vec2 {
    let red = red_pixels(picture);
    red.iter().sum::<Vec2>() / red.len() as f32 + 0.5
}

#[test]
fn tiles_show_no_seam_and_no_bleeding_at_any_size_camera_or_shake() {
    let (mut renderer, mut frame) = (renderer(), Frame::default());
    add_level(&mut frame, IVec2::new(1000, 40), 0);
    for quality in [Quality::Low, Quality::High] {
        renderer.set_quality(quality);
        for size in [(1, 1), (97, 61), (333, 217), (641, 359), (200, 707)] {
            for step in [0.0, 1.0, 2.0, 3.0] {
                let center = Vec2::new(20.031 + 313.377 * step, 19.5 + 0.219 * step);
                frame.camera_2d = Some(Camera2d::new(center, VIEW_M));
                frame.shake = Vec2::new(0.0137, -0.0291) * step;
                let picture = renderer.capture(&frame, size).unwrap();
                assert!(picture.pixels().all(|it| it.0 == RED_TEXEL), "{size:?} at {center}");
            }
        }
    }
}

#[test]
fn texels_are_crisp_at_a_whole_zoom_and_blend_for_one_pixel_at_any_other() {
    let (mut renderer, mut frame) = (renderer(), looking_at(Vec2::new(0.337, -7.113)));
    let stripes = sheet(|x, _| if x % 2 == 0 { RED_TEXEL } else { BLUE_TEXEL });
    frame
        .sprites
        .push_backdrop(&stripes, Backdrop::tiled(Sprite::new(stripes.first(), Vec2::ZERO)));
    for (height, most_blended) in [(100, 0), (300, 0), (500, 0), (450, 1), (333, 1)] {
        let picture = renderer.capture(&frame, (301, height)).unwrap();
        let row: Vec<_> = (0..301).map(|x| picture[(x, 50)].0).collect();
        let blends = row.split(|pixel| [RED_TEXEL, BLUE_TEXEL].contains(pixel));
        assert_eq!(blends.map(<[_]>::len).max(), Some(most_blended), "at {height}");
    }
}

#[test]
fn parallax_takes_its_share_of_the_camera_and_all_of_the_shake() {
    let (mut renderer, red) = (renderer(), sheet(|_, _| RED_TEXEL));
    for parallax in [0.0, 0.25, 1.0] {
        let mut seen_at = |center, shake| {
            let mut frame = looking_at(center);
            frame.shake = shake;
            let sprite = Sprite::new(red.first(), Vec2::ZERO).with_parallax(Vec2::splat(parallax));
            frame.sprites.push(&red, sprite);
            middle_of_red(&picture(&mut renderer, &frame))
        };
        let still = seen_at(Vec2::ZERO, Vec2::ZERO);
        assert_eq!(
            seen_at(Vec2::new(2.0, 1.0), Vec2::ZERO) - still,
            Vec2::new(-64.0, 32.0) * parallax
        );
        assert_eq!(seen_at(Vec2::ZERO, Vec2::new(0.05, 0.1)) - still, Vec2::new(10.0, -20.0));
    }
}

#[test]
fn a_crowd_that_grows_past_one_call_is_drawn_to_its_last_sprite() {
    let mut renderer = renderer();
    let [red, blue] = [RED_TEXEL, BLUE_TEXEL].map(|texel| sheet(|_, _| texel));
    let speck = Sprite::new(red.first(), Vec2::NEG_X).with_scale(Vec2::ZERO);
    let mut picture_after = |specks| {
        let mut frame = looking_at(Vec2::ZERO);
        (0..specks).for_each(|_| frame.sprites.push(&red, speck));
        frame.sprites.push(&red, Sprite::new(red.first(), Vec2::ZERO));
        let between = vec![Sprite::new(blue.first(), Vec2::X * 0.5)];
        frame.sprites.push_batch(&SpriteBatch::new(&blue, 1, between));
        frame.sprites.push(&red, Sprite::new(red.first(), Vec2::X).with_layer(2));
        picture(&mut renderer, &frame)
    };
    let alone = picture_after(0);
    assert_eq!(alone.pixels().filter(|pixel| pixel.0 == RED_TEXEL).count(), 48 * 32);
    for specks in [16_383, 16_384, 40_000, 3] {
        assert!(picture_after(specks) == alone, "after {specks} specks");
    }
}

#[test]
fn a_level_of_1000_by_200_tiles_takes_under_20_calls_and_uploads_only_what_is_seen() {
    let (mut renderer, mut frame) = (renderer(), Frame::default());
    frame.camera_2d = Some(Camera2d::new(Vec2::new(500.0, 100.0), 15.0).with_vignette(0.3));
    add_level(&mut frame, IVec2::new(1000, 200), -1);
    add_level(&mut frame, IVec2::new(1000, 200), 0);
    for layer in 1..=3 {
        let [far, creature] = [BLUE_TEXEL; 2].map(|texel| sheet(|_, _| texel));
        let backdrop = Sprite::new(far.first(), Vec2::ZERO).with_parallax(Vec2::splat(0.5));
        frame.sprites.push_backdrop(&far, Backdrop::tiled(backdrop.with_layer(-9 + layer)));
        for at in (0..1000).map(|x| Vec2::new(x as f32, 100.0)) {
            frame.sprites.push(&creature, Sprite::new(creature.first(), at).with_layer(layer));
            frame.glows.push(Glow::new(at, 1.0, RED));
        }
    }
    picture(&mut renderer, &frame);
    assert_eq!((renderer.stats().draw_calls, renderer.stats().batches_held), (12, 8));
    drop(frame);
    picture(&mut renderer, &looking_at(Vec2::ZERO));
    assert_eq!(renderer.stats().batches_held, 0);
}

#[test]
fn a_glow_lights_the_dark_and_an_unlit_flash_is_white() {
    let (mut renderer, mut frame, red) = (renderer(), Frame::default(), sheet(|_, _| RED_TEXEL));
    frame.camera_2d = Some(Camera2d::new(Vec2::ZERO, VIEW_M).with_ambient(Color::BLACK));
    frame.sprites.push_backdrop(&red, Backdrop::tiled(Sprite::new(red.first(), Vec2::ZERO)));
    frame.glows.push(Glow::new(Vec2::ZERO, 2.0, Color::WHITE).with_halo(0.0));
    let flashing = Sprite::new(red.first(), Vec2::X * 4.0).with_flash(1.0);
    frame.sprites.push(&red, flashing.with_layer(Sprite::UNLIT_LAYER));
    let picture = picture(&mut renderer, &frame);
    assert!(picture[(160, 100)][0] > 240);
    assert_eq!([picture[(9, 9)].0, picture[(288, 90)].0], [[0, 0, 0, 255], [255; 4]]);
}

#[test]
fn a_point_is_projected_to_where_its_mote_is_drawn_in_2d_and_3d() {
    let mut renderer = renderer();
    for mut frame in [looking_at(Vec2::new(0.4, 0.7)), lawn()] {
        let point = Vec3::new(2.0, 1.5, -1.0);
        frame.shake = Vec2::new(0.05, -0.03);
        frame.motes.push(Mote::puff(point, 0.6, RED));
        let px_per_unit = SIZE.1 as f32 / Ui::screen_size(UVec2::from(SIZE)).y;
        let expected = frame.project(point, SIZE).unwrap() * px_per_unit;
        let drawn = middle_of_red(&picture(&mut renderer, &frame));
        assert!(drawn.distance(expected) < 1.5, "{drawn} {expected}");
    }
}

#[test]
fn clear_texels_are_cut_from_a_card_and_from_an_icon() {
    let mut renderer = renderer();
    let mut red_count = |columns, as_card| {
        let (sheet, mut frame) =
            (sheet(|x, _| [255, 0, 0, if x < columns { 255 } else { 0 }]), lawn());
        if as_card {
            frame.draw_card(&sheet, sheet.first(), Vec3::ZERO, 4.0);
        } else {
            let style = Panel::row().size(230.0, 230.0);
            frame.ui.image(Anchor::Center, &sheet, sheet.first(), Color::WHITE, style);
        }
        red_pixels(&picture(&mut renderer, &frame)).len() as f32
    };
    for as_card in [true, false] {
        let fraction = red_count(8, as_card) / red_count(16, as_card);
        assert!((fraction - 0.5).abs() < 0.03, "{fraction}");
    }
}
