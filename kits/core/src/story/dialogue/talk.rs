//! The open Dialogue.

use std::collections::VecDeque;

use gw_sim::{
    Cause, Env, Event, EventKey, Game, HashedMap, Id, InputAction, InputActions, InputClaim, Name,
    State, Tick, Unfinished, Value,
};
use serde::{Deserialize, Serialize};

use super::document::{Dialogue, Line, Next};
use super::{CHOSEN, DIALOGUE_DONE, DIALOGUE_STARTED};
use crate::story::choice::Chooser;
use crate::story::speech::Speech;
use crate::story::timeline::MESSAGE;
use crate::world::control::INTERACT;

/// Lines without words can loop. After this many in one tick the rest wait, and so the tick ends.
const MAX_LINES_PER_TICK: usize = 256;
/// How many Dialogues may wait for their turn.
const MAX_WAITING: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Talking {
    pub talk: Option<Talk>,
    /// The Dialogue and `self` of `talk` while that is out being stepped: its own actions must find it open.
    stepping: Option<(Id<Dialogue>, Option<Name>)>,
    /// Those that met an open one.
    pub waiting: VecDeque<Talk>,
}

#[derive(Clone)]
pub(super) struct Talk {
    pub dialogue: Id<Dialogue>,
    pub cause: Cause,
    pub opened: Tick,
    pub line: Name,
    pub at: Beat,
    /// The order of its lines, if a patch has changed that since it opened. Otherwise it is empty.
    pub order: Vec<Name>,
}

/// How far a line has got.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Beat {
    Reached,
    Acting { next: usize },
    Typing { since: Tick },
    Waiting { since: Tick, chooser: Option<Chooser> },
    Answered { choice: Name, next: usize },
}

/// An open Dialogue's claim on the input, at priority 300.
pub const DIALOGUE_CLAIM: InputClaim = InputClaim::new("dialogue", 300, is_talking);

/// Whether a Dialogue is open.
pub fn is_talking(state: &State) -> bool {
    state
        .row::<Talking>()
        .is_some_and(|talking| talking.talk.is_some() || talking.stepping.is_some())
}

/// When the open Dialogue began, and who is in it: its `self`, and everyone who has a line.
pub(crate) fn company<'a>(
    game: &'a Game,
    state: &'a State,
) -> Option<(Tick, impl Iterator<Item = &'a Name>)> {
    let Talk { dialogue, cause, opened, .. } = state.row::<Talking>()?.talk.as_ref()?;
    let speakers = game.get(dialogue)?.speakers.iter().filter_map(|who| who.id(state, cause));
    Some((*opened, cause.this.iter().chain(speakers)))
}

pub(super) struct Openers(HashedMap<EventKey, Vec<Id<Dialogue>>>);

impl Openers {
    pub fn index(game: &Game) -> Self {
        Self(crate::story::by_event(game.all::<Dialogue>().map(|(id, dialogue)| (dialogue.on, id))))
    }
}

fn opened_by(game: &Game, kind: EventKey) -> Option<&Vec<Id<Dialogue>>> {
    game.index::<Openers>()?.0.get(&kind)
}

pub(super) fn is_opener(game: &Game, kind: EventKey) -> bool {
    opened_by(game, kind).is_some()
}

/// Of several that would open, the first by id does.
pub(super) fn hear_opener(game: &Game, state: &mut State, event: &Event) {
    let holds = |id: &&Id<Dialogue>| {
        game.get(id).is_some_and(|dialogue| dialogue.condition.holds(game, state, event))
    };
    if let Some(id) = opened_by(game, event.key()).into_iter().flatten().find(holds) {
        open(game, state, id, event);
    }
}

/// Opens a Dialogue, or has it wait its turn. It does neither if it is open or waiting for that `self`.
pub(super) fn open(game: &Game, state: &mut State, id: &Id<Dialogue>, cause: &Cause) -> Option<()> {
    let dialogue = game.get(id)?;
    let (line, cause) = (dialogue.lines.first()?.0.clone(), cause.keeping(&dialogue.fields_read));
    let talk = Talk {
        dialogue: id.clone(),
        cause,
        opened: Tick(0),
        line,
        at: Beat::Reached,
        order: Vec::new(),
    };
    if !is_talking(state) {
        begin(talk, state);
        return Some(());
    }
    let Talking { talk: open, stepping, waiting, .. } = state.row_mut();
    let others = open.iter().chain(&*waiting).map(|other| (&other.dialogue, &other.cause.this));
    let mut others = others.chain(stepping.iter().map(|(id, this)| (id, this)));
    if !others.any(|other| other == (id, &talk.cause.this)) {
        waiting.push_back(talk);
    }
    if waiting.len() > MAX_WAITING {
        state.fail(format!("over {MAX_WAITING} Dialogues are waiting to open, the last {id}"));
    }
    Some(())
}

fn begin(talk: Talk, state: &mut State) {
    let started = DIALOGUE_STARTED.with((talk.dialogue.name().clone(),));
    state.raise(started.about(talk.cause.this.clone()));
    state.row_mut::<Talking>().talk = Some(Talk { opened: state.tick(), ..talk });
}

pub(super) fn step(game: &Game, state: &mut State) {
    let talking = state.row_mut::<Talking>();
    let Some(talk) = talking.talk.take() else { return };
    talking.stepping = Some((talk.dialogue.clone(), talk.cause.this.clone()));
    let talk = go_on(talk, game, state);
    let talking = state.row_mut::<Talking>();
    (talking.talk, talking.stepping) = (talk, None);
    if talking.talk.is_none()
        && let Some(next) = talking.waiting.pop_front()
    {
        begin(next, state);
    }
}

