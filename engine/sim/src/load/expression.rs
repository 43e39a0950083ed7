//! Expressions in a game: what they run in, and the functions that kits give them.

use std::ops::Range;
use std::sync::Arc;

use gw_content::expr::{self, Code, Form, Host, Scope, Syntax, Typed};
use gw_content::{Documents, Located, Name, Problem, Scalar, Type, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::ids::Holds;
use crate::document::DocumentType;
use crate::event::EventType;
use crate::{Cause, Compiler, Document, EventKey, FieldSet, Game, Id, IdKind, Registry, State};
use crate::{FactKind, Usage};

/// All that an expression can read.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Env<'a> {
    /// The documents.
    pub game: &'a Game,
    /// The state.
    pub state: &'a State,
    /// `self`, `target` and `event`.
    pub cause: &'a Cause,
}

impl<'a> Env<'a> {
    /// What an expression reads for `cause`.
    #[inline]
    pub fn new(game: &'a Game, state: &'a State, cause: &'a Cause) -> Self {
        Self { game, state, cause }
    }
}

/// Marks code that runs in an [`Env`].
pub enum InGame {}

impl Host for InGame {
    type Env<'a> = Env<'a>;

    #[inline]
    fn join(env: &Env<'_>, settles: bool, [left, right]: &[Expr<bool>; 2]) -> Option<bool> {
        match &env.state.trace {
            Some(trace) => trace.join(settles, [&|| left.run(env), &|| right.run(env)]),
            None if left.run(env)? == settles => Some(settles),
            None => right.run(env),
        }
    }

    #[inline]
    fn compare(
        env: &Env<'_>,
        [left, right]: &[Expr<f64>; 2],
        test: impl Fn(f64, f64) -> bool,
    ) -> Option<bool> {
        let sides = || Some([left.run(env)?, right.run(env)?]);
        match &env.state.trace {
            Some(trace) => trace.compare(std::ptr::from_ref(left).addr(), &sides, &test),
            None => sides().map(|[left, right]| test(left, right)),
        }
    }
}

/// An expression that gives a `T`, or no value.
pub type Expr<T> = Code<InGame, T>;

/// An expression of any type.
pub type AnyExpr = Typed<InGame>;

/// An expression. A bare number or boolean stands for itself.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(rename = "Expression")]
pub struct ExprSource(pub(super) Located<Value>);

/// What `event` means in the expressions that are being compiled.
#[derive(Clone, Copy)]
pub(super) enum EventScope {
    None,
    /// Its name was reported as unknown, so nothing is said of its fields.
    Faulty,
    Known(EventKey),
}

type CompileCall = dyn Fn(&mut Compiler, Call<'_>) -> Option<AnyExpr> + Send + Sync;

/// A function that a kit gives to expressions.
pub struct Function {
    compile: Box<CompileCall>,
    pub(super) ids: Option<Holds>,
    /// Its arguments in the reference, such as `'tl.x'`.
    pub arguments: &'static str,
    /// What it gives, if its kit says.
    pub about: &'static str,
}

impl Function {
    /// Says that it gives the id of one of `kinds`, so text that is compared with it is checked.
    pub fn giving_ids(&mut self, kinds: &'static [IdKind]) -> &mut Self {
        self.ids = Some(kinds);
        self
    }

    /// Has the reference show it called with `arguments`.
    pub fn taking(&mut self, arguments: &'static str) -> &mut Self {
        self.arguments = arguments;
        self
    }

    /// Has the reference explain it with `about`.
    pub fn explained(&mut self, about: &'static str) -> &mut Self {
        self.about = about;
        self
    }
}

/// A function that only an importer can call.
struct Intrinsic(Box<CompileCall>);

type CompileField = fn(&mut Compiler, Field<'_>) -> Option<AnyExpr>;

/// Something of a kit's that has fields in expressions.
#[derive(Clone, Copy)]
pub(super) struct Object(pub CompileField);

/// A field of a kit's [object](Registry::object), as it is written: `row.price` or `position('well').x`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Field<'a> {
    /// All of it.
    pub whole: &'a Syntax,
    /// What comes before the dot. A bare word is a call with no arguments.
    pub object: Call<'a>,
    /// What comes after it.
    pub name: &'a Name,
}

/// A call of a kit's function, as it is written.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub(super) name: &'a str,
    pub(super) whole: &'a Syntax,
    pub(super) arguments: &'a [Syntax],
}

