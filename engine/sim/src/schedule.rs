//! The order of a tick.

use crate::{Event, Game, Phase, Registry, State};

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

/// A function that steps once in each tick.
#[derive(Clone, Copy)]
pub struct System {
    stage: Stage,
    step: fn(&Game, &mut State),
    condition: Option<fn(&State) -> bool>,
}

impl System {
    /// Has it step only while `condition` holds.
    pub fn when(&mut self, condition: fn(&State) -> bool) {
        self.condition = Some(condition);
    }
}

#[derive(Clone, Copy)]
struct Listener {
    cares: fn(&Game, &Event) -> bool,
    hear: fn(&Game, &mut State, &Event),
}

#[derive(Clone, Copy)]
struct FastForward(fn(&State) -> bool);

impl Registry {
    /// Has the game [fast-forward](crate::Sim::is_fast_forwarding) while `holds`.
    pub fn fast_forward_when(&mut self, holds: fn(&State) -> bool) {
        self.add(FastForward(holds));
    }

    /// Adds a system.
    pub fn system(&mut self, stage: Stage, step: fn(&Game, &mut State)) -> &mut System {
        self.add(System { stage, step, condition: None })
    }

    /// Has `hear` hear each event that it `cares` about, before any later system steps.
    pub fn listener(
        &mut self,
        cares: fn(&Game, &Event) -> bool,
        hear: fn(&Game, &mut State, &Event),
    ) {
        self.add(Listener { cares, hear });
    }
}

#[derive(Default)]
pub(crate) struct Schedule {
    systems: Vec<System>,
    listeners: Vec<Listener>,
    fast_forwards: Vec<FastForward>,
}

impl Schedule {
    pub fn new(registry: &Registry) -> Self {
        let mut systems: Vec<_> = registry.all::<System>().iter().map(|entry| entry.item).collect();
        systems.sort_by_key(|system| system.stage);
        let listeners = registry.all::<Listener>().iter().map(|entry| entry.item).collect();
        let fast_forwards = registry.all::<FastForward>().iter().map(|entry| entry.item).collect();
        Self { systems, listeners, fast_forwards }
    }

    pub fn is_fast_forwarding(&self, state: &State) -> bool {
        self.fast_forwards.iter().any(|FastForward(holds)| holds(state))
    }

    pub fn step(&self, game: &Game, state: &mut State) {
        for system in &self.systems {
            if state.has_failed() || (system.stage > Stage::Flow && state.phase != Phase::Play) {
                break;
            }
            if system.condition.is_none_or(|holds| holds(state)) {
                (system.step)(game, state);
                state.announce(game);
            }
        }
    }
}

impl State {
    /// Has the listeners hear the events that they have not heard yet, their own included.
    ///
    /// This happens after every system. One that does many separate things calls it after each.
    #[inline]
    pub fn announce(&mut self, game: &Game) {
        while self.passing.heard < self.passing.events.len() && !self.has_failed() {
            let index = self.passing.heard;
            self.passing.heard += 1;
            for listener in &game.schedule.listeners {
                if (listener.cares)(game, &self.passing.events[index]) {
                    let event = self.passing.events[index].clone();
                    (listener.hear)(game, self, &event);
                }
            }
        }
    }
}
