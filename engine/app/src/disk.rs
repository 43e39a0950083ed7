//! Writing files so that nothing is lost, for the settings, the saves and the commands alike.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use directories::ProjectDirs;
use gw_sim::Game;
use tempfile::NamedTempFile;

/// How the name of a file that is still being written begins.
const UNFINISHED: &str = ".unfinished-";

/// The waits between the tries of a rename, in milliseconds: about a second in all.
const RENAME_WAITS_MS: [u64; 7] = [8, 16, 32, 64, 128, 256, 512];

/// The platform's folders for settings and data, which all games share.
pub(crate) fn player_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "gamewright")
}

/// Where the program called `name` keeps its log, if the platform has a data folder.
pub fn log_path(name: &str) -> Option<PathBuf> {
    Some(player_folders()?.data_dir().join("logs").join(format!("{name}.log")))
}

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

/// Writes a file so that, whenever the process ends or the power fails, it is either as it was or whole.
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
        create_folder(folder)?;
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
        let mut content = self.content.into_temp_path();
        rename(&content, &self.path).map(|()| content.disable_cleanup(true))
    }
}

/// Renames a file or a folder so that the new name outlasts a power cut.
///
/// On Windows a virus scanner or an indexer opens what has just been written, and nothing can be
/// renamed while it is open. So this waits a moment for them.
///
/// # Errors
/// If the disk refuses.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut waits = RENAME_WAITS_MS.into_iter().map(Duration::from_millis);
    while let Err(error) = fs::rename(from, to) {
        std::thread::sleep(waits.next().filter(|_| is_in_use(&error)).ok_or(error)?);
    }
    sync_folder_of(to);
    Ok(())
}

fn is_in_use(error: &io::Error) -> bool {
    /// Windows's ACCESS_DENIED, SHARING_VIOLATION and LOCK_VIOLATION.
    const IN_USE: [i32; 3] = [5, 32, 33];
    error.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE.contains(&code))
}

/// A name belongs to its folder, so syncing a file does not put its name on the disk.
fn sync_folder_of(path: &Path) {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        /// Without it, no folder can be opened.
        const BACKUP_SEMANTICS: u32 = 0x0200_0000;
        options.write(true).custom_flags(BACKUP_SEMANTICS);
    }
    // Some disks cannot sync a folder, and the file is in place all the same.
    _ = options.open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
}

/// As `create_dir_all`, for folders that must outlast a power cut as their files do.
fn create_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|it| !it.exists()).collect();
    fs::create_dir_all(folder).map(|()| missing.into_iter().for_each(sync_folder_of))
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
    create_folder(folder)?;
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
    rename(path, &path.with_file_name(&name)).map(|()| name)
}
