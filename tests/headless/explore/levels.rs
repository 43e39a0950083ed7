//! What a platformer's body can get to.

use gw_harness::platformer::{level, with_body};

use super::*;

/// It is won by the seed.
fn seed_in(drawing: &str) -> Draft {
    ending(level(drawing), "player.seeds == 1")
}

/// The seed is on the hero's own floor. A pit 6 m deep lies the other way.
fn pit(floor: &str) -> Draft {
    let wall = "########....#";
    seed_in(
        &[
            "#...........#",
            "#.s..H......#",
            wall,
            wall,
            wall,
            wall,
            wall,
            &format!("########{floor}#"),
            "#############",
        ]
        .join(" "),
    )
}

#[test]
fn a_drop_that_cannot_be_climbed_again_is_one_way() {
    let found = dead_ends(&pit("...."));
    assert!(matches!(&found[..], [it] if it.starts_with("after going to [")), "{found:?}");
}

#[test]
fn a_pit_with_spikes_in_it_is_left_by_defeat() {
    assert_proved(&pit("..^^"));
}

#[test]
fn a_move_counts_only_while_the_body_has_it() {
    let with = |moves: Json| with_body(pit("...."), moves);
    assert_proved(&with(json!({ "jump": { "airJumps": 2 } })));
    assert_proved(&with(json!({ "wall": {} })));
    assert_eq!(
        dead_ends(&with(json!({ "jump": { "airJumps": 2, "airJumpsWhen": "var.flag" } }))).len(),
        1
    );
}

#[test]
fn a_gap_is_crossed_only_if_a_jump_can() {
    let across = |width: usize| {
        let gap = ".".repeat(width);
        seed_in(&format!("....{gap}.... ....{gap}.... .H..{gap}..s. ####{gap}####"))
    };
    assert_proved(&across(4));
    assert_eq!(explored(&across(12)).unreached[0].kind, "ending");
}

#[test]
fn a_ladder_and_a_moving_ledge_are_ways_up() {
    let tower = |way: &str| {
        let row = |middle: &str| format!("#..{middle}...###");
        let rows = [
            row(".").replace("###", ".s#"),
            row(way),
            row(way),
            row(way),
            row(way),
            row(way),
            row(way).replacen("..", "H.", 1),
        ];
        seed_in(&format!("#........# {} ##########", rows.join(" ")))
    };
    assert_eq!(explored(&tower(".")).unreached[0].kind, "ending");
    assert_proved(&with_body(tower("|"), json!({ "ladder": {} })));
    let lift = tower(".")
        .arch("lift", json!({ "ledge": { "by": [0, 5] } }))
        .entity(json!({ "id": "lift", "arch": "arch.lift", "at": [5, 2, 0] }));
    assert_proved(&lift);
}

#[test]
fn a_spring_is_a_way_up() {
    let cap = |spring: u32| {
        pit("....")
            .arch(
                "cap",
                json!({ "ledge": { "by": [0, 0], "width": 1, "height": 0.5, "spring": spring } }),
            )
            .entity(json!({ "id": "cap", "arch": "arch.cap", "at": [9, 2, 0] }))
    };
    assert_eq!(dead_ends(&cap(0)).len(), 1);
    assert_proved(&cap(30));
}

/// Too wide to jump, unless a plank is spawned half way.
fn chasm() -> Draft {
    let gap = ".".repeat(12);
    seed_in(&format!("....{gap}.... ....{gap}.... .H..{gap}..s. ####{gap}####"))
        .arch("plank", json!({ "ledge": { "by": [0, 0], "width": 4 } }))
        .arch("lever", json!({ "usable": true }))
}

#[test]
fn a_ledge_that_is_spawned_can_be_stood_on_only_once_it_is_there() {
    let with_lever_at = |x: u32| {
        let plank = json!({ "spawn": { "arch": "arch.plank", "at": [10, 1, 0], "id": "plank" } });
        (chasm().entity(json!({ "id": "lever", "arch": "arch.lever", "at": [x, 1, 0] })))
            .rule(json!({ "on": "entity.used", "once": true, "do": [plank] }))
    };
    assert_proved(&with_lever_at(2));
    assert_eq!(explored(&with_lever_at(19)).unreached[0].kind, "ending");
}

#[test]
fn a_body_in_the_air_comes_down() {
    let rock = ending(level(".u.. .... .... .... ...H ####"), "var.flag")
        .rule(json!({ "on": "body.landed", "where": "self.id == 'burr'", "do": [win()] }));
    assert_proved(&rock);
}

#[test]
fn either_of_two_ledges_that_are_spawned_in_one_place_will_do() {
    assert_proved(&[("near", 1), ("far", 3)].into_iter().fold(chasm(), |draft, (id, x)| {
        let plank = json!({ "spawn": { "arch": "arch.plank", "at": [10, 1, 0] } });
        (draft.entity(json!({ "id": id, "arch": "arch.lever", "at": [x, 1, 0] }))).rule(using(
            id,
            "not var.flag",
            json!([win(), plank]),
        ))
    }));
}
