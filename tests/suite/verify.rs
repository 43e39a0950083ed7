//! `verify` passes sound games, and catches and names each of these broken games and kits.

use gamewright::proof::{Flaw, FlawKind, LikelyCause, Options, Route, Verification, verify};
use gw_core::{Flow, RegisterSteps, Step, Turn};
use gw_sim::{Compile, Compiler, Game, Kit, Located, Phase, Registry, Restore, Row, Stage, State};

use crate::harness::*;

fn idle(draft: &Draft, ticks: u64) -> Verification {
    verify(draft.play().sim.game(), &Options::idle(ticks))
}

#[track_caller]
fn only_flaw(draft: &Draft) -> Flaw {
    let mut flaws = idle(draft, 130).flaws;
    assert_eq!(flaws.len(), 1, "{flaws:#?}");
    flaws.remove(0)
}

/// The path, the values when watched and skipped, and the cause.
#[track_caller]
fn difference(draft: &Draft) -> (String, [Json; 2], LikelyCause) {
    match only_flaw(draft).kind {
        FlawKind::Skip { path, watched, skipped, cause, .. } => (path, [watched, skipped], cause),
        other => panic!("{other:?}"),
    }
}

fn tried(found: &Verification) -> Vec<(&str, u64, u64)> {
    found.tried.iter().map(|tried| (tried.timeline.as_str(), tried.copies, tried.skips)).collect()
}

fn sound_game() -> Draft {
    yard().opening(json!([
        { "id": "look", "camera": { "at": "shrine", "shake": 0.5, "secs": 0.5 } },
        { "id": "walk", "move": { "who": "maren", "to": "hero", "secs": 1 } },
        { "id": "gift", "do": [add("var.n", 5)] },
    ]))
}

fn counting_time() -> Draft {
    sound_game().rule(json!({ "on": "tick", "do": [add("var.m", 1)] }))
}

#[test]
fn a_sound_cutscene_is_skipped_from_every_tick_and_passes() {
    let found = idle(&sound_game(), 200);
    found.assert_clean();
    assert_eq!(tried(&found), [("tl.opening", 1, 90)]);
}

