//! Cutscenes that no tour reaches.

use gw_proof::{FlawKind, Route};

use super::*;

fn later(mut fields: Json) -> Draft {
    fields["cutscene"] = true.into();
    yard().timeline("later", fields)
}

#[test]
fn one_is_started_by_hand_and_its_flaw_is_found_and_can_be_played_again() {
    let draft = later(json!({ "on": "ping", "steps": [wait("a", 20)] }))
        .rule(json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.m", 1)] }));
    let flaw = only_flaw(&draft);
    assert_eq!(flaw.route, Route::Hand("tl.later".into()));
    let end: Play = flaw.trail.replay(draft.play().sim.game()).play().unwrap().into();
    assert_eq!(end.sim.played_tick(), flaw.tick);
    assert!(end.sim.vars().any(|(name, value)| name.as_str() == "m" && *value == 1.0.into()));
}

#[test]
fn it_gets_the_self_the_event_and_the_values_that_its_where_asks_for() {
    let needs = "self.id == 'maren' and var.n > tune.price and var.flag and event.bell == 'big' and player.hp == 9";
    let steps = json!([{ "id": "a", "until": { "cond": needs } }, wait("b", 10)]);
    let found = idle(&later(json!({ "on": "rung", "where": needs, "steps": steps })), 5);
    found.assert_clean();
    assert_eq!((skips_of(&found, "tl.later"), found.unreached.len()), (10, 1));
}

#[test]
fn it_is_played_where_its_people_are_whether_or_not_it_names_the_scene() {
    let walk = json!({ "id": "a", "move": { "who": "monk", "to": "gate", "secs": 0.5 } });
    let monk = json!({ "id": "monk", "arch": "arch.folk", "at": [5, 0, 5] });
    let abbey = json!({ "play": "actors", "places": { "gate": [0, 0, 0] }, "entities": [monk] });
    for mut fields in [json!({ "scene": "scene.abbey" }), json!({})] {
        (fields["on"], fields["steps"]) = ("ping".into(), json!([walk]));
        let found = idle(&later(fields).scene("abbey", abbey.clone()), 5);
        found.assert_clean();
        assert_eq!(found.reached[0].sim.state().scene().as_str(), "scene.abbey");
        assert_eq!(skips_of(&found, "tl.later"), 30);
    }
}

#[test]
fn one_that_is_started_for_somebody_is_given_somebody() {
    let walk = json!({ "id": "a", "move": { "who": "self", "to": "shrine", "secs": 0.5 } });
    let begin = json!({ "start_timeline": { "id": "tl.later", "self": "maren" } });
    let draft = later(json!({ "steps": [walk] })).rule(json!({ "on": "ping", "do": [begin] }));
    assert_eq!(skips_of(&idle(&draft, 5), "tl.later"), 30);
}

#[test]
fn one_that_holds_the_player_from_every_start_is_a_flaw() {
    let steps = json!([{ "id": "a", "until": { "cond": "var.flag" } }]);
    let draft = later(json!({ "on": "entity.used", "steps": steps }));
    assert!(matches!(only_flaw(&draft).kind, FlawKind::Held { .. }));
}

#[test]
fn one_that_cannot_start_at_all_is_no_pass() {
    let draft = later(json!({ "on": "ping", "steps": [wait("a", 9)] })).kit::<Brittle>();
    assert_eq!(only_flaw(&draft).kind, FlawKind::Untried);
}

/// A kit that stops the game as soon as there is a cutscene.
struct Brittle;

impl gw_sim::Kit for Brittle {
    const ID: &str = "kit.brittle";

    fn register(kit: &mut gw_sim::Registry) {
        kit.system(gw_sim::Stage::Play, |_: &gw_sim::Game, state: &mut gw_sim::State| {
            if gw_core::in_cutscene(state) {
                state.fail("it broke".into());
            }
        });
    }
}
