//! Most ticks of most runs are the middle of a wait or of a straight move. A run coasts through
//! those without its step being asked, which leaves just what asking it would.
//!
//! A [`Coast`] is only a short cut, and so is in no save: the step sets it again on its next turn.

use glam::{Vec3, Vec3Swizzles};
use gw_sim::{Entities, Name, Ticks};

use crate::{Ease, Ground};

/// A step that, until it ends, does nothing but its `glide`.
#[derive(Clone)]
pub(super) struct Coast {
    /// What the run's clock said when the step began.
    pub began: u64,
    pub length: Ticks,
    pub glide: Option<Glide>,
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
    /// Does the tick on which the run's clock says `clock`. `None` leaves that tick to the step.
    #[inline]
    pub fn pass(&mut self, clock: u64, ground: Ground, entities: &mut Entities) -> Option<()> {
        let elapsed = u32::try_from(clock.checked_sub(self.began)?).ok().map(Ticks);
        let elapsed = elapsed.filter(|&elapsed| elapsed < self.length)?;
        let Some(glide) = &mut self.glide else { return Some(()) };

        let share = glide.ease.share(elapsed, self.length);
        let mut pos = glide.from + glide.by * share;
        if glide.is_on_the_ground {
            pos.y = ground.height(pos.xz());
        }
        let entity = entities.get_mut_again(&glide.who, &mut glide.rank)?;
        (share < 1.0).then(|| entity.pos = pos)
    }
}
