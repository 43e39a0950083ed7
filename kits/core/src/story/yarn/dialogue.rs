//! A node as a Dialogue: a flat list of lines, in which those with no words are labels and jumps.

use std::{mem, slice};

use gw_sim::Imported;
use gw_yarn::{Clause, Expr, Item, Kind, Node, Span, Statement};

use super::node::Kinds;
use super::writer::{Fields, Unit, Writer};

type Lines = Vec<Imported>;

impl<'a> Writer<'a> {
    /// The `lines` of a node.
    pub fn lines(&mut self, block: &'a [Statement], title: Span) -> (&'static str, Imported) {
        let mut lines = Vec::new();
        self.add_lines(block, &mut lines);
        // Even an empty node is visited.
        lines.extend(lines.is_empty().then(|| self.part(title, "nothing", [])));
        ("lines", self.list(title, lines))
    }

    /// The `lines` of a group, which has each of these nodes, members' names and ids.
    pub fn group_lines(
        &mut self,
        title: Span,
        members: &[(&Node, &str, String)],
    ) -> (&'static str, Imported) {
        let (mut candidates, mut lines) = (Vec::new(), Vec::new());
        for (node, member, id) in members {
            let (span, label) = (node.title.span, format!("{member}-then"));
            candidates.push(self.candidate(span, member, &node.when, self.text(span, &label)));
            lines.push(self.part(
                span,
                label,
                [("detour", self.part(span, id, [])), self.goto(span, "end")],
            ));
        }
        let pick = self.part(
            title,
            "pick",
            [("pick", self.list(title, candidates)), self.goto(title, "end")],
        );
        ("lines", self.list(title, [pick].into_iter().chain(lines)))
    }

    /// A line whose id may be its author's. To a `goto`, `end` is no line.
    fn line(&self, span: Span, id: &str, fields: Fields) -> Imported {
        self.part(span, if id == "end" { "end-line" } else { id }, fields)
    }

    fn goto(&self, span: Span, id: impl AsRef<str>) -> (&'static str, Imported) {
        ("goto", self.text(span, id))
    }

    fn add_lines(&mut self, block: &'a [Statement], lines: &mut Lines) {
        for unit in self.units(block) {
            match unit {
                Unit::One(statement) => self.add_statement(statement, lines),
                Unit::Together(statement, lanes) => {
                    let step = self.together(statement.span, &lanes, 0);
                    let detour = self.aside(statement, step);
                    lines.push(self.part(statement.span, &statement.id, [detour]));
                }
                Unit::Question(line, Statement { id, span, .. }, items) => {
                    let mut fields = line.map(|line| self.speech(line)).unwrap_or_default();
                    let then = |it: &mut Self, item: &Item| {
                        it.goto(*span, format!("{}-then", item.line.id))
                    };
                    fields.push(("choices", self.choices(*span, items, then)));
                    let branches =
                        items.iter().map(|it| (it.line.id.as_str(), Vec::new(), &it.body[..]));
                    self.add_fork(*span, id, fields, branches.collect(), lines);
                }
            }
        }
    }

    fn add_statement(&mut self, statement: &'a Statement, lines: &mut Lines) {
        let &Statement { ref id, span, .. } = statement;
        let fields = match &statement.kind {
            Kind::Line(line) => self
                .gate(span, "when", &line.condition)
                .into_iter()
                .chain(self.speech(line))
                .collect(),
            Kind::Options(_) => return,
            Kind::Group(items) => return self.add_group(statement, items, lines),
            Kind::If(clauses) => return self.add_clauses(statement, clauses, lines),
            Kind::Set(target, value) => {
                let set = self.set(span, target, value);
                vec![("do", self.list(span, [set]))]
            }
            Kind::Call(call) => vec![("when", self.effect(call))],
            Kind::Command(text) => {
                let command = self.command(text);
                let detour = command.step.map(|step| self.aside(statement, step));
                [("do", self.list(span, command.actions))].into_iter().chain(detour).collect()
            }
            Kind::Jump(to) => Vec::from_iter(self.place(to).map(|to| ("jump", to))),
            Kind::Detour(to) => Vec::from_iter(self.place(to).map(|to| ("detour", to))),
            Kind::Return => vec![self.goto(span, "end")],
            Kind::Stop => vec![("stop", self.value(span, true))],
        };
        lines.push(self.line(span, id, fields));
    }

    fn add_group(&mut self, statement: &Statement, items: &'a [Item], lines: &mut Lines) {
        let (mut candidates, mut branches) = (Vec::new(), Vec::new());
        for Item { line, body } in items {
            let (span, id) = (line.text.span, line.id.as_str());
            let then = self.text(span, format!("{id}-then"));
            candidates.push(self.candidate(span, id, slice::from_ref(&line.condition), then));
            let speech = self.speech(line);
            branches.push((id, vec![self.line(span, id, speech)], &body[..]));
        }
        let pick = vec![("pick", self.list(statement.span, candidates))];
        self.add_fork(statement.span, &statement.id, pick, branches, lines);
    }

    fn add_clauses(&mut self, statement: &Statement, clauses: &'a [Clause], lines: &mut Lines) {
        for Clause { id, span, condition, .. } in clauses {
            let mut fields = self.gate(*span, "when", condition);
            fields.push(self.goto(*span, format!("{id}-then")));
            lines.push(self.part(*span, id, fields));
        }
        let branches = clauses.iter().map(|it| (it.id.as_str(), Vec::new(), &it.body[..]));
        self.add_fork(statement.span, &statement.id, Vec::new(), branches.collect(), lines);
    }

    /// Adds the line `id`, and each branch from it: its id, its first lines and its block. They meet again.
    fn add_fork(
        &mut self,
        span: Span,
        id: &str,
        mut fields: Fields,
        branches: Vec<(&str, Lines, &'a [Statement])>,
        lines: &mut Lines,
    ) {
        let end = format!("{id}-end");
        fields.push(self.goto(span, &end));
        lines.push(self.line(span, id, fields));
        for (id, first, block) in branches {
            lines.push(self.part(span, format!("{id}-then"), []));
            lines.extend(first);
            self.add_lines(block, lines);
            lines.push(self.part(span, format!("{id}-done"), [self.goto(span, &end)]));
        }
        lines.push(self.part(span, end, []));
    }

    fn place(&mut self, to: &Expr) -> Option<Imported> {
        let field = match to.as_text() {
            Some(title) => ("id", self.destination(title, to.span, Kinds::Dialogue)?),
            None => {
                self.goes_anywhere = true;
                ("title", self.code(to))
            }
        };
        Some(self.object(to.span, [field]))
    }

    /// A Dialogue has no steps, so it makes a detour to a Timeline that has only this one.
    fn aside(
        &mut self,
        statement: &Statement,
        step: (&'static str, Imported),
    ) -> (&'static str, Imported) {
        let &Statement { ref id, span, .. } = statement;
        let aside = format!("{}.{id}", self.name);
        let detour = self.part(span, Kinds::Timeline.id(&aside), []);
        let (name, steps) =
            (mem::replace(&mut self.name, aside), self.list(span, [self.part(span, id, [step])]));
        self.add_document(span, Kinds::Timeline, [("steps", steps)]);
        self.name = name;
        ("detour", detour)
    }
}
