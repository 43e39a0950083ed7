//! Verifying as a player with other settings and controls.

use gw_app::Preferences;
use gw_core::{HOLD_TO_SKIP, LINES_WAIT};

use super::*;
use gw_harness::touring::touring;

fn read(draft: &Draft, file: Json) -> Result<Preferences, String> {
    Preferences::read(draft.play().sim.game(), file.to_string().as_bytes())
}

fn verify_as(draft: &Draft, file: Json) -> Verification {
    let (preferences, mut options) = (read(draft, file).unwrap(), Options::default());
    options.preferences = Some(&preferences);
    verify(draft.play().sim.game(), &options)
}

fn talk() -> Draft {
    let say = |id: &str| json!({ "id": id, "say": { "text": "Hm.", "secs": 1 } });
    yard().opening(json!([say("a"), say("b"), { "id": "c", "do": [add("var.n", 1)] }]))
}

#[test]
fn tours_skip_and_watch_and_pass_with_either_option_that_asks_for_a_hold() {
    for aid in [HOLD_TO_SKIP, LINES_WAIT] {
        for step in [json!({ "skip": "tl.opening" }), json!({ "await": "timeline.done" })] {
            let draft = touring(talk(), json!({ "steps": [step, { "expect": "var.n == 1" }] }));
            let found =
                verify_as(&draft, json!({ "version": 1, "settings": { aid.name(): "on" } }));
            found.assert_clean();
            assert!(found.reached[0].sim.state().player_side().has_aid(aid));
            assert_eq!(skips_of(&found, "tl.opening"), 120);
        }
    }
}

#[test]
fn the_skip_that_is_compared_is_a_hold() {
    let draft = talk()
        .rule(json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.m", 1)] }));
    let draft = touring(draft, json!({ "steps": [{ "wait": { "ticks": 2 } }] }));
    let found = verify_as(&draft, json!({ "version": 1, "settings": { "hold_to_skip": "on" } }));
    let inputs = &found.flaws[0].trail.inputs;
    assert!(inputs.iter().all(|input| input.aids().contains(HOLD_TO_SKIP)));
    assert_eq!(inputs.iter().filter(|input| !input.held().is_empty()).count(), 49);
}

#[test]
fn the_pad_trials_press_the_players_own_buttons() {
    let draft = touring(talk(), json!({ "pad": true, "steps": [{ "skip": "tl.opening" }] }));
    let found =
        verify_as(&draft, json!({ "version": 1, "bindings": { "confirm": ["pad:North"] } }));
    found.assert_clean();
    let bindings =
        std::collections::BTreeSet::from_iter(found.pads.rows().iter().map(|row| &*row.binding));
    assert_eq!(bindings, ["key:Enter", "pad:North"].into());
}

#[test]
fn a_settings_file_is_used_whole_or_refused_with_the_cause() {
    let files = [
        (json!([]), "no settings file"),
        (json!({ "version": 9 }), "newer version"),
        (json!({ "version": 1, "setting": {} }), "it has \"setting\""),
        (
            json!({ "version": 1, "settings": { "hold_to_skp": "on" } }),
            "no setting \"hold_to_skp\"",
        ),
        (json!({ "version": 1, "settings": { "hold_to_skip": 1 } }), "must be on or off"),
        (json!({ "version": 1, "bindings": { "skip": ["key:Tab"] } }), "no action \"skip\""),
        (json!({ "version": 1, "bindings": { "confirm": ["pad:Sooth"] } }), "pad:South"),
        (json!({ "version": 1, "bindings": { "confirm": ["pad:Start"] } }), "would refuse"),
    ];
    for (file, cause) in files {
        let refusal = read(&yard(), file).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
