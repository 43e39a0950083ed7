//! The pages of the menu, and what is on each.

use gw_frame::{Setting, SettingRange, Settings};
use gw_sim::Game;

/// A share moves in this many steps.
const SHARE_STEPS: f64 = 10.0;

/// A page of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Page {
    /// Before play.
    Title,
    /// While play is held.
    Pause,
    /// The settings, reached from either of the others.
    Options,
}

impl Page {
    pub(super) fn items(self, game: &Game) -> Vec<Item> {
        match self {
            Self::Title => vec![Item::NewGame, Item::Options, Item::Quit],
            Self::Pause => vec![Item::Resume, Item::Options, Item::Quit],
            Self::Options => {
                Setting::offered(game).map(Item::Setting).chain([Item::Back]).collect()
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Item {
    NewGame,
    Resume,
    Options,
    Quit,
    Setting(Setting),
    Back,
}

impl Item {
    pub fn label(self) -> &'static str {
        match self {
            Self::NewGame => "New game",
            Self::Resume => "Resume",
            Self::Options => "Options",
            Self::Quit => "Quit",
            Self::Setting(setting) => setting.label,
            Self::Back => "Back",
        }
    }
}

/// The value `by` steps on from the present one, as it is typed. A share stops at its ends, and
/// choices go round.
pub(super) fn stepped(setting: &Setting, settings: &Settings, by: i8) -> Option<String> {
    match setting.range {
        SettingRange::Share(_) => {
            Some(nearest_step(settings.share(setting) + f64::from(by) / SHARE_STEPS))
        }
        SettingRange::Choice(words) => {
            let now = words.iter().position(|&word| word == settings.choice(setting))?;
            Some(words[around(now, by, words.len())].into())
        }
        _ => None,
    }
}

/// The step nearest to `share`, as it is typed.
pub(super) fn nearest_step(share: f64) -> String {
    ((share.clamp(0.0, 1.0) * SHARE_STEPS).round() / SHARE_STEPS).to_string()
}

/// The place `by` on from `index`, in a ring of `len`.
pub(super) fn around(index: usize, by: i8, len: usize) -> usize {
    (index + len).saturating_add_signed(by.into()) % len
}
