//! The ways in which the app's own pictures come and go.

use gw_frame::{Moment, Tween};
use gw_sequence::{Seq, Sequences, curve};

/// A sequence that moves one number between 0 (gone) and 1.
type Script = fn(Seq<'_>, &mut f32) -> bool;

/// Comes quickly, and settles.
pub(crate) fn arrive(s: Seq<'_>, presence: &mut f32) -> bool {
    const TICKS: u32 = 12;
    *presence = presence.max(s.progress(0..=TICKS).map(0.0, 1.0, curve::ease_out));
    s.cue(TICKS)
}

/// Goes more quickly still, since play is already going on behind it.
pub(crate) fn leave(s: Seq<'_>, presence: &mut f32) -> bool {
    const TICKS: u32 = 7;
    *presence = presence.min(s.progress(0..=TICKS).map(1.0, 0.0, curve::linear));
    s.cue(TICKS)
}

/// Stays long enough to hide a cut, and then clears.
pub(crate) fn lift(s: Seq<'_>, darkness: &mut f32) -> bool {
    const DARK_TICKS: u32 = 3;
    const CLEARING_TICKS: u32 = 27;
    s.wait(DARK_TICKS)
        && s.open(|s| {
            *darkness = s.progress(0..=CLEARING_TICKS).map(1.0, 0.0, curve::smooth);
            s.cue(CLEARING_TICKS)
        })
}

/// A number, and the script that is moving it.
#[derive(Default)]
pub(crate) struct Transition {
    script: Option<Script>,
    sequences: Sequences,
    value: Tween<f32>,
}

impl Transition {
    pub fn still(value: f32) -> Self {
        Self { value: Tween::new(value), ..Self::default() }
    }

    /// Runs `script` from the present value.
    pub fn play(&mut self, script: Script) {
        self.sequences.clear();
        self.script = Some(script);
    }

    pub fn play_from(&mut self, value: f32, script: Script) {
        self.value = Tween::new(value);
        self.play(script);
    }

    pub fn tick(&mut self) {
        let mut value = self.value.now();
        self.script.take_if(|script| self.sequences.play(|s| script(s, &mut value)) != Ok(false));
        self.value.push(value);
    }

    pub fn is_playing(&self) -> bool {
        self.script.is_some()
    }

    pub fn at(&self, moment: Moment) -> f32 {
        if self.is_playing() { self.value.at(moment) } else { self.value.now() }
    }
}
