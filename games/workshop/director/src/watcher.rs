//! Loads a game again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gw_sim::{Files, Game, Kits, Loaded};

use crate::Result;
use crate::watch::Watch;

/// An editor saves by several writes and renames. Loading waits until they have ceased this long.
const QUIET: Duration = Duration::from_millis(10);

/// Watches a game's folder and its asset folders, and loads it in the background after each change.
pub struct Watcher {
    folder: PathBuf,
    /// The game's own first.
    watches: Vec<Watch>,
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
        let (files, kits) = (Files::folder(&folder), kits.clone());
        std::thread::spawn(move || load_on_each(&changes, &files, &kits, &loaded));

        let watches = vec![Watch::new(folder.clone())];
        let mut watcher = Self { folder, watches, changed, loads };
        watcher.add_assets(game.asset_folders());
        watcher.watches[0].renew(&watcher.changed)?;
        watcher.watches[1..].iter_mut().for_each(|watch| _ = watch.renew(&watcher.changed));
        Ok(watcher)
    }

    /// What came of the newest load since the last call, if there has been one.
    pub fn poll(&mut self) -> Option<Loaded> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), waiting for one for `longest` at most.
    pub fn wait(&mut self, longest: Duration) -> Option<Loaded> {
        for watch in &mut self.watches {
            // Whatever was written there before the watch began has been missed.
            if watch.renew(&self.changed).unwrap_or(true) {
                _ = self.changed.send(());
            }
        }
        let first = self.loads.recv_timeout(longest).ok()?;
        let newest = self.loads.try_iter().last().unwrap_or(first);
        // A game.json that cannot be read names no folders, and its folders are still wanted.
        if newest.game.is_some() || !newest.asset_folders.is_empty() {
            let named = Vec::from_iter(newest.asset_folders.iter().map(|it| self.path_of(it)));
            self.watches.retain(|it| it.path == self.folder || named.contains(&it.path));
            self.add_assets(newest.asset_folders.iter().map(|name| name.as_str()));
        }
        Some(newest)
    }

    fn add_assets<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            let path = self.path_of(name);
            if self.watches.iter().all(|watch| watch.path != path) {
                self.watches.push(Watch::new(path));
            }
        }
    }

    fn path_of(&self, asset_folder: &str) -> PathBuf {
        self.folder.join(asset_folder)
    }
}

fn load_on_each(changes: &Receiver<()>, files: &Files, kits: &Kits, loaded: &Sender<Loaded>) {
    while changes.recv().is_ok() {
        while changes.recv_timeout(QUIET).is_ok() {}
        if loaded.send(gw_sim::load(files, kits)).is_err() {
            return;
        }
    }
}
