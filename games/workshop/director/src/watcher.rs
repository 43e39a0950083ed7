//! Loads a game again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gw_sim::{Files, Game, Kits, Loaded};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Result;

/// An editor saves by several writes and renames. Loading waits until they have ceased this long.
const QUIET: Duration = Duration::from_millis(10);

/// Watches a game's folder and its asset folders, and loads it in the background after each change.
pub struct Watcher {
    folder: PathBuf,
    system: RecommendedWatcher,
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
        let root = folder.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // An error may stand for changes that were lost.
            if event.ok().is_none_or(|event| is_a_change(&event, &root)) {
                _ = changed.send(());
            }
        })?;
        let (files, kits) = (Files::folder(&folder), kits.clone());
        std::thread::spawn(move || load_on_each(&changes, &files, &kits, &loaded));

        let mut watcher = Self { folder, system, loads };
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

/// Loading reads every file, which is no change; nor is what Git, Cargo or an editor keeps for itself.
fn is_a_change(event: &notify::Event, root: &Path) -> bool {
    let is_ours = |path: &PathBuf| {
        let Ok(inside) = path.strip_prefix(root) else { return true };
        !inside.starts_with("target")
            && inside.iter().all(|it| !it.as_encoded_bytes().starts_with(b"."))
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
