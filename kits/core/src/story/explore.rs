//! What has the player's attention, as `gw explore` sees it, and the beginning and end of a move.

use gw_sim::{Digest, Fact, FactKind, Game, InputClaim, Name, Phase, Registry, State};

use crate::story::speech::Speech;
use crate::story::timeline::{self, QUESTION_CLAIM};
use crate::story::{dialogue, ending, screen};
use crate::world::control::has_control;
use crate::world::explore::moves::{Errand, Move, Site};
use crate::world::explore::{self, Clocks, Exploring, FactList, HOLD, RegisterExplore};
use crate::world::projectile::{
    PROJECTILE_ENDED, PROJECTILE_FIRED, PROJECTILE_HIT, PROJECTILE_REFLECTED,
};
use crate::world::region;

/// Has no value, and is [shown](gw_sim::Usage::Show) for a Dialogue's line, which is its `part`.
pub const LINE: FactKind = FactKind::new("line");

pub(crate) fn register(kit: &mut Registry) {
    const UNRAISED: &[gw_sim::EventKey] = &[
        PROJECTILE_FIRED.key(),
        PROJECTILE_HIT.key(),
        PROJECTILE_ENDED.key(),
        PROJECTILE_REFLECTED.key(),
    ];
    kit.explorable(UNRAISED);
    kit.facts(HOLD, list_hold, copy_hold).offering(answers);
}

/// The steps of trying a move, for `gw explore` to take in order.
pub struct Attempt;

impl Attempt {
    /// Comes once, before a game's first tick.
    pub fn begin_game(game: &Game, state: &mut State) {
        explore::entities::populate(game, state);
        crate::story::machine::explore::begin_quiet_ones(game, state);
    }

    /// Puts the player's feet `at`, with those who follow.
    pub fn put_player(game: &Game, state: &mut State, at: glam::Vec3) {
        explore::entities::put_player(game, state, at);
    }

    /// Says that the move can be made only from just where the player is.
    pub fn pin_player(state: &mut State) {
        state.row_mut::<Exploring>().is_placed = true;
    }

    /// Comes when facts have been copied into `state`. It brings in line what follows from them.
    pub fn prepare(game: &Game, state: &mut State) {
        explore::settle(game, state);
        if !Self::is_held(state) {
            region::assume_entered(game, state, None);
        }
    }

    /// Whether the game will go on by itself, though no event may tell of that.
    pub fn is_under_way(state: &State) -> bool {
        let awaits_player = state.phase() != Phase::Play
            || state.is_top_claim(&QUESTION_CLAIM)
            || state.is_top_claim(&screen::SCREEN_CLAIM)
            || dialogue::explore::is_asking(state);
        !awaits_player && (!has_control(state) || timeline::explore::is_awaited(state))
    }

    /// Lets time pass for every run, since whatever holds the player may be waiting for one.
    pub fn start_all_clocks(state: &mut State) {
        timeline::explore::start_all_clocks(state);
    }

    /// Comes after each tick. Once the player has control, only the run that is awaited has time pass.
    pub fn after_tick(state: &mut State) {
        state.row_mut::<Exploring>().is_staged = timeline::is_watching(state);
        if has_control(state) && state.row::<Exploring>().is_some_and(|it| it.clocks == Clocks::All)
        {
            state.row_mut::<Exploring>().clocks = Clocks::None;
        }
    }

    /// Comes when all is at rest.
    pub fn end(state: &mut State) {
        let is_held = Self::is_held(state);
        let exploring = state.row_mut::<Exploring>();
        (exploring.answer, exploring.clocks, exploring.is_placed) = (None, Clocks::None, false);
        exploring.is_staged = false;
        exploring.beside.take_if(|_| !is_held);
    }

    /// Whether the player must answer something before going on, or can do no more.
    pub fn is_held(state: &State) -> bool {
        !has_control(state) || state.is_top_claim(&QUESTION_CLAIM)
    }
}

fn list_hold(game: &Game, state: &State, list: &mut FactList<'_>) {
    if !Attempt::is_held(state) {
        return;
    }
    let offered = Speech::of(game, state).and_then(|it| Some(it.choices()?.ids.clone()));
    let what = [
        timeline::explore::hold_digest(state),
        dialogue::explore::digest(state),
        screen::explore::digest(state),
    ];
    // A Screen can be opened anywhere, and nobody moves meanwhile.
    let regions = if screen::stack(state).is_empty() { region::entered(state) } else { &[] };
    let is_over = state.phase() != Phase::Play;
    let hold = (!is_over).then_some((what, offered, Exploring::beside(state), regions));
    list(HOLD.whole(), Digest::of(hold));
}

fn copy_hold(game: &Game, _: &Fact, from: &State, to: &mut State) {
    timeline::explore::copy_hold(from, to);
    dialogue::explore::copy(from, to);
    screen::explore::copy(from, to);
    ending::copy(from, to);
    to.row_mut::<Exploring>().beside = Exploring::beside(from).cloned();
    let regions = screen::stack(from).is_empty().then(|| region::entered(from));
    region::assume_entered(game, to, regions);
}

fn answers(game: &Game, _: &Fact, state: &State) -> Vec<Move> {
    if state.is_top_claim(&screen::SCREEN_CLAIM) {
        return screen::explore::moves(game, state);
    }
    let asked = Speech::of(game, state).and_then(|it| Some((it.choices()?.clone(), it.who)));
    let Some((answers, who)) = asked else {
        return Vec::new();
    };
    let to_whom = Exploring::beside(state).or(who.as_ref()).map(|id| format!(" to `{id}`"));
    let answer = |(id, text): (Name, String)| {
        let words = format!("answering \"{text}\"{}", to_whom.as_deref().unwrap_or_default());
        let errand = Errand::Choose(id.clone());
        let act = move |_: &Game, state: &mut State| {
            state.row_mut::<Exploring>().answer = Some(id.clone());
            Some(())
        };
        Move::new(words, Site::Anywhere, act).by(errand)
    };
    answers.ids.into_iter().zip(answers.texts).map(answer).collect()
}

/// The answer that `gw explore` gives to the question that holds `claim`.
pub(crate) fn take_answer(state: &mut State, claim: &InputClaim) -> Option<Name> {
    // A question's claim is not open while its own run is being stepped.
    let is_its =
        claim.priority() != QUESTION_CLAIM.priority() || !dialogue::explore::is_asking(state);
    state.row_mut::<Exploring>().answer.take_if(|_| is_its)
}
