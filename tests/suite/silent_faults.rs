//! Documents that are well formed, and would just not do what they say.

use gw_sim::{Finding, Severity};

use crate::harness::*;
use crate::upgrading::{fixed, fixed_json};

/// The one finding of `draft`: an error now, but in format 1 a warning that `gw fix` mends.
#[track_caller]
fn new_error(draft: &Draft) -> Finding {
    let (older, present) = (only(draft), only(&draft.clone().in_present_format()));
    assert_eq!((older.severity, present.severity), (Severity::Warning, Severity::Error));
    assert_eq!((older.code, older.line), (present.code, present.line));
    assert!(older.upgrade.is_some() && present.upgrade.is_none());
    present
}

fn dialogue(lines: Json) -> Draft {
    let fields = json!({ "on": "ping", "lines": lines });
    yard().document("dialogues/x.dialogue.json", "Dialogue", "dlg.x", fields)
}

/// A game with an id of every kind.
fn furnished() -> Draft {
    let choices = |id: &str| json!([{ "id": id, "text": "Yes" }]);
    let machine = json!({ "initial": "shut", "states": { "shut": {} } });
    let spawn = json!({ "spawn": { "arch": "arch.folk", "at": "shrine", "id": "ghost" } });
    dialogue(json!([{ "id": "greeting", "text": "Well?", "choices": choices("accuse") }]))
        .document("machines/x.machine.json", "StateMachine", "sm.x", machine)
        .steps(json!([
            { "id": "summon", "do": [spawn] },
            { "id": "query", "ask": { "text": "Well?", "choices": choices("agree") } },
        ]))
        .arch("wolf", json!({ "actor": {}, "fighter": { "blows": [{ "name": "bite" }] } }))
        .edit("scenes/yard.scene.json", |scene| {
            scene["regions"] = json!({ "door": { "min": [5, 0, 5], "max": [6, 2, 6] } });
        })
}

#[test]
fn text_that_is_compared_with_an_id_must_be_one() {
    for (on, value, id) in [
        ("entity.used", "self.id", "maren"),
        ("entity.used", "entity('hero').id", "ghost"),
        ("entity.used", "target.arch", "arch.folk"),
        ("entity.spawned", "event.entity", "maren"),
        ("actor.defeated", "event.arch", "arch.wolf"),
        ("actor.swung", "event.blow", "bite"),
        ("ui.message", "event.who", "maren"),
        ("tick", "game.scene", "scene.yard"),
        ("scene.entered", "event.from", "scene.yard"),
        ("region.left", "event.region", "door"),
        ("tick", "state(player)", "shut"),
        ("state.entered", "event.state", "shut"),
        ("timeline.done", "event.id", "tl.main"),
        ("timeline.step", "event.step", "summon"),
        ("dialogue.done", "event.id", "dlg.x"),
        ("choice.made", "event.id", "tl.main"),
        ("choice.made", "event.at", "greeting"),
        ("choice.made", "event.at", "query"),
        ("choice.made", "event.choice", "accuse"),
        ("choice.made", "event.choice", "agree"),
    ] {
        let asking = |text: String| furnished().rule(json!({ "on": on, "where": text, "do": [] }));
        assert_eq!(asking(format!("{value} == '{id}' or {value} == ''")).codes(), [""; 0]);
        let found = new_error(&asking(format!("not ('{id}x' != {value})")));
        assert_eq!(
            (found.code, found.fix),
            ("id.unknown", Some(format!("did you mean \"{id}\"?")))
        );
    }
}

#[test]
fn an_id_of_another_kind_will_not_do_and_one_made_in_play_will() {
    let asking = |text| furnished().rule(json!({ "on": "rung", "where": text, "do": [] }));
    for text in ["self.id == 'shrine'", "self.id == 'player'", "self.arch == 'folk'"] {
        assert_eq!(new_error(&asking(text)).code, "id.unknown");
    }
    assert_eq!(asking("self.id == 'folk#2' or event.bell == 'big'").codes(), [""; 0]);
    let fixed = fixed_json(&asking("var.flag or self.id == 'odlie'"), "rules/main.rules.json");
    assert_eq!(fixed["rules"][0]["where"], "var.flag or self.id == ''");
}

#[test]
fn a_field_of_the_games_own_event_is_an_id_if_it_is_only_ever_given_one() {
    let ring = |bell: &str| json!([{ "emit": { "event": "rung", "fields": { "bell": bell } } }]);
    let asking = |text| {
        yard().rule(json!({ "on": "rung", "where": text, "do": [] })).at_tick(1, ring("self.id"))
    };
    assert_eq!(asking("event.bell == 'maren'").codes(), [""; 0]);
    let misspelt = asking("event.bell == 'marren'");
    assert_eq!(new_error(&misspelt).code, "id.unknown");
    assert_eq!(misspelt.at_tick(2, ring("var.word")).codes(), [""; 0]);
}

