//! Where each part of a pack goes, on each system.

use gw_app::Icon;
use gw_sim::Game;

use super::homes::Homes;
use super::player::{Player, System};
use super::{FOLDERS, Failure, Result, macos, names, windows};
use crate::cli::{naming, picture};

pub(super) struct Layout {
    /// The game's name, as a file can have it.
    pub name: String,
    /// What the player starts.
    pub start: String,
    pub program: String,
    /// What comes before the names of the [`FOLDERS`].
    pub data: String,
    system: System,
}

impl Layout {
    pub fn new(title: &str, system: System) -> Self {
        let mut name = naming::slug(title, "-");
        if FOLDERS.contains(&name.as_str()) || names::is_device(&name) {
            name.insert_str(0, "play-");
        }
        let (start, program, data) = match system {
            System::Linux => (name.clone(), name.clone(), String::new()),
            System::Windows => (format!("{name}.exe"), format!("{name}.exe"), String::new()),
            System::MacOs => {
                // The Finder shows an app by this name.
                let app = format!("{}.app", naming::title(&name));
                let inside = |rest: &str| format!("{app}/Contents/{rest}");
                (app.clone(), inside(&format!("MacOS/{name}")), inside("Resources/"))
            }
        };
        Self { name, start, program, data, system }
    }

    /// What may be at the top of the pack.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        FOLDERS.into_iter().filter(|_| self.data.is_empty()).chain([self.start.as_str()])
    }

    /// Whether the pack is to be signed, which only macOS asks for, and only macOS can do.
    pub fn is_signed(&self) -> bool {
        self.system == System::MacOs && cfg!(target_os = "macos")
    }

    /// The program, and all that gives it the name and the icon of `game`.
    pub fn program_files(
        &self,
        game: &Game,
        player: &Player,
        homes: &Homes,
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let icons = |sides: &[u32]| -> Result<Vec<_>> {
            let sized = |icon: &Icon, side| Ok((side, picture::png(&icon.square(side))?));
            Icon::of(game)
                .iter()
                .flat_map(|icon| sides.iter().map(|&side| sized(icon, side)))
                .collect()
        };
        let (mut program, mut files) = (player.bytes.clone(), Vec::new());
        // Any change would break the signature that its linker gave it.
        if self.system != System::MacOs || self.is_signed() {
            homes.blank_in_program(&mut program);
        }
        match self.system {
            System::Linux => {}
            System::Windows => {
                let branded = windows::brand(&program, game.title(), &icons(&windows::ICON_SIDES)?);
                program = branded.map_err(|cause| {
                    Failure::about(
                        &player.path,
                        format_args!("cannot give it the game's name: {cause}"),
                    )
                })?;
            }
            System::MacOs => {
                let inside = |(name, bytes)| (format!("{}/Contents/{name}", self.start), bytes);
                files.extend(
                    macos::files(game, &self.name, &icons(&macos::ICON_SIDES)?)
                        .into_iter()
                        .map(inside),
                );
            }
        }
        files.push((self.program.clone(), program));
        Ok(files)
    }
}
