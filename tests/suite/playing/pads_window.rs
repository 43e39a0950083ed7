//! The real `gw pads` in a window, with injected events in place of a pad.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use gw_harness::player::yard_with_opening;

use crate::harness::desktop::{Desktop, GLANCE, PATIENCE, Process, with_no_display};
use crate::harness::{Ran, gw, json};

fn pads(desktop: &Desktop, game: &Path, flags: &str) -> Command {
    let mut pads = with_no_display("pads");
    pads.current_dir(game).args(flags.split(' ')).env("DISPLAY", &desktop.display);
    pads.envs(desktop.env.clone());
    pads
}

#[test]
fn an_injected_pad_skips_in_the_window_and_its_recording_becomes_a_test() {
    let (desktop, game) = (Desktop::small(), yard_with_opening().on_disk());
    let device = json!({
        "system": "windows", "guid": "030000004c050000e60c000000000000", "name": "<Sam's> pad",
        "vendor": 0x054c, "buttons": [0, 1, 2, 3], "axes": [],
    });
    let events = json!([[0, { "plugged": [0, device] }], [5, { "sent": [0, 1, 1] }]]);
    let script = json!({
        "format": "gamewright.pads", "version": 1, "game": "game.yard", "injected": true,
        "mappings": [], "takes": { "tl.opening": events },
    });
    let out = tempfile::TempDir::new().unwrap();
    fs::write(out.path().join("script.json"), script.to_string()).unwrap();
    let flags = format!("{} --ticks 5 --play script.json --record sam.json", game.path().display());
    let ran = Ran::from(&mut pads(&desktop, out.path(), &flags));
    assert!(ran.status == 0 && ran.out.contains("from no real pad, skipped 1 of 1"), "{ran:?}");
    let report = fs::read_to_string(out.path().join("target/pads/report.html")).unwrap();
    for words in ["Passed", "pad 0 sent b1 = 1", "&lt;Sam's&gt; pad", "GoPad"] {
        assert!(report.contains(words), "{words}");
    }

    let verify = format!("verify . --ticks 5 --pads {}", out.path().join("sam.json").display());
    assert_eq!(gw(&game, &verify).status, 0);
    let rebound = yard_with_opening().input(json!({ "skip": ["key:Tab", "pad:North"] })).on_disk();
    let ran = gw(&rebound, &verify);
    assert!(ran.status == 1 && ran.out.contains("try: gw pads . --at tl.opening"), "{ran:?}");
}

#[test]
fn a_window_that_saw_no_pad_fails_and_leaves_the_last_recording() {
    let (desktop, game) = (Desktop::small(), yard_with_opening().on_disk());
    let (earlier, content) =
        (game.path().join("target/sam.json"), r#"{"format":"gamewright.pads"}"#);
    fs::create_dir(game.path().join("target")).unwrap();
    fs::write(&earlier, content).unwrap();
    let mut pads = pads(&desktop, game.path(), ". --ticks 5 --record target/sam.json");
    let mut pads = Process(pads.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let status = (0..PATIENCE.div_duration_f32(GLANCE) as u32).find_map(|_| {
        desktop.xdotool("search --name pads$ windowfocus key Escape");
        std::thread::sleep(GLANCE);
        pads.0.try_wait().unwrap()
    });
    assert_eq!(status.unwrap().code(), Some(1));
    let report = fs::read_to_string(game.path().join("target/pads/report.html")).unwrap();
    assert!(report.contains("Failed") && report.contains("no pad was seen"));
    assert_eq!(fs::read_to_string(earlier).unwrap(), content);
}
