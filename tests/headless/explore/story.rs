//! Dialogues, Screens, Timelines, machines and timers.

use gw_proof::Verdict;

use super::*;

const PEDLAR: &str = r#"title: pedlar
on: entity.used
where: self.id == 'pedlar'
---
pedlar: Anything for me? #line:ask
-> Give key <<if has("item.key")>> #line:give
    <<take item.key>>
-> No #line:no
<<if false>>
    pedlar: Never said. #line:never
<<endif>>
===
"#;

fn cellar() -> Draft {
    let door = json!({ "min": [0, 0, 4], "max": [1, 2, 5], "when": "has('item.key')", "door": { "scene": "scene.cellar", "place": "stairs" } });
    with_region(yard_with(&["pedlar"]), "door_cellar", door)
        .scene("cellar", json!({ "play": "actors", "places": { "stairs": [0, 0, 0] } }))
        .rule(json!({ "on": "game.start", "do": [{ "give": { "item": "item.key" } }] }))
        .rule(json!({ "on": "scene.entered", "do": [win()] }))
}

#[test]
fn an_answer_that_gives_the_key_away_is_told_in_the_authors_words() {
    let draft = cellar().file("dialogues/pedlar.yarn", PEDLAR);
    let found = explored(&draft);
    let [dead_end] = &found.dead_ends[..] else { panic!("{found:?}") };
    assert_eq!(
        dead_end.message,
        "after answering \"Give key\" to `pedlar`, `door_cellar` can never open"
    );
    assert_eq!(
        gw_core::count_of(after_tour(&draft, &dead_end.tour).state(), &"item.key".into()),
        0
    );
    assert_eq!(Vec::from_iter(found.unreached.iter().map(|it| &it.id)), ["dlg.pedlar/never"]);
    assert!(found.graph.unwrap().contains("Dead end 1: answering &quot;Give key&quot;"));
    assert_proved(
        &cellar()
            .file("dialogues/pedlar.yarn", PEDLAR.replace("<<take item.key>>", "pedlar: Keep it.")),
    );
}

fn shop(coins: u32) -> Draft {
    let ware = |id: &str, gets: Json| json!({ "id": id, "button": { "text": id, "enabled": "var.n >= 2", "do": [add("var.n", -2), gets] } });
    let wares = [
        ware("key", json!({ "give": { "item": "item.key" } })),
        ware("hat", set("var.word", "'hat'")),
    ];
    let screen = json!({ "modal": true, "on": "entity.used", "where": "self.id == 'stall' and var.word == ''", "elements": wares });
    yard_with(&["stall", "chest"])
        .edit("game.json", |game| game["vars"]["n"] = json!(coins))
        .document("screens/shop.screen.json", "Screen", "screen.shop", screen)
        .rule(using("chest", "has('item.key')", json!([win()])))
}

#[test]
fn a_shop_can_be_left_with_nothing_to_pay_for_what_is_needed() {
    let found = dead_ends(&shop(2));
    assert!(
        found.iter().any(|it| it.starts_with("after pressing `hat` in screen.shop")),
        "{found:?}"
    );
}

fn cutscene(on: &str, steps: Json) -> Json {
    json!({ "on": "entity.used", "where": on, "once": true, "cutscene": true, "steps": steps })
}

#[test]
fn it_lists_what_nothing_reaches_and_the_cutscenes_that_come_in_either_order() {
    let count = || json!([wait("look", 30), { "id": "count", "do": [add("var.n", 1)] }]);
    let stages = json!([{ "id": "begun" }, { "id": "beyond", "when": "var.n > 3" }]);
    let draft = yard_with(&["a", "b", "c"])
        .timeline("a", cutscene("self.id == 'a'", count()))
        .timeline("b", cutscene("self.id == 'b'", count()))
        .timeline(
            "last",
            cutscene("self.id == 'c' and var.n == 2", json!([{ "id": "win", "do": [win()] }])),
        )
        .timeline("never", cutscene("var.n == 3", count()))
        .document(
            "quests/all.quest.json",
            "Quest",
            "quest.all",
            json!({ "name": "All", "stages": stages }),
        );
    let found = assert_proved(&draft);
    let unreached =
        Vec::from_iter(found.unreached.iter().map(|it| format!("{} {}", it.kind, it.id)));
    assert_eq!(unreached, ["cutscene tl.never", "stage quest.all/beyond", "item item.key"]);
    assert_eq!(found.either_order, [["tl.a".into(), "tl.b".into()]]);

    let hopeless =
        explored(&draft.edit("game.json", |game| game["endings"]["secret"] = json!("var.n == 3")));
    assert_eq!(
        (hopeless.verdict(), hopeless.unreached[0].id.as_str()),
        (Verdict::Flawed, "secret")
    );
}

#[test]
fn a_race_against_a_timer_goes_either_way() {
    let race = |is_once: bool| {
        let mut start =
            using("lever", "true", json!([{ "start_timer": { "id": "door", "secs": 5 } }]));
        start["once"] = json!(is_once);
        yard_with(&["lever", "door"]).rule(start).rule(using(
            "door",
            "timer_running('door')",
            json!([win()]),
        ))
    };
    assert_proved(&race(false));
    assert_eq!(
        dead_ends(&race(true)),
        ["after letting the timer `door` run out, the game can never go on by using `door`"]
    );
}

