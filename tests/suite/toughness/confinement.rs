//! A stranger's game reads nothing outside its folders, and has nothing written where it says.
//!
//! Links and pipes are made as Unix makes them.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use gw_sim::{Files, Severity};
use tempfile::TempDir;

use crate::harness::*;

/// A copy of the medley in `game`, and another in `secret`, whose files would load if they were read.
struct Neighbours(TempDir);

impl Neighbours {
    fn new() -> Self {
        let (both, medley) = (TempDir::new().unwrap(), Files::folder(in_workspace("tests/medley")));
        for name in medley.list() {
            for path in ["game", "secret"].map(|folder| both.path().join(folder).join(&name)) {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, medley.read(&name, u64::MAX).unwrap()).unwrap();
            }
        }
        Self(both)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Edits the game's `file`, and gives what it held.
    fn replace(&self, file: &str, old: &str, new: &str) -> String {
        let path = self.path("game").join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        fs::write(path, text.replace(old, new)).unwrap();
        text
    }

    fn errors(&self) -> Vec<String> {
        let loaded = gw_sim::load(&Files::folder(self.path("game")), &gamewright::kits());
        let errors = loaded.findings.into_iter().filter(|it| it.severity == Severity::Error);
        errors.map(|error| error.message).collect()
    }

    /// Every file and folder in `secret`, and beside it.
    fn outside(&self) -> (Vec<String>, usize) {
        (Files::folder(self.path("secret")).list(), fs::read_dir(self.0.path()).unwrap().count())
    }
}

#[track_caller]
fn assert_fenced(errors: &[String], way: &str) {
    let is_fence =
        |error: &String| error.contains("outside the game") || error.contains("no such file");
    assert!(errors.iter().any(is_fence), "{way}: {errors:?}");
}

#[test]
fn no_spelling_of_a_name_leads_out_of_the_game() {
    let both = Neighbours::new();
    symlink("../secret", both.path("game/door")).unwrap();
    let absolute = format!("{}/", both.path("secret").display());
    let ways = [
        "../secret/",
        "maps/../../secret/",
        r"..\\secret\\",
        "%2e%2e/secret/",
        r"C:\\secret\\",
        "door/",
        absolute.as_str(),
    ];
    let mentions = [
        ("archetypes/hero.arch.json", "goat.glb"),
        ("archetypes/hero.arch.json", "apple.png"),
        ("game.json", "tick.wav"),
        ("scenes/lane.scene.json", "maps/lane.tmx"),
    ];
    for (file, name) in mentions {
        for way in ways {
            let text = both.replace(file, name, &format!("{way}{name}"));
            assert_fenced(&both.errors(), way);
            fs::write(both.path("game").join(file), text).unwrap();
        }
    }
    assert_eq!(both.errors(), [""; 0]);
}

