//! Everything that changes as a game is played.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use gw_content::{Name, Value};
use rand_core::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::row::Rows;
use crate::{
    Controls, Entities, Entity, Event, Game, InputActions, InputClaim, PlayerSide, Row, Tick,
};
use crate::{FactKind, Trace, Usage};

/// Whether play has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// The title is shown, and nothing steps but input and flow.
    Title,
    /// The game is being played.
    Play,
    /// The game has ended, and its credits roll. As on the title, only input and flow step.
    Credits,
}

/// Why a game had to stop: it went past a limit, or a kit could not go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game stopped on tick {tick}: {message}")]
#[non_exhaustive]
pub struct Fault {
    /// On which played tick.
    pub tick: Tick,
    /// What happened, and which rule or Timeline did it.
    pub message: String,
}

/// One of the game's vars.
#[derive(Clone, Copy, Debug)]
pub struct Var(pub(crate) usize);

/// A game's state. It is plain data: a clone of it goes on exactly as it would.
#[derive(Clone)]
pub struct State {
    pub(crate) tick: Tick,
    pub(crate) phase: Phase,
    pub(crate) scene: Name,
    pub(crate) entities: Entities,
    /// Shared between clones, so that a tick's work does not grow with the scenes visited.
    pub(crate) left_scenes: Arc<BTreeMap<Name, Arc<Entities>>>,
    pub(crate) vars: Vec<Value>,
    pub(crate) controls: Controls,
    /// The game's, which never change. They are here so that the state alone can say who has the input.
    pub(crate) claims: Arc<[InputClaim]>,
    pub(crate) random: Pcg32,
    pub(crate) ids_made: u64,
    pub(crate) rows: Rows,
    pub(crate) player_side: PlayerSide,
    pub(crate) passing: Passing,
    pub(crate) trace: Option<Trace>,
}

