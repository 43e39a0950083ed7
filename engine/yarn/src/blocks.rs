//! A node's body: lines into statements, by their commands and their indentation.

use std::collections::VecDeque;

use crate::command::Command;
use crate::cursor::Cursor;
use crate::enums::EnumSource;
use crate::nodes::Parsed;
use crate::{Clause, Condition, Fault, Item, Kind, Span, Statement, Word};

/// How deep options, `if`s and `once`s may nest.
const MAX_NESTING: usize = 32;
const TAB_WIDTH: usize = 8;
/// The commands that end a block, or a part of one.
const CLOSERS: [&str; 4] = ["elseif", "else", "endif", "endonce"];

/// A line of a body that is more than a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    cursor: Cursor<'a>,
    indent: usize,
    follows_blank: bool,
    /// The next line, if that has nothing but more indentation than this.
    empty_body: Option<Span>,
}

pub(crate) struct Body<'a, 'p> {
    rows: VecDeque<Row<'a>>,
    parsed: &'p mut Parsed,
    /// How many `if`s and `once`s are open.
    open: usize,
}

impl<'a, 'p> Body<'a, 'p> {
    pub fn read(lines: &[Cursor<'a>], parsed: &'p mut Parsed) -> Vec<Statement> {
        let (mut rows, mut follows_blank) = (VecDeque::<Row<'_>>::new(), false);
        for &cursor in lines {
            let spaces = cursor.rest().chars().take_while(|it| it.is_whitespace());
            let indent = spaces.map(|it| if it == '\t' { TAB_WIDTH } else { 1 }).sum();
            if cursor.rest().trim().is_empty() {
                let above = rows.back_mut().filter(|it| !follows_blank && indent > it.indent);
                let span = Span { end: cursor.text.len(), ..cursor.since(cursor.at) };
                above.into_iter().for_each(|above| above.empty_body = Some(span));
                follows_blank = true;
            } else if !cursor.is_at_end() {
                rows.push_back(Row { cursor, indent, follows_blank, empty_body: None });
                follows_blank = false;
            }
        }
        Self { rows, parsed, open: 0 }.block(0, 0)
    }

    /// The statements that are indented by at least `indent`, as far as a command that closes them.
    fn block(&mut self, indent: usize, depth: usize) -> Vec<Statement> {
        let mut block = Vec::new();
        while let Some(&row) = self.rows.front().filter(|row| row.indent >= indent) {
            let span = row.cursor.remainder();
            let keyword = row.cursor.keyword();
            if self.open > 0 && keyword.as_deref().is_some_and(|it| CLOSERS.contains(&it)) {
                break;
            } else if depth > MAX_NESTING {
                let message = format!("this is nested deeper than the limit of {MAX_NESTING}");
                self.report(Fault::new(
                    span,
                    "limit.nesting",
                    message,
                    "give it a node of its own",
                ));
                (self.rows, self.open) = (VecDeque::new(), 0);
                break;
            }
            let (span, kind) = if row.cursor.sees("->") {
                (span, Some(Kind::Options(self.items("->", indent, depth))))
            } else if row.cursor.sees("=>") {
                (span, Some(Kind::Group(self.items("=>", indent, depth))))
            } else if let Some(keyword) = keyword {
                self.statement(&keyword, indent, depth)
            } else {
                let line = self.rows.pop_front().map(|mut row| row.cursor.line());
                (
                    span,
                    line.and_then(|line| line.map_err(|it| self.report(it)).ok()).map(Kind::Line),
                )
            };
            let kind = kind.filter(
                |it| !matches!(it, Kind::Options(all) | Kind::Group(all) if all.is_empty()),
            );
            block.extend(kind.map(|kind| Statement { id: String::new(), span, kind }));
        }
        block
    }

    /// The options or items that begin with `arrow`. A blank line ends them.
    fn items(&mut self, arrow: &str, indent: usize, depth: usize) -> Vec<Item> {
        let (mut items, mut is_first) = (Vec::new(), true);
        while let Some(mut row) = self.rows.front().copied().filter(|row| row.indent >= indent)
            && row.cursor.eat(arrow)
        {
            if row.follows_blank && !is_first {
                let message = "the blank line above makes this the first of another group";
                let fault =
                    Fault::new(row.cursor.remainder(), "yarn.split", message, "remove that line");
                self.parsed
                    .faults
                    .extend((items.len() == 1 && arrow == "->").then(|| fault.into_warning()));
                break;
            }
            is_first = false;
            self.rows.pop_front();
            let inner = self.rows.front().map(|next| next.indent).filter(|&it| it > row.indent);
            if let Some(span) = row.empty_body.filter(|_| inner.is_none()) {
                let message = "this line is indented under an option, and has nothing in it";
                self.report(Fault::syntax(span, message, "remove its spaces"));
            }
            let line = row.cursor.line().map_err(|fault| self.report(fault));
            let body = inner.map_or_else(Vec::new, |inner| self.block(inner, depth + 1));
            items.extend(line.map(|line| Item { line, body }));
        }
        items
    }

    fn statement(&mut self, keyword: &str, indent: usize, depth: usize) -> (Span, Option<Kind>) {
        let (span, command) = self.command();
        let kind = match command {
            Some(Command::Statement(kind)) => Some(kind),
            Some(Command::Open(condition)) => {
                Some(self.clauses(keyword, span, condition, indent, depth))
            }
            // Its block is read all the same, so that its end is no second fault.
            None if ["if", "once"].contains(&keyword) => {
                Some(self.clauses(keyword, span, Condition::default(), indent, depth))
            }
            Some(Command::Declare(declaration)) => {
                self.parsed.declarations.push(declaration);
                None
            }
            Some(Command::Enum(name)) => {
                self.cases(name);
                None
            }
            Some(Command::Else(_) | Command::End | Command::Case(..)) => {
                let message = format!("this `{keyword}` belongs to nothing");
                self.report(Fault::syntax(span, message, "open its block above it, or remove it"));
                None
            }
            None => None,
        };
        (span, kind)
    }

    fn clauses(
        &mut self,
        opener: &str,
        at: Span,
        first: Condition,
        indent: usize,
        depth: usize,
    ) -> Kind {
        let (end, mut clauses, mut has_else) = (format!("end{opener}"), Vec::new(), false);
        let mut next = Some((at, first));
        self.open += 1;
        while let Some((span, condition)) = next.take() {
            let body = self.block(indent, depth + 1);
            clauses.push(Clause { id: String::new(), span, condition, body });
            let keyword =
                self.rows.front().and_then(|row| row.cursor.keyword()).unwrap_or_default();
            if keyword == end {
                self.command();
            } else if keyword == "else" || keyword == "elseif" {
                let (span, command) = self.command();
                if has_else || (keyword == "elseif" && opener == "once") {
                    let message = format!("no `{keyword}` can come here");
                    self.report(Fault::syntax(
                        span,
                        message,
                        format!("end the block with <<{end}>>"),
                    ));
                }
                let condition = if let Some(Command::Else(it)) = command { Some(it) } else { None };
                has_else |= keyword == "else" && condition.is_some();
                next = Some((span, condition.unwrap_or_default()));
            } else if self.open > 0 {
                let message = format!("this `{opener}` is never closed");
                self.report(Fault::syntax(at, message, format!("end it with <<{end}>>")));
            }
        }
        self.open = self.open.saturating_sub(1);
        Kind::If(clauses)
    }

    fn cases(&mut self, name: Word) {
        let mut cases = Vec::new();
        loop {
            match self.rows.front().and_then(|row| row.cursor.keyword()).as_deref() {
                Some("case") => {
                    if let (_, Some(Command::Case(name, raw))) = self.command() {
                        cases.push((name, raw));
                    }
                }
                Some("endenum") => {
                    self.command();
                    break;
                }
                _ => {
                    let fix = "list its cases, and end it with <<endenum>>";
                    self.report(Fault::syntax(name.span, "this enum is never closed", fix));
                    break;
                }
            }
        }
        self.parsed.enums.push(EnumSource { name, cases });
    }

    /// Reads the command that the next row begins with. What is left of the row is then the next.
    fn command(&mut self) -> (Span, Option<Command>) {
        let Some(mut row) = self.rows.pop_front() else { return (Span::default(), None) };
        let start = row.cursor.skip_spaces();
        let command = row.cursor.command().map_err(|fault| self.report(fault)).ok();
        let span = row.cursor.since(start);
        while row.cursor.sees("#") {
            row.cursor.tag();
        }
        if command.is_some() && !row.cursor.is_at_end() {
            self.rows.push_front(Row { follows_blank: false, ..row });
        }
        (span, command)
    }

    fn report(&mut self, fault: Fault) {
        self.parsed.faults.push(fault);
    }
}