impl<'a> Call<'a> {
    /// All of it, for a finding to point at.
    pub fn syntax(self) -> &'a Syntax {
        self.whole
    }

    /// Its arguments, however many.
    pub fn all_arguments(self) -> &'a [Syntax] {
        self.arguments
    }

    /// Its arguments, if there are `N`. `wanted` describes them, for the finding if there are not.
    pub fn arguments<const N: usize>(
        self,
        cx: &mut Compiler,
        wanted: &str,
    ) -> Option<&'a [Syntax; N]> {
        let wrong = |_| self.whole.report(&mut cx.documents, Problem::arguments(self.name, wanted));
        self.arguments.try_into().map_err(wrong).ok()
    }
}

impl Registry {
    /// Adds a pure function to expressions. `compile` checks a call's arguments and gives its code.
    pub fn function(
        &mut self,
        name: &'static str,
        compile: impl Fn(&mut Compiler, Call<'_>) -> Option<AnyExpr> + Send + Sync + 'static,
    ) -> &mut Function {
        self.add_named(
            name,
            Function { compile: Box::new(compile), ids: None, arguments: "", about: "" },
        )
    }

    /// As [`function`](Self::function), for an [importer](Self::importer)'s own use. `name` has a dot
    /// in it, so no author can write it.
    pub fn intrinsic(
        &mut self,
        name: &'static str,
        compile: impl Fn(&mut Compiler, Call<'_>) -> Option<AnyExpr> + Send + Sync + 'static,
    ) {
        self.add_named(name, Intrinsic(Box::new(compile)));
    }

    /// Lets expressions read fields of `name` or `name(…)`. `compile` checks one and gives its code.
    pub fn object(&mut self, name: &'static str, compile: CompileField) {
        self.add_named(name, Object(compile));
    }

    /// Adds a function without arguments that says whether something `holds`.
    pub fn predicate(&mut self, name: &'static str, holds: fn(&State) -> bool) -> &mut Function {
        self.function(name, move |cx, call| {
            let [] = call.arguments(cx, "no arguments")?;
            Some(Typed::Boolean(Expr::new(move |env| {
                env.state.note(Usage::Read, || FactKind::CONTROL.whole());
                Some(holds(env.state))
            })))
        })
    }
}

impl Compiler {
    /// Compiles an expression that must give a `T`.
    pub fn expression<T: Scalar>(&mut self, source: &ExprSource) -> Option<Expr<T>> {
        let syntax = self.parse(source)?;
        self.argument(&syntax)
    }

    /// Compiles an expression that must give a `wanted`, if that type is known.
    pub fn expression_of(&mut self, source: &ExprSource, wanted: Option<Type>) -> Option<AnyExpr> {
        let syntax = self.parse(source)?;
        let code = expr::compile(&syntax, &mut Meanings(self))?;
        match wanted.filter(|&wanted| wanted != code.type_of()) {
            Some(wanted) => self.refuse(&syntax, Problem::mismatch(wanted, code.type_of())),
            None => Some(code),
        }
    }

    /// Compiles the expression, of any type, that is the bytes `part` of a longer text.
    pub fn expression_within(
        &mut self,
        text: &Located<Name>,
        part: Range<usize>,
    ) -> Option<AnyExpr> {
        // Blanks stand for what comes before it, so that findings point into the whole text.
        let source = " ".repeat(part.start) + text.get(part)?;
        let syntax = expr::parse(&mut self.documents, text.at, &source)?;
        expr::compile(&syntax, &mut Meanings(self))
    }

    /// Records a problem with the bytes `part` of a text.
    pub fn report_within(&mut self, text: &Located<Name>, part: Range<usize>, problem: Problem) {
        self.documents.report_within(text.at, part, problem);
    }

    /// Compiles an argument of a call, which must give a `T`.
    pub fn argument<T: Scalar>(&mut self, argument: &Syntax) -> Option<Expr<T>> {
        expr::compile_as(argument, &mut Meanings(self))
    }

    /// Compiles an argument of a call, of any type.
    pub fn any_argument(&mut self, argument: &Syntax) -> Option<AnyExpr> {
        expr::compile(argument, &mut Meanings(self))
    }

    /// Checks that an argument of a call is the id of a document, in quotes.
    pub fn document_argument<D: Document>(&mut self, argument: &Syntax) -> Option<Id<D>> {
        let kind = D::KIND.name;
        let Form::Literal(Value::Text(id)) = &argument.form else {
            let problem =
                Problem::error("function.arguments", format!("expected the id of a {kind}"));
            return self
                .refuse(argument, problem.fix(format!("write it like '{}name'", D::KIND.prefix)));
        };
        match self.find_document(kind, id) {
            Ok(id) => Some(Id::new(id)),
            Err(problem) => self.refuse(argument, problem?),
        }
    }

    /// The event called `name`.
    pub fn event(&mut self, name: &Located<Name>) -> Option<&EventType> {
        let key = EventKey::of(name);
        self.game.named_events.insert(key, ());
        self.taken_events.get_mut(&name.value).into_iter().for_each(|sites| sites.push(name.at));
        if self.game.event_type(key).is_none() {
            let problem =
                Problem::error("event.unknown", format!("there is no event \"{}\"", name.value));
            let problem = self.blame_kit::<EventType>(problem, name);
            let problem =
                self.unknown(problem, name, self.game.events.values().map(|event| &event.name))?;
            self.report(name.at, problem.fix("declare it in \"events\" in game.json"));
        }
        self.game.event_type(key)
    }

    /// Resolves an `on`. Until the next one, or the document's end, `event` means that event.
    pub fn on(&mut self, name: &Located<Name>) -> Option<EventKey> {
        let key = self.event(name).map(|event| EventKey::of(&event.name));
        self.event = key.map_or(EventScope::Faulty, EventScope::Known);
        let hearer = self.id().value;
        key.into_iter()
            .for_each(|key| self.game.hearers.entry(key).or_default().push(hearer.clone()));
        let has_action = key.is_some_and(|key| self.tells_of_input(key));
        self.input_uses.note_on(has_action);
        key
    }

    /// What `compile` gives, and the fields of `event` that its expressions read.
    ///
    /// Whatever keeps an event for later should [keep](Cause::keeping) only those.
    pub fn with_fields_read<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> (T, FieldSet) {
        self.fields_read.clear();
        (compile(self), std::mem::take(&mut self.fields_read))
    }

    /// Has `event` mean nothing again.
    pub fn end_on(&mut self) {
        self.event = EventScope::None;
    }

    pub(super) fn parse(&mut self, ExprSource(source): &ExprSource) -> Option<Syntax> {
        match &source.value {
            Value::Text(text) => expr::parse(&mut self.documents, source.at, text),
            literal => {
                Some(Syntax { form: Form::Literal(literal.clone()), at: source.at, bytes: 0..0 })
            }
        }
    }

    /// Records a problem with a part of an expression, and gives `None`.
    pub fn refuse<T>(&mut self, syntax: &Syntax, problem: Problem) -> Option<T> {
        syntax.report(&mut self.documents, problem);
        None
    }
}

/// The compiler as a [`Scope`], without that being part of its public face.
pub(super) struct Meanings<'a>(pub &'a mut Compiler);

impl Scope for Meanings<'_> {
    type Host = InGame;

