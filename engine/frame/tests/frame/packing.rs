//! However a sheet was packed, its frames are as they were drawn.

use std::sync::Arc;

use gw_frame::{Cel, Sheet};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

/// A cel as rows of each texel's red, with a dot for a clear one.
pub fn drawn(sheet: &Sheet, cel: Cel) -> String {
    let texel = |x, y| match sheet.texture().image()[(cel.corner.x + x, cel.corner.y + y)].0 {
        [.., 0] => '.',
        [red, ..] => char::from(red),
    };
    let row = |y| (0..cel.size.x).map(|x| texel(x, y)).collect::<String>();
    (0..cel.size.y).map(row).collect::<Vec<_>>().join(" ")
}

pub fn played(sheet: &Sheet, clip: &str) -> String {
    let cels = sheet.clip(clip).unwrap_or_else(|| panic!("no {clip}")).cels();
    cels.iter().map(|&cel| drawn(sheet, cel)).collect()
}

pub fn picture(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = rows[y as usize][x as usize];
        Rgba(if letter == b'.' { [0; 4] } else { [letter, 0, 0, 255] })
    })
}

fn sheet(rows: &str, frames: Value, meta: Value) -> Arc<Sheet> {
    let json = json!({ "frames": frames, "meta": meta }).to_string();
    Sheet::from_image(picture(rows), Some(json.as_bytes())).expect("a sheet")
}

fn area([x, y, w, h]: [u32; 4]) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

#[test]
fn padding_trimming_and_turning_are_undone() {
    for (rows, frame, source, is_turned) in [
        ("... .ab ...", [0, 0, 3, 3], [0, 0, 3, 3], false),
        ("xab", [1, 0, 2, 1], [1, 1, 2, 1], false),
        (".... .ab. ....", [0, 0, 4, 3], [1, 1, 2, 1], false),
        ("..... ..... ..ab. ..... .....", [0, 0, 5, 5], [0, 0, 3, 3], false),
        ("xa xb", [1, 0, 2, 1], [1, 1, 2, 1], true),
    ] {
        let frames = json!([{
            "frame": area(frame), "spriteSourceSize": area(source), "rotated": is_turned,
            "sourceSize": { "w": 3, "h": 3.0 },
        }]);
        let sheet = sheet(rows, frames, json!({}));
        assert_eq!(drawn(&sheet, sheet.first()), "... .ab ...", "{rows}");
        assert_eq!(sheet.first().pivot.to_array(), [1.0, 3.0]);
    }
}

#[test]
fn frames_whose_margins_would_not_fit_stay_trimmed_and_stand_where_they_did() {
    let frame = json!({
        "frame": area([0, 0, 1, 1]), "spriteSourceSize": area([1000, 1999, 1, 1]),
        "sourceSize": { "w": 2000, "h": 2000 },
    });
    let sheet = sheet("a", vec![frame; 9].into(), json!({}));
    assert_eq!(
        (drawn(&sheet, sheet.first()), sheet.first().pivot.into()),
        ("a".into(), [0.0, 1.0])
    );
}

/// A frame of one letter for each of `names`, from `a` on.
fn named(names: &str, tags: &[(&str, i32, i32)], mut meta: Value) -> Arc<Sheet> {
    let frame = |(x, name)| json!({ "filename": name, "frame": area([x, 0, 1, 1]) });
    let tag = |&(name, from, to): &_| json!({ "name": name, "from": from, "to": to });
    meta["frameTags"] = tags.iter().map(tag).collect();
    sheet("abcdefgh", (0..).zip(names.split(',')).map(frame).collect(), meta)
}

#[test]
fn a_tag_plays_its_own_files_frames() {
    const TWO: &str = "bird 0.ase,bird 1.ase,hero 0.ase,hero 1.ase,hero 2.ase";
    let check = |names, tags: &[_], wanted: &[(&str, &str)]| {
        let sheet = named(names, tags, json!({}));
        wanted.iter().for_each(|(clip, it)| assert_eq!(played(&sheet, clip), *it, "{names}"));
        assert_eq!(sheet.omissions(), [""; 0], "{names}");
    };
    check(TWO, &[("fly", 0, 1), ("idle", 0, 0), ("walk", 1, 2)], &[("fly", "ab"), ("walk", "de")]);
    check(TWO, &[("walk", 0, 2)], &[("walk", "cde"), ("bird", "ab")]);
    check(TWO, &[("hero_hop", 0, 1)], &[("hero_hop", "cd")]);
    check(
        TWO,
        &[("go", 0, 1), ("go", 0, 2)],
        &[("go", "ab"), ("bird_go", "ab"), ("hero_go", "cde")],
    );
    check("idle 0.ase,idle 1.ase,walk 0.ase,walk 1.ase", &[], &[("idle", "ab"), ("walk", "cd")]);
    check("tree1.ase,tree2.ase", &[("a", 0, 0), ("b", 0, 0)], &[("a", "a"), ("b", "b")]);
    // Split by tag, which leaves out untagged frames and repeats shared ones.
    let split = "h #run 0.ase,h #run 1.ase,h #stop.ase";
    check(split, &[("run", 3, 4), ("stop", 4, 4)], &[("run", "ab"), ("stop", "c")]);
    // One file, with frames that are numbered by tag, or not at all.
    let nested = [("all", 0, 3), ("in", 0, 1), ("out", 2, 3)];
    check("in:0,in:1,out:0,out:1", &nested, &[("all", "abcd"), ("out", "cd")]);
    check("h 0,h 1,h 2,h 3", &nested, &[("all", "abcd"), ("in", "ab"), ("out", "cd")]);
    check("w,x,y,z", &nested, &[("in", "ab"), ("out", "cd")]);
}

