//! Trades the world's sharpness for frames, on a machine that cannot have both.

use std::time::Duration;

/// The world's size at each step, as a fraction of the window's.
const SCALES: [f32; 4] = [1.0, 0.8, 2.0 / 3.0, 0.5];
/// A 30 Hz screen is not slow, and a 60 Hz one can be quick.
const SLOW: Duration = Duration::from_millis(34);
const QUICK: Duration = Duration::from_millis(20);
/// Frames are judged by the mean of a round of them, since a screen holds each for a whole number
/// of refreshes. The slowest few are left out: a stall is a frame or two.
const ROUND: usize = 10;
const STALLS: usize = 2;
/// How many quick rounds in a row it takes to grow.
const QUICK_ROUNDS: u32 = 12;

#[derive(Default)]
pub(crate) struct Pace {
    step: usize,
    round: Vec<Duration>,
    quick_rounds: u32,
    has_just_grown: bool,
    /// How often growing was too much. Each time doubles the wait, so the picture does not pump.
    setbacks: u32,
}

impl Pace {
    pub fn record(&mut self, frame: Duration) {
        self.round.push(frame);
        if self.round.len() == ROUND {
            self.round.sort();
            let usual: Duration = self.round.drain(..).take(ROUND - STALLS).sum();
            self.judge(usual / (ROUND - STALLS) as u32);
        }
    }

    fn judge(&mut self, frame: Duration) {
        let has_just_grown = std::mem::take(&mut self.has_just_grown);
        self.quick_rounds = if frame < QUICK && self.step > 0 { self.quick_rounds + 1 } else { 0 };
        if frame > SLOW {
            self.step = (self.step + 1).min(SCALES.len() - 1);
            self.setbacks += u32::from(has_just_grown);
        } else if self.quick_rounds == QUICK_ROUNDS << self.setbacks {
            (self.step, self.quick_rounds, self.has_just_grown) = (self.step - 1, 0, true);
        }
    }

    pub fn world_scale(&self) -> f32 {
        SCALES[self.step]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pace: &mut Pace, frames: usize, millis: &[u64]) -> f32 {
        let times = millis.iter().cycle().take(frames);
        times.for_each(|&millis| pace.record(Duration::from_millis(millis)));
        pace.world_scale()
    }

    #[test]
    fn slow_frames_shrink_the_world_and_quick_ones_bring_it_back() {
        let mut pace = Pace::default();
        assert_eq!(after(&mut pace, 100, &[170]), 0.5);
        assert_eq!(after(&mut pace, 1000, &[33]), 0.5);
        assert_eq!(after(&mut pace, 1000, &[16]), 1.0);
    }

    #[test]
    fn a_stall_or_a_slow_screen_leaves_the_world_sharp() {
        let mut pace = Pace::default();
        assert_eq!(after(&mut pace, 2, &[900]), 1.0);
        assert_eq!(after(&mut pace, 1000, &[33]), 1.0);
    }

    #[test]
    fn frames_that_miss_every_other_refresh_are_slow() {
        assert!(after(&mut Pace::default(), 20, &[33, 50]) < 1.0);
    }

    #[test]
    fn a_size_that_is_too_slow_is_tried_ever_more_seldom() {
        let mut pace = Pace::default();
        let is_slow = |_: &u32| {
            let is_full = pace.world_scale() == 1.0;
            after(&mut pace, 1, &[if is_full { 60 } else { 16 }]);
            is_full
        };
        assert!((0..36_000).filter(is_slow).count() <= 100);
    }
}
