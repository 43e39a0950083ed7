//! The files that other files name, such as a model's textures and a map's tilesets.

use gw_content::{FileError, Files, Name};

use super::assets::Folder;
use crate::Compiler;

impl Compiler {
    /// The content of the file that `path` leads to from `file`, as a model's leads to its texture.
    /// No other folder is searched for it, since two packs may well use one name.
    ///
    /// # Errors
    /// If it is not there, or cannot be read.
    pub fn read_beside(&self, file: &str, path: &str) -> Result<Vec<u8>, FileError> {
        let (folder, name) = self.beside(file, path)?;
        self.asset_bytes.read(folder, &name)
    }

    /// As [`read_beside`](Self::read_beside), if it has at most `max_bytes`. They count towards no limit.
    pub fn peek_beside(&self, file: &str, path: &str, max_bytes: u64) -> Option<Vec<u8>> {
        let (folder, name) = self.beside(file, path).ok()?;
        Some(folder.spelling(&name).ok()?.read(&name, max_bytes).ok()?.into_owned())
    }

    /// A name for the file that `path` leads to from `file`, by which it can be loaded like any other.
    ///
    /// From an asset folder it is as [`read_beside`](Self::read_beside) finds it. From the game's
    /// own, it is searched for as a document's file is.
    pub fn name_beside(&self, file: &str, path: &str) -> Name {
        let Ok((folder, name)) = self.beside(file, path) else { return path.into() };
        let name = Files::plain_name(&name).unwrap_or(name);
        let Some(entry) = &folder.entry else { return name.as_str().into() };
        let whole = Name::new(&format!("{entry}/{name}"));
        folder.named_whole.borrow_mut().insert(whole.to_string());
        whole
    }

    fn beside<'a>(&'a self, file: &'a str, path: &str) -> Result<(&'a Folder, String), FileError> {
        if let Err(error @ FileError::Absolute) = Files::plain_name(path) {
            return Err(error);
        }
        let (folder, file) = self.search(file, |folder, file| {
            folder.spelling(file)?.length(file).map(|_| (folder, file))
        })?;
        let name = format!("{}{path}", file.rfind(['/', '\\']).map_or("", |it| &file[..=it]));
        Ok(match &folder.entry {
            // From an asset folder inside the game's, it may climb out and still be in the game.
            Some(entry) if Files::plain_name(&name).is_err() => {
                (&self.folders[0], format!("{entry}/{name}"))
            }
            _ => (folder, name),
        })
    }
}
