//! No part of a story is dropped without a word.

use gw_harness::player::Player;
use gw_harness::*;

fn dialogue(draft: Draft, name: &str, fields: Json) -> Draft {
    let file = format!("dialogues/{name}.dialogue.json");
    draft.document(&file, "Dialogue", &format!("dlg.{name}"), fields)
}

fn despawn(who: &str) -> Json {
    json!({ "despawn": { "who": who } })
}

fn crowd(count: u32) -> Draft {
    let round = json!({ "on": "entity.spawned", "steps": [wait("a", 600)] });
    (2..count).fold(yard().timeline("round", round), |draft, index| {
        draft.entity(json!({ "id": format!("folk{index}"), "arch": "arch.folk", "at": [0, 0, 9] }))
    })
}

#[test]
fn a_crowd_leaves_room_for_a_cutscene_and_a_game_may_make_room_for_a_crowd() {
    let play = crowd(40).opening(json!([wait("a", 9)])).after(1);
    assert_eq!((play.is_running("tl.opening"), play.events("timeline.refused").len()), (true, 8));
    let roomy = |limit: u32| crowd(40).edit("game.json", |game| game["maxRuns"] = limit.into());
    assert_eq!(roomy(4096).after(1).events("timeline.refused"), [""; 0]);
    assert_eq!(only(&roomy(4097)).code, "value.range");
}

fn drop_key() -> Json {
    json!({ "spawn": { "arch": "arch.folk", "at": "self", "id": "key" } })
}

fn marens(fields: Json) -> Draft {
    let mut timeline = json!({ "on": "entity.spawned", "where": "event.entity == 'maren'" });
    timeline.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    yard().timeline("hers", timeline)
}

#[test]
fn a_run_remembers_where_its_self_last_stood() {
    let phases = |first: Json| {
        marens(json!({ "steps": [first, wait("b", 30), { "id": "c", "do": [drop_key()] }] }))
    };
    let killed = phases(wait("a", 9)).at_tick(5, json!([despawn("maren")]));
    for draft in [killed, phases(json!({ "id": "a", "do": [despawn("self")] }))] {
        assert_near(draft.after(20).reloaded().run_to(60).pos("key"), [10.0, 0.0, 0.0]);
    }
    let rule = json!({ "on": "entity.despawned", "do": [drop_key()] });
    assert_near(
        yard().rule(rule).at_tick(5, json!([despawn("maren")])).after(5).pos("key"),
        [10.0, 0.0, 0.0],
    );
}

#[test]
fn what_a_dead_foe_leaves_stays_in_its_scene() {
    let travel = |scene: &str| json!([{ "travel": { "scene": scene, "place": "shrine" } }]);
    let mut play = marens(json!({ "steps": [wait("a", 30), { "id": "c", "do": [drop_key()] }] }))
        .scene("cellar", json!({ "places": { "shrine": [0, 0, 0] } }))
        .at_tick(5, json!([despawn("maren")]))
        .at_tick(9, travel("scene.cellar"))
        .at_tick(90, travel("scene.yard"))
        .after(89);
    assert!(play.entity("key").is_none());
    assert_near(play.run_to(130).pos("key"), [10.0, 0.0, 0.0]);
}

#[test]
fn a_dead_foes_round_does_not_repeat() {
    let steps = json!([wait("a", 9), { "id": "b", "do": [add("var.n", 1)] }]);
    let play = marens(json!({ "repeat": true, "steps": steps }))
        .at_tick(15, json!([despawn("maren")]))
        .after(99);
    assert_eq!((play.var("n"), play.is_running("tl.hers")), (json!(2), false));
}

#[test]
fn a_dialogue_that_meets_an_open_one_waits_its_turn_once() {
    let line = |text: &str| json!({ "lines": [{ "id": "a", "text": text }] });
    let open = |id: &str| json!({ "start_dialogue": { "id": id } });
    let draft = dialogue(dialogue(yard(), "a", line("A")), "b", line("B"));
    let draft =
        draft.at_tick(1, json!([open("dlg.a"), open("dlg.b"), open("dlg.a"), open("dlg.b")]));
    let mut play = draft.after(5).reloaded();
    assert!(!play.press_at(10, "confirm").has_control());
    assert_eq!(play.run_to(15).speech().unwrap().text, "B");
    assert!(play.press_at(20, "confirm").has_control());
}

/// Abe stands beside the hero, and walks east at 1 m a second.
fn abe_on_a_round() -> Draft {
    let walk = json!([{ "id": "a", "move": { "who": "abe", "to": [60, 0, 1], "secs": 60 } }]);
    yard().entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] })).steps(walk)
}

#[test]
fn someone_who_is_being_talked_to_stands_still_and_then_walks_on_from_there() {
    let lines = json!({ "on": "entity.used", "lines": [{ "id": "a", "text": "Good day." }] });
    let scene = json!({ "on": "entity.used", "cutscene": true, "steps": [wait("a", 600)] });
    for draft in [dialogue(abe_on_a_round(), "d", lines), abe_on_a_round().timeline("talk", scene)]
    {
        let mut play = draft.play();
        let at = play.press_at(5, "interact").pos("abe");
        assert_eq!(play.run_to(100).reloaded().run_to(200).pos("abe"), at);
        let walked_m = play.press_at(200, "confirm").run_to(260).pos("abe").x - at.x;
        assert!((walked_m - 1.0).abs() < 0.05, "{walked_m}");
    }
}

#[test]
fn a_dialogue_may_itself_send_its_speaker_off() {
    let off = json!({ "steps": [{ "id": "a", "move": { "who": "maren", "to": [20, 0, 0], "secs": 1 } }] });
    let lines =
        json!([{ "id": "a", "who": "maren", "text": "Follow me.", "do": [start("tl.off")] }]);
    let draft =
        dialogue(yard().timeline("off", off), "d", json!({ "on": "game.start", "lines": lines }));
    assert_near(draft.after(90).pos("maren"), [20.0, 0.0, 0.0]);
}

#[test]
fn lines_said_at_once_can_all_be_read() {
    let say = |text: &str| json!({ "id": "line", "say": { "text": text, "secs": 5 } });
    let draft = yard()
        .steps(json!([say("The password is bread.")]))
        .opening(json!([wait("a", 5), say("Halt!")]));
    let mut player = Player::of(draft.play());
    assert!(player.wait(60).sees("The password is bread.") && player.sees("Halt!"));
    assert_eq!(
        [player.report("message"), player.report("otherLines")],
        [json!("Halt!"), json!(["The password is bread."])]
    );
}

#[test]
fn a_timelines_words_show_values_as_they_were_when_they_began() {
    let ask = json!({ "text": "Of {var.n}?", "choices": [{ "id": "a", "text": "All {self.hp}" }] });
    let steps = json!([{ "id": "a", "say": { "text": "{var.n} coins, {{or so}}" } }, { "id": "b", "ask": ask }]);
    let draft =
        marens(json!({ "steps": steps })).edit("game.json", |game| game["format"] = 2.into());
    let mut play = draft.at_tick(5, json!([add("var.n", 12)])).after(9).reloaded();
    assert_eq!(play.run_to(154).line(), Some("0 coins, {or so}"));
    let question = play.run_to(155).reloaded().speech().unwrap();
    assert_eq!(
        (question.text.as_str(), question.answers.unwrap().texts),
        ("Of 12?", vec!["All 5".into()])
    );
}
