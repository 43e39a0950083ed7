use std::sync::Arc;

use glam::Vec3;
use gw_frame::{Bounds, Camera, Color, Frame, Instance, Mesh, MeshError, Quality, Vertex};

#[test]
fn a_colour_is_linear_inside_and_survives_a_document() {
    assert!((Color::hex(0x808080).r - 0.215_86).abs() < 1e-5);
    for byte in 0..=254 {
        let text = format!("\"#{byte:02X}00FF{byte:02X}\"");
        let color: Color = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_string(&color).unwrap(), text);
    }
}

#[test]
fn a_colour_is_written_as_the_byte_nearest_in_light() {
    let byte_of = |light| Color::linear(light, 0.0, 0.0).to_srgb8()[0];
    for byte in 0..u8::MAX {
        let [below, above] = [byte, byte + 1].map(|it| Color::from_srgb8([it; 4]).r);
        let halfway = below.midpoint(above);
        assert_eq!([halfway.next_down(), halfway].map(byte_of), [byte, byte + 1]);
    }
    assert_eq!([-1.0, f32::NAN, 9.0, f32::INFINITY].map(byte_of), [0, 0, 255, 255]);
}

#[test]
fn a_bad_colour_or_quality_says_what_to_write() {
    for text in ["red", "#FFF", "#+12345", "#ééé", "8FB85A"] {
        assert!(text.parse::<Color>().unwrap_err().to_string().contains("#RRGGBB"), "{text}");
    }
    assert_eq!("medium".parse(), Ok(Quality::Medium));
    assert!("ultra".parse::<Quality>().unwrap_err().to_string().contains("low, medium or high"));
}

#[test]
fn the_frustum_holds_the_footprint_and_little_else() {
    let camera = Camera::default();
    let frustum = camera.frustum(1.5, 100.0);
    let seen = |point: Vec3| frustum.touches(&Bounds::around([point]));
    for corner in camera.footprint(1.5, 0.0, 100.0) {
        let corner = Vec3::new(corner.x, 0.0, corner.y);
        assert!(seen(corner * 0.99) && !seen(corner * 1.01), "{corner}");
    }
}

#[test]
fn a_camera_that_looks_straight_down_or_at_itself_still_has_a_view() {
    for eye in [Vec3::Y, Vec3::ZERO] {
        assert!(Camera::new(eye, Vec3::ZERO, 35.0).clip_from_world(1.0, 50.0).is_finite());
    }
}

#[test]
fn a_mesh_refuses_broken_triangles() {
    let corners = |x| Vertex::triangle([Vec3::X * x, Vec3::Y, Vec3::Z], Color::WHITE).to_vec();
    assert_eq!(Mesh::new(corners(1.0), vec![0, 1, 3]).unwrap_err(), MeshError::NoSuchVertex(3));
    assert_eq!(Mesh::new(corners(1.0), vec![0, 1]).unwrap_err(), MeshError::PartTriangle(2));
    assert_eq!(Mesh::from_triangles(corners(f32::NAN)).unwrap_err(), MeshError::NotFinite(0));
}

#[test]
fn a_frame_keeps_a_meshs_buffer_until_it_goes_undrawn() {
    let (mesh, mut frame) = (Mesh::from_triangles(Vec::new()).unwrap(), Frame::default());
    let mut refill = || {
        frame.clear();
        frame.meshes.extend(&mesh, &[Instance::default(); 100]);
        frame.meshes.batches().map(|batch| batch.instances().as_ptr_range()).next()
    };
    assert_eq!(refill(), refill());
    frame.clear();
    assert_eq!(frame.meshes.batches().count(), 0);
    frame.clear();
    assert_eq!(Arc::strong_count(&mesh), 1);
}
