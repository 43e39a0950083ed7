//! `gw verify` as a tester and a CI job use it: reports, JSON, settings and packs.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::*;
use gw_harness::touring::touring;
use gw_harness::verifying::*;

const ODD: &str = "<b>Tom</b> & 'Jerry'; touch RAN \u{1b}[2J\u{202e}";

fn text(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

/// The message of each failure in the JUnit file, which must be XML.
fn failures(folder: &TempDir) -> Vec<String> {
    let xml = text(folder, "r.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failures = xml.descendants().filter(|node| node.has_tag_name("failure"));
    failures.map(|node| node.attribute("message").unwrap().into()).collect()
}

/// Runs a command that was printed, as a shell would split it.
fn paste(folder: &TempDir, command: &Json) -> Ran {
    let words = shlex::split(command.as_str().unwrap()).unwrap();
    Ran::from(Command::new(GW).current_dir(folder).args(&words[1..]))
}

fn flaw(ran: &Ran, kind: &str) -> Json {
    ran.lines().into_iter().find(|line| line["flaw"] == kind).unwrap()
}

#[test]
fn a_report_has_the_verdict_first_and_a_picture_and_needs_no_other_file() {
    let folder = sound_game().on_disk();
    let ran = gw(&folder, "verify . --ticks 5 --report r.html --junit r.xml");
    assert_eq!((ran.status, ran.err.as_str(), failures(&folder).len()), (0, "", 0));
    let page = text(&folder, "r.html");
    let parts =
        ["<h1>Passed", "Yard", "<time", "of game.yard", "no skip prompt", "image/jpeg;base64,/9j/"];
    assert!(
        parts.map(|part| page[page.find("<body").unwrap()..].find(part).expect(part)).is_sorted()
    );
    assert_eq!(page.matches(" src=").count(), page.matches(" src=\"data:").count());
    assert_eq!(page.matches(" href=").count(), page.matches(" href=\"#").count());
}

#[test]
fn with_no_gpu_there_is_a_report_all_the_same_and_an_authors_text_stays_text() {
    let folder = telling_apart()
        .edit("game.json", |game| game["title"] = ODD.into())
        .edit("timelines/opening.timeline.json", |it| it["id"] = format!("tl.{ODD}").into())
        .on_disk();
    let mut command = Command::new(GW);
    command
        .current_dir(&folder)
        .args("verify . --ticks 5 --report r.html --junit r.xml".split(' '));
    let ran = Ran::from(command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"));
    let page = text(&folder, "r.html");
    assert!(ran.status == 1 && page.contains("<h1>Failed") && page.contains("<code>gw run . "));
    assert!(
        page.contains("&lt;b&gt;Tom")
            && !page.contains("<b>")
            && !page.contains(['\u{1b}', '\u{202e}'])
    );
    assert!(
        !cfg!(target_os = "linux") || page.contains("could not be drawn") && !page.contains("<img")
    );
    let [failure] = &failures(&folder)[..] else { panic!() };
    assert!(failure.starts_with("tl.<b>Tom</b> & 'Jerry'"), "{failure}");
}

#[test]
fn a_game_with_an_error_leaves_no_earlier_pass_behind_and_says_so_in_json() {
    let folder = sound_game().on_disk();
    assert_eq!(gw(&folder, "verify . --ticks 5 --junit r.xml").status, 0);
    fs::write(folder.path().join("timelines/torn.timeline.json"), "{").unwrap();
    let ran = gw(&folder, "verify . --json --junit r.xml --report r.html");
    let lines = ran.lines();
    assert_eq!((ran.status, &lines[0]["file"]), (1, &json!("timelines/torn.timeline.json")));
    assert_eq!(lines.last().unwrap()["error"], "fault");
    assert!(failures(&folder)[0].starts_with("timelines/torn.timeline.json:1: "));
    assert!(text(&folder, "r.html").contains("<h1>Failed"));
}

#[test]
fn wrong_usage_is_json_too_and_no_other_file_is_replaced() {
    let folder = sound_game().file("notes.html", "<p>mine</p>").on_disk();
    let cases = [
        ("--json", 2, "<GAME>"),
        (". --json --strikt", 2, "--strikt"),
        (". --json --set hold=on", 2, "no setting \"hold\""),
        (". --json --settings game.json", 1, "no settings file"),
        (". --json --tours scenes", 1, "no *.tour.json"),
        ("gone.zip --json", 1, "gone.zip"),
        (". --json --report notes.html", 1, "cannot write"),
    ];
    for (flags, status, cause) in cases {
        let ran = gw(&folder, &format!("verify {flags}"));
        let error = ran.lines().pop().unwrap();
        assert_eq!((ran.status, error["error"] == "usage"), (status, status == 2), "{ran:?}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(text(&folder, "notes.html"), "<p>mine</p>");
}

#[test]
fn the_commands_show_a_flaw_that_was_found_by_hand_and_with_settings() {
    let draft =
        telling_apart().edit("timelines/opening.timeline.json", |it| it["on"] = "ping".into());
    let file = json!({ "version": 1, "settings": { "hold_to_skip": "on", "text_size": "large" } });
    let folder = draft.file("mine.txt", format!("\u{feff}{file}")).on_disk();
    let ran = gw(
        &folder,
        "verify . --ticks 5 --json --strict --settings mine.txt --set hold_to_skip=off",
    );
    let skip = flaw(&ran, "skip");
    for side in ["watched", "skipped"] {
        assert_eq!(paste(&folder, &skip["commands"][side]).report()["vars"]["m"], skip[side]);
    }
    let shot = &flaw(&ran, "unprompted")["commands"]["picture"];
    assert!(shot.as_str().unwrap().contains("--set text_size=large"), "{shot}");
    assert_eq!(paste(&folder, shot).report()["control"], false);
    let rehearsal = flaw(&ran, "unreached")["commands"]["try"].as_str().unwrap().to_owned();
    assert!(rehearsal.contains("--repeat --load ") && rehearsal.contains("--settings mine.txt"));
}

#[test]
fn a_pack_is_verified_with_tours_from_elsewhere_and_its_commands_run_on_the_pack() {
    let tour = json!({ "steps": [{ "seek": "maren" }, { "press": "interact" }] });
    let sound = json!({ "id": "ring", "sound": { "file": "line.wav" } });
    let draft = touring(telling_apart(), tour).edit("timelines/opening.timeline.json", |it| {
        it["on"] = "entity.used".into();
        it["steps"].as_array_mut().unwrap().push(sound);
    });
    let sounds = in_workspace("games/workshop/gamewright/templates/common/sounds");
    let source = draft.edit("game.json", |game| game["assets"] = json!([sounds])).on_disk();
    let (folder, game) = (TempDir::new().unwrap(), source.path().display());
    let builds = ["gift", "gift.zip"].map(|pack| {
        assert_eq!(gw(&folder, &format!("pack {game} --out {pack}")).status, 0);
        let alone = gw(&folder, &format!("verify {pack} --ticks 5 --json")).lines().pop().unwrap();
        assert_eq!(alone["summary"]["unreached"], json!(["tl.opening"]));

        let ran = gw(&folder, &format!("verify {pack} --tours {game}/tours --json --junit r.xml"));
        let skip = flaw(&ran, "skip");
        assert_eq!(skip["route"], json!({ "tour": "tour.main" }));
        assert_eq!(paste(&folder, &skip["commands"]["skipped"]).report()["vars"]["m"], 1);
        text(&folder, "r.xml").lines().find(|line| line.contains("\"build\"")).unwrap().to_owned()
    });
    assert_eq!(builds[0], builds[1]);
}
