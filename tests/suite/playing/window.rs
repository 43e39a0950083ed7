//! The real `gw play`, in a window on an X server of the test's own.
#![cfg(target_os = "linux")]

use std::process::Command;

use glam::UVec2;
use tempfile::TempDir;

use crate::harness::desktop::*;
use crate::harness::{Json, Ran, in_workspace, json, thornwick, yard};
use gw_harness::player::{Player, shaking_yard};

#[test]
fn thornwick_is_started_skipped_walked_resized_and_quit_in_a_real_window() {
    let desktop = Desktop::new();
    let mut session = desktop.play(&in_workspace("games/thornwick"), "Thornwick");
    desktop.act("key Return");
    session.line(|line| line["event"] == "timeline.started" && line["id"] == "tl.intro");
    desktop.act("key Return");
    let done = session.line(|line| line["event"] == "timeline.done" && line["id"] == "tl.intro");
    assert_eq!(done["skipped"], true);

    let east = |report: &Json| report["entities"]["hero"]["pos"][0].as_f64().unwrap();
    let start = east(&session.report(|report| report["control"] == true));
    desktop.act("keydown d");
    session.report(|report| east(report) > start + 0.5);
    desktop.act("keyup d");

    // Quit is there only if the picture and the mouse have both followed the window.
    let size_px = UVec2::new(640, 400);
    let (twin, spare) = (Player::of(thornwick(gw_sim::Phase::Play)).app, TempDir::new().unwrap());
    let saves = gw_app::Saves::in_folder(spare.path(), twin.sim().game());
    let mut twin = Player::from(twin.with_saves(saves));
    // It has heard a line too, and so has a History.
    let quit = twin.wait(120).tap("Escape").wait(20).find("Quit", size_px).round();
    desktop.act(&format!("getwindowfocus windowsize --sync {} {}", size_px.x, size_px.y));
    session.line(|line| line["picture"] == json!(size_px));
    desktop.act(&format!("getwindowfocus mousemove --window %1 {} {} key Escape", quit.x, quit.y));
    let said = session.quit_by(|| desktop.act("click 1"));
    assert_eq!(said.matches("plays in silence").count(), 1, "{said}");
    assert!(!said.contains("ALSA"), "{said}");

    let mut session = desktop.play(&in_workspace("games/thornwick"), "Thornwick");
    desktop.act("key Return");
    let continued = session.report(|report| report["phase"] == "play");
    assert!(east(&continued) > start + 0.5 && continued["control"] == true, "{continued}");
}

#[test]
fn screen_shake_set_in_the_options_is_kept_for_the_next_start() {
    let (desktop, game) = (Desktop::new(), shaking_yard().on_disk());
    let session = desktop.play(game.path(), "Yard");
    desktop.act("key Down Return Up Up Up Return Up Up Left Left Left Left Left");
    desktop.act("key Escape Escape Down Return");
    session.quit_by(|| {});

    let mut session = desktop.play(game.path(), "Yard");
    desktop.act("key Return");
    assert_eq!(session.report(|report| report["phase"] == "play")["shake"], json!(0.02));
}

#[test]
fn a_replay_recorded_in_a_real_window_gives_the_same_hashes_with_no_window() {
    let (desktop, game) = (Desktop::new(), in_workspace("tests/stored/1/games/yard"));
    let file = desktop.home.path().join("walk.replay.json");
    let mut session = desktop.play_with(&game, "Yard", &["--record", file.to_str().unwrap()]);
    desktop.act("key Return");
    session.line(|line| line["event"] == "timeline.started");
    desktop.act("key Return keydown a keydown w");
    session.report(|report| report["entities"]["hero"]["pos"][0].as_f64() < Some(-0.5));
    desktop.act("keyup a keyup w key Escape Up Return");
    let lines = std::iter::from_fn(|| session.lines.recv_timeout(PATIENCE).ok());
    let last = lines.filter(|line| line.contains("\"report\"")).last().unwrap();
    session.quit_by(|| {});

    let ran = desktop.replay(&game, &file);
    let last: Json = serde_json::from_str(&last).unwrap();
    let (ticks, hash) = (&last["tick"], last["report"]["hash"].as_str().unwrap());
    let verdict = format!(" {ticks} ticks, each as recorded; the last hash is {hash}\n");
    assert!(ran.status == 0 && ran.out.ends_with(&verdict), "{ran:?}");
}

#[test]
fn a_panic_in_a_system_or_a_view_leaves_replays_that_panic_alike_and_no_save() {
    let (mut desktop, game) = (Desktop::small(), yard().on_disk());
    let recorded = desktop.home.path().join("recorded.replay.json");
    let kept = desktop.in_yards_saves("panic.replay.json");
    for part in ["system", "tick", "draw"] {
        desktop.env.push(("GW_FAULTY_PART", part));
        let flags = ["--record", recorded.to_str().unwrap()];
        let mut session = desktop.play_with(game.path(), "Yard", &flags);
        desktop.act("key Return");
        session.line(|line| line["event"] == "game.start");
        desktop.act("keydown j");
        let said = session.end_by(1, || {});
        desktop.act("keyup j");

        let panic = said.lines().find(|line| line.starts_with(&format!("the {part} broke on")));
        let panic = format!("\n{}\n", panic.expect(&said));
        assert!(said.contains(kept.to_str().unwrap()), "{said}");
        for file in [&kept, &recorded] {
            let ran = desktop.replay(game.path(), file);
            assert!(ran.status == 101 && ran.err.contains(&panic), "{said} {ran:?}");
        }
        assert!(!desktop.in_yards_saves("auto.json").exists());
    }
}

