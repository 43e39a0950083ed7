//! The system's sound device, which may be missing, or go and come back.

use std::time::{Duration, Instant};

use gw_frame::{Audio, Settings};

use crate::{Speakers, tell};

/// A device that has asked for no samples in this long is gone, and another is looked for as often.
const LONGEST_HUSH: Duration = Duration::from_secs(3);

/// Kira moves to another device only if there is one at the moment that its own goes. If there is
/// none, at the start or when the only headset is pulled out, it never looks again.
pub struct AudioOutput {
    speakers: Option<Speakers>,
    /// When a device was last heard from or looked for.
    checked_at: Instant,
}

impl AudioOutput {
    /// The system's speakers, or silence if it has none.
    pub fn open(settings: &Settings, now: Instant) -> Self {
        let speakers = Speakers::open(settings);
        if speakers.is_none() {
            tell("There is no sound device, so the game plays in silence.");
        }
        Self { speakers, checked_at: now }
    }

    /// Takes the cues out of `audio`, whether or not they can be played.
    pub fn play(&mut self, audio: &mut Audio, settings: &Settings, now: Instant) {
        if self.speakers.as_mut().is_some_and(Speakers::has_played) {
            self.checked_at = now;
        } else if now - self.checked_at > LONGEST_HUSH {
            let had_one = self.speakers.take().is_some();
            (self.speakers, self.checked_at) = (Speakers::open(settings), now);
            match (had_one, self.speakers.is_some()) {
                (true, false) => {
                    tell("The sound device has gone, so the game is silent until there is one.");
                }
                (false, true) => tell("There is a sound device now."),
                _ => {}
            }
        }
        match &mut self.speakers {
            Some(speakers) => speakers.play(audio, settings),
            None => audio.cues.clear(),
        }
    }
}
