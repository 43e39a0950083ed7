//! Searching a game for dead ends.

use gw_proof::{Exploration, ExploreOptions, FoundTour, Tour, Verdict, explore};
use serde_json::{Value as Json, json};

use crate::{Draft, Play};

/// What the search finds, once each of its tours has been read as a document and played. It must come
/// to the same verdict when it follows only the facts that it needs, as it does in a large game.
#[track_caller]
pub fn explored(draft: &Draft) -> Exploration {
    let (play, mut roughly) = (draft.play(), ExploreOptions::default());
    roughly.max_exact_facts = 0;
    let [found, rough] =
        [ExploreOptions::default(), roughly].map(|it| explore(play.sim.game(), &it));
    let gist = |it: &Exploration| (it.verdict(), it.dead_ends.is_empty(), it.wins.len());
    assert_eq!(gist(&rough), gist(&found), "{:?} {:?}", rough.unknowns, found.unknowns);
    found.tours().chain(rough.tours()).for_each(|tour| _ = after_tour(draft, tour));
    found
}

/// The game where `tour` ends.
pub fn after_tour(draft: &Draft, tour: &FoundTour) -> gw_sim::Sim {
    let Play { sim, .. } =
        draft.clone().file(&format!("tours/{}", tour.file()), tour.document()).play();
    let played = sim
        .game()
        .named::<Tour>(&format!("tour.{}", tour.name).as_str().into())
        .unwrap()
        .play(sim.game());
    assert_eq!(played.failure, None, "{}", tour.document());
    played.sim
}

#[track_caller]
pub fn assert_proved(draft: &Draft) -> Exploration {
    let found = explored(draft);
    assert_eq!(
        found.verdict(),
        Verdict::Proved,
        "{:?} {:?} {:?}",
        found.unknowns,
        found.dead_ends,
        found.unreached
    );
    found
}

/// The message of each dead end.
#[track_caller]
pub fn dead_ends(draft: &Draft) -> Vec<String> {
    let found = explored(draft);
    assert_eq!((found.verdict(), &found.unknowns[..]), (Verdict::Flawed, &[][..]));
    found.dead_ends.into_iter().map(|it| it.message).collect()
}

/// Why it is not known whether the game has a dead end.
#[track_caller]
pub fn unknowns(draft: &Draft) -> String {
    let found = explored(draft);
    assert_eq!(found.verdict(), Verdict::Unknown, "{:?}", found.dead_ends);
    found.unknowns.join("\n")
}

pub fn ending(draft: Draft, condition: &str) -> Draft {
    draft
        .in_present_format()
        .edit("game.json", |game: &mut Json| game["endings"] = json!({ "end": condition }))
}
