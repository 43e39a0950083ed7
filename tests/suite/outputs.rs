//! What commands write and print: no file is lost to them, and an author's text is only text.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::*;

const SHOT: &str = "shot . --ticks 1 --quiet --size 16x9 --out";
const SAVE: &str = "run . --ticks 1 --quiet --save";

fn png() -> Vec<u8> {
    fs::read(in_workspace("tests/medley/apple.png")).unwrap()
}

#[track_caller]
fn assert_refused(game: &Path, command: &str, file: &Path) {
    let before = fs::read(game.join(file)).unwrap();
    let ran = gw(game, &format!("{command} {}", file.display()));
    assert!(ran.status == 1 && ran.err.contains("Give another name"), "{command}: {ran:?}");
    assert_eq!((fs::read(game.join(file)).unwrap(), ran.out.as_str()), (before, ""));
}

#[test]
fn no_command_replaces_a_document_an_asset_or_another_kind_of_file() {
    let icon = json!({ "elements": [{ "icon": { "sheet": "icon.png" } }] });
    let draft = yard()
        .opening(json!([wait("rest", 2)]))
        .document("screens/hud.screen.json", "Screen", "screen.hud", icon)
        .file("icon.png", png())
        .file("art/sketch.png", png())
        .file("todo.json", "feed the goat");
    let (game, other, elsewhere) = (draft.on_disk(), draft.on_disk(), TempDir::new().unwrap());
    let [notes, data] = ["notes.txt", "data.json"].map(|name| elsewhere.path().join(name));
    fs::write(&notes, "mine").and_then(|()| fs::write(&data, "{}")).unwrap();
    symlink("game.json", game.path().join("alias")).unwrap();

    let own = ["game.json", "alias", "icon.png", "art/sketch.png", "todo.json"].map(Into::into);
    let files = [own.as_slice(), &[notes, data, other.path().join("icon.png")]].concat();
    let others = ["play . --record", "storyboard . tl.opening --out", "film . tl.opening --out"];
    for command in [SAVE, SHOT].into_iter().chain(others) {
        files.iter().for_each(|file| assert_refused(game.path(), command, file));
    }
    gw(&game, &format!("{SAVE} s.json")).report();
    assert_refused(game.path(), "play . --record", "s.json".as_ref());
}

#[test]
fn a_command_replaces_its_own_kind_of_file_until_the_game_reads_it() {
    let game = yard().opening(json!([wait("rest", 2)])).on_disk();
    let film = "film . tl.opening --size 16x9 --out a.gif";
    for command in [&format!("{SAVE} a.save"), &format!("{SHOT} a.png"), film, "schema ."] {
        assert_eq!([(); 2].map(|()| gw(&game, command).status), [0, 0], "{command}");
    }
    assert_eq!(image::open(game.path().join("a.gif")).unwrap().width(), 16);

    let hud = json!({ "kind": "Screen", "id": "screen.a", "elements": [{ "icon": { "sheet": "a.png" } }] });
    fs::create_dir(game.path().join("screens")).unwrap();
    fs::write(game.path().join("screens/a.screen.json"), hud.to_string()).unwrap();
    assert_refused(game.path(), SHOT, "a.png".as_ref());
}

#[test]
fn a_tours_picture_replaces_no_asset_and_goes_through_a_link_that_is_named() {
    let tour = json!({ "steps": [{ "picture": "apple" }] });
    let draft = yard().document("tours/a.tour.json", "Tour", "tour.a", tour);
    let (game, album) = (draft.file("art/apple.png", png()).on_disk(), TempDir::new().unwrap());
    assert_eq!(gw(&game, "tour . --size 16x9 --out art").status, 1);
    assert_eq!(fs::read(game.path().join("art/apple.png")).unwrap(), png());
    symlink(album.path(), game.path().join("album")).unwrap();
    assert_eq!(gw(&game, "tour . --size 16x9 --out album").status, 0);
    assert!(album.path().join("apple.png").is_file());
}

