//! The open Dialogue.

use std::collections::{BTreeMap, VecDeque};

use gw_sim::{Cause, Env, Event, EventKey, Filling, Game, HashedMap, Id, InputAction};
use gw_sim::{InputActions, InputClaim, Name, State, Tick, Unfinished, Usage, Value};
use serde::{Deserialize, Serialize};

use super::document::{Dialogue, Line};
use super::flow::{Detour, Next};
use super::showing::words;
use super::{CHOSEN, DIALOGUE_DONE, DIALOGUE_STARTED};
use crate::story::choice::Chooser;
use crate::story::explore::LINE;
use crate::story::reading::HURRY_LINE;
use crate::story::screen;
use crate::story::seen::{OPENED, Seen};
use crate::story::timeline::{MESSAGE, Timeline, is_running};
use crate::story::yarn::ReadThrough;
use crate::world::control::INTERACT;

/// The actions that go on from a line.
pub(crate) const PRESS_ON: InputActions = InputActions::of(&[InputAction::CONFIRM, INTERACT]);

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
    /// The one that opened.
    pub dialogue: Id<Dialogue>,
    /// The one that `line` is in, if a jump or a detour has led to another.
    pub within: Option<Id<Dialogue>>,
    pub detours: Vec<Detour>,
    pub cause: Cause,
    pub opened: Tick,
    pub line: Name,
    pub at: Beat,
    pub fillings: Fillings,
    /// The order of its lines, if a patch has changed that since it opened. Otherwise it is empty.
    pub order: Vec<Name>,
}

/// The values of a line and, by id, of its choices, if its Dialogue keeps them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fillings {
    pub text: Option<Filling>,
    pub choices: BTreeMap<Name, Filling>,
}

impl Fillings {
    fn of(line: &Line, env: Env<'_>) -> Self {
        let choices = line.choices.iter().flat_map(|reply| reply.choice.fill(env)).collect();
        Self { text: line.text.as_ref().and_then(|text| text.fill(env)), choices }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// How far a line has got.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Beat {
    #[default]
    Reached,
    Acting {
        next: usize,
    },
    /// Its words have just appeared. Its choices wait a tick, for rules to hear of that and of its actions.
    #[serde(alias = "typing")]
    Told {
        since: Tick,
    },
    Waiting {
        since: Tick,
        chooser: Option<Chooser>,
    },
    Answered {
        choice: Name,
        next: usize,
    },
    /// It waits for the Timeline that it has made a detour to.
    Calling {
        timeline: Id<Timeline>,
    },
}

/// An open Dialogue's claim on the input, at priority 300.
pub const DIALOGUE_CLAIM: InputClaim = InputClaim::new("dialogue", 300, hears_presses);

/// While it waits for a Timeline the player still has no control, but can skip or answer that.
pub(super) const DETOUR_CLAIM: InputClaim = InputClaim::new("detour", 50, is_talking);

fn hears_presses(state: &State) -> bool {
    let talk = state.row::<Talking>().and_then(|talking| talking.talk.as_ref());
    let waits =
        |talk: &Talk| matches!(talk.at, Beat::Calling { .. }) || screen::covers(state, talk.opened);
    is_talking(state) && !talk.is_some_and(waits)
}

/// When the open Dialogue began.
pub(crate) fn talk_opened(state: &State) -> Option<Tick> {
    Some(state.row::<Talking>()?.talk.as_ref()?.opened)
}

/// The `self` and `target` of the open Dialogue.
pub(crate) fn talk_cause(state: &State) -> Option<&Cause> {
    Some(&state.row::<Talking>()?.talk.as_ref()?.cause)
}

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
) -> Option<(Tick, impl Iterator<Item = Name> + 'a)> {
    let talk = state.row::<Talking>()?.talk.as_ref()?;
    let env = Env::new(game, state, &talk.cause);
    let speakers = game.get(talk.present())?.speakers.iter().filter_map(move |who| who.id(env));
    Some((talk.opened, talk.cause.this.clone().into_iter().chain(speakers)))
}

pub(super) struct Openers(HashedMap<EventKey, Vec<Id<Dialogue>>>);

impl Openers {
    pub fn index(game: &Game) -> Self {
        let all = game.all::<Dialogue>().filter(|_| !ReadThrough::is_on(game));
        Self(crate::story::by_event(all.map(|(id, dialogue)| (dialogue.on, id))))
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
        game.get(id).is_some_and(|dialogue| {
            dialogue.condition.holds(game, state, event)
                && may_open(id, dialogue, state)
                && dialogue.has_content(Env::new(game, state, event))
        })
    };
    if let Some(id) = opened_by(game, event.key()).into_iter().flatten().find(holds) {
        open(game, state, id, event);
    }
}

fn may_open(id: &Name, dialogue: &Dialogue, state: &State) -> bool {
    if dialogue.once {
        state.note(Usage::Read, || OPENED.of(id));
    }
    dialogue.scene.as_ref().is_none_or(|scene| scene.name() == state.scene())
        && !(dialogue.once && state.row::<Seen>().is_some_and(|seen| seen.opened.contains(id)))
}

/// Closes the open Dialogue and those that wait, without a word.
pub(crate) fn close_all(state: &mut State) {
    *state.row_mut() = Talking::default();
}

