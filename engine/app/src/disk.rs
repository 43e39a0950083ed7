//! Writing files so that nothing is lost, for the settings, the saves and the commands alike.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gw_sim::Game;
use tempfile::NamedTempFile;

/// How the name of a file that is still being written begins.
const UNFINISHED: &str = ".unfinished-";

/// The folder of `game`'s own in `shared`. No id can lead out of it, on any system.
pub(crate) fn game_folder(shared: &Path, game: &Game) -> PathBuf {
    const MAX_KEPT_BYTES: usize = 80;
    let id: &str = game.id();
    let spell = |(at, byte): (usize, u8)| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        b'.' if at + 1 < id.len() => ".".into(),
        _ => format!("%{byte:02X}"),
    };
    shared.join(id.bytes().enumerate().take(MAX_KEPT_BYTES).map(spell).collect::<String>())
}

/// Writes a file so that, whenever the process ends, it is either as it was or whole.
///
/// Links are followed, and stay. A file that is replaced keeps its permissions.
///
/// # Errors
/// If the disk refuses.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device has no content to keep, and a rename would replace the thing itself.
    if path.metadata().is_ok_and(|there| !there.is_file()) {
        return fs::write(path, bytes);
    }
    PendingWrite::new(path, bytes)?.put_in_place()
}

/// A file's new content, safe on the disk beside it. If it is dropped, nothing has changed.
pub struct PendingWrite {
    content: NamedTempFile,
    path: PathBuf,
}

impl PendingWrite {
    /// The first half of [`write_whole`], for files that must all be written before any is replaced.
    ///
    /// # Errors
    /// If the disk refuses.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = real_path(path)?;
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let create = |path: &Path| File::create_new(path);
        let content = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, create);
        // These errors name a file that never came to be, and differ each time; their kind is enough.
        let content = content.map_err(|error| error.kind())?;
        if let Ok(there) = path.metadata() {
            // Some disks have no permissions to set.
            _ = content.as_file().set_permissions(there.permissions());
        }
        content.as_file().write_all(bytes)?;
        content.as_file().sync_all()?;
        Ok(Self { content, path })
    }

    /// The second half.
    ///
    /// # Errors
    /// If the disk refuses.
    pub fn put_in_place(self) -> io::Result<()> {
        self.content.persist(self.path).map(drop).map_err(|error| error.error)
    }
}

/// Where `path` leads with every link followed, even if nothing is there yet.
///
/// # Errors
/// If its links go round in a ring, or a folder on the way is closed.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let missing = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        found => return found,
    };
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
    match path.read_link() {
        Ok(target) => real_path(&folder.join(target)),
        Err(_) => Ok(real_path(folder)?.join(name)),
    }
}

/// Keeps other copies of the game from writing in `folder` until the result is dropped, and removes
/// what writes that were cut short have left there.
pub(crate) fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    // Where there can be no lock, to save without one is better than not to save.
    let lock = File::create(folder.join(".lock")).ok().filter(|lock| lock.lock().is_ok());
    for name in names_in(folder).filter(|name| name.starts_with(UNFINISHED)) {
        // What cannot be removed does no harm.
        _ = fs::remove_file(folder.join(name));
    }
    Ok(lock)
}

/// The name of everything in `folder`, if that is there.
pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// Renames `a.json` to `a.<why>-1.json`, or to the next number that is free, and gives that name.
pub(crate) fn set_aside(path: &Path, why: &str) -> io::Result<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..=u32::MAX).map(|count| format!("{stem}.{why}-{count}.json"));
    let name = names.find(|name| path.with_file_name(name).symlink_metadata().is_err());
    let name = name.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, path.with_file_name(&name)).map(|()| name)
}
