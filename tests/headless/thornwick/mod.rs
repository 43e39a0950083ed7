//! Thornwick as a patch of its first release, and how hard its caves are.

use std::fs;
use std::sync::Arc;

use gw_proof::{Options, Tour, TourResult, verify_since};
use gw_sim::{Files, Game, Id, Phase, Sim};

use gw_harness::*;

const SAVES: &str = "tests/stored/1/saves/thornwick";

fn game(files: &Files) -> Arc<Game> {
    Play::of(files, &kits(), Phase::Play).sim.game().clone()
}

/// Today's game, with the tours that are beside this file too.
fn patched() -> Arc<Game> {
    const ASSETS: &str = "../../assets/files";
    let folders =
        ["games/thornwick", "tests/headless/thornwick"].map(|it| Files::folder(in_workspace(it)));
    let copy = folders.iter().flat_map(|folder| {
        let read =
            |name: String| (name.clone(), folder.read(&name, u64::MAX).unwrap().into_owned());
        folder.list().into_iter().map(read)
    });
    game(&Files::memory(copy).mount(ASSETS, folders[0].asset_folder(ASSETS).unwrap()))
}

#[track_caller]
fn load(game: &Arc<Game>, file: &str) -> Sim {
    let bytes = fs::read(in_workspace(SAVES).join(file)).unwrap();
    let (sim, warnings) = Sim::load(game.clone(), &bytes).unwrap();
    assert_eq!(warnings, [""; 0], "{file}");
    sim
}

fn tour(game: &Game, id: &str) -> Tour {
    game.get::<Tour>(&Id::new(id)).unwrap().clone()
}

#[track_caller]
fn passed(tour: Tour, game: &Arc<Game>) -> TourResult {
    let toured = tour.play(game);
    assert_eq!(toured.failure.as_ref().map(ToString::to_string), None);
    toured
}

#[track_caller]
fn assert_wins(save: &str, by: &str) {
    let game = patched();
    let toured = passed(tour(&game, by).starting_from(load(&game, save)), &game);
    assert_eq!(Play::from(toured.sim).var("ended"), true);
}

#[test]
fn every_save_of_the_release_goes_on_with_no_warning() {
    let game = patched();
    for file in fs::read_dir(in_workspace(SAVES)).unwrap() {
        let mut play = Play::from(load(&game, file.unwrap().file_name().to_str().unwrap()));
        play.run_to(play.tick() + 600).reloaded();
    }
}

#[test]
fn no_save_that_the_release_could_make_loses_or_repeats_anything() {
    let released = game(&Files::folder(in_workspace("tests/stored/1/games/thornwick")));
    let found = verify_since(&released, &patched(), &Options::default());
    assert!(found.saves > 10_000, "{}", found.saves);
    assert_eq!(Vec::from_iter(found.findings.iter().map(ToString::to_string)), [""; 0]);
}

#[test]
fn a_save_in_the_village_is_won() {
    assert_wins("question.json", "tour.from_question");
}

#[test]
fn a_save_in_the_wood_is_won() {
    assert_wins("wood.json", "tour.from_wood");
}

#[test]
fn a_save_with_two_stones_awake_is_won() {
    assert_wins("stone.json", "tour.from_stone");
}

#[test]
fn a_save_in_the_first_cave_is_won() {
    assert_wins("cave.json", "tour.from_cave");
}

#[test]
fn a_save_in_the_grotto_is_won() {
    assert_wins("slot-1.json", "tour.from_grotto");
}

#[test]
fn a_save_in_the_roots_is_given_the_feather_and_won() {
    assert_wins("roots.json", "tour.from_roots");
}

#[test]
fn a_save_among_the_wardens_is_won() {
    assert_wins("wardens.json", "tour.from_wardens");
}

#[test]
fn the_slow_bot_gets_from_lantern_to_lantern_to_the_bell_within_three_tries() {
    let game = patched();
    let mut sim = passed(tour(&game, "tour.down"), &game).sim;
    for room in ["tour.cave", "tour.grotto", "tour.roots"] {
        let toured = passed(tour(&game, room).slowed().starting_from(sim), &game);
        assert!(toured.efforts.iter().all(|effort| effort.tries <= 3), "{:#?}", toured.efforts);
        sim = toured.sim;
    }
    assert_eq!(Play::from(sim).var("has_bell"), true);
}
