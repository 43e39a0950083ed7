//! Keeps the player's settings between one playing and the next.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use gw_frame::{Setting, SettingError, SettingRange, Settings};
use gw_sim::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Preferences;
use crate::disk;
use crate::input::{Binding, Bindings, Rebound};

const VERSION: u32 = 1;
const BINDINGS: &str = "bindings";

/// All that every version of the file is sure to have.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// The file as it was read, with whatever this version of the game does not know.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(default)]
    settings: Map<String, Value>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// One game's settings on disk. No fault of the file or its folder stops the game.
pub struct SettingsFile {
    path: PathBuf,
    stored: Stored,
    /// Why the file must be left as it is.
    keep_off: Option<&'static str>,
}

impl SettingsFile {
    /// How large one may be.
    pub const MAX_BYTES: u64 = 64 << 10;

    /// The file for `game` in the platform's config folder, if the platform has one.
    pub fn for_game(game: &Game) -> Option<Self> {
        let folders = ProjectDirs::from("", "", "gamewright")?;
        Some(Self::in_folder(folders.config_dir(), game))
    }

    /// The file for `game` in `folder`, which games can share.
    pub fn in_folder(folder: &Path, game: &Game) -> Self {
        let stored = Stored { version: VERSION, settings: Map::new(), others: Map::new() };
        let path = disk::game_folder(folder, game).join("settings.json");
        Self { path, stored, keep_off: None }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings that it holds, and what to tell the player of any that could not be read.
    pub(crate) fn load(&mut self, game: &Game) -> (Settings, Vec<String>) {
        let mut notices = Vec::from_iter(self.read().err());
        let mut settings = Settings::default();
        for (name, value) in &self.stored.settings {
            if let Err(error @ SettingError::OutOfRange { .. }) =
                settings.set(game, name, &typed(value))
            {
                notices.push(format!("In {}, {error}; it has its default.", self.path.display()));
            }
        }
        (settings, notices)
    }

    fn read(&mut self) -> Result<(), String> {
        let path = self.path.display();
        let mut bytes = Vec::new();
        match File::open(&self.path)
            .and_then(|file| file.take(Self::MAX_BYTES).read_to_end(&mut bytes))
        {
            Ok(_) => {}
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(());
            }
            Err(error) => {
                self.keep_off = Some("it could not be read");
                return Err(format!("Cannot read {path} ({error}); using the default settings."));
            }
        }
        if gw_sim::decode_json(&bytes).is_ok_and(|Header { version }| version > VERSION) {
            self.keep_off = Some("it is from a newer version");
            return Err(format!("{path} is from a newer version; using the default settings."));
        }
        match gw_sim::decode_json(&bytes) {
            Ok(stored) => self.stored = stored,
            Err(cause) => {
                let fate = match disk::set_aside(&self.path, "damaged") {
                    Ok(name) => format!("it is kept as {name}"),
                    Err(error) => {
                        self.keep_off = Some("it is damaged");
                        format!("it cannot be moved ({error})")
                    }
                };
                return Err(format!(
                    "{path} is damaged ({cause}): {fate}. Using the default settings."
                ));
            }
        }
        Ok(())
    }

    /// The keys and buttons that it holds. The error is what to tell the player.
    pub(crate) fn bindings(&self, game: &Game) -> Result<Bindings, String> {
        let Some(written) = self.stored.others.get(BINDINGS) else { return Ok(Bindings::of(game)) };
        let written = Rebound::deserialize(written).ok();
        written.and_then(|written| Bindings::from_written(game, &written)).ok_or_else(|| {
            format!("The controls in {} cannot be used; using the game's own.", self.path.display())
        })
    }

    /// Writes down the player's keys and buttons. The error is what to tell them.
    pub(crate) fn keep_bindings(&mut self, bindings: &Bindings, game: &Game) -> Result<(), String> {
        self.stored.others.insert(BINDINGS.into(), json!(bindings.to_written(game)));
        self.store()
    }

    /// Writes down the one setting that the player changed. The error is what to tell them.
    pub(crate) fn keep(&mut self, setting: &Setting, settings: &Settings) -> Result<(), String> {
        let value = match setting.range {
            SettingRange::Fraction(_) => settings.fraction(setting).into(),
            _ => settings.choice(setting).into(),
        };
        self.stored.settings.insert(setting.name.into(), value);
        self.store()
    }

    fn store(&self) -> Result<(), String> {
        self.write().map_err(|cause| {
            format!("Cannot write {} ({cause}); changes last until you quit.", self.path.display())
        })
    }

    fn write(&self) -> io::Result<()> {
        if let Some(reason) = self.keep_off {
            return Err(io::Error::other(reason));
        }
        let text = serde_json::to_string_pretty(&self.stored)? + "\n";
        disk::write_whole(&self.path, text.as_bytes())
    }
}

/// A setting's value as `--set` takes it.
fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Preferences {
    /// Those in the settings file that has this content.
    ///
    /// # Errors
    /// If any of it cannot be used. A player's game does without such a part, but a test that did
    /// would pass something that it has not tried.
    pub fn read(game: &Game, bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > SettingsFile::MAX_BYTES {
            return Err(format!("it is over the limit of {} KiB", SettingsFile::MAX_BYTES >> 10));
        }
        let Stored { version, settings, mut others } = gw_sim::decode_json(bytes)
            .map_err(|cause| format!("it is no settings file: {cause}"))?;
        if version > VERSION {
            return Err("it is from a newer version".into());
        }
        let mut read = Self::default();
        for (name, value) in &settings {
            read.settings.set(game, name, &typed(value)).map_err(|error| error.to_string())?;
        }
        if let Some(written) = others.shift_remove(BINDINGS) {
            let written = Rebound::deserialize(written)
                .map_err(|cause| format!("its \"{BINDINGS}\" cannot be read: {cause}"))?;
            read.rebound = Some(rebound(game, &written)?);
        }
        others.keys().next().map_or(Ok(read), |field| {
            Err(format!("it has \"{field}\", which is neither \"settings\" nor \"{BINDINGS}\""))
        })
    }
}

fn rebound(game: &Game, written: &Rebound) -> Result<Bindings, String> {
    for (action, bindings) in written {
        if game.input_action(action).is_none() {
            let known: Vec<_> = game.input_actions().map(|(_, name)| name).collect();
            return Err(format!(
                "the game has no action \"{action}\"; it has {}",
                known.join(", ")
            ));
        } else if let Some(it) = bindings.iter().find(|it| Binding::parse(it).is_none()) {
            return Err(format!("there is no key or button \"{it}\"; {}", Binding::advice(it)));
        }
    }
    Bindings::from_written(game, written).ok_or_else(|| {
        "the game would refuse these controls: they change `pause`, leave an action with nothing, \
         or put two actions on one button that cannot share it"
            .into()
    })
}
