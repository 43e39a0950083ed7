//! Tours: their steps, their checks, how they fail, and Thornwick's own.

use gw_proof::Tour;
use gw_sim::Id;

use gw_harness::touring::*;
use gw_harness::*;

#[test]
fn hold_takes_actions_keys_buttons_and_the_stick() {
    let play = after(
        yard(),
        json!([
            { "hold": { "what": "right", "secs": 0.5 } },
            { "hold": { "what": "key:KeyW pad:West", "ticks": 15 } },
            { "hold": { "stick": [-1, 0], "ticks": 15 } },
            { "wait": { "ticks": 7 } },
        ]),
    );
    assert_near(play.pos("hero"), [1.0, 0.0, -1.0]);
    assert_eq!(play.tick(), 67);
}

#[test]
fn each_press_is_fresh() {
    let draft = yard()
        .entity(json!({ "id": "post", "arch": "arch.folk", "at": [1, 0, 0] }))
        .rule(json!({ "on": "entity.used", "do": [add("var.n", 1)] }));
    let play = after(draft, json!([{ "press": "interact" }, { "press": "pad:South" }]));
    assert_eq!((play.var("n"), play.tick()), (json!(2), 3));
}

#[test]
fn await_ends_on_the_tick_of_its_event_and_finds_those_of_the_step_before() {
    assert_eq!(after(opening(), json!([{ "await": "timeline.step:tl.opening/b" }])).tick(), 31);
    let skipped = after(
        opening(),
        json!([
            { "await": "timeline.started:tl.opening" },
            { "press": "skip" },
            { "await": "timeline.step:tl.opening/c" },
            { "await": "timeline.done:tl.opening/true" },
        ]),
    );
    assert_eq!(skipped.tick(), 2);
}

#[test]
fn an_event_is_awaited_only_once_and_every_await_times_out() {
    let twice = json!([{ "await": "game.start" }, { "await": "game.start" }]);
    assert!(
        failure(yard(), twice).contains("step 2 (await game.start) on tick 3601: it timed out")
    );
}

#[test]
fn a_step_that_hears_a_flood_of_events_keeps_only_the_latest() {
    let flood = yard()
        .at_tick(1, json!([emit("ping")]))
        .rule(json!({ "on": "ping", "do": [emit("ping")] }));
    let steps = |ticks| json!([{ "wait": { "ticks": ticks } }, { "await": "game.start", "timeoutSec": 0.1 }]);
    assert_eq!(after(flood.clone(), steps(5)).tick(), 5);
    assert!(failure(flood, steps(40)).contains("it timed out"));
}

#[test]
fn a_tour_takes_the_pictures_of_one_that_it_takes() {
    let takes_pictures = |step: Json| {
        let other = json!({ "steps": [step] });
        let draft = touring(yard(), json!({ "steps": [{ "tour": "tour.other" }] }));
        let play = draft.document("tours/other.tour.json", "Tour", "tour.other", other).play();
        let game = play.sim.game();
        game.get::<Tour>(&Id::new("tour.main")).unwrap().takes_pictures(game)
    };
    assert!(takes_pictures(json!({ "picture": "yard" })));
    assert!(!takes_pictures(json!({ "tour": "tour.main" })));
}

#[test]
fn skip_waits_until_the_cutscene_can_be_skipped() {
    let draft =
        opening().edit("timelines/opening.timeline.json", |tl| tl["skipAfterSec"] = 0.25.into());
    let play = after(draft, json!([{ "skip": "tl.opening" }, { "expect": "var.n == 1" }]));
    assert_eq!((play.tick(), play.has_control()), (16, true));
}

#[test]
fn choose_gives_the_answer_with_that_id() {
    let choice =
        |id, n| json!({ "id": id, "text": id, "steps": [{ "id": id, "do": [add("var.n", n)] }] });
    let choices = json!([choice("tea", 1), choice("ale", 2), choice("mead", 3)]);
    let draft =
        yard().opening(json!([{ "id": "ask", "ask": { "text": "Well?", "choices": choices } }]));
    assert_eq!(after(draft.clone(), json!([{ "choose": "mead" }])).var("n"), 3);
    assert!(
        failure(draft, json!([{ "choose": "gin" }])).contains("the answers are tea, ale, mead")
    );
}

