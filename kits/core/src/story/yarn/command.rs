//! A command, such as `<<move who=smith to=anvil secs=0.9>>`, as an action or a step.

use gw_sim::{Imported, Name, Problem, Shape, Value};
use gw_yarn::{Expr, Span, Text};

use super::ReadThrough;
use super::writer::Writer;
use crate::story::timeline::step_names;

/// How many dots a field's name may have.
const MAX_DOTS: usize = 8;

/// What a command does.
#[derive(Default)]
pub(super) struct Command {
    /// For a `do`.
    pub actions: Vec<Imported>,
    /// The kind of its step, and that step's fields.
    pub step: Option<(&'static str, Imported)>,
}

impl Writer<'_> {
    pub fn command(&mut self, text: &Text) -> Command {
        let name = self.written(text.span).split_whitespace().next().unwrap_or_default();
        let span = Span { end: text.span.start + name.len(), ..text.span };
        let mut command = Command::default();
        if self.read_through.is_some() && name != "set_saliency" {
            command.actions.push(self.echo(text));
            if self.read_through == Some(ReadThrough::Alone) {
                return command;
            }
        }
        if let Some(action) = self.registry.action_names().find(|known| *known == name) {
            let fields = self.fields(action, span, text);
            command.actions.push(self.object(span, [(action, fields)]));
        } else if let Some(step) = step_names(self.registry).find(|known| *known == name) {
            command.step = Some((step, self.fields(step, span, text)));
        } else {
            let known = self.registry.action_names().chain(step_names(self.registry));
            let known = known.chain(["jump", "detour", "declare", "endif", "endonce", "elseif"]);
            let problem = Problem::error("yarn.command", format!("there is no command \"{name}\""));
            let problem = if self.can_suggest() { problem.suggest(name, known) } else { problem };
            self.report(span, problem.fix("name an action or a step"));
        }
        command
    }

    pub fn set(&mut self, span: Span, target: &Expr, value: &Expr) -> Imported {
        let fields = [("path", self.code(target)), ("to", self.code(value))];
        self.object(span, [("set", self.object(span, fields))])
    }

    fn echo(&mut self, Text { span, values }: &Text) -> Imported {
        let (mut parts, mut start) = (Vec::new(), span.start);
        for (at, value) in values {
            parts.push(self.literal(*at, self.written(Span { start, end: at.start, ..*at })));
            parts.push(self.syntax(value));
            start = at.end;
        }
        parts.push(self.literal(*span, self.written(Span { start, ..*span })));
        let words = self.embed(*span, self.intrinsic(*span, "string", parts));
        self.object(*span, [(ReadThrough::ECHO, words)])
    }

    /// The object of all the `name=value`s that follow the command's name, which is at `after`.
    ///
    /// A first value with no name is the first field, as in `<<wait 2>>`, or else all that it holds.
    fn fields(&mut self, command: &'static str, after: Span, text: &Text) -> Imported {
        let mut object = self.object(text.span, []);
        let mut rest = self.trimmed(Span { start: after.end, ..text.span });
        let registry = self.registry;
        let first =
            self.first_fields.entry(command).or_insert_with(|| registry.first_field_of(command));
        let mut unnamed = Some(first.clone().unwrap_or_default());
        while rest.start < rest.end {
            let written = self.written(rest);
            let length = written.find(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
            let named = length.filter(|&length| length > 0 && written[length..].starts_with('='));
            let Some(name) = named.map(|length| written[..length].into()).or(unnamed.take()) else {
                let problem = Problem::error("yarn.command", "this value has no name");
                self.report(rest, problem.fix("write it as name=value, with no space round the ="));
                break;
            };
            let key = Span { end: rest.start + named.unwrap_or(0), ..rest };
            let start = rest.start + named.map_or(0, |length| length + 1);
            let (value, end) = self.argument(Span { start, ..rest }, &text.values);
            if name.is_empty() {
                object = value;
            } else if insert(&mut object, &name, key, value).is_none() {
                let problem =
                    Problem::error("json.duplicate-key", format!("\"{name}\" is given twice"));
                self.report(key, problem.fix("keep only one"));
            }
            rest = self.trimmed(Span { start: end, ..rest });
        }
        object
    }

    /// The value that `rest` begins with, and the byte after it.
    fn argument(&mut self, rest: Span, values: &[(Span, Expr)]) -> (Imported, usize) {
        if let Some((span, value)) = values.iter().find(|(at, _)| at.start == rest.start) {
            let syntax = self.syntax(value);
            return (self.embed(*span, syntax), span.end);
        }
        let written = self.written(rest);
        let Some(close) =
            [('"', '"'), ('[', ']')].iter().find(|it| written.starts_with(it.0)).map(|it| it.1)
        else {
            let end = rest.start + written.find(char::is_whitespace).unwrap_or(written.len());
            return (self.scalar(Span { end, ..rest }), end);
        };
        let closes = |&at: &usize| {
            !written[..at].ends_with('\\')
                && !values.iter().any(|it| it.0.bytes().contains(&(rest.start + at)))
        };
        let length =
            written.match_indices(close).map(|(at, _)| at).find(|at| *at > 0 && closes(at));
        if length.is_none() {
            let problem = Problem::error("yarn.syntax", "this value never ends");
            self.report(rest, problem.fix(format!("close it with {close}")));
        }
        let inside = Span {
            start: rest.start + 1,
            end: rest.start + length.unwrap_or(written.len()),
            ..rest
        };
        let value = if close == ']' {
            let mut start = inside.start;
            let items = self.written(inside).split(',').map(|item| {
                let span = Span { start, end: start + item.len(), ..inside };
                start = span.end + 1;
                self.scalar(self.trimmed(span))
            });
            self.list(inside, items)
        } else if values.iter().any(|(at, _)| inside.bytes().contains(&at.start)) {
            self.words(inside, None, values)
        } else {
            self.text(inside, self.written(inside).replace("\\\"", "\""))
        };
        (value, rest.end.min(inside.end + 1))
    }

    /// A number, `true`, `false`, or else text.
    pub fn scalar(&self, span: Span) -> Imported {
        let written = self.written(span);
        let number = written.parse().ok().filter(|number: &f64| number.is_finite());
        let value =
            number.map(|it| Value::Number(it + 0.0)).or(written.parse().ok().map(Value::Boolean));
        self.value(span, value.unwrap_or_else(|| Value::Text(written.into())))
    }

    fn trimmed(&self, span: Span) -> Span {
        let start = span.end - self.written(span).trim_start().len();
        Span { start, end: start + self.written(span).trim().len(), ..span }
    }
}

/// Gives `object` the field `path`, in which dots lead into further objects, unless it has that.
fn insert(mut object: &mut Imported, path: &str, key: Span, value: Imported) -> Option<()> {
    let mut is_new = false;
    for name in path.splitn(MAX_DOTS + 1, '.').map(Name::new) {
        let (file, Shape::Object(fields)) = (object.file, &mut object.shape) else { return None };
        let known = fields.iter().position(|(known, ..)| *known == name);
        is_new = known.is_none();
        let index = known.unwrap_or_else(|| {
            let empty = Imported { file, bytes: key.bytes(), shape: Shape::Object(Vec::new()) };
            fields.push((name, key.bytes(), empty));
            fields.len() - 1
        });
        object = &mut fields[index].2;
    }
    is_new.then(|| *object = value)
}
