//! Trades the world's sharpness for frames, on a machine that cannot have both.

use std::time::Duration;

/// The world's size at each step, as a share of the window's.
const SCALES: [f32; 4] = [1.0, 0.8, 0.64, 0.5];
/// A step changes the work by less than these differ, so it is not taken back at once. A 30 Hz
/// screen is not slow, and a 60 Hz one can be quick.
const SLOW: Duration = Duration::from_millis(42);
const QUICK: Duration = Duration::from_millis(20);
/// How many frames in a row it takes. A stall is a frame or two.
const SLOW_FRAMES: u32 = 4;
const QUICK_FRAMES: u32 = 120;

#[derive(Default)]
pub(crate) struct Pace {
    step: usize,
    slow_frames: u32,
    quick_frames: u32,
}

impl Pace {
    pub fn record(&mut self, frame: Duration) {
        self.slow_frames = if frame > SLOW { self.slow_frames + 1 } else { 0 };
        self.quick_frames = if frame < QUICK { self.quick_frames + 1 } else { 0 };
        if self.slow_frames == SLOW_FRAMES {
            *self = Self { step: (self.step + 1).min(SCALES.len() - 1), ..Self::default() };
        } else if self.quick_frames == QUICK_FRAMES {
            *self = Self { step: self.step.saturating_sub(1), ..Self::default() };
        }
    }

    pub fn world_scale(&self) -> f32 {
        SCALES[self.step]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pace: &mut Pace, frames: u32, millis: u64) -> f32 {
        (0..frames).for_each(|_| pace.record(Duration::from_millis(millis)));
        pace.world_scale()
    }

    #[test]
    fn slow_frames_shrink_the_world_and_quick_ones_bring_it_back() {
        let mut pace = Pace::default();
        assert_eq!(after(&mut pace, 100, 170), 0.5);
        assert_eq!(after(&mut pace, 1000, 33), 0.5);
        assert_eq!(after(&mut pace, 1000, 16), 1.0);
    }

    #[test]
    fn a_stall_or_a_slow_screen_leaves_the_world_sharp() {
        let mut pace = Pace::default();
        assert_eq!(after(&mut pace, 2, 900), 1.0);
        assert_eq!(after(&mut pace, 1000, 33), 1.0);
    }
}
