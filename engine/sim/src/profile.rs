//! Where a frame's time goes.
//!
//! Work is named by a [`Span`], which tells its maker nothing. The clock belongs to whoever starts a
//! [`Profiler`], so a game that is profiled plays exactly as one that is not.

use std::cell::RefCell;
use std::mem;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indexmap::IndexMap;

/// How many differently named parts a span may have. The time of any more counts only as its own.
const MAX_PARTS: usize = 10_000;

/// Whether any thread has started a profiler. Until then, reading this is all that a span costs.
static IS_USED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static RECORDING: RefCell<Weak<RefCell<Recording>>> = const { RefCell::new(Weak::new()) };
}

/// How long some work took, over one frame or several.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Timing {
    /// All of its time, that of its parts included.
    pub total: Duration,
    /// The most that it took in one frame.
    pub worst: Duration,
    /// The spans within it, by name.
    pub parts: IndexMap<Box<str>, Timing>,
}

impl Timing {
    /// Counts the frames of `other` too.
    pub fn include(&mut self, other: &Self) {
        self.total += other.total;
        self.worst = self.worst.max(other.worst);
        for (name, part) in &other.parts {
            if let Some(index) = self.index_of(name) {
                self.parts[index].include(part);
            }
        }
    }

    fn index_of(&mut self, name: &str) -> Option<usize> {
        self.parts.get_index_of(name).or_else(|| {
            let has_room = self.parts.len() < MAX_PARTS;
            has_room.then(|| self.parts.insert_full(name.into(), Self::default()).0)
        })
    }

    /// What has been counted, as one frame. Every part keeps its place, since a span may be open.
    fn take(&mut self) -> Self {
        let used = self.parts.iter_mut().filter(|(_, part)| !part.total.is_zero());
        let parts = used.map(|(name, part)| (name.clone(), part.take())).collect();
        let total = mem::take(&mut self.total);
        Self { total, worst: total, parts }
    }
}

struct Recording {
    clock: Box<dyn Fn() -> Duration>,
    frame: Timing,
    frame_began: Duration,
    /// Each open span's index among the parts of the one before it, and when it began.
    open: Vec<(usize, Duration)>,
}

impl Recording {
    #[inline]
    fn of_this_thread() -> Option<Rc<RefCell<Self>>> {
        IS_USED.load(Ordering::Relaxed).then(Self::look_up)?
    }

    #[cold]
    fn look_up() -> Option<Rc<RefCell<Self>>> {
        RECORDING.with_borrow(Weak::upgrade)
    }

    fn innermost(&mut self) -> &mut Timing {
        self.open.iter().fold(&mut self.frame, |timing, &(index, _)| &mut timing.parts[index])
    }
}

/// Times this thread's [`Span`]s until it is dropped, or another is started.
pub struct Profiler(Rc<RefCell<Recording>>);

impl Profiler {
    /// Begins the first frame. `clock` gives the time since any fixed moment.
    pub fn start(clock: impl Fn() -> Duration + 'static) -> Self {
        let (frame, frame_began) = (Timing::default(), clock());
        let recording = Recording { clock: Box::new(clock), frame, frame_began, open: Vec::new() };
        let recording = Rc::new(RefCell::new(recording));
        RECORDING.set(Rc::downgrade(&recording));
        IS_USED.store(true, Ordering::Relaxed);
        Self(recording)
    }

    /// Gives the frame that ends now, and begins the next.
    pub fn end_frame(&mut self) -> Timing {
        let recording = &mut *self.0.borrow_mut();
        let now = (recording.clock)();
        recording.frame.total = now.saturating_sub(mem::replace(&mut recording.frame_began, now));
        recording.frame.take()
    }

    /// Whether this thread has one.
    pub fn is_running() -> bool {
        Recording::of_this_thread().is_some()
    }

    /// Counts time that was spent beside this thread, as on a GPU, for the part at `path` and those round it.
    pub fn count_apart(path: &[&str], time: Duration) {
        let Some(recording) = Recording::of_this_thread() else { return };
        let mut timing = &mut recording.borrow_mut().frame;
        for name in path {
            let Some(index) = timing.index_of(name) else { return };
            timing = &mut timing.parts[index];
            timing.total += time;
        }
    }
}

/// Names the work that is done until it is dropped, for `gw play --profile`.
///
/// ```
/// let _span = gw_sim::Span::enter(|| "finding routes");
/// ```
#[must_use = "a span ends when it is dropped"]
pub struct Span(Option<Rc<RefCell<Recording>>>);

impl Span {
    /// Begins one, as a part of any that is open. `name` is asked for only while a [`Profiler`] runs.
    #[inline]
    pub fn enter<'a>(name: impl FnOnce() -> &'a str) -> Self {
        Self(Recording::of_this_thread().filter(|recording| open(recording, name())))
    }
}

impl Drop for Span {
    #[inline]
    fn drop(&mut self) {
        if let Some(recording) = self.0.take() {
            close(recording);
        }
    }
}

#[cold]
fn open(recording: &RefCell<Recording>, name: &str) -> bool {
    let recording = &mut *recording.borrow_mut();
    let Some(index) = recording.innermost().index_of(name) else { return false };
    recording.open.push((index, (recording.clock)()));
    true
}

#[cold]
fn close(recording: Rc<RefCell<Recording>>) {
    let recording = &mut *recording.borrow_mut();
    if let Some(&(_, began)) = recording.open.last() {
        let time = (recording.clock)().saturating_sub(began);
        recording.innermost().total += time;
        recording.open.pop();
    }
}
