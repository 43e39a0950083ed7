//! Saves and the hash.

use std::sync::Arc;

use gw_sim::Sim;

use gw_harness::skipping::opening;
use gw_harness::*;

#[test]
fn a_save_in_the_middle_goes_on_exactly() {
    let mut play = opening().after(250);
    assert!(play.pos("maren").x > 1.0 && play.pos("maren").x < 10.0, "she is on her way");
    let mut loaded = play.reloaded();
    for tick in 250..=400 {
        assert_eq!(loaded.run_to(tick).hash(), play.run_to(tick).hash(), "tick {tick}");
        assert_eq!((loaded.look(), loaded.line()), (play.look(), play.line()));
    }
    assert_eq!(loaded.events("timeline.done"), ["375 timeline.done tl.opening false"]);
}

#[test]
fn a_loaded_scene_can_be_skipped() {
    assert_eq!(opening().after(250).reloaded().press_at(251, "confirm").var("n"), 5);
}

#[test]
fn a_save_on_the_title_or_before_the_first_tick_goes_on() {
    assert_eq!(
        opening().on_title().run_to(5).reloaded().press_at(9, "confirm").events("game.start"),
        ["9 game.start"]
    );
    assert_eq!(opening().play().reloaded().run_to(1).events("game.start"), ["1 game.start"]);
}

#[test]
fn a_game_with_no_run_and_no_used_once_hashes_like_one_without_its_timelines() {
    let with = yard()
        .steps(json!([{ "id": "a", "say": { "text": "Hm", "secs": 1 } }]))
        .timeline("later", json!({ "on": "ping", "once": true, "steps": [] }));
    assert_eq!(with.after(60).rows(), ["world", "timelines"]);
    assert_eq!(with.after(61).rows(), ["world"]);
    assert_eq!(with.after(61).hash(), yard().after(61).hash());
    assert_ne!(with.at_tick(2, json!([emit("ping")])).after(61).hash(), yard().after(61).hash());
}

#[test]
fn the_hash_sees_every_part_of_the_state() {
    let after = |actions: Json| yard().at_tick(1, actions).after(2).hash();
    let mut hashes = vec![
        after(json!([])),
        after(json!([add("var.n", 1)])),
        after(json!([add("player.hp", 1)])),
        after(json!([{ "despawn": { "who": "maren" } }])),
        yard().after(3).hash(),
        yard().play().press_at(1, "left").run_to(2).hash(),
        yard().on_title().run_to(2).hash(),
    ];
    hashes.sort_by_key(ToString::to_string);
    hashes.dedup();
    assert_eq!(hashes.len(), 7);
}

#[test]
fn the_hash_does_not_depend_on_documents_or_on_history() {
    let edited = opening()
        .edit("game.json", |game| {
            game["vars"] = json!({ "word": "", "flag": false, "m": 0, "n": 0 })
        })
        .edit("scenes/yard.scene.json", |scene| scene["entities"].as_array_mut().unwrap().reverse())
        .edit("timelines/opening.timeline.json", |opening| {
            opening["steps"][2]["say"]["text"] = "Alas, gone!".into()
        })
        .arch("aaa", json!({ "props": { "aaa": 1 } }))
        .input(json!({ "aaa": ["key:KeyQ"] }))
        .timeline("aaa", json!({ "on": "ping", "steps": [] }));
    assert_eq!(edited.after(100).hash(), opening().after(100).hash());

    let again = json!([{ "despawn": { "who": "hero" } }, { "spawn": { "arch": "arch.hero", "at": [0, 0, 0], "id": "hero" } }]);
    assert_eq!(yard().at_tick(2, again).after(3).hash(), yard().after(3).hash());
}

#[test]
fn a_save_names_its_step_and_so_survives_an_edit() {
    let edited = opening()
        .edit("timelines/opening.timeline.json", |opening| {
            opening["steps"]
                .as_array_mut()
                .unwrap()
                .insert(0, json!({ "id": "new", "do": [add("var.m", 1)] }))
        })
        .edit("game.json", |game| game["vars"]["aaa"] = 8.into())
        .edit("archetypes/hero.arch.json", |hero| hero["props"]["aaa"] = 9.into());
    let (mut play, warnings) = opening().after(250).loaded_into(&edited.play());
    assert_eq!(
        (play.run_to(400).events("timeline.done"), warnings.len()),
        (vec!["375 timeline.done tl.opening false"], 0)
    );
    assert_eq!(
        [play.var("n"), play.var("m"), play.var("aaa"), play.prop("hero", "aaa")],
        [5, 0, 8, 9]
    );
}

#[test]
fn a_run_whose_timeline_is_gone_is_stopped_and_a_step_of_another_kind_begins_again() {
    let (play, warnings) = opening().after(250).loaded_into(&yard().play());
    assert_eq!(warnings, ["a run is stopped: the game no longer has tl.opening"]);
    assert!(play.has_control());

    let waits = |opening: &mut Json| opening["steps"][3] = wait("walk", 500);
    let edited = opening().edit("timelines/opening.timeline.json", waits);
    let (mut play, warnings) = opening().after(250).loaded_into(&edited.play());
    assert!(warnings.is_empty() && !play.run_to(740).has_control(), "{warnings:?}");
    assert!(play.run_to(1200).has_control());
}

