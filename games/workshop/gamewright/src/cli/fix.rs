//! `gw fix`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gw_app::PendingWrite;
use gw_sim::{FORMAT, Kits, MendedFile};

use super::args::GameFolder;
use super::open::{tally, tell_findings};
use super::output::counted;
use super::{Failure, Result, terminal};

pub(super) fn fix(game: &GameFolder, kits: &Kits) -> Result {
    let upgraded = gw_sim::upgrade(&game.files()?, kits).map_err(|findings| {
        tell_findings(&findings);
        Failure::fault(format_args!("nothing was changed, because {}", tally(&findings)))
    })?;
    let folder = game.folder()?;
    let folder = folder.canonicalize().map_err(|error| Failure::about(&folder, error))?;

    // Half an upgrade is a game of neither format, so all is written before any is put in place.
    let stage = |file: &MendedFile| {
        Staged::new(&folder, file).map_err(|error| Failure::unwritten(file.file.as_ref(), error))
    };
    for staged in upgraded.files.iter().map(stage).collect::<Result<Vec<_>>>()? {
        let path = staged.to.clone();
        staged.put_in_place().map_err(|error| Failure::unwritten(&path, error))?;
    }

    let mut out = terminal::stdout();
    let listed = upgraded.changes.iter().try_for_each(|change| writeln!(out, "{change}"));
    let files = counted(upgraded.files.len() as u64, "file");
    let summary = |()| writeln!(out, "changed {files}: the game is in format {FORMAT}");
    listed.and_then(summary).map_err(Failure::printing)?;
    tell_findings(&upgraded.left);
    let left = (!upgraded.left.is_empty()).then(|| Failure::Fault(tally(&upgraded.left)));
    left.map_or(Ok(()), Err)
}

/// A file's new content, beside where it will go.
struct Staged {
    content: PendingWrite,
    from: PathBuf,
    to: PathBuf,
}

impl Staged {
    fn new(game: &Path, file: &MendedFile) -> io::Result<Self> {
        let old = game.join(&file.file);
        let (from, to) = match &file.moved_to {
            Some(name) => (old, game.join(name)),
            // A link stays a link.
            None => old.canonicalize().map(|real| (real.clone(), real))?,
        };
        let folder = to.with_file_name("");
        fs::create_dir_all(&folder)?;
        if !folder.canonicalize()?.starts_with(game) {
            return Err(io::Error::other("a link leads out of the game's folder"));
        }
        // On a disk that ignores letter case, the new name may be the old file's.
        if to.symlink_metadata().is_ok() && to.canonicalize()? != from.canonicalize()? {
            return Err(ErrorKind::AlreadyExists.into());
        }
        // Renaming would get round a file's being read-only.
        fs::File::options().write(true).open(&from)?;
        Ok(Self { content: PendingWrite::new(&to, &file.bytes)?, from, to })
    }

    fn put_in_place(self) -> io::Result<()> {
        gw_app::rename(&self.from, &self.to)?;
        self.content.put_in_place()
    }
}
