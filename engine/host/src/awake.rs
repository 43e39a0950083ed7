//! Keeps the screen on during play. To a desktop, a player with a pad or a cutscene is idle.

use std::time::{Duration, Instant};

use crate::system::KeepAwake;

/// A game that has been left alone for this long lets the screen blank.
const LINGER: Duration = Duration::from_secs(60);
/// Sooner than any screen saver starts.
const RENEW_EVERY: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Awake {
    played_at: Option<Instant>,
    /// The request, and when to renew it.
    request: Option<(KeepAwake, Instant)>,
}

impl Awake {
    /// Notes that the game is being played.
    pub fn touch(&mut self, now: Instant) {
        self.played_at = Some(now);
    }

    /// Makes, renews or ends the request, in the name of the game called `title`.
    pub fn update(&mut self, title: &str, now: Instant) {
        if self.played_at.is_none_or(|then| now - then > LINGER) {
            self.request = None;
            return;
        }
        let (request, due) = self.request.get_or_insert_with(|| (KeepAwake::new(title), now));
        if now >= *due {
            request.renew();
            *due = now + RENEW_EVERY;
        }
    }
}
