//! Tours: their steps, their checks, how they fail, and Thornwick's own.

use gamewright::proof::{Tour, TourResult};
use gw_sim::Id;

use crate::harness::*;

pub fn touring(draft: Draft, fields: Json) -> Draft {
    draft.document("tours/main.tour.json", "Tour", "tour.main", fields)
}

pub fn play(draft: &Draft) -> TourResult {
    let game = draft.play().sim.game().clone();
    game.get::<Tour>(&Id::new("tour.main")).unwrap().play(&game)
}

/// The game at the end of a tour that passes.
#[track_caller]
pub fn after(draft: Draft, steps: Json) -> Play {
    let toured = play(&touring(draft, json!({ "steps": steps })));
    assert_eq!(toured.failure.map(|failure| failure.to_string()), None);
    toured.sim.into()
}

#[track_caller]
pub fn failure(draft: Draft, steps: Json) -> String {
    play(&touring(draft, json!({ "steps": steps }))).failure.unwrap().to_string()
}

/// Compares what `gw tour` said of all of a game's tours with what is pinned.
#[track_caller]
pub fn assert_pinned(game: &str, said: &str) {
    let pinned = std::fs::read_to_string(in_workspace(&format!("tests/tours/{game}.txt"))).unwrap();
    let played: Vec<_> = said.lines().filter(|line| line.starts_with("tour.")).collect();
    assert_eq!(played, Vec::from_iter(pinned.lines()), "if that is meant: tests/pins GW --renew");
}

fn opening() -> Draft {
    yard().opening(json!([
        { "id": "a", "wait": { "ticks": 30 } },
        { "id": "b", "do": [add("var.n", 1)] },
        { "id": "c", "wait": { "ticks": 30 } },
    ]))
}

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
fn a_failure_names_the_step_the_tick_and_what_was_running_and_leaves_a_replay() {
    let steps = json!([{ "wait": { "ticks": 40 } }, { "expect": "var.n == 2" }]);
    let folder = touring(opening(), json!({ "steps": steps })).on_disk();
    let ran = gw(&folder, "tour . main");
    let told = "tour.main failed at step 2 (expect var.n == 2) on tick 40: it is false; running: tl.opening at its step \"c\"";
    assert!(ran.status == 1 && ran.err.contains(told), "{ran:?}");
    let command = ran.err.lines().find_map(|line| line.strip_prefix("  replay: gw ")).unwrap();
    assert_eq!(gw(&folder, command).report(), gw(&folder, "run . --ticks 40").report());
    assert_eq!(gw(&folder, "verify .").status, 1);
    assert!(gw(&folder, "tour . mian").err.contains("the game has tour.main"));
}

#[test]
fn thornwicks_tours_end_as_pinned_and_take_their_pictures() {
    let (folder, game) = (tempfile::tempdir().unwrap(), in_workspace("games/thornwick"));
    let mut command = std::process::Command::new(GW);
    let ran =
        Ran::from(command.current_dir(&folder).arg("tour").arg(game).args(["--size", "320x180"]));
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_pinned("thornwick", &ran.out);
    let names = ["title", "shrine", "maren", "village", "gift", "cave", "opening-hero"];
    let open =
        |name| image::open(folder.path().join(format!("target/pictures/{name}.png"))).unwrap();
    let pictures = names.map(open);
    assert!(pictures.iter().all(|picture| picture.width() == 320));
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn thornwick_ends_the_same_skipped_watched_by_pad_or_after_defeats() {
    let game = std::sync::Arc::clone(thornwick(gw_sim::Phase::Play).sim.game());
    let [skipped, watched, by_pad, beaten] = ["proof", "watch", "pad", "lose"].map(|name| {
        let tour: &gamewright::proof::Tour =
            game.named(&format!("tour.{name}").as_str().into()).unwrap();
        let toured = tour.play(&game);
        assert_eq!(toured.failure, None);
        Play::from(toured.sim)
    });
    assert!(skipped.var("ended") == true && watched.tick() > skipped.tick() + 3600);
    for other in [watched, by_pad, beaten] {
        assert_eq!(other.sim.vars().collect::<Vec<_>>(), skipped.sim.vars().collect::<Vec<_>>());
    }
}

#[test]
fn a_tour_that_takes_itself_fails_and_so_does_a_pad_with_no_such_button() {
    let failure = |fields: Json| {
        let draft = yard().input(json!({ "wave": ["key:KeyQ"] })).document(
            "tours/a.tour.json",
            "Tour",
            "tour.a",
            fields,
        );
        gw(&draft.on_disk(), "tour . a")
    };
    let circle = failure(json!({ "steps": [{ "tour": "tour.a" }] }));
    assert!(
        circle.status == 1 && format!("{circle:?}").contains("at most 64 others"),
        "{circle:?}"
    );
    let keyed = failure(json!({ "pad": true, "steps": [{ "press": "wave" }] }));
    assert!(
        keyed.status == 1 && format!("{keyed:?}").contains("no button of a pad is `wave`"),
        "{keyed:?}"
    );
}
