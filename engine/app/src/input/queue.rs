//! Presses and releases on their way to the simulation.

use std::collections::VecDeque;

use gw_sim::{InputAction, InputActions};

/// More than any hands make in the longest frame. Past it, the oldest are dropped.
const MAX_CHANGES: usize = 64;

/// Events come in bunches, once a frame. This spreads them over ticks so that no action changes
/// twice in one, and so every tap is seen, however short it was and however slow the frame.
#[derive(Default)]
pub(crate) struct InputQueue {
    /// What was held after each change that no tick has taken yet.
    changes: VecDeque<InputActions>,
    /// What the last tick was given.
    sent: InputActions,
    /// Pressed for a menu, and kept from the simulation until they are let go.
    muted: InputActions,
}

impl InputQueue {
    /// Records that the player now holds `held`.
    pub fn note(&mut self, held: InputActions) {
        self.muted = self.muted.among(held);
        let held = held.without(self.muted).without(InputAction::PAUSE);
        if held != self.latest() {
            if self.changes.len() >= MAX_CHANGES {
                self.changes.pop_front();
            }
            self.changes.push_back(held);
        }
    }

    /// Goes on after a menu. Of `held`, only what the simulation already saw held stays so.
    pub fn resume(&mut self, held: InputActions) {
        self.changes.clear();
        self.muted = held.without(self.sent);
        self.note(held);
    }

    /// Goes on after a skip. Presses that were made before it were not meant for what comes after, but a
    /// direction that is down still steers.
    pub fn cut(&mut self, held: InputActions) {
        self.changes.clear();
        self.muted = held.without(self.sent).without(InputActions::DIRECTIONS);
        self.note(held);
    }

    /// Presses `action` for one tick.
    pub fn tap(&mut self, action: InputAction) {
        let held = self.latest();
        self.changes.extend([held.with(action), held]);
    }

    /// What is held on the next tick.
    pub fn next_tick(&mut self) -> InputActions {
        let none = InputActions::default();
        let mut changed = none;
        while let Some(&next) = self.changes.front() {
            let change = next.without(self.sent).with(self.sent.without(next));
            if change.among(changed) != none {
                break;
            }
            (changed, self.sent) = (changed.with(change), next);
            self.changes.pop_front();
        }
        self.sent
    }

    fn latest(&self) -> InputActions {
        self.changes.back().copied().unwrap_or(self.sent)
    }
}