#[test]
fn no_file_that_a_model_or_a_tiled_map_names_lies_outside() {
    for uri in ["../secret/tick.wav", "%2e%2e%2fsecret%2ftick.wav", "..%5Csecret%5Ctick.wav"] {
        let both = Neighbours::new();
        let buffers = json!([{ "uri": uri, "byteLength": 4 }]);
        let model = json!({ "asset": { "version": "2.0" }, "buffers": buffers });
        fs::write(both.path("game/goat.glb"), model.to_string()).unwrap();
        assert_fenced(&both.errors(), uri);
    }
    for (old, new) in [
        ("../bush.png", "../../secret/bush.png"),
        ("<layer ", r#"<tileset firstgid="9" source="../../secret/maps/lane.tmx"/><layer "#),
        (r#"name="imp""#, r#"template="../../secret/maps/lane.tmx""#),
    ] {
        let both = Neighbours::new();
        both.replace("maps/lane.tmx", old, new);
        assert_fenced(&both.errors(), new);
    }
    let both = Neighbours::new();
    let fonts = r#""fonts": { "main": "../secret/tick.wav" }, "title""#;
    both.replace("game.json", r#""title""#, fonts);
    assert_fenced(&both.errors(), fonts);
}

#[test]
fn the_picture_that_a_sheets_layout_names_is_never_opened() {
    let both = Neighbours::new();
    fs::write(both.path("secret/apple.png"), "not a picture").unwrap();
    both.replace("apple.json", "apple.png", "../secret/apple.png");
    assert_eq!(both.errors(), [""; 0]);
}

#[test]
fn a_file_that_is_a_link_to_outside_or_a_pipe_is_not_read() {
    for name in ["game.json", "rules/main.rules.json", "apple.json", "tick.wav"] {
        let both = Neighbours::new();
        let path = both.path("game").join(name);
        fs::remove_file(&path).unwrap();
        symlink(both.path("secret").join(name), &path).unwrap();
        assert_fenced(&both.errors(), name);

        fs::remove_file(&path).unwrap();
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        // A sheet needs no layout.
        if name != "apple.json" {
            assert_fenced(&both.errors(), name);
        }
    }
}

#[test]
fn a_linked_folder_is_read_once_if_it_stays_inside_and_is_an_error_if_not() {
    let both = Neighbours::new();
    let documents = || {
        let game = gw_sim::load(&Files::folder(both.path("game")), &gamewright::kits()).game;
        game.unwrap().sources()[0].files.clone()
    };
    let before = documents();
    fs::rename(both.path("game/rules"), both.path("game/logic")).unwrap();
    for (link, to) in [("rules", "logic"), ("logic/ring", ".."), ("logic/nowhere", "gone")] {
        symlink(to, both.path("game").join(link)).unwrap();
    }
    assert_eq!(documents(), before);

    symlink("../../secret/rules", both.path("game/logic/more")).unwrap();
    assert_fenced(&both.errors(), "rules/more");
    fs::remove_file(both.path("game/rules")).unwrap();
    fs::remove_dir_all(both.path("game/logic")).unwrap();
    symlink("../secret/rules", both.path("game/rules")).unwrap();
    assert_fenced(&both.errors(), "rules");
}

#[test]
fn links_that_lead_a_billion_ways_are_not_all_followed() {
    let both = Neighbours::new();
    for depth in 0..30 {
        let folder = both.path(&format!("game/maze/{depth}"));
        fs::create_dir_all(&folder).unwrap();
        for way in ["left", "right"] {
            symlink(format!("../{}", (depth + 1).min(29)), folder.join(way)).unwrap();
        }
    }
    assert!(!Files::folder(both.path("game")).listing().closed.is_empty());
}

#[test]
fn an_asset_folder_lies_outside_only_if_its_entry_says_so() {
    let loads = |entry: &str| {
        let both = Neighbours::new();
        fs::remove_file(both.path("game/tick.wav")).unwrap();
        symlink("../secret", both.path("game/art")).unwrap();
        both.replace("game.json", r#""title""#, &format!(r#""assets": ["{entry}"], "title""#));
        both.errors().is_empty()
    };
    assert!(loads("../secret"));
    for entry in ["art", "./art/", "../game/art", "art/../secret"] {
        assert!(!loads(entry), "{entry}");
    }
}

#[test]
fn nothing_is_written_through_a_link_in_the_game() {
    let both = Neighbours::new();
    let before = both.outside();
    both.replace("tours/main.tour.json", "scene.cave", "scene.field");
    for (link, command) in [("schemas", "schema"), ("target", "tour --no-pictures")] {
        symlink("../secret", both.path("game").join(link)).unwrap();
        for game in [".", "game.json"] {
            let ran = gw(&both.path("game"), &format!("{command} {game}"));
            assert!(ran.status == 1 && ran.err.contains("is a link in the game"), "{ran:?}");
        }
    }
    assert_eq!(both.outside(), before);
}

#[test]
fn no_id_or_title_leads_evidence_or_a_pack_elsewhere() {
    let both = Neighbours::new();
    let before = both.outside();
    let game = both.path("game");
    both.replace("game.json", "game.medley", "game./../../../secret/x");
    both.replace("game.json", r#""Medley""#, r#""../../../secret/x""#);
    both.replace("tours/main.tour.json", "tour.main", "tour./../../../../secret/x");
    both.replace("tours/main.tour.json", "scene.cave", "scene.field");
    symlink("../secret/tick.wav", game.join("borrowed.wav")).unwrap();

    assert_eq!(gw(&game, "tour . --no-pictures").status, 1);
    assert_eq!(fs::read_dir(game.join("target/replays")).unwrap().count(), 1);
    let ran = gw(&game, "pack . --out target/pack");
    assert_eq!(ran.status, 0, "{ran:?}");
    let packed = Files::folder(game.join("target/pack")).list();
    assert!(packed.iter().any(|name| name == "secret-x"), "{packed:?}");
    assert!(packed.iter().all(|name| !Path::new(name).ends_with("borrowed.wav")));
    assert_eq!(both.outside(), before);
}
