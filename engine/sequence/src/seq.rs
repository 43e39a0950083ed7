//! Opening and closing: the handle that a sequence's code is given.

use std::any::type_name;
use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::Location;

use crate::key::{Name, Place};
use crate::state::{AnySlot, Slot};
use crate::tree::{Id, Phase, Tree, show};
use crate::{Fault, FaultKind, Key, State};

/// How a body leaves its sequence. A body may return a `bool` instead: `true` is `End`, and
/// `false` is `Normal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "a close takes effect when the body returns it"]
pub enum Close {
    /// Time moves on by one tick.
    Normal,
    /// Time stands: the next tick sees the same cues. Nested sequences keep their own time.
    Pause,
    /// The sequence is over.
    End,
}

impl From<bool> for Close {
    #[inline]
    fn from(ended: bool) -> Self {
        if ended { Self::End } else { Self::Normal }
    }
}

/// The open sequence, for the length of one tick. Pass it by value.
#[derive(Clone, Copy)]
pub struct Seq<'a> {
    /// Never borrowed while a body runs.
    tree: &'a RefCell<Tree>,
    /// `None` outside every sequence, where bases are opened.
    open: Option<Id>,
    time: u32,
    key: Option<Key<'a>>,
}

/// A sequence whose body is about to run.
struct Entered {
    id: Id,
    time: u32,
    is_new: bool,
}

impl<'a> Seq<'a> {
    pub(crate) fn outermost(tree: &'a RefCell<Tree>) -> Self {
        Self { tree, open: None, time: 0, key: None }
    }

    /// The same handle, but what is opened through it has this key and not the caller's location.
    ///
    /// Loops and saves need keys. A key has to differ only from its siblings'.
    ///
    /// ```
    /// # let mut store = gw_sequence::Sequences::default();
    /// let mut light = |s: gw_sequence::Seq| (0..3).all(|lamp| s.key(lamp).wait(10));
    /// assert_eq!(store.skip(100, &mut light), Ok(31));
    /// ```
    #[inline]
    #[must_use = "the key belongs to the handle that this returns"]
    pub fn key(self, key: impl Into<Key<'a>>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Ticks since the sequence began, less those that it paused.
    #[inline]
    #[track_caller]
    pub fn time(self) -> u32 {
        self.is_inside();
        self.time
    }

    /// Runs one tick of a sequence, and tells whether it has ended.
    ///
    /// A base that ends is freed, and starts afresh if it is opened on a later tick. A nested
    /// sequence that ends stays done, returning `true` without running, until its base ends.
    #[inline]
    #[track_caller]
    pub fn open<C: Into<Close>>(self, body: impl FnOnce(Seq) -> C) -> bool {
        let entered = match self.enter() {
            Continue(entered) => entered,
            Break(done) => return done,
        };
        if let Some(slot) = &self.state_of(entered.id) {
            return self.mismatch(format!("a `{slot}`, where no state is wanted"));
        }
        self.close(&entered, body(self.inside(&entered)).into())
    }

    /// As [`open`](Self::open), with state that `first` makes when the sequence begins.
    ///
    /// Two people walk at once through one function. `#[track_caller]` hands the key up to the
    /// function's caller, so each call has its own time and its own starting point.
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences, curve};
    ///
    /// #[track_caller]
    /// fn walk(s: Seq, x: &mut f32, goal: f32) -> bool {
    ///     const TICKS_PER_METRE: f32 = 20.0;
    ///     let here = *x;
    ///     s.open_with(|| here, |s, start| {
    ///         let ticks = ((goal - *start).abs() * TICKS_PER_METRE) as u32;
    ///         *x = s.progress(0..=ticks).map(*start, goal, curve::linear);
    ///         s.cue(ticks)
    ///     })
    /// }
    ///
    /// let (mut miller, mut smith) = (0.0, 9.0);
    /// // `&` runs both sides on every tick, where `&&` would have the smith wait his turn.
    /// let meet = |s: Seq| walk(s, &mut miller, 4.0) & walk(s, &mut smith, 6.0);
    /// assert_eq!(Sequences::default().skip(600, meet), Ok(81));
    /// assert_eq!((miller, smith), (4.0, 6.0));
    /// ```
    #[inline]
    #[track_caller]
    pub fn open_with<T: State, C: Into<Close>>(
        self,
        first: impl FnOnce() -> T,
        body: impl FnOnce(Seq, &mut T) -> C,
    ) -> bool {
        self.open_slot(|_| Ok(()), |s, slot| body(s, slot.value.get_or_insert_with(first)).into())
    }

