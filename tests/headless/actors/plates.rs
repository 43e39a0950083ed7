//! Regions that hear any entity, and gates.

use super::*;

/// A plate 2 m north of the hero, which hears what is heavy, and a block that is 1 m short of it.
fn plated(draft: Draft) -> Draft {
    let plate = json!({ "min": [-0.4, 0, -2.4], "max": [0.4, 2, -1.6], "hears": "self.heavy" });
    with(draft, "block", [0.0, -1.0], json!({ "props": { "heavy": true }, "pushable": {} }))
        .edit(YARD, |scene| scene["regions"]["plate"] = plate)
}

fn gate(solid: &str) -> Json {
    json!({ "actor": { "size": [4, 0.3], "solid": solid } })
}

/// Each region's event, less its tick.
fn heard(play: &Play) -> Vec<&str> {
    play.events("region.").iter().map(|line| line.split_once('.').unwrap().1).collect()
}

fn slide(who: &str, to: [f32; 3], secs: f64) -> Json {
    json!({ "id": format!("to{}", to[2].abs()), "move": { "who": who, "to": to, "secs": secs } })
}

#[test]
fn a_plate_hears_those_that_it_asks_for_and_an_ordinary_region_only_the_player() {
    let lawn = json!({ "min": [-1, 0, -2.2], "max": [1, 1, -1.8] });
    let draft = plated(yard()).edit(YARD, |scene| scene["regions"]["lawn"] = lawn);
    let play = played_with_saves(&draft, &[("up", 130)]);
    assert_eq!(
        heard(&play),
        ["entered plate @block", "left plate @block", "entered lawn @hero", "left lawn @hero"]
    );
}

#[test]
fn a_plate_holds_a_gate_for_as_long_as_anything_is_on_it() {
    let draft = with(plated(yard()), "gate", [6.0, -3.0], gate("occupants('plate') == 0"));
    let north = json!({ "push": { "what": "block", "way": "north" } });
    let steps = json!([
        { "seek": [6, 0, -2] },
        { "hold": { "what": "up", "secs": 1 } },
        { "expect": "not is_open('gate') and not inside('block', 'plate')" },
        north,
        { "expect": "is_open('gate') and inside('block', 'plate')" },
        { "seek": [6, 0, -2] },
        { "hold": { "what": "up", "secs": 1 } },
    ]);
    let mut steps = steps.as_array().unwrap().clone();
    assert!(after(draft.clone(), steps[..2].into()).pos("hero").z > -2.6);
    assert!(after(draft.clone(), steps.clone().into()).pos("hero").z < -5.0);
    steps.extend([north, json!({ "expect": "not is_open('gate')" })]);
    after(draft, steps.into());
}

#[test]
fn a_gate_tells_of_each_change_but_not_of_how_it_begins() {
    let draft = with(yard(), "gate", [0.0, -3.0], gate("var.flag"));
    let draft = draft
        .at_tick(5, json!([set("var.flag", "true")]))
        .at_tick(9, json!([set("var.flag", "false")]));
    assert_eq!(
        draft.after(20).events("gate."),
        ["5 gate.shut gate arch.gate @gate", "9 gate.opened gate arch.gate @gate"]
    );
}

#[test]
fn a_gate_that_shuts_on_the_player_lets_them_out() {
    let draft = with(yard(), "gate", [0.0, -0.05], gate("game.tick > 3"));
    assert!(draft.after(9).hold("down", Ticks(30)).pos("hero").z > 1.9);
}

#[test]
fn a_shut_gate_stops_hands_blows_and_shots_and_can_itself_be_used() {
    let heard = |solid: &str| {
        let lever = json!({ "usable": true, "fighter": { "immune": true } });
        let shot = json!([{ "shoot": { "arch": "arch.seed", "from": "hero", "at": "lever" } }]);
        let draft = with(with(yard(), "gate", [1.5, 0.7], gate(solid)), "lever", [0.0, 1.4], lever)
            .edit("archetypes/gate.arch.json", |gate| gate["usable"] = true.into())
            .edit(HERO, |hero| hero["fighter"] = json!({ "blows": [{}] }))
            .arch("seed", json!({ "projectile": {} }));
        let mut play = draft.at_tick(40, shot).play();
        play.press_at(3, "interact").press_at(5, "attack").run_to(70);
        (play.events("entity.used")[0].ends_with("@lever"), count(&play, "actor.struck"))
    };
    assert_eq!([heard("not var.flag"), heard("var.flag")], [(false, 0), (true, 2)]);
}

