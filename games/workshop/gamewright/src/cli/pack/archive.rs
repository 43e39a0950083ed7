//! A pack as a zip file.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PROGRAM_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

/// An archive of `files` from `pack`. The first is the program.
///
/// They are all in one `folder`, so that unpacking strews nothing about.
pub(super) fn of(pack: &Path, folder: &str, files: &[String]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let modes = std::iter::once(PROGRAM_MODE).chain(std::iter::repeat(FILE_MODE));
    for (file, mode) in files.iter().zip(modes) {
        let options = SimpleFileOptions::default().unix_permissions(mode);
        archive.start_file(format!("{folder}/{file}"), options)?;
        io::copy(&mut File::open(pack.join(file))?, &mut archive)?;
    }
    Ok(archive.finish()?.into_inner())
}
