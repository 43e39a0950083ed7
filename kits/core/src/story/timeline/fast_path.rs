//! Most ticks of most runs are the middle of a wait, an `until` or a straight move. A run goes
//! through those without its step being asked, which leaves just what asking it would.
//!
//! A [`FastPath`] is only a short cut, and so is in no save: the step sets it again on its next turn.

use std::sync::Arc;

use gw_sim::{Entities, Env, Expr, Ticks};

use super::mover::{Leg, Mover};
use crate::world::easing::Ease;
use crate::world::map::ground::Ground;

/// A step that does nothing but its `kind` until `length` is over.
#[derive(Clone)]
pub(super) struct FastPath {
    /// How long ago the step will have begun on the run's next tick.
    pub elapsed: Ticks,
    pub length: Ticks,
    pub kind: FastPathKind,
}

/// Its kind is a byte of its own, which is quicker to tell than a niche.
#[derive(Clone)]
#[repr(u8)]
pub(super) enum FastPathKind {
    Rest,
    Glide(Glide),
    /// It waits for this to be anything but false.
    Poll(Arc<Expr<bool>>),
}

/// The middle of a straight `move`.
#[derive(Clone)]
pub(super) struct Glide {
    pub mover: Mover,
    pub leg: Leg,
    pub ease: Ease,
}

impl FastPath {
    /// Does a tick that needs nothing but the scene's entities. `None` leaves it undone.
    #[inline]
    pub fn pass(&mut self, ground: &Ground<'_>, entities: &mut Entities) -> Option<()> {
        match &mut self.kind {
            _ if self.elapsed >= self.length => return None,
            FastPathKind::Rest => {}
            FastPathKind::Glide(glide) => {
                glide.pass(self.elapsed, self.length, ground, entities)?
            }
            FastPathKind::Poll(_) => return None,
        }
        self.elapsed.0 += 1;
        Some(())
    }

    /// Does a tick of waiting for something that may read the whole state. `None` leaves it undone.
    #[inline]
    pub fn poll(&mut self, env: &Env<'_>) -> Option<()> {
        let FastPathKind::Poll(condition) = &self.kind else { return None };
        (self.elapsed < self.length && !condition.run(env)?).then(|| self.elapsed.0 += 1)
    }
}

impl Glide {
    #[inline]
    fn pass(
        &mut self,
        elapsed: Ticks,
        length: Ticks,
        ground: &Ground<'_>,
        entities: &mut Entities,
    ) -> Option<()> {
        let fraction =
            Some(self.ease.fraction(elapsed, length)).filter(|&fraction| fraction < 1.0)?;
        self.mover.put(self.leg.at(fraction), ground, entities).map(|_| ())
    }
}
