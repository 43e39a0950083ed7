//! The player's choices about how the game is shown and heard. The simulation never sees them.

use std::collections::BTreeMap;

use gw_sim::{Game, Registry, Value};

/// Something that a player can set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in `--set` and in the settings file.
    pub name: &'static str,
    /// Its name in a menu.
    pub label: &'static str,
    /// What it can be.
    pub range: SettingRange,
    is_offered: fn(&Game) -> bool,
}

/// The values that a [`Setting`] can take, and its first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SettingRange {
    /// A number from 0 to 1, which begins as this one.
    Share(f64),
    /// One of these words, beginning as the first.
    Choice(&'static [&'static str]),
}

impl Setting {
    /// A setting called `name`.
    pub const fn new(name: &'static str, label: &'static str, range: SettingRange) -> Self {
        Self { name, label, range, is_offered: |_| true }
    }

    /// Keeps it out of the menu of a game in which it would change nothing.
    #[must_use]
    pub const fn offered_when(self, is_offered: fn(&Game) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    /// The settings in `game`'s menu, in the order registered.
    pub fn offered(game: &Game) -> impl Iterator<Item = Self> {
        let all = game.registry().all::<Self>().iter().map(|entry| entry.item);
        all.filter(|setting| (setting.is_offered)(game))
    }
}

/// Lets a kit register settings.
pub trait RegisterSettings {
    /// Adds a setting.
    fn setting(&mut self, setting: Setting);
}

impl RegisterSettings for Registry {
    fn setting(&mut self, setting: Setting) {
        self.add_named(setting.name, setting);
    }
}

/// Why a setting could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// No kit has a setting of that name.
    #[error("there is no setting \"{name}\"; there are {known}")]
    Unknown {
        /// What was asked for.
        name: String,
        /// What there is.
        known: String,
    },
    /// The setting does not take that value.
    #[error("{name} must be {allowed}")]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// What it takes.
        allowed: String,
    },
}

/// The settings that differ from their first values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(BTreeMap<&'static str, Value>);

impl Settings {
    /// Sets the setting `name` of any kit on offer to what a person typed.
    ///
    /// # Errors
    /// If there is no such setting, or it does not take that value.
    pub fn set(&mut self, game: &Game, name: &str, typed: &str) -> Result<(), SettingError> {
        let all = || game.registry().all::<Setting>().iter().chain(game.registry().unlisted());
        let Some(setting) = all().map(|entry| entry.item).find(|setting| setting.name == name)
        else {
            let known: Vec<_> = all().map(|entry| entry.name).collect();
            return Err(SettingError::Unknown { name: name.into(), known: known.join(", ") });
        };
        let value = match setting.range {
            SettingRange::Share(_) => {
                let share = typed.parse().ok().filter(|share| (0.0..=1.0).contains(share));
                share.map(Value::Number).ok_or_else(|| "a number from 0 to 1".to_owned())
            }
            SettingRange::Choice(words) if words.contains(&typed) => Ok(Value::Text(typed.into())),
            SettingRange::Choice(words) => Err(format!("one of {}", words.join(", "))),
        };
        let value =
            value.map_err(|allowed| SettingError::OutOfRange { name: setting.name, allowed })?;
        self.0.insert(setting.name, value);
        Ok(())
    }

    /// Takes every value that was set in `others`.
    pub fn overlay(&mut self, others: &Self) {
        self.0.extend(others.0.iter().map(|(&name, value)| (name, value.clone())));
    }

    /// The value of a [`SettingRange::Share`].
    pub fn share(&self, setting: &Setting) -> f64 {
        match (self.0.get(setting.name), setting.range) {
            (Some(&Value::Number(share)), _) | (_, SettingRange::Share(share)) => share,
            _ => 0.0,
        }
    }

    /// The value of a [`SettingRange::Choice`].
    pub fn choice(&self, setting: &Setting) -> &str {
        match (self.0.get(setting.name), setting.range) {
            (Some(Value::Text(word)), _) => word,
            (_, SettingRange::Choice([first, ..])) => first,
            _ => "",
        }
    }
}
