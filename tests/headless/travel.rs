//! Scenes joined by `travel`, doors and regions.

use gw_harness::*;

fn travel(scene: &str, place: &str) -> Json {
    json!({ "travel": { "scene": scene, "place": place } })
}

fn with_cellar() -> Draft {
    let rat = json!({ "id": "rat", "arch": "arch.folk", "at": [5, 0, 5] });
    yard().scene(
        "cellar",
        json!({ "play": "actors", "places": { "stairs": [2, 0, 2] }, "entities": [rat] }),
    )
}

fn there_and_back() -> Draft {
    with_cellar()
        .at_tick(5, json!([add("player.hp", 1), travel("scene.cellar", "stairs")]))
        .at_tick(50, json!([add("player.hp", 1), travel("scene.yard", "shrine")]))
}

#[test]
fn the_player_goes_along_props_and_all_and_the_scene_is_spawned_once() {
    let mut play = there_and_back().at_tick(60, json!([travel("scene.cellar", "stairs")])).after(5);
    assert_eq!(
        (play.state().scene().as_str(), play.pos("hero").to_array(), play.entity("maren")),
        ("scene.cellar", [2.0, 0.0, 2.0], None)
    );
    assert_eq!(
        play.events("")[3..],
        ["5 entity.spawned rat arch.folk @rat", "5 scene.entered scene.cellar scene.yard @hero"]
    );
    assert_eq!(
        (play.run_to(70).prop("hero", "hp"), play.events("entity.spawned rat").len()),
        (json!(5), 1)
    );
}

#[test]
fn a_scene_with_a_player_of_its_own_takes_the_travellers_props() {
    let mole = json!({ "id": "mole", "arch": "arch.mole", "at": [9, 0, 9] });
    let mut play = there_and_back()
        .arch("mole", json!({ "player": true, "props": { "hp": 1, "dirt": 2 } }))
        .edit("scenes/cellar.scene.json", |cellar| cellar["entities"][0] = mole)
        .after(5);
    assert_eq!(
        (play.entity("hero"), play.prop("mole", "hp"), play.pos("mole").x),
        (None, json!(4), 2.0)
    );
    assert_eq!(play.run_to(50).prop("hero", "hp"), 5);
}

#[test]
fn a_scene_that_is_left_keeps_its_state_through_a_save() {
    let mut play =
        there_and_back().at_tick(2, json!([set("entity('maren').hp", "9")])).after(20).reloaded();
    assert_eq!(play.run_to(50).prop("maren", "hp"), 9);
}

#[test]
fn a_scene_that_travels_halfway_ends_in_the_new_one_watched_or_skipped() {
    let draft = with_cellar().opening(json!([
        { "id": "a", "wait": { "ticks": 20 } },
        { "id": "b", "do": [travel("scene.cellar", "stairs")] },
        { "id": "c", "move": { "who": "rat", "to": "hero", "secs": 0.5 } },
    ]));
    let watched = draft.after(60);
    assert!(watched.pos("rat").distance(watched.pos("hero")) < 1.001);
    for tick in 2..51 {
        assert_eq!(
            draft.play().press_at(tick, "confirm").live_to(60).hash(),
            watched.hash(),
            "skipped on {tick}"
        );
    }
}

#[test]
fn a_run_whose_self_stays_behind_waits_there_and_then_goes_on() {
    let walk = json!([{ "id": "a", "move": { "who": "self", "to": [10, 0, 6], "secs": 1 } }]);
    let mut play = there_and_back()
        .timeline(
            "walk",
            json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": walk }),
        )
        .after(20)
        .reloaded();
    assert!(!play.is_running("tl.walk"));
    assert_near(play.run_to(51).pos("maren"), [10.0, 0.0, 0.5]);
    assert_eq!(
        play.run_to(120).events("timeline.done"),
        ["106 timeline.done tl.walk false @maren"]
    );
}

