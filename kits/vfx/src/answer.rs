//! Which Styles answer a tick's events.

use gw_frame::Sight;
use gw_sim::{Event, EventKey, Game, HashedMap, Id};

use crate::style::Style;

/// The Styles that hear each kind of event, by id.
pub(crate) struct Listeners(HashedMap<EventKey, Vec<Id<Style>>>);

impl Listeners {
    pub fn index(game: &Game) -> Self {
        Self(gw_core::by_event(game.all::<Style>().map(|(id, style)| (style.on, id))))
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
    let hearers = game.index::<Listeners>();
    state.events().iter().flat_map(move |event| {
        let ids = hearers.and_then(|hearers| hearers.0.get(&event.key()));
        ids.into_iter().flatten().filter_map(move |id| {
            let style = game.get(id)?;
            style.condition.holds(game, state, event).then_some(Answer { id, style, event })
        })
    })
}
