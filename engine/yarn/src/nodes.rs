//! A file into nodes, and their headers.

use std::collections::{BTreeMap, BTreeSet};

use crate::blocks::Body;
use crate::command::Declaration;
use crate::cursor::{Cursor, Result};
use crate::enums::EnumSource;
use crate::{Condition, Expr, Fault, Node, Span, Word};

/// How many lines that are not blank a script may have, in all its files.
const MAX_LINES: usize = 250_000;
const MAX_LINE_BYTES: usize = 8192;
/// Each byte of a script can take a hundred in its tree.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Parsed {
    pub nodes: Vec<Node>,
    pub declarations: Vec<Declaration>,
    pub enums: Vec<EnumSource>,
    pub faults: Vec<Fault>,
    lines: usize,
    bytes: usize,
}

impl Parsed {
    pub fn add_file(&mut self, file: usize, text: &str) {
        let lines = match self.lines_of(file, text) {
            Ok(lines) => lines,
            Err(fault) => return self.faults.push(fault),
        };
        let mut rest = &lines[..];
        // A file may begin with tags of its own.
        while let Some(first) = rest.iter().position(|it| !it.is_at_end() && !it.sees("#")) {
            rest = self.add_node(&rest[first..]);
        }
    }

    /// Each line. A run of blank ones is only its first.
    fn lines_of<'a>(&mut self, file: usize, text: &'a str) -> Result<Vec<Cursor<'a>>> {
        let (mut lines, mut at, mut was_blank) = (Vec::new(), 0, false);
        self.bytes += text.len();
        while at < text.len() {
            let end = text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
            // Files that were joined have a byte-order mark in the middle.
            let line = text[at..end].trim_start_matches('\u{feff}');
            let (cursor, is_blank) =
                (Cursor { file, text: &text[..end], at: end - line.len() }, line.trim().is_empty());
            self.lines += usize::from(!is_blank);
            let limit = if line.len() > MAX_LINE_BYTES {
                Some(format!("this line is longer than the limit of {MAX_LINE_BYTES} bytes"))
            } else {
                let limits = || format!("{MAX_LINES} lines or {} MiB", MAX_BYTES >> 20);
                let is_over = self.lines > MAX_LINES || self.bytes > MAX_BYTES;
                is_over.then(|| format!("with this, the Yarn passes the limit of {}", limits()))
            };
            if let Some(message) = limit {
                return Err(Fault::new(cursor.remainder(), "limit.yarn", message, "shorten it"));
            }
            lines.extend((!is_blank || !was_blank).then_some(cursor));
            (at, was_blank) = (end + if text[end..].starts_with("\r\n") { 2 } else { 1 }, is_blank);
        }
        Ok(lines)
    }

    /// Reads the node that `lines` begin with, and gives the lines after it.
    fn add_node<'l, 'a>(&mut self, lines: &'l [Cursor<'a>]) -> &'l [Cursor<'a>] {
        let first = lines[0].remainder();
        let is_mark = |line: &Cursor<'_>| ["---", "==="].iter().any(|mark| is_only(*line, mark));
        let (headers, rest) = lines.split_at(lines.iter().position(is_mark).unwrap_or(lines.len()));
        if !rest.first().is_some_and(|&line| is_only(line, "---")) {
            let fix = "write its headers, then ---, then its lines, and then ===";
            self.faults.push(Fault::syntax(first, "this node has no body", fix));
            return rest.get(1..).unwrap_or_default();
        }
        let rest = &rest[1..];
        let mut length = rest.iter().position(is_mark).unwrap_or(rest.len());
        let is_closed = rest.get(length).is_some_and(|&line| is_only(line, "==="));
        if !is_closed {
            self.faults.push(Fault::syntax(first, "this node is never closed", "end it with ==="));
            let next = rest[..length].iter().rposition(|line| line.sees("title:"));
            length = next.filter(|_| length < rest.len()).unwrap_or(length);
        }
        let body = Body::read(&rest[..length], self);
        let (title, member, when, filter) = Default::default();
        let mut node = Node { title, member, headers: Vec::new(), when, filter, body };
        let faults = self.faults.len();
        for &line in headers.iter().filter(|it| !it.is_at_end()) {
            self.faults.extend(node.add_header(line).err());
        }
        if !node.title.text.is_empty() {
            self.nodes.push(node);
        } else if self.faults.len() == faults {
            self.faults.push(Fault::syntax(
                first,
                "this node has no title",
                "begin it with `title: Name`",
            ));
        }
        &rest[length + usize::from(is_closed)..]
    }
}

fn is_only(mut line: Cursor<'_>, mark: &str) -> bool {
    line.eat(mark) && line.is_at_end()
}

impl Node {
    fn add_header(&mut self, mut line: Cursor<'_>) -> Result<()> {
        let key = line.name("a header, such as `title: Start`")?;
        line.expect(":")?;
        let span = line.remainder();
        let text = line.text[span.bytes()].split("//").next().unwrap_or_default().trim_end();
        let value = Word { text: text.into(), span: Span { end: span.start + text.len(), ..span } };
        match key.text.as_str() {
            "title" if !self.title.text.is_empty() => {
                return Err(Fault::syntax(
                    key.span,
                    "this node has a title already",
                    "keep only one",
                ));
            }
            "title" => {
                self.title = whole(line, |line| line.name("a title of letters, digits and _"))?
            }
            "when" => {
                // Even with a fault in it, this makes the node one of a group.
                let when = self.when.push_mut(Condition::default());
                *when = whole(line, when_header)?;
            }
            "where" if text.contains('$') => {
                self.filter = Some(whole::<Expr>(line, Cursor::expression)?);
                self.headers.push((key, value));
            }
            _ => self.headers.push((key, value)),
        }
        Ok(())
    }
}

/// What `read` gives, which must be all that `line` has.
fn whole<'a, T>(mut line: Cursor<'a>, read: fn(&mut Cursor<'a>) -> Result<T>) -> Result<T> {
    let value = read(&mut line)?;
    if line.is_at_end() { Ok(value) } else { Err(line.expected("the line's end")) }
}

fn when_header(line: &mut Cursor<'_>) -> Result<Condition> {
    if line.eat("always") {
        return Ok(Condition::default());
    }
    line.condition()?.map_or_else(|| Ok(Condition::new(false, Some(line.expression()?))), Ok)
}

/// Only the nodes of a group share a title, and those that have subtitles differ in them.
pub(crate) fn check_titles(nodes: &[Node], faults: &mut Vec<Fault>) {
    let (mut firsts, mut subtitles) = (BTreeMap::new(), BTreeSet::new());
    for node in nodes {
        let Word { text: title, span } = &node.title;
        let first = *firsts.entry(title).or_insert(node);
        if !std::ptr::eq(first, node) && (first.when.is_empty() || node.when.is_empty()) {
            let message = format!("two nodes are called \"{title}\"");
            let fix = "rename one, or make them a group by giving each a `when:`";
            faults.push(Fault::new(*span, "yarn.duplicate-node", message, fix));
        }
        let subtitle = node.header("subtitle");
        if let Some(Word { text, span }) =
            subtitle.filter(|it| !subtitles.insert((title, &it.text)))
        {
            let message = format!("two nodes of \"{title}\" have the subtitle \"{text}\"");
            faults.push(Fault::new(*span, "yarn.duplicate-node", message, "change one"));
        }
    }
}
