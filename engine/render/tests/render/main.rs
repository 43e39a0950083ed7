//! Real pictures from the real pipelines. With no GPU these run on lavapipe; they never skip.

mod effects;
mod finishes;
mod flat;
mod lamps;
mod materials;
mod profile;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use gw_frame::{
    Anchor, Camera, Color, Frame, Instance, Mesh, Model, Mote, Panel, Pose, Quality, Text, Vertex,
};
use gw_render::{RenderError, Renderer};
use image::RgbaImage;

const SIZE: (u32, u32) = (320, 200);
const RED: Color = Color::linear(1.0, 0.0, 0.0);

fn renderer() -> Renderer {
    Renderer::offscreen(Some(Quality::Low)).expect("an adapter")
}

/// A cube a metre across that stands on the origin.
fn cube(finish: impl Fn(Vertex) -> Vertex) -> Arc<Mesh> {
    let faces = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(|normal| {
        let turn = Quat::from_rotation_arc(Vec3::Z, normal);
        let [a, b, c, d] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, y)| turn * Vec3::new(x, y, 0.5) + Vec3::Y * 0.5);
        [[a, b, c], [a, c, d]].map(|corners| Vertex::triangle(corners, Color::WHITE)).concat()
    });
    Mesh::from_triangles(faces.map(finish).collect()).expect("a sound mesh")
}

fn block(foot: Vec3, size: [f32; 3]) -> Instance {
    Instance::new(Affine3A::from_translation(foot) * Affine3A::from_scale(size.into()))
}

/// Green ground under the default camera.
fn lawn() -> Frame {
    let mut frame = Frame::default();
    let ground = block(Vec3::NEG_Y, [400.0, 1.0, 400.0]).with_shadow(false);
    frame.meshes.push(&cube(|it| it), ground.with_tint(Color::hex(0x8FB85A)));
    frame
}

fn picture(renderer: &mut Renderer, frame: &Frame) -> RgbaImage {
    renderer.capture(frame, SIZE).expect("a picture")
}

/// The column and row that show a point of the world.
fn place_of(frame: &Frame, point: Vec3) -> (u32, u32) {
    let size = Vec2::new(SIZE.0 as f32, SIZE.1 as f32);
    let clip = frame.camera.clip_from_world(size.x / size.y, 100.0).project_point3(point);
    let at = (Vec2::new(clip.x, -clip.y) * 0.5 + 0.5) * size;
    (at.x as u32, at.y as u32)
}

fn pixel_in(picture: &RgbaImage, frame: &Frame, point: Vec3) -> [i32; 4] {
    picture[place_of(frame, point)].0.map(i32::from)
}

fn pixel(renderer: &mut Renderer, frame: &Frame, point: Vec3) -> [i32; 4] {
    pixel_in(&picture(renderer, frame), frame, point)
}

fn red_pixels(picture: &RgbaImage) -> Vec<Vec2> {
    let red = picture.enumerate_pixels().filter(|(.., it)| it[0] > 128 && it[1] < 90);
    red.map(|(x, y, _)| Vec2::new(x as f32, y as f32)).collect()
}

#[test]
fn a_cool_shadow_falls_away_from_the_sun_even_from_out_of_view() {
    let (mut renderer, mut frame) = (renderer(), lawn());
    let sunlit = pixel(&mut renderer, &frame, Vec3::ZERO);
    let sunward = frame.atmosphere.to_sun.normalize() * 25.0;
    frame.meshes.push(&cube(|it| it), block(sunward - Vec3::Y, [2.0; 3]));
    let shaded = pixel(&mut renderer, &frame, Vec3::ZERO);
    assert_eq!((renderer.stats().instances, renderer.stats().shadow_instances), (1, 1));
    assert!(shaded[1] < sunlit[1] - 40, "{shaded:?} {sunlit:?}");
    assert!(shaded[2] * sunlit[0] > sunlit[2] * shaded[0], "shade is bluer");
}