#[test]
fn a_line_that_nothing_leads_to_is_an_error_unless_it_is_switched_off() {
    let choice = |when: Json| json!([{ "id": "a", "text": "A", "goto": "end", "when": when }]);
    let after = |first: Json, when: Json| dialogue(json!([first, { "id": "last", "when": when }]));
    for (first, when, mended) in [
        (json!({ "id": "first", "goto": "end" }), Json::Null, json!(false)),
        (
            json!({ "id": "first", "choices": choice(Json::Null) }),
            json!("var.flag"),
            json!("false and (var.flag)"),
        ),
    ] {
        let draft = after(first, when);
        assert_eq!(new_error(&draft).code, "dialogue.unreached-line");
        assert_eq!(fixed_json(&draft, "dialogues/x.dialogue.json")["lines"][1]["when"], mended);
    }
    for first in [
        json!({ "id": "first", "goto": "end", "when": "var.flag" }),
        json!({ "id": "first", "choices": choice(json!("var.flag")) }),
    ] {
        assert_eq!(after(first, Json::Null).codes(), [""; 0]);
    }
    let ring = json!([{ "id": "a", "goto": "end" }, { "id": "b" }, { "id": "c", "goto": "b" }]);
    assert_eq!(dialogue(ring.clone()).codes(), ["dialogue.unreached-line"; 2]);
    assert_eq!(fixed_json(&dialogue(ring), "dialogues/x.dialogue.json")["lines"][2]["when"], false);
}

#[test]
fn a_where_needs_an_on_and_a_dialogue_something_to_open_it() {
    let unheard = json!({ "where": "var.flag", "lines": [{ "id": "a" }] });
    let unopened = yard().document("dialogues/x.dialogue.json", "Dialogue", "dlg.x", unheard);
    assert!(unopened.codes().contains(&"dialogue.never-started"));
    let opened = unopened.at_tick(1, json!([{ "start_dialogue": { "id": "dlg.x" } }]));
    let timeline = yard().timeline("x", json!({ "where": "var.flag", "steps": [] }));
    for draft in [opened, timeline.at_tick(1, json!([start("tl.x")]))] {
        assert_eq!(new_error(&draft).code, "where.without-on");
        fixed(&draft);
    }
}

#[test]
fn a_path_that_may_differ_must_lead_somewhere() {
    let allowing = |paths: Json| {
        furnished().edit("game.json", |game| game["verify"] = json!({ "mayDiffer": paths }))
    };
    let sound = json!([
        "scene",
        "var",
        "entities",
        "entities.ghost.pos",
        "entities.wolf",
        "entities.wolf#2.props.hp",
        "scenes.scene.yard.maren",
        "runs.tl",
        "runs.tl.main@hero",
        "once.tl.main",
        "machines.hero",
    ]);
    assert_eq!(allowing(sound).codes(), [""; 0]);
    for (path, meant) in [
        ("entites.maren", "entities"),
        ("entities.marren.pos", "maren"),
        ("entities.maren.position", "pos"),
        ("entities.maren.props.hq", "hp"),
        ("scenes.scene.yrad.maren", "scene.yard"),
        ("started.tl.mian@hero", "tl.main"),
        ("runs.tl.main@heor", "hero"),
    ] {
        let fix = new_error(&allowing(json!([path]))).fix;
        assert_eq!(fix, Some(format!("did you mean \"{meant}\"?")));
    }
    let fixed = fixed_json(&allowing(json!(["a", "scene", "b", "c"])), "game.json");
    assert_eq!(fixed["verify"]["mayDiffer"], json!(["scene"]));
}

#[test]
fn nothing_may_be_called_by_a_word_that_means_another() {
    for word in ["self", "target", "player"] {
        let entity = yard().entity(json!({ "id": word, "arch": "arch.folk", "at": [1, 0, 0] }));
        let spawn = json!([{ "spawn": { "arch": "arch.folk", "at": "hero", "id": word } }]);
        let place = yard().scene("x", json!({ "places": { word: [0, 0, 0] } }));
        for draft in [entity, yard().at_tick(1, spawn), place] {
            assert_eq!(new_error(&draft).code, "name.hidden");
        }
    }
    let hero = json!({ "entities": [{ "id": "player", "arch": "arch.hero", "at": [0, 0, 0] }] });
    assert_eq!(yard().scene("x", hero).codes(), [""; 0]);
}

