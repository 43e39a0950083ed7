//! Cutscenes and the player's control.

use gw_app::{Binding, Replay};
use gw_core::CUTSCENE_CLAIM;
use gw_frame::{RegisterSettings, Setting, Settings};
use gw_harness::*;
use gw_sim::{Aid, InputAction, InputClaim, Kit, PlainRow, Registry, Stage, State};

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

/// A lock that is being picked until `confirm` has been pressed twice.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Lock(u32);

impl PlainRow for Lock {
    const NAME: &str = "lock";
}

fn picks(state: &State) -> u32 {
    state.row::<Lock>().map_or(0, |lock| lock.0)
}

struct Lockpicking<const PRIORITY: i32>;

impl<const PRIORITY: i32> Lockpicking<PRIORITY> {
    const CLAIM: InputClaim = InputClaim::new("lock", PRIORITY, |state| picks(state) < 2);
}

impl<const PRIORITY: i32> Kit for Lockpicking<PRIORITY> {
    const ID: &str = "kit.lockpicking";

    fn register(kit: &mut Registry) {
        kit.row::<Lock>();
        kit.input_claim(Self::CLAIM);
        kit.system(Stage::AfterPlay, |_, state| {
            if !state.take_presses(&Self::CLAIM, InputAction::CONFIRM).is_empty() {
                state.row_mut::<Lock>().0 += 1;
            }
        });
    }
}

#[test]
fn a_kits_claim_stops_play_and_the_press_that_ends_it_does_nothing_else() {
    let abe = json!({ "id": "abe", "arch": "arch.folk", "at": [1, 0, 0] });
    let mut play = yard().kit::<Lockpicking<0>>().entity(abe).play();
    assert!(!play.hold("right", Ticks(5)).press_at(10, "pad:South").has_control());
    assert!(play.press_at(20, "pad:South").has_control());
    assert!(!play.state().controls().is_pressed(InputAction::CONFIRM));
    assert_eq!((play.pos("hero").x, play.events("entity.used").len()), (0.0, 0));
}

#[test]
fn a_press_skips_a_cutscene_unless_a_claim_of_higher_priority_is_open() {
    let cutscene = || yard().opening(json!([wait("a", 600)]));
    let mut below = cutscene().kit::<Lockpicking<{ CUTSCENE_CLAIM.priority() - 1 }>>().play();
    below.press_at(10, "confirm");
    assert_eq!((below.is_running("tl.opening"), picks(below.state())), (false, 0));

    let mut above = cutscene().kit::<Lockpicking<{ CUTSCENE_CLAIM.priority() + 1 }>>().play();
    above.press_at(10, "confirm").press_at(20, "confirm");
    assert_eq!((above.is_running("tl.opening"), picks(above.state())), (true, 2));
    assert!(above.press_at(30, "confirm").has_control());
}

#[test]
fn verify_takes_a_minigame_that_waits_for_the_player_for_no_soft_lock() {
    let until_picked = json!([{ "id": "pick", "until": { "cond": "var.flag" } }]);
    let draft = yard().opening(until_picked);
    let is_held = |draft: &Draft| {
        let flaws = verifying::idle(draft, 5).flaws;
        flaws.iter().any(|flaw| matches!(flaw.kind, gw_proof::FlawKind::Held { .. }))
    };
    assert!(is_held(&draft));
    assert!(!is_held(&draft.kit::<Lockpicking<{ CUTSCENE_CLAIM.priority() + 1 }>>()));
}

const WAVE: InputAction = InputAction::new("wave");
const SLOW: Aid = Aid::new("slow");

struct Waving;

impl Kit for Waving {
    const ID: &str = "kit.waving";

    fn register(kit: &mut Registry) {
        kit.input_action(WAVE, &["key:KeyQ", "pad:North"]);
        kit.setting(Setting::for_aid("slow", "Slow", SLOW));
    }
}

#[test]
fn a_kits_action_has_its_default_bindings_until_an_input_map_gives_others() {
    let waving = || yard().kit::<Waving>();
    assert!(waving().play().hold("key:KeyQ", Ticks(1)).state().controls().is_pressed(WAVE));
    let rebound = waving().input(json!({ "wave": ["key:KeyR", "pad:North"] }));
    assert_eq!(rebound.codes(), [""; 0]);
    let bindings = Binding::all_for(rebound.play().sim.game(), WAVE);
    let bindings: Vec<_> = bindings.iter().map(Binding::to_string).collect();
    assert_eq!(bindings, ["key:KeyR", "pad:North"]);
}

#[test]
fn a_replay_keeps_a_kits_action_and_aid() {
    let play = yard().kit::<Waving>().play();
    let (game, mut settings) = (play.sim.game().clone(), Settings::default());
    settings.set(&game, "slow", "on").unwrap();
    let input = play.input("wave jump").aided_by(settings.aids(&game));
    let bytes = Replay::of(&play.sim, [input]).to_bytes().unwrap();
    let end = Replay::from_bytes(game, &bytes).unwrap().play().unwrap();
    assert!(end.state().controls().is_held(WAVE) && end.state().controls().has_aid(SLOW));
}

#[test]
fn a_kits_faulty_actions_are_reported() {
    struct Faulty;
    impl Kit for Faulty {
        const ID: &str = "kit.faulty";

        fn register(kit: &mut Registry) {
            kit.input_action(InputAction::new("pause"), &[]);
            kit.input_action(WAVE, &["key:Q!"]);
        }
    }
    let mut codes = yard().kit::<Faulty>().codes();
    codes.sort_unstable();
    assert_eq!(codes, ["binding.unknown", "kit.clash"]);
}