#[test]
fn a_thousand_instances_are_one_call_for_each_pass_and_the_far_ones_are_culled() {
    let (mut renderer, mut frame, cube) = (renderer(), Frame::default(), cube(|it| it));
    for index in 0..1000 {
        let near = Vec3::X * index as f32 * 0.001;
        frame.meshes.push(&cube, block(near, [0.1; 3]));
        frame.meshes.push(&cube, block(near + Vec3::X * 500.0, [0.1; 3]));
    }
    picture(&mut renderer, &frame);
    let stats = renderer.stats();
    assert_eq!((stats.draw_calls, stats.instances, stats.shadow_instances), (2, 1000, 1000));
    assert_eq!(stats.triangles, 2 * 1000 * 12);
}

#[test]
fn a_large_mesh_looks_as_its_small_parts_do_however_it_is_placed_and_whatever_it_hides() {
    let (mut renderer, cube) = (renderer(), cube(|it| it));
    let places = (0..120).map(|it| Vec3::new((it % 40 - 20) as f32, (it / 40) as f32, 0.0) * 1.1);
    let corners = cube.indices().iter().map(|&index| cube.vertices()[index as usize]);
    let moved =
        |by| corners.clone().map(move |it| Vertex::new(it.position + by, it.normal, it.color));
    let wall = Mesh::from_triangles(places.clone().flat_map(moved).collect()).unwrap();
    for (yaw_radians, reveal) in [(0.0, None), (2.0, None), (0.2, Some(Vec3::Y * 0.5))] {
        let whole = Instance::upright(Vec3::Z * 2.0, yaw_radians, 1.0);
        let [mut large, mut small] = [lawn(), lawn()];
        let placed = |at| Instance::new(whole.transform * Affine3A::from_translation(at));
        large.meshes.push(&wall, placed(Vec3::ZERO).with_can_hide_hero(true));
        places.clone().for_each(|at| small.meshes.push(&cube, placed(at).with_can_hide_hero(true)));
        (large.reveal, small.reveal) = (reveal, reveal);
        let [large, small] = [large, small].map(|frame| picture(&mut renderer, &frame));
        let is_unlike = |(a, b): &(&u8, &u8)| a.abs_diff(**b) > 8;
        let unlike = large.iter().zip(small.iter()).filter(is_unlike).count();
        assert!(unlike < 60, "{unlike} at {yaw_radians}");
    }
}

#[test]
fn shake_moves_the_world_by_its_share_of_the_height_and_leaves_the_ui() {
    let mut renderer = renderer();
    let (mut world, mut ui) = (lawn(), lawn());
    world.meshes.push(&cube(|it| it.with_glow(1.0)), Instance::default().with_tint(RED));
    ui.ui.panel(Anchor::Center, Panel::row().size(90.0, 90.0).fill(RED));
    for (mut frame, wanted_px) in [(world, Vec2::new(20.0, -10.0)), (ui, Vec2::ZERO)] {
        let [still, shaken] = [Vec2::ZERO, Vec2::new(0.1, 0.05)].map(|shake| {
            frame.shake = shake;
            let red = red_pixels(&picture(&mut renderer, &frame));
            red.iter().sum::<Vec2>() / red.len() as f32
        });
        assert!((shaken - still).abs_diff_eq(wanted_px, 0.25), "{still} to {shaken}");
    }
}

#[test]
fn text_draws_and_a_later_root_covers_it() {
    let (mut renderer, mut frame) = (renderer(), Frame::default());
    frame.ui.text(Anchor::Center, "Thornwick", Text::new(120.0).color(RED));
    frame.ui.text(Anchor::Center, "Lost", Text::new(20.0).offset(f32::INFINITY, f32::NAN));
    assert!(red_pixels(&picture(&mut renderer, &frame)).len() > 300);
    frame.ui.panel(Anchor::Fill, Panel::row().fill(Color::hex(0x1B1F33)));
    assert!(picture(&mut renderer, &frame).pixels().all(|it| it.0 == [0x1B, 0x1F, 0x33, 0xFF]));
}

