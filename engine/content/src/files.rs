//! Where a game's files come from, and the fence round them.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use include_dir::Dir;

use crate::streamed::Place;
use crate::{Listing, StreamedFile};

/// A game's folder, on disk or built into the program. No name reaches outside it.
#[derive(Clone, Debug)]
pub struct Files {
    root: Root,
    mounts: Vec<(String, Root)>,
    /// The name of a folder with a `/` after it, and the files that stand in for those in it.
    graft: Option<(String, Box<Files>)>,
}

#[derive(Clone, Debug)]
enum Root {
    Folder(PathBuf),
    Embedded(&'static Dir<'static>),
    Memory(Vec<(String, Vec<u8>)>),
}

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Nothing has that name.
    #[error("there is no such file")]
    Missing,
    /// It has this name, which differs in letter case alone.
    #[error("it is called \"{0}\", and letter case matters on some disks")]
    LetterCase(String),
    /// The name, or a link, leads out of the folder.
    #[error("it is outside the game's folder and the folders in its `assets` list")]
    Outside,
    /// The name begins at a drive or at the root, as on the machine where it was written.
    #[error("its path is absolute, and so leads outside the game's folder")]
    Absolute,
    /// So many links came before it that it was not followed.
    #[error("the folder's links lead to too many files")]
    TooManyLinks,
    /// It is over the limit that the reader gave, in bytes.
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    /// With those that were read before it, it is over this limit, in bytes.
    #[error("with it, the game's files of its kind pass the limit of {} MiB in all", .0 >> 20)]
    TooMuchInAll(u64),
    /// The system refused.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Io(error),
        }
    }
}

impl Files {
    /// How many files a folder may hold. A [`list`](Self::list) that is longer has been cut short.
    pub const MAX_FILES: usize = 65_536;

    /// A folder on disk.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        // Each file's real path is held against this one. A folder that is missing has no files.
        let path = path.into();
        Self::new(Root::Folder(path.canonicalize().unwrap_or(path)))
    }

    /// A folder that `include_dir!` built into the program.
    pub fn embedded(dir: &'static Dir<'static>) -> Self {
        Self::new(Root::Embedded(dir))
    }

    /// Files that are given as pairs of name and content.
    pub fn memory(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(name, bytes)| (name.into(), bytes.into()));
        Self::new(Root::Memory(files.collect()))
    }

    fn new(root: Root) -> Self {
        Self { root, mounts: Vec::new(), graft: None }
    }

    /// Has `files` stand in for the entry `name` of the game's `assets` list.
    #[must_use]
    pub fn mount(mut self, name: &str, files: Files) -> Self {
        self.mounts.push((name.to_owned(), files.root));
        self
    }

    /// Has `files` stand in for the folder `name` within this one, which need not have it.
    #[must_use]
    pub fn graft(self, name: &str, files: Files) -> Self {
        Self { graft: Some((format!("{name}/"), files.into())), ..self }
    }

    /// The folder that an entry of the game's `assets` list names. It may lie outside this one,
    /// but only if the entry says so: no link leads there.
    pub fn asset_folder(&self, name: &str) -> Option<Files> {
        if let Some((_, root)) = self.mounts.iter().find(|(mount, _)| mount == name) {
            return Some(Self::new(root.clone()));
        }
        if let Root::Folder(root) = &self.root {
            return resolve(root, name.as_ref())
                .ok()
                .filter(|path| path.is_dir())
                .map(Self::folder);
        }
        let prefix = format!("{}/", confine(name).ok()?);
        let inside = self.list().into_iter().filter_map(|path| {
            let bytes = self.read(&path, u64::MAX).ok()?.into_owned();
            Some((path.strip_prefix(&prefix)?.to_owned(), bytes))
        });
        let inside: Vec<_> = inside.collect();
        (!inside.is_empty()).then(|| Self::memory(inside))
    }

    /// The content of the file `name`, if it has at most `max_bytes`.
    pub fn read(&self, name: &str, max_bytes: u64) -> Result<Cow<'_, [u8]>, FileError> {
        let file = self.find(name)?;
        if file.length() > max_bytes {
            return Err(FileError::TooLarge(max_bytes));
        }
        file.read(max_bytes)
    }

    /// The first `max_bytes` of the file `name`.
    pub fn peek(&self, name: &str, max_bytes: u64) -> Result<Cow<'_, [u8]>, FileError> {
        self.find(name)?.read(max_bytes)
    }

    /// The file `name`, to be read later and a little at a time.
    pub fn stream(&self, name: &str) -> Result<StreamedFile, FileError> {
        Ok(StreamedFile(match self.find(name)? {
            File::OnDisk { path, .. } => Place::Disk(path),
            File::InProgram(bytes) => Place::Program(bytes),
            File::InMemory(bytes) => Place::Memory(bytes.into()),
        }))
    }

    /// How many bytes the file `name` has.
    pub fn length(&self, name: &str) -> Result<u64, FileError> {
        Ok(self.find(name)?.length())
    }

    fn find(&self, name: &str) -> Result<File<'_>, FileError> {
        let name = confine(name)?;
        if let Some((folder, files)) = &self.graft
            && let Some(within) = name.strip_prefix(folder)
        {
            return files.find(within);
        }
        let file = match &self.root {
            Root::Embedded(dir) => dir.get_file(&name).map(|file| File::InProgram(file.contents())),
            Root::Memory(files) => {
                files.iter().find(|(path, _)| *path == name).map(|(_, bytes)| File::InMemory(bytes))
            }
            Root::Folder(root) => {
                let path = resolve(root, name.as_ref())?;
                let about = path.metadata()?;
                about.is_file().then_some(File::OnDisk { path, length: about.len() })
            }
        };
        file.ok_or(FileError::Missing)
    }

    /// Where the file `name` is on disk, with every link followed.
    pub fn real_path(&self, name: &str) -> Option<PathBuf> {
        match self.find(name).ok()? {
            File::OnDisk { path, .. } => Some(path),
            File::InProgram(_) | File::InMemory(_) => None,
        }
    }

    /// `name` as a [`list`](Self::list) would have it.
    pub fn plain_name(name: &str) -> Result<String, FileError> {
        confine(name)
    }

    /// Where the folder itself is, if it is on disk.
    pub fn root(&self) -> Option<&Path> {
        if let Root::Folder(root) = &self.root { Some(root) } else { None }
    }

    /// Every file's name, sorted, with `/` between folders. Hidden files and what Cargo builds are left out.
    pub fn list(&self) -> Vec<String> {
        self.listing().files
    }

    /// The [`list`](Self::list), with all that it leaves out.
    pub fn listing(&self) -> Listing {
        let mut listing = match &self.root {
            Root::Embedded(dir) => Listing::of(embedded_paths(dir).into_iter()),
            Root::Memory(files) => Listing::of(files.iter().map(|(path, _)| path.as_ref())),
            Root::Folder(root) => Listing::of_folder(root),
        };
        if let Some((folder, files)) = &self.graft {
            listing.files.retain(|name| !name.starts_with(folder));
            listing.files.extend(files.list().iter().map(|name| format!("{folder}{name}")));
            listing.files.sort();
        }
        listing
    }
}

