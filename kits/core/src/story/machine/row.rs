//! The state machines' row.

use std::collections::{BTreeMap, VecDeque};

use gw_sim::{Entity, Event, Game, Name, Restore, Row, SavedCause};
use serde::{Deserialize, Serialize};

use super::audience::Audiences;

/// Each entity's state, by scene and then by entity.
type States = BTreeMap<Name, BTreeMap<Name, Name>>;

#[derive(Clone, Default)]
pub(super) struct Machines {
    pub states: States,
    /// Awaited events that were raised since the system's last turn.
    pub unheard: VecDeque<Event>,
    /// Transitions that are decided, and that the budget has not yet paid for.
    pub changes: VecDeque<Change>,
    /// Empty between turns, and kept so that a turn allocates nothing.
    pub audiences: Audiences,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Change {
    pub entity: Name,
    pub to: Name,
    pub has_entered: bool,
    /// Among the old state's `leave`, or once it has entered among the new one's `enter`.
    pub next_action: usize,
}

impl Change {
    pub fn new(entity: &Entity, to: &Name) -> Self {
        Self { entity: entity.id().clone(), to: to.clone(), has_entered: false, next_action: 0 }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    states: States,
    unheard: Vec<SavedCause>,
    changes: VecDeque<Change>,
}

impl Row for Machines {
    const NAME: &str = "machines";
    type Saved = Saved;

    fn save(&self, game: &Game) -> Option<Saved> {
        let mut states = self.states.clone();
        states.retain(|_, entities| !entities.is_empty());
        let unheard: Vec<_> =
            self.unheard.iter().map(|event| event.save_what_is_read(game)).collect();
        let is_empty = states.is_empty() && unheard.is_empty() && self.changes.is_empty();
        (!is_empty).then(|| Saved { states, unheard, changes: self.changes.clone() })
    }

    /// An entity whose state is no longer in its machine begins again, on the system's next turn.
    fn load(Saved { states, unheard, changes }: Saved, cx: &mut Restore<'_>) -> Self {
        Self {
            states,
            unheard: unheard.into_iter().filter_map(|event| event.load_event(cx.game())).collect(),
            changes,
            audiences: Audiences::default(),
        }
    }
}
