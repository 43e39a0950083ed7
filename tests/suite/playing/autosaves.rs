//! Whatever a player does, the games that they have played can still be loaded.

use std::fs;

use gw_app::{Event, Page, Slot};

use super::slots::{Home, files_in};
use crate::harness::{Draft, add, emit, gw, json, yard};
use gw_harness::player::Player;

const MINUTE: u32 = 3600;

/// The yard, where each press of E beside the hero adds one to `n` and is a checkpoint.
fn yard_with_bell() -> Draft {
    yard()
        .entity(json!({ "id": "bell", "arch": "arch.folk", "at": [0, 0, 0.8] }))
        .rule(json!({ "on": "entity.used", "do": [add("var.n", 1), emit("ping")] }))
        .edit("game.json", |game| game["autosave"] = json!(["ping"]))
}

impl Home {
    /// The name of each row under Load, and what `read` makes of the game that it loads.
    fn offered<T>(&self, read: impl Fn(&Player) -> T) -> Vec<(String, T)> {
        let rows = (0..).map_while(|row| {
            let mut player = self.start();
            (0..row).fold(player.choose("Load"), |player, _| player.tap("ArrowDown"));
            let name = player.selection().unwrap().1.to_owned();
            (name != "Back").then(|| (name, read(player.tap("Enter"))))
        });
        rows.collect()
    }

    fn offers_rings(&self, times: u32) -> bool {
        self.offered(|player| player.play().var("n")).iter().any(|(_, n)| *n == times)
    }
}

#[test]
fn no_number_of_new_games_costs_an_earlier_one() {
    let home = Home::of(&yard_with_bell());
    home.start().choose("New game").ring(7).quit();
    (0..10).for_each(|_| home.start().choose("New game").ring(1).quit());
    assert!(home.offers_rings(7));
    assert!(home.start().choose("Load").sees("Game 11"));
}

#[test]
fn to_load_an_earlier_save_and_play_past_it_costs_nothing() {
    let home = Home::of(&yard_with_bell());
    let mut player = home.start();
    player.choose("New game").ring(1).save_to("Slot 1").ring(2);
    player.tap("Escape").choose("Load").choose("Slot 1").ring(12).quit();
    assert!(home.offers_rings(3) && home.offers_rings(13));
    assert!(!home.start().choose("Load").sees("Game 1"), "it is all one playthrough");
}

#[test]
fn the_last_checkpoint_outlasts_any_waiting_quitting_and_trying_again() {
    let home = Home::of(&yard_with_bell());
    let mut player = home.start();
    player.choose("New game").ring(1);
    let checkpoint = home.offered(|player| player.play().tick()).remove(0);
    player.idle(4 * MINUTE).quit();
    (0..4).for_each(|_| home.start().choose("Continue").wait(5).quit());
    (0..12).for_each(|_| home.start().choose("Load").choose("Checkpoint").wait(5).quit());

    let offered = home.offered(|player| player.play().tick());
    assert_eq!((checkpoint.0.as_str(), &offered[1]), ("Checkpoint", &checkpoint));
    assert!(offered.iter().any(|&(_, tick)| tick > (4 * MINUTE).into()), "the furthest is kept");
    assert!(offered.len() < 16, "{offered:?}");
}

#[test]
fn a_game_with_no_checkpoints_loses_under_a_minute_and_keeps_a_few_older_moments() {
    let home = Home::of(&yard());
    let mut player = home.start();
    let last = player.choose("New game").wait(1).idle(25 * MINUTE - 1).play().tick();
    let behind = home.offered(|player| (last - player.play().tick()) / u64::from(MINUTE));
    assert_eq!(
        behind.into_iter().map(|(_, minutes)| minutes).collect::<Vec<_>>(),
        [0, 1, 2, 5, 15]
    );
}

#[test]
fn entering_a_scene_is_a_checkpoint_unless_the_game_names_its_own() {
    let draft = yard()
        .scene("barn", json!({ "play": "actors", "places": { "door": [0, 0, 0] } }))
        .at_tick(5, json!([{ "travel": { "scene": "scene.barn", "place": "door" } }]));
    let home = Home::of(&draft);
    assert!(home.start().choose("New game").wait(60).sees("Saved"));
    assert!(home.start().sees("Checkpoint: Barn"));
    let home = Home::of(&draft.edit("game.json", |game| game["autosave"] = json!(["ping"])));
    assert!(!home.start().choose("New game").wait(60).sees("Saved"));
}

#[test]
fn a_second_copy_takes_nothing_from_the_first() {
    let home = Home::of(&yard_with_bell());
    home.start().choose("New game").ring(1).quit();
    let [mut idle, mut busy, mut played, mut late] = [(); 4].map(|()| home.start());
    for copy in [&mut idle, &mut busy, &mut played] {
        copy.choose("Continue").wait(9);
    }
    idle.send(Event::FocusLost);
    played.ring(20).quit();
    assert!(late.choose("Continue").sees("That save has changed"));

    assert!(idle.app.save_on_leaving());
    assert_eq!(home.start().choose("Continue").play().var("n"), 21);
    busy.ring(9).quit();
    assert_eq!(home.start().choose("Continue").play().var("n"), 10);
    assert!(home.offers_rings(21));
}

