//! The system's sound device, which may be missing, or go and come back.

use std::panic::{AssertUnwindSafe, catch_unwind};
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
    /// Whether looking has panicked, as cpal does on a Windows that has no audio service.
    is_hopeless: bool,
}

impl AudioOutput {
    /// The system's speakers, or silence if it has none.
    pub fn open(settings: &Settings, now: Instant) -> Self {
        let mut output = Self { speakers: None, checked_at: now, is_hopeless: false };
        if !output.look(settings) {
            tell("There is no sound device, so the game plays in silence.");
        }
        output
    }

    /// Says whether it found a device.
    fn look(&mut self, settings: &Settings) -> bool {
        let opened = catch_unwind(AssertUnwindSafe(|| Speakers::open(settings)));
        self.is_hopeless = opened.is_err();
        self.speakers = opened.unwrap_or_default();
        self.speakers.is_some()
    }

    /// Takes the cues out of `audio`, whether or not they can be played.
    pub fn play(&mut self, audio: &mut Audio, settings: &Settings, now: Instant) {
        if self.speakers.as_mut().is_some_and(Speakers::has_played) {
            self.checked_at = now;
        } else if now - self.checked_at > LONGEST_HUSH && !self.is_hopeless {
            let had_one = self.speakers.take().is_some();
            self.checked_at = now;
            match (had_one, self.look(settings)) {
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
