//! Where a talk goes once a line is over: to another line, another Dialogue or a Timeline, or back.

use gw_sim::{
    Cause, Compiler, Env, Expr, ExprSource, Game, Id, Located, Name, Problem, State, verbatim,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::document::Dialogue;
use super::talk::{Beat, Talk};
use super::unreached::Openings;
use crate::story::seen::{Nodes, count_visit};
use crate::story::timeline::{Timeline, start_timeline, started_timeline};

/// How deep detours may nest.
pub(super) const MAX_DETOURS: usize = 64;

pub(super) enum Next {
    /// The line written after it.
    Onward,
    Line(Name),
    /// This Dialogue's end, after which one that made a detour to it goes on.
    End,
    /// The whole talk's end.
    Stop,
    Jump(Destination),
    Detour(Destination),
}

pub(super) enum Destination {
    Id(Name),
    Title(Expr<Name>),
}

/// A Dialogue or a Timeline. Give one of the two fields.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Destination")]
pub(super) struct DestinationSource {
    /// Its id.
    id: Option<Located<Name>>,
    /// What gives the title of its node in Yarn.
    title: Option<ExprSource>,
}

impl Destination {
    pub fn compile(source: &Located<DestinationSource>, cx: &mut Compiler) -> Option<Self> {
        match (&source.id, &source.title) {
            (Some(Located { at, value }), None) if value.starts_with("tl.") => {
                started_timeline(cx, &Located { at: *at, value: Id::new(value.clone()) })?;
                Some(Self::Id(value.clone()))
            }
            (Some(Located { at, value }), None) => {
                cx.notes::<Openings>().started.insert(value.clone(), ());
                cx.document::<Dialogue>(&Located { at: *at, value: Id::new(value.clone()) })?;
                Some(Self::Id(value.clone()))
            }
            (None, Some(title)) => cx.expression(title).map(Self::Title),
            _ => {
                let problem = Problem::error("field.missing", "this names no one place to go");
                cx.report(source.at, problem.fix("give it either \"id\" or \"title\""));
                None
            }
        }
    }

    /// Its id. A title that no node has stops the game.
    fn id(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<Name> {
        let title = match self {
            Self::Id(id) => return Some(id.clone()),
            Self::Title(title) => title.run(&Env::new(game, state, cause))?,
        };
        let id = Nodes::id_of(game, &title).cloned();
        if id.is_none() {
            state.fail(format!("a Dialogue goes to the node \"{title}\", and there is none"));
        }
        id
    }
}

/// A detour that has been made, and is yet to be come back from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Detour {
    pub from: Id<Dialogue>,
    #[serde(deserialize_with = "verbatim")]
    pub line: Name,
    /// The line that was to come next, in case a patch removes `line`.
    #[serde(deserialize_with = "verbatim")]
    pub next: Option<Name>,
    /// Where it led, and how many lines before its own lead there too. A line of Yarn that makes a
    /// detour has no tag, so these find it again when that node is renamed.
    pub to: Name,
    pub rank: usize,
}

impl Dialogue {
    /// The ids of its lines that make a detour to `to`.
    pub(super) fn detours_to<'a>(&'a self, to: &'a Name) -> impl Iterator<Item = &'a Name> {
        self.lines.iter().filter_map(move |(id, line)| match &line.exit {
            Some(Next::Detour(Destination::Id(it))) if it == to => Some(id),
            _ => None,
        })
    }
}

impl Talk {
    /// Goes where `next` says. `None` if the talk is over.
    pub fn follow(&mut self, next: &Next, game: &Game, state: &mut State) -> Option<()> {
        (self.at, self.fillings) = Default::default();
        match next {
            Next::Onward | Next::Line(_) | Next::End => match self.line_after(next, game) {
                Some(line) => self.line = line,
                None => return self.come_back(game, state),
            },
            Next::Stop => {
                self.leave_all(game, state);
                return None;
            }
            Next::Jump(to) => {
                let id = to.id(game, state, &self.cause);
                self.leave_all(game, state);
                if self.start(id.as_ref()?, game, state).is_some() {
                    return None;
                }
                self.enter(Id::new(id?), game)?;
            }
            Next::Detour(to) => {
                let id = to.id(game, state, &self.cause)?;
                if let Some(timeline) = self.start(&id, game, state) {
                    self.at = Beat::Calling { timeline };
                    return Some(());
                } else if self.detours.len() >= MAX_DETOURS {
                    state.fail(format!(
                        "detours nest deeper than the limit of {MAX_DETOURS}, in {id}"
                    ));
                    return None;
                }
                let (from, line) = (self.present().clone(), self.line.clone());
                let next = self.line_after(&game.get(&from)?.lines.get(&line)?.next, game);
                let rank = game.get(&from)?.detours_to(&id).take_while(|&it| *it != line).count();
                self.detours.push(Detour { from, line, next, to: id.clone(), rank });
                return self.enter(Id::new(id), game).or_else(|| self.come_back(game, state));
            }
        }
        Some(())
    }

    /// The line of the present Dialogue that `next` leads to, if it leads to one.
    pub fn line_after(&self, next: &Next, game: &Game) -> Option<Name> {
        let lines = &game.get(self.present())?.lines;
        match next {
            Next::Onward if self.order.is_empty() => {
                lines.get_index(lines.get_index_of(&self.line)? + 1).map(|(id, _)| id.clone())
            }
            Next::Onward => self.order.iter().skip_while(|&id| *id != self.line).nth(1).cloned(),
            Next::Line(id) => Some(id.clone()),
            _ => None,
        }
    }

    /// Leaves the present Dialogue for the line after the last detour, if there was one.
    fn come_back(&mut self, game: &Game, state: &mut State) -> Option<()> {
        loop {
            count_visit(game, state, self.present());
            let Detour { from, line, next, .. } = self.detours.pop()?;
            let written = game.get(&from).and_then(|dialogue| dialogue.lines.get(&line));
            self.move_to(from, line);
            if let Some(line) = written.map_or(next, |it| self.line_after(&it.next, game)) {
                self.line = line;
                return Some(());
            }
        }
    }

    fn leave_all(&mut self, game: &Game, state: &mut State) {
        count_visit(game, state, self.present());
        self.detours.drain(..).for_each(|detour| count_visit(game, state, &detour.from));
    }

    fn enter(&mut self, id: Id<Dialogue>, game: &Game) -> Option<()> {
        let dialogue = game.get(&id)?;
        // Its lines were checked against its own `on`, so they can read no other kind of event.
        if dialogue.on.is_some() && dialogue.on != self.cause.event() {
            self.cause = self.without_event();
        }
        self.move_to(id, dialogue.lines.first()?.0.clone());
        Some(())
    }

    pub fn move_to(&mut self, id: Id<Dialogue>, line: Name) {
        (self.within, self.line) = (Some(id).filter(|id| *id != self.dialogue), line);
        self.order.clear();
    }

    /// Starts the Timeline `id`, if that is what it is.
    fn start(&self, id: &Name, game: &Game, state: &mut State) -> Option<Id<Timeline>> {
        start_timeline(game, state, game.named(id)?, self.without_event(), &self.cause);
        Some(Id::new(id.clone()))
    }

    fn without_event(&self) -> Cause {
        Cause::new(self.cause.this.clone(), self.cause.target.clone())
    }
}
