//! Every skip and every save, tried and compared.
//!
//! The routes are played once to find where cutscenes start. From each start a copy watches, down
//! every choice. Then the work, cut into pieces that share nothing, goes to every core: skips from
//! each tick of each copy, and a twin that is saved and loaded beside each route and copy.

mod allowances;
mod cause;
mod outcome;
mod paths;
mod reach;
mod report;
mod saves;
mod skips;
mod viewer;
mod viewing;
mod watch;
mod workers;

use std::sync::Arc;

use gw_core::Timeline;
use gw_sim::{Game, Id};

pub(crate) use allowances::Allowances;
pub use cause::LikelyCause;
pub use reach::{Reached, Route, cutscenes_reached};
pub use report::{Flaw, FlawKind, Tried, Verification};

pub use viewer::RunKey;
pub use viewing::Viewing;

use reach::Survey;
use skips::Tally;
use workers::in_parallel;

/// Is told how many pieces of the work are done, and how many there are. Any thread may call it.
pub type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;

/// What [`verify`] plays, and how hard it tries.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Plays this many ticks with no input, in place of the game's tours.
    pub idle_ticks: Option<u64>,
    /// Saves on every tick, and not only on every 60th outside cutscenes.
    pub thorough: bool,
    /// Hears how far the work has got.
    pub progress: Option<&'a Progress<'a>>,
}

impl Options<'_> {
    /// The options that play `ticks` ticks with no input.
    pub fn idle(ticks: u64) -> Self {
        Self { idle_ticks: Some(ticks), ..Self::default() }
    }
}

/// A piece of the work.
enum Piece<'a> {
    RouteSaves(&'a reach::Played),
    CopySaves(&'a watch::Watch),
    /// The skips from one leg of the copy with this number.
    Skips(usize, &'a watch::Leg),
}

enum Done {
    Saves(saves::Saved),
    Skips(usize, Tally),
}

/// Tries the skip from every tick of each cutscene that `game`'s tours reach, and saves all along.
///
/// The result is the same however many cores there are.
pub fn verify(game: &Arc<Game>, options: &Options<'_>) -> Verification {
    let Survey { routes, reached, watches, untried_ways, mut flaws } = Survey::of(game, options);
    let legs = watches
        .iter()
        .enumerate()
        .flat_map(|(index, watch)| watch.legs.iter().map(move |leg| Piece::Skips(index, leg)));
    // The long pieces come first, so that no core is left with one at the end.
    let copies = watches.iter().filter(|watch| !watch.legs.is_empty()).map(Piece::CopySaves);
    let pieces: Vec<_> = routes.iter().map(Piece::RouteSaves).chain(copies).chain(legs).collect();

    let done = in_parallel(&pieces, options.progress, |piece| match *piece {
        Piece::RouteSaves(played) => {
            Done::Saves(saves::beside_route(game, played, options.thorough))
        }
        Piece::CopySaves(watch) => Done::Saves(saves::beside_copy(watch)),
        Piece::Skips(index, leg) => Done::Skips(index, skips::try_leg(&watches[index], leg)),
    });
    let (mut saves, mut save_flaws) = (0, Vec::new());
    let mut tallies: Vec<_> = watches.iter().map(|_| Tally::default()).collect();
    for done in done {
        match done {
            Done::Saves(saved) => {
                saves += saved.count;
                save_flaws.extend(saved.flaw);
            }
            Done::Skips(index, tally) => tallies[index].add(tally),
        }
    }

    let mut tried: Vec<Tried> = Vec::new();
    for (watch, tally) in watches.iter().zip(tallies) {
        let timeline = &watch.start.timeline;
        let entry = match tried.iter().position(|tried| tried.timeline == *timeline) {
            Some(index) => &mut tried[index],
            None => tried.push_mut(Tried::new(timeline.clone(), untried_ways.contains(timeline))),
        };
        entry.copies += 1;
        entry.skips += tally.skips;
        entry.allowed.extend(tally.allowed.iter().cloned());
        let new = tally.flaws(watch, &flaws);
        flaws.extend(new);
    }
    for flaw in save_flaws {
        if flaws.iter().all(|known| !known.is_like(&flaw)) {
            flaws.push(flaw);
        }
    }

    let pads = crate::PadTrials::of(reached.iter().map(|start| &**start), &mut flaws);

    let is_unreached = |id: &Id<Timeline>| tried.iter().all(|tried| tried.timeline != *id);
    let cutscenes = game.all::<Timeline>().filter(|(_, timeline)| timeline.is_cutscene());
    Verification {
        unreached: cutscenes.map(|(id, _)| id).filter(is_unreached).collect(),
        routes: routes.into_iter().map(|played| played.route).collect(),
        may_differ: Allowances::of(game).to_vec(),
        tried,
        saves,
        pads,
        flaws,
        reached: reached.into_iter().map(Arc::unwrap_or_clone).collect(),
    }
}
