//! Games of format 1: how they are read, and what `gw fix` makes of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use gw_sim::{Files, Phase};

use crate::harness::*;

const OPENING: &str = "timelines/opening.timeline.json";

/// The yard, with an opening whose last fields are written as `rest`.
fn opening(rest: &str) -> Draft {
    let head = r#"{"kind": "Timeline", "id": "tl.opening", "on": "game.start","#;
    yard().file(OPENING, format!("{head}{rest}"))
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), fs::read(folder.join(name)).unwrap());
    Files::folder(folder).list().into_iter().map(read).collect()
}

/// The files that `gw fix` leaves, which must pass the check and need nothing more.
#[track_caller]
pub fn fixed(draft: &Draft) -> BTreeMap<String, Vec<u8>> {
    let folder = draft.on_disk();
    let ran = gw(&folder, "fix .");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let files = contents(folder.path());
    assert_eq!(gw(&folder, "check .").status, 0);
    assert!(gw(&folder, "fix .").out.starts_with("changed no files"));
    assert_eq!(contents(folder.path()), files);
    files
}

/// One of the [`fixed`] files.
#[track_caller]
pub fn fixed_text(draft: &Draft, file: &str) -> String {
    String::from_utf8(fixed(draft).remove(file).unwrap()).unwrap()
}

#[track_caller]
pub fn fixed_json(draft: &Draft, file: &str) -> Json {
    serde_json::from_str(&fixed_text(draft, file)).unwrap()
}

