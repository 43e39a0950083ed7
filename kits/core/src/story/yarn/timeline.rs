//! A node as a Timeline: steps within steps, in which a jump is a call that is never come back from.

use std::slice;

use gw_sim::{Imported, Name, Problem};
use gw_yarn::{Clause, Condition, Expr, Item, Kind, Line, Node, Span, Statement};

use super::node::Kinds;
use super::writer::{Unit, Writer};

/// How deep steps may nest. Each `elseif` is a step within the one before.
const MAX_NESTING: usize = 32;

type Steps = Vec<Imported>;

impl<'a> Writer<'a> {
    /// The `steps` of a node.
    pub fn steps(&mut self, block: &'a [Statement], title: Span) -> (&'static str, Imported) {
        let mut steps = self.block(block, 0);
        steps.extend(self.visit(title, "last", false));
        ("steps", self.list(title, steps))
    }

    /// The `steps` of a group, which has each of these nodes, members' names and ids.
    pub fn group_steps(
        &mut self,
        title: Span,
        members: &[(&Node, &str, String)],
    ) -> (&'static str, Imported) {
        let mut candidates = Vec::new();
        for (node, member, id) in members {
            let span = node.title.span;
            let call =
                self.part(span, format!("{member}-then"), [("call", self.part(span, id, []))]);
            candidates.push(self.candidate(span, member, &node.when, self.list(span, [call])));
        }
        let pick = self.part(title, "pick", [("pick", self.list(title, candidates))]);
        ("steps", self.list(title, [pick].into_iter().chain(self.visit(title, "last", false))))
    }

    pub fn together(
        &mut self,
        span: Span,
        lanes: &[&'a [Statement]],
        depth: usize,
    ) -> (&'static str, Imported) {
        let lanes: Vec<_> = lanes.iter().map(|lane| self.inner(span, lane, depth)).collect();
        ("together", self.list(span, lanes))
    }

    /// The list of steps of a `block` within a step that is at `depth`.
    fn inner(&mut self, span: Span, block: &'a [Statement], depth: usize) -> Imported {
        let steps = self.block(block, depth + 1);
        self.list(span, steps)
    }

    fn block(&mut self, block: &'a [Statement], depth: usize) -> Steps {
        let mut steps = Vec::new();
        for unit in self.units(block) {
            match unit {
                Unit::One(statement) => self.add_steps(statement, depth, &mut steps),
                Unit::Together(&Statement { ref id, span, .. }, lanes) => {
                    let together = self.together(span, &lanes, depth);
                    steps.push(self.part(span, id, [together]));
                }
                Unit::Question(line, &Statement { ref id, span, .. }, items) => {
                    let speech = line.map(|line| self.speech(line));
                    let mut fields = speech.unwrap_or_else(|| vec![("text", self.text(span, ""))]);
                    let then = |it: &mut Self, item: &'a Item| {
                        ("steps", it.inner(span, &item.body, depth))
                    };
                    fields.push(("choices", self.choices(span, items, then)));
                    steps.push(self.part(span, id, [("ask", self.object(span, fields))]));
                }
            }
        }
        steps
    }