    fn documents(&mut self) -> &mut Documents {
        &mut self.0.documents
    }

    fn path(&mut self, path: &Syntax) -> Option<AnyExpr> {
        self.0.path(path)
    }

    fn notice_comparison(&mut self, value: &Syntax, literal: &Syntax, text: &Name) -> bool {
        self.0.note_comparison(value, literal, text)
    }

    /// Text such as `'tl.itnro'` is likely meant as an id, wherever it goes.
    fn notice_text(&mut self, literal: &Syntax, text: &Name) {
        let mut kinds =
            self.0.game.registry.all::<DocumentType>().iter().map(|entry| entry.item.kind);
        let kind = kinds.find(|kind| text.starts_with(kind.prefix) && !text.contains(' '));
        if let Some(Err(Some(problem))) = kind.map(|kind| self.0.find_document(kind.name, text)) {
            literal.report(&mut self.0.documents, problem.into_warning());
        }
    }

    fn functions(&self) -> Vec<&str> {
        let registered = self.0.game.registry.all::<Function>().iter().map(|entry| entry.name);
        let objects = self.0.game.registry.all::<Object>().iter().map(|entry| entry.name);
        registered.chain(objects).chain(["exists", "entity"]).collect()
    }

    fn call(&mut self, whole: &Syntax, name: &str, arguments: &[Syntax]) -> Option<AnyExpr> {
        let (cx, call) = (&mut *self.0, Call { name, whole, arguments });
        let registry = Arc::clone(&cx.game.registry);
        if let Some(intrinsic) = registry.all::<Intrinsic>().iter().find(|it| it.name == name) {
            return (intrinsic.item.0)(cx, call);
        }
        match registry.all::<Function>().iter().find(|entry| entry.name == name) {
            Some(function) => (function.item.compile)(cx, call),
            None if name == "exists" => {
                let [who] = call.arguments(cx, "one entity, such as self or 'maren'")?;
                let who = cx.entity_argument(who)?;
                Some(Typed::Boolean(Expr::new(move |env| {
                    Some(who.entity(env.state, env.cause).is_some())
                })))
            }
            None => cx.path(whole),
        }
    }
}
