//! What is in a game's folder, and what is passed over there.

use std::path::Path;

use walkdir::WalkDir;

use crate::files::{confine, resolve};
use crate::{FileError, Files};

/// The file by which Cargo and other tools mark a folder of their own output.
const CACHE_TAG: &str = "CACHEDIR.TAG";
/// Links can lead through the same folders in very many ways, so none is followed past these.
const MAX_LINKED_FOLDERS: usize = 1024;
const MAX_ENTRIES_WITH_LINKS: usize = 2 * Files::MAX_FILES;

/// The names in a [`Files`], sorted, with `/` between folders.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The files. One that a link leads to is here under each of its names.
    pub files: Vec<String>,
    /// The files and folders that are hidden, or that Cargo builds.
    pub passed_over: Vec<String>,
    /// The folders that could not be looked into, and why.
    pub closed: Vec<(String, FileError)>,
}

impl Listing {
    /// Whether `path`, within a game's folder, is listed: it is neither hidden nor under `target`.
    pub fn takes_in(path: &Path) -> bool {
        !path.starts_with("target")
            && path.iter().all(|part| !part.to_string_lossy().starts_with('.'))
    }

    /// For files that are on no disk.
    pub(crate) fn of<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        let mut listing = Self::default();
        for path in paths {
            let list =
                if Self::takes_in(path) { &mut listing.files } else { &mut listing.passed_over };
            list.extend(name_of(path));
        }
        listing.sorted()
    }

    /// Follows each link that reading would follow.
    pub(crate) fn of_folder(root: &Path) -> Self {
        let (mut listing, mut entries, mut links) = (Self::default(), 0, 0);
        let mut walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = walk.next().filter(|_| listing.files.len() <= Files::MAX_FILES) {
            entries += 1;
            let (path, is_folder) = match &entry {
                Ok(entry) => (entry.path().to_owned(), entry.file_type().is_dir()),
                // All that a link to a folder round it leads to is listed already.
                Err(error) => match error.path().filter(|_| error.loop_ancestor().is_none()) {
                    Some(path) => (path.to_owned(), path.is_dir()),
                    None => continue,
                },
            };
            let relative = path.strip_prefix(root).unwrap_or(&path);
            let (name, was_entered) = (name_of(relative), is_folder && entry.is_ok());
            if !Self::takes_in(relative) || is_folder && path.join(CACHE_TAG).exists() {
                listing.passed_over.extend(name);
            } else if !is_folder {
                listing.files.extend(name);
            } else {
                let error = match entry {
                    Err(error) => FileError::Io(error.into()),
                    Ok(entry) if !entry.path_is_symlink() => continue,
                    Ok(_) if links >= MAX_LINKED_FOLDERS || entries > MAX_ENTRIES_WITH_LINKS => {
                        FileError::TooManyLinks
                    }
                    Ok(_) => match resolve(root, relative) {
                        Ok(_) => {
                            links += 1;
                            continue;
                        }
                        Err(error) => error,
                    },
                };
                listing.closed.extend(name.map(|name| (name, error)));
            }
            if was_entered {
                walk.skip_current_dir();
            }
        }
        listing.sorted()
    }

    fn sorted(mut self) -> Self {
        self.files.sort();
        self.passed_over.sort();
        self.closed.sort_by(|(this, _), (that, _)| this.cmp(that));
        self
    }
}

fn name_of(path: &Path) -> Option<String> {
    confine(path.to_str()?).ok()
}