#[test]
fn pause_leads_back_to_the_title_where_the_game_goes_on_or_begins_anew() {
    let home = Home::of(&yard_with_bell());
    let mut player = home.start();
    let left = player.choose("New game").ring(2).wait(130).play().hash();
    player.tap("Escape").choose("Title screen").wait(200);
    assert_eq!(player.selection(), Some((Page::Title, "Continue")));
    assert!(player.sees("Yard · 2 s"));
    assert_eq!(player.tap("Enter").play().hash(), left);

    player.tap("Escape").choose("Title screen").choose("New game").wait(70);
    assert_eq!(player.play().var("n"), 0);
    assert!(player.tap("Escape").choose("Load").sees("Yard · 1 s") && player.sees("Game 2"));
}

#[test]
fn a_game_that_cannot_be_saved_is_left_for_the_title_only_when_asked_twice() {
    let home = Home::of(&yard());
    fs::write(home.folder.path().join("game.yard"), "").unwrap();
    let mut player = home.start();
    assert!(player.choose("New game").wait(5).tap("Escape").choose("Title screen").sees("again"));
    assert_eq!(player.tap("Enter").selection(), Some((Page::Title, "New game")));
}

#[test]
fn a_save_shows_the_goal_even_from_a_cutscene_that_hides_it() {
    let goals = json!([
        { "when": "var.n > 0", "text": "Go home" },
        { "text": "Pay {tune.price} coins" },
    ]);
    let elements = json!([{ "text": "Goal" }, { "goal": true, "column": goals }]);
    let screen = json!({ "when": "not cutscene()", "elements": elements });
    let draft = yard().opening(json!([{ "id": "long", "wait": { "secs": 9 } }])).document(
        "screens/hud.screen.json",
        "Screen",
        "screen.hud",
        screen,
    );
    let home = Home::of(&draft);
    home.start().choose("New game").wait(5).quit();
    assert!(home.start().choose("Load").sees("Pay 7 coins"));
    assert_eq!(gw(&draft.on_disk(), "run . --ticks 5").report()["goal"], "Pay 7 coins");
}

#[test]
fn saves_whose_labels_name_no_playthrough_are_all_offered_and_never_removed() {
    let (draft, names) = (yard_with_bell(), ["auto.before", "slot-2", "auto.damaged-1", "auto"]);
    let home = Home::of(&draft);
    let folder = home.saves().path(Slot::Auto).with_file_name("");
    fs::create_dir_all(&folder).unwrap();
    for (number, name) in (1..).zip(names) {
        let save = draft.after(number * 100).sim.save().unwrap();
        let mut save: serde_json::Value = serde_json::from_slice(&save).unwrap();
        save["label"] = json!({ "number": number, "playedTicks": number * 100 });
        fs::write(folder.join(format!("{name}.json")), save.to_string()).unwrap();
    }
    let ticks = || home.offered(|it| it.play().tick()).into_iter().map(|(_, tick)| tick);
    assert_eq!(ticks().collect::<Vec<_>>(), [400, 200, 300, 100]);
    home.start().choose("Continue").ring(9).quit();
    assert_eq!(ticks().filter(|tick| [100, 200, 300, 400].contains(tick)).count(), 4);
}

#[test]
fn a_whole_save_that_does_not_fit_is_not_called_damaged_and_is_offered_once_it_does() {
    let with_barn = yard_with_bell()
        .scene(
            "barn",
            json!({ "entities": [{ "id": "hero", "arch": "arch.hero", "at": [0, 0, 0] }] }),
        )
        .edit("game.json", |game| game["start"] = json!("scene.barn"));
    let mut home = Home::of(&with_barn);
    home.start().choose("New game").wait(5).save_to("Slot 1").wait(5).quit();

    home.title = yard_with_bell().on_title();
    let mut player = home.start();
    assert!(player.sees("does not fit this game") && !player.sees("damaged"));
    player.choose("New game").ring(5).save_to("Slot 1").quit();
    let files = files_in(&home.saves().path(Slot::Auto).with_file_name(""));
    assert!(files.iter().all(|file| !file.contains("damaged")), "{files:?}");

    home.title = with_barn.on_title();
    let offered = home.offered(|player| player.play().state().scene().as_str() == "scene.barn");
    assert_eq!(offered.iter().filter(|(_, is_in_barn)| *is_in_barn).count(), 2, "{offered:?}");
    assert_eq!(home.start().choose("Continue").play().var("n"), 5);
}

#[test]
fn an_autosave_from_a_newer_version_is_kept_and_stops_no_other() {
    let (home, newer) = (Home::of(&yard()), r#"{ "format": "gamewright.save", "version": 99 }"#);
    home.start().choose("New game").wait(5).quit();
    let path = home.saves().path(Slot::Auto);
    fs::write(&path, newer).unwrap();
    home.start().choose("New game").wait(9).quit();
    assert_eq!(home.start().choose("Continue").play().tick(), 9);
    assert_eq!(fs::read_to_string(path.with_file_name("auto.kept-1.json")).unwrap(), newer);
}
