//! The order of a tick.

use crate::row::RowType;
use crate::{Event, EventKey, Game, HashedMap, Pacer, Phase, Registry, Span, State};

/// The parts of a tick, in order. Systems of one stage step in the order registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// What a press means before anything else has happened.
    Input,
    /// The title and scenes. The stages after this one step only in play.
    Flow,
    /// Whatever the player plays with.
    Play,
    /// Whatever answers to where play has left things.
    AfterPlay,
    /// Conversations.
    Dialogue,
    /// Timelines.
    Timelines,
    /// State machines.
    StateMachines,
    /// Rules.
    Rules,
}

/// A function that steps once in each game tick.
#[derive(Clone, Copy)]
pub struct System {
    stage: Stage,
    name: &'static str,
    step: &'static (dyn Fn(&Game, &mut State) + Sync),
    condition: Option<fn(&State) -> bool>,
    is_needed: fn(&Game) -> bool,
}

impl System {
    /// Has it step only while `condition` holds.
    pub fn when(&mut self, condition: fn(&State) -> bool) -> &mut Self {
        self.condition = Some(condition);
        self
    }

    /// Leaves it out of a game that has no use for it, which is asked once, when that is loaded.
    pub fn needed_if(&mut self, is_needed: fn(&Game) -> bool) -> &mut Self {
        self.is_needed = is_needed;
        self
    }
}

type Hear = fn(&Game, &mut State, &Event);

struct Listener {
    cares: fn(&Game, EventKey) -> bool,
    hear: Hear,
}

impl Registry {
    /// Adds a system. A profile names it by its function's path, or by its kit if it is a closure.
    pub fn system<F>(&mut self, stage: Stage, step: F) -> &mut System
    where
        F: Fn(&Game, &mut State) + Copy + Sync + 'static,
    {
        let path = std::any::type_name::<F>();
        let name =
            if path.contains(['{', '(']) { self.kit } else { path.trim_start_matches("gw_") };
        // A function takes no memory, so none is lost.
        let step = Box::leak(Box::new(step));
        self.add(System { stage, name, step, condition: None, is_needed: |_| true })
    }

    /// The kits that have a system, a listener or a row, and so can change what happens.
    pub fn acting_kits(&self) -> impl Iterator<Item = &'static str> {
        let systems = self.all::<System>().iter().map(|entry| entry.kit);
        let listeners = self.all::<Listener>().iter().map(|entry| entry.kit);
        systems.chain(listeners).chain(self.all::<RowType>().iter().map(|entry| entry.kit))
    }

    /// Has `hear` hear each event of a kind that it `cares` about, before any later system steps.
    ///
    /// `cares` is asked once for each kind, when the game is loaded and its indexes are built.
    pub fn listener(&mut self, cares: fn(&Game, EventKey) -> bool, hear: Hear) {
        self.add(Listener { cares, hear });
    }
}

#[derive(Default)]
pub(crate) struct Schedule {
    systems: Vec<System>,
    listeners: HashedMap<EventKey, Vec<Hear>>,
    pub pacer: Option<Pacer>,
}

impl Schedule {
    pub fn new(game: &Game) -> Self {
        let registry = game.registry();
        let systems = registry.all::<System>().iter().map(|entry| entry.item);
        let mut systems: Vec<_> = systems.filter(|system| (system.is_needed)(game)).collect();
        systems.sort_by_key(|system| system.stage);
        let hearers = |&key| {
            let all = registry.all::<Listener>().iter().map(|entry| &entry.item);
            let caring: Vec<_> = all.filter(|it| (it.cares)(game, key)).map(|it| it.hear).collect();
            (!caring.is_empty()).then_some((key, caring))
        };
        let listeners = game.events.keys().filter_map(hearers).collect();
        let pacer = registry.all().first().map(|entry| entry.item);
        Self { systems, listeners, pacer }
    }

    pub fn step(&self, game: &Game, state: &mut State) {
        for system in &self.systems {
            if state.has_failed() || (system.stage > Stage::Flow && state.phase != Phase::Play) {
                break;
            }
            let is_left_out = system.stage == Stage::Play && state.is_explored();
            if !is_left_out && system.condition.is_none_or(|holds| holds(state)) {
                let _span = Span::enter(|| system.name);
                (system.step)(game, state);
                state.announce(game);
            }
        }
    }
}

impl State {
    /// The events that the listeners have yet to hear, in the order raised.
    pub fn unheard_events(&self) -> &[Event] {
        &self.passing.events[self.passing.heard..]
    }

    /// Has the listeners hear the events that they have not heard yet, their own included.
    ///
    /// This happens after every system. One that does many separate things calls it after each.
    #[inline]
    pub fn announce(&mut self, game: &Game) {
        while self.passing.heard < self.passing.events.len() && !self.has_failed() {
            let event = &self.passing.events[self.passing.heard];
            self.passing.heard += 1;
            if let Some(listeners) = game.schedule.listeners.get(&event.key()) {
                let event = event.clone();
                listeners.iter().for_each(|hear| hear(game, self, &event));
            }
        }
    }
}