#[test]
fn a_rule_that_counts_time_is_caught_and_fast_forward_mends_it() {
    let values = [json!(91), json!(2)];
    assert_eq!(difference(&counting_time()), ("var.m".into(), values, LikelyCause::TimePasses));
    let told = only_flaw(&counting_time()).to_string();
    assert!(told.starts_with("tl.opening, skipped on tick 2: var.m is 91 when watched and 2 when"));
    assert!(told.contains(r#""skipBy": "fast-forward""#), "{told}");

    let mended = counting_time()
        .edit("timelines/opening.timeline.json", |tl| tl["skipBy"] = "fast-forward".into());
    let found = idle(&mended, 200);
    found.assert_clean();
    assert_eq!(tried(&found), [("tl.opening", 1, 90)]);
}

#[test]
fn a_step_that_reads_the_clock_is_put_down_to_time() {
    let steps = json!([wait("a", 9), { "id": "b", "do": [set("var.n", "game.tick")] }]);
    assert_eq!(difference(&yard().opening(steps)).2, LikelyCause::TimePasses);
}

#[test]
fn a_rule_between_two_do_steps_is_caught() {
    let draft = yard().rule(json!({ "on": "ping", "do": [add("var.n", 1)] })).opening(json!([
        wait("first", 5),
        { "id": "ring", "do": [emit("ping")] },
        wait("second", 5),
        { "id": "read", "do": [set("var.m", "var.n")] },
    ]));
    let values = [json!(1), json!(0)];
    assert_eq!(difference(&draft), ("var.m".into(), values, LikelyCause::RuleBetweenSteps));
}

#[test]
fn a_rule_that_reads_skipped_is_caught() {
    let rule = json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.m", 1)] });
    assert_eq!(difference(&sound_game().rule(rule)).2, LikelyCause::TellsApart);
}

/// A kit whose step slides Maren east, and whose skip leaves her where she is.
struct Slide;

impl Kit for Slide {
    const ID: &str = "kit.slide";

    fn register(kit: &mut Registry) {
        kit.step::<Self>("slide");
    }
}

impl Compile for Slide {
    type Source = bool;

    fn compile(_: Located<bool>, _: &mut Compiler) -> Option<Self> {
        Some(Self)
    }
}

impl Step for Slide {
    type Progress = ();

    fn begin(&self, _: &mut Turn<'_>) -> Option<()> {
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.state.entities_mut().get_mut(&"maren".into()).unwrap().pos.x += 0.5;
        turn.after(Ticks(9))
    }

    fn skip(&self, (): &mut (), _: &mut Turn<'_>) -> Flow {
        Flow::Done
    }
}

#[test]
fn a_step_whose_skip_forgets_its_end_is_caught() {
    let draft = yard().kit::<Slide>().opening(json!([wait("a", 5), { "id": "b", "slide": true }]));
    let cause = LikelyCause::StepsSkip { step: "b".into(), of_kind: "slide".into() };
    let values = [json!([15, 0, 0]), json!([10, 0, 0])];
    assert_eq!(difference(&draft), ("entities.maren.pos".into(), values, cause));
}

/// A kit whose fuse burns for 100 ticks, and is in no save.
#[derive(Clone, Default)]
struct Fuse(u32);

impl Kit for Fuse {
    const ID: &str = "kit.fuse";

    fn register(kit: &mut Registry) {
        kit.row::<Self>();
        kit.system(Stage::Play, |_: &Game, state: &mut State| {
            state.row_mut::<Self>().0 += 1;
            if state.row_mut::<Self>().0 == 100 {
                gw_core::despawn(state, &"maren".into());
            }
        });
    }
}

impl Row for Fuse {
    const NAME: &str = "fuse";
    type Saved = ();

    fn save(&self, _: &Game) -> Option<()> {
        None
    }

    fn load((): (), _: &mut Restore<'_>) -> Self {
        Self::default()
    }
}

#[test]
fn state_left_out_of_the_save_is_caught() {
    let told = only_flaw(&yard().kit::<Fuse>()).to_string();
    let start = "the game, saved on tick 60: on tick 120 entities.maren is absent when played on";
    assert!(told.starts_with(start) && told.contains("left out of the save"), "{told}");
}

#[test]
fn the_twin_is_saved_on_every_60th_tick_or_if_thorough_on_all() {
    let mut options = Options::idle(600);
    assert_eq!(verify(yard().play().sim.game(), &options).saves, 10);
    options.thorough = true;
    assert_eq!(verify(yard().play().sim.game(), &options).saves, 600);
}

#[test]
fn an_until_that_holds_the_player_for_ever_is_caught() {
    let draft = yard().opening(json!([{ "id": "gate", "until": { "cond": "var.flag" } }]));
    let told = only_flaw(&draft).to_string();
    assert!(told.starts_with("tl.opening holds the player for ever"), "{told}");
    assert!(told.contains("at its step \"gate\""), "{told}");
}

#[test]
fn a_cutscene_that_starts_itself_again_holds_the_player_for_ever() {
    let fields =
        json!({ "on": "game.start", "cutscene": true, "repeat": true, "steps": [wait("a", 50)] });
    assert!(matches!(only_flaw(&yard().timeline("ring", fields)).kind, FlawKind::Held { .. }));
}

#[test]
fn each_choice_of_an_ask_is_tried() {
    let late = json!([wait("c", 4), { "id": "d", "do": [set("var.n", "game.tick")] }]);
    let asking = |second: Json| {
        let choices = json!([
            { "id": "yes", "text": "Yes", "steps": [wait("b", 4)] },
            { "id": "no", "text": "No", "steps": second },
        ]);
        yard().opening(
            json!([wait("a", 10), { "id": "ask", "ask": { "text": "Well?", "choices": choices } }]),
        )
    };
    let found = idle(&asking(json!([wait("c", 4)])), 5);
    found.assert_clean();
    // Ten ticks before the question, and the three after each answer's press is let go.
    assert_eq!(tried(&found), [("tl.opening", 2, 26)]);
    assert_eq!(difference(&asking(late)).0, "var.n");
}

#[test]
fn a_cutscene_that_this_one_starts_is_compared_as_started_and_then_verified() {
    let sequel = json!({ "cutscene": true, "steps": [wait("a", 3), wait("b", 30)] });
    let steps = json!([wait("a", 10), { "id": "b", "do": [start("tl.sequel")] }, wait("c", 5)]);
    let found = idle(&yard().opening(steps).timeline("sequel", sequel), 2);
    found.assert_clean();
    assert_eq!(tried(&found), [("tl.opening", 1, 15), ("tl.sequel", 1, 34)]);
}

#[test]
fn another_run_that_goes_on_is_caught_unless_it_waits_in_cutscenes() {
    let with_round = |waits| {
        let steps = json!([wait("out", 40), wait("back", 400)]);
        sound_game().timeline(
            "round",
            json!({ "on": "game.start", "waitsInCutscene": waits, "steps": steps }),
        )
    };
    let values = [json!("back"), json!("out")];
    assert_eq!(
        difference(&with_round(false)),
        ("runs.tl.round".into(), values, LikelyCause::AnotherRun)
    );
    idle(&with_round(true), 130).assert_clean();
}

#[test]
fn an_author_can_declare_what_may_differ() {
    let allowing = |path: &str| {
        counting_time().edit("game.json", |game| game["verify"] = json!({ "mayDiffer": [path] }))
    };
    let ran = gw(&allowing("var.m").on_disk(), "verify . --ticks 100");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.out.contains("var.m differs, as game.json allows"), "{}", ran.out);
    assert_eq!(difference(&allowing("var.n")).0, "var.m");
    assert_eq!(allowing("var.q").findings().len(), 1);
}

#[test]
fn a_game_with_no_tours_is_left_idle_and_cutscenes_not_reached_are_named() {
    let later = json!({ "on": "entity.used", "cutscene": true, "steps": [wait("a", 3)] });
    let draft = sound_game().timeline("later", later);
    assert_eq!(verify(draft.play().sim.game(), &Options::default()).routes, [Route::Idle(3600)]);
    let ran = gw(&draft.on_disk(), "verify .");
    let lines: Vec<_> = ran.out.lines().collect();
    assert!(
        lines.contains(&"tried tl.opening") && lines.contains(&"not reached: tl.later"),
        "{ran:?}"
    );
    assert_eq!(ran.status, 0);
}

#[test]
fn a_difference_exits_1_with_commands_that_show_it() {
    let folder = counting_time().on_disk();
    let ran = gw(&folder, "verify . --ticks 100 --json");
    let flaw = ran.lines().into_iter().find(|line| line["flaw"] == "skip").unwrap();
    assert_eq!(
        (ran.status, &flaw["timeline"], &flaw["path"]),
        (1, &json!("tl.opening"), &json!("var.m"))
    );
    for side in ["watched", "skipped"] {
        let command = flaw["commands"][side].as_str().unwrap().strip_prefix("gw ").unwrap();
        assert_eq!(gw(&folder, command).report()["vars"]["m"], flaw[side], "{command}");
    }
}

#[test]
fn a_difference_that_a_tour_leads_to_is_shown_by_replays() {
    let steps = json!([{ "id": "a", "wait": { "ticks": 20 } }, { "id": "b", "do": [set("var.n", "game.tick")] }]);
    let draft =
        yard().timeline("talk", json!({ "on": "entity.used", "cutscene": true, "steps": steps }));
    let tour = json!({ "steps": [{ "seek": "maren" }, { "press": "interact" }] });
    let folder = crate::tours::touring(draft, tour).on_disk();
    let flaw = gw(&folder, "verify . --json")
        .lines()
        .into_iter()
        .find(|line| line["flaw"] == "skip")
        .unwrap();
    for side in ["watched", "skipped"] {
        let command = flaw["commands"][side].as_str().unwrap().strip_prefix("gw ").unwrap();
        assert!(command.contains("--replay"), "{command}");
        assert_eq!(gw(&folder, command).report()["vars"]["n"], flaw[side], "{command}");
    }
}

#[test]
fn thornwick_verifies_with_every_cutscene_reached() {
    let found = verify(thornwick(Phase::Play).sim.game(), &Options::default());
    found.assert_clean();
    assert_eq!(found.unreached, []);
    assert!(found.tried.len() >= 5 && found.tried.iter().all(|tried| tried.skips > 0));
}