#[test]
fn skip_by_is_dropped_from_format_1_whatever_its_value() {
    for value in ["finishing", "fast-forward"] {
        let draft = opening(&format!(r#" "skipBy": "{value}", "steps": []}}"#));
        assert_eq!(draft.codes(), [""; 0]);
        assert!(!fixed_text(&draft, OPENING).contains("skipBy"));
    }
}

#[test]
fn a_field_is_removed_as_a_person_would_remove_it() {
    for (before, after) in [
        ("\n  \"skipBy\": \"finishing\",\n\n  \"steps\": []\n}", "\n\n  \"steps\": []\n}"),
        ("\r\n\t\"skipBy\": \"finishing\",\r\n\t\"steps\": []\r\n}", "\r\n\t\"steps\": []\r\n}"),
        ("\n  \"steps\": [],\n  \"skipBy\": \"finishing\"\n}\n", "\n  \"steps\": []\n}\n"),
        (" \"skipBy\": \"finishing\",\n  \"steps\": [] }", "\n  \"steps\": [] }"),
        ("\"skipBy\":\"finishing\",\"steps\":[]}", "\"steps\":[]}"),
    ] {
        let text = fixed_text(&opening(before), OPENING);
        assert_eq!(text.split_once("\"game.start\",").unwrap().1, after);
    }
}

#[test]
fn findings_show_the_authors_own_lines_after_an_upgrade() {
    let draft = opening(
        "\n\"skipBy\": \"finishing\",\n\"steps\": [{\"id\": \"a\", \"say\": {\"text\": \"{ {\", \"who\": \"marren\"}}]}",
    );
    let found = only(&draft);
    assert_eq!((found.code, found.line, found.column), ("name.unknown", 3, 53));
    assert!(found.to_string().contains(r#""text": "{ {""#), "{found}");
}

#[test]
fn only_braces_that_hold_no_valid_expression_are_doubled() {
    let long = "x".repeat(3000);
    let table = [
        ("{var.n} and {event.times}", "{var.n} and {event.times}"),
        ("{sigh} {} }{", "{{sigh}} {{}} }}{{"),
        ("{var.gone} {entity('nobody').hp}", "{{var.gone}} {{entity('nobody').hp}}"),
        ("{{var.n}} {{", "{{{var.n}}} {{{{"),
        ("\"é\"\n{ it's {var.word}", "\"é\"\n{{ it's {var.word}"),
        (&format!("{long}{{var.n}}"), &format!("{long}{{{{var.n}}}}")),
    ];
    for (before, after) in table {
        let steps = |text: &str| {
            let say = json!({ "id": "b", "say": { "text": text }, "about": "{" });
            let choices = json!([{ "id": "yes", "text": text, "steps": [say] }]);
            json!([{ "id": "a", "ask": { "text": text, "choices": choices } }])
        };
        let draft = yard().timeline("opening", json!({ "on": "rung", "steps": steps(before) }));
        assert_eq!(draft.codes(), [""; 0]);
        assert_eq!(fixed_json(&draft, OPENING)["steps"], steps(after));
    }
}

#[test]
fn a_file_keeps_its_encoding_and_its_escapes() {
    let text = |words: &str| {
        let steps = format!(r#"[{{"id": "a", "say": {{"text": "\u00e9\ud83d\ude00 {words}"}}}}]"#);
        format!(
            "\u{feff}{{\"kind\": \"Timeline\", \"id\": \"tl.x\", \"on\": \"ping\",\r\n\"steps\": {steps}}}"
        )
    };
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        assert_eq!(fixed(&yard().file(OPENING, encode(text("{"))))[OPENING], encode(text("{{")));
    }
}

#[test]
fn fix_sets_the_format_tells_of_each_change_and_touches_nothing_else() {
    let game = |format: &str| {
        format!(
            "{{\r\n\t\"kind\": \"Game\",\r\n\t\"id\": \"game.yard\",\r\n{format}\t\"title\": \"Yard\",\r\n\
             \t\"kits\": [\"kit.core\", \"kit.actors\"], \"start\": \"scene.yard\"\r\n}}"
        )
    };
    for format in ["", "\t\"format\": 1,\r\n"] {
        let draft = opening("\n\"skipBy\": \"finishing\", \"steps\": []}");
        let folder = draft.file("game.json", game(format)).on_disk();
        let hash = || {
            let mut play =
                Play::of(&Files::folder(folder.path()), &gamewright::kits(), Phase::Play);
            play.run_to(30).hash()
        };
        let (mut before, hash_before) = (contents(folder.path()), hash());
        let told = gw(&folder, "fix .").out;
        assert!(told.contains(&format!("{OPENING}:2: remove \"skipBy\"")), "{told}");
        assert!(told.ends_with("changed 2 files: the game is in format 2\n"), "{told}");

        let after = contents(folder.path());
        before.insert("game.json".into(), game("\t\"format\": 2,\r\n").into());
        before.insert(OPENING.into(), after[OPENING].clone());
        assert_eq!((after, hash()), (before, hash_before));
    }
}

#[test]
fn fix_changes_nothing_in_a_game_that_it_cannot_upgrade_whole() {
    let faulty = opening(r#""skipBy": "finishing", "acts": []}"#).on_disk();
    let blocked = (opening(r#""skipBy": "finishing", "steps": []}"#).file("rules", "no folder"))
        .document("x.json", "RuleSet", "rules.x", json!({ "rules": [] }))
        .on_disk();
    for (folder, cause) in [(faulty, "acts"), (blocked, "x.json: cannot write it")] {
        let before = contents(folder.path());
        let ran = gw(&folder, "fix .");
        assert!(ran.status == 1 && ran.err.contains(cause), "{ran:?}");
        assert_eq!(contents(folder.path()), before);
    }
}

#[test]
fn json_that_is_not_plain_fails_the_check_but_an_older_game_starts_and_is_mended() {
    const FILE: &str = "archetypes/x.arch.json";
    let arch = |rest: &str| format!(r#"{{"kind": "Archetype", "id": "arch.x",{rest}}}"#);
    for (before, after) in [
        (arch("\"name\": \"a\r\nb\""), arch(r#""name": "a\r\nb""#)),
        (arch("\"name\": \"\\\"\ta\u{1}\u{a0}\""), arch("\"name\": \"\\\"\\ta\\u0001\u{a0}\"")),
        (arch("\u{a0}\u{c}\"name\":\u{3000}\"\\\\\"\u{2028}"), arch(r#"  "name": "\\" "#)),
        (
            format!("\u{feff}\u{feff}{}", arch("\"name\": \"\"")),
            format!("\u{feff} {}", arch("\"name\": \"\"")),
        ),
    ] {
        let draft = yard().file(FILE, before);
        assert_eq!(only(&draft).code, "json.not-plain");
        let folder = draft.on_disk();
        assert_eq!(gw(&folder, "check .").status, 1);
        assert_eq!(gw(&folder, "run . --ticks 1").status, 0);
        assert_eq!(fixed_text(&draft, FILE), after);
        assert_eq!(gw(&draft.in_present_format().on_disk(), "run . --ticks 1").status, 1);
    }
}
