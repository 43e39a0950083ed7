//! `gw pack`.
//!
//! A pack is put together out of sight, and is moved into place only once its own program has
//! loaded it.

mod archive;
mod contents;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use gw_sim::Kits;

use super::args::GameFolder;
use super::{Failure, Result, fresh, naming, open};
use crate::player::{PACKED_GAME, this_program};

/// The licences of Gamewright and its font. Those of the crates that it uses are not here.
const LICENCES: [(&str, &str); 2] = [
    ("licences/Gamewright.txt", include_str!("../../../LICENSE-MIT")),
    ("licences/Vollkorn.txt", gw_frame::FONT_LICENCE),
];

const FOLDERS: [&str; 3] = [PACKED_GAME, contents::ASSETS, "licences"];

const HOW_TO_BUILD: &str =
    "`cargo install` and `cargo build` make it along with this program; `cargo run` does not";

#[derive(Args)]
pub(super) struct PackArgs {
    #[command(flatten)]
    game: GameFolder,
    /// The folder to fill, or an archive whose name ends in .zip
    #[arg(long, value_name = "DIR|FILE.zip")]
    out: PathBuf,
}

pub(super) fn pack(kits: &Kits, PackArgs { game: folder, out }: &PackArgs) -> Result {
    let files = folder.files()?;
    let game = open::game(&files, kits)?;
    let mut name = naming::slug(game.title(), "-");
    if FOLDERS.contains(&name.as_str()) {
        name.insert_str(0, "play-");
    }
    let program = format!("{name}{EXE_SUFFIX}");
    let parts = || FOLDERS.into_iter().chain([program.as_str()]);

    let is_archive = out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    refuse_inside(&folder.folder()?, out)?;
    match is_archive {
        true => fresh::make_sure_of_room(Path::new(""), [out])?,
        false => fresh::make_sure_of_room(out, parts())?,
    }
    let player = player()?;

    // A file can be renamed only within its own file system.
    let bench = tempfile::Builder::new().prefix(".pack").tempdir_in(nearest_folder(out)?);
    let bench = bench.map_err(|error| Failure::unwritten(out, error))?;
    let pack = bench.path().join(&name);
    let mut names = vec![program.clone()];
    let mut put = |file: String, bytes: &[u8]| {
        fresh::write(&pack.join(&file), bytes).map(|()| names.push(file))
    };
    contents::each(&files, &mut put)?;
    LICENCES.into_iter().try_for_each(|(file, text)| put(file.into(), text.as_bytes()))?;
    fs::copy(&player, pack.join(&program)).map_err(|error| Failure::unwritten(out, error))?;
    try_out(&pack.join(&program), &player)?;

    let placed = if is_archive {
        archive::write(&pack, &name, &names, out)
    } else {
        let mut made = parts().filter(|part| pack.join(part).exists());
        fs::create_dir_all(out)
            .and_then(|()| made.try_for_each(|part| fs::rename(pack.join(part), out.join(part))))
    };
    placed.map_err(|error| Failure::unwritten(out, error))?;
    let (title, out, system) = (game.title(), out.display(), std::env::consts::OS);
    writeln!(io::stdout(), "Packed \"{title}\" in {out}. To play it on {system}, start {program}.")
        .map_err(Failure::printing)
}

/// The program that is named for this one and stands beside it, as `gw-player` is for `gw`.
fn player() -> Result<PathBuf> {
    let this = this_program()?;
    let name = this.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(EXE_SUFFIX).unwrap_or(&name);
    let player = this.with_file_name(format!("{stem}-player{EXE_SUFFIX}"));
    if !player.is_file() {
        return Err(Failure::about(&player, format_args!("the player is missing. {HOW_TO_BUILD}")));
    }
    Ok(player)
}

/// Has the packed `program` load the packed game, which a `player` that is out of date may not.
fn try_out(program: &Path, player: &Path) -> Result {
    let tried = Command::new(program).arg("--check").output();
    let tried =
        tried.map_err(|error| Failure::about(player, format_args!("cannot start it: {error}")))?;
    if tried.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&tried.stderr);
    let cause = format!("it cannot load the packed game. Is it up to date? {HOW_TO_BUILD}");
    Err(Failure::about(player, format_args!("{cause}. It says:\n{}", said.trim_end())))
}

/// A pack within a game would be read as more of that game, unless it is where a game never looks.
fn refuse_inside(game: &Path, out: &Path) -> Result {
    let game = nearest_folder(game)?;
    let (around, rest) = split_at_folder(out)?;
    let packed = around.join(rest);
    match packed.strip_prefix(&game) {
        Ok(inside) if !inside.starts_with("target") => Err(Failure::usage(format_args!(
            "{} would become part of the game: pack it outside the game's folder, or under its target/",
            out.display()
        ))),
        _ => Ok(()),
    }
}

fn nearest_folder(path: &Path) -> Result<PathBuf> {
    split_at_folder(path).map(|(folder, _)| folder)
}

/// The last folder on the way to `path` that is there, with links followed, and the rest of the way.
fn split_at_folder(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let split = || {
        let whole = std::path::absolute(path)?;
        let folder = whole.ancestors().find(|path| path.is_dir()).unwrap_or(&whole);
        Ok((folder.canonicalize()?, whole.strip_prefix(folder).unwrap_or(&whole).to_owned()))
    };
    split().map_err(|error: io::Error| Failure::about(path, error))
}
