//! `gw check`, `run` and `shot`, as a script sees them.

use std::process::Command;

use crate::harness::*;
use gw_harness::skipping::opening;

#[test]
fn run_prints_each_event_but_tick_and_ends_with_a_report() {
    let ran = gw(&opening().on_disk(), "run . --ticks 30");
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(
        lines[0],
        r#"{"tick":1,"event":"entity.spawned","self":"hero","entity":"hero","arch":"arch.hero"}"#
    );
    assert_eq!(
        lines[4],
        r#"{"tick":1,"event":"timeline.step","self":null,"id":"tl.opening","step":"rumble"}"#
    );
    let report = json!({
        "hash": opening().after(30).hash().to_string(), "phase": "play", "scene": "scene.yard",
        "control": false, "look": [-20, 0, 8], "shake": 0.02, "message": null,
        "vars": { "flag": false, "m": 0, "n": 0, "word": "" },
        "entities": {
            "hero": { "arch": "arch.hero", "pos": [0, 0, 0], "facing": [0, 1], "props": { "hp": 3 } },
            "maren": { "arch": "arch.folk", "pos": [10, 0, 0], "facing": [0, 1], "props": { "hp": 5 } },
        },
        "rows": ["world", "timelines"],
    });
    assert_eq!(ran.lines()[5..], [json!({ "tick": 30, "report": report })]);
}

#[test]
fn trace_reports_on_every_tick_and_quiet_only_on_the_last() {
    let game = opening().on_disk();
    let reports = |flag| {
        gw(&game, &format!("run . --ticks 3 {flag}"))
            .lines()
            .into_iter()
            .map(|line| line.get("report").map(|_| line["tick"].clone()))
    };
    assert_eq!(reports("--trace").flatten().collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(reports("--quiet").collect::<Vec<_>>(), [Some(json!(3))]);
}

#[test]
fn title_and_press_reach_the_game() {
    let game = opening().on_disk();
    assert_eq!(gw(&game, "run . --ticks 9 --title").report()["phase"], "title");
    let report = gw(
        &game,
        "run . --ticks 80 --title --press 5=key:Enter --press 9=pad:South --press 21-80=right",
    )
    .report();
    assert!((report["entities"]["hero"]["pos"][0].as_f64().unwrap() - 4.0).abs() < 1e-4);
    assert_eq!(report["vars"]["n"], 5);
}

#[test]
fn the_shake_is_scaled_by_its_setting_needs_its_kit_and_never_changes_the_hash() {
    let game = opening().on_disk();
    let reports = ["1", "0.5", "0"].map(|fraction| {
        gw(&game, &format!("run . --ticks 9 --set screen_shake={fraction}")).report()
    });
    assert_eq!(
        reports.each_ref().map(|report| report["shake"].as_f64().unwrap()),
        [0.02, 0.01, 0.0]
    );
    let without =
        opening().edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]));
    let without = gw(&without.on_disk(), "run . --ticks 9 --set screen_shake=1").report();
    assert_eq!(without["shake"], 0);
    assert!(reports.iter().all(|report| report["hash"] == without["hash"]));
}

#[test]
fn a_run_goes_on_from_its_save() {
    let game = opening().on_disk();
    gw(&game, "run . --ticks 250 --save saves/mid.json").report();
    let (resumed, straight) =
        (gw(&game, "run . --ticks 400 --load saves/mid.json"), gw(&game, "run . --ticks 400"));
    assert!(resumed.lines().len() > 1 && straight.out.ends_with(&resumed.out));
}

#[test]
fn check_prints_findings_as_text_or_json_and_fails_only_on_errors() {
    let warned = yard().timeline("x", json!({ "steps": [] }));
    let ran = gw(&warned.on_disk(), "check .");
    assert!(ran.status == 0 && ran.out.contains("warning[timeline.never-started]"), "{ran:?}");

    let ran = gw(&warned.file("rules/a.rules.json", "\n  nope").on_disk(), "check . --json");
    let found = &ran.lines()[0];
    assert_eq!((ran.status, ran.lines().len()), (1, 2));
    let fields = ["severity", "code", "file", "line", "column"].map(|key| found[key].clone());
    assert_eq!(
        fields,
        [json!("error"), json!("json.syntax"), json!("rules/a.rules.json"), json!(2), json!(3)]
    );
    assert!(found["message"].is_string());
}

