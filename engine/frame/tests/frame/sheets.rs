//! Sprite sheets, sound and damaged, and edges that join.

use std::{collections::BTreeSet, io::Cursor, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, UVec2, Vec2};
use gw_frame::{Join, Neighbours, Sheet, SheetError};
use image::{DynamicImage, GrayImage, ImageFormat, RgbaImage};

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
    let shown = |name| [0.05, 0.35, 0.45, 0.55, 0.85].map(|at| sheet.clip(name).unwrap().at(at));
    let [a, b, c] = *sheet.cels() else { panic!("not three cels") };
    assert_eq!(shown("sway"), [a, b, c, b, a]);
    assert_eq!(shown("sink"), [c, b, a, a, a]);
}

/// Three frames of 100 ms with a texel between them, as a list, and `meta`.
fn padded(meta: &str) -> Arc<Sheet> {
    let frame = |x| format!(r#"{{"frame": {{"x": {x}, "y": 1, "w": 2, "h": 2}}}}"#);
    let json = format!(r#"{{"frames": [{}], "meta": {{{meta}}}}}"#, [1, 4, 7].map(frame).join(","));
    sheet(&json).expect("a sheet")
}

/// Which of those frames a clip shows in each of its first tenths of a second.
fn played(sheet: &Sheet, name: &str) -> String {
    let at = |tenth: u8| sheet.clip(name).expect("a clip").at(f32::from(tenth) * 0.1 + 0.05);
    (0..9).map(|tenth| (at(tenth).corner.x / 3).to_string()).collect()
}

#[test]
fn a_tag_plays_in_its_direction_as_often_as_it_says() {
    for (direction, repeat, frames) in [
        ("forward", 0, "012012012"),
        ("forward", 2, "012012222"),
        ("reverse", 2, "210210000"),
        ("pingpong", 0, "012101210"),
        ("pingpong", 1, "012222222"),
        ("pingpong", 2, "012100000"),
        ("pingpong_reverse", 0, "210121012"),
        ("pingpong_reverse", 3, "210121000"),
    ] {
        let tag =
            format!(r#""from": 0, "to": 2, "direction": "{direction}", "repeat": "{repeat}""#);
        let sheet = padded(&format!(r#""frameTags": [{{"name": "a", {tag}}}]"#));
        assert_eq!(played(&sheet, "a"), frames, "{tag}");
    }
}

#[test]
fn a_sheet_with_no_tags_is_one_idle_loop() {
    assert_eq!(played(&padded(""), "idle"), "012012012");
}

#[test]
fn what_a_sheet_does_not_use_is_listed_and_a_repeated_name_loses_no_frame() {
    let json = JSON.replace("\"y\": {", "\"z\": {").replace("sink", "sway");
    let json =
        json.replace("\"frameTags", r#""slices": [{"name": "hitbox", "keys": []}], "frameTags"#);
    let sheet = sheet(&json).unwrap();
    assert_eq!(sheet.cels().len(), 3);
    let wanted = ["slice \"hitbox", "\"z\" is taken", "second tag called \"sway"];
    assert_eq!(sheet.omissions().len(), wanted.len());
    assert!(sheet.omissions().iter().zip(wanted).all(|(found, part)| found.contains(part)));
}

#[test]
fn a_sheet_may_have_a_byte_order_mark_and_crlf() {
    let windows = sheet(&format!("\u{feff}{}", JSON.replace('\n', "\r\n"))).unwrap();
    assert_eq!(windows.cels(), sheet(JSON).unwrap().cels());
}

#[test]
fn a_png_of_any_depth_and_colour_type_gives_the_same_texels() {
    let grey = DynamicImage::from(GrayImage::from_fn(4, 4, |x, y| [(x * 60 + y) as u8].into()));
    let pictures: [DynamicImage; 5] = [
        grey.clone(),
        grey.to_luma16().into(),
        grey.to_luma_alpha8().into(),
        grey.to_rgb8().into(),
        grey.to_rgba16().into(),
    ];
    for picture in pictures {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).unwrap();
        let sheet = Sheet::from_png(png.get_ref(), None).unwrap();
        assert_eq!(*sheet.texture().image(), grey.to_rgba8(), "{:?}", picture.color());
    }
}

#[test]
fn an_interlaced_png_with_a_palette_keeps_its_clear_colour() {
    // Two by two, at a bit a texel: red on one diagonal, and clear blue on the other.
    let png = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACAQMAAAE/f6/xAAAABlBMVEUAAP//AADF+ovTAA\
               AAAXRSTlMAQObYZgAAAA5JREFUeJxjaGBgYHAAAALGAMEPXXgaAAAAAElFTkSuQmCC";
    let sheet = Sheet::from_png(&BASE64_STANDARD.decode(png).unwrap(), None).unwrap();
    let (red, clear) = ([255, 0, 0, 255], [0, 0, 255, 0]);
    assert_eq!(sheet.texture().image().as_raw(), &[red, clear, clear, red].concat());
}

#[test]
fn a_pivot_is_at_the_foot_whatever_was_trimmed() {
    assert_eq!(sheet(JSON).unwrap().cel("x").unwrap().pivot, Vec2::new(2.0, 4.0));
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
        (JSON.replace("\"meta", "// mine\n\"meta"), "comment on line 8"),
        (JSON.replace("]}", ",]}"), "trailing comma"),
        (JSON.replace("\"1\"", "\"99999\""), "repeat of tag \"sink\""),
        (
            JSON.replace("\"frameTags", r#""size": {"w": 24, "h": 8}, "frameTags"#),
            "said to be 24 × 8",
        ),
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
