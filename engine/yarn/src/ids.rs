//! Gives every line and statement an id, for saves and translations to know it by.
//!
//! An id is made from what is written and never from where, so an edit changes no other's.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Fault, Kind, Line, Node, Span, Statement};

pub(crate) fn assign(nodes: &mut [Node], files: &[&str], faults: &mut Vec<Fault>) {
    let written = |span: Span| &files[span.file][span.bytes()];
    let mut tagged = BTreeMap::new();
    for_each_line(nodes, |_, line| {
        let Some(tag) = line.tag("line") else { return };
        if tag.text.is_empty() || tagged.insert(tag.text.clone(), line.text.span).is_some() {
            let message = format!("\"#line:{}\" names no one line", tag.text);
            let fix = "remove this tag, and `gw fix` writes a new one";
            faults.push(Fault::new(tag.span, "yarn.duplicate-line", message, fix));
        }
    });
    let mut ids = Ids { taken: tagged.keys().cloned().collect(), uses: BTreeMap::new() };
    for_each_line(nodes, |title, line| {
        let tag = line.tag("line");
        line.id =
            tag.map_or_else(|| ids.fresh("", &[title, written(line.text.span)]), |it| it.text);
        line.source = line.id.clone();
        let Some(shadow) = line.tag("shadow") else { return };
        let (message, fix) = match tagged.get(&shadow.text) {
            _ if line.tag("line").is_some() => {
                ("a shadow has no `#line:` of its own", "remove one")
            }
            None => ("no line has this id", "name the `#line:` tag of the line that it repeats"),
            _ if !line.text.values.is_empty() => ("a shadow can hold no value", "remove this tag"),
            Some(&source) if written(source) != written(line.text.span) => {
                ("a shadow must have the very words of its line", "copy them here")
            }
            Some(_) => return line.source = shadow.text,
        };
        faults.push(Fault::new(shadow.span, "yarn.shadow", message, fix));
    });
    let mut members = Ids::default();
    for node in nodes {
        name_statements(&mut node.body, &written);
        let subtitle =
            node.header("subtitle").map(|it| it.text.clone()).filter(|it| !it.is_empty());
        let name = || subtitle.or_else(|| first_line(&node.body));
        let name = || name().unwrap_or_else(|| members.fresh("", &[&node.title.text]));
        node.member = (!node.when.is_empty()).then(name);
    }
}

fn for_each_line(nodes: &mut [Node], mut visit: impl FnMut(&str, &mut Line)) {
    for Node { title, body, .. } in nodes {
        Statement::walk_mut(body, &mut |it| {
            it.lines_mut().into_iter().for_each(|line| visit(&title.text, line));
        });
    }
}

fn first_line(block: &[Statement]) -> Option<String> {
    let mut first = None;
    Statement::walk(block, &mut |it| first = first.or_else(|| it.lines().first().copied()));
    first.map(|line| line.id.clone())
}

/// A statement is named for its words. Where a node repeats those, also for the line before it.
fn name_statements<'a>(body: &mut [Statement], written: &impl Fn(Span) -> &'a str) {
    let mut counts = BTreeMap::<&str, usize>::new();
    Statement::walk(body, &mut |it| *counts.entry(written(it.span)).or_default() += 1);
    let (mut ids, mut last_line) = (Ids::default(), String::new());
    Statement::walk_mut(body, &mut |statement| {
        let words = written(statement.span);
        let anchor = if counts.get(words) == Some(&1) { "" } else { &last_line };
        let mut fresh = |kind| ids.fresh(kind, &[anchor, words]);
        statement.id = match &statement.kind {
            Kind::Line(line) => line.id.clone(),
            Kind::Options(items) | Kind::Group(items) => {
                items.first().map(|it| format!("{}-group", it.line.id)).unwrap_or_default()
            }
            Kind::If(_) => fresh("if-"),
            Kind::Set(..) => fresh("set-"),
            Kind::Call(_) | Kind::Command(_) => fresh("do-"),
            Kind::Jump(_) | Kind::Detour(_) | Kind::Return | Kind::Stop => fresh("go-"),
        };
        if let Kind::If(clauses) = &mut statement.kind {
            for clause in clauses {
                // The game remembers a `once` by this, so it is tied to a line, which can be tagged.
                let once = clause.condition.once.then(|| first_line(&clause.body)).flatten();
                let once =
                    once.map(|line| line + "-once").filter(|id| ids.taken.insert(id.clone()));
                let other = || ids.fresh("case-", &[&statement.id, written(clause.span)]);
                clause.id = once.unwrap_or_else(other);
            }
        }
        if let Some(line) = statement.lines().first() {
            last_line.clone_from(&line.id);
        }
    });
}

#[derive(Default)]
struct Ids {
    taken: BTreeSet<String>,
    /// How many ids each hash has been asked for.
    uses: BTreeMap<u64, u64>,
}

impl Ids {
    /// `prefix` and a hash of `parts`. The same parts give another id each time.
    fn fresh(&mut self, prefix: &str, parts: &[&str]) -> String {
        const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let hash = parts.iter().flat_map(|part| part.bytes().chain([0])).fold(FNV_BASIS, mix);
        loop {
            let uses = self.uses.entry(hash).or_default();
            let hash = uses.to_le_bytes().into_iter().fold(hash, mix);
            *uses += 1;
            let id = format!("{prefix}{:08x}", hash >> 32);
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}
