//! What can be got to on foot.

use super::*;

/// The door, at x = 10, is in a pen of four walls. The west one is of `arch.way`.
fn pen(way: Json) -> Draft {
    let walls = [
        ("north", [10, 0, -3], [0, 1]),
        ("south", [10, 0, 3], [0, 1]),
        ("east", [13, 0, 0], [1, 0]),
    ];
    let draft = yard_with(&["lever", "door"])
        .arch("wall", json!({ "actor": { "size": [6.3, 0.3], "solid": true } }))
        .arch("way", way)
        .entity(json!({ "id": "way", "arch": "arch.way", "at": [7, 0, 0], "facing": [1, 0] }))
        .edit("scenes/yard.scene.json", |scene| scene["entities"][0]["at"] = json!([3, 0, 0]))
        .rule(using("door", "true", json!([win()])));
    walls.into_iter().fold(draft, |draft, (id, at, facing)| {
        draft.entity(json!({ "id": id, "arch": "arch.wall", "at": at, "facing": facing }))
    })
}

fn gate(solid: &str) -> Json {
    json!({ "actor": { "size": [6.3, 0.3], "solid": solid } })
}

#[test]
fn a_wall_is_in_the_way_and_a_gate_only_while_it_is_shut() {
    assert_eq!(explored(&pen(gate("true"))).unreached[0].kind, "ending");
    assert_proved(&pen(gate("var.n == 0")).rule(using(
        "lever",
        "true",
        json!([set("var.n", "1 - var.n")]),
    )));
    let jammed =
        pen(gate("var.n != 1")).rule(using("lever", "var.n < 2", json!([add("var.n", 1)])));
    assert_eq!(dead_ends(&jammed), ["after using `lever`, `way` can never open"]);
}

#[test]
fn what_is_in_the_way_can_be_cut_only_with_a_blow_that_the_player_has() {
    let hedge = pen(json!({ "props": { "hp": 2 }, "fighter": {}, "actor": { "size": [6.3, 0.3], "solid": true } }))
        .edit("archetypes/hero.arch.json", |hero| hero["fighter"]["blows"][0]["when"] = json!("var.n == 1"));
    assert_eq!(explored(&hedge).unreached[0].kind, "ending");
    assert_proved(&hedge.rule(using("lever", "true", json!([set("var.n", "1")]))));
}

/// A block in a lane of four tiles, with a plate on the third. Walls at its sides leave room to get behind it only from the west.
fn lane() -> Draft {
    let plate =
        json!({ "min": [1.6, 0, 7.6], "max": [2.4, 1, 8.4], "hears": "self.arch == 'arch.block'" });
    let walls =
        [("left", [2, 0, 7], [0, 1]), ("right", [2, 0, 9], [0, 1]), ("back", [4, 0, 8], [1, 0])];
    let draft = with_region(pen(gate("occupants('plate') == 0")), "plate", plate)
        .arch("side", json!({ "actor": { "size": [6, 0.8], "solid": true } }))
        .arch("block", json!({ "pushable": {} }))
        .entity(json!({ "id": "block", "arch": "arch.block", "at": [0, 0, 8] }));
    walls.into_iter().fold(draft, |draft, (id, at, facing)| {
        draft.entity(json!({ "id": id, "arch": "arch.side", "at": at, "facing": facing }))
    })
}

#[test]
fn a_block_that_is_pushed_too_far_is_a_dead_end_unless_it_can_be_put_back() {
    assert_eq!(dead_ends(&lane()), ["after pushing `block` east, `way` can never open"]);
    assert_proved(&lane().rule(using(
        "lever",
        "true",
        json!([{ "place": { "who": "block", "at": [0, 0, 8] } }]),
    )));
}

#[test]
fn a_thing_is_carried_to_a_plate_and_a_follower_is_led_to_one() {
    let plate = |hears: &str| json!({ "min": [-8, 0, -2], "max": [-4, 1, 2], "hears": hears });
    let pot = with_region(pen(gate("occupants('plate') == 0")), "plate", plate("self.id == 'pot'"))
        .arch("pot", json!({ "carriable": {} }))
        .entity(json!({ "id": "pot", "arch": "arch.pot", "at": [0, 0, 5] }));
    assert_proved(&pot);

    let goat = with_region(pen(gate("var.m == 0")), "plate", plate("self.id == 'goat'"))
        .arch("goat", json!({ "usable": true, "actor": { "speed": 10, "follow": { "who": "player", "when": "var.n == 1" } } }))
        .entity(json!({ "id": "goat", "arch": "arch.goat", "at": [0, 0, 5] }))
        .rule(json!({ "on": "region.entered", "do": [set("var.m", "1")] }));
    assert_eq!(explored(&goat).unreached[0].kind, "ending");
    assert_proved(&goat.rule(using("goat", "true", json!([set("var.n", "1")]))));
}

#[test]
fn a_region_that_cannot_be_gone_round_has_its_effect() {
    let trap = |min_z: i32| {
        let region = json!({ "min": [7.5, 0, min_z], "max": [7.6, 2, 3] });
        with_region(pen(gate("false")), "wire", region)
            .rule(json!({ "on": "region.entered", "do": [{ "despawn": { "who": "door" } }] }))
    };
    assert_eq!(explored(&trap(-3)).unreached[0].kind, "ending");
    let found = explored(&trap(1));
    assert_eq!((found.wins.len(), found.dead_ends.len()), (1, 1), "{:?}", found.unknowns);
}

#[test]
fn a_lure_draws_a_follower_only_by_a_way_that_is_open() {
    let lures = json!([{ "who": "door", "when": "var.m == 1", "near": 0.5 }]);
    let goat = pen(gate("var.n == 0"))
        .arch(
            "goat",
            json!({ "actor": { "speed": 10, "follow": { "who": "player" }, "lures": lures } }),
        )
        .entity(json!({ "id": "goat", "arch": "arch.goat", "at": [0, 0, 2] }))
        .entity(json!({ "id": "bell", "arch": "arch.folk", "at": [-5, 0, 0] }))
        .rule(using("bell", "true", json!([set("var.m", "1")])));
    let goat = ending(goat, "var.m == 1 and distance('goat', 'door') < 1");
    assert_eq!(explored(&goat).unreached[0].kind, "ending");
    assert_proved(&goat.rule(using("lever", "true", json!([set("var.n", "1")]))));
}

#[test]
fn a_fallen_foe_lies_for_long_enough_that_the_story_sees_it() {
    let heard = json!({ "on": "actor.defeated", "where": "position(self).x > 1", "do": [win()] });
    assert_proved(
        &yard_with(&[])
            .arch("foe", json!({ "props": { "hp": 1 }, "actor": {}, "fighter": {} }))
            .entity(json!({ "id": "foe", "arch": "arch.foe", "at": [5, 0, 0] }))
            .rule(heard),
    );
}
