//! What the settings and the saves both do to the player's disk.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gw_sim::Game;

/// How the name of a file that is still being written begins.
const UNFINISHED: &str = ".unfinished-";

/// The folder of `game`'s own in `shared`. No id can lead out of it, on any system.
pub(crate) fn game_folder(shared: &Path, game: &Game) -> PathBuf {
    const MOST_KEPT_BYTES: usize = 80;
    let id: &str = game.id();
    let spell = |(at, byte): (usize, u8)| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        b'.' if at + 1 < id.len() => ".".into(),
        _ => format!("%{byte:02X}"),
    };
    shared.join(id.bytes().enumerate().take(MOST_KEPT_BYTES).map(spell).collect::<String>())
}

/// Writes a file so that, whenever the process ends, it is either as it was or whole.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    fs::create_dir_all(folder)?;
    // These errors name a file that never came to be, and differ each time; their kind is enough.
    let file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder);
    let file = file.map_err(|error| error.kind())?;
    file.as_file().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Removes what writes that were cut short have left in `folder`.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // What cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames `a.json` to `a.damaged-1.json`, or to the next number that is free, and gives that name.
pub(crate) fn set_aside(path: &Path) -> io::Result<String> {
    const MOST_KEPT: u32 = 100;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..=MOST_KEPT).map(|count| format!("{stem}.damaged-{count}.json"));
    let name = names.find(|name| !path.with_file_name(name).exists());
    let name = name.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, path.with_file_name(&name)).map(|()| name)
}