/// What lasts for one played tick at most, and so is in no save.
#[derive(Clone, Default)]
pub(crate) struct Passing {
    pub events: Vec<Event>,
    /// How many of `events` are hidden from [`State::events`].
    pub first: usize,
    /// How many of `events` the listeners have heard.
    pub heard: usize,
    pub is_cut: bool,
    /// The name of the claim that owns this game tick, and the presses that it has yet to take.
    pub claimed: Option<(&'static str, InputActions)>,
    /// The same, for what the mouse does.
    pub pointed: Option<(&'static str, crate::Pointing)>,
    pub actions_done: u32,
    /// The rule or Timeline whose actions last raised an event.
    pub last_raiser: Option<Name>,
    pub fault: Option<Fault>,
}

impl State {
    pub(crate) fn new(game: &Game, phase: Phase) -> Self {
        Self {
            tick: Tick(0),
            phase,
            scene: game.start.clone(),
            entities: Entities::default(),
            left_scenes: Arc::default(),
            vars: game.vars.values().cloned().collect(),
            controls: Controls::default(),
            claims: InputClaim::ranked(game.registry()),
            random: Pcg32::new(Name::hash_of("gamewright"), 0),
            ids_made: 0,
            rows: Rows::default(),
            player_side: PlayerSide::default(),
            passing: Passing::default(),
            trace: None,
        }
    }

    /// The game tick that is being stepped, or was stepped last: what the world has lived through.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The clock of views. It is the game's, but also goes on while a line waits for the player.
    pub fn view_tick(&self) -> Tick {
        Tick(self.tick.0.saturating_add(self.player_side.waited))
    }

    /// The player's side, which only a pacer, a view or a tool can see.
    pub fn player_side(&self) -> &PlayerSide {
        &self.player_side
    }

    /// The player's side, for a pacer to keep its rows in.
    pub fn player_side_mut(&mut self) -> &mut PlayerSide {
        &mut self.player_side
    }

    /// Whether the last played tick went unseen, as a skip does, so that views begin afresh.
    pub fn is_cut(&self) -> bool {
        self.passing.is_cut
    }

    /// Whether play has begun.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Leaves the title.
    pub fn begin_play(&mut self) {
        self.phase = Phase::Play;
    }

    /// Ends play.
    pub fn begin_credits(&mut self) {
        self.phase = Phase::Credits;
    }

    /// Forgets the game so far, and shows the title. The clocks go on, and what is held stays held.
    pub fn return_to_title(&mut self, game: &Game) {
        let (passing, player_side) =
            (mem::take(&mut self.passing), mem::take(&mut self.player_side));
        *self = Self { tick: self.tick, passing, player_side, ..Self::new(game, Phase::Title) };
    }

    /// The id of the present scene.
    #[inline]
    pub fn scene(&self) -> &Name {
        &self.scene
    }

    /// Makes `scene` the present one, as it was left. Says whether this is the first visit.
    pub fn enter(&mut self, scene: Name) -> bool {
        let left = mem::replace(&mut self.scene, scene);
        let left_scenes = Arc::make_mut(&mut self.left_scenes);
        left_scenes.insert(left, Arc::new(mem::take(&mut self.entities)));
        let kept = left_scenes.remove(&self.scene);
        kept.map(|entities| self.entities = Arc::unwrap_or_clone(entities)).is_none()
    }

    /// The ids of the scenes that have been visited, the present one last.
    pub fn visited_scenes(&self) -> impl Iterator<Item = &Name> {
        self.left_scenes.keys().chain([&self.scene])
    }

    /// The entities of `scene` as it is or was left, unless it has not been visited.
    pub fn entities_of(&self, scene: &Name) -> Option<&Entities> {
        let left = || self.left_scenes.get(scene).map(|entities| &**entities);
        (*scene == self.scene).then_some(&self.entities).or_else(left)
    }

    /// The present scene's entities.
    #[inline]
    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    /// The present scene's entities.
    #[inline]
    pub fn entities_mut(&mut self) -> &mut Entities {
        &mut self.entities
    }

    /// Adds `entity` to the present scene, unless its id is alive or the scene is full. Says whether it did.
    pub fn add_entity(&mut self, entity: Entity) -> bool {
        let fits =
            self.entities.iter().len() < Entities::MAX && self.entities.get(entity.id()).is_none();
        if fits {
            self.entities.insert(entity);
        }
        fits
    }

    /// Takes the entity `id` out of the present scene.
    pub fn remove_entity(&mut self, id: &Name) -> Option<Entity> {
        self.entities.remove(id)
    }

    /// An entity id that has never been used, such as `bat#3`.
    pub fn make_id(&mut self, stem: &str) -> Name {
        self.ids_made = self.ids_made.wrapping_add(1);
        let id = Name::new(&format!("{stem}#{}", self.ids_made));
        self.note_about(Usage::Read, FactKind::ENTITY, &id);
        if self.entities.get(&id).is_some() {
            self.note_gap(|| format!("there is no bound on how many of arch.{stem} are spawned"));
        }
        id
    }

    /// The value of a var.
    #[inline]
    pub fn var(&self, var: Var) -> Option<&Value> {
        self.note_var(Usage::Read, var);
        self.vars.get(var.0)
    }

    /// Sets a var to a value of its type.
    pub fn set_var(&mut self, var: Var, value: Value) {
        self.note_var(Usage::Write, var);
        if let Some(old) = self.vars.get_mut(var.0).filter(|old| old.type_of() == value.type_of()) {
            *old = value;
        }
    }

    /// This tick's input. It has no presses if a [claim](InputClaim) owns them.
    #[inline]
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// This tick's input, to [spend](Controls::spend_presses) its presses.
    pub fn controls_mut(&mut self) -> &mut Controls {
        &mut self.controls
    }

    /// The next number of the game's one generator, from 0 up to but not including 1.
    pub fn random(&mut self) -> f64 {
        self.note_gap(|| "a kit draws a random number".into());
        f64::from(self.random.next_u32()) / (1_u64 << u32::BITS) as f64
    }

    /// A number from 0 up to but not including 1, for an expression, which cannot turn the generator.
    ///
    /// It is another for each `place`, on each tick, and after each action.
    pub fn chance(&self, place: u64) -> f64 {
        self.note_gap(|| "an expression draws a random number".into());
        let seed =
            [self.random.clone().next_u64(), self.tick.0, self.passing.actions_done.into(), place];
        let hash = xxh3_64(seed.map(u64::to_le_bytes).as_flattened());
        f64::from(hash as u32) / (1_u64 << u32::BITS) as f64
    }

    /// A kit's row, if it has been used.
    #[inline]
    pub fn row<R: Row>(&self) -> Option<&R> {
        self.rows.get()
    }

    /// A kit's row, which begins as its default.
    #[inline]
    pub fn row_mut<R: Row>(&mut self) -> &mut R {
        self.rows.get_or_default()
    }

    /// A kit's row and the present scene's entities, to change together.
    #[inline]
    pub fn row_and_entities_mut<R: Row>(&mut self) -> (&mut R, &mut Entities) {
        (self.rows.get_or_default(), &mut self.entities)
    }

    /// Raises an event.
    #[inline]
    pub fn raise(&mut self, event: Event) {
        self.passing.events.push(event);
    }

    /// For a system, this game tick's events so far, in the order raised. For a view, those of the
    /// last played tick, or none if that was [cut](Self::is_cut).
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.passing.events[self.passing.first..]
    }

    /// The rule or Timeline whose actions last raised an event on this tick.
    pub fn last_raiser(&self) -> Option<&Name> {
        self.passing.last_raiser.as_ref()
    }

    /// Stops the game. The first reason given is the one reported.
    pub fn fail(&mut self, message: String) {
        self.passing.fault.get_or_insert(Fault { tick: self.tick, message });
    }

    /// Whether the game has been stopped.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.passing.fault.is_some()
    }
}
