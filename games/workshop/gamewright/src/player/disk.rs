//! Reading and writing the files that a command is given the names of.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use super::{Failure, Result};

/// Reads a file, or one byte more of it than `most_bytes`, so that its reader can refuse it.
pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Failure::about(path, error))
}

/// Writes a file whole or not at all, so that a failure leaves what was there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        // Renaming over something like /dev/stdout would replace it.
        if path.metadata().is_ok_and(|there| !there.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = std::path::absolute(path)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Failure::unwritten(path, error))
}