#[test]
fn click_chooses_a_menus_item_and_a_pause_holds_the_game() {
    let steps = json!([
        { "click": "options" },
        { "click": "back" },
        { "click": "new-game" },
        { "press": "pause" },
        { "wait": { "secs": 5 } },
        { "click": "resume" },
        { "expect": "game.tick == 1 and cutscene()" },
        { "press": "key:Escape" },
        { "click": "load-of-rubbish" },
    ]);
    let failure =
        play(&touring(opening(), json!({ "title": true, "steps": steps }))).failure.unwrap();
    assert_eq!(failure.step, 9, "{failure}");
    assert!(failure.cause.contains("resume"));
}

#[test]
fn a_menu_that_was_closed_is_in_no_later_picture() {
    let steps = json!([
        { "press": "pause" },
        { "wait": { "secs": 1 } },
        { "picture": "paused" },
        { "click": "resume" },
        { "wait": { "secs": 1 } },
        { "picture": "resumed" },
    ]);
    let game = touring(yard(), json!({ "steps": steps })).play().sim.game().clone();
    let (tour, mut has_menu) = (game.get::<Tour>(&Id::new("tour.main")).unwrap(), Vec::new());
    tour.shoot(&game, gw_frame::Settings::default(), &mut |_, app| {
        has_menu.push(app.draw(gw_harness::player::SCREEN).ui.texts().any(|it| it == "Resume"));
        Ok(())
    });
    assert_eq!(has_menu, [true, false]);
}

#[test]
fn click_presses_what_a_screens_element_prompts_for() {
    let screen = json!({ "when": "cutscene()", "elements": [{ "id": "hint", "prompt": "skip" }] });
    let draft = opening().document("screens/skip.screen.json", "Screen", "screen.skip", screen);
    let steps = json!([{ "until": "cutscene()" }, { "click": "hint" }, { "click": "hint" }]);
    assert!(failure(draft, steps).contains("step 3 (click hint) on tick 2: no menu is open"));
}

#[test]
fn a_tours_mistakes_are_found_by_the_check() {
    let codes = |step: Json| touring(opening(), json!({ "steps": [step] })).codes();
    assert_eq!(codes(json!({ "press": "jmup" })), ["action.unknown"]);
    assert_eq!(codes(json!({ "seek": "marren" })), ["name.unknown"]);
    assert_eq!(codes(json!({ "await": "bell.rang" })), ["event.unknown"]);
    assert_eq!(codes(json!({ "await": "timeline.done:tl.openin" })), ["document.unknown"]);
    assert_eq!(codes(json!({ "await": "timeline.step:tl.opening/z" })), ["tour.await"]);
    assert_eq!(codes(json!({ "wait": {} })), ["tour.length"]);
    assert_eq!(codes(json!({ "picture": "../title" })), ["tour.picture"]);
    assert_eq!(codes(json!({ "press": "jump", "expect": true })), ["field.conflict"]);
    assert_eq!(codes(json!({})), ["field.missing"]);
}

#[test]
fn a_part_is_played_only_within_another_tour() {
    let part = json!({ "part": true, "steps": [{ "expect": "distance(player, 'maren') < 2" }] });
    let draft = yard().document("tours/chat.tour.json", "Tour", "tour.chat", part);
    let draft = touring(draft, json!({ "steps": [{ "seek": "maren" }, { "tour": "tour.chat" }] }));
    let game = draft.play().sim.game().clone();
    let wholes: Vec<_> = gw_proof::Tour::wholes(&game).map(|(id, _)| id.to_string()).collect();
    assert_eq!(wholes, ["tour.main"]);
    gw_proof::verify(&game, &gw_proof::Options::default()).assert_clean();
}

#[test]
fn stop_on_ends_a_tour_within_the_tour_that_it_is_on() {
    let steps = json!([{ "seek": "maren" }, { "press": "interact" }, { "expect": false }]);
    let outer = json!({ "steps": [{ "tour": "tour.inner" }, { "expect": false }] });
    let draft = yard()
        .edit("archetypes/folk.arch.json", |folk| folk["usable"] = true.into())
        .document("tours/inner.tour.json", "Tour", "tour.inner", json!({ "steps": steps }))
        .document("tours/outer.tour.json", "Tour", "tour.outer", outer);
    let stopped = json!({ "tour": "tour.outer", "stopOn": "entity.used" });
    assert!(after(draft, json!([stopped])).has_control());
}
