//! What `gw check` finds, where, and what it suggests.

use gw_sim::Severity;

use gw_harness::*;

fn step(mut step: Json) -> Draft {
    step["id"] = "it".into();
    yard().steps(json!([step]))
}

fn action(action: Json) -> Draft {
    step(json!({ "do": [action] }))
}

fn condition(text: &str) -> Draft {
    yard().rule(json!({ "on": "rung", "where": text, "do": [] }))
}

fn game(field: &str, value: Json) -> Draft {
    yard().edit("game.json", |game| game[field] = value)
}

#[test]
fn the_timeline_checks_have_their_codes_and_severities() {
    let endless = |skippable, until| {
        yard().timeline("x", json!({ "on": "ping", "cutscene": true, "skippable": skippable, "steps": [{ "id": "a", "until": until }] }))
    };
    let table = [
        (
            yard().steps(json!([{ "id": "a", "do": [] }, { "id": "a", "do": [] }])),
            "timeline.duplicate-step",
            Severity::Error,
        ),
        (step(json!({ "wait": {} })), "timeline.empty-wait", Severity::Error),
        (yard().timeline("x", json!({ "steps": [] })), "timeline.never-started", Severity::Warning),
        (
            yard().timeline("x", json!({ "steps": [{ "id": "a", "do": [start("tl.x")] }] })),
            "timeline.never-started",
            Severity::Warning,
        ),
        (endless(false, json!({ "cond": "var.flag" })), "timeline.endless-hold", Severity::Warning),
    ];
    for (draft, code, severity) in table {
        assert_eq!((only(&draft).code, only(&draft).severity), (code, severity));
    }
    assert_eq!(endless(true, json!({ "cond": "var.flag" })).codes(), [""; 0]);
    assert_eq!(endless(false, json!({ "cond": "var.flag", "timeoutSec": 1 })).codes(), [""; 0]);
}