#[test]
fn a_timelines_route_and_the_seek_bot_go_round_a_shut_gate() {
    let walk = json!([wait("a", 2), { "id": "b", "move": { "who": "hero", "to": [0, 0, -6], "secs": 1, "route": true } }]);
    let widest = |solid| {
        let mut play = with(yard(), "gate", [0.0, -3.0], gate(solid)).steps(walk.clone()).play();
        (1..70).map(|tick| play.run_to(tick).pos("hero").x.abs()).fold(0.0, f32::max)
    };
    assert!(widest("not var.flag") > 2.2 && widest("var.flag") == 0.0);
    let draft = with(yard(), "gate", [0.0, -3.0], gate("not var.flag"));
    after(draft, json!([{ "seek": [0, 0, -6], "timeoutSec": 2.5 }]));
}

#[test]
fn any_kit_and_any_cutscene_is_heard_however_fast_and_a_jump_crosses_nothing() {
    let steps = json!([
        wait("a", 2),
        slide("block", [0.0, 0.0, -9.0], 0.033),
        slide("block", [0.0, 0.0, 5.0], 0.0)
    ]);
    for play in ["actors", "platformer"] {
        let draft = plated(yard())
            .opening(steps.clone())
            .edit("game.json", |game| game["kits"][2] = "kit.platformer".into());
        let draft = draft.edit(YARD, |scene| scene["play"] = play.into());
        // From the side there is no z, so there the block is in it from the first.
        let expected = if play == "actors" { 2 } else { 1 };
        assert_eq!(count(&draft.after(9), "region."), expected, "{play}");
    }
}

#[test]
fn what_is_despawned_or_lifted_leaves_and_what_stays_behind_does_not() {
    let pot = json!({ "props": { "heavy": true }, "carriable": {} });
    let draft = with(with_house(plated(yard()), "actors", json!([])), "pot", [0.3, -1.7], pot);
    let draft = draft.at_tick(1, json!([{ "despawn": { "who": "block" } }]));
    let mut play = draft.play();
    through_door(through_door(&mut play, "up"), "down");
    play.hold("interact", Ticks(2)).hold("up", Ticks(4)).hold("interact", Ticks(2));
    let plate: Vec<_> = heard(&play).into_iter().filter(|it| it.contains("plate")).collect();
    assert_eq!(plate, ["entered plate @pot", "left plate @pot", "entered plate @pot"]);
    let gone = draft.at_tick(3, json!([{ "despawn": { "who": "pot" } }])).after(5);
    assert!(count(&gone, "region.left") == 1 && !gone.rows().contains(&"occupants".into()));
}

#[test]
fn a_follower_that_travels_leaves_its_plate() {
    let goat = json!({ "props": { "heavy": true }, "actor": { "speed": 0, "follow": { "who": "player" } } });
    let draft = with(with_house(plated(yard()), "actors", json!([])), "goat", [0.0, -2.0], goat);
    let play = draft
        .at_tick(5, json!([{ "travel": { "scene": "scene.house", "place": "mat" } }]))
        .after(9);
    assert_eq!(heard(&play), ["entered plate @goat", "left plate @goat"]);
}

#[test]
fn a_renamed_plate_is_not_entered_again() {
    let draft = plated(yard()).edit(YARD, |scene| scene["entities"][2]["at"] = json!([0, 0, -2]));
    let patched = (draft.clone())
        .edit(YARD, |scene| scene["regions"] = json!({ "slab": scene["regions"]["plate"] }))
        .edit("game.json", |game| {
            game["renamed"] = json!({ "scene.yard/plate": "scene.yard/slab" })
        });
    let (mut play, warnings) = draft.after(5).loaded_into(&patched.play());
    assert_eq!((count(play.run_to(9), "region."), warnings.len()), (0, 0));
    assert!(play.rows().contains(&"occupants".into()));
}

#[test]
fn regions_and_their_names_are_checked() {
    let codes = |solid| with(plated(yard()), "gate", [0.0, 5.0], gate(solid)).codes();
    assert_eq!(codes("occupants('plait') == 0"), ["id.unknown"]);
    assert_eq!(codes("inside(self, var.n)"), ["type.mismatch"]);
    assert!(codes("inside(self, var.word)").is_empty());
    let edited = |change: fn(&mut Json)| {
        with_house(plated(yard()), "actors", json!([])).edit(YARD, change).codes()
    };
    assert_eq!(edited(|scene| scene["regions"]["in"]["hears"] = true.into()), ["field.conflict"]);
    assert_eq!(
        edited(|scene| scene["regions"]["pen"] = json!({ "hears": true })),
        ["field.missing"]
    );
    let many = |scene: &mut Json| {
        (0..256).for_each(|n| scene["regions"][format!("p{n}")] = scene["regions"]["plate"].clone())
    };
    assert_eq!(edited(many), ["limit.regions"]);
}
