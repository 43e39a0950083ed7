//! Sprite sheets, sound and damaged, and edges that join.

use std::{collections::BTreeSet, io::Cursor, sync::Arc};

use glam::{IVec2, UVec2, Vec2};
use gw_frame::{Join, Neighbours, Sheet, SheetError};
use image::{ImageFormat, RgbaImage};

const JSON: &str = r#"{
    "frames": {
        "z": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100},
        "y": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 300},
        "x": {"frame": {"x": 8, "y": 0, "w": 2, "h": 2}, "duration": 100,
              "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 4, "h": 4}}
    },
    "meta": {"frameTags": [
        {"name": "sway", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "sink", "from": 0, "to": 2, "direction": "reverse", "repeat": "1"}
    ]}
}"#;

fn png(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::new(width, 4).write_to(&mut bytes, ImageFormat::Png).expect("a PNG");
    bytes.into_inner()
}

fn sheet(json: &str) -> Result<Arc<Sheet>, SheetError> {
    Sheet::from_png(&png(12), Some(json.as_bytes()))
}

#[test]
fn clips_keep_their_durations_and_direction_and_loop_or_hold() {
    let sheet = sheet(JSON).unwrap();
    let lefts =
        |name| [0.05, 0.35, 0.45, 0.55, 0.85].map(|at| sheet.clip(name).unwrap().at(at).corner.x);
    assert_eq!(lefts("sway"), [0, 4, 8, 4, 0]);
    assert_eq!(lefts("sink"), [8, 4, 0, 0, 0]);
}

#[test]
fn a_pivot_is_at_the_foot_whatever_was_trimmed() {
    assert_eq!(sheet(JSON).unwrap().cel("x").unwrap().pivot, Vec2::new(1.0, 3.0));
    let whole = Sheet::from_png(&png(12), None).unwrap().first();
    assert_eq!((whole.size, whole.pivot), (UVec2::new(12, 4), Vec2::new(6.0, 4.0)));
}

#[test]
fn a_damaged_or_oversized_sheet_is_refused_with_its_cause() {
    assert!(matches!(Sheet::from_png(&png(12)[..40], None), Err(SheetError::Picture(_))));
    assert_eq!(Sheet::from_png(&png(Sheet::MAX_SIDE + 1), None), Err(SheetError::Size));
    for (json, cause) in [
        (JSON.replace("\"x\": 8", "\"x\": 11"), "frame 2 is empty or lies outside"),
        (JSON.replace("\"to\": 2", "\"to\": 3"), "tag \"sway\""),
        (JSON.replace("reverse", "sideways"), "sideways"),
        (r#"{"frames": []}"#.into(), "1 to 4096 frames"),
        (JSON[..90].into(), "line 3"),
    ] {
        let error = sheet(&json).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn quarters_make_the_47_shapes_of_a_tile() {
    let shape = |bits: i32| {
        let around = Neighbours::of(IVec2::ONE, |tile| bits >> (tile.y * 3 + tile.x) & 1 == 1);
        [(-1, 1), (1, 1), (-1, -1), (1, -1)].map(|toward| around.join(toward.into()))
    };
    let shapes: BTreeSet<_> = (0..512).map(|bits| shape(bits).map(Join::clip_name)).collect();
    assert_eq!(shapes.len(), 47);
    assert_eq!(shape(0b000_011_011), [Join::Floor, Join::Outer, Join::Fill, Join::Wall]);
}