#[test]
fn a_file_is_written_through_links_and_keeps_its_permissions() {
    let (game, elsewhere) = (yard().on_disk(), TempDir::new().unwrap());
    let [near, far, real] = ["near", "far", "new/real.json"].map(|it| elsewhere.path().join(it));
    symlink("far", &near).and_then(|()| symlink("new/real.json", &far)).unwrap();
    let save = |ticks: u32| gw(&game, &format!("run . --ticks {ticks} --save {}", near.display()));
    let tick = || {
        serde_json::from_slice::<Json>(&fs::read(&real).unwrap()).unwrap()["rows"]["world"]["tick"]
            .take()
    };

    save(1).report();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save(2).report();
    assert!(near.is_symlink() && far.is_symlink() && tick() == 2);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(save(3).err.contains("read-only") && tick() == 2);
}

#[test]
fn with_nobody_reading_a_command_writes_its_files_and_exits_as_it_would_have() {
    let game = yard().on_disk();
    let unread = |game: &TempDir, args: &str| {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(GW);
        command.current_dir(game).args(args.split(' ')).stdout(writer.try_clone().unwrap());
        command.stderr(writer).status().unwrap().code().unwrap()
    };
    assert_eq!(unread(&game, "run . --ticks 300 --trace --save s.json"), 0);
    let loaded = gw(&game, "run . --ticks 300 --load s.json --trace");
    assert_eq!(loaded.lines().len(), 1, "the save is of the last tick");
    assert_eq!(unread(&game, "shot . --ticks 300 --trace --size 16x9 --out s.png"), 0);
    assert!(game.path().join("s.png").is_file());
    assert_eq!(unread(&game, "run . --ticks 9000000000 --trace"), 0, "nothing is left to do");
    assert_eq!(unread(&yard().file("rules/a.rules.json", "{").on_disk(), "check ."), 1);
}

const UNRULY: &str = "\u{1b}[2J\u{7}\r\u{7f}\u{9b}\u{202e}";

#[track_caller]
fn assert_only_text(ran: &Ran) {
    let printed = format!("{}{}", ran.out, ran.err);
    assert!(printed.contains(r"\u009b") || printed.contains(r"\x9b"), "{ran:?}");
    assert!(
        !printed.contains(|it| it != '[' && !"2J".contains(it) && UNRULY.contains(it)),
        "{ran:?}"
    );
}

#[test]
fn control_characters_are_printed_as_escapes_and_json_means_the_same() {
    let tour = json!({ "steps": [{ "expect": "false" }] });
    let draft = yard()
        .edit("game.json", |game| game["id"] = json!(format!("game.{UNRULY}")))
        .edit("game.json", |game| game["vars"]["word"] = json!(UNRULY))
        .document("tours/a.tour.json", "Tour", &format!("tour.{UNRULY}"), tour);
    let game = draft.on_disk();
    for command in ["check .", "run . --ticks 1", "tour . --no-pictures", "verify ."] {
        assert_only_text(&gw(&game, command));
    }
    assert_eq!(gw(&game, "run . --ticks 1").report()["vars"]["word"], UNRULY);

    let file = format!("archetypes/{UNRULY}.arch.json");
    let broken = draft.document(&file, "Archetype", "arch.a", json!({ UNRULY: 1 })).on_disk();
    for command in ["check .", "check . --json", "run . --ticks 1"] {
        assert_only_text(&gw(&broken, command));
    }
}

#[test]
fn a_printed_command_gives_a_shell_each_name_as_one_word() {
    for name in ["tom & jerry; $HOME 'a' \"b\" *", "a\nb\u{1b}\u{15}'é"] {
        let id = format!("tl.{name}");
        let cutscene = json!({ "on": "game.start", "cutscene": true, "steps": [wait("rest", 30)] });
        let game = yard()
            .document("timelines/a.timeline.json", "Timeline", &id, cutscene)
            .input(json!({ "skip": ["pad:Start"] }))
            .on_disk();
        let lines = gw(&game, "verify . --json").lines();
        let command = lines.iter().find_map(|line| line["commands"]["try"].as_str()).unwrap();
        assert!(!command.contains(char::is_control), "{command}");
        let script = format!("gw() {{ printf %s \"$4\"; }}; {command}");
        assert_eq!(
            Ran::from(Command::new("bash").current_dir(&game).args(["-c", &script])).out,
            id
        );
    }
}
