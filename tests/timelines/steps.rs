//! How long each step lasts, and what it does meanwhile.

use gw_harness_core::*;

/// How many ticks `step` lasts, in a run that starts on tick 1.
fn length_of(mut step: Json) -> u64 {
    step["id"] = "it".into();
    let play = yard().steps(json!([step])).at_tick(20, json!([set("var.flag", "true")])).after(300);
    play.events("timeline.done")[0].split(' ').next().unwrap().parse::<u64>().unwrap() - 1
}

#[test]
fn a_step_of_n_ticks_ends_n_later_and_the_next_begins_on_that_tick() {
    let steps = json!([
        { "id": "a", "wait": { "ticks": 30 } }, { "id": "b", "wait": { "ticks": 0 } }, { "id": "c", "do": [] }, { "id": "d", "wait": { "secs": 2 } }]);
    let expected = [
        "1 timeline.started tl.main",
        "1 timeline.step tl.main a",
        "31 timeline.step tl.main b",
        "31 timeline.step tl.main c",
        "31 timeline.step tl.main d",
        "151 timeline.done tl.main false",
    ];
    assert_eq!(yard().steps(steps).after(200).events("timeline"), expected);
}

#[test]
fn until_is_read_as_it_begins_and_on_each_tick_after() {
    assert_eq!(length_of(json!({ "until": { "cond": "true" } })), 0);
    assert_eq!(length_of(json!({ "until": { "cond": "game.tick >= 7" } })), 6);
    assert_eq!(
        length_of(json!({ "until": { "cond": "var.flag" } })),
        20,
        "rules set it after the Timelines' turn"
    );
}

#[test]
fn until_gives_up_at_its_timeout_and_is_passed_over_with_no_value() {
    assert_eq!(length_of(json!({ "until": { "cond": "false", "timeoutSec": 0.5 } })), 30);
    assert_eq!(length_of(json!({ "until": { "cond": "self.hp < 0" } })), 0);
}

#[test]
fn a_line_lasts_its_secs_or_else_by_its_characters() {
    assert_eq!(length_of(json!({ "say": { "text": "Gone!", "secs": 2 } })), 120);
    assert_eq!(length_of(json!({ "say": { "text": "Gone!" } })), 90 + 4 * 5);
    assert_eq!(length_of(json!({ "say": { "text": "e\u{301}👨‍👩‍👧🇳🇴" } })), 90 + 4 * 3);
}

#[test]
fn a_line_shows_while_its_step_lasts_and_its_speaker_need_not_be_present() {
    let steps = json!([
        { "id": "a", "do": [{ "despawn": { "who": "maren" } }] },
        { "id": "b", "say": { "who": "maren", "text": "{Gone}", "secs": 1 } },
        { "id": "c", "say": { "text": "Hush", "secs": 0 } },
    ]);
    let mut play = yard().steps(steps).play();
    assert_eq!(play.run_to(1).line(), Some("{Gone}"));
    assert_eq!(play.run_to(60).line(), Some("{Gone}"));
    assert_eq!(play.run_to(61).line(), None);
    assert_eq!(play.events("ui.message"), ["1 ui.message {Gone} maren", "61 ui.message Hush -"]);
}

fn maren_moves(mut step: Json) -> Draft {
    (step["who"], step["secs"]) = ("maren".into(), 1.into());
    yard().steps(json!([{ "id": "a", "move": step }]))
}

#[test]
fn a_move_has_gone_k_nths_of_the_way_on_the_ground_facing_the_way_it_goes() {
    let mut play = maren_moves(json!({ "to": [10, 7, -6] })).play();
    for k in 0..=60_u8 {
        assert_near(play.run_to(1 + u64::from(k)).pos("maren"), [10.0, 0.0, -0.1 * f32::from(k)]);
    }
    assert_eq!((play.facing("maren"), play.is_running("tl.main")), ([0.0, -1.0], false));
}

#[test]
fn with_air_its_height_goes_straight_too() {
    let mut play = maren_moves(json!({ "to": [10, 6, 0], "air": true })).play();
    assert_near(play.run_to(31).pos("maren"), [10.0, 3.0, 0.0]);
    assert_eq!((play.run_to(99).pos("maren").y, play.facing("maren")), (6.0, [0.0, 1.0]));
}

#[test]
fn a_move_to_an_entity_ends_a_metre_short_of_where_it_was_at_first() {
    let mut play = maren_moves(json!({ "to": "hero" })).play();
    play.run_to(1).hold("up", Ticks(60));
    assert_near(play.pos("maren"), [1.0, 0.0, 0.0]);
}

#[test]
fn from_within_a_metre_it_only_turns() {
    let mut play = maren_moves(json!({ "to": "abe" }))
        .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [10.5, 0, 0] }))
        .after(60);
    assert!(play.is_running("tl.main"));
    assert_eq!(
        (play.run_to(61).pos("maren").to_array(), play.facing("maren")),
        ([10.0, 0.0, 0.0], [1.0, 0.0])
    );
}

