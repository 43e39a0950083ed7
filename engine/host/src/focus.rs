//! Whether the player is with the game.

use std::time::{Duration, Instant};

use gw_app::Event;
use winit::event::WindowEvent;

/// A click comes just before or just after the focus that it brings.
const FOCUSING_CLICK: Duration = Duration::from_millis(250);

/// To the app, a window that cannot be seen has lost the focus, whatever the desktop says.
///
/// No one sign is enough: Windows tells of a minimised window only by its size, Wayland only by
/// its focus, and a window that is covered can keep both.
#[derive(Default)]
pub(crate) struct WindowFocus {
    /// `None` until it is first given: a new window has lost no focus, and pads must still work.
    has_focus: Option<bool>,
    focused_at: Option<Instant>,
    is_covered: bool,
    is_empty: bool,
    is_blind: bool,
    is_away: bool,
}

impl WindowFocus {
    /// Hears the window, and gives the app's event if the player has just left or come back.
    pub fn hear(&mut self, event: &WindowEvent, now: Instant) -> Option<Event> {
        match *event {
            WindowEvent::Focused(has) if has || self.has_focus.is_some() => {
                let had = self.has_focus.replace(has) == Some(true);
                self.focused_at = if had { self.focused_at } else { Some(now) };
            }
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Resized(size) => self.is_empty = size.width.min(size.height) == 0,
            _ => {}
        }
        self.change()
    }

    /// The same, for graphics that have failed or have started again.
    pub fn set_blind(&mut self, is_blind: bool) -> Option<Event> {
        self.is_blind = is_blind;
        self.change()
    }

    /// Whether `event` is meant for the game. A covered window may still get keys, and one of them
    /// would go on with the game unseen. The click that brings the focus is aimed at nothing.
    pub fn lets_through(&self, event: Event, now: Instant) -> bool {
        let is_focusing = self.has_focus == Some(false)
            || self.focused_at.is_some_and(|then| now - then < FOCUSING_CLICK);
        !(self.is_hidden() || is_focusing && event == Event::PointerDown)
    }

    pub fn is_away(&self) -> bool {
        self.is_away
    }

    /// Whether a picture would go unseen.
    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.is_empty
    }

    fn change(&mut self) -> Option<Event> {
        let is_away = self.has_focus == Some(false) || self.is_hidden() || self.is_blind;
        let event = if is_away { Event::FocusLost } else { Event::FocusGained };
        (std::mem::replace(&mut self.is_away, is_away) != is_away).then_some(event)
    }
}

#[cfg(test)]
mod tests {
    use winit::event::WindowEvent::{Focused, Occluded, Resized};

    use super::*;
    use crate::host::now;

    #[test]
    fn a_window_that_is_covered_or_minimised_is_left_until_it_is_seen_and_focused() {
        let sized = |side: u32| Resized((side, side).into());
        for (hide, show) in [(Occluded(true), Occluded(false)), (sized(0), sized(9))] {
            let mut focus = WindowFocus::default();
            assert_eq!(focus.hear(&hide, now()), Some(Event::FocusLost));
            assert_eq!((focus.hear(&Focused(true), now()), focus.is_hidden()), (None, true));
            assert_eq!(
                (focus.hear(&Focused(false), now()), focus.hear(&show, now())),
                (None, None)
            );
            assert!(!focus.is_hidden());
            assert_eq!(focus.hear(&Focused(true), now()), Some(Event::FocusGained));
        }
    }

    #[test]
    fn a_new_window_has_lost_no_focus() {
        let mut focus = WindowFocus::default();
        let heard = [false, true, false].map(|has| focus.hear(&Focused(has), now()));
        assert_eq!(heard, [None, None, Some(Event::FocusLost)]);
    }

    #[test]
    fn the_click_that_brings_the_focus_is_dropped_whichever_comes_first() {
        let (mut focus, start) = (WindowFocus::default(), now());
        let (back, later) = (start + Duration::from_secs(9), start + Duration::from_secs(10));
        assert!(focus.lets_through(Event::PointerDown, start));
        focus.hear(&Focused(true), start);
        focus.hear(&Focused(false), start);
        assert!(!focus.lets_through(Event::PointerDown, back));
        focus.hear(&Focused(true), back);
        assert!(!focus.lets_through(Event::PointerDown, back));
        assert!(focus.lets_through(Event::PointerUp, back));
        assert!(focus.lets_through(Event::PointerDown, later));
    }

    #[test]
    fn nobody_plays_on_while_the_graphics_are_down() {
        let mut focus = WindowFocus::default();
        let heard = [true, true, false].map(|is_blind| focus.set_blind(is_blind));
        assert_eq!(heard, [Some(Event::FocusLost), None, Some(Event::FocusGained)]);
    }
}
