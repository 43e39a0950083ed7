//! What a game knows of its player's hands and patience. It is saved, and is no part of the hash.

use gw_content::Name;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::row::{RowType, Rows};
use crate::{Aid, Aids, Controls, Game, Input, InputActions, Registry, Restore, Row};
use crate::{SaveError, Tick, Ticks};

/// The played tick, and what is held or being timed.
///
/// A player who skips and one who watches differ here alone. No system can see it: while a game
/// tick is stepped, a blank one whose [`tick`](Self::tick) is the game's stands in for it.
#[derive(Clone, Default)]
pub struct PlayerSide {
    pub(crate) tick: Tick,
    /// How many played ticks were no game tick.
    pub(crate) waited: u64,
    pub(crate) held: InputActions,
    /// Those of `held` that count again only once they are let go.
    pub(crate) muted: InputActions,
    pub(crate) aids: Aids,
    pub(crate) rows: Rows,
}

impl PlayerSide {
    pub(crate) fn at(tick: Tick) -> Self {
        Self { tick, ..Self::default() }
    }

    pub(crate) fn forget_rows(&mut self) {
        self.rows = Rows::default();
    }

    /// Begins the next played tick, and gives its controls.
    pub(crate) fn hear(&mut self, input: Input) -> Controls {
        let fresh = input.held().without(self.held);
        (self.tick, self.held, self.aids) = (self.tick + Ticks(1), input.held(), input.aids());
        self.muted = self.muted.among(self.held);
        Controls::new(input, fresh, self.muted)
    }

    /// The played tick that is being stepped, or was stepped last.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The actions that are really down, whether or not the game hears them.
    pub fn held(&self) -> InputActions {
        self.held
    }

    /// Whether the player had `aid` on in the last input.
    pub fn has_aid(&self, aid: Aid) -> bool {
        self.aids.contains(aid)
    }

    /// One of its [rows](Registry::player_row), if that has been used.
    pub fn row<R: Row>(&self) -> Option<&R> {
        self.rows.get()
    }

    /// One of its rows, which begins as its default.
    pub fn row_mut<R: Row>(&mut self) -> &mut R {
        self.rows.get_or_default()
    }

    pub(crate) fn save(&self, game: &Game) -> Result<SavedSide, SaveError> {
        let names = |actions: InputActions| {
            let among = game.input_actions().filter(|&(action, _)| actions.contains(action));
            among.map(|(_, name)| name.into()).collect()
        };
        let rows = self.rows.save(game, |text| text)?.into_iter();
        Ok(SavedSide {
            tick: self.tick,
            waited: self.waited,
            held: names(self.held),
            muted: names(self.muted),
            rows: rows.map(|(row, text)| (row.into(), text)).collect(),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSide {
    tick: Tick,
    #[serde(default)]
    waited: u64,
    held: Vec<Name>,
    #[serde(default)]
    muted: Vec<Name>,
    rows: IndexMap<String, Box<RawValue>>,
}

impl SavedSide {
    pub fn restore(self, cx: &mut Restore<'_>) -> Result<PlayerSide, SaveError> {
        let game = cx.game();
        let actions = |names: &[Name]| {
            names.iter().filter_map(|it| game.input_action(&cx.renamed(it))).collect()
        };
        let (held, muted) = (actions(&self.held), actions(&self.muted));
        let mut side = PlayerSide { waited: self.waited, held, muted, ..PlayerSide::at(self.tick) };
        for entry in game.registry().all::<PlayerRowType>() {
            if let Some(text) = self.rows.get(entry.name) {
                (entry.item.0.load)(text.get(), &mut side.rows, cx)?;
            }
        }
        Ok(side)
    }
}

pub(crate) struct PlayerRowType(pub RowType);

impl Registry {
    /// Adds a row to the [player's side](PlayerSide), for a [`Pacer`](crate::Pacer) and for views.
    pub fn player_row<R: Row>(&mut self) {
        self.add_named(R::NAME, PlayerRowType(RowType::of::<R>()));
    }
}