/// Opens a Dialogue, or has it wait its turn. It does neither if it is open or waiting for that `self`.
pub(crate) fn open(game: &Game, state: &mut State, id: &Id<Dialogue>, cause: &Cause) -> Option<()> {
    let dialogue = game.get(id).filter(|dialogue| may_open(id, dialogue, state))?;
    if dialogue.once {
        state.row_mut::<Seen>().opened.insert(id.name().clone());
    }
    let (line, cause) = (dialogue.lines.first()?.0.clone(), cause.keeping(&dialogue.fields_read));
    let talk = Talk {
        dialogue: id.clone(),
        within: None,
        detours: Vec::new(),
        fillings: Fillings::default(),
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
    for _ in 0..MAX_LINES_PER_TICK {
        if screen::covers(state, talk.opened) {
            break;
        }
        let next = match game.get(talk.present()).and_then(|it| it.lines.get(&talk.line)) {
            Some(line) => talk.advance(line, game, state),
            None => Some(&Next::Stop),
        };
        let Some(next) = next else { break };
        if talk.follow(next, game, state).is_none() {
            state.raise(DIALOGUE_DONE.with((talk.dialogue.name().clone(),)).about(talk.cause.this));
            return None;
        }
    }
    Some(talk)
}

impl Talk {
    /// The Dialogue that its line is in.
    pub fn present(&self) -> &Id<Dialogue> {
        self.within.as_ref().unwrap_or(&self.dialogue)
    }

    /// Takes the present line as far as it can go on this tick. Once it is over, says what comes next.
    fn advance<'a>(&mut self, line: &'a Line, game: &Game, state: &mut State) -> Option<&'a Next> {
        let (present, cause, now) = (self.present().clone(), &self.cause, state.tick());
        let choices = || line.choices.iter().map(|reply| &reply.choice);
        let way_on = |state: &mut State| {
            line.pick.take(game, state, cause).or(line.exit.as_ref()).unwrap_or(&line.next)
        };
        loop {
            self.at = match &mut self.at {
                Beat::Reached if line.gate.is_open(Env::new(game, state, cause)) => {
                    line.gate.pass(state);
                    Beat::Acting { next: 0 }
                }
                Beat::Reached => return Some(&Next::Onward),
                Beat::Acting { next } => {
                    let done = line.actions.perform(*next, game, state, cause);
                    done.map_err(|Unfinished(at)| *next = at).ok()?;
                    if screen::covers(state, self.opened) {
                        // It goes on when that has closed, with all of its actions done.
                        *next = line.actions.count();
                        return None;
                    }
                    let env = Env::new(game, state, cause);
                    if line.text.is_none() && !choices().any(|choice| choice.gate.is_open(env)) {
                        if line.shot.is_some() {
                            self.cue(line, game, state);
                        }
                        return Some(way_on(state));
                    } else if game.get(&present).is_some_and(|dialogue| dialogue.keeps_values) {
                        self.fillings = Fillings::of(line, env);
                    }
                    state.note(Usage::Show, || LINE.of(present.name()).part(&self.line));
                    let words = words(line, &self.fillings, env).filling.text;
                    let fields = [Some(words), line.who.as_ref().and_then(|who| who.id(env))];
                    line.acting.begin(state, fields[1].as_ref());
                    let message = Event::new(MESSAGE.key(), fields.map(|it| it.map(Value::Text)));
                    state.raise(message.about(cause.this.clone()));
                    self.cue(line, game, state);
                    Beat::Told { since: now }
                }
                &mut Beat::Told { since } if since == now && line.text.is_some() => return None,
                &mut Beat::Told { since } => {
                    let offer =
                        if state.is_explored() { Chooser::offer_all } else { Chooser::offer };
                    let chooser = offer(choices(), Env::new(game, state, cause));
                    Beat::Waiting { since, chooser }
                }
                Beat::Waiting { chooser: None, .. } => {
                    let goes_on = take_press(state)
                        || state.is_explored()
                        || state.controls().has_aid(HURRY_LINE);
                    return goes_on.then(|| way_on(state));
                }
                Beat::Waiting { chooser: Some(chooser), .. } => {
                    let choice = chooser.step(state, &DIALOGUE_CLAIM)?.clone();
                    let chosen = choices().find(|it| it.id == choice);
                    if state.is_explored() && !chosen?.gate.is_open(Env::new(game, state, cause)) {
                        return None;
                    }
                    chosen.into_iter().for_each(|it| it.gate.pass(state));
                    let fields = (present.name().clone(), self.line.clone(), choice.clone());
                    state.raise(CHOSEN.with(fields).about(cause.this.clone()));
                    Beat::Answered { choice, next: 0 }
                }
                Beat::Answered { choice, next } => {
                    let reply = line.choices.iter().find(|reply| reply.choice.id == *choice);
                    if let Some(reply) = reply {
                        let done = reply.actions.perform(*next, game, state, cause);
                        done.map_err(|Unfinished(at)| *next = at).ok()?;
                    }
                    return reply.and_then(|it| it.next.as_ref()).or_else(|| Some(way_on(state)));
                }
                Beat::Calling { timeline } => {
                    return (!is_running(state, timeline)).then_some(&line.next);
                }
            };
        }
    }
}

/// Whether the player has pressed on. If so, that press does nothing else.
fn take_press(state: &mut State) -> bool {
    let is_click = state.take_pointing(&DIALOGUE_CLAIM).is_some_and(|it| it.is_click());
    !state.take_presses(&DIALOGUE_CLAIM, PRESS_ON).is_empty() || is_click
}
