//! The system's watch on one folder, which may be deleted, swapped for another, or not there yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// No game is made of these. A log that is kept in its folder would have it loaded for ever.
const UNWATCHED_ENDINGS: [&str; 5] = ["jsonl", "log", "md", "rs", "txt"];

pub(crate) struct Watch {
    pub path: PathBuf,
    /// The folder that was at that path when the watch began.
    watched: Option<Identity>,
    system: Option<RecommendedWatcher>,
    /// Whether that folder has been removed or renamed since.
    is_lost: Arc<AtomicBool>,
}

/// What tells a folder from one that takes its place. The system is silent if a folder above is swapped.
#[derive(PartialEq)]
struct Identity {
    real_path: PathBuf,
    created: Option<SystemTime>,
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        Some(Self { real_path: path.canonicalize().ok()?, created: about.created().ok() })
    }
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, watched: None, system: None, is_lost: Arc::default() }
    }

    /// Watches whatever folder is now at the path, and says whether that is another, or none.
    pub fn renew(&mut self, changed: &Sender<()>) -> notify::Result<bool> {
        let there = Identity::of(&self.path);
        let is_lost = self.is_lost.swap(false, Ordering::Relaxed);
        if !is_lost && there == self.watched {
            return Ok(false);
        }
        (self.watched, self.system) = (there, None);
        let Some(folder) = &self.watched else { return Ok(true) };
        let (root, lost, tell) =
            (folder.real_path.clone(), Arc::clone(&self.is_lost), changed.clone());
        let mut system = notify::recommended_watcher(move |event: notify::Result<_>| {
            let event = event.ok();
            let is_end = event.as_ref().is_some_and(|event| is_the_end_of(&root, event));
            lost.fetch_or(is_end, Ordering::Relaxed);
            // An error may stand for changes that were missed.
            if event.is_none_or(|event| is_a_change(&event, &root)) {
                _ = tell.send(());
            }
        })?;
        let begun = system.watch(&folder.real_path, RecursiveMode::Recursive);
        self.system = Some(system);
        match begun {
            // A part of it went while it was being gone through.
            Err(notify::Error { kind: notify::ErrorKind::PathNotFound, .. }) => self.watched = None,
            begun => begun?,
        }
        Ok(true)
    }
}

fn is_the_end_of(root: &Path, event: &notify::Event) -> bool {
    matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
        && event.paths.iter().any(|path| path == root)
}

/// Loading reads every file, which is no change; nor is what Git, Cargo or an editor keeps for itself.
fn is_a_change(event: &notify::Event, root: &Path) -> bool {
    let is_ours = |path: &PathBuf| {
        let inside = path.strip_prefix(root).unwrap_or(path);
        let is_hidden = inside.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_unread =
            UNWATCHED_ENDINGS.iter().any(|&ending| path.extension().is_some_and(|it| it == ending));
        !(inside.starts_with("target") || is_hidden || is_unread)
    };
    !matches!(event.kind, EventKind::Access(_))
        && (event.need_rescan() || event.paths.iter().any(is_ours))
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
        let heard = ["/.games/a/maps/a.tmx", "/.games/a/maps"];
        let unheard = [
            "/.games/a/.git/index",
            "/.games/a/target/a.json",
            "/.games/a/run.log",
            "/.games/a/art/.a.swp",
        ];
        assert!(heard.iter().all(is_heard) && !unheard.iter().any(is_heard));
    }
}
