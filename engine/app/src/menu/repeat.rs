//! A direction that is held in a menu acts again and again, on a pad as on a keyboard.

use std::time::Duration;

use gw_sim::{InputAction, InputActions};

const FIRST_WAIT: Duration = Duration::from_millis(400);
const LATER_WAIT: Duration = Duration::from_millis(110);
/// A tap's release may be waiting behind a slow frame, which therefore counts for no more than this.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Repeat {
    direction: Option<InputAction>,
    wait: Duration,
}

impl Repeat {
    /// The direction among `fresh`, if any. Up and down win over left and right.
    pub fn begin(&mut self, fresh: InputActions) -> Option<InputAction> {
        let directions =
            [InputAction::UP, InputAction::DOWN, InputAction::LEFT, InputAction::RIGHT];
        let direction = directions.into_iter().find(|&direction| fresh.contains(direction))?;
        *self = Self { direction: Some(direction), wait: FIRST_WAIT };
        self.direction
    }

    /// The direction, whenever it is due to act again.
    pub fn go_on(&mut self, held: InputActions, elapsed: Duration) -> Option<InputAction> {
        self.direction.take_if(|direction| !held.contains(*direction));
        self.wait = self.wait.saturating_sub(elapsed.min(LONGEST_FRAME));
        self.direction.filter(|_| self.wait.is_zero()).inspect(|_| self.wait = LATER_WAIT)
    }

    pub fn is_held(&self) -> bool {
        self.direction.is_some()
    }
}
