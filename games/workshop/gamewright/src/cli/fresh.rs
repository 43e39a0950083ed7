//! Writing many files, none of them over anything.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{Failure, Result};

/// Files to write, by their names within a folder.
pub(super) type Contents = BTreeMap<String, Cow<'static, [u8]>>;

/// Fails, naming them all, if anything in `folder` stands where one of `names` would go.
pub(super) fn make_sure_of_room(
    folder: &Path,
    names: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result {
    // A link that leads nowhere is in the way too.
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    let mut clashes = BTreeSet::new();
    for file in names.into_iter().map(|name| folder.join(name)) {
        let nearest = file.ancestors().find(|path| is_there(path));
        clashes.extend(nearest.filter(|&path| path == file || !path.is_dir()).map(Path::to_owned));
    }
    if clashes.is_empty() {
        return Ok(());
    }
    let list: String = clashes.iter().map(|path| format!("\n  {}", path.display())).collect();
    Err(Failure::fault(format_args!("nothing was written, because these are in the way:{list}")))
}

/// Writes one file where there is none.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        fs::create_dir_all(path.with_file_name(""))?;
        File::create_new(path)?.write_all(bytes)
    };
    write().map_err(|error: io::Error| Failure::unwritten(path, error))
}