#[test]
fn a_fault_exits_with_1_and_names_the_file_and_the_cause() {
    let broken = yard().arch("x", json!({ "look": { "model": "gone.glb" } })).on_disk();
    let sound = yard().file("bad.save", "{").on_disk();
    let table = [
        (&broken, "run . --ticks 1", ["archetypes/x.arch.json", "gone.glb"]),
        (&broken, "play .", ["archetypes/x.arch.json", "gone.glb"]),
        (&sound, "run . --ticks 1 --load bad.save", ["bad.save", "damaged"]),
        (&sound, "run . --ticks 1 --load none.save", ["none.save", "No such file"]),
        (&sound, "run . --ticks 1 --quiet --save game.json/x", ["game.json/x", "cannot write"]),
        (&sound, "run nowhere --ticks 1", ["nowhere", "no such folder"]),
        (&sound, "run scenes --ticks 1", ["game.json", "no such file"]),
    ];
    for (game, args, words) in table {
        let ran = gw(game.path(), args);
        assert!(
            ran.status == 1
                && ran.out.is_empty()
                && words.iter().all(|word| ran.err.contains(word)),
            "{args}: {ran:?}"
        );
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let game = yard().on_disk();
    let flags = [
        "--ticks x",
        "--press 1=nope",
        "--press 9-1=up",
        "--press up",
        "--set nope=1",
        "--set screen_shake=2",
        "--trace --quiet",
    ];
    let runs = flags.map(|flags| format!("run . --ticks 1 {flags}"));
    for args in runs.iter().map(String::as_str).chain([
        "",
        "run .",
        "fly .",
        "shot . --ticks 1 --out x.png --size 0x9",
    ]) {
        assert_eq!(gw(&game, args).status, 2, "{args}");
    }
}

#[test]
fn shot_draws_the_moment_at_the_size_asked_for() {
    let game = opening().on_disk();
    let shot = |ticks: u32| {
        gw(&game, &format!("shot . --ticks {ticks} --out x.png --size 161x90")).report();
        image::open(game.path().join("x.png")).unwrap().into_rgb8()
    };
    assert_eq!(shot(200).dimensions(), (161, 90));
    assert!(shot(200) == shot(200) && shot(200) != shot(300));
}

#[test]
fn with_no_desktop_session_a_picture_command_reports_no_error() {
    let game = opening().on_disk();
    for args in [
        "shot . --ticks 1 --out a.png --size 16x9",
        "film . tl.opening --out a.gif --size 16x9",
        "storyboard . tl.opening --out b.png",
    ] {
        let mut gw = Command::new(GW);
        gw.current_dir(&game).env_remove("XDG_RUNTIME_DIR").env_remove("WAYLAND_DISPLAY");
        let ran = Ran::from(gw.args(args.split(' ')));
        assert!(ran.status == 0 && !ran.err.contains("error"), "{args}: {}", ran.err);
    }
}

#[test]
fn with_no_gpu_adapter_shot_says_what_to_install() {
    let game = yard().on_disk();
    let mut shot = Command::new(GW);
    shot.current_dir(&game).args(["shot", ".", "--ticks", "1", "--out", "x.png"]);
    let ran =
        Ran::from(shot.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json"));
    assert!(ran.status == 1 && ran.err.contains("mesa-vulkan-drivers"), "{ran:?}");
}

#[test]
#[ignore = "reads games that are kept beside the workspace, not in it"]
fn the_examples_run_as_they_are() {
    let examples = in_workspace("../shared/examples");
    assert_eq!(
        gw(&examples, "run yard --ticks 400").report()["vars"],
        json!({ "coins": 5, "opened": true })
    );
    assert_eq!(gw(&examples, "run patrol --ticks 3000 --quiet").report()["vars"]["score"], 631_492);
    assert_eq!(
        gw(&examples, "run patrol --ticks 1000000 --quiet").report()["vars"]["score"],
        663_374
    );
}
