//! Most ticks of most runs are the middle of a wait, an `until` or a straight move. A run goes
//! through those without its step being asked, which leaves just what asking it would.
//!
//! A [`FastPath`] is only a short cut, and so is in no save: the step sets it again on its next turn.

use std::sync::Arc;

use gw_sim::{Entities, Env, Expr, Game, State, Ticks};

use super::mover::{Leg, Mover};
use super::runs::{Body, Runs, span_of_stepping};
use super::turn::RunScope;
use crate::world::easing::Ease;
use crate::world::map::ground::Ground;

/// A step that does nothing but its `kind` until `length` is over.
#[derive(Clone)]
pub(super) struct FastPath {
    /// What the run's clock said when the step began.
    pub began: u64,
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
    /// How long ago its step began when the run's clock says `clock`, unless that is all of its length.
    #[inline]
    fn elapsed(&self, clock: u64) -> Option<Ticks> {
        let elapsed = clock.wrapping_sub(self.began);
        (elapsed < self.length.0.into()).then_some(Ticks(elapsed as u32))
    }
}

impl RunScope {
    /// Does a tick that needs nothing but the scene's entities. `None` leaves it undone.
    #[inline(always)]
    fn pass(&mut self, ground: &Ground<'_>, entities: &mut Entities) -> Option<()> {
        let path = self.fast_path.as_mut()?;
        let elapsed = path.elapsed(self.clock)?;
        match &mut path.kind {
            FastPathKind::Glide(Glide { mover, leg, ease }) => {
                let fraction = Some(ease.fraction(elapsed, path.length)).filter(|&it| it < 1.0)?;
                mover.put(leg.at(fraction), ground, entities)?;
            }
            FastPathKind::Rest => {}
            FastPathKind::Poll(_) => return None,
        }
        self.count_tick();
        Some(())
    }
}

impl Body {
    /// Does a tick of waiting for something that may read the whole state. `None` leaves it undone.
    #[inline]
    fn poll(&mut self, game: &Game, state: &State) -> Option<()> {
        let path = self.scope.fast_path.as_ref()?;
        let FastPathKind::Poll(condition) = &path.kind else { return None };
        path.elapsed(self.scope.clock)?;
        let _span = span_of_stepping(state);
        (!condition.run(&Env::new(game, state, &self.cause))?).then(|| self.scope.count_tick())
    }
}

/// Takes back the body that is `out`, if one is, and takes out the next whose step must be asked.
/// The runs between them take their fast paths.
#[inline(never)] // Its loop needs every register.
pub(super) fn next_to_step(
    game: &Game,
    state: &mut State,
    ground: &Ground<'_>,
    mut out: Option<Box<Body>>,
) -> Option<Box<Body>> {
    loop {
        let (runs, entities) = state.row_and_entities_mut::<Runs>();
        if let Some(body) = out {
            runs.put_back(body);
        }
        let mut body = runs.take_next(|scope| scope.pass(ground, entities))?;
        if body.poll(game, state).is_none() {
            return Some(body);
        }
        out = Some(body);
    }
}
