//! Opening a pack as a game, so that what is tested is what is given away.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use gw_sim::Files;
use zip::ZipArchive;

use super::PACKED_GAME;
use super::contents::{ASSETS, MANIFEST};

/// What a game may have in documents and assets together.
const MAX_UNPACKED_BYTES: u64 = 640 << 20;

/// The game's folder within `folder`, if that is a pack.
pub(in crate::cli) fn game_in(folder: &Path) -> Option<PathBuf> {
    let is_game = |folder: &Path| folder.join(MANIFEST).is_file();
    Some(folder.join(PACKED_GAME)).filter(|inner| !is_game(folder) && is_game(inner))
}

/// The game in the archive at `path`. It is read into memory, so no name in it can lead anywhere.
pub(in crate::cli) fn unzip(path: &Path) -> io::Result<Files> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    if archive.len() > Files::MAX_FILES {
        return Err(io::Error::other(format!("it has over {} files", Files::MAX_FILES)));
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = Files::plain_name(&entry.name()?).ok().filter(|_| entry.is_file());
        entries.extend(name.map(|name| (index, format!("/{name}"), entry.size())));
    }
    let manifest = format!("/{PACKED_GAME}/{MANIFEST}");
    let tops = entries.iter().filter_map(|(_, name, _)| name.strip_suffix(&manifest));
    let top = tops.min_by_key(|top| top.len());
    let top =
        top.ok_or(io::Error::other(format!("it is no pack: it has no {}", &manifest[1..])))?;

    let wanted = entries.iter().filter_map(|(index, name, size)| {
        Some((*index, split(name.strip_prefix(top)?.strip_prefix('/')?)?, *size))
    });
    if wanted.clone().map(|(.., size)| size).fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES {
        let limit = MAX_UNPACKED_BYTES >> 20;
        return Err(io::Error::other(format!("its game is over the limit of {limit} MiB")));
    }
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for (index, (folder, name), size) in wanted {
        let mut bytes = Vec::new();
        // The byte after the last is asked for, which is when the checksum is compared.
        archive.by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
        folders.entry(folder).or_default().push((name, bytes));
    }
    let game = Files::memory(folders.remove(&None).unwrap_or_default());
    let assets = folders.into_iter().filter_map(|(folder, files)| Some((folder?, files)));
    Ok(assets.fold(game, |game, (folder, files)| {
        game.mount(&format!("../{ASSETS}/{folder}"), Files::memory(files))
    }))
}

/// A name in a pack as its asset folder, or `None` for the game's own, and its name within that.
fn split(name: &str) -> Option<(Option<&str>, &str)> {
    match name.split_once('/')? {
        (PACKED_GAME, name) => Some((None, name)),
        (ASSETS, name) => name.split_once('/').map(|(folder, name)| (Some(folder), name)),
        _ => None,
    }
}
