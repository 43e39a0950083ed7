//! Documents as people, editors and other systems save and name them.

use std::collections::BTreeMap;
use std::fs;

use gw_sim::{Files, Finding, Phase};

use gw_harness::*;

const FOLK: &str = r#"{ "kind": "Archetype", "id": "arch.x" }"#;

/// A game with one document of each kind, as its files' names and text.
fn one_of_each() -> BTreeMap<String, String> {
    let machine = json!({ "initial": "a", "states": { "a": {} } });
    let dialogue = json!({ "on": "ping", "lines": [{ "id": "a", "text": "Été" }] });
    let grass = json!({ "sign": ".", "colors": ["#6A9A4B"] });
    let map =
        json!({ "land": { "rows": [".."], "beyond": "grass", "grounds": { "grass": grass } } });
    let style = json!({ "on": "ping", "particles": { "count": 6, "colors": ["#B8C2E4"] } });
    let folder = (yard().steps(json!([])).at_tick(1, json!([add("var.n", 1)])).input(json!({})))
        .document("machines/x.machine.json", "StateMachine", "sm.x", machine)
        .document("screens/x.screen.json", "Screen", "screen.x", json!({ "elements": [] }))
        .document("dialogues/x.dialogue.json", "Dialogue", "dlg.x", dialogue)
        .document("maps/x.map.json", "Map", "map.x", map)
        .document("styles/x.style.json", "Style", "style.x", style)
        .document("tours/x.tour.json", "Tour", "tour.x", json!({ "steps": [{ "press": "pause" }] }))
        .on_disk();
    let read = |name: String| (name.clone(), fs::read_to_string(folder.path().join(name)).unwrap());
    Files::folder(folder.path()).list().into_iter().map(read).collect()
}

fn findings(files: BTreeMap<String, String>) -> Vec<Finding> {
    gw_sim::load(&Files::memory(files), &gw_harness::kits()).findings
}

#[test]
fn every_kind_may_have_a_byte_order_mark_and_crlf_and_any_letters_in_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("Mon jeu été 村");
    for (name, text) in one_of_each() {
        let path = game.join(name.replace('/', "/é 村 "));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    let (files, kits) = (Files::folder(game), gw_harness::kits());
    let findings = gw_sim::load(&files, &kits).findings;
    assert!(findings.is_empty(), "{findings:#?}");
    assert_eq!(Play::of(&files, &kits, Phase::Play).run_to(1).var("n"), 1);
}

#[test]
fn in_every_kind_a_comment_a_trailing_comma_and_a_repeated_key_are_named() {
    let files = one_of_each();
    for (name, text) in &files {
        let open = text.trim_end().strip_suffix('}').unwrap();
        for (ending, cause) in
            [("// mine\n}", "omment"), (",}", "railing comma"), (r#", "kind": "Tour"}"#, "twice")]
        {
            let mut files = files.clone();
            files.insert(name.clone(), format!("{open}{ending}"));
            let found = findings(files);
            let [only] = &found[..] else { panic!("{name} {ending}: {found:#?}") };
            assert!(only.file == *name && only.message.contains(cause), "{only}");
        }
    }
}

#[test]
fn a_document_in_the_wrong_place_or_with_the_wrong_ending_is_read_and_told_where_to_go() {
    for name in [
        "x.json",
        "archetype/x.json",
        "scenes/x.scene.json",
        "archetypes/x.json",
        "archetypes/x.arch",
        "archetypes/x.arch.jsonc",
        "archetypes/x.arch.json.txt",
        "archetypes/x.ARCH.JSON",
    ] {
        let draft = yard().entity(json!({ "id": "x", "arch": "arch.x", "at": [1, 0, 0] }));
        let found = draft.file(name, FOLK).findings();
        let [only] = &found[..] else { panic!("{name}: {found:#?}") };
        assert_eq!(only.upgrade.as_deref(), Some("move it to archetypes/x.arch.json"), "{name}");
    }
}

#[test]
fn schemas_exports_backups_and_built_files_are_not_documents() {
    let hero = r#"{ "kind": "Archetype", "id": "arch.hero" }"#;
    let copies = [
        "schemas/v1/hero.arch.json",
        "archetypes/arch.schema.json",
        "archetypes/hero.arch.json~",
        "archetypes/hero.arch.json.bak",
        "archetypes/hero.arch.json.orig",
        "archetypes/#hero.arch.json#",
        "archetypes/._hero.arch.json",
        ".history/archetypes/hero.arch.json",
        "target/package/hero.arch.json",
        "kit/out/hero.arch.json",
        "dist/yard/archetypes/hero.arch.json",
    ];
    let draft = copies.iter().fold(yard(), |draft, name| draft.file(name, hero));
    let folder = (draft.file("kit/out/CACHEDIR.TAG", "").file("dist/yard/game.json", "{}"))
        .file("screens/icons.json", r#"{ "frames": [], "meta": {} }"#)
        .file("notes.json", r#"{ "kind": "shopping", "id": 3 }"#)
        .on_disk();
    let found = gw_sim::load(&Files::folder(folder.path()), &gw_harness::kits()).findings;
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_name_in_the_wrong_letter_case_is_an_error_that_gives_the_right_one() {
    let png = fs::read(in_workspace("assets/files/sprites/icons.png")).unwrap();
    let draft = yard().file("Art/Été.png", png);
    let sprite = |name: &str| draft.clone().arch("x", json!({ "look": { "sprite": name } }));
    assert_eq!(sprite(r".\Art\Été.png").codes(), [""; 0]);
    for (draft, real) in [
        (sprite("Art/été.png"), "Art/Été.png"),
        (sprite("art/Été.PNG"), "Art/Été.png"),
        (sprite("Art/Été.png").file("Art/Été.JSON", "{}"), "Art/Été.JSON"),
        (draft.clone().edit("game.json", |game| game["assets"] = json!(["art"])), "Art"),
    ] {
        let folder = draft.on_disk();
        let loaded = gw_sim::load(&Files::folder(folder.path()), &gw_harness::kits());
        let [only] = &loaded.findings[..] else { panic!("{:#?}", loaded.findings) };
        assert!(only.message.contains(&format!("is called \"{real}\"")), "{only}");
        assert!(loaded.game.is_none());
    }
    let mut files = one_of_each();
    let game = files.remove("game.json").unwrap();
    files.insert("Game.json".into(), game);
    assert!(findings(files).iter().any(|it| it.message.contains("is called \"Game.json\"")));
}

#[test]
fn files_or_folders_that_differ_only_in_letter_case_are_a_finding() {
    for [one, other] in [["a/oak.glb", "a/Oak.glb"], ["art/a.png", "Art/b.png"]] {
        assert_eq!(yard().file(one, "").file(other, "").codes(), ["file.case"]);
    }
}
