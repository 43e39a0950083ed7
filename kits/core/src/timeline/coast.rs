//! Most ticks of most runs are the middle of a wait, an `until` or a straight move. A run coasts
//! through those without its step being asked, which leaves just what asking it would.
//!
//! A [`Coast`] is only a short cut, and so is in no save: the step sets it again on its next turn.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use gw_sim::{Entities, Env, Expr, Name, Ticks};

use crate::{Ease, Land};

/// A step that does nothing but its `pastime` until `length` is over.
#[derive(Clone)]
pub(super) struct Coast {
    /// How long ago the step will have begun on the run's next tick.
    pub elapsed: Ticks,
    pub length: Ticks,
    pub pastime: Pastime,
}

#[derive(Clone)]
pub(super) enum Pastime {
    Rest,
    Glide(Glide),
    /// It waits for this to be anything but false.
    Poll(Arc<Expr<bool>>),
}

/// An entity's way along a straight line.
#[derive(Clone)]
pub(super) struct Glide {
    pub who: Name,
    /// For [`Entities::get_mut_again`].
    pub rank: usize,
    pub from: Vec3,
    pub by: Vec3,
    pub ease: Ease,
    pub is_on_the_ground: bool,
}

impl Coast {
    /// Does a tick that needs nothing but the scene's entities. `None` leaves it undone.
    #[inline]
    pub fn pass(&mut self, land: Option<&Land>, entities: &mut Entities) -> Option<()> {
        match &mut self.pastime {
            _ if self.elapsed >= self.length => return None,
            Pastime::Rest => {}
            Pastime::Glide(glide) => glide.pass(self.elapsed, self.length, land, entities)?,
            Pastime::Poll(_) => return None,
        }
        self.elapsed.0 += 1;
        Some(())
    }

    /// Does a tick of waiting for something that may read the whole state. `None` leaves it undone.
    #[inline]
    pub fn poll(&mut self, env: &Env<'_>) -> Option<()> {
        let Pastime::Poll(condition) = &self.pastime else { return None };
        (self.elapsed < self.length && !condition.run(env)?).then(|| self.elapsed.0 += 1)
    }
}

impl Glide {
    #[inline]
    fn pass(
        &mut self,
        elapsed: Ticks,
        length: Ticks,
        land: Option<&Land>,
        entities: &mut Entities,
    ) -> Option<()> {
        let share = self.ease.share(elapsed, length);
        let mut pos = self.from + self.by * share;
        if self.is_on_the_ground {
            pos.y = land.map_or(0.0, |land| land.height(pos.xz()));
        }
        let entity = entities.get_mut_again(&self.who, &mut self.rank)?;
        (share < 1.0).then(|| entity.pos = pos)
    }
}
