//! The settings file.

use std::fs;
use std::path::PathBuf;

use gw_app::{App, EFFECTS_VOLUME, MUSIC_VOLUME, SettingsFile};
use gw_frame::{Quality, Settings};
use tempfile::TempDir;

use gw_harness::player::{Player, shaking_yard};
use gw_harness::{Json, json, yard};

/// From the title, turns the music down by one step.
const MUSIC_DOWN: &str = "KeyS Enter KeyA";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn holding(text: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        fs::create_dir(home.path("")).unwrap();
        fs::write(home.path("settings.json"), text).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game.yard").join(name)
    }

    fn stored(&self) -> Json {
        serde_json::from_slice(&fs::read(self.path("settings.json")).unwrap()).unwrap()
    }

    fn start(&self, overrides: &[(&str, &str)]) -> Player {
        let (sim, mut settings) = (shaking_yard().on_title().sim, Settings::default());
        overrides.iter().for_each(|(name, typed)| settings.set(sim.game(), name, typed).unwrap());
        let file = SettingsFile::in_folder(self.0.path(), sim.game());
        App::with_file(sim, file, &settings).into()
    }
}

fn music(player: &Player) -> f64 {
    player.app.settings().fraction(&MUSIC_VOLUME)
}

#[track_caller]
fn only_notice(player: &mut Player) -> String {
    let [notice] = player.app.take_notices() else { panic!("not one notice") };
    notice.clone()
}

#[test]
fn a_file_may_have_a_byte_order_mark() {
    let text = format!("\u{feff}{}", include_str!("settings-v1.json"));
    assert_eq!(music(&Home::holding(text).start(&[])), 0.3);
}

#[test]
fn a_file_of_version_1_is_read() {
    let mut player = Home::holding(include_str!("settings-v1.json")).start(&[]);
    let settings = player.app.settings();
    assert_eq!((music(&player), settings.fraction(&EFFECTS_VOLUME)), (0.3, 0.6));
    assert_eq!(
        (gw_app::quality(settings), gw_app::is_full_screen(settings)),
        (Some(Quality::Medium), true)
    );
    assert_eq!(player.tap("Enter").wait(2).report("shake"), json!(0.02));
    assert!(player.app.take_notices().is_empty());
}

#[test]
fn a_change_is_there_at_the_next_start() {
    let home = Home::new();
    home.start(&[]).tap(MUSIC_DOWN);
    assert_eq!(music(&home.start(&[])), 0.7);
    assert_eq!(gw_sim::Files::folder(home.path("")).list(), ["settings.json"]);
}

#[test]
fn keys_that_this_version_does_not_know_are_kept() {
    let home = Home::holding(r#"{ "version": 1, "slot": 2, "settings": { "weather": [0] } }"#);
    home.start(&[]).tap(MUSIC_DOWN);
    let settings = json!({ "weather": [0], "music_volume": 0.7 });
    assert_eq!(home.stored(), json!({ "version": 1, "slot": 2, "settings": settings }));
}

#[test]
fn a_value_from_the_command_line_wins_and_is_written_only_if_the_player_changes_it() {
    let home =
        Home::holding(r#"{ "version": 1, "settings": { "music_volume": 0.2, "quality": "low" } }"#);
    let mut player = home.start(&[("music_volume", "0.5"), ("quality", "high")]);
    assert_eq!(gw_app::quality(player.app.settings()), Some(Quality::High));
    player.tap(MUSIC_DOWN);
    assert_eq!(home.stored()["settings"], json!({ "music_volume": 0.4, "quality": "low" }));
}

#[test]
fn a_damaged_file_is_kept_aside_and_the_player_is_told() {
    for damaged in [&b"{ \"version\": 1, \"sett"[..], b"", b"[]", b"\xff\xfe"] {
        let home = Home::holding(damaged);
        let mut player = home.start(&[]);
        let notice = only_notice(&mut player);
        assert!(notice.contains("settings.json is damaged") && player.texts().contains(&&*notice));
        assert_eq!(music(player.tap(MUSIC_DOWN)), 0.7);
        assert_eq!(fs::read(home.path("settings.damaged-1.json")).unwrap(), damaged);
    }
}

#[test]
fn a_value_out_of_range_takes_its_default_and_the_others_stand() {
    let home = Home::holding(
        r#"{ "version": 1, "settings": { "music_volume": 9, "full_screen": "on" } }"#,
    );
    let mut player = home.start(&[]);
    assert!(only_notice(&mut player).contains("music_volume must be a number from 0 to 1"));
    assert_eq!((music(&player), gw_app::is_full_screen(player.app.settings())), (0.8, true));
}

#[test]
fn a_file_from_a_newer_version_is_left_alone_whatever_its_shape() {
    for newer in [json!({ "version": 2 }), json!({ "version": 2, "settings": [0.5] })] {
        let home = Home::holding(newer.to_string());
        let mut player = home.start(&[]);
        assert!(only_notice(&mut player).contains("newer version"));
        player.tap(MUSIC_DOWN);
        assert_eq!(home.stored(), newer);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_one_message_and_the_change_still_applies() {
    // A file where the folder should be stops even root, as permissions would not.
    let home = Home::new();
    fs::write(home.0.path().join("game.yard"), "").unwrap();
    let mut player = home.start(&[]);
    assert_eq!(music(player.tap(MUSIC_DOWN).tap("KeyA")), 0.6);
    assert!(only_notice(&mut player).starts_with("Cannot write"));
}

#[test]
fn a_games_id_cannot_lead_out_of_the_folder() {
    let play = yard().edit("game.json", |game| game["id"] = "game./../A:b.".into()).play();
    let file = SettingsFile::in_folder("config".as_ref(), play.sim.game());
    assert_eq!(file.path(), PathBuf::from("config/game.%2F..%2F%41%3Ab%2E/settings.json"));
}

#[test]
fn two_copies_of_a_game_keep_each_others_changes() {
    let home = Home::new();
    let [mut one, mut other] = [home.start(&[]), home.start(&[])];
    one.tap(MUSIC_DOWN);
    other.tap("KeyS Enter KeyS KeyA");
    one.tap("KeyA");
    let next = home.start(&[]);
    assert_eq!((music(&next), next.app.settings().fraction(&EFFECTS_VOLUME)), (0.6, 0.9));
}
