//! `verify` passes sound games, and catches and names each of these broken games and kits.

use gw_core::LINES_WAIT;
use std::sync::atomic::{AtomicU32, Ordering};

use gw_proof::{Flaw, FlawKind, LikelyCause, Options, Verification, verify};
use gw_sim::{Game, Kit, Phase, Registry, Restore, Row, Stage, State};

use gw_harness::verifying::*;
use gw_harness::*;

fn tried(found: &Verification) -> Vec<(&str, u64, u64)> {
    found.tried.iter().map(|tried| (tried.timeline.as_str(), tried.copies, tried.skips)).collect()
}

#[test]
fn a_sound_cutscene_is_skipped_from_every_tick_and_passes() {
    let found = idle(&sound_game(), 200);
    found.assert_clean();
    assert_eq!(tried(&found), [("tl.opening", 1, 90)]);
}

#[test]
fn time_rules_and_other_runs_make_no_difference() {
    let round = json!({ "on": "game.start", "steps": [wait("out", 40), wait("back", 400)] });
    let draft = yard()
        .rule(json!({ "on": "tick", "do": [add("var.m", 1)] }))
        .rule(json!({ "on": "ping", "do": [add("var.n", 1)] }))
        .timeline("round", round)
        .opening(json!([
            wait("first", 50),
            { "id": "ring", "do": [emit("ping")] },
            wait("second", 5),
            { "id": "read", "do": [set("var.n", "var.n + game.tick")] },
        ]));
    idle(&draft, 130).assert_clean();
}

#[test]
fn a_rule_that_reads_skipped_is_caught() {
    let values = [json!(0), json!(1)];
    assert_eq!(difference(&telling_apart()), ("var.m".into(), values, LikelyCause::TellsApart));
    let told = only_flaw(&telling_apart()).to_string();
    assert!(told.starts_with("tl.opening, skipped on tick 2: var.m is 0 when watched and 1 when"));
    let held = telling_apart()
        .edit("timelines/opening.timeline.json", |it| it["holdToSkip"] = true.into());
    assert_eq!(difference(&held).0, "var.m");
}

#[test]
fn nothing_is_left_out_not_even_the_count_of_made_ids() {
    let passing = json!([{ "spawn": { "arch": "arch.stone", "at": "hero" } }]);
    let draft = sound_game()
        .arch("stone", json!({}))
        .rule(json!({ "on": "timeline.done", "where": "event.skipped", "do": passing }))
        .rule(json!({ "on": "entity.spawned", "where": "event.arch == 'arch.stone'", "do": [{ "despawn": { "who": "self" } }] }));
    assert_eq!(difference(&draft).0, "ids_made");
}

fn nudge_maren(state: &mut State, by_m: f32) {
    state.entities_mut().get_mut(&"maren".into()).unwrap().pos.z += by_m;
}

/// A kit that hurries Maren along for a player whose lines wait.
struct Nosy;

impl Kit for Nosy {
    const ID: &str = "kit.nosy";

    fn register(kit: &mut Registry) {
        kit.system(Stage::Play, |_: &Game, state: &mut State| {
            nudge_maren(state, state.controls().has_aid(LINES_WAIT).into());
        });
    }
}

#[test]
fn a_kit_that_reads_input_in_a_cutscene_is_caught_at_another_pace() {
    let draft =
        yard().kit::<Nosy>().opening(json!([{ "id": "a", "say": { "text": "Hm", "secs": 0.1 } }]));
    let values = [json!([10, 0, 0]), json!([10, 0, 6])];
    assert_eq!(difference(&draft), ("entities.maren.pos".into(), values, LikelyCause::ReadsInput));
    assert!(only_flaw(&draft).to_string().contains("with \"lines_wait\" on"));
}

/// A kit that counts in a static.
struct Global;

impl Kit for Global {
    const ID: &str = "kit.global";

    fn register(kit: &mut Registry) {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        kit.system(Stage::Play, |_: &Game, state: &mut State| {
            if state.tick().0 == 5 {
                nudge_maren(state, COUNT.fetch_add(1, Ordering::Relaxed) as f32);
            }
        });
    }
}

