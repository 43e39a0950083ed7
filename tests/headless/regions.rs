//! Regions at speed, by doors, and after a teleport or a defeat.

use gw_harness::*;

/// A strip across the yard, from `west` to `east`.
fn strip(west: f32, east: f32) -> Json {
    json!({ "min": [west, 0, -9], "max": [east, 0, 9] })
}

fn door(west: f32, east: f32, scene: &str) -> Json {
    let mut door = strip(west, east);
    door["door"] = json!({ "scene": scene, "place": "mat" });
    door
}

/// The yard with `regions` and a mat at x = 30, and a house whose own player arrives in its `hall`.
fn with(regions: Json) -> Draft {
    let mole = json!({ "id": "mole", "arch": "arch.hero", "at": [9, 0, 0] });
    let house = json!({
        "play": "actors", "places": { "mat": [0, 0, 0] }, "entities": [mole],
        "regions": { "hall": strip(-1.0, 1.0) },
    });
    yard().scene("house", house).edit("scenes/yard.scene.json", |scene| {
        (scene["regions"], scene["places"]["mat"]) = (regions, json!([30, 0, 0]));
    })
}

/// The hero goes 10 m in a tick.
fn hasty(draft: Draft) -> Draft {
    draft.edit("archetypes/hero.arch.json", |hero| hero["actor"]["speed"] = 600.into())
}

fn travel(scene: &str) -> Json {
    json!([{ "travel": { "scene": scene, "place": "mat" } }])
}

/// Each region's event, as `+name` or `-name`.
fn crossed(play: &Play) -> String {
    let word = |event: &&str| match event.split(' ').collect::<Vec<_>>()[..] {
        [_, "region.entered", name, _] => format!("+{name}"),
        [_, _, name, _] => format!("-{name}"),
        _ => panic!("{event}"),
    };
    play.events("region").iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn thin_regions_are_entered_and_left_in_the_order_met_at_any_speed() {
    let draft = with(json!({ "a": strip(5.01, 5.01), "b": strip(2.01, 2.02) }));
    assert_eq!(crossed(draft.play().hold("right", Ticks(99))), "+b -b +a -a");
    assert_eq!(crossed(hasty(draft).play().hold("right", Ticks(1))), "+b -b +a -a");
}

#[test]
fn of_two_neighbours_one_is_left_before_the_other_is_entered() {
    let draft = with(json!({ "a": strip(1.01, 9.0), "b": strip(-9.0, 1.01) }));
    assert_eq!(crossed(draft.play().hold("right", Ticks(30))), "+b -b +a");
}

#[test]
fn a_door_leaves_every_region_that_the_player_is_in_and_enters_none_behind_it() {
    let regions = json!({ "behind": strip(4.0, 20.0), "door": door(3.01, 3.02, "scene.house"), "hall": strip(1.0, 20.0) });
    let draft =
        with(regions).rule(json!({ "on": "region.left", "do": [set("self.hp", "self.hp + 1")] }));
    for (draft, ticks) in [(draft.clone(), 46), (hasty(draft), 1)] {
        let mut play = draft.play();
        play.hold("right", Ticks(ticks)).run_to(60);
        assert_eq!(crossed(&play), "+hall +door -hall -door +hall");
        assert_eq!(play.prop("mole", "hp"), 5, "the new scene's player is `self`");
    }
}

#[test]
fn travel_leaves_a_region_even_from_a_cutscene() {
    let steps = json!([wait("a", 5), { "id": "b", "do": travel("scene.house") }, wait("c", 5)]);
    let play = with(json!({ "bog": strip(-1.0, 1.0) }))
        .timeline("off", json!({ "cutscene": true, "steps": steps }))
        .at_tick(3, json!([start("tl.off")]))
        .after(30);
    assert_eq!(crossed(&play), "+bog -bog +hall");
}

#[test]
fn a_teleport_enters_nothing_on_the_way_and_stays_in_what_holds_both_ends() {
    let regions =
        json!({ "all": strip(-50.0, 50.0), "between": strip(9.0, 11.0), "near": strip(-1.0, 1.0) });
    let jump = json!({ "id": "b", "move": { "who": "hero", "to": "mat", "secs": 0 } });
    let draft = with(regions);
    for draft in
        [draft.clone().at_tick(5, travel("scene.yard")), draft.steps(json!([wait("a", 5), jump]))]
    {
        assert_eq!(crossed(&draft.after(20)), "+all +near -near");
    }
}

#[test]
fn a_timeline_that_rushes_the_player_through_a_region_sets_it_off_even_through_a_save() {
    let rush = json!({ "id": "a", "move": { "who": "hero", "to": "mat", "secs": 0.1 } });
    let mut play = with(json!({ "wire": strip(12.0, 12.1) })).steps(json!([rush])).play();
    let mut events = String::new();
    for tick in 1..12 {
        play = play.reloaded();
        events += &crossed(play.run_to(tick));
    }
    assert_eq!(events, "+wire -wire");
}

#[test]
fn a_doorway_that_one_arrives_or_returns_in_is_silent_until_it_is_walked_into() {
    let draft = with(json!({ "door": door(29.0, 31.0, "scene.house") }))
        .edit("archetypes/hero.arch.json", |hero| hero["fighter"] = json!({}))
        .at_tick(1, travel("scene.yard"))
        .at_tick(40, json!([set("player.hp", "0")]));
    let mut play = draft.after(5);
    play.hold("right", Ticks(30)).run_to(99);
    assert_eq!((play.pos("hero").x, crossed(&play)), (30.0, String::new()));
    play = play.reloaded();
    play.hold("right", Ticks(30)).hold("left", Ticks(20));
    assert_eq!(crossed(&play), "+door -door +hall");
}

#[test]
fn a_defeated_player_is_thrown_into_no_region_and_returns_through_none() {
    let blow = json!({ "damage": 9, "knockBack": 6, "reach": 3, "windUpTicks": 30 });
    let imp = json!({ "fighter": { "blows": [blow] }, "brain": { "restTicks": 0, "near": 9 } });
    let mut play = with(json!({ "door": door(2.0, 3.0, "scene.house") }))
        .edit("archetypes/hero.arch.json", |hero| hero["fighter"] = json!({}))
        .arch("imp", imp)
        .entity(json!({ "id": "imp", "arch": "arch.imp", "at": [-1, 0, 0] }))
        .after(60);
    assert!(play.pos("hero").x > 4.0);
    assert_eq!((play.run_to(75).pos("hero").x, crossed(&play)), (0.0, String::new()));
}
