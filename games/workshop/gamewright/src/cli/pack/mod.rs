//! `gw pack`.
//!
//! A pack is put together out of sight, and is moved into place only once its own program has
//! loaded it.

mod archive;
mod contents;
mod homes;
pub(super) mod reading;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use gw_app::{real_path, write_whole};
use gw_sim::{Files, Kits};

use super::args::GameFolder;
use super::{Failure, Result, fresh, naming, open, terminal};
use crate::player::{PACKED_GAME, this_program};
use contents::Contents;
use homes::Homes;

/// The licences of Gamewright, its font and its pad mappings. Those of the crates that it uses are not here.
const LICENCES: [(&str, &str); 3] = [
    ("licences/Gamewright.txt", include_str!("../../../LICENSE-MIT")),
    ("licences/SDL_GameControllerDB.txt", gw_app::MAPPINGS_LICENCE),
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
    let game = open::game(&Files::folder(folder.folder()?), kits)?;
    let mut name = naming::slug(game.title(), "-");
    if FOLDERS.contains(&name.as_str()) {
        name.insert_str(0, "play-");
    }
    let program = format!("{name}{EXE_SUFFIX}");
    let parts = || FOLDERS.into_iter().chain([program.as_str()]);

    let is_archive = is_archive(out);
    // What stands in the way is named more exactly below.
    let real = real_path(out).unwrap_or_else(|_| out.clone());
    refuse_inside(&folder.folder()?, out, &real)?;
    match is_archive {
        true => fresh::make_sure_of_room(Path::new(""), [&real])?,
        false => fresh::make_sure_of_room(&real, parts())?,
    }
    let player = player()?;

    // A file can be renamed only within its own file system.
    let nearest = real.ancestors().find(|path| path.is_dir()).unwrap_or(&real);
    let bench = tempfile::Builder::new().prefix(".pack").tempdir_in(nearest);
    let bench = bench.map_err(|error| Failure::unwritten(out, error))?;
    let pack = bench.path().join(&name);
    let mut names = vec![program.clone()];
    let mut put = |file: String, bytes: &[u8]| {
        fresh::write(&pack.join(&file), bytes).map(|()| names.push(file))
    };
    let (contents, homes) = (Contents::of(&game), Homes::find());
    for (file, mut bytes) in contents.read()? {
        homes.blank_in_file(&mut bytes);
        put(file, &bytes)?;
    }
    let left_out = contents.left_out();
    LICENCES.into_iter().try_for_each(|(file, text)| put(file.into(), text.as_bytes()))?;
    copy_program(&player, &pack.join(&program), &homes)
        .map_err(|error| Failure::unwritten(out, error))?;
    try_out(&pack.join(&program), &player)?;

    let placed = if is_archive {
        archive::of(&pack, &name, &names).and_then(|bytes| write_whole(&real, &bytes))
    } else {
        let mut made = parts().filter(|part| pack.join(part).exists());
        fs::create_dir_all(&real)
            .and_then(|()| made.try_for_each(|part| fs::rename(pack.join(part), real.join(part))))
    };
    placed.map_err(|error| Failure::unwritten(out, error))?;
    report(game.title(), out, &program, &left_out).map_err(Failure::printing)
}

pub(super) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn report(title: &str, place: &Path, program: &str, left_out: &[String]) -> io::Result<()> {
    let mut out = terminal::stdout();
    if !left_out.is_empty() {
        writeln!(out, "Left out, since the game is played without them:")?;
    }
    left_out.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
    let (place, system) = (place.display(), std::env::consts::OS);
    writeln!(out, "Packed \"{title}\" in {place}. To play it on {system}, start {program}.")
}

fn copy_program(player: &Path, to: &Path, homes: &Homes) -> io::Result<()> {
    let mut program = fs::read(player)?;
    homes.blank_in_program(&mut program);
    fs::write(to, program)?;
    fs::set_permissions(to, player.metadata()?.permissions())?;
    if cfg!(target_os = "macos") {
        // It starts no program that has changed since it was signed.
        Command::new("codesign").args(["--force", "--sign", "-"]).arg(to).output()?;
    }
    Ok(())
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
fn refuse_inside(game: &Path, out: &Path, real: &Path) -> Result {
    let game = game.canonicalize().map_err(|error| Failure::about(game, error))?;
    match real.strip_prefix(&game) {
        Ok(inside) if !inside.starts_with("target") => Err(Failure::usage(format_args!(
            "{} would become part of the game: pack it outside the game's folder, or under its target/",
            out.display()
        ))),
        _ => Ok(()),
    }
}
