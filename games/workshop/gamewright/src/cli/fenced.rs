//! Writing files whose names a game has a say in.

use std::path::{Path, PathBuf};

use gw_sim::{Listing, Source};

use super::disk::Output;
use super::{Failure, FileKind, Result};

/// A folder for such files.
///
/// A link in the game's folder was made by whoever made the game, and may be aimed anywhere. So
/// nothing is written through one, unless the user has named it.
pub(super) struct Fenced<'a> {
    game: &'a [Source],
    folder: &'a Path,
    is_named: bool,
}

impl<'a> Fenced<'a> {
    /// A folder that the user has named.
    pub fn named(game: &'a [Source], folder: &'a Path) -> Self {
        Self { game, folder, is_named: true }
    }

    /// That, if there is one, or else the `default`.
    pub fn named_or(game: &'a [Source], folder: Option<&'a Path>, default: &'a str) -> Self {
        Self { game, folder: folder.unwrap_or(default.as_ref()), is_named: folder.is_some() }
    }

    /// Refuses a folder in which the game would take a Tour for one of its own documents, but misplaced.
    pub fn check_fit_for_tours(&self) -> Result {
        let Some(game) = self.game.first().and_then(|own| own.folder.as_ref()) else {
            return Ok(());
        };
        let folder = Path::new(".").join(self.folder);
        let real = folder.ancestors().find_map(|there| {
            Some(there.canonicalize().ok()?.join(folder.strip_prefix(there).ok()?))
        });
        match real.as_deref().and_then(|real| real.strip_prefix(game).ok()) {
            Some(inner) if Listing::takes_in(inner) && !inner.starts_with("tours") => {
                Err(Failure::usage(format_args!(
                    "{} is among the game's documents: give --out a folder outside the game, or its tours/ or target/",
                    self.folder.display()
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// Writes `file`, and says where it is.
    pub fn write(&self, file: &str, kind: FileKind, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path(file);
        let mut unnamed =
            path.ancestors().take_while(|&step| !self.is_named || step != self.folder);
        if let Some(link) = unnamed.find(|step| self.is_link_in_game(step)) {
            let cause = format_args!("{} is a link in the game's folder", link.display());
            return Err(Failure::unwritten(&path, cause));
        }
        Output::new(&path, kind, self.game)?.write(bytes)?;
        Ok(path)
    }

    fn is_link_in_game(&self, step: &Path) -> bool {
        let game = self.game.first().and_then(|own| own.folder.as_ref());
        let around = step.parent().and_then(|it| Path::new(".").join(it).canonicalize().ok());
        step.is_symlink() && around.zip(game).is_some_and(|(around, game)| around.starts_with(game))
    }
}
