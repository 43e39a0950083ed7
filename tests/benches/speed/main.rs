//! Prints the speed table as Markdown. `tests/speed` runs it; a word after that picks the subjects.
#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod brains;
mod crowd;
mod director;
mod flight;
#[cfg(unix)]
mod hitches;
mod lit;
mod measure;
mod patrol;
mod row;
mod skips;
mod tenfold;
mod village;

use row::Row;

/// What picks a subject on the command line, and what measures it.
type Subject = (&'static str, fn() -> Vec<Row>);

const SUBJECTS: &[Subject] = &[
    ("patrol", patrol::rows),
    ("brains", brains::rows),
    ("crowd", crowd::rows),
    ("village", village::rows),
    ("lit", lit::rows),
    ("flight", flight::rows),
    #[cfg(unix)]
    ("hitches", hitches::rows),
    ("tenfold", tenfold::rows),
    ("skips", skips::rows),
    ("director", director::rows),
];

fn main() {
    // Cargo passes `--bench` too.
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{}", row::HEADING);
    for (_, rows) in SUBJECTS.iter().filter(|(name, _)| name.contains(&word)) {
        rows().iter().for_each(|row| println!("{row}"));
    }
}