#[test]
fn so_does_a_race_against_a_timeline() {
    let race = |is_once: bool| {
        let steps = json!([{ "id": "open", "do": [set("var.n", "1")] }, wait("while", 200), { "id": "shut", "do": [set("var.n", "0")] }]);
        yard_with(&["lever", "door"])
            .timeline("door", json!({ "on": "entity.used", "where": "self.id == 'lever'", "once": is_once, "steps": steps }))
            .rule(using("door", "var.n == 1", json!([win()])))
    };
    assert_proved(&race(false));
    assert_eq!(dead_ends(&race(true)).len(), 1);
}

/// The fatal move writes a var that a machine polls, but only in a state that the first look never has it in.
#[test]
fn a_move_depends_on_whatever_polls_what_it_changes() {
    let states = json!({
        "safe": { "transitions": [{ "on": "entity.used", "to": "armed" }] },
        "armed": { "transitions": [{ "on": "entity.used", "to": "safe" }, { "where": "var.m == 1 and var.n == 1", "to": "sprung" }] },
        "sprung": { "enter": [{ "despawn": { "who": "door" } }] },
    });
    let draft = yard_with(&["one", "two", "door"])
        .document(
            "machines/trap.machine.json",
            "StateMachine",
            "sm.trap",
            json!({ "initial": "safe", "states": states }),
        )
        .arch("trap", json!({ "usable": true, "machine": "sm.trap" }))
        .entity(json!({ "id": "trap", "arch": "arch.trap", "at": [-5, 0, 0] }))
        .rule(using("one", "true", json!([set("var.m", "1 - var.m")])))
        .rule(using("two", "true", json!([set("var.n", "1 - var.n")])))
        .rule(using("door", "true", json!([win()])));
    let mut found = dead_ends(&draft);
    found.sort();
    let moves = Vec::from_iter(found.iter().map(|it| it.split(',').next().unwrap()));
    assert_eq!(moves, ["after using `one`", "after using `trap`", "after using `two`"]);
}

#[test]
fn the_end_of_the_game_is_a_dead_end_unless_it_is_an_ending() {
    let draft = yard_with(&["door", "cliff"])
        .rule(using("door", "true", json!([win(), { "end_game": {} }])))
        .rule(using("cliff", "true", json!([set("var.n", "1"), { "end_game": {} }])));
    assert_eq!(dead_ends(&draft), ["after using `cliff`, the player can do nothing more"]);
    assert_eq!(
        assert_proved(
            &draft.edit("game.json", |game| game["endings"]["fell"] = json!("var.n == 1"))
        )
        .wins
        .len(),
        2
    );
}

#[test]
fn each_of_the_lines_that_take_turns_is_tried() {
    let yarn = "title: sage\non: entity.used\nwhere: self.id == 'sage'\n---\n=> sage: Hm.\n=> sage: Aha.\n    <<set $flag to true>>\n===\n";
    assert_proved(&yard_with(&["sage"]).file("dialogues/sage.yarn", yarn));
}

#[test]
fn what_waits_for_the_player_to_come_near_is_gone_up_to() {
    let steps = json!([{ "id": "near", "until": { "cond": "distance(player, 'thief') < 2" } }, { "id": "caught", "do": [win()] }]);
    assert_proved(
        &yard_with(&["well", "thief"])
            .timeline("chase", json!({ "on": "game.start", "steps": steps })),
    );
}

#[test]
fn an_item_is_used_on_something_from_a_screen() {
    let list = json!({ "id": "bag", "list": { "of": "items", "do": [{ "use_item": { "item": "row" } }, { "close_screen": {} }] } });
    let bag = json!({ "modal": true, "on": "input.pressed", "where": "event.action == 'bag'", "elements": [list] });
    let draft = yard_with(&["well", "chest"])
        .input(json!({ "bag": ["key:Tab", "pad:North"] }))
        .document("screens/bag.screen.json", "Screen", "screen.bag", bag)
        .rule(json!({ "on": "game.start", "do": [{ "give": { "item": "item.key" } }] }))
        .rule(json!({ "on": "item.used", "where": "self.id == 'chest'", "do": [win()] }));
    assert_proved(&draft);
    let lost = draft.rule(json!({ "on": "item.used", "where": "self.id == 'well'", "do": [{ "take": { "item": "item.key" } }] }));
    assert_eq!(dead_ends(&lost).len(), 1);
}

#[test]
fn each_answer_of_a_menu_depends_on_its_own_condition_alone() {
    let asks = (0..12).map(|it| format!("-> Ask {it}. <<once>>\n    <<jump menu>>\n"));
    let menu = format!(
        "title: menu\non: entity.used\n---\nsage: Well?\n-> Bye.\n{}-> Help. <<if $n == 1>>\n    <<set $flag to true>>\n===\n",
        String::from_iter(asks)
    );
    let draft = yard_with(&["sage"]).file("dialogues/sage.yarn", menu);
    assert_eq!(explored(&draft).unreached[0].kind, "ending");
    let found = assert_proved(&draft.edit("game.json", |game| game["vars"]["n"] = json!(1)));
    assert!(found.states > Some(4096.0) && found.trials < 200, "{found:?}");
}
