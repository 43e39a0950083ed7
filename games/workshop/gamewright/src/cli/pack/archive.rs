//! A pack as a zip file.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PROGRAM_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

/// Writes `files` from `pack` to `out`, whole or not at all. The first is the program.
///
/// They are all in one `folder`, so that unpacking strews nothing about.
pub(super) fn write(pack: &Path, folder: &str, files: &[String], out: &Path) -> io::Result<()> {
    let beside = std::path::absolute(out)?.with_file_name("");
    fs::create_dir_all(&beside)?;
    let draft = tempfile::Builder::new().make_in(beside, |path| File::create_new(path))?;
    let mut archive = ZipWriter::new(draft);
    let modes = std::iter::once(PROGRAM_MODE).chain(std::iter::repeat(FILE_MODE));
    for (file, mode) in files.iter().zip(modes) {
        let options = SimpleFileOptions::default().unix_permissions(mode);
        archive.start_file(format!("{folder}/{file}"), options)?;
        io::copy(&mut File::open(pack.join(file))?, &mut archive)?;
    }
    archive.finish()?.persist_noclobber(out).map(drop).map_err(|error| error.error)
}