    /// Opens a sequence with a slot of `T`. `revive` may turn a slot of another type into one.
    #[inline]
    #[track_caller]
    pub(crate) fn open_slot<T: State>(
        self,
        revive: impl FnOnce(&mut Box<dyn AnySlot>) -> Result<(), String>,
        body: impl FnOnce(Seq, &mut Slot<T>) -> Close,
    ) -> bool {
        let entered = match self.enter() {
            Continue(entered) => entered,
            Break(done) => return done,
        };
        // The state leaves the tree while the body runs, since the body may change the tree.
        let mut state = if entered.is_new {
            Some(self.tree.borrow_mut().spares.slot::<T>())
        } else {
            self.tree.borrow_mut()[entered.id].state.take()
        };
        let unfit = |held| format!("{held}, where a `{}` is wanted", type_name::<T>());
        let close = state.as_mut().ok_or_else(|| unfit("no state".into())).and_then(|slot| {
            revive(slot)?;
            match slot.of() {
                Some(slot) => Ok(body(self.inside(&entered), slot)),
                None => Err(unfit(format!("a `{}`", slot.type_name()))),
            }
        });
        self.tree.borrow_mut()[entered.id].state = state;
        match close {
            Ok(close) => self.close(&entered, close),
            Err(cause) => self.mismatch(cause),
        }
    }

    /// Updates an entry that is no sequence. `update` returns `None` for one of another kind.
    #[track_caller]
    pub(crate) fn mark<R: Default>(
        self,
        first: Phase,
        update: impl FnOnce(&mut Phase, bool) -> Option<R>,
    ) -> R {
        if !self.is_inside() {
            return R::default();
        }
        let Some((id, is_new)) = self.claim(first) else { return R::default() };
        let mut phase = self.tree.borrow()[id].phase;
        let Some(result) = update(&mut phase, is_new) else {
            self.mismatch(format!("{phase:?}, where {first:?} or the like is wanted"));
            return R::default();
        };
        self.tree.borrow_mut()[id].phase = phase;
        result
    }

    /// Breaks, with what `open` returns, if the body is not to run.
    #[inline(always)]
    #[track_caller]
    fn enter(&self) -> ControlFlow<bool, Entered> {
        let Some((id, is_new)) = self.claim(Phase::Running(0)) else { return Break(false) };
        let phase = self.tree.borrow()[id].phase;
        match phase {
            Phase::Running(time) => Continue(Entered { id, time, is_new }),
            Phase::Done => Break(true),
            _ => Break(self.mismatch(format!("{phase:?}, where a sequence is wanted"))),
        }
    }

    #[inline]
    fn inside(&self, entered: &Entered) -> Self {
        Self { tree: self.tree, open: Some(entered.id), time: entered.time, key: None }
    }

    #[inline(always)]
    fn close(&self, entered: &Entered, close: Close) -> bool {
        let mut tree = self.tree.borrow_mut();
        match close {
            Close::Normal => {
                tree[entered.id].phase = Phase::Running(entered.time.saturating_add(1))
            }
            Close::Pause => {}
            Close::End => tree.end(entered.id),
        }
        close == Close::End
    }

    /// Takes this key's entry for the tick, making it in the phase `first` if need be.
    /// Also tells whether it is new.
    #[inline(always)]
    #[track_caller]
    fn claim(&self, first: Phase) -> Option<(Id, bool)> {
        let found = self.tree.borrow().find(self.open, self.name());
        let id = match found {
            Some(id) => id,
            None => self.insert(first)?,
        };
        if !self.tree.borrow_mut().claim(id) {
            self.fault(FaultKind::DuplicateKey);
            return None;
        }
        Some((id, found.is_none()))
    }

    #[cold]
    #[track_caller]
    fn insert(&self, first: Phase) -> Option<Id> {
        let inserted = self.tree.borrow_mut().insert(self.open, self.name(), first);
        if let Err(kind) = &inserted {
            self.fault(kind.clone());
        }
        inserted.ok()
    }

    #[inline]
    #[track_caller]
    fn name(&self) -> Name<&'a str> {
        let here = Name::Place(Place(Location::caller()));
        self.key.map_or(here, |key| key.0)
    }

    /// The name of the type of state that an entry holds.
    #[inline]
    fn state_of(&self, id: Id) -> Option<&'static str> {
        self.tree.borrow()[id].state.as_ref().map(|slot| slot.type_name())
    }

    /// Whether a sequence is open. It is a fault to ask when none is.
    #[inline]
    #[track_caller]
    pub(crate) fn is_inside(&self) -> bool {
        if self.open.is_none() {
            self.fault(FaultKind::NothingOpen);
        }
        self.open.is_some()
    }

    /// Reports a mismatch, and returns "not ended".
    #[cold]
    #[track_caller]
    fn mismatch(&self, cause: String) -> bool {
        self.fault(FaultKind::StateMismatch(cause));
        false
    }

    #[cold]
    #[track_caller]
    fn fault(&self, kind: FaultKind) {
        let mut tree = self.tree.borrow_mut();
        if tree.fault.is_none() {
            let mut path = tree.path(self.open);
            path.extend(self.key.map(|key| key.0));
            tree.fault = Some(Fault { kind, path: show(&path), at: Location::caller() });
        }
    }
}

impl fmt::Debug for Seq<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = show(&self.tree.borrow().path(self.open));
        f.debug_struct("Seq").field("path", &path).field("time", &self.time).finish()
    }
}