#[test]
fn the_run_that_travels_goes_on_even_if_its_self_stays_behind() {
    let steps = json!([{ "id": "a", "do": [travel("scene.cellar", "stairs")] }, { "id": "b", "wait": { "ticks": 5 } }]);
    let play = with_cellar()
        .timeline(
            "hatch",
            json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": steps }),
        )
        .after(9);
    assert_eq!(play.events("timeline.done"), ["6 timeline.done tl.hatch false @maren"]);
}

fn with_region(draft: Draft, file: &str, region: Json) -> Draft {
    draft.edit(&format!("scenes/{file}.scene.json"), |scene| {
        scene["regions"] = json!({ "mat": region })
    })
}

#[test]
fn a_region_raises_an_event_on_entering_and_on_leaving_while_its_when_holds() {
    let mat = |when| {
        with_region(
            yard(),
            "yard",
            json!({ "min": [0.99, -1, -1], "max": [2.01, 1, 1], "when": when }),
        )
    };
    let mut play = mat("true").play();
    assert_eq!(play.hold("right", Ticks(20)).events("region"), ["15 region.entered mat @hero"]);
    assert_eq!(
        play.reloaded().hold("right", Ticks(40)).events("region"),
        ["31 region.left mat @hero"]
    );
    assert!(mat("var.flag").play().hold("right", Ticks(60)).events("region").is_empty());
}

#[test]
fn a_cutscene_that_walks_the_player_through_a_region_does_not_set_it_off() {
    let draft = with_region(yard(), "yard", json!({ "min": [1, -1, -1], "max": [2, 1, 1] }));
    assert!(
        draft
            .opening(json!([{ "id": "a", "move": { "who": "hero", "to": [5, 0, 0], "secs": 1 } }]))
            .after(99)
            .events("region")
            .is_empty()
    );
}

#[test]
fn a_door_travels_and_does_not_send_one_who_arrives_in_it_straight_back() {
    let draft = with_region(
        with_cellar(),
        "yard",
        json!({ "min": [1, -1, -1], "max": [2, 1, 1], "door": { "scene": "scene.cellar", "place": "stairs" } }),
    );
    let draft = with_region(
        draft,
        "cellar",
        json!({ "min": [1, -1, 1], "max": [3, 1, 3], "door": { "scene": "scene.yard", "place": "shrine" } }),
    );
    let mut play = draft.play();
    assert_eq!(play.hold("right", Ticks(60)).state().scene().as_str(), "scene.cellar");
    assert_eq!(play.hold("left", Ticks(40)).state().scene().as_str(), "scene.yard");
}

#[test]
fn a_door_to_nowhere_is_an_error() {
    let door = |scene, place| {
        with_region(
            with_cellar(),
            "yard",
            json!({ "min": [0, 0, 0], "max": [1, 1, 1], "door": { "scene": scene, "place": place } }),
        )
    };
    assert_eq!(door("scene.attic", "stairs").codes(), ["document.unknown"]);
    assert_eq!(door("scene.cellar", "shrine").codes(), ["name.unknown"]);
}

#[test]
fn a_kit_is_called_in_the_scene_that_is_left_and_then_in_the_new_one() {
    use gw_core::RegisterTravel;
    use gw_sim::{Game, Kit, PlainRow, Registry, State};

    #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Diary(Vec<String>);
    impl PlainRow for Diary {
        const NAME: &str = "diary";
    }
    impl Kit for Diary {
        const ID: &str = "kit.diary";

        fn register(kit: &mut Registry) {
            let note = |_: &Game, state: &mut State| {
                let scene = state.scene().to_string();
                state.row_mut::<Self>().0.push(scene);
            };
            kit.row::<Self>();
            kit.on_scene_change(note, note);
        }
    }
    let down = json!([travel("scene.cellar", "stairs")]);
    let play = with_cellar().kit::<Diary>().at_tick(3, down.clone()).at_tick(6, down).after(9);
    assert_eq!(play.state().row::<Diary>().unwrap().0, ["scene.yard", "scene.cellar"]);
}
