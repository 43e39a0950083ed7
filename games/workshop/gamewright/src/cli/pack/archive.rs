//! A pack as a zip file.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::Path;

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

pub(super) const PROGRAM_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

/// An archive of the folder `pack`, in which only `program` can be run.
///
/// All is inside that one folder, so that unpacking strews nothing about.
pub(super) fn of(pack: &Path, program: &Path) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in WalkDir::new(pack).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(pack.with_file_name("")).map_err(io::Error::other)?;
        if path.is_file() {
            let mode = if path == program { PROGRAM_MODE } else { FILE_MODE };
            // The modes in an archive that says it is from Windows are ignored.
            let options = SimpleFileOptions::default().system(System::Unix).unix_permissions(mode);
            archive.start_file_from_path(name, options)?;
            io::copy(&mut File::open(&path)?, &mut archive)?;
        }
    }
    Ok(archive.finish()?.into_inner())
}