#[test]
fn a_kit_that_keeps_state_outside_its_rows_is_caught() {
    let flaws = idle(&yard().kit::<Global>().opening(json!([wait("a", 9)])), 20).flaws;
    let is_it =
        |flaw: &Flaw| matches!(flaw.kind, FlawKind::Skip { cause: LikelyCause::HiddenState, .. });
    assert!(flaws.iter().any(is_it), "{flaws:#?}");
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

fn ask(id: &str, branches: &[Json]) -> Json {
    let choices = branches.iter().enumerate();
    let choices = choices
        .map(|(index, steps)| json!({ "id": format!("c{index}"), "text": "Aye", "steps": steps }));
    json!({ "id": id, "ask": { "text": "Well?", "choices": choices.collect::<Json>() } })
}

#[test]
fn each_choice_of_an_ask_is_tried() {
    let steps = json!([wait("a", 10), ask("q", &[json!([wait("b", 4)]), json!([wait("c", 4)])])]);
    let found = idle(&yard().opening(steps), 5);
    found.assert_clean();
    // Ten ticks before the question, and the three after each answer's press is let go.
    assert_eq!(tried(&found), [("tl.opening", 2, 16)]);
}

#[test]
fn the_deepest_choice_is_taken_without_trying_every_combination() {
    let nest = |depth: u32, inner: Json| {
        json!([ask(&format!("deep{depth}"), &[json!([]), json!([]), inner])])
    };
    let deep = (0..5)
        .fold(json!([{ "id": "hide", "do": [set("var.flag", "true")] }]), |inner, depth| {
            nest(depth, inner)
        });
    let mut steps: Vec<_> = (0..8)
        .map(|index| ask(&format!("q{index}"), &[const { Json::Array(Vec::new()) }; 4]))
        .collect();
    steps.extend([deep[0].clone(), wait("end", 5)]);
    let rule = json!({ "on": "timeline.done", "where": "event.skipped and var.flag", "do": [add("var.m", 1)] });
    let draft = yard().opening(steps.into()).rule(rule);
    assert_eq!(difference(&draft).0, "var.m");
    assert!(idle(&draft, 5).tried[0].copies <= 12);
}

#[test]
fn a_question_that_comes_round_again_is_left_by_another_answer() {
    let again = json!({ "id": "yes", "text": "Yes", "do": [add("var.n", 1)], "goto": "a" });
    let lines = json!([{ "id": "a", "text": "{var.n} times. Again?", "choices": [again, { "id": "no", "text": "No" }] }]);
    let draft = yard()
        .document("dialogues/d.dialogue.json", "Dialogue", "dlg.d", json!({ "lines": lines }))
        .opening(json!([
            { "id": "open", "do": [{ "start_dialogue": { "id": "dlg.d" } }] },
            { "id": "hear", "until": { "cond": "not talking()" } },
            wait("end", 5),
        ]));
    idle(&draft, 5).assert_clean();
}

#[test]
fn a_cutscene_that_this_one_starts_is_verified_too() {
    let sequel = json!({ "cutscene": true, "steps": [wait("a", 3), wait("b", 30)] });
    let steps = json!([wait("a", 10), { "id": "b", "do": [start("tl.sequel")] }, wait("c", 5)]);
    let found = idle(&yard().opening(steps).timeline("sequel", sequel), 2);
    found.assert_clean();
    assert_eq!(tried(&found), [("tl.opening", 1, 15), ("tl.sequel", 1, 34)]);
}

#[test]
fn a_refused_run_is_a_flaw() {
    let round = json!({ "on": "entity.spawned", "steps": [wait("a", 600)] });
    let crowd = (0..31).fold(yard().timeline("round", round), |draft, index| {
        draft.entity(json!({ "id": format!("folk{index}"), "arch": "arch.folk", "at": [0, 0, 9] }))
    });
    assert!(only_flaw(&crowd).to_string().starts_with("tl.round did not start on tick 1"));
    idle(&crowd.edit("game.json", |game| game["maxRuns"] = 33.into()), 9).assert_clean();
}

#[test]
fn thornwick_passes_strictly() {
    let found = verify(thornwick(Phase::Play).sim.game(), &strict(Options::default()));
    found.assert_clean();
    assert!(found.tried.len() >= 5 && found.tried.iter().all(|tried| tried.skips > 0));
}