#[test]
fn a_move_to_itself_or_to_where_it_is_stays_put() {
    for to in [json!("maren"), json!([10, 0, 0])] {
        let play = maren_moves(json!({ "to": to })).after(61);
        assert_eq!(
            (play.pos("maren").to_array(), play.facing("maren")),
            ([10.0, 0.0, 0.0], [0.0, 1.0])
        );
    }
}

#[test]
fn a_step_whose_entity_is_missing_is_passed_over() {
    assert_eq!(length_of(json!({ "move": { "who": "self", "to": "shrine", "secs": 1 } })), 0);
    assert_eq!(length_of(json!({ "move": { "who": "hero", "to": "target", "secs": 1 } })), 0);
    assert_eq!(length_of(json!({ "camera": { "at": "self", "secs": 1 } })), 0);
}

#[test]
fn a_run_outlives_a_self_that_goes_missing_while_it_is_moved() {
    let steps = json!([{ "id": "a", "move": { "who": "self", "to": "shrine", "secs": 1 } }, { "id": "b", "wait": { "ticks": 5 } }]);
    let play = yard()
        .timeline(
            "x",
            json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": steps }),
        )
        .at_tick(10, json!([{ "despawn": { "who": "maren" } }]))
        .after(30);
    assert_eq!(play.events("timeline.done"), ["16 timeline.done tl.x false @maren"]);
}

const SHRINE: Option<[f32; 3]> = Some([-20.0, 0.0, 8.0]);
const MAREN: Option<[f32; 3]> = Some([10.0, 0.0, 0.0]);

/// The look and the shake on the given ticks, with ten idle ticks after each camera step.
fn shots<const N: usize>(cameras: Json, ticks: [u64; N]) -> [(Option<[f32; 3]>, f64); N] {
    let cameras = cameras.as_array().unwrap().iter().enumerate();
    let steps = cameras.flat_map(|(n, camera)| {
        [
            json!({ "id": format!("c{n}"), "camera": camera }),
            json!({ "id": format!("w{n}"), "wait": { "ticks": 10 } }),
        ]
    });
    let mut play = yard().steps(steps.collect()).play();
    ticks.map(|tick| (play.run_to(tick).look(), play.shake()))
}

#[test]
fn a_camera_step_with_secs_lasts_that_long_and_lets_go() {
    let cameras = json!([{ "at": "maren" }, { "at": "shrine", "shake": 0.5, "secs": 1 }]);
    assert_eq!(
        shots(cameras, [10, 11, 70, 71]),
        [(MAREN, 0.0), (SHRINE, 0.5), (SHRINE, 0.5), (None, 0.0)]
    );
}

#[test]
fn without_secs_it_holds_until_the_next_camera_step_or_the_runs_end() {
    let cameras = json!([{ "at": "shrine", "shake": 1 }, { "at": "maren" }]);
    assert_eq!(
        shots(cameras, [1, 10, 11, 20, 21]),
        [(SHRINE, 1.0), (SHRINE, 1.0), (MAREN, 0.0), (MAREN, 0.0), (None, 0.0)]
    );
}

#[test]
fn a_camera_step_with_no_at_leaves_the_look_alone() {
    let cameras = json!([{ "at": "shrine" }, { "shake": 0.5, "secs": 0.5 }, { "shake": 0.25 }]);
    assert_eq!(shots(cameras, [11, 41, 51]), [(SHRINE, 0.5), (SHRINE, 0.0), (SHRINE, 0.25)]);
}

#[test]
fn the_camera_follows_an_entity_as_it_moves_and_lets_go_if_it_is_gone() {
    let steps = json!([{ "id": "a", "camera": { "at": "maren" } }, { "id": "b", "move": { "who": "maren", "to": [10, 0, 6], "secs": 1 } }, { "id": "c", "wait": { "secs": 1 } }]);
    let mut play =
        yard().steps(steps).at_tick(40, json!([{ "despawn": { "who": "maren" } }])).play();
    assert_eq!(play.run_to(31).look(), Some([10.0, 0.0, 3.0]));
    assert_eq!(play.run_to(45).look(), None);
}

#[test]
fn among_runs_the_last_line_and_look_win_and_the_strongest_shake() {
    let scene = |delay: u32, at: &str, shake: f64, secs: f64| {
        json!({ "on": "game.start", "steps": [
        { "id": "a", "wait": { "ticks": delay } }, { "id": "b", "camera": { "at": at, "shake": shake } }, { "id": "c", "say": { "text": at, "secs": secs } }] })
    };
    let mut play = yard()
        .timeline("a", scene(10, "maren", 0.25, 0.5))
        .timeline("b", scene(0, "shrine", 0.75, 2.0))
        .play();
    for (tick, line, look) in [(5, "shrine", SHRINE), (20, "maren", MAREN), (50, "shrine", SHRINE)]
    {
        play = play.run_to(tick).reloaded();
        assert_eq!((play.line(), play.look(), play.shake()), (Some(line), look, 0.75));
    }
}