#[test]
fn each_fault_is_one_error_with_a_fix() {
    let table = [
        (
            yard().timeline("x", json!({ "on": "ping", "cutscne": true, "steps": [] })),
            "field.unknown",
            "\"cutscene\"",
        ),
        (yard().timeline("x", json!({ "on": "ping", "stesp": [] })), "field.unknown", "\"steps\""),
        (step(json!({ "wait": { "sec": 1 } })), "field.unknown", "\"secs\""),
        (step(json!({ "wiat": { "secs": 1 } })), "field.unknown", "\"wait\""),
        (step(json!({ "do": [], "wait": { "secs": 1 } })), "field.conflict", "separate step"),
        (step(json!({})), "field.missing", "wait, until"),
        (step(json!({ "move": { "who": "hero", "secs": 1 } })), "field.missing", "\"to\""),
        (action(json!({ "spwan": {} })), "field.unknown", "\"spawn\""),
        (yard().arch("x", json!({ "actr": {} })), "field.unknown", "\"actor\""),
        (game("kits", json!(["kit.core", "kit.actors", "kit.vfz"])), "kit.unknown", "\"kit.vfx\""),
        (game("kits", json!(["kit.actors"])), "kit.missing", "\"kit.core\""),
        (game("start", json!("scene.yrad")), "document.unknown", "\"scene.yard\""),
        (game("assets", json!(["art"])), "asset.missing", "relative"),
        (yard().scene("x", json!({ "map": "x.tmx" })), "asset.missing", "put it in"),
        (game("format", json!(3)), "format.newer", "newer release"),
        (action(start("tl.mian")), "document.unknown", "\"tl.main\""),
        (condition("timeline_running('tl.x')"), "document.unknown", "add a Timeline"),
        (condition("var.falg"), "var.unknown", "\"flag\""),
        (condition("tune.prize > 1"), "var.unknown", "\"price\""),
        (condition("self.hpp > 1"), "prop.unknown", "\"hp\""),
        (condition("event.time > 1"), "event.field", "\"times\""),
        (condition("cutscen()"), "function.unknown", "\"cutscene\""),
        (condition("cutscene(1)"), "function.arguments", "no arguments"),
        (condition("exists('marren')"), "name.unknown", "\"maren\""),
        (condition("maren.hp > 1"), "expr.path", "entity('maren')"),
        (condition("flag"), "expr.path", "var.flag"),
        (condition("var.n = 1"), "expr.syntax", "=="),
        (condition("var.flag && true"), "expr.syntax", "and"),
        (condition("(var.flag"), "expr.syntax", ")"),
        (condition("var.n"), "type.mismatch", "compare"),
        (condition("var.n == 'one'"), "type.mismatch", "a number"),
        (
            condition(&format!("{}true{}", "(".repeat(500), ")".repeat(500))),
            "limit.expression",
            "var",
        ),
        (condition(&format!("1{} > 0", "+1".repeat(900))), "limit.expression", "var"),
        (
            yard().rule(json!({ "on": "game.strat", "where": "event.x", "do": [] })),
            "event.unknown",
            "\"game.start\"",
        ),
        (
            action(json!({ "spawn": { "arch": "arch.folk", "at": "hero", "id": "shrine" } })),
            "name.duplicate",
            "rename",
        ),
        (action(emit("game.start")), "event.not-own", "declares"),
        (action(set("tune.price", "1")), "path.read-only", "var.coins"),
        (action(set("var.n", "true")), "type.mismatch", "a number"),
        (action(json!({ "despawn": { "who": "shrine" } })), "name.place", "an entity"),
        (
            step(json!({ "move": { "who": "marren", "to": "hero", "secs": 2 } })),
            "name.unknown",
            "\"maren\"",
        ),
        (step(json!({ "camera": { "at": [1, 2] } })), "value.length", "exactly 3"),
        (step(json!({ "wait": { "secs": "2" } })), "type.mismatch", "remove the quotes"),
        (step(json!({ "wait": { "ticks": 1.5 } })), "type.mismatch", "whole number"),
        (step(json!({ "wait": { "secs": -1 } })), "value.range", "0 or more"),
        (step(json!({ "wait": { "ticks": -1 } })), "value.range", "0 or more"),
        (step(json!({ "wait": { "secs": 1e300 } })), "value.range", "smaller"),
        (
            step(json!({ "until": { "cond": "true", "timeoutSec": -1 } })),
            "value.range",
            "0 or more",
        ),
        (
            yard().entity(json!({ "id": "shrine", "arch": "arch.folk", "at": [0, 0, 0] })),
            "name.duplicate",
            "rename",
        ),
        (
            yard().entity(
                json!({ "id": "x", "arch": "arch.folk", "at": [0, 0, 0], "props": { "hp": true } }),
            ),
            "type.mismatch",
            "a number",
        ),
        (yard().arch("x", json!({ "look": { "model": "x.glb" } })), "asset.missing", "assets"),
        (
            yard().arch("x", json!({ "look": { "model": "../x.glb" } })),
            "asset.unreadable",
            "assets",
        ),
        (
            yard().file("x.glb", "junk").arch("x", json!({ "look": { "model": "x.glb" } })),
            "asset.damaged",
            "export",
        ),
        (
            yard()
                .file("x.wav", "junk")
                .edit("scenes/yard.scene.json", |scene| scene["music"] = "x.wav".into()),
            "asset.damaged",
            "export",
        ),
        (
            yard().document("archetypes/x.arch.json", "Archetype", "arch.folk", json!({})),
            "document.duplicate",
            "another id",
        ),
        (
            yard().document("archetypes/x.arch.json", "Archetype", "x", json!({})),
            "document.id",
            "\"arch.x\"",
        ),
        (
            yard().document("archetypes/x.arch.json", "Archtype", "arch.x", json!({})),
            "kind.unknown",
            "\"Archetype\"",
        ),
    ];
    for (draft, code, fix) in table {
        let found = only(&draft);
        assert!(
            found.code == code
                && found.severity == Severity::Error
                && found.fix.as_ref().unwrap().contains(fix),
            "{code}, {fix}:\n{found}"
        );
    }
}

#[test]
fn quoted_text_that_looks_like_a_misspelt_id_is_a_warning() {
    let found = only(&condition("var.word == 'arch.flok'"));
    assert_eq!(
        (found.severity, found.fix),
        (Severity::Warning, Some("did you mean \"arch.folk\"?".into()))
    );
    assert_eq!(condition("self.arch == 'arch.folk' or event.bell == 'big'").codes(), [""; 0]);
}

#[test]
fn event_is_an_error_in_a_timeline_without_on() {
    let draft = action(start("tl.x"))
        .timeline("x", json!({ "steps": [{ "id": "a", "until": { "cond": "event.times > 1" } }] }));
    assert_eq!(draft.codes(), ["event.absent"]);
}

#[test]
fn what_needs_an_unlisted_kit_names_that_kit() {
    let findings = game("kits", json!(["kit.core"])).findings();
    assert_eq!(findings.len(), 2, "the hero's `actor` and the scene's `play`");
    assert!(findings.iter().all(|found| found.fix.as_ref().unwrap().contains("kit.actors")));
}

