//! A game and its state, stepped together.

use std::sync::Arc;

use gw_content::{Name, Value};

use crate::played_tick::Meddle;
use crate::{Event, Fault, Game, Input, InputActions, Phase, PlayedTick, State, Tick};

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

    /// Its state after the last played tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// How many times it has been [stepped](Self::step): the ticks that the player sat through.
    pub fn played_tick(&self) -> Tick {
        self.state.player_side.tick
    }

    /// Every event of the last played tick in the order raised, those of a skip included.
    pub fn events(&self) -> &[Event] {
        &self.state.passing.events
    }

    /// Each var's name and value, sorted by name.
    pub fn vars(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.game.vars.keys().zip(&self.state.vars)
    }

    /// Whether the player is watching a cutscene.
    pub fn is_in_cutscene(&self) -> bool {
        self.game.schedule.pacer.is_some_and(|pacer| (pacer.is_in_cutscene)(&self.state))
    }

    /// Steps one played tick. That is one game tick, but for a skip or a hurried line, which are
    /// many, and a line that waits, which is none.
    ///
    /// # Errors
    /// If the game went past a limit. It then steps no further.
    pub fn step(&mut self, input: Input) -> Result<(), Fault> {
        self.step_with(input, |tick| tick.pace())
    }

    /// For tools: steps a played tick whose first game tick begins with `meddle`, so that every
    /// system hears its events.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_after(
        &mut self,
        input: Input,
        meddle: impl FnOnce(&Game, &mut State),
    ) -> Result<(), Fault> {
        let mut meddle = Some(meddle);
        let mut once = |game: &Game, state: &mut State| {
            meddle.take().into_iter().for_each(|meddle| meddle(game, state));
        };
        self.play(input, Some(&mut once), |tick| tick.pace())
    }

    /// For tools: steps a played tick in which `pace` decides how many game ticks pass.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_with(
        &mut self,
        input: Input,
        pace: impl FnOnce(&mut PlayedTick<'_>),
    ) -> Result<(), Fault> {
        self.play(input, None, pace)
    }

    fn play<'a>(
        &'a mut self,
        input: Input,
        meddle: Option<Meddle<'a>>,
        pace: impl FnOnce(&mut PlayedTick<'_>),
    ) -> Result<(), Fault> {
        let mut tick = match &self.state.passing.fault {
            Some(fault) => return Err(fault.clone()),
            None => PlayedTick::begin(&self.game, &mut self.state, input, meddle),
        };
        pace(&mut tick);
        tick.end()
    }

    /// For tools: has `actions`, and no others, be down already, so that holding them is no press.
    pub fn assume_held(&mut self, actions: InputActions) {
        let side = &mut self.state.player_side;
        (side.held, side.muted) = (actions, InputActions::default());
    }
}