    fn add_steps(&mut self, statement: &'a Statement, depth: usize, steps: &mut Steps) {
        let &Statement { ref id, span, .. } = statement;
        match &statement.kind {
            Kind::Line(line) if line.condition.is_always() => steps.push(self.say(line)),
            Kind::Line(line) => {
                let say = self.say(line);
                let then = ("then", self.list(span, [say]));
                steps.push(self.branch(span, &format!("{id}-if"), &line.condition, vec![then]));
            }
            Kind::Options(_) => {}
            Kind::Group(items) => {
                let mut candidates = Vec::new();
                for Item { line, body } in items {
                    let then: Vec<_> =
                        [self.say(line)].into_iter().chain(self.block(body, depth + 1)).collect();
                    let (conditions, then) =
                        (slice::from_ref(&line.condition), self.list(span, then));
                    candidates.push(self.candidate(line.text.span, &line.id, conditions, then));
                }
                steps.push(self.part(span, id, [("pick", self.list(span, candidates))]));
            }
            Kind::If(clauses) => steps.extend(self.clauses(clauses, depth)),
            Kind::Set(target, value) => {
                let set = self.set(span, target, value);
                steps.push(self.part(span, id, [("do", self.list(span, [set]))]));
            }
            Kind::Call(call) => {
                let fields = [("cond", self.effect(call)), ("then", self.list(span, []))];
                steps.push(self.part(span, id, [("if", self.object(span, fields))]));
            }
            Kind::Command(text) => {
                let command = self.command(text);
                if !command.actions.is_empty() {
                    let id = if command.step.is_some() { &format!("{id}-do") } else { id };
                    steps.push(self.part(span, id, [("do", self.list(span, command.actions))]));
                }
                steps.extend(command.step.map(|step| self.part(span, id, [step])));
            }
            Kind::Detour(to) => steps.extend(self.call_step(id, to)),
            Kind::Jump(_) | Kind::Return | Kind::Stop => {
                let ends_all = !matches!(statement.kind, Kind::Return);
                steps.extend(self.visit(span, id, ends_all));
                if let Kind::Jump(to) = &statement.kind {
                    steps.extend(self.call_step(&format!("{id}-call"), to));
                }
                let all = self.value(span, ends_all);
                steps.push(self.part(span, id, [("return", self.object(span, [("all", all)]))]));
            }
        }
    }

    fn say(&mut self, line: &Line) -> Imported {
        let (span, mut fields) = (line.text.span, self.speech(line));
        fields.extend(line.tag("secs").map(|secs| ("secs", self.scalar(secs.span))));
        self.part(span, &line.id, [("say", self.object(span, fields))])
    }

    fn clauses(&mut self, clauses: &'a [Clause], depth: usize) -> Steps {
        let [Clause { id, span, condition, body }, rest @ ..] = clauses else { return Vec::new() };
        if condition.is_always() {
            return self.block(body, depth);
        } else if depth >= MAX_NESTING {
            let message =
                format!("in a cutscene, this is nested deeper than the limit of {MAX_NESTING}");
            self.report(
                *span,
                Problem::error("limit.nesting", message).fix("use a line group, or several `if`s"),
            );
            return Vec::new();
        }
        let (then, otherwise) = (self.inner(*span, body, depth), self.clauses(rest, depth + 1));
        vec![self.branch(
            *span,
            id,
            condition,
            vec![("then", then), ("else", self.list(*span, otherwise))],
        )]
    }

    /// An `if` step.
    fn branch(
        &mut self,
        span: Span,
        id: &str,
        condition: &Condition,
        mut fields: Vec<(&'static str, Imported)>,
    ) -> Imported {
        fields.extend(self.gate(span, "cond", condition));
        fields.extend(condition.test.is_none().then(|| ("cond", self.value(span, true))));
        self.part(span, id, [("if", self.object(span, fields))])
    }

    fn call_step(&mut self, id: &str, to: &Expr) -> Option<Imported> {
        let Some(title) = to.as_text() else {
            let problem = Problem::error("yarn.cutscene", "a cutscene that goes here could loop");
            self.report(
                to.span,
                problem.fix("name the node, with an `if` for each that it may be"),
            );
            return None;
        };
        let timeline = ("id", self.destination(title, to.span, Kinds::Timeline)?);
        Some(self.part(to.span, id, [("call", self.object(to.span, [timeline]))]))
    }

    /// The step that counts a visit to the present node as it is left, if they are counted.
    ///
    /// A group counts its own once its node is done, unless that `ends_all`.
    fn visit(&self, span: Span, id: &str, ends_all: bool) -> Option<Imported> {
        let title = Some(self.title).filter(|_| ends_all || !self.is_member)?;
        self.nodes.counted.get(self.nodes.ids.get(&Name::new(title))?)?;
        let action = self.object(
            span,
            [("count_visit", self.object(span, [("title", self.text(span, title))]))],
        );
        Some(self.part(span, format!("{id}-visit"), [("do", self.list(span, [action]))]))
    }
}
