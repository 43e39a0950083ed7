//! How long proof takes on Thornwick.

use std::sync::Arc;

use divan::Bencher;
use gamewright::proof::{Monkey, Options, verify};
use gamewright::sim::{Files, Game, load};

const HOUR_TICKS: u64 = 3600 * 60;

fn main() {
    divan::main();
}

fn thornwick() -> Arc<Game> {
    let files = Files::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../games/thornwick"));
    load(&files, &gamewright::kits()).game.expect("Thornwick has no errors")
}

/// The six-second opening, skipped and saved on each of its ticks. It should take under 1 s.
#[divan::bench(sample_count = 5)]
fn verify_the_opening(bencher: Bencher) {
    let game = thornwick();
    let mut options = Options::idle(361);
    options.reached_only = true;
    bencher.bench(|| assert_eq!(verify(&game, &options).tried[0].skips, 360));
}

/// Every tour, and every cutscene that they reach.
#[divan::bench(sample_count = 1)]
fn verify_the_tours(bencher: Bencher) {
    let game = thornwick();
    bencher.bench(|| verify(&game, &Options::default()).assert_clean());
}

/// It should take under 10 s.
#[divan::bench(sample_count = 3)]
fn the_monkey_plays_an_hour(bencher: Bencher) {
    let game = thornwick();
    bencher.bench(|| assert!(Monkey::new(1, HOUR_TICKS).play(&game).is_none()));
}
