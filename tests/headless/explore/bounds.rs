//! It never claims more than it knows.

use gw_proof::{ExploreOptions, Verdict, explore};
use gw_sim::{Kit, Registry, Stage};

use super::*;

fn door(condition: &str) -> Draft {
    yard_with(&["bell", "door"]).rule(using("door", condition, json!([win()])))
}

#[test]
fn a_game_with_no_endings_is_told_how_to_declare_them() {
    assert!(unknowns(&yard()).contains(r#"add "endings": {"#));
}

#[test]
fn a_counter_with_no_bound_matters_only_if_something_asks_after_it() {
    let ringing = |condition| door(condition).rule(using("bell", "true", json!([add("var.n", 1)])));
    assert_proved(&ringing("true"));
    assert_eq!(unknowns(&ringing("var.n >= 2")), "var.n has no bound");
    assert_proved(&door("true").rule(json!({ "on": "tick", "do": [add("var.n", 1)] })));
}

#[test]
fn a_count_that_is_raised_and_then_asked_in_one_move_is_followed() {
    let lamps = ["a", "b", "c"].into_iter().fold(yard_with(&["a", "b", "c"]), |draft, id| {
        let lit = json!([add("var.n", 1), { "despawn": { "who": "self" } }]);
        draft.rule(using(id, "true", lit))
    });
    assert_proved(
        &lamps.rule(json!({ "on": "entity.despawned", "where": "var.n == 3", "do": [win()] })),
    );
}

/// Twenty coins lie about, and the door is opened by `condition`. The bell rings only for ten.
fn purse(condition: &str) -> Draft {
    let draft = door(condition)
        .arch("coin", json!({ "loot": { "prop": "coins" } }))
        .edit("archetypes/hero.arch.json", |hero| hero["props"]["coins"] = json!(0))
        .rule(using("bell", "player.coins >= 10", json!([set("var.m", "1")])));
    (0..20).fold(draft, |draft, coin| {
        draft.entity(
            json!({ "id": format!("coin{coin}"), "arch": "arch.coin", "at": [2 * coin, 0, 4] }),
        )
    })
}

#[test]
fn a_purse_is_counted_only_if_an_ending_depends_on_it() {
    let (free, dear) = (assert_proved(&purse("true")), assert_proved(&purse("var.m == 1")));
    assert!(
        free.states < Some(100.0) && dear.states > Some(1e6),
        "{:?} {:?}",
        free.states,
        dear.states
    );
    // What the purse can buy is still looked into.
    assert_eq!(dead_ends(&purse("var.m == 0")).len(), 1);
    assert_eq!(explored(&purse("player.coins > 20")).unreached[0].kind, "ending");
}

#[test]
fn a_trap_that_takes_more_coins_than_there_are_is_no_dead_end() {
    let trap = using("bell", "player.coins > 20", json!([{ "despawn": { "who": "door" } }]));
    assert_proved(&purse("true").rule(trap));
}

#[test]
fn a_random_number_and_the_clock_are_not_modelled() {
    assert!(unknowns(&door("random() < 0.5")).contains("draws a random number"));
    assert!(unknowns(&door("game.tick < 600")).contains("game.tick"));
}

#[test]
fn a_dead_end_is_still_found_beside_what_is_not_modelled() {
    let draft = door("var.m == 0")
        .rule(using("bell", "var.m == 0 and var.n == 0", json!([set("var.m", "1")])))
        .entity(json!({ "id": "die", "arch": "arch.folk", "at": [-5, 0, 0] }))
        .rule(using("die", "var.m == 0", json!([set("var.n", "floor(random() * 6)")])));
    let found = explored(&draft);
    assert_eq!(
        (found.verdict(), found.dead_ends.len(), found.unknowns.len()),
        (Verdict::Flawed, 1, 1)
    );
}

#[test]
fn a_search_that_is_cut_short_says_by_what() {
    let game = door("true").play().sim.game().clone();
    let reason = |change: fn(&mut ExploreOptions<'_>)| {
        let mut options = ExploreOptions::default();
        change(&mut options);
        let found = explore(&game, &options);
        assert_eq!((found.verdict(), found.states), (Verdict::Unknown, None));
        found.unknowns.concat()
    };
    assert!(reason(|it| it.max_trials = 2).contains("bound of 2 states"));
    assert!(reason(|it| it.max_set_bytes = 1).contains("bound of memory"));
    assert!(reason(|it| it.watcher = Some(&|_| false)).contains("bound of time"));
}

struct Secretive;

impl Kit for Secretive {
    const ID: &str = "kit.secretive";

    fn register(kit: &mut Registry) {
        kit.system(Stage::Play, |_, _| {});
    }
}

#[test]
fn a_kit_that_does_not_say_what_it_does_keeps_a_game_from_being_proved() {
    assert_eq!(
        unknowns(&door("true").kit::<Secretive>()),
        "kit.secretive does not say what its state and its moves are"
    );
    let shot = door("true").rule(json!({ "on": "projectile.hit", "do": [add("var.n", 1)] }));
    assert!(unknowns(&shot).contains("hears projectile.hit"));
}

/// The search lets the player win any race, but no bot wins this one.
#[test]
fn a_finding_that_the_bots_cannot_play_is_not_claimed() {
    let race = door("timer_running('door')").rule(using(
        "bell",
        "true",
        json!([{ "start_timer": { "id": "door", "secs": 0.05 } }]),
    ));
    assert!(
        unknowns(&race)
            .starts_with("the bots could not play to the ending `end`: using `door` failed")
    );
}

#[test]
fn two_searches_find_the_same() {
    let draft = door("var.n == 1").rule(using("bell", "var.n < 2", json!([add("var.n", 1)])));
    assert_eq!(explored(&draft), explored(&draft));
}

#[test]
fn what_no_ending_depends_on_is_not_followed_in_a_large_game() {
    let draft = (0..8).fold(door("var.m == 1"), |draft, number| {
        let (id, var) = (format!("toy{number}"), format!("var.toy{number}"));
        (draft.edit("game.json", |game| game["vars"][&id] = json!(false)))
            .entity(json!({ "id": id, "arch": "arch.folk", "at": [3 * number, 0, 5] }))
            .rule(using(&id, &format!("not {var}"), json!([set(&var, "true")])))
    });
    let game = draft.rule(using("bell", "true", json!([set("var.m", "1")]))).play();
    let [exact, rough] = [200, 4].map(|most| {
        let mut options = ExploreOptions::default();
        options.max_exact_facts = most;
        let found = explore(game.sim.game(), &options);
        assert_eq!(found.verdict(), Verdict::Proved);
        (found.is_exact, found.states.unwrap())
    });
    assert!(exact.0 && !rough.0 && exact.1 > 256.0 && rough.1 < 16.0, "{exact:?} {rough:?}");
}
