//! Recording and playing back.

use std::time::Duration;

use glam::Vec2;
use gw_app::{App, AppHooks, Axis, Event, Replay, ReplayError, ReplayViewer, Saves};
use gw_core::{ASSIST, JUMP};
use gw_frame::Settings;
use gw_sim::{Input, Tick};

use gw_harness::player::{PAD, Player, key, yard_with_opening};
use gw_harness::reading::*;
use gw_harness::{Draft, Json, add, json, yard};

fn record(player: &mut Player, play: impl FnOnce(&mut Player)) -> Vec<u8> {
    player.app.record();
    play(player);
    player.app.take_recording().unwrap().to_bytes().unwrap()
}

fn read(draft: &Draft, bytes: &[u8]) -> Result<Replay, ReplayError> {
    Replay::from_bytes(draft.play().sim.game().clone(), bytes)
}

#[test]
fn play_from_the_title_through_a_skip_a_pause_and_a_stick_is_played_back_exactly() {
    let draft = yard_with_opening();
    let mut player = Player::of(draft.on_title());
    let bytes = record(&mut player, |player| {
        player.wait(5).tap("Enter").wait(9).tap("Enter").wait(3);
        player.send(Event::KeyDown(key("KeyD"))).wait(10).tap("Escape").wait(10).tap("Escape");
        player.send(Event::Stick(PAD, Axis::Y, 0.53)).wait(20);
    });
    assert_eq!(serde_json::from_slice::<Json>(&bytes).unwrap()["takes"][0]["start"], "title");
    let end = read(&draft, &bytes).unwrap().play().unwrap();
    assert_eq!(end.snapshot().unwrap().hash(), player.play().hash());
    assert!(player.hero().x > 0.0 && player.hero().z < 0.0);
}

#[test]
fn a_replay_of_the_first_release_is_not_written_as_a_file_that_nothing_could_read() {
    let bytes = Replay::of(&yard().play().sim, [Input::default(); 9]).to_bytes().unwrap();
    let mut file: Json = serde_json::from_slice(&bytes).unwrap();
    file["version"] = 1.into();
    let old = read(&yard(), file.to_string().as_bytes()).unwrap();
    assert!(matches!(old.to_bytes(), Err(ReplayError::Unsavable(_))));
}

#[test]
fn an_input_is_written_by_names_once_for_as_long_as_it_is_held() {
    let input = Input::default().holding(JUMP).leaning(Vec2::X).aided_by(ASSIST);
    let bytes = Replay::of(&yard().play().sim, [input; 50]).to_bytes().unwrap();
    assert_eq!(
        serde_json::from_slice::<Json>(&bytes).unwrap()["takes"][0]["inputs"],
        json!([{ "ticks": 50, "held": ["jump"], "stick": [127, 0], "aids": ["assist"] }])
    );
    assert_eq!(read(&yard(), &bytes).unwrap().to_bytes().unwrap(), bytes);
}

#[test]
fn a_replay_holds_the_save_that_it_began_from_and_each_that_was_loaded() {
    let draft = yard_with_opening();
    let mut player = Player::of(draft.after(100));
    let bytes = record(&mut player, |player| {
        player.wait(10).app.cut_to(draft.after(30).sim);
        player.tap("Enter").wait(5);
    });
    let replay = read(&draft, &bytes).unwrap();
    assert_eq!(replay.ticks(), 15);
    assert_eq!(replay.play().unwrap().snapshot().unwrap().hash(), player.play().hash());
}

#[test]
fn the_replay_of_a_panic_holds_a_minute_or_two_however_long_the_play_and_nothing_before_a_load() {
    let (draft, folder) = (yard(), tempfile::tempdir().unwrap());
    let app = App::unseen(draft.play().sim, Settings::default());
    let saves = Saves::in_folder(folder.path(), app.sim().game());
    let mut app = app.with_saves(saves);
    let ticks_kept_after = |app: &mut App, ticks: u32| {
        let lean = |tick| Vec2::new((tick % 11) as f32 / 10.0 - 0.5, 0.3);
        (0..ticks).for_each(|tick| app.step(Input::default().leaning(lean(tick))).unwrap());
        let bytes = std::fs::read(app.write_panic_replay().unwrap().unwrap()).unwrap();
        let replay = read(&draft, &bytes).unwrap();
        let (ticks, end) = (replay.ticks(), replay.play().unwrap());
        assert_eq!(end.snapshot().unwrap().hash(), app.sim().snapshot().unwrap().hash());
        ticks
    };
    assert_eq!([0, 1, 36_000].map(|ticks| ticks_kept_after(&mut app, ticks)), [0, 1, 3601]);
    app.cut_to(draft.after(30).sim);
    assert_eq!(ticks_kept_after(&mut app, 5), 5);
}

#[test]
fn a_screening_ignores_the_viewer_and_quits_at_its_end_or_at_a_difference() {
    let screen = |draft: &Draft| {
        let (mut viewer, sim) = ReplayViewer::new(read(draft, &idling(&yard(), 20)).unwrap());
        let mut app = App::new(sim, Settings::default());
        app.handle(Event::KeyDown(key("KeyD")));
        app.advance(Duration::from_millis(500), |app, input| viewer.step(app, input)).unwrap();
        assert!(app.wants_quit());
        viewer.finish()
    };
    assert_eq!(screen(&yard()).unwrap(), 20);
    let differs = screen(&yard().at_tick(7, json!([add("var.n", 1)])));
    assert!(matches!(differs, Err(ReplayError::Differs { tick: Tick(7), .. })), "{differs:?}");
}

#[test]
fn a_file_that_is_no_replay_of_the_game_says_what_it_is() {
    let whole = idling(&yard(), 9);
    let complaint = |pointer: &str, value: Json| {
        let mut file: Json = serde_json::from_slice(&whole).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        read(&yard(), file.to_string().as_bytes()).err().unwrap().to_string()
    };
    for (pointer, value, says) in [
        ("/format", json!("gamewright.save"), "is not a replay"),
        ("/version", json!(3), "a newer release"),
        ("/game", json!("game.other"), "a replay of game.other, not of game.yard"),
        ("/takes", json!([]), "no takes"),
        ("/takes/0/start", json!({ "save": {} }), "the save that it begins from"),
        ("/takes/0/inputs/0", json!({ "ticks": 9, "held": ["fly"] }), "\"fly\""),
        ("/takes/0/inputs/0/ticks", json!(u32::MAX), "and hashes for 9"),
        ("/takes/0/hashes/world", json!("xyz"), "garbled"),
    ] {
        let complaint = complaint(pointer, value);
        assert!(complaint.contains(says), "{pointer}: {complaint}");
    }
    for length in 0..whole.len() {
        assert!(matches!(read(&yard(), &whole[..length]), Err(ReplayError::Damaged(_))));
    }
}
