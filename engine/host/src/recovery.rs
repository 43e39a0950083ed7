//! Starting the graphics again after they fail.

use std::time::Duration;

use gw_render::RenderError;

use crate::tell;

/// The wait after each failure in a row; one more, and it gives up. A driver that is being
/// reset has no adapter to give for some seconds.
const WAITS: [Duration; 4] =
    [Duration::ZERO, Duration::from_millis(250), Duration::from_secs(1), Duration::from_secs(4)];

/// Something to draw with, that is thrown away when it fails and made again for the next picture.
pub(crate) struct Recovery<C> {
    canvas: Option<C>,
    failures: usize,
}

impl<C> Recovery<C> {
    pub fn new(canvas: C) -> Self {
        Self { canvas: Some(canvas), failures: 0 }
    }

    /// The canvas, unless the graphics are down.
    pub fn get(&mut self) -> Option<&mut C> {
        self.canvas.as_mut()
    }

    /// Says whether `draw` showed a picture of `subject`. Only a failure that will not go away is an
    /// error.
    pub fn draw<S>(
        &mut self,
        subject: &mut S,
        open: impl FnOnce(&mut S) -> Result<C, RenderError>,
        draw: impl FnOnce(&mut S, &mut C) -> Result<bool, RenderError>,
    ) -> Result<bool, RenderError> {
        let canvas = self.canvas.take().map_or_else(|| open(subject), Ok);
        match canvas.and_then(|canvas| draw(subject, self.canvas.insert(canvas))) {
            Ok(is_shown) => {
                self.failures = if is_shown { 0 } else { self.failures };
                Ok(is_shown)
            }
            Err(error) if self.failures == WAITS.len() => {
                // A window has room for only one surface.
                self.canvas = None;
                Err(error)
            }
            Err(error) => {
                if self.failures == 0 {
                    tell(format_args!("Starting the graphics again, because {error}."));
                }
                (self.canvas, self.failures) = (None, self.failures + 1);
                Ok(false)
            }
        }
    }

    /// How long to wait before the next try, if the graphics are down.
    pub fn wait(&self) -> Option<Duration> {
        WAITS.get(self.failures.checked_sub(1)?).copied().filter(|_| self.canvas.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A canvas is whether its device is there.
    fn draw(recovery: &mut Recovery<bool>, has_adapter: bool) -> Result<bool, RenderError> {
        recovery.draw(
            &mut (),
            |()| has_adapter.then_some(true).ok_or(RenderError::NoAdapter),
            |(), &mut is_there| {
                is_there.then_some(true).ok_or(RenderError::DeviceLost("reset".into()))
            },
        )
    }

    #[test]
    fn drawing_starts_again_after_every_reset_of_the_driver() {
        let mut recovery = Recovery::new(true);
        for _ in 0..2 * WAITS.len() {
            recovery.canvas = Some(false);
            assert_eq!([false; 2].map(|has| draw(&mut recovery, has)), [Ok(false), Ok(false)]);
            assert!(recovery.wait().is_some());
            assert_eq!((draw(&mut recovery, true), recovery.wait()), (Ok(true), None));
        }
    }

    #[test]
    fn graphics_that_stay_away_for_five_seconds_are_an_error() {
        let (mut recovery, mut waited) = (Recovery::new(false), Duration::ZERO);
        while draw(&mut recovery, false) == Ok(false) {
            waited += recovery.wait().unwrap();
        }
        assert_eq!(draw(&mut recovery, false), Err(RenderError::NoAdapter));
        assert_eq!(waited.as_secs(), 5);
    }
}
