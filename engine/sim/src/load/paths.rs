//! What the dotted names in expressions mean: `var.coins`, `self.hp`, `event.id`.

use gw_content::expr::{self, Form, Syntax, Typed};
use gw_content::{Located, Name, NameMap, Problem, Type, Value};

use super::expression::{EventScope, Object};
use super::names::Site;
use crate::{AnyExpr, Call, Cause, Compiler, Expr, Field, Game, State, Var, Who};
use crate::{Env, FactKind, Trace, Usage};

/// Each prop's type, or `None` where archetypes disagree about it.
pub(super) type PropTypes = NameMap<Option<Type>>;

const ROOTS: [&str; 7] = ["var", "tune", "game", "event", "self", "target", "player"];

/// Something that can be set: a var, or a prop of an entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// A var.
    Var(Var),
    /// An entity's prop.
    Prop(Who, Name),
}

impl Target {
    /// What `value` gives, which it is about to be set to.
    pub fn new_value(&self, value: &AnyExpr, env: &Env<'_>) -> Option<Value> {
        let fact = |trace: &Trace| match self {
            Self::Var(var) => trace.var(*var),
            Self::Prop(who, prop) => {
                let id = who.id(env.state, env.cause)?;
                Some(env.state.fact_about(FactKind::PROP, id).part(prop).owned())
            }
        };
        env.state.new_value(fact, || value.run(env))
    }

    /// Sets it, if it is there.
    pub fn set(&self, value: Value, state: &mut State, cause: &Cause) -> Option<()> {
        match self {
            Self::Var(var) => state.set_var(*var, value),
            Self::Prop(who, prop) => {
                let id = who.id(state, cause)?.clone();
                state.note_prop(Usage::Write, &id, prop);
                state.entities_mut().get_mut(&id)?.props.set(prop, value);
            }
        }
        Some(())
    }
}

impl Compiler {
    /// Resolves the path of something to set, and gives its type.
    pub fn target(&mut self, path: &Located<Name>) -> Option<(Target, Type)> {
        let path = expr::parse(&mut self.documents, path.at, path)?;
        self.settable(&path).unwrap_or_else(|| {
            let problem = Problem::error("path.read-only", "this cannot be set");
            self.refuse(&path, problem.fix("set a var or a prop, as in var.coins or self.hp"))
        })
    }

    /// The outer `Option` is whether `path` has the form of a var or a prop, and the inner whether it is one.
    pub(super) fn settable(&mut self, path: &Syntax) -> Option<Option<(Target, Type)>> {
        let Form::Member(root, name) = &path.form else { return None };
        if word(root) == Some("var") {
            return Some(self.var(path, name).map(|(var, kind)| (Target::Var(var), kind)));
        }
        (is_entity(root) && !is_built_in(name)).then(|| {
            let (who, (prop, kind)) = self.entity_argument(root).zip(self.prop(path, name))?;
            Some((Target::Prop(who, prop), kind))
        })
    }

    /// The entity that an argument of a call names: `self`, `'maren'` or `entity('maren')`.
    pub fn entity_argument(&mut self, argument: &Syntax) -> Option<Who> {
        match &argument.form {
            Form::Literal(Value::Text(id)) => {
                return Some(self.names.mention(id, Site::Expression(argument.clone()), false));
            }
            Form::Call(_, inner) if is_entity(argument) && inner.len() == 1 => {
                return self.entity_argument(&inner[0]);
            }
            Form::Word(word) if is_entity(argument) => return Who::role(word),
            _ => {}
        }
        let problem = Problem::error("function.arguments", "expected an entity");
        self.refuse(argument, problem.fix("write self, target, player, or an id in single quotes"))
    }

    /// As [`entity_argument`](Self::entity_argument), where a [`Who::Named`] may be a place too.
    pub fn entity_or_place_argument(&mut self, argument: &Syntax) -> Option<Who> {
        match &argument.form {
            Form::Literal(Value::Text(id)) => {
                Some(self.names.mention(id, Site::Expression(argument.clone()), true))
            }
            _ => self.entity_argument(argument),
        }
    }