#[test]
fn flagged_scenery_dissolves_in_front_of_the_hero_but_not_behind() {
    let (mut renderer, chest) = (renderer(), Vec3::Y * 0.5);
    let mut seen_past = |wall: Instance, point| {
        let mut frame = lawn();
        frame.reveal = Some(chest);
        frame.meshes.push(&cube(|it| it.with_glow(1.0)), Instance::default().with_tint(RED));
        frame.meshes.push(&cube(|it| it), wall.with_tint(Color::BLACK));
        pixel(&mut renderer, &frame, point)
    };
    let wall = |z| block(Vec3::Z * z, [9.0, 5.0, 0.5]).with_can_hide_hero(true);
    assert!(seen_past(wall(2.0), chest)[0] > 180);
    assert!(seen_past(wall(2.0).with_can_hide_hero(false), chest)[0] < 20);
    assert!(seen_past(wall(2.0), Vec3::X * 3.5)[1] < 20, "outside the circle");
    assert!(seen_past(wall(-1.0), Vec3::new(0.8, 1.0, -0.75))[1] < 20, "behind the hero");
}

#[test]
fn haze_meets_the_sky_with_no_edge() {
    let mut frame = lawn();
    frame.camera = Camera::orbiting(Vec3::Y * 6.0, 0.0, 0.0, 10.0);
    let picture = picture(&mut renderer(), &frame);
    let column: Vec<_> = (0..SIZE.1).map(|y| picture[(SIZE.0 / 2, y)].0).collect();
    for (y, [above, below]) in column.array_windows().enumerate().skip(94).take(34) {
        assert!((0..3).all(|at| above[at].abs_diff(below[at]) <= 6), "{y}: {above:?} {below:?}");
    }
    assert_ne!(column[0], column[100], "the sky is graded");
}

#[test]
fn a_posed_and_textured_model_is_drawn_where_its_clip_puts_it() {
    let gltf = br#"{
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }], "images": [{ "uri": "red.png" }],
        "animations": [{ "samplers": [{ "input": 1, "output": 2 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }],
        "buffers": [{ "uri": "numbers", "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR" },
            { "bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3", "byteOffset": 12 }
        ] }"#;
    let mut png = std::io::Cursor::new(Vec::new());
    let red = RgbaImage::from_pixel(5, 3, RED.to_srgb8().into());
    red.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let numbers = bytemuck::cast_slice(&[Vec3::ZERO, Vec3::X * 3.0, Vec3::Y * 3.0]).to_vec();
    let file = |path: &str| Ok(if path == "numbers" { &numbers } else { png.get_ref() }.clone());
    let model = Model::from_gltf(gltf, file).unwrap();

    let (mut renderer, mut frame) = (renderer(), lawn());
    frame.draw_model(&model, Instance::at(Vec3::X * -5.0), Pose::REST);
    frame.draw_model(&model, Instance::default(), Pose::once(model.clips()[0].id(), 0.0));
    let is_red = |x| pixel(&mut renderer, &frame, Vec3::new(x, 1.0, 0.0))[1] < 40;
    assert_eq!([-4.0, 1.0, 4.0].map(is_red), [true, false, true]);
}

#[test]
fn wind_and_water_move_with_time_at_every_quality_and_a_frame_always_looks_the_same() {
    let mut renderer = renderer();
    for quality in Quality::ALL {
        renderer.set_quality(quality);
        for mesh in [cube(|it| it.with_sway(0.2)), cube(|it| it.with_water(1.0))] {
            let mut frame = lawn();
            frame.reveal = Some(Vec3::NEG_Z * 3.0);
            frame.meshes.push(&mesh, block(Vec3::ZERO, [4.0; 3]).with_can_hide_hero(true));
            frame.motes.push(Mote::puff(Vec3::X * 4.0, 1.0, Color::WHITE));
            frame.ui.text(Anchor::Top, quality, Text::new(40.0));
            let [first, later, again] = [0.0, 1.0, 0.0].map(|secs| {
                frame.time_secs = secs;
                picture(&mut renderer, &frame)
            });
            assert!(first != later && first == again, "{quality}");
        }
    }
}