/// A file that is inside the fence, and is yet to be read.
enum File<'a> {
    InProgram(&'static [u8]),
    InMemory(&'a [u8]),
    OnDisk { path: PathBuf, length: u64 },
}

impl<'a> File<'a> {
    fn length(&self) -> u64 {
        match self {
            Self::InProgram(bytes) => bytes.len() as u64,
            Self::InMemory(bytes) => bytes.len() as u64,
            Self::OnDisk { length, .. } => *length,
        }
    }

    fn read(self, max_bytes: u64) -> Result<Cow<'a, [u8]>, FileError> {
        let wanted = self.length().min(max_bytes) as usize;
        Ok(match self {
            Self::InProgram(bytes) => bytes[..wanted].into(),
            Self::InMemory(bytes) => bytes[..wanted].into(),
            Self::OnDisk { path, .. } => {
                let mut bytes = Vec::with_capacity(wanted);
                fs::File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
                bytes.into()
            }
        })
    }
}

/// Where `name` leads from `root`, whose own path has no links.
///
/// This is the one rule for links: one in a folder is followed if it stays within that folder.
pub(crate) fn resolve(root: &Path, name: &Path) -> Result<PathBuf, FileError> {
    name.components().try_fold(root.to_owned(), |from, part| {
        let to = from.join(part).canonicalize()?;
        let is_link_out =
            matches!(part, Component::Normal(_)) && from.starts_with(root) && !to.starts_with(root);
        if is_link_out { Err(FileError::Outside) } else { Ok(to) }
    })
}

fn embedded_paths<'a>(dir: &'a Dir<'a>) -> Vec<&'a Path> {
    dir.files().map(|file| file.path()).chain(dir.dirs().flat_map(embedded_paths)).collect()
}

/// `name` in its plainest form, with either kind of slash, unless it climbs out of its folder.
pub(crate) fn confine(name: &str) -> Result<String, FileError> {
    let name = name.replace('\\', "/");
    if matches!(name.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]) || name.starts_with("file:/") {
        return Err(FileError::Absolute);
    }
    let mut parts = Vec::new();
    for part in Path::new(&name).components() {
        match part {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::CurDir => {}
            Component::ParentDir if parts.pop().is_some() => {}
            _ => return Err(FileError::Outside),
        }
    }
    Ok(parts.join("/"))
}