#[test]
fn a_hidden_name_is_renamed_wherever_it_is_a_name() {
    let rule = |name: &str| {
        let travel = json!({ "travel": { "scene": "scene.x", "place": name } });
        let despawn = json!({ "despawn": { "who": "target" } });
        let condition = format!("self.id == '{name}' and exists('target')");
        json!({ "id": "a", "on": "entity.used", "where": condition, "do": [travel, despawn] })
    };
    let draft = (yard().entity(json!({ "id": "target", "arch": "arch.folk", "at": [1, 0, 0] })))
        .scene("x", json!({ "places": { "target": [0, 0, 0], "target_1": [1, 0, 0] } }))
        .rule(rule("target"));
    assert_eq!(
        draft.after(1).sim.state().entities().iter().last().unwrap().id().as_str(),
        "target"
    );
    assert_eq!(fixed_json(&draft, "rules/main.rules.json")["rules"][0], rule("target_2"));
    assert_eq!(fixed_json(&draft, "scenes/yard.scene.json")["entities"][2]["id"], "target_2");
}

#[test]
fn a_document_in_the_wrong_place_is_moved_and_replaces_nothing() {
    let rules = |id: &str| {
        let rule = json!({ "id": "a", "on": "game.start", "do": [add("var.n", 1)] });
        json!({ "kind": "RuleSet", "id": id, "rules": [rule] }).to_string()
    };
    let retired = yard().file("old/x.rules.json", rules("rules.x"));
    assert_eq!(new_error(&retired).code, "document.misplaced");

    let draft = (retired.file("rules/X.rules.json", rules("rules.y")))
        .file("up.json", rules("rules.../../up"));
    assert_eq!(draft.after(1).var("n"), 3);
    let mut files = fixed(&draft);
    files.retain(|_, bytes| bytes.starts_with(br#"{"kind":"RuleSet""#));
    let names: Vec<_> = files.keys().collect();
    assert_eq!(names, ["rules/X.rules.json", "rules/______up.rules.json", "rules/x-2.rules.json"]);
    assert_eq!(files["rules/x-2.rules.json"], rules("rules.x").as_bytes());

    let twins = yard().file("rules/A.rules.json", rules("rules.a"));
    assert_eq!(new_error(&twins.file("rules/a.rules.json", rules("rules.b"))).code, "file.case");
}

#[test]
fn an_input_map_cannot_lock_a_player_out() {
    for (actions, action, mended) in [
        (json!({ "confirm": [] }), "confirm", json!(["key:Enter", "pad:South"])),
        (json!({ "pause": ["key:KeyP"] }), "pause", json!(["key:KeyP", "pad:Start"])),
        (json!({ "jump": ["pad:East"] }), "jump", json!(["pad:East", "key:Space"])),
        (
            json!({ "skip": ["key:Escape", "pad:East"] }),
            "skip",
            json!(["key:Escape", "pad:East", "key:Enter"]),
        ),
        (json!({ "up": [], "jump": ["key:KeyW", "pad:South"] }), "up", json!(["key:ArrowUp"])),
        (
            json!({ "pause": ["key:Enter", "pad:Start"] }),
            "confirm",
            json!(["key:Enter", "pad:South", "key:KeyB"]),
        ),
    ] {
        let draft = yard().input(actions);
        assert_eq!(new_error(&draft).code, "input.lock-out");
        assert_eq!(fixed_json(&draft, "input/main.input.json")["actions"][action], mended);

        let play = draft.play();
        let read = gw_app::Binding::all_for(
            play.sim.game(),
            play.sim.game().input_action(action).unwrap(),
        );
        assert_eq!(read.iter().map(ToString::to_string).collect::<Json>(), mended);
    }
    let harmless = json!({ "attack": [], "cancel": ["key:Escape"], "left": ["key:KeyQ"] });
    assert_eq!(yard().input(harmless).codes(), [""; 0]);
}

#[test]
fn an_action_that_no_kit_reads_is_reported() {
    struct Waving;
    impl gw_sim::Kit for Waving {
        const ID: &str = "kit.waving";

        fn register(kit: &mut gw_sim::Registry) {
            kit.reads_input("wave");
        }
    }
    let found = only(&yard().input(json!({ "atack": ["key:KeyQ"] })));
    assert_eq!((found.code, found.fix), ("input.unread", Some("did you mean \"attack\"?".into())));
    assert_eq!(yard().kit::<Waving>().input(json!({ "wave": ["key:KeyQ"] })).codes(), [""; 0]);
}
