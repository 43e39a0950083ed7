//! Which Styles answer a tick's events.

use gw_core::{DONE, STEP, STOPPED, is_running};
use gw_frame::Sight;
use gw_sim::{Event, EventKey, Game, HashedMap, Id, State, Value};

use crate::style::Style;

/// The Styles that hear each kind of event, by id.
pub(crate) struct Hearers(HashedMap<EventKey, Vec<Id<Style>>>);

impl Hearers {
    pub fn index(game: &Game) -> Self {
        let mut hearers = HashedMap::<_, Vec<_>>::default();
        for (id, style) in game.all::<Style>() {
            style.on.into_iter().for_each(|on| hearers.entry(on).or_default().push(id.clone()));
        }
        Self(hearers)
    }
}

/// A Style, and the event that it answers.
pub(crate) struct Answer<'a> {
    pub id: &'a Id<Style>,
    pub style: &'a Style,
    pub event: &'a Event,
}

/// The last tick's answers: events in the order raised, and for each its Styles by id.
pub(crate) fn answers<'a>(sight: &Sight<'a>) -> impl Iterator<Item = Answer<'a>> + use<'a> {
    let Sight { game, state, .. } = *sight;
    let hearers = game.index::<Hearers>();
    watched(state).flat_map(move |event| {
        let ids = hearers.and_then(|hearers| hearers.0.get(&event.key()));
        ids.into_iter().flatten().filter_map(move |id| {
            let style = game.get(id)?;
            style.condition.holds(game, state, event).then_some(Answer { id, style, event })
        })
    })
}

/// The tick's events, less all that a skipped run raised on the way to its `timeline.done`.
///
/// A run's turn is never interrupted, so those lie together, from its first step of the tick.
fn watched(state: &State) -> impl Iterator<Item = &Event> {
    state.events().split_inclusive(|event| event.is(&DONE)).flat_map(move |events| {
        let done = events
            .last()
            .filter(|last| last.is(&DONE) && last.field(1) == Some(&Value::Boolean(true)));
        let first_skipped =
            done.and_then(|done| events.iter().position(|event| is_step_of(done, event, state)));
        events[..first_skipped.unwrap_or(events.len())].iter().chain(first_skipped.and(done))
    })
}

/// Whether `event` is a step of the run that has ended with `done`.
fn is_step_of(done: &Event, event: &Event, state: &State) -> bool {
    let Some(id @ Value::Text(name)) = event.field(0).filter(|_| event.is(&STEP)) else {
        return false;
    };
    if done.field(0) == Some(id) {
        return done.this == event.this;
    }
    // The steps of a Timeline that it called bear an id that no run has.
    let stopped = |other: &Event| other.is(&STOPPED) && other.field(0) == Some(id);
    !is_running(state, &Id::new(name.clone())) && !state.events().iter().any(stopped)
}
