//! Loads a game again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gw_sim::{Files, Game, Kits, Loaded};
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Result;

/// An editor saves by several writes and renames. Loading waits until they have ceased this long.
const QUIET: Duration = Duration::from_millis(10);

/// No game is made of these. A log that is kept in its folder would have it loaded for ever.
const UNWATCHED_ENDINGS: [&str; 5] = ["jsonl", "log", "md", "rs", "txt"];

/// Watches a game's folder and its asset folders, and loads it in the background after each change.
pub struct Watcher {
    folder: PathBuf,
    system: RecommendedWatcher,
    /// Whether the folder itself has been removed or renamed, which ends the system's watch on it.
    is_lost: Arc<AtomicBool>,
    changed: Sender<()>,
    loads: Receiver<Loaded>,
}

impl Watcher {
    /// Begins to watch `game`, which was loaded from `folder`.
    ///
    /// # Errors
    /// If the system will not tell of changes there.
    #[expect(clippy::disallowed_methods, reason = "it only loads")]
    pub fn new(folder: &Path, game: &Game, kits: &Kits) -> Result<Self> {
        let folder = folder.canonicalize().map_err(notify::Error::io)?;
        let ((changed, changes), (loaded, loads)) = (mpsc::channel(), mpsc::channel());
        let is_lost = Arc::new(AtomicBool::new(false));
        let (root, lost, tell) = (folder.clone(), Arc::clone(&is_lost), changed.clone());
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let event = event.ok();
            lost.fetch_or(
                event.as_ref().is_some_and(|event| is_the_end_of(&root, event)),
                Ordering::Relaxed,
            );
            // An error may stand for changes that were missed.
            if event.is_none_or(|event| is_a_change(&event, &root)) {
                _ = tell.send(());
            }
        })?;
        let (files, kits) = (Files::folder(&folder), kits.clone());
        std::thread::spawn(move || load_on_each(&changes, &files, &kits, &loaded));

        let mut watcher = Self { folder, system, is_lost, changed, loads };
        watcher.system.watch(&watcher.folder, RecursiveMode::Recursive)?;
        watcher.watch_assets(game);
        Ok(watcher)
    }

    /// What came of the newest load since the last call, if there has been one.
    pub fn poll(&mut self) -> Option<Loaded> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), waiting for one for `longest` at most.
    pub fn wait(&mut self, longest: Duration) -> Option<Loaded> {
        if self.is_lost.swap(false, Ordering::Relaxed) {
            _ = self.system.unwatch(&self.folder);
            match self.system.watch(&self.folder, RecursiveMode::Recursive) {
                Ok(()) => _ = self.changed.send(()),
                Err(_) => self.is_lost.store(true, Ordering::Relaxed),
            }
        }
        let first = self.loads.recv_timeout(longest).ok()?;
        let newest = self.loads.try_iter().last().unwrap_or(first);
        newest.game.iter().for_each(|game| self.watch_assets(game));
        Some(newest)
    }

    fn watch_assets(&mut self, game: &Game) {
        let folders =
            game.asset_folders().filter_map(|it| self.folder.join(it).canonicalize().ok());
        for folder in folders.filter(|folder| !folder.starts_with(&self.folder)) {
            // One that has gone since the load is a finding of the next.
            _ = self.system.watch(&folder, RecursiveMode::Recursive);
        }
    }
}

fn is_the_end_of(root: &Path, event: &notify::Event) -> bool {
    matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
        && event.paths.iter().any(|path| path == root)
}

/// Loading reads every file, which is no change; nor is what Git, Cargo or an editor keeps for itself.
fn is_a_change(event: &notify::Event, root: &Path) -> bool {
    let is_ours = |path: &PathBuf| {
        // Of a file in an outside folder, only its own name is known to be the author's doing.
        let inside = path.strip_prefix(root).unwrap_or(path.file_name().map_or(path, Path::new));
        let is_hidden = inside.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_unread =
            UNWATCHED_ENDINGS.iter().any(|&ending| path.extension().is_some_and(|it| it == ending));
        !(inside.starts_with("target") || is_hidden || is_unread)
    };
    !matches!(event.kind, EventKind::Access(_))
        && (event.need_rescan() || event.paths.iter().any(is_ours))
}

fn load_on_each(changes: &Receiver<()>, files: &Files, kits: &Kits, loaded: &Sender<Loaded>) {
    while changes.recv().is_ok() {
        while changes.recv_timeout(QUIET).is_ok() {}
        if loaded.send(gw_sim::load(files, kits)).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_game_may_read_is_a_change() {
        let is_heard = |path: &&str| {
            let event = notify::Event::new(EventKind::Any).add_path(path.into());
            is_a_change(&event, Path::new("/.games/a"))
        };
        let heard = ["/.games/a/maps/a.tmx", "/.games/a/maps", "/.games/art/a.png"];
        let unheard = [
            "/.games/a/.git/index",
            "/.games/a/target/a.json",
            "/.games/a/run.log",
            "/.games/art/.a.swp",
        ];
        assert!(heard.iter().all(is_heard) && !unheard.iter().any(is_heard));
    }
}
