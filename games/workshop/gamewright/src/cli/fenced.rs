//! Writing files whose names a game has a say in.

use std::path::Path;

use super::args::GameFolder;
use super::{Failure, Result, disk};

/// Writes a file, unless the way to it goes through a link in `game`'s folder.
///
/// Whoever made the game made that link, and may have aimed it anywhere.
pub(super) fn write(game: &GameFolder, path: &Path, bytes: &[u8]) -> Result {
    let game = game.folder()?;
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let is_in_game = |link: &Path| {
        let folders = link.parent().and_then(real).zip(real(&game));
        folders.is_some_and(|(folder, game)| folder.starts_with(game))
    };
    match path.ancestors().find(|step| step.is_symlink() && is_in_game(step)) {
        Some(link) => Err(Failure::unwritten(
            path,
            format_args!("{} is a link in the game's folder", link.display()),
        )),
        None => disk::write(path, bytes),
    }
}