#[test]
fn a_name_that_only_a_spawn_or_another_scene_gives_is_known() {
    let draft = step(json!({ "move": { "who": "boss", "to": "gate", "secs": 1 } }))
        .scene("cave", json!({ "places": { "gate": [0, 0, 0] } }))
        .rule(json!({ "on": "ping", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero", "id": "boss" } }] }));
    assert_eq!(draft.codes(), [""; 0]);
}

#[test]
fn one_run_reports_every_fault_even_within_one_step() {
    let draft = yard().file("rules/bad.rules.json", "{ \"kind\": ").steps(json!([
        { "id": "a", "move": { "who": "nobody", "to": "nowhere", "secs": -1, "speeed": 2 } },
        { "id": "a", "until": { "cond": "var.x > 1 and nope() or event.y" } },
    ]));
    let expected = [
        "json.syntax",
        "name.unknown",
        "name.unknown",
        "value.range",
        "field.unknown",
        "timeline.duplicate-step",
        "var.unknown",
        "function.unknown",
        "event.field",
    ];
    assert_eq!(draft.codes(), expected);
}

#[test]
fn what_a_file_with_bad_json_declares_is_not_reported_missing() {
    let draft = step(json!({ "camera": { "at": "maren" } })).file(
        "scenes/yard.scene.json",
        r#"{ "kind": "Scene", "id": "scene.yard", "entities": [{ "id": "maren" },] }"#,
    );
    assert_eq!(
        (only(&draft).code, only(&draft).fix),
        ("json.syntax", Some("remove this comma".into()))
    );
}

const MARREN: &str = r#"{
  "kind": "Timeline", "id": "tl.x", "on": "ping",
  "steps": [
    { "id": "é", "until": { "cond": "1 < 2 and exists('marren')" } }
  ]
}"#;

#[test]
fn a_finding_shows_its_source_and_marks_the_very_word() {
    let expected = r#"error[name.unknown]: nothing is called "marren"
 --> timelines/x.timeline.json:4:55
  |
4 |     { "id": "é", "until": { "cond": "1 < 2 and exists('marren')" } }
  |                                                       ^^^^^^^^ did you mean "maren"?"#;
    for text in [MARREN.to_owned(), format!("\u{feff}{}\r\n", MARREN.replace('\n', "\r\n"))] {
        let found = only(&yard().file("timelines/x.timeline.json", text));
        assert_eq!((found.line, found.column, found.to_string().as_str()), (4, 55, expected));
    }
}

#[test]
fn a_file_that_is_not_plain_json_is_told_why() {
    let table: [(Vec<u8>, &str); 7] = [
        (b"".into(), "empty"),
        (b"// mine\n{}".into(), "omment"),
        (b"{ 'kind': 1 }".into(), "ingle"),
        ("{}".encode_utf16().flat_map(u16::to_le_bytes).chain([0xFF, 0xFE]).collect(), "UTF-8"),
        (br#"{ "kind": "Archetype", "id": "arch.x", "id": "arch.y" }"#.into(), "twice"),
        (b"[1, 2]".into(), "expected an object"),
        ("[".repeat(100_000).into(), "esting"),
    ];
    for (bytes, cause) in table {
        let found = only(&yard().file("archetypes/x.arch.json", bytes));
        assert!(found.message.contains(cause), "{found}");
    }
}

#[test]
fn a_misplaced_document_is_read_with_a_warning_and_other_json_is_left_alone() {
    let draft = yard()
        .document(
            "opening.timeline.json",
            "Timeline",
            "tl.x",
            json!({ "on": "game.start", "steps": [] }),
        )
        .file("save.json", "junk");
    assert_eq!(
        (draft.codes(), draft.after(1).events("timeline.done").len()),
        (vec!["document.misplaced"], 1)
    );
}

#[test]
fn every_document_may_have_a_schema_and_free_text() {
    let draft = yard().arch("x", json!({ "$schema": "../x.json", "about": "Anything {at} 'all'" }));
    assert_eq!(draft.codes(), [""; 0]);
}

#[test]
fn thornwick_checks_clean() {
    let loaded =
        gw_sim::load(&gw_sim::Files::folder(in_workspace("games/thornwick")), &gw_harness::kits());
    assert!(loaded.findings.is_empty(), "{:#?}", loaded.findings);
}

#[test]
fn a_fix_that_is_an_edit_can_be_applied_by_a_tool() {
    const FILE: &str = "timelines/a.timeline.json";
    let mut text = r#"{ "about": "é", "kind": "Timelin", "id": "tl.a", "on": "game.strat", "stpes": [{ "id": "a",
        "until": { "cond": "entity('marren').hp > 0 and var.flga" } }] }"#
        .to_owned();
    let mut edits = 0;
    while let Some(finding) = yard().file(FILE, text.clone()).findings().pop() {
        let edit = finding.replace.clone().unwrap_or_else(|| panic!("{finding}"));
        let mut lines: Vec<Vec<_>> = text.lines().map(|line| line.chars().collect()).collect();
        lines[finding.line - 1]
            .splice(edit.column - 1..edit.column - 1 + edit.length, edit.text.chars());
        text = lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
        edits += 1;
        assert!(edits <= 5, "{text}");
    }
    assert_eq!(edits, 5);
}

#[test]
fn a_misspelt_binding_has_its_fix_as_data() {
    let finding = only(&yard().input(json!({ "jump": ["key:Space", "pad:South", "key:K"] })));
    assert_eq!(finding.replace.unwrap().text, "key:KeyK");
}