#[test]
fn puffs_cover_and_sparks_add_in_one_call() {
    let (mut renderer, mut frame) = (renderer(), lawn());
    frame.motes = vec![Mote::puff(Vec3::X * -3.0, 1.0, RED), Mote::spark(Vec3::X * 3.0, 1.0, RED)];
    let [puff, spark] = [-3.0, 3.0].map(|x| pixel(&mut renderer, &frame, Vec3::X * x));
    assert!(puff[1] < 20 && spark[0] == 255 && spark[1] > 150, "{puff:?} {spark:?}");
    assert_eq!(renderer.stats().draw_calls, 2);
}

#[test]
fn a_mesh_is_freed_once_it_is_dropped() {
    let mut renderer = renderer();
    picture(&mut renderer, &lawn());
    assert_eq!(renderer.stats().meshes_held, 1);
    picture(&mut renderer, &Frame::default());
    assert_eq!(renderer.stats().meshes_held, 0);
}

#[test]
fn meshes_out_of_view_are_uploaded_one_a_frame() {
    let (mut renderer, mut frame) = (renderer(), lawn());
    (0..3).for_each(|_| frame.meshes.push(&cube(|it| it), Instance::at(Vec3::Z * 900.0)));
    for held in [1, 2, 3, 4, 4] {
        picture(&mut renderer, &frame);
        assert_eq!(renderer.stats().meshes_held, held);
    }
}

#[test]
fn a_world_drawn_small_keeps_its_colours_and_its_shadows() {
    let (mut renderer, mut frame) = (renderer(), lawn());
    frame.meshes.push(&cube(|it| it), block(Vec3::ZERO, [2.0; 3]).with_tint(RED));
    let to_sun = frame.atmosphere.to_sun;
    let shadow = -to_sun.with_y(0.0) / to_sun.y * 1.8;
    let points = [Vec3::Y * 2.0, shadow, -shadow];
    let [full, small] = [1.0, 0.5].map(|scale| {
        renderer.set_world_scale(scale);
        points.map(|point| pixel(&mut renderer, &frame, point))
    });
    let apart = full.as_flattened().iter().zip(small.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(apart.max() < Some(10) && small[1][1] + 25 < small[2][1], "{full:?} {small:?}");
}

#[test]
fn spare_instances_are_left_out_only_of_a_small_world_at_low_quality() {
    let (mut renderer, mut frame) = (renderer(), Frame::default());
    frame.meshes.push(&cube(|it| it), Instance::default().with_spare(true));
    for (quality, scale, drawn) in
        [(Quality::Low, 1.0, 1), (Quality::Low, 0.5, 0), (Quality::Medium, 0.5, 1)]
    {
        renderer.set_quality(quality);
        renderer.set_world_scale(scale);
        picture(&mut renderer, &frame);
        assert_eq!(renderer.stats().instances, drawn);
    }
}

#[test]
fn impossible_sizes_are_refused_and_wild_numbers_do_no_harm() {
    let (mut renderer, mut frame) = (renderer(), lawn());
    for size in [(0, 0), (1, u32::MAX)] {
        assert!(matches!(renderer.capture(&frame, size), Err(RenderError::Size { .. })));
    }
    frame.meshes.push(&Mesh::from_triangles(Vec::new()).unwrap(), Instance::default());
    frame.meshes.push(&cube(|it| it), Instance::at(Vec3::NAN));
    assert_eq!(renderer.capture(&frame, (33, 1)).unwrap().dimensions(), (33, 1));
    frame.camera = Camera::new(Vec3::NAN, Vec3::INFINITY, f32::NAN);
    frame.atmosphere.haze_end_m = -1.0;
    assert_eq!(picture(&mut renderer, &frame).dimensions(), SIZE);
}