#[test]
fn a_signal_or_the_loss_of_the_window_ends_the_game_with_its_save_and_its_replay() {
    for signal in [Some("INT"), Some("TERM"), None] {
        let (desktop, game) = (Desktop::small(), yard().on_disk());
        let file = desktop.home.path().join("walk.replay.json");
        let flags = ["--record", file.to_str().unwrap()];
        let mut session = desktop.play_with(game.path(), "Yard", &flags);
        desktop.act("key Return");
        session.line(|line| line["event"] == "game.start");
        match signal.map(|signal| format!("kill -{signal} {}", session.gw.0.id())) {
            Some(kill) => assert_eq!(Ran::from(Command::new("sh").args(["-c", &kill])).status, 0),
            None => desktop.act("getwindowfocus windowclose"),
        }
        session.quit_by(|| {});
        assert!(desktop.in_yards_saves("auto.json").exists(), "{signal:?}");
        assert_eq!(desktop.replay(game.path(), &file).status, 0, "{signal:?}");
    }
}

#[test]
fn on_a_screen_of_another_scale_a_window_is_hidden_brought_back_and_clicked() {
    let (desktop, game, size_px) = (Desktop::small(), yard().on_disk(), UVec2::new(640, 360));
    let mut session = desktop.play(game.path(), "Yard");
    desktop.act("key Return");
    session.line(|line| line["event"] == "game.start");
    let window = desktop.xdotool("getwindowfocus").out.trim().to_owned();
    desktop.act(&format!("windowunmap --sync {window}"));
    session.line(|line| line["menu"] == "Pause");
    desktop.act(&format!("windowmap --sync {window} windowfocus --sync {window}"));

    let twin = Player::of(yard().play()).app;
    let saves = gw_app::Saves::in_folder(game.path(), twin.sim().game());
    let mut twin = Player::from(twin.with_saves(saves));
    let quit = twin.tap("Escape").wait(20).find("Quit", size_px).round();
    desktop.act(&format!("mousemove --window {window} {} {}", quit.x, quit.y));
    session.quit_by(|| desktop.act("click 1"));
}

#[test]
fn with_no_display_the_game_says_so_and_exits_1() {
    let game = shaking_yard().on_disk();
    let ran = Ran::from(with_no_display("play").arg(game.path()));
    assert!(ran.status == 1 && ran.err.contains("no display"), "{ran:?}");
}

#[test]
fn a_screen_is_scrolled_and_clicked_in_a_real_window_and_its_replay_holds_with_none() {
    let press = |n: u32| json!({ "id": format!("b{n}"), "button": { "text": format!("Number {n}"), "do": [{ "close_screen": {} }] } });
    let fields = json!({ "modal": true, "on": "game.start", "elements": Json::from_iter((1..=30).map(press)) });
    let draft = yard().document("screens/menu.screen.json", "Screen", "screen.menu", fields);
    let (desktop, game, size_px) = (Desktop::new(), draft.on_disk(), UVec2::new(640, 400));
    let file = desktop.home.path().join("click.replay.json");
    let mut session = desktop.play_with(game.path(), "Yard", &["--record", file.to_str().unwrap()]);
    desktop.act(&format!("getwindowfocus windowsize --sync {} {}", size_px.x, size_px.y));
    session.line(|line| line["picture"] == json!(size_px));
    desktop.act("key Return");
    session.report(|report| report["modal"]["focus"] == "b1");

    let mut twin = Player::of(draft.after(30));
    twin.find("Number 1", size_px);
    let at = twin.send(gw_app::Event::Wheel(40.0)).find("Number 28", size_px).round();
    session.report(|_| true);
    desktop.act("getwindowfocus mousemove --window %1 5 5 click --repeat 40 --delay 1 5");
    session.report(|_| true);
    session.report(|_| true);
    desktop.act(&format!("getwindowfocus mousemove --window %1 {} {}", at.x, at.y));
    session.report(|report| report["modal"]["focus"] == "b28");
    desktop.act("click 1");
    assert_eq!(session.line(|line| line["event"] == "button.pressed")["button"], "b28");
    desktop.act("key Escape Up Return");
    session.quit_by(|| {});
    let replayed = desktop.replay(game.path(), &file);
    assert_eq!(replayed.status, 0, "{}", replayed.err);
}

#[test]
fn a_profile_of_play_in_a_real_window_is_printed_at_the_end_with_each_rule() {
    let rule = json!({ "id": "count", "on": "tick", "do": [gw_harness::add("var.n", 1)] });
    let (desktop, game) = (Desktop::new(), yard().rule(rule).on_disk());
    let mut session = desktop.play_with(game.path(), "Yard", &["--profile"]);
    desktop.act("key Return");
    session.report(|report| report["vars"]["n"].as_f64() > Some(60.0));
    desktop.act("key Escape Up Return");
    let said = session.quit_by(|| {});
    for part in ["frames a second", "simulation", "rules.main/count", "views", "renderer"] {
        assert!(said.contains(part), "{part}: {said}");
    }
}