fn refusal(draft: &Draft, bytes: &[u8]) -> String {
    Sim::load(Arc::clone(draft.play().sim.game()), bytes).err().expect("it loads").to_string()
}

#[test]
fn a_damaged_newer_or_foreign_save_is_refused_with_its_cause() {
    let save = String::from_utf8(opening().after(250).sim.save().unwrap()).unwrap();
    let table = [
        (String::new(), "damaged"),
        (save[..save.len() / 2].into(), "damaged"),
        ("{}".into(), "not a save"),
        (save.replace("\"tick\":250", "\"tick\":350"), "does not match its hash"),
        (save.replace("\"version\":2", "\"version\":3"), "newer release"),
        (save.replace("game.yard", "game.other"), "a save of game.other"),
    ];
    for (bytes, cause) in table {
        let refusal = refusal(&opening(), bytes.as_bytes());
        assert!(refusal.contains(cause), "{refusal}");
    }
    let moved = opening()
        .edit("scenes/yard.scene.json", |scene| scene["id"] = "scene.new".into())
        .edit("game.json", |game| game["start"] = "scene.new".into());
    assert!(refusal(&moved, save.as_bytes()).contains("scene.yard, which the game no longer has"));
}

#[test]
fn a_save_that_an_editor_has_laid_out_afresh_opens_as_it_was() {
    let play = opening().after(250);
    let mut save: Json = serde_json::from_slice(&play.sim.save().unwrap()).unwrap();
    let world = save["rows"]["world"].as_object_mut().unwrap();
    *world = std::mem::take(world).into_iter().rev().collect();
    let text = format!("{save:#}").replace('\n', "\r\n");
    let (sim, warnings) = Sim::load(Arc::clone(play.sim.game()), text.as_bytes()).unwrap();
    assert_eq!((sim.snapshot().unwrap(), warnings), (play.sim.snapshot().unwrap(), vec![]));
}

#[test]
fn a_save_of_format_version_1_opens_whole() {
    let bytes = std::fs::read(in_workspace("tests/stored/1/saves/yard.json")).unwrap();
    let (sim, warnings) = Sim::load(Arc::clone(opening().play().sim.game()), &bytes).unwrap();
    let mut play = Play::from(sim);
    assert_eq!((warnings.len(), play.tick(), play.look().is_some()), (0, 250, true));
    assert_eq!(play.run_to(400).hash(), opening().after(400).hash());
}

/// A kit's row in its version `N`. The second renamed its field, and the third counts in pence.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Purse<const N: u32>(Json);

impl<const N: u32> gw_sim::PlainRow for Purse<N> {
    const NAME: &str = "purse";
    const VERSION: u32 = N;

    fn upgrade(version: u32, saved: &mut Json) {
        *saved = match version {
            1 => json!({ "pounds": saved["gold"] }),
            _ => json!({ "pence": saved["pounds"].as_u64().unwrap() * 100 }),
        };
    }
}

impl<const N: u32> gw_sim::Kit for Purse<N> {
    const ID: &str = "kit.purse";

    fn register(kit: &mut gw_sim::Registry) {
        kit.row::<Self>();
    }
}

#[test]
fn a_row_is_upgraded_from_its_own_version_and_a_newer_one_is_refused() {
    let mut first = yard().kit::<Purse<1>>().play();
    let fill =
        |_: &_, state: &mut gw_sim::State| *state.row_mut() = Purse::<1>(json!({ "gold": 3 }));
    first.sim.step_after(<_>::default(), fill).unwrap();
    let third = first.loaded_into(&yard().kit::<Purse<3>>().play()).0.reloaded();
    assert_eq!(third.state().row::<Purse<3>>().unwrap().0, json!({ "pence": 300 }));
    let refusal = refusal(&yard().kit::<Purse<2>>(), &third.sim.save().unwrap());
    assert!(refusal.ends_with("its row \"purse\" is from a newer version"), "{refusal}");
}

#[test]
fn a_row_is_saved_with_its_fields_in_the_order_of_their_names_whatever_is_in_them() {
    #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Jumble {
        width: f32,
        any: Json,
    }

    impl gw_sim::PlainRow for Jumble {
        const NAME: &str = "jumble";
    }

    impl gw_sim::Kit for Jumble {
        const ID: &str = "kit.jumble";

        fn register(kit: &mut gw_sim::Registry) {
            kit.row::<Self>();
        }
    }

    let any = json!({ "b": [{ "z": {}, "y": "\":{\\" }, "}"], "a!": 1, "a": { "#": 2, "\"": 3, "\n": 4 } });
    let mut play = yard().kit::<Jumble>().after(1);
    play.sim.edit(|_, state| *state.row_mut() = Jumble { width: 0.1, any });
    let sorted = r##"{"any":{"a":{"\n":4,"\"":3,"#":2},"a!":1,"b":[{"y":"\":{\\","z":{}},"}"]},"width":0.10000000149011612}"##;
    assert_eq!(play.sim.snapshot().unwrap().row_text("jumble"), Some(sorted));
    assert!(play.reloaded().sim.agrees_with(&play.sim).unwrap());
}
