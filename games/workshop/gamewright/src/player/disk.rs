//! Reading and writing the files that a command is given the names of.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use gw_app::{Replay, write_whole};
use gw_sim::Source;

use super::{Failure, FileKind, Result};

/// No file that a command writes is larger, but for a long film.
const MAX_COMPARED_BYTES: u64 = Replay::MAX_BYTES;

/// Reads a file, or one byte more of it than `most_bytes`, so that its reader can refuse it.
pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Failure::about(path, error))
}

/// A file that a command is to write, in a place where that loses nothing.
pub(crate) struct Output<'a> {
    pub path: &'a Path,
    kind: FileKind,
    /// Where the game's own files are.
    game: &'a [Source],
}

impl<'a> Output<'a> {
    /// Refuses `path` now, before the work that would be lost, if something else is in the way.
    pub fn new(path: &'a Path, kind: FileKind, game: &'a [Source]) -> Result<Self> {
        let output = Self { path, kind, game };
        output.check().map(|()| output)
    }

    /// Writes it whole or not at all, so that a failure leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Result {
        self.check()?;
        write_whole(self.path, bytes).map_err(|error| Failure::unwritten(self.path, error))
    }

    fn check(&self) -> Result {
        match self.obstacle() {
            Ok(None) => Ok(()),
            Ok(Some(obstacle)) => Err(Failure::unwritten(self.path, obstacle)),
            Err(error) => Err(Failure::unwritten(self.path, error)),
        }
    }

    fn obstacle(&self) -> io::Result<Option<String>> {
        let there = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            there => there?,
        };
        if !there.is_file() {
            // A pipe, or something like /dev/stdout, holds nothing to lose.
            return Ok(there.is_dir().then(|| "it is a folder".into()));
        }
        let (real, name) = (self.path.canonicalize()?, self.kind.name);
        let mut bytes = Vec::new();
        File::open(&real)?.take(MAX_COMPARED_BYTES).read_to_end(&mut bytes)?;
        let obstacle = if self.is_read_by_game(&real) {
            "the game reads that file".into()
        } else if there.permissions().readonly() {
            "that file is read-only".into()
        } else if bytes.is_empty() || (self.kind.is_ours)(&bytes) {
            return Ok(None);
        } else if self.is_in_a_game(&real) {
            format!("that file is in a game's folder, and is no {name} that Gamewright made")
        } else if self.kind.fits(&real, &bytes) {
            return Ok(None);
        } else {
            format!("that file is no {name}")
        };
        Ok(Some(format!("{obstacle}. Give another name, or move it away first")))
    }

    fn is_read_by_game(&self, real: &Path) -> bool {
        let mut paths = self.game.iter().flat_map(|source| {
            source
                .files
                .iter()
                .filter_map(|file| source.folder.as_ref()?.join(file).canonicalize().ok())
        });
        paths.any(|path| path == real)
    }

    /// In this game's folders or in another game's, but not under `target`, which is for output.
    fn is_in_a_game(&self, real: &Path) -> bool {
        let is_ours =
            |folder: &Path| self.game.iter().any(|source| source.folder.as_deref() == Some(folder));
        let mut folders = real.ancestors().skip(1);
        let nearest = folders.find(|folder| is_ours(folder) || folder.join("game.json").is_file());
        nearest.is_some_and(|folder| !real.starts_with(folder.join("target")))
    }
}
