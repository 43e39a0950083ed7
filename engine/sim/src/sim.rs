//! A game and its state, stepped together.

use std::sync::Arc;

use gw_content::{Name, Value};

use crate::{Fault, Game, Input, InputActions, Phase, State};

/// A game being played. It is cheap to clone, and the clone goes on exactly as it would.
#[derive(Clone)]
pub struct Sim {
    pub(crate) game: Arc<Game>,
    pub(crate) state: State,
}

impl Sim {
    /// The game before its first tick, which will be on the title or in play.
    pub fn new(game: Arc<Game>, phase: Phase) -> Self {
        Self { state: State::new(&game, phase), game }
    }

    /// Its documents.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Its state after the last tick, with that tick's events.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Each var's name and value, sorted by name.
    pub fn vars(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.game.vars.keys().zip(&self.state.vars)
    }

    /// Whether the next tick is one to be lived through at once: unseen, unheard and with no input.
    pub fn is_fast_forwarding(&self) -> bool {
        self.game.schedule.is_fast_forwarding(&self.state)
    }

    /// Steps one tick.
    ///
    /// # Errors
    /// If the game went past a limit. It then steps no further.
    pub fn step(&mut self, input: Input) -> Result<(), Fault> {
        self.step_after(input, |_, _| {})
    }

    /// For tools: has `actions`, and no others, be down already, so that holding them is no press.
    pub fn assume_held(&mut self, actions: InputActions) {
        self.state.controls.down = actions;
    }

    /// For tools: steps one tick that begins with `meddle`, whose events every system hears.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_after(
        &mut self,
        input: Input,
        meddle: impl FnOnce(&Game, &mut State),
    ) -> Result<(), Fault> {
        let state = &mut self.state;
        if !state.has_failed() {
            state.tick = state.tick + crate::Ticks(1);
            state.controls = state.controls.then(input);
            if self.game.schedule.is_fast_forwarding(state) {
                state.controls.ignore();
            }
            let passing = &mut state.passing;
            passing.events.clear();
            (passing.heard, passing.actions_done, passing.last_raiser) = (0, 0, None);
            meddle(&self.game, state);
            self.game.schedule.step(&self.game, state);
        }
        state.passing.fault.clone().map_or(Ok(()), Err)
    }
}
