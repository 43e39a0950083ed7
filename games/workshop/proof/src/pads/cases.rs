//! The awkward ways of pressing. Each first does what must not skip, and then what must.

use std::fmt;

use gw_app::{Event, PadId};
use serde::Serialize;

use super::PadOutcome;
use super::bench::{Bench, Flow};
use super::controller::{PAD, Push, Setup};
use crate::Reached;
use crate::mishap::unless_panic;

const OTHER_PAD: PadId = PadId(1);
/// Long enough for a late press to show, and too short for a question to take an answer.
const A_WHILE: u32 = 4;
/// How many presses a masher makes after the one that skips: a second's worth.
const PRESSES_TOO_MANY: u32 = 30;

/// A way of pressing the skip, or of answering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PadCase {
    /// Down and up again between two ticks. It skips; where a cutscene asks for a hold, that does.
    Tap,
    /// Down since before the cutscene. It skips only once it is let go and pressed again.
    Held,
    /// Pressed on every other tick. The first that may skip does, and none answers a question.
    Mash,
    /// One pad's press while another holds the button is no skip. Both pressing at once is.
    TwoPads,
    /// Pulled out with the button down, which pauses, and put back so, which is no press.
    Replug,
    /// Pressed in the pause menu. It does not skip, then or when play goes on.
    Paused,
    /// Each choice of the cutscene's questions, given with that device alone.
    Answer,
}

impl PadCase {
    /// Every case.
    pub const ALL: [Self; 7] = [
        Self::Tap,
        Self::Held,
        Self::Mash,
        Self::TwoPads,
        Self::Replug,
        Self::Paused,
        Self::Answer,
    ];

    /// `None` if the case is no way of making `push`.
    pub(super) fn try_on(self, start: &Reached, push: &Push, setup: &Setup) -> Option<PadOutcome> {
        let (play, is_held, needs_pad): (fn(&mut Bench<'_>) -> Flow, _, _) = match self {
            Self::Tap => (tap, false, false),
            Self::Held => (held, true, false),
            Self::Mash => (mash, false, false),
            Self::TwoPads => (two_pads, true, true),
            Self::Replug => (replug, true, true),
            Self::Paused => (paused, false, false),
            Self::Answer => return None,
        };
        (!needs_pad || push.is_on_pad()).then(|| {
            let mut bench = Bench::new(start, push, setup, is_held);
            match unless_panic(|| play(&mut bench)) {
                Ok(flow) => bench.outcome(flow),
                Err(panic) => PadOutcome::Wrong(format!("a panic: {panic}")),
            }
        })
    }
}

impl fmt::Display for PadCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tap => "tap",
            Self::Held => "held",
            Self::Mash => "mash",
            Self::TwoPads => "two pads",
            Self::Replug => "replug",
            Self::Paused => "paused",
            Self::Answer => "answer",
        })
    }
}

fn tap(bench: &mut Bench<'_>) -> Flow {
    bench.watch_until_skippable()?;
    bench.skip(&[PAD])?;
    bench.expect_nothing(A_WHILE)
}

fn held(bench: &mut Bench<'_>) -> Flow {
    bench.watch_until_skippable()?;
    bench.expect_nothing(A_WHILE)?;
    // A keyboard repeats a key that is held.
    bench.press(PAD);
    bench.expect_nothing(A_WHILE)?;
    bench.release(PAD);
    bench.expect_nothing(1)?;
    tap(bench)
}

fn mash(bench: &mut Bench<'_>) -> Flow {
    let once = |bench: &mut Bench<'_>| {
        bench.press(PAD);
        bench.expect_press()?;
        bench.release(PAD);
        bench.expect_nothing(1)
    };
    if bench.must_hold() {
        // Taps only hurry its lines, and a hold must still skip after one.
        bench.watch_until_skippable()?;
        once(bench)?;
        tap(bench)?;
    }
    while bench.is_skip_to_come() {
        once(bench)?;
    }
    (0..PRESSES_TOO_MANY).try_for_each(|_| once(bench))
}

fn two_pads(bench: &mut Bench<'_>) -> Flow {
    bench.watch_until_skippable()?;
    bench.press(OTHER_PAD);
    bench.expect_nothing(1)?;
    bench.release(PAD);
    bench.expect_nothing(A_WHILE)?;
    bench.release(OTHER_PAD);
    bench.expect_nothing(1)?;
    bench.skip(&[PAD, OTHER_PAD])?;
    bench.expect_nothing(A_WHILE)
}

fn replug(bench: &mut Bench<'_>) -> Flow {
    bench.watch_until_skippable()?;
    bench.expect_nothing(1)?;
    bench.send(Event::PadUnplugged(PAD));
    bench.expect_paused(A_WHILE)?;
    // Some systems report a button that is still down as a new press.
    bench.send(Event::PadPlugged(PAD));
    bench.press(PAD);
    bench.expect_paused(A_WHILE)?;
    bench.resume();
    bench.expect_nothing(A_WHILE)?;
    bench.release(PAD);
    bench.expect_nothing(1)?;
    tap(bench)
}

fn paused(bench: &mut Bench<'_>) -> Flow {
    bench.watch_until_skippable()?;
    bench.pause();
    bench.expect_paused(A_WHILE)?;
    bench.press(PAD);
    bench.resume();
    bench.expect_nothing(A_WHILE)?;
    bench.release(PAD);
    bench.expect_nothing(1)?;
    tap(bench)
}
