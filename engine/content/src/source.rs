//! A file's text as its author wrote it, and as it reads after mends.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::lines::Lines;
use crate::text::Mark;
use crate::{Finding, Problem};

/// A line is searched about this many letters at a time.
const SCANNED_AT_ONCE: usize = 16;

/// Some bytes of a text, and what takes their place.
pub(crate) type Splice = (Range<usize>, String);

/// Splices that are made together. No two overlap or begin at the same byte.
#[derive(Default)]
pub(crate) struct Patch(BTreeMap<usize, Splice>);

impl Patch {
    pub fn has_room_for(&self, (bytes, _): &Splice) -> bool {
        let before = self.0.range(..bytes.end.max(bytes.start + 1)).next_back();
        before.is_none_or(|(_, (taken, _))| taken.start < bytes.start && taken.end <= bytes.start)
    }

    pub fn add(&mut self, splice: Splice) {
        self.0.insert(splice.0.start, splice);
    }

    fn apply(self, text: &str) -> (String, Shifts) {
        let (mut patched, mut shifts, mut next) = (String::new(), Vec::new(), 0);
        for (old, with) in self.0.into_values() {
            patched.extend([&text[next..old.start], &with]);
            next = old.end;
            shifts.push([old, patched.len() - with.len()..patched.len()]);
        }
        (patched + &text[next..], Shifts(shifts))
    }
}

/// The bytes of each of a patch's splices, before it and after it.
struct Shifts(Vec<[Range<usize>; 2]>);

impl Shifts {
    /// Where the byte `at` of the patched text was before. What is new was where its splice is.
    fn trace(&self, at: usize) -> usize {
        match self.0[..self.0.partition_point(|[_, new]| new.start <= at)].last() {
            Some([old, new]) if at < new.end => old.start,
            Some([old, new]) => old.end + (at - new.end),
            None => at,
        }
    }
}

pub(crate) struct Source {
    pub file: String,
    /// The name that a mend gives it.
    pub moved_to: Option<String>,
    /// What is parsed. Every position is a byte of this, until a finding is made of it.
    pub text: Arc<str>,
    /// Whether documents are imported from it, so that it has no JSON's quotes or escapes.
    pub is_script: bool,
    written: Arc<str>,
    lines: Lines,
    mark: Mark,
    /// What leads from `written` to `text`.
    patches: Vec<Shifts>,
}

impl Source {
    pub fn new(file: &str, text: Arc<str>, mark: Mark) -> Self {
        let (file, written, lines) = (file.to_owned(), Arc::clone(&text), Lines::of(&text));
        Self {
            file,
            moved_to: None,
            text,
            is_script: false,
            written,
            lines,
            mark,
            patches: Vec::new(),
        }
    }

    pub fn patch(&mut self, patch: Patch) {
        let (text, shifts) = patch.apply(&self.text);
        self.text = text.into();
        self.patches.push(shifts);
    }

    pub fn is_mended(&self) -> bool {
        self.moved_to.is_some() || !self.patches.is_empty()
    }

    /// Its text as a file, in the encoding that it came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.mark.encode(&self.text)
    }

    fn trace(&self, at: usize) -> usize {
        let at = self.patches.iter().rfold(at, |at, patch| patch.trace(at));
        self.written.floor_char_boundary(at)
    }

    /// The author's line, from 1, that has the byte `at`.
    pub fn line_of(&self, at: usize) -> usize {
        self.lines.number(&self.written, self.trace(at))
    }

    /// A finding about `bytes`, which shows what the author wrote, and the effort that it took to place.
    pub fn finding(&self, bytes: Range<usize>, problem: Problem) -> (Finding, usize) {
        let (from, to) = (self.trace(bytes.start), self.trace(bytes.end));
        let start = self.written[..from].rfind('\n').map_or(0, |at| at + 1);
        let source_line = self.written[start..].lines().next().unwrap_or_default();
        let line = (self.lines.number(&self.written, from), source_line);
        let finding = Finding::new(problem, &self.file, line, from - start..to - start);
        (finding, source_line.len() / SCANNED_AT_ONCE)
    }
}
