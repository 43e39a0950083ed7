//! What expressions give, and when they give no value.

use gw_harness::*;

/// Sets `var` to `expression` on tick 3, for Maren with the hero as target. `None` is no value.
fn value_of(var: &str, expression: &str) -> Option<Json> {
    let rung = json!({ "emit": { "event": "rung", "fields": { "times": "2" }, "target": "hero" } });
    let untouched = |first: Json| {
        let draft = yard()
            .edit("game.json", |game| game["vars"][var] = first)
            .timeline("go", json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": [
                { "id": "a", "wait": { "ticks": 2 } }, { "id": "b", "do": [rung] }, { "id": "c", "wait": { "ticks": 9 } }] }))
            .rule(json!({ "on": "pong", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero", "id": "ghost" } }] }))
            .rule(json!({ "on": "rung", "do": [set(&format!("var.{var}"), expression)] }));
        draft.after(3).var(var)
    };
    let [one, other] = match var {
        "n" => [json!(1234), json!(4321)],
        "flag" => [json!(true), json!(false)],
        _ => [json!("one"), json!("other")],
    };
    Some(untouched(one)).filter(|value| *value == untouched(other))
}

#[test]
fn numbers_follow_the_usual_precedence() {
    let table = [
        ("1 + 2 * 3", json!(7)),
        ("(1 + 2) * 3", json!(9)),
        ("10 - 4 - 3", json!(3)),
        ("12 / 4 / 2", json!(1.5)),
        ("-2 * -3 - -1", json!(7)),
        ("17 % 5 + 5.5 % 2", json!(3.5)),
        ("-7 % 3", json!(-1)),
        ("4294967295 % 10 + 4294967297 % 4294967296 + 7 % -4", json!(9)),
        (".5 + 1e2 + 25e-2", json!(100.75)),
        ("0.1 + 0.2", json!(0.1 + 0.2)),
        ("min(3, 1, 2) + max(4, 9) * abs(-2) + floor(-0.5)", json!(18)),
        ("tune.price + game.tick + event.times", json!(12)),
        ("self.hp * 100 + target.hp * 10 + player.hp + entity('maren').hp", json!(538)),
    ];
    for (expression, value) in table {
        assert_eq!(value_of("n", expression), Some(value), "{expression}");
    }
}

#[test]
fn comparisons_and_logic_give_booleans() {
    let table = [
        ("1 < 2 and 2 <= 2 and 3 > 2 and 3 >= 3", true),
        ("2 < 2 or 3 <= 2 or 2 > 2 or 2 >= 3", false),
        ("'a' == 'a' and 'a' != 'b' and true != false", true),
        ("true or false and false", true),
        ("not 1 == 2", true),
        ("not true or true", true),
        ("exists(self) and exists('maren') and exists(player) and not exists('ghost')", true),
        ("timeline_running('tl.go') and has_control() and not cutscene()", true),
    ];
    for (expression, value) in table {
        assert_eq!(value_of("flag", expression), Some(json!(value)), "{expression}");
    }
}

#[test]
fn text_comes_from_quotes_ids_and_the_scene() {
    let table = [
        ("'Ёж {1} \"x\"'", "Ёж {1} \"x\""),
        ("self.id", "maren"),
        ("target.arch", "arch.hero"),
        ("game.scene", "scene.yard"),
    ];
    for (expression, value) in table {
        assert_eq!(value_of("word", expression), Some(json!(value)), "{expression}");
    }
}

#[test]
fn a_missing_entity_or_field_a_zero_divisor_and_an_overflow_have_no_value() {
    for expression in
        ["entity('ghost').hp", "1 / 0", "0 / 0", "1 % 0", "min(1, 1 / 0)", "1e308 * 10"]
    {
        assert_eq!(value_of("n", expression), None, "{expression}");
    }
    assert_eq!(value_of("word", "event.bell"), None);
}

#[test]
fn and_and_or_short_circuit_and_otherwise_pass_no_value_on() {
    assert_eq!(value_of("flag", "false and 1 / 0 > 1"), Some(json!(false)));
    assert_eq!(value_of("flag", "true or 1 / 0 > 1"), Some(json!(true)));
    for expression in ["true and 1 / 0 > 1", "1 / 0 > 1 or true", "not 1 / 0 > 1"] {
        assert_eq!(value_of("flag", expression), None, "{expression}");
    }
}

#[test]
fn a_where_with_no_value_is_false() {
    let play = yard()
        .rule(json!({ "on": "tick", "where": "not self.hp > 9", "do": [add("var.n", 1)] }))
        .timeline("a", json!({ "on": "tick", "where": "not self.hp > 9", "steps": [] }))
        .after(3);
    assert_eq!((play.var("n"), play.events("timeline").len()), (json!(0), 0));
}

#[test]
fn negative_zero_hashes_as_zero() {
    let after = |expression| yard().at_tick(1, json!([set("var.n", expression)])).after(1).hash();
    assert_eq!(after("-1 * 0"), after("0"));
}
