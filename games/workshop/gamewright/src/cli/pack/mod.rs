//! `gw pack`.
//!
//! A pack is put together out of sight, and is moved into place only once it has been loaded: by
//! its own program, if that runs here.

mod archive;
mod contents;
mod homes;
mod layout;
mod licences;
mod macos;
mod names;
mod player;
pub(super) mod reading;
mod windows;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use gw_app::{real_path, rename, write_whole};
use gw_sim::{Files, Game, Kits};
use serde::Deserialize;

use super::args::GameFolder;
use super::{Failure, Result, fresh, open, terminal};
use crate::player::PACKED_GAME;
use contents::Contents;
use homes::Homes;
use layout::Layout;
use player::{Player, System};

pub(super) use licences::print_licences;

const LICENCES: &str = "licences";
const FOLDERS: [&str; 3] = [PACKED_GAME, contents::ASSETS, LICENCES];

#[derive(Args)]
pub(super) struct PackArgs {
    #[command(flatten)]
    game: GameFolder,
    /// The folder to fill, or an archive whose name ends in .zip
    #[arg(long, value_name = "DIR|FILE.zip")]
    out: PathBuf,
    /// The player to pack, which may be built for another system [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

pub(super) fn pack(kits: &Kits, PackArgs { game: folder, out, player }: &PackArgs) -> Result {
    let game = open::game(&Files::folder(folder.folder()?), kits)?;
    let player = player.as_deref().map_or_else(Player::beside_this_program, Player::open)?;
    let layout = Layout::new(game.title(), player.system);

    let is_archive = is_archive(out);
    // What stands in the way is named more exactly below.
    let real = real_path(out).unwrap_or_else(|_| out.clone());
    refuse_inside(&folder.folder()?, out, &real)?;
    match is_archive {
        true => fresh::make_sure_of_room(Path::new(""), [&real])?,
        false => fresh::make_sure_of_room(&real, layout.parts())?,
    }
    let contents = Contents::of(&game);
    let files = gather(&game, &contents, &player, &layout, &folder.folder()?)?;
    let left_out = contents.left_out();

    // A file can be renamed only within its own file system.
    let unwritten = |error| Failure::unwritten(out, error);
    let nearest = real.ancestors().find(|path| path.is_dir()).unwrap_or(&real);
    let bench = tempfile::Builder::new().prefix(".pack").tempdir_in(nearest).map_err(unwritten)?;
    let pack = bench.path().join(&layout.name);
    files.iter().try_for_each(|(name, bytes)| fresh::write(&pack.join(name), bytes))?;
    make_runnable(&pack, &layout).map_err(unwritten)?;
    match player.runs_here() {
        true => player.try_out(&pack.join(&layout.program))?,
        false => try_in_place_of(&player, &pack.join(&layout.data).join(PACKED_GAME), kits)?,
    }

    let placed = if is_archive {
        archive::of(&pack, &pack.join(&layout.program)).and_then(|bytes| write_whole(&real, &bytes))
    } else {
        let mut made = layout.parts().filter(|part| pack.join(part).exists());
        fs::create_dir_all(&real)
            .and_then(|()| made.try_for_each(|part| rename(&pack.join(part), &real.join(part))))
    };
    placed.map_err(unwritten)?;
    if player.needs_runtime_dll() {
        let cause = "it needs VCRUNTIME140.dll, which Windows does not come with. \
                     Build it with RUSTFLAGS=-Ctarget-feature=+crt-static";
        Failure::about(&player.path, cause).warn();
    }
    report(game.title(), out, player.system, &layout.start, &left_out).map_err(Failure::printing)
}

pub(super) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Every file of the pack, by its name there.
fn gather(
    game: &Game,
    contents: &Contents,
    player: &Player,
    layout: &Layout,
    folder: &Path,
) -> Result<BTreeMap<String, Vec<u8>>> {
    let (mut data, homes) = (contents.read()?, Homes::find());
    names::check(data.keys().map(String::as_str))?;
    data.values_mut().for_each(|bytes| homes.blank_in_file(bytes));
    for (name, text) in licences::files(player, folder)? {
        data.insert(format!("{LICENCES}/{name}"), text.into_bytes());
    }
    let data = data.into_iter().map(|(name, bytes)| (format!("{}{name}", layout.data), bytes));
    Ok(data.chain(layout.program_files(game, player, &homes)?).collect())
}

fn make_runnable(pack: &Path, layout: &Layout) -> io::Result<()> {
    // A player that has been downloaded has lost its own mode.
    #[cfg(unix)]
    fs::set_permissions(
        pack.join(&layout.program),
        std::os::unix::fs::PermissionsExt::from_mode(archive::PROGRAM_MODE),
    )?;
    if layout.is_signed() { macos::sign(&pack.join(&layout.start)) } else { Ok(()) }
}

/// For a `player` that does not run here: loads the `packed` game, and looks in it for each kit.
fn try_in_place_of(player: &Player, packed: &Path, kits: &Kits) -> Result {
    #[derive(Deserialize)]
    struct Manifest {
        #[serde(default)]
        kits: Vec<String>,
    }
    let loaded = gw_sim::load(&Files::folder(packed), kits);
    if loaded.game.is_none() {
        open::tell_findings(&loaded.findings);
        return Err(Failure::fault("the game does not load once it is packed"));
    }
    let manifest = fs::read(packed.join(contents::MANIFEST)).map_err(Failure::fault)?;
    let Manifest { kits } = gw_sim::decode_json(&manifest).map_err(Failure::fault)?;
    match kits.iter().find(|kit| !player.holds(kit)) {
        Some(kit) => Err(Failure::about(&player.path, format_args!("it does not have {kit}"))),
        None => Ok(()),
    }
}

fn report(
    title: &str,
    place: &Path,
    system: System,
    start: &str,
    left_out: &[String],
) -> io::Result<()> {
    let mut out = terminal::stdout();
    if !left_out.is_empty() {
        writeln!(out, "Left out, since the game is played without them:")?;
    }
    left_out.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
    let (place, system) = (place.display(), system.name());
    writeln!(out, "Packed \"{title}\" in {place}. To play it on {system}, start {start}.")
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