/// Takes `talk` through this tick, and gives it back unless it has ended.
fn go_on(mut talk: Talk, game: &Game, state: &mut State) -> Option<Talk> {
    let lines = game.get(&talk.dialogue).map(|dialogue| &dialogue.lines);
    for _ in 0..MAX_LINES_PER_TICK {
        let next = match lines.and_then(|lines| lines.get_full(&talk.line)) {
            Some((index, _, line)) => match talk.advance(line, game, state) {
                None => break,
                Some(Next::Onward) if !talk.order.is_empty() => {
                    talk.order.iter().skip_while(|&id| *id != talk.line).nth(1).cloned()
                }
                Some(Next::Onward) => {
                    lines.and_then(|lines| lines.get_index(index + 1)).map(|(id, _)| id.clone())
                }
                Some(Next::Line(id)) => Some(id),
                Some(Next::End) => None,
            },
            None => None,
        };
        let Some(line) = next else {
            state.raise(DIALOGUE_DONE.with((talk.dialogue.name().clone(),)).about(talk.cause.this));
            return None;
        };
        (talk.line, talk.at) = (line, Beat::Reached);
    }
    Some(talk)
}

impl Talk {
    /// Takes the present line as far as it can go on this tick. Once it is over, says what comes next.
    fn advance(&mut self, line: &Line, game: &Game, state: &mut State) -> Option<Next> {
        let (cause, now) = (&self.cause, state.tick());
        loop {
            self.at = match &mut self.at {
                Beat::Reached if line.when.holds(game, state, cause) => Beat::Acting { next: 0 },
                Beat::Reached => return Some(Next::Onward),
                Beat::Acting { next } => {
                    line.actions
                        .perform(*next, game, state, cause)
                        .map_err(|Unfinished(at)| *next = at)
                        .ok()?;
                    if line.text.is_none() && line.choices.is_empty() {
                        return Some(line.next.clone());
                    }
                    let env = Env::new(game, state, cause);
                    let words = line.text.as_ref().map(|text| text.read(env).text.clone());
                    let fields = [words.or_else(|| Some("".into())), speaker(line, state, cause)];
                    state.raise(
                        Event::new(MESSAGE.key(), fields.map(|field| field.map(Value::Text)))
                            .about(cause.this.clone()),
                    );
                    Beat::Typing { since: now }
                }
                &mut Beat::Typing { since } => {
                    let env = Env::new(game, state, cause);
                    let length = line.text.as_ref().map_or(0, |text| text.read(env).typing_time.0);
                    let is_typed = now.since(since).0.saturating_add(1) >= length;
                    if !take_press(state) && !is_typed {
                        return None;
                    }
                    let choices = line.choices.iter().map(|reply| &reply.choice);
                    Beat::Waiting {
                        since,
                        chooser: Chooser::offer(choices, Env::new(game, state, cause)),
                    }
                }
                Beat::Waiting { chooser: None, .. } => {
                    return take_press(state).then(|| line.next.clone());
                }
                Beat::Waiting { chooser: Some(chooser), .. } => {
                    let choice = chooser.step(state, &DIALOGUE_CLAIM)?.clone();
                    state.raise(
                        CHOSEN
                            .with((self.dialogue.name().clone(), self.line.clone(), choice.clone()))
                            .about(cause.this.clone()),
                    );
                    Beat::Answered { choice, next: 0 }
                }
                Beat::Answered { choice, next } => {
                    let reply = line.choices.iter().find(|reply| reply.choice.id == *choice);
                    if let Some(reply) = reply {
                        reply
                            .actions
                            .perform(*next, game, state, cause)
                            .map_err(|Unfinished(at)| *next = at)
                            .ok()?;
                    }
                    return Some(
                        reply.and_then(|reply| reply.next.as_ref()).unwrap_or(&line.next).clone(),
                    );
                }
            };
        }
    }
}

/// Whether the player has pressed on. If so, that press does nothing else.
fn take_press(state: &mut State) -> bool {
    const PRESS_ON: InputActions = InputActions::of(&[InputAction::CONFIRM, INTERACT]);
    !state.take_presses(&DIALOGUE_CLAIM, PRESS_ON).is_empty()
}

fn speaker(line: &Line, state: &State, cause: &Cause) -> Option<Name> {
    line.who.as_ref()?.id(state, cause).cloned()
}

/// What the open Dialogue shows.
pub(crate) fn speech(game: &Game, state: &State) -> Option<Speech> {
    let Talk { dialogue, cause, line, at, .. } = state.row::<Talking>()?.talk.as_ref()?;
    let line = game.get(dialogue)?.lines.get(line)?;
    let (Beat::Typing { since } | Beat::Waiting { since, .. }) = at else { return None };
    let env = Env::new(game, state, cause);
    let words = line.text.as_ref().map_or_else(|| Name::new("").into(), |text| text.now(env));
    let mut speech = Speech::new(words, speaker(line, state, cause), *since);
    match at {
        Beat::Waiting { chooser: Some(chooser), .. } => {
            let choices = line.choices.iter().map(|reply| &reply.choice);
            speech.answers = Some(chooser.answers(choices, |it| it.text.now(env)));
        }
        Beat::Waiting { .. } => speech.awaits_press = true,
        _ => speech = speech.typed(state.tick()),
    }
    speech.is_dialogue = true;
    Some(speech)
}
