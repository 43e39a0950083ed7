//! The real game among other programs: the size of its window, the focus, sound devices and its log.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use glam::UVec2;
use gw_harness::player::Player;

use crate::harness::desktop::*;
use crate::harness::{Json, Ran, in_workspace, json, yard};

fn first_picture(desktop: &Desktop, game: &std::path::Path) -> (Session, Json) {
    let mut session = desktop.start("play", game, &[]);
    let size = session.line(|line| line["picture"].is_array())["picture"].take();
    desktop.act("search --name ^Yard$ windowfocus --sync");
    (session, size)
}

#[test]
fn a_window_fits_the_screen_and_opens_as_large_as_it_was_left() {
    let (mut desktop, game) = (Desktop::new(), yard().on_disk());
    desktop.env.push(("WINIT_X11_SCALE_FACTOR", "1.5"));
    let (mut session, size) = first_picture(&desktop, game.path());
    assert_eq!(size, json!([981, 552]));
    desktop.act("getwindowfocus windowsize --sync 600 450");
    session.line(|line| line["picture"] == json!([600, 450]));
    desktop.act("key Up Return");
    session.quit_by(|| {});

    desktop.env.push(("WINIT_X11_SCALE_FACTOR", "1"));
    assert_eq!(first_picture(&desktop, game.path()).1, json!([400, 300]));
}

#[test]
fn losing_the_focus_saves_and_a_click_without_it_chooses_nothing() {
    let (desktop, game) = (Desktop::small(), yard().on_disk());
    let mut session = desktop.play(game.path(), "Yard");
    desktop.act("key Return");
    session.line(|line| line["event"] == "game.start");
    let window = desktop.xdotool("getwindowfocus").out.trim().to_owned();
    desktop.act(&format!("windowunmap --sync {window} windowmap --sync {window}"));
    session.line(|line| line["menu"] == "Pause");
    assert!(desktop.in_yards_saves("auto.json").exists());

    let twin = Player::of(yard().play()).app;
    let saves = gw_app::Saves::in_folder(game.path(), twin.sim().game());
    let mut twin = Player::from(twin.with_saves(saves));
    let at = twin.tap("Escape").wait(20).find("Options", UVec2::new(640, 360)).round();
    let mut nudge = 0.0;
    while !session.lines.recv_timeout(GLANCE).is_ok_and(|line| line.contains("Options")) {
        nudge = 1.0 - nudge;
        desktop.act(&format!("mousemove --window {window} {} {}", at.x + nudge, at.y));
    }
    desktop.act(&format!("click 1 windowfocus --sync {window} key Down"));
    assert_eq!(session.line(|line| line["menu"].is_string())["menu"], "Pause");
}

#[test]
fn a_sound_device_that_comes_later_is_used_and_the_log_has_all_that_was_said() {
    let (mut desktop, game) = (Desktop::small(), yard().on_disk());
    desktop.env.push(("XDG_RUNTIME_DIR", ""));
    let session = desktop.play(game.path(), "Yard");
    fs::write(desktop.home.path().join("alsa.conf"), "pcm.default { type null }").unwrap();
    let log = desktop.home.path().join("gamewright/logs/gw-under-test.log");
    let said = session.quit_by(|| {
        if fs::read_to_string(&log).unwrap().contains("There is a sound device now") {
            desktop.act("key Up Return");
        }
    });
    assert!(said.contains("plays in silence") && !said.contains("error"), "{said}");
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("Drawing with") && said.lines().all(|line| log.contains(line)), "{log}");
}

#[test]
fn a_player_that_cannot_start_says_why_in_its_log() {
    let home = tempfile::TempDir::new().unwrap();
    let mut player = Command::new(env!("CARGO_BIN_EXE_gw-under-test-player"));
    let ran = Ran::from(player.env("XDG_DATA_HOME", home.path()));
    let log = fs::read_to_string(home.path().join("gamewright/logs/gw-under-test-player.log"));
    assert!(
        ran.status == 1 && ran.err.contains("no such folder") && log.unwrap().contains(&ran.err)
    );
}

#[test]
fn a_driver_that_fails_at_the_start_or_in_every_frame_gives_way_to_the_next() {
    let (mut desktop, game) = (Desktop::small(), yard().on_disk());
    let broken = desktop.home.path().join("broken.so");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o"]).arg(&broken);
    let ran = Ran::from(cc.arg(in_workspace("tests/suite/playing/broken_driver.c")));
    assert_eq!(ran.status, 0, "{}", ran.err);
    let drivers =
        [("broken", broken), ("sound", "libvulkan_lvp.so".into())].map(|(name, library)| {
            let driver = json!({ "library_path": library, "api_version": "1.3.0" });
            let file = format!("{}/{name}.json", desktop.home.path().display());
            fs::write(&file, json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string())
                .unwrap();
            file
        });
    desktop.env.push(("VK_ICD_FILENAMES", drivers.join(":").leak()));

    for call in ["vkCreateDevice", "vkCreateSwapchainKHR", "vkQueueSubmit"] {
        desktop.env.push(("BROKEN_CALL", call));
        let (session, _) = first_picture(&desktop, game.path());
        let said = session.quit_by(|| _ = desktop.xdotool("getwindowfocus windowclose"));
        assert!(said.contains("the broken call was made"), "{call}: {said}");
    }
}
