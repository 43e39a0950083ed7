//! A player's choices, for a tool that plays as that player would.

use gw_frame::Settings;
use gw_sim::Game;

use crate::input::Bindings;

/// All that a player has chosen: their settings, and their own keys and buttons.
#[derive(Clone, Default)]
pub struct Preferences {
    /// The settings.
    pub settings: Settings,
    /// `None` leaves the game's own.
    pub(super) rebound: Option<Bindings>,
}

impl From<Settings> for Preferences {
    fn from(settings: Settings) -> Self {
        Self { settings, rebound: None }
    }
}

impl Preferences {
    /// What each key and button does for this player.
    pub fn bindings(&self, game: &Game) -> Bindings {
        self.rebound.clone().unwrap_or_else(|| Bindings::of(game))
    }

    /// The name of each action that the player has rebound, with its keys and buttons.
    pub fn rebound(&self, game: &Game) -> impl Iterator<Item = (String, Vec<String>)> + use<> {
        self.bindings(game).to_written(game).into_iter()
    }
}
