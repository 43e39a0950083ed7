//! Dialogue documents.

use gw_sim::{
    Action, ActionSource, Actions, Cause, Compile, Compiler, Document, DocumentKind, EventKey,
};
use gw_sim::{
    ExprSource, FieldSet, Game, Id, LocalizedText, Located, Name, NameMap, Problem, State, Who,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::unreached::{self, Openings};
use super::unusable::OnUse;
use crate::story::actions::living;
use crate::story::choice::Choice;
use crate::world::condition::Condition;
use crate::world::interact::USED;

pub(crate) struct Dialogue {
    pub(super) on: Option<EventKey>,
    pub(super) condition: Condition,
    /// The fields of its event that its lines read.
    pub(super) fields_read: FieldSet,
    /// Everyone who has a line.
    pub(super) speakers: Vec<Who>,
    /// By id, in written order.
    pub(super) lines: NameMap<Line>,
}

pub(super) struct Line {
    pub when: Condition,
    pub who: Option<Who>,
    pub text: Option<LocalizedText>,
    pub actions: Actions,
    pub choices: Vec<Reply>,
    pub next: Next,
}

pub(super) struct Reply {
    pub choice: Choice,
    pub actions: Actions,
    pub next: Option<Next>,
}

#[derive(Clone)]
pub(super) enum Next {
    /// The line written after it.
    Onward,
    Line(Name),
    End,
}

/// A conversation, at the player's pace.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct DialogueSource {
    /// The event that opens it. Without one, `start_dialogue` must.
    on: Option<Located<Name>>,
    /// What must hold for that event to open it.
    r#where: Option<Located<ExprSource>>,
    /// What is said, from the first on.
    lines: Vec<LineSource>,
}

#[derive(Deserialize, JsonSchema)]
struct LineSource {
    /// Its name in `goto` and in saves.
    id: Located<Name>,
    /// It is passed over, `goto` and all, unless this holds.
    when: Option<ExprSource>,
    /// Who says it.
    who: Option<Located<Name>>,
    /// The words, with `[markup]` and `{values}`. Without any, the line only acts.
    text: Option<Located<Name>>,
    /// What happens as it is reached.
    #[serde(default)]
    r#do: Vec<ActionSource>,
    /// What the player may answer.
    #[serde(default)]
    choices: Vec<ReplySource>,
    /// The line that comes next, or `end`; without this, the one written next.
    goto: Option<Located<Name>>,
    /// Free text.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
struct ReplySource {
    /// Its name in events and saves.
    id: Located<Name>,
    /// The words.
    text: Located<Name>,
    /// It is offered only if this holds.
    when: Option<ExprSource>,
    /// What happens if it is chosen.
    #[serde(default)]
    r#do: Vec<ActionSource>,
    /// The line that comes next, or `end`; without this, whatever follows its line.
    goto: Option<Located<Name>>,
}

pub(super) const END: &str = "end";

impl Document for Dialogue {
    const KIND: DocumentKind = DocumentKind::new("Dialogue", "dlg.", "dialogues", ".dialogue.json");
    type Source = DialogueSource;

    fn compile(source: DialogueSource, cx: &mut Compiler) -> Self {
        if source.on.is_none() {
            let Located { at, value: id } = cx.id();
            cx.notes::<Openings>().without_on.insert(id, at);
            Condition::refuse_without_on(cx);
        }
        unreached::check_lines(cx);
        let on = source.on.as_ref().and_then(|on| cx.on(on));
        let condition = Condition::compile(source.r#where.as_deref(), cx);
        if let Some(name) = source.on.filter(|_| on == Some(USED.key())) {
            cx.notes::<OnUse>().0.push((name.at, source.r#where.map(|it| it.at)));
        }
        let mut ids = NameMap::default();
        for LineSource { id, .. } in &source.lines {
            cx.declare_id(crate::story::ids::LINE, id);
            if id.as_str() == END || ids.insert(id.value.clone(), ()).is_some() {
                let problem =
                    Problem::error("dialogue.duplicate-line", format!("\"{}\" is taken", id.value));
                cx.report(id.at, problem.fix("give this line another id"));
            }
        }
        let (lines, fields_read): (NameMap<Line>, _) = cx.with_fields_read(|cx| {
            source
                .lines
                .iter()
                .map(|line| (line.id.value.clone(), line.compile(&ids, cx)))
                .collect()
        });
        let mut speakers = Vec::new();
        for who in lines.values().flat_map(|line| &line.who) {
            speakers.extend((!speakers.contains(who)).then(|| who.clone()));
        }
        Self { on, condition, fields_read, speakers, lines }
    }
}

impl Line {
    /// Its text as the document has it.
    pub fn written(&self) -> Option<&str> {
        self.text.as_ref().map(|text| text.written().as_str())
    }
}

impl LineSource {
    fn compile(&self, ids: &NameMap<()>, cx: &mut Compiler) -> Line {
        let owner = format!("the Dialogue {}", cx.id().value);
        let mut taken = NameMap::default();
        let choices = self.choices.iter().map(|reply| {
            let (actions, next) =
                (cx.actions(&reply.r#do, &owner), goto(reply.goto.as_ref(), ids, cx));
            let text = (&self.id.value, &reply.text);
            Reply {
                choice: Choice::compile(&reply.id, text, reply.when.as_ref(), &mut taken, cx),
                actions,
                next,
            }
        });
        let choices = choices.collect();
        let when = Condition::compile(self.when.as_ref(), cx);
        let who = self.who.as_ref().map(|who| cx.who(who));
        let text = self.text.as_ref().and_then(|text| LocalizedText::compile(text, &self.id, cx));
        Line {
            choices,
            when,
            who,
            text,
            actions: cx.actions(&self.r#do, &owner),
            next: goto(self.goto.as_ref(), ids, cx).unwrap_or(Next::Onward),
        }
    }
}

fn goto(id: Option<&Located<Name>>, ids: &NameMap<()>, cx: &mut Compiler) -> Option<Next> {
    let id = id?;
    if id.as_str() == END {
        return Some(Next::End);
    }
    if !ids.contains_key(&id.value) {
        let problem =
            Problem::error("dialogue.unknown-line", format!("there is no line \"{}\"", id.value));
        let problem = cx.suggest(problem, id, ids.keys().map(Name::as_str).chain([END]));
        cx.report(id.at, problem.fix("name a line's id"));
    }
    Some(Next::Line(id.value.clone()))
}

pub(crate) struct StartDialogue {
    id: Id<Dialogue>,
    this: Option<Who>,
    target: Option<Who>,
}

/// Opens a Dialogue, or has it wait for the open one to close. Naming a missing entity opens nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "StartDialogue")]
pub(crate) struct StartSource {
    /// Which Dialogue.
    id: Located<Id<Dialogue>>,
    /// Its `self`.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
    /// Its `target`.
    target: Option<Located<Name>>,
}

impl Compile for StartDialogue {
    type Source = StartSource;

    fn compile(source: Located<StartSource>, cx: &mut Compiler) -> Option<Self> {
        let [this, target] =
            [&source.this, &source.target].map(|who| who.as_ref().map(|who| cx.who(who)));
        cx.notes::<Openings>().started.insert(source.id.name().clone(), ());
        Some(Self { id: cx.document(&source.id)?, this, target })
    }
}

impl Action for StartDialogue {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let cause = Cause::new(
            living(self.this.as_ref(), state, cause)?,
            living(self.target.as_ref(), state, cause)?,
        );
        super::talk::open(game, state, &self.id, &cause)
    }
}
