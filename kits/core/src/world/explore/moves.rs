//! Whole moves: what a player does between one quiet moment and the next.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use gw_sim::{Entity, Event, FactKind, Game, InputAction, Name, State, Usage};

use super::{Exploring, NEARNESS, is_heard};
use crate::world::control::INTERACT;
use crate::world::flow::about;
use crate::world::input::HELD;
use crate::world::interact::{USE_REACH_M, USED};
use crate::world::scene::Scene;

/// Begins a move. `None` means that it cannot be made just now.
pub type Act = Arc<dyn Fn(&Game, &mut State) -> Option<()> + Send + Sync>;

/// Something that the player can do. Its effects are whatever the game makes of its [`Act`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Move {
    /// What it is, as in ``using `lever` ``.
    pub words: String,
    /// Where the player must be.
    pub site: Site,
    /// How a tour does it.
    pub errand: Errand,
    /// An action that is pressed as it begins.
    pub press: Option<InputAction>,
    /// It is left out until some other move has read the fact of this kind, since it differs from that one in nothing else.
    pub awaits: Option<FactKind>,
    /// It must [note](State::note) each fact that it goes by.
    pub act: Act,
}

/// Where a move can be made, in relation to the entity that offers it.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Site {
    /// Anywhere in the scene.
    Anywhere,
    /// Within this many metres, with no wall between.
    Near(f32),
    /// At the offset `stand`, with no other entity in the way there or at the offset `clear`.
    Behind {
        /// Where the player stands.
        stand: Vec3,
        /// Where the entity goes.
        clear: Vec3,
    },
    /// On the line between these two offsets.
    Between([Vec3; 2]),
    /// Wherever the map can defeat the player.
    Hazard,
}

/// The steps of a tour that make a move.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// No bot can.
    None,
    /// Go to the site, and make the move's [`press`](Move::press) if it has one.
    Go,
    /// Go right up to the entity.
    Touch,
    /// Stand just at the site.
    Stand,
    /// Strike the entity.
    Strike,
    /// Push the entity this way, as `[x, z]`.
    Push(Vec2),
    /// Give the answer, or press the Screen's button, with this id.
    Choose(Name),
    /// Click the HUD's button with this id.
    Click(Name),
    /// Wait until the fact that offers it changes.
    Wait,
    /// Stand at the site until defeated, or jump into the hazard there.
    Fall,
}

impl Move {
    /// One that no bot can make.
    pub fn new(
        words: impl Into<String>,
        site: Site,
        act: impl Fn(&Game, &mut State) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            words: words.into(),
            site,
            errand: Errand::None,
            press: None,
            awaits: None,
            act: Arc::new(act),
        }
    }

    /// One that only raises `event`, unless no part of the story hears that.
    pub fn raising(game: &Game, site: Site, event: Event) -> Option<Self> {
        let name = &game.event_type(event.key()).filter(|_| is_heard(game, event.key()))?.name;
        let words = format!("{name} of `{}`", event.this.as_deref().unwrap_or_default());
        Some(Self::new(words, site, move |_, state| {
            state.raise(event.clone());
            Some(())
        }))
    }

    /// Sets [`errand`](Self::errand).
    #[must_use]
    pub fn by(self, errand: Errand) -> Self {
        Self { errand, ..self }
    }

    /// Sets [`press`](Self::press).
    #[must_use]
    pub fn pressing(self, action: InputAction) -> Self {
        Self { press: Some(action), ..self }
    }

    /// Going up to the entity or place `near`, or with `None` away from all, so that whatever waits
    /// on the player's distance can act.
    pub fn approaching(near: Option<Name>) -> Self {
        let (words, site, errand) = match &near {
            Some(name) => (format!("going up to `{name}`"), Site::Near(USE_REACH_M), Errand::Touch),
            None => ("keeping away".into(), Site::Anywhere, Errand::None),
        };
        let act = move |_: &Game, state: &mut State| {
            state.row_mut::<Exploring>().beside = near.clone();
            state.note(Usage::Write, || NEARNESS.whole());
            state.trust_guesses();
            Some(())
        };
        Self::new(words, site, act).by(errand)
    }
}

pub(super) fn of_core(game: &Game, _: &Scene, entity: &Entity) -> Vec<Move> {
    let (mut moves, id) = (Vec::new(), entity.id().clone());
    if entity.is_player() {
        let actions =
            game.input_actions().filter(|&(action, _)| game.read_actions().contains(action));
        moves.extend(actions.map(|action| press(action, None)));
    } else if game.get(entity.arch()).is_some_and(|arch| arch.usable) {
        let words = format!("using `{id}`");
        let act = move |_: &Game, state: &mut State| {
            let player = state.entities().player()?.id().clone();
            let used = about(&USED, state.entities().get(&id)?).towards(player);
            state.raise(used);
            state.row_mut::<Exploring>().beside = Some(id.clone());
            Some(())
        };
        moves
            .push(Move::new(words, Site::Near(USE_REACH_M), act).by(Errand::Go).pressing(INTERACT));
    }
    moves
}

/// A press of an input action, anywhere or else `beside` an entity.
pub(crate) fn press((action, name): (InputAction, &str), beside: Option<Name>) -> Move {
    let (words, site) = match &beside {
        Some(id) => (format!("pressing `{name}` beside `{id}`"), Site::Near(USE_REACH_M)),
        None => (format!("pressing `{name}`"), Site::Anywhere),
    };
    let act = move |_: &Game, state: &mut State| {
        state.row_mut::<Exploring>().beside = beside.clone();
        state.note(Usage::Write, || HELD.whole());
        Some(())
    };
    Move::new(words, site, act).by(Errand::Go).pressing(action)
}
