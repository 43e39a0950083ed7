//! Continue, the autosave and the slots.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use gw_app::{Event, Page, Saves, Slot};
use gw_sim::{Input, Sim, Ticks};
use tempfile::TempDir;

use crate::harness::{Draft, Play, json, yard};
use gw_harness::player::{Player, key, yard_with_opening};

pub struct Home {
    pub folder: TempDir,
    pub title: Play,
}

impl Home {
    pub fn of(draft: &Draft) -> Self {
        Self { folder: TempDir::new().unwrap(), title: draft.on_title() }
    }

    pub fn saves(&self) -> Saves {
        Saves::in_folder(self.folder.path(), self.title.sim.game())
    }

    pub fn start(&self) -> Player {
        Player::of(self.title.clone()).app.with_saves(self.saves()).into()
    }

    /// Saves to slot 1 after one second and after three, and gives its path.
    fn save_twice(&self) -> PathBuf {
        let mut player = self.start();
        player.choose("New game").wait(61).save_to("Slot 1").wait(120).save_to("Slot 1");
        self.saves().path(Slot::One)
    }
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn quitting_from_the_title_saves_nothing_and_there_is_no_continue() {
    let home = Home::of(&yard());
    assert!(home.start().wait(5).choose("Quit").app.wants_quit());
    assert_eq!(home.start().selection(), Some((Page::Title, "New game")));
    assert_eq!(files_in(home.folder.path()), [""; 0]);
}

#[test]
fn continue_comes_first_and_goes_on_mid_cutscene_without_skipping_it() {
    let home = Home::of(&yard_with_opening());
    let mut player = home.start();
    let left = player.wait(600).choose("New game").wait(130).tap("Escape").choose("Quit").play();

    let mut player = home.start();
    assert_eq!(player.selection(), Some((Page::Title, "Continue")));
    assert!(player.sees("Yard · 2 s"), "the time on the title does not count");
    assert_eq!(player.send(Event::KeyDown(key("Enter"))).play().hash(), left.hash());
    assert!(player.wait(100).sees("Gone!") && player.presses().is_empty());
    assert!(player.send(Event::KeyUp(key("Enter"))).tap("Enter").wait(2).play().has_control());
}

#[test]
fn continue_does_not_answer_a_question() {
    let ask = json!({ "text": "Well?", "choices": [{ "id": "yes", "text": "Yes" }] });
    let home = Home::of(&yard().opening(json!([{ "id": "ask", "ask": ask }])));
    assert!(home.start().choose("New game").wait(60).app.save_on_leaving());
    assert!(home.start().choose("Continue").wait(60).play().is_running("tl.opening"));
}

#[test]
fn continue_takes_the_latest_save_whatever_its_slot_or_its_age_in_play() {
    let home = Home::of(&yard());
    home.start().choose("New game").wait(200).save_to("Slot 3").app.save_on_leaving();
    let latest = home.start().choose("New game").wait(9).save_to("Slot 2").play().hash();
    assert_eq!(home.start().choose("Continue").play().hash(), latest);
}

#[test]
fn a_slot_is_loaded_in_play_and_is_saved_over_only_when_chosen_twice() {
    let home = Home::of(&yard_with_opening());
    let mut player = home.start();
    let saved = player.choose("New game").wait(70).save_to("Slot 2").play().hash();
    player.tap("Enter").wait(200).tap("Escape").choose("Save").choose("Slot 2").tap("Escape");
    assert!(player.choose("Load").sees("Yard · 1 s") && !player.sees("Slot 1"));
    assert_eq!(player.choose("Slot 2").play().hash(), saved);
    assert!(player.wait(5).sees("Gone!") && !player.app.is_paused());
}

#[test]
fn a_page_whose_slots_are_taken_away_still_leads_back() {
    let home = Home::of(&yard());
    let mut player = home.start();
    player.choose("New game").wait(5).tap("Escape").choose("Load").app.leave_saves_alone();
    assert!(player.sees("Back") && !player.sees("Slot 1"));
    assert_eq!(player.tap("Enter").selection(), Some((Page::Pause, "Resume")));
}

#[test]
fn the_events_that_the_game_names_are_checkpoints() {
    let on = |event: &str| {
        let draft = yard().steps(json!([{ "id": "rest", "wait": { "ticks": 30 } }]));
        draft.edit("game.json", |game| game["autosave"] = json!([event]))
    };
    let home = Home::of(&on("timeline.done"));
    let mut player = home.start();
    player.choose("New game").wait(30);
    assert!(!home.saves().path(Slot::Auto).exists());
    assert!(player.wait(1).sees("Saved"));
    assert_eq!(home.start().choose("Continue").play().hash(), player.play().hash());
    assert_eq!(on("timeline.don").codes(), ["event.unknown"]);
}

#[test]
fn a_damaged_save_is_named_the_one_before_is_offered_and_neither_is_lost() {
    let damages: [fn(String) -> String; 3] = [
        |_| String::new(),
        |save| save[..save.len() / 2].into(),
        |save| save.replace("\"tick\":181", "\"tick\":182"),
    ];
    for damage in damages {
        let home = Home::of(&yard());
        let path = home.save_twice();
        let damaged = damage(fs::read_to_string(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        let before = fs::read(home.saves().path_before(Slot::One)).unwrap();

        let mut player = home.start();
        assert!(player.sees("Slot 1 is damaged. The save before it is offered."));
        assert_eq!(player.choose("Load").choose("Slot 1").play().tick(), 61);
        player.wait(1).save_to("Slot 1");
        let aside = path.with_file_name("slot-1.damaged-1.json");
        assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
        assert_eq!(fs::read(home.saves().path_before(Slot::One)).unwrap(), before);
        assert_eq!(home.start().choose("Continue").play().tick(), 62);
    }
}

#[test]
fn a_save_that_is_damaged_while_the_menu_is_open_loads_nothing_unasked() {
    let home = Home::of(&yard());
    let (path, mut player) = (home.save_twice(), home.start());
    fs::write(path, "{").unwrap();
    assert!(player.choose("Continue").sees("Slot 1 is damaged"));
    assert_eq!(player.choose("Load").choose("Slot 1").play().tick(), 61);
}

#[test]
fn a_save_from_a_newer_version_says_so_and_is_left_alone() {
    let home = Home::of(&yard());
    let (path, newer) = (home.save_twice(), r#"{ "format": "gamewright.save", "version": 99 }"#);
    fs::write(&path, newer).unwrap();
    let mut player = home.start();
    assert!(player.sees("Slot 1 is from a newer version"));
    player.choose("New game").wait(5).tap("Escape").choose("Save").tap("Enter Enter");
    assert!(player.sees("newer version") && player.sees("Nothing was saved"));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_is_a_message_and_the_game_goes_on() {
    let home = Home::of(&yard().edit("game.json", |game| game["autosave"] = json!(["game.start"])));
    // A file where the folder should be stops even root, as permissions would not.
    fs::write(home.folder.path().join("game.yard"), "").unwrap();
    let mut player = home.start();
    assert!(player.choose("New game").wait(60).sees("Cannot save to"));
    assert_eq!(player.play().tick(), 60);
    assert!(player.tap("Escape").choose("Quit").sees("Quit again") && !player.app.wants_quit());
    assert!(player.tap("Enter").app.wants_quit());
}

/// Names the folder that a child of the test below saves to until it is killed.
const SAVE_FOR_EVER: &str = "GW_TEST_SAVE_FOR_EVER";

#[test]
fn a_process_that_is_killed_while_saving_200_times_leaves_a_whole_save_each_time() {
    const NAME: &str = "a_process_that_is_killed_while_saving";
    let home = Home::of(&yard());
    let mut sim = yard().after(1).sim;
    if let Some(folder) = env::var_os(SAVE_FOR_EVER) {
        let mut saves = Saves::in_folder(folder.as_ref(), sim.game());
        drop(home);
        // Once the test has gone, so has the pipe, and printing ends this.
        loop {
            println!("saving");
            sim.step(Input::default()).unwrap();
            saves.write(Slot::One, &sim, Ticks(0)).unwrap();
        }
    }

    let mut saves = home.saves();
    (0..2).for_each(|_| saves.write(Slot::One, &sim, Ticks(0)).unwrap());
    let (path, mut cut_short) = (saves.path(Slot::One), 0);
    let folder = path.parent().unwrap();
    let has_leavings = || files_in(folder).iter().any(|file| file.starts_with(".unfinished"));
    for round in 0..200 {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args([NAME, "--nocapture"]).env(SAVE_FOR_EVER, home.folder.path());
        let mut child = child.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saving")));
        thread::sleep(Duration::from_micros(round * 17));
        child.kill().unwrap();
        child.wait().unwrap();

        cut_short += usize::from(has_leavings());
        for file in files_in(folder).iter().filter(|file| file.ends_with(".json")) {
            Sim::load(sim.game().clone(), &fs::read(folder.join(file)).unwrap()).unwrap();
        }
        assert!(path.exists());
    }
    assert!(cut_short > 0, "no kill fell inside a write");
    saves.write(Slot::Auto, &sim, Ticks(0)).unwrap();
    assert!(!has_leavings());
}
