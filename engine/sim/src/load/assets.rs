//! The files that documents name.

use gw_content::{FileError, Files, Located, Name, Problem};

use crate::Compiler;

const MOST_ASSET_BYTES: u64 = 256 << 20;

impl Compiler {
    /// The content of the file `name`, from the game's folder or else the first asset folder that has it.
    ///
    /// # Errors
    /// If no folder has it, or it cannot be read.
    pub fn read_file(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let mut tries = self.folders.iter().map(|folder| folder.read(name, MOST_ASSET_BYTES));
        let found = tries.find(|tried| !matches!(tried, Err(FileError::Missing)));
        Ok(found.ok_or(FileError::Missing)??.into_owned())
    }

    /// The content of the file that a document names, or else a finding.
    pub fn file(&mut self, name: &Located<Name>) -> Option<Vec<u8>> {
        let error = match self.read_file(name) {
            Ok(bytes) => return Some(bytes),
            Err(error) => error,
        };
        let message = format!("cannot read \"{}\": {error}", name.value);
        let problem = match error {
            FileError::Missing if !self.documents.is_full() => {
                let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
                let known =
                    self.folders.iter().flat_map(Files::list).filter(|file| file.ends_with(ending));
                Problem::error("asset.missing", message).suggest(name, known)
            }
            _ => Problem::error("asset.unreadable", message),
        };
        self.report(
            name.at,
            problem.fix("put it in the game's folder, or in one of its \"assets\" folders"),
        );
        None
    }
}
