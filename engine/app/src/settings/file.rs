//! Keeps the player's settings between one playing and the next.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use gw_frame::{Setting, SettingError, SettingRange, Settings};
use gw_sim::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tempfile::NamedTempFile;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 << 10;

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
    /// The file for `game` in the platform's config folder, if the platform has one.
    pub fn for_game(game: &Game) -> Option<Self> {
        let folders = ProjectDirs::from("", "", "gamewright")?;
        Some(Self::in_folder(folders.config_dir(), game))
    }

    /// The file for `game` in `folder`, which games can share.
    pub fn in_folder(folder: &Path, game: &Game) -> Self {
        let stored = Stored { version: VERSION, settings: Map::new(), others: Map::new() };
        let path = folder.join(file_name(game.id())).join("settings.json");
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
            let typed = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if let Err(error @ SettingError::OutOfRange { .. }) = settings.set(game, name, &typed) {
                notices.push(format!("In {}, {error}; it has its default.", self.path.display()));
            }
        }
        (settings, notices)
    }

    fn read(&mut self) -> Result<(), String> {
        let path = self.path.display();
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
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
        match serde_json::from_slice::<Stored>(&bytes) {
            Ok(stored) if stored.version <= VERSION => self.stored = stored,
            Ok(_) => {
                self.keep_off = Some("it is from a newer version");
                return Err(format!("{path} is from a newer version; using the default settings."));
            }
            Err(cause) => {
                let fate = match self.set_aside() {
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

    fn set_aside(&self) -> io::Result<String> {
        const MOST_KEPT: u32 = 100;
        let mut names = (1..=MOST_KEPT).map(|count| format!("settings.damaged-{count}.json"));
        let name = names.find(|name| !self.path.with_file_name(name).exists());
        let name = name.ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, self.path.with_file_name(&name)).map(|()| name)
    }

    /// Writes down the one setting that the player changed. The error is what to tell them.
    pub(crate) fn keep(&mut self, setting: &Setting, settings: &Settings) -> Result<(), String> {
        let value = match setting.range {
            SettingRange::Share(_) => settings.share(setting).into(),
            _ => settings.choice(setting).into(),
        };
        self.stored.settings.insert(setting.name.into(), value);
        self.write().map_err(|cause| {
            format!("Cannot write {} ({cause}); changes last until you quit.", self.path.display())
        })
    }

    fn write(&self) -> io::Result<()> {
        if let Some(reason) = self.keep_off {
            return Err(io::Error::other(reason));
        }
        let folder = self.path.parent().ok_or(ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        // The error names a file that never came to be, and differs each time; its kind is enough.
        let mut file = NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
        writeln!(file, "{}", serde_json::to_string_pretty(&self.stored)?)?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }
}

/// `id` as one part of a path, on any system.
fn file_name(id: &str) -> String {
    const MOST_KEPT_BYTES: usize = 80;
    let spell = |(at, byte): (usize, u8)| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        b'.' if at + 1 < id.len() => ".".into(),
        _ => format!("%{byte:02X}"),
    };
    id.bytes().enumerate().take(MOST_KEPT_BYTES).map(spell).collect()
}
