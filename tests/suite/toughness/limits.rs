//! Input past a limit is refused by name, and faults are worded only while that is cheap.

use std::fs::File;
use std::io::Cursor;

use gw_sim::{Files, Finding};

use crate::harness::*;

fn on_disk(folder: &tempfile::TempDir) -> Vec<Finding> {
    gw_sim::load(&Files::folder(folder.path()), &gamewright::kits()).findings
}

/// An archetype's file, with `fields` as they are written.
fn written(fields: &str) -> String {
    format!(r#"{{ "kind": "Archetype", "id": "arch.x", {fields} }}"#)
}

#[track_caller]
fn assert_only(findings: &[Finding], file: &str, words: &str) {
    let [only] = findings else { panic!("{findings:#?}") };
    assert!(only.file == file && only.to_string().contains(words), "{only}");
}

#[test]
fn a_document_or_an_asset_that_is_too_large_is_refused() {
    let draft = yard().arch("x", json!({ "look": { "sprite": "x.png" } }));
    for (file, mebibytes) in [("x.png", 256), ("archetypes/x.arch.json", 32)] {
        let folder = draft.on_disk();
        File::create(folder.path().join(file)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        let words = format!("limit of {mebibytes} MiB");
        assert_only(&on_disk(&folder), "archetypes/x.arch.json", &words);
    }
}

#[test]
fn too_many_values_are_refused_once_though_more_files_follow() {
    let list = written(&format!(r#""props": [{}0]"#, "0,".repeat(1_000_000)));
    let draft = yard().file("archetypes/x.arch.json", list).steps(json!([]));
    let findings = draft.findings();
    assert_only(&findings, "archetypes/x.arch.json", "limit of 1000000 values");
}

#[test]
fn too_many_files_are_refused() {
    let draft =
        (0..Files::MOST_FILES).fold(yard(), |draft, name| draft.file(&name.to_string(), ""));
    assert_only(&draft.findings(), "game.json", "limit of 65536 files");
}

#[test]
fn nesting_far_past_the_limit_does_not_overflow_the_stack() {
    let lists = written(&format!(r#""props": {}"#, "[".repeat(100_000)));
    let draft = yard().file("archetypes/x.arch.json", lists);
    assert_only(&draft.findings(), "archetypes/x.arch.json", "nesting");
    for (condition, words) in [("(".repeat(2000), "limit of 128"), ("1+".repeat(2000), "2048")] {
        let draft = yard().rule(json!({ "on": "tick", "where": condition, "do": [] }));
        assert_only(&draft.findings(), "rules/main.rules.json", words);
    }
}

#[test]
fn an_archetype_may_have_128_props_and_a_game_16_asset_folders() {
    let props = |count| (0..count).map(|at| (format!("p{at}"), 0)).collect::<Json>();
    let arch = |count| yard().arch("x", json!({ "props": props(count) }));
    assert_eq!(arch(128).codes(), [""; 0]);
    assert_only(&arch(129).findings(), "archetypes/x.arch.json", "at most 128");

    let art = yard().file("art/notes.txt", "");
    let folders =
        |count| art.clone().edit("game.json", |it| it["assets"] = vec!["art"; count].into());
    assert_eq!(folders(16).codes(), [""; 0]);
    assert_only(&folders(17).findings(), "game.json", "at most 16");
}

#[test]
#[ignore = "it fills half a gibibyte"]
fn small_files_that_unpack_to_too_much_are_refused() {
    let mut png = Cursor::new(Vec::new());
    image::GrayImage::new(4096, 4096).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let draft = (1..=9).fold(yard(), |draft, at| {
        let look = json!({ "look": { "sprite": format!("{at}.png") } });
        draft.file(&format!("{at}.png"), png.get_ref().clone()).arch(&format!("x{at}"), look)
    });
    assert_only(&draft.findings(), "archetypes/x9.arch.json", "limit of 512 MiB");
}

#[test]
fn faults_that_are_costly_to_word_are_soon_only_counted() {
    const FAULTS: usize = 500;
    let name = |at| format!("a_rather_long_name_{at}");
    let vars: Json = (0..4000).map(|at| (name(at), 0)).collect();
    let actions: Json = (0..FAULTS).map(|at| set(&format!("var.{}x", name(at)), "1")).collect();
    let draft = yard().edit("game.json", |game| game["vars"] = vars).at_tick(1, actions);
    let findings = draft.findings();
    let (count, listed) = findings.split_last().unwrap();
    assert_eq!(listed[0].fix.as_deref(), Some("did you mean \"a_rather_long_name_0\"?"));
    assert_eq!(count.message, format!("{} more findings are not listed", FAULTS - listed.len()));
}

#[test]
fn a_number_too_large_for_its_field_is_refused_in_a_document_and_in_a_save() {
    let draft = yard().steps(json!([{ "id": "a", "fade": { "to": 1, "secs": 1 } }]));
    let light = json!({ "light": { "toSun": [1e300, 1, 0] } });
    assert_only(&draft.clone().scene("x", light).findings(), "scenes/x.scene.json", "the limit");

    let dusk = yard().steps(json!([{ "id": "a", "light": { "to": { "sunStrength": 1e308 } } }]));
    assert_only(&dusk.findings(), "timelines/main.timeline.json", "the limit");

    let play = draft.after(3);
    let load = |pointer: &str| {
        let mut save: Json = serde_json::from_slice(&play.sim.save().unwrap()).unwrap();
        *save["rows"].pointer_mut(pointer).unwrap() = 1e300.into();
        // An infinite number is saved as null, and one that was there already must not hide it.
        save["rows"]["world"]["unknown"] = Json::Null;
        let rows: gw_sim::Snapshot = serde_json::from_value(save["rows"].clone()).unwrap();
        save["hash"] = rows.hash().to_string().into();
        gw_sim::Sim::load(play.sim.game().clone(), save.to_string().as_bytes()).err()
    };
    assert!(load("/world/vars/n").is_none(), "a var has room for it");
    assert!(load("/timelines/runs/0/held/fade").unwrap().to_string().contains("too large"));
}
