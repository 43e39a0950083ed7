//! Cutscenes and the player's control.

use gw_harness::*;

#[test]
fn a_cutscene_takes_control_while_it_runs_and_another_timeline_does_not() {
    let watch = json!({ "on": "tick", "where": "cutscene() and not has_control()", "do": [add("var.n", 1)] });
    let steps = json!([{ "id": "a", "wait": { "ticks": 10 } }]);
    assert_eq!(yard().opening(steps.clone()).rule(watch.clone()).after(30).var("n"), 10);
    assert_eq!(yard().steps(steps).rule(watch).after(30).var("n"), 0);
}

#[test]
fn no_play_kit_applies_the_players_input_in_a_cutscene() {
    let mut play = yard()
        .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [1, 0, 0] }))
        .opening(json!([{ "id": "a", "wait": { "ticks": 10 } }]))
        .play();
    play.hold("right", Ticks(5)).hold("right interact", Ticks(6));
    assert_eq!(
        (play.pos("hero").x, play.events("entity.used").len(), play.has_control()),
        (0.0, 0, true)
    );
    assert_near(play.hold("right", Ticks(15)).pos("hero"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_cutscene_that_starts_on_tick_takes_control_before_the_play_kits_step() {
    let cutscene = json!({ "on": "tick", "where": "game.tick == 4", "cutscene": true, "steps": [{ "id": "a", "wait": { "secs": 1 } }] });
    let mut play = yard().timeline("x", cutscene).play();
    assert_near(play.hold("right", Ticks(30)).pos("hero"), [0.2, 0.0, 0.0]);
}

#[test]
fn control_comes_back_only_when_the_last_cutscene_ends() {
    let cutscene = |ticks: u32| json!({ "on": "game.start", "cutscene": true, "steps": [{ "id": "a", "wait": { "ticks": ticks } }] });
    let mut play = yard().timeline("a", cutscene(20)).timeline("b", cutscene(5)).play();
    assert!(!play.run_to(20).has_control());
    assert!(play.run_to(21).has_control());
}
