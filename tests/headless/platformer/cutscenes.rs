//! The level holds still for a cutscene, a save loses nothing, and `carry` moves a body meanwhile.

use super::*;
use gw_harness::start;

const BUSY: &str = "
    ................
    ................
    ......r.........
    ...s............
    .H....b..<#>.l..
    ################";

/// Adds a cutscene of `steps` that starts at the end of `tick`.
fn cutscene(draft: Draft, tick: u64, steps: Json) -> Draft {
    draft
        .timeline("scene", json!({ "cutscene": true, "steps": steps }))
        .at_tick(tick, json!([start("tl.scene")]))
}

fn pause(draft: Draft, tick: u64) -> Draft {
    cutscene(draft, tick, json!([{ "id": "hang", "wait": { "secs": 2 } }]))
}

/// A cutscene hears no input, so a jump that it breaks into goes to its full height. So do these.
fn script(tick: u32) -> &'static str {
    if tick % 45 < 35 { "right jump" } else { "right" }
}

fn positions(play: &Play) -> Vec<glam::Vec3> {
    play.state().entities().iter().map(|entity| entity.pos).collect()
}

#[test]
fn a_run_with_a_cutscene_in_mid_jump_is_the_run_without_less_the_pause() {
    for cut_at in [3, 14, 20, 33, 50] {
        let (mut plain, mut paused) = (level(BUSY).play(), pause(level(BUSY), cut_at).play());
        for tick in 0..200 {
            while !paused.has_control() {
                assert_eq!(positions(hold(&mut paused, script(tick - 1), 1)), positions(&plain));
            }
            assert_eq!(
                positions(hold(&mut paused, script(tick), 1)),
                positions(hold(&mut plain, script(tick), 1))
            );
        }
        assert_eq!(paused.tick() - plain.tick(), 121);
    }
}

#[test]
fn no_foe_lands_a_blow_in_a_cutscene() {
    let walk = json!([
        { "id": "onto", "move": { "who": "burr", "to": [0.5, 1, 0], "secs": 0.2, "air": true } },
        { "id": "hang", "wait": { "secs": 2 } },
    ]);
    let mut play = cutscene(level(".... H..u ####"), 1, walk).after(1);
    hold_until(&mut play, "", Play::has_control);
    assert_eq!(play.prop("hero", "hp"), 3);
    assert_eq!(hold(&mut play, "", 1).prop("hero", "hp"), 2);
}

#[test]
fn the_skip_s_press_is_no_jump() {
    let mut play = pause(flat(), 1).after(9);
    hold(&mut play, "pad:South", 30);
    assert!(play.has_control() && play.events("body.jumped").is_empty());
}

#[test]
fn the_press_that_closes_a_dialogue_is_no_jump_and_the_next_is() {
    let lines = json!({ "lines": [{ "id": "a", "text": "Mind the gap." }] });
    let draft = flat().document("dialogues/sign.dialogue.json", "Dialogue", "dlg.sign", lines);
    let mut play = draft.at_tick(1, json!([{ "start_dialogue": { "id": "dlg.sign" } }])).after(30);
    assert!(!play.has_control());
    hold(&mut play, "pad:South", 30);
    assert!(play.has_control() && play.events("body.jumped").is_empty());
    hold(hold(&mut play, "", 1), "pad:South", 5);
    assert_eq!(play.events("body.jumped").len(), 1);
}

#[test]
fn letting_go_of_jump_in_a_cutscene_does_not_cut_the_jump_short() {
    let whole = peak(&mut flat().play(), "jump", 60);
    let mut play = pause(flat(), 3).play();
    hold(hold(&mut play, "jump", 10), "", 30);
    assert_eq!(peak(&mut play.clone(), "", 200), whole);
    assert_eq!(
        peak(hold(&mut play, "pad:South", 3), "", 60),
        whole,
        "nor does letting go of the skip"
    );
}

#[test]
fn a_save_on_any_tick_goes_on_the_same() {
    let mut play = pause(level(BUSY), 20).play();
    let mut twin = play.clone();
    for tick in 0..300 {
        twin = twin.reloaded();
        assert_eq!(
            hold(&mut twin, script(tick), 1).hash(),
            hold(&mut play, script(tick), 1).hash()
        );
    }
    assert!(!play.events("checkpoint.reached").is_empty());
}

#[test]
fn carry_leaves_a_body_standing_alike_watched_skipped_or_saved() {
    let carry = json!([{ "id": "over", "carry": { "who": "hero", "to": [10.5, 4, 0], "secs": 1, "arc": 2 } }]);
    let mut begun = cutscene(level(BUSY), 5, carry).play();
    hold(hold(&mut begun, "right jump", 5), "", 1);
    let from = hero(&begun);
    let mut watched = begun.clone();
    assert_eq!(hero(watched.run_to(36)), from.midpoint(Vec2::new(10.5, 2.0)) + Vec2::Y * 2.0);
    let mut saved = watched.reloaded();
    assert_eq!(saved.run_to(66).hash(), watched.run_to(66).hash());
    assert_eq!(
        (hero(&watched), velocity(&watched), stands(&watched)),
        (Vec2::new(10.5, 2.0), Vec2::ZERO, true)
    );

    let row = |play: &Play| play.sim.snapshot().unwrap().rows().unwrap()["platformer"].clone();
    for tick in 7..66 {
        let mut skipped = begun.clone();
        skipped.press_at(tick, "confirm");
        assert_eq!((positions(&skipped), row(&skipped)), (positions(&watched), row(&watched)));
    }
    assert_eq!(hold(&mut watched, "jump", 1).events("body.jumped").len(), 2);
}

#[test]
fn carry_can_end_on_a_moving_ledge_or_in_the_air() {
    let end = |air| {
        let carry = json!([{ "id": "up", "carry": { "who": "hero", "to": [6.5, 5, 0], "secs": 0, "air": air } }]);
        let play = cutscene(level(BUSY), 1, carry).after(2);
        (hero(&play).y - play.pos("raft").y, stands(&play))
    };
    assert_eq!(end(false), (0.0, true));
    assert!(matches!(end(true), (1.9.., false)));
}

#[test]
fn a_move_in_a_level_goes_to_its_point_and_not_along_the_bottom() {
    let walk = json!({ "id": "go", "move": { "who": "hero", "to": [4.5, 2, 0], "secs": 1 } });
    let draft = level("..... H.... ##### #####").opening(json!([walk]));
    assert_eq!((draft.codes(), hero(&draft.after(31))), (vec![], Vec2::new(2.5, 2.0)));
}