    /// The kit's object that `root` names, and how it is called.
    fn object<'a>(&self, root: &'a Syntax) -> Option<(Object, Call<'a>)> {
        let (name, arguments) = match &root.form {
            Form::Word(name) => (name.as_str(), &[][..]),
            Form::Call(name, arguments) => (name.as_str(), &arguments[..]),
            _ => return None,
        };
        let entry = self.game.registry.all::<Object>().iter().find(|entry| entry.name == name)?;
        Some((entry.item, Call { name, whole: root, arguments }))
    }

    pub(super) fn path(&mut self, path: &Syntax) -> Option<AnyExpr> {
        let Form::Member(root, name) = &path.form else {
            let problem = Problem::error("expr.path", "this is not a value");
            let is_root = |word: &&str| ROOTS.contains(word) || self.object(path).is_some();
            let fix = match word(path).filter(|word| !is_root(word)) {
                Some(word) if self.game.vars.contains_key(&Name::new(word)) => {
                    format!("write var.{word}")
                }
                Some(word) => format!("if it is text, write '{word}'"),
                None => "add a dot and a name, as in self.hp".into(),
            };
            return self.refuse(path, problem.fix(fix));
        };
        match word(root) {
            Some("var") => {
                let (var, kind) = self.var(path, name)?;
                Some(AnyExpr::stored(kind, move |env| env.state.var(var)))
            }
            Some("tune") => match self.game.tune.get(name) {
                Some(value) => Some(Typed::constant(value.clone())),
                None => self.undeclared(path, "tune", name, |game| &game.tune),
            },
            Some("game") => self.game_field(path, name),
            Some("event") => self.event_field(path, name),
            _ if is_entity(root) => self.entity_field(path, root, name),
            _ if let Some((Object(compile), object)) = self.object(root) => {
                compile(self, Field { whole: path, object, name })
            }
            written => {
                let problem = Problem::error("expr.path", "this has nothing to read after a dot");
                let problem = match written {
                    Some(id) if self.names.is_entity(id) => {
                        problem.fix(format!("write entity('{id}')"))
                    }
                    _ => problem.suggest(written.unwrap_or_default(), ROOTS),
                };
                self.refuse(root, problem)
            }
        }
    }

    fn var(&mut self, path: &Syntax, name: &Name) -> Option<(Var, Type)> {
        match self.game.vars.get_full(name) {
            Some((index, _, first)) => Some((Var(index), first.type_of())),
            None => self.undeclared(path, "var", name, |game| &game.vars),
        }
    }

    fn undeclared<T>(
        &mut self,
        path: &Syntax,
        root: &str,
        name: &Name,
        declared: fn(&Game) -> &NameMap<Value>,
    ) -> Option<T> {
        let problem = Problem::error("var.unknown", format!("there is no {root}.{name}"));
        let problem = self.unknown(problem, name, declared(&self.game).keys())?;
        self.refuse(path, problem.fix("declare it in game.json"))
    }

    fn game_field(&mut self, path: &Syntax, name: &str) -> Option<AnyExpr> {
        match name {
            "tick" => Some(Typed::Number(Expr::new(|env| {
                env.state.note_gap(|| "an expression reads game.tick, which has no bound".into());
                Some(env.state.tick().0 as f64)
            }))),
            "scene" => Some(Typed::Text(Expr::new(|env| {
                env.state.note(Usage::Read, || FactKind::HERE.whole());
                Some(env.state.scene().clone())
            }))),
            _ => {
                let problem = Problem::error("var.unknown", format!("there is no game.{name}"));
                self.refuse(path, problem.suggest(name, ["tick", "scene"]))
            }
        }
    }

    fn event_field(&mut self, path: &Syntax, name: &Name) -> Option<AnyExpr> {
        let key = match self.event {
            EventScope::Known(key) => key,
            EventScope::Faulty => return None,
            EventScope::None => {
                let problem = Problem::error("event.absent", "there is no `event` here");
                return self
                    .refuse(path, problem.fix("only what starts `on` an event can read one"));
            }
        };
        match self.game.event_type(key)?.field(name) {
            Ok((index, kind)) => {
                self.fields_read.insert(index);
                self.game.fields_read.entry(key).or_default().insert(index);
                Some(AnyExpr::stored(kind, move |env| env.cause.field(index)))
            }
            Err(problem) => self.refuse(path, problem),
        }
    }

    fn entity_field(&mut self, path: &Syntax, root: &Syntax, name: &Name) -> Option<AnyExpr> {
        let who = self.entity_argument(root);
        if is_built_in(name) {
            let (who, is_id) = (who?, name.as_str() == "id");
            return Some(Typed::Text(Expr::new(move |env| {
                let entity = who.entity(env.state, env.cause)?;
                Some(if is_id { entity.id() } else { entity.arch().name() }.clone())
            })));
        }
        let (who, (prop, kind)) = who.zip(self.prop(path, name))?;
        Some(AnyExpr::stored(kind, move |env| {
            let entity = who.entity(env.state, env.cause)?;
            env.state.note_prop(Usage::Read, entity.id(), &prop);
            entity.props.get(&prop)
        }))
    }

    fn prop(&mut self, path: &Syntax, name: &Name) -> Option<(Name, Type)> {
        let problem = match self.props.get_key_value(name) {
            Some((prop, Some(kind))) => return Some((prop.clone(), *kind)),
            None if matches!(name.as_str(), "x" | "y" | "z") => Problem::error(
                "prop.unknown",
                format!("no archetype has a prop \"{name}\""),
            )
            .fix(format!(
                "read a position as position(self).{name}, and change it with the action `place`"
            )),
            Some((_, None)) => Problem::error(
                "type.mismatch",
                format!("archetypes give \"{name}\" different types"),
            )
            .fix("give it one type everywhere, or use two names"),
            None => {
                let problem =
                    Problem::error("prop.unknown", format!("no archetype has a prop \"{name}\""));
                let known = self.props.keys().map(Name::as_str).chain(["id", "arch"]);
                self.unknown(problem, name, known)?.fix("add it to an archetype's \"props\"")
            }
        };
        self.refuse(path, problem)
    }

    /// Notes an archetype's prop, and gives the name that every use of it shares.
    pub(crate) fn declare_prop(&mut self, name: &Located<Name>, first: &Located<Value>) -> Name {
        if is_built_in(name) {
            let problem = Problem::error(
                "prop.reserved",
                format!("every entity has \"{}\" already", name.value),
            );
            self.report(name.at, problem.fix("give the prop another name"));
        }
        if !self.check_declaration(name, first) {
            return name.value.clone();
        }
        let entry = self.props.entry(name.value.clone());
        let shared = entry.key().clone();
        let kind = Some(first.type_of());
        entry.and_modify(|known| *known = kind.filter(|_| *known == kind)).or_insert(kind);
        shared
    }

    /// Whether a var or prop has a usable first value. The uses of one without are not reported.
    pub(super) fn check_declaration(
        &mut self,
        name: &Located<Name>,
        first: &Located<Value>,
    ) -> bool {
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && name.starts_with(|c: char| !c.is_ascii_digit());
        if !is_word {
            let problem = Problem::warning(
                "name.unreadable",
                format!("no expression can name \"{}\"", name.value),
            );
            self.report(name.at, problem.fix("use letters, digits and _, and begin with a letter"));
        }
        if self.is_faulty(first.at) {
            self.doubt(name);
        }
        !self.is_faulty(first.at)
    }
}

pub(super) fn word(syntax: &Syntax) -> Option<&str> {
    if let Form::Word(word) = &syntax.form { Some(word) } else { None }
}

pub(super) fn is_entity(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Word(word) => Who::role(word).is_some(),
        Form::Call(name, _) => name.as_str() == "entity",
        _ => false,
    }
}

fn is_built_in(field: &str) -> bool {
    matches!(field, "id" | "arch")
}