#[test]
fn a_tag_that_could_be_either_files_or_has_lost_its_frames_is_warned_of() {
    let unsure = named("a 0,a 1,b 0,b 1", &[("go", 0, 1)], json!({}));
    assert!(unsure.omissions()[0].contains("which of its files"));
    assert!(named("a 0", &[("gone", 0, -1)], json!({})).omissions()[0].contains("no frames"));
}

#[test]
fn each_file_has_its_own_pivot() {
    let slice = |x| json!({ "keys": [{ "frame": 0, "bounds": area([x, 0, 1, 1]), "pivot": { "x": 0, "y": 0 } }] });
    let sheet = named("a 0,a 1,b 0", &[], json!({ "slices": [slice(3), slice(5)] }));
    assert!(sheet.cels().iter().map(|cel| cel.pivot.x).eq([3.0, 3.0, 5.0]));
}

#[test]
fn split_layers_are_put_together_and_can_still_be_named() {
    let frame = |(x, name): (u32, _)| json!({ "filename": name, "frame": area([2 * x, 0, 2, 1]) });
    let names = ["h (body) 0.ase", "h (body) 1.ase", "h (hat) 0.ase", "h (hat) 1.ase"];
    let sheet = sheet("aabb.cd.", (0..).zip(names).map(frame).collect(), json!({}));
    assert_eq!(played(&sheet, "idle"), "acdb");
    assert_eq!(drawn(&sheet, sheet.cel("h (hat) 1.ase").unwrap()), "d.");
}

#[test]
fn frames_with_no_tags_make_clips_by_name_in_the_order_of_their_numbers() {
    for (names, idle, walk) in [
        ("Dead (1).png,Idle (1).png,Idle (2).png,Walk (1).png", "bc", "d"),
        ("attack.png,idle.png,walk.png", "b", "c"),
        ("idle_1.png,idle_10.png,idle_2.png,walk_1.png", "acb", "d"),
        ("walk2.png,idle_2.png,walk.png,idle_1.png", "db", "ca"),
    ] {
        let sheet = named(names, &[], json!({}));
        assert_eq!([played(&sheet, "idle"), played(&sheet, "walk")], [idle, walk], "{names}");
        assert_eq!(sheet.omissions(), [""; 0], "{names}");
    }
    assert_eq!(played(&named("a_10.png,a_2.png,a_1.png", &[], json!({})), "idle"), "cba");
    assert_eq!(played(&named("0_coin.png,1_coin.png", &[], json!({})), "idle"), "ab");
}

#[test]
fn tags_count_the_empty_frames_that_were_left_out() {
    let (names, tags) = ("s 0.ase,s 2.ase,s 3.ase,s 4.ase", [("idle", 0, 1), ("walk", 2, 3)]);
    let sheet = named(names, &tags, json!({}));
    assert_eq!([played(&sheet, "idle"), played(&sheet, "walk")], ["a", "bc"]);
    assert_eq!(sheet.omissions(), [""; 0]);
    for unsure in [
        named(names, &tags, json!({ "version": "1.2.18" })),
        named(names, &[("die", 3, 5)], json!({})),
        named("a 0.ase,a 2.ase,b 0.ase", &[("a", 0, 1)], json!({})),
    ] {
        assert!(unsure.omissions()[0].contains("Ignore Empty"));
    }
}

#[test]
fn other_packers_animations_pages_and_pivots_are_read() {
    let read = |json: Value| Sheet::from_image(picture("abcd"), Some(json.to_string().as_bytes()));
    let frames =
        json!({ "p": { "frame": area([0, 0, 1, 1]) }, "q": { "frame": area([1, 0, 1, 1]) } });
    let animations = json!({ "idle": ["q", "p", "q"], "walk": ["r"] });
    let pixi = read(json!({ "frames": frames, "animations": animations })).unwrap();
    assert_eq!(played(&pixi, "idle"), "bab");
    assert!(pixi.omissions()[0].contains("\"walk\""));

    let page = json!({ "frames": frames });
    assert_eq!(played(&read(json!({ "textures": [page] })).unwrap(), "q"), "b");
    assert!(read(json!({ "textures": [page, page] })).unwrap_err().to_string().contains("Phaser"));

    for (key, [x, y], pivot) in [
        ("pivot", [0.25, 0.0], [1.0, 0.0]),
        ("anchor", [1.0, 1.0], [4.0, 1.0]),
        ("pivot", [0.5, 0.5], [2.0, 1.0]),
    ] {
        let frame = json!({ "frame": area([0, 0, 4, 1]), key: { "x": x, "y": y } });
        assert_eq!(read(json!({ "frames": [frame] })).unwrap().first().pivot.to_array(), pivot);
    }
}
