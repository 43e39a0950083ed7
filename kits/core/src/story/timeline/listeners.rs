//! Someone who is being talked to stands still, whatever round they were on.

use gw_sim::{Game, Name, State, Tick};
use smallvec::SmallVec;

use super::runs::{Run, cutscenes};
use super::steps::Until;
use crate::story::dialogue::company;
use crate::world::interact::USED;

/// Those who are in a conversation with the player.
#[derive(Default)]
pub(super) struct Listeners {
    ids: SmallVec<[Name; 4]>,
    /// When it began.
    since: Tick,
}

impl Listeners {
    /// Those of the open Dialogue, or else whoever was used to start a cutscene.
    pub fn of(game: &Game, state: &State) -> Self {
        if let Some((since, ids)) = company(game, state) {
            return Self { ids: ids.collect(), since };
        }
        // A cutscene that waits for something may be waiting for that very round.
        let mut talks = cutscenes(state).filter(|run| {
            run.body.as_ref().is_some_and(|it| it.cause.is(&USED) && !it.lane.is_at::<Until>())
        });
        talks.next().map_or_else(Self::default, |run| Self {
            ids: run.this.iter().cloned().collect(),
            since: run.started,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn contains(&self, id: &Name) -> bool {
        self.ids.contains(id)
    }

    /// Whether `run` must leave them be. A cutscene need not, nor what the conversation itself started.
    pub fn are_spared_by(&self, run: &Run) -> bool {
        !self.is_empty() && !run.flags.cutscene && run.started < self.since
    }
}
