//! What a kit tells `gw explore`: which facts its state has, and which whole moves the player can make.
//!
//! While a move is tried, [`Stage::Play`] is left out and no clock runs but a cutscene's. All else
//! is the real game.

pub(crate) mod entities;
pub(crate) mod moves;
pub(crate) mod survey;
mod walking;

use std::collections::BTreeSet;

use gw_sim::{Digest, Entity, EventKey, Fact, FactKind, FactRef, Game, Name, PlainRow, Registry};
use gw_sim::{Stage, State};
use serde::{Deserialize, Serialize};

use crate::world::flow::TICK;
use crate::world::hooks;
use crate::world::scene::Scene;
use moves::Move;

/// Where an entity is. A move may set it without regard to what it was.
pub const POSITION: FactKind = FactKind::new("position");
/// Whether the player stands within a region's bounds.
pub const AREA: FactKind = FactKind::new("area");
/// What has the player's input, if play has not: a question, a Screen or the credits.
pub const HOLD: FactKind = FactKind::new("hold");

/// Has no value, and is written whenever the player goes anywhere.
pub const WALKED: FactKind = FactKind::new("walked");
/// Has no value, and is written whenever any entity does.
pub const MOVED: FactKind = FactKind::new("moved");

/// Has no value, and is [guessed](gw_sim::Usage::Guess) for the player's distance from its `part`.
pub const NEARNESS: FactKind = FactKind::new("nearness");

/// Has no value, and is read for the [`POSITION`] of its `id` where that matters only if it is near its `part`.
pub const CROWDING: FactKind = FactKind::new("crowding");

/// Is given each fact that a state has, with its value.
pub type FactList<'a> = dyn FnMut(FactRef<'_>, Digest) + 'a;

/// How a kind of fact is found in a state, and put into one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct FactSource {
    /// Which kind.
    pub kind: FactKind,
    /// Lists each that a state has.
    pub list: fn(&Game, &State, &mut FactList<'_>),
    /// Gives a fact, in the second state, the value that it has in the first.
    pub copy: fn(&Game, &Fact, &State, &mut State),
    /// The moves that can be made while a fact has the value that it has in a state.
    pub moves: fn(&Game, &Fact, &State) -> Vec<Move>,
}

impl FactSource {
    /// Sets [`moves`](Self::moves), of which there are otherwise none.
    pub fn offering(&mut self, moves: fn(&Game, &Fact, &State) -> Vec<Move>) {
        self.moves = moves;
    }
}

/// Gives the moves that an entity of a scene lets the player make. It is asked about the player too.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct MoveSource(pub fn(&Game, &Scene, &Entity) -> Vec<Move>);

struct Explorable(&'static [EventKey]);

/// Lets `gw explore` search the games that use a kit.
pub trait RegisterExplore {
    /// Says that the kit's facts and moves cover all that it does, but for raising the events `except`.
    /// A game is never proved if one of its kits has not said so, or if its story hears one of those.
    fn explorable(&mut self, except: &'static [EventKey]);

    /// Adds a kind of fact. Kinds are copied in the order registered.
    fn facts(
        &mut self,
        kind: FactKind,
        list: fn(&Game, &State, &mut FactList<'_>),
        copy: fn(&Game, &Fact, &State, &mut State),
    ) -> &mut FactSource;

    /// Adds a [`MoveSource`].
    fn moves(&mut self, offer: fn(&Game, &Scene, &Entity) -> Vec<Move>);
}

impl RegisterExplore for Registry {
    fn explorable(&mut self, except: &'static [EventKey]) {
        self.add(Explorable(except));
    }

    fn facts(
        &mut self,
        kind: FactKind,
        list: fn(&Game, &State, &mut FactList<'_>),
        copy: fn(&Game, &Fact, &State, &mut State),
    ) -> &mut FactSource {
        self.add(FactSource { kind, list, copy, moves: |_, _, _| Vec::new() })
    }

    fn moves(&mut self, offer: fn(&Game, &Scene, &Entity) -> Vec<Move>) {
        self.add(MoveSource(offer));
    }
}

pub(crate) fn register(kit: &mut Registry) {
    kit.system(Stage::AfterPlay, settle).when(State::is_explored);
    entities::register(kit);
    kit.moves(moves::of_core);
}

/// Has the scene's kit finish what its own ticks would.
pub(crate) fn settle(game: &Game, state: &mut State) {
    if state.phase() == gw_sim::Phase::Play {
        hooks::of(game, state).settle(game, state);
    }
}

/// Whether nothing has happened on this tick but the tick itself.
pub fn is_quiet(state: &State) -> bool {
    state.events().iter().all(|event| event.is(&TICK))
}

/// The id of a document that hears events of the kind `key`, and can change the state.
fn hearer(game: &Game, key: EventKey) -> Option<&Name> {
    const STORY: [&str; 5] = ["rules.", "sm.", "tl.", "dlg.", "screen."];
    game.hearers_of(key).iter().find(|id| STORY.iter().any(|prefix| id.starts_with(prefix)))
}

/// Whether a rule, a state machine, a Timeline, a Dialogue or a Screen hears events of the kind `key`.
pub fn is_heard(game: &Game, key: EventKey) -> bool {
    hearer(game, key).is_some()
}

/// In words, each thing in `game` that its kits give no facts or moves for.
pub fn unexplorable(game: &Game) -> Vec<String> {
    let explorable = game.registry().all::<Explorable>();
    let silent =
        game.registry().acting_kits().filter(|kit| explorable.iter().all(|it| it.kit != *kit));
    let kits = BTreeSet::from_iter(silent).into_iter();
    let events = explorable.iter().flat_map(|entry| entry.item.0).filter_map(|&key| {
        let (hearer, event) = hearer(game, key).zip(game.event_type(key))?;
        Some(format!("{hearer} hears {}, which no move raises", event.name))
    });
    kits.map(|kit| format!("{kit} does not say what its state and its moves are"))
        .chain(events)
        .collect()
}

/// How the move that is being tried was set up. Only a state that is being explored has it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exploring {
    /// The entity or place that the player has gone up to. All others count as far away.
    pub beside: Option<Name>,
    /// Whether the move can be made only from where the player stands, so that rules may read that.
    pub is_placed: bool,
    /// Whether a cutscene is playing, in which the player is just where it says.
    pub is_staged: bool,
    /// The answer that the player is about to give.
    pub answer: Option<Name>,
    pub clocks: Clocks,
    /// The scenes whose entities are there already, but have yet to raise `entity.spawned`.
    pub unvisited: BTreeSet<Name>,
}

/// Which runs have time pass, besides cutscenes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Clocks {
    #[default]
    None,
    /// That of this Timeline and `self`, until its next step.
    One(Name, Option<Name>),
    All,
}

impl PlainRow for Exploring {
    const NAME: &str = "exploring";
}

impl Exploring {
    pub fn beside(state: &State) -> Option<&Name> {
        state.row::<Self>()?.beside.as_ref()
    }
}

/// What `work` gives with `scene` as the present one. Nobody travels.
pub(crate) fn in_scene<T>(
    state: &mut State,
    scene: &Name,
    work: impl FnOnce(&mut State) -> T,
) -> T {
    let present = state.scene().clone();
    if present == *scene {
        return work(state);
    }
    state.enter(scene.clone());
    let done = work(state);
    state.enter(present);
    done
}

/// Has `to` hold the fact's id just if `from` does.
pub fn copy_member(fact: &Fact, from: &BTreeSet<Name>, to: &mut BTreeSet<Name>) {
    let Some(id) = &fact.id else { return };
    to.remove(id);
    to.extend(from.get(id).cloned());
}
