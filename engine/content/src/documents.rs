//! A game's parsed documents, and the findings about them.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;

use crate::deserialize::At;
use crate::finding::needs_no_escape;
use crate::source::Source;
use crate::text::Mark;
use crate::{Embedded, Finding, Loc, Located, Mend, Name, Problem, Severity, schema};

/// After this many findings the rest are only counted.
const MAX_FINDINGS: usize = 1000;
/// So they are once this many letters have been looked at to word them, which huge documents reach first.
const MAX_EFFORT: usize = 20_000_000;

/// JSON trees with positions. Reading one never stops at a fault: it is reported once, and
/// whatever else would be said of that spot is dropped.
#[derive(Default)]
pub struct Documents {
    pub(crate) sources: Vec<Source>,
    /// The files that an earlier reading mended, until they are parsed again.
    pub(crate) mended: BTreeMap<String, Source>,
    pub(crate) nodes: Vec<Node>,
    /// How many of the nodes were parsed.
    pub(crate) values: usize,
    schemas: BTreeMap<TypeId, Arc<Schema>>,
    findings: Vec<Finding>,
    unlisted: usize,
    effort: usize,
    errors: usize,
    /// One for each of the errors that has a mend.
    mends: Vec<Mend>,
    /// What `gw fix` may write in a game of any format.
    offers: Vec<Mend>,
    pub(crate) embedded: BTreeMap<Loc, Embedded>,
    /// Each script's lines that have an error, and with its code each that has a warning.
    told: BTreeSet<(usize, usize, &'static str)>,
}

/// How much had been reported at some moment.
#[derive(Clone, Copy)]
pub struct Reported {
    findings: usize,
    unlisted: usize,
    effort: usize,
    errors: usize,
    mends: usize,
    offers: usize,
}

pub(crate) struct Node {
    pub source: usize,
    pub bytes: Range<usize>,
    pub json: Json,
}

#[derive(Clone)]
pub(crate) enum Json {
    Null,
    Boolean(bool),
    Number(f64),
    Text(Name),
    List(Vec<Loc>),
    Object(Vec<(Located<Name>, Loc)>),
    /// A reported fault. It reads as the blank value of whatever type is asked for.
    Hole,
    /// A reported fault for which no blank value would do. It reads as if it were not there.
    Gone,
}

impl Documents {
    /// Reads the value at `at` as a `T`, reporting every way in which it is not one.
    pub fn read<T: DeserializeOwned + JsonSchema + 'static>(&mut self, at: Loc) -> Option<T> {
        self.read_beside(at, &[])
    }

    /// As [`read`](Self::read), for an object that may also have the fields `others`.
    pub fn read_beside<T>(&mut self, at: Loc, others: &[&str]) -> Option<T>
    where
        T: DeserializeOwned + JsonSchema + 'static,
    {
        let schema = self.schemas.entry(TypeId::of::<T>());
        let schema = Arc::clone(schema.or_insert_with(|| schemars::schema_for!(T).into()));
        schema::check(self, at, &schema, others);

        // What a schema cannot say, such as the form of a colour, comes up one fault at a time.
        while !self.is_faulty(at) {
            let error = match T::deserialize(At::new(self, at)) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let culprit = error.at.unwrap_or(at);
            if !self.children(culprit).any(|child| self.is_faulty(child)) {
                self.report(culprit, Problem::error("value.invalid", error.message));
            }
            self.effort = self.effort.saturating_add(self.node(at).bytes.len());
            self.replace(if self.is_full() { at } else { culprit }, Json::Gone);
        }
        None
    }

    /// The fields of the object at `at`, in written order; none if it is anything else.
    pub fn fields(&self, at: Loc) -> &[(Located<Name>, Loc)] {
        match self.json(at) {
            Json::Object(fields) => fields,
            _ => &[],
        }
    }

    /// The value of one field of the object at `at`.
    pub fn field(&self, at: Loc, name: &str) -> Option<Loc> {
        self.fields(at).iter().find(|(key, _)| key.as_str() == name).map(|&(_, value)| value)
    }

    /// The items of the list at `at`, or the values of the object there.
    pub fn children(&self, at: Loc) -> impl Iterator<Item = Loc> {
        let items = if let Json::List(items) = self.json(at) { &items[..] } else { &[] };
        items.iter().copied().chain(self.fields(at).iter().map(|&(_, value)| value))
    }

    /// The text at `at`, if that is what is there.
    pub fn text(&self, at: Loc) -> Option<Located<Name>> {
        let Json::Text(text) = self.json(at) else { return None };
        Some(Located { at, value: text.clone() })
    }

    /// The text in every field that has one of `names`: a list for each file, in written order.
    pub fn texts(&self, names: &[&str]) -> Vec<Vec<Located<Name>>> {
        let mut texts = vec![Vec::new(); self.sources.len()];
        let fields = (0..self.nodes.len()).flat_map(|index| self.fields(Loc(index as u32)));
        for &(_, at) in fields.filter(|(key, _)| names.contains(&key.as_str())) {
            if let Node { source, json: Json::Text(text), .. } = self.node(at) {
                texts[*source].push(Located { at, value: text.clone() });
            }
        }
        texts.iter_mut().for_each(|texts| texts.sort_by_key(|text| text.at.0));
        texts
    }

    /// Whether the value at `at` was reported as unusable, and reads as a blank.
    pub fn is_faulty(&self, at: Loc) -> bool {
        matches!(self.json(at), Json::Hole | Json::Gone)
    }

    /// The file that `at` is in.
    pub fn file_of(&self, at: Loc) -> &str {
        &self.sources[self.node(at).source].file
    }

    /// All the text of the file that `at` is in.
    pub fn text_of(&self, at: Loc) -> &str {
        &self.sources[self.node(at).source].text
    }

    /// The line that `at` begins on, from 1.
    pub fn line_of(&self, at: Loc) -> usize {
        let Node { source, bytes, .. } = self.node(at);
        self.sources[*source].line_of(bytes.start)
    }

    /// Keeps the text of a file that is not JSON, so that findings can point into it.
    pub fn add_text(&mut self, file: &str, text: Arc<str>) -> Loc {
        let bytes = 0..text.len();
        let source = self.add_source(Source::new(file, text, Mark::default()));
        self.add(Node { source, bytes, json: Json::Null })
    }

    /// The `bytes` of the file that `at` is in, as far as it has them.
    pub fn span(&mut self, at: Loc, bytes: Range<usize>) -> Loc {
        let source = self.node(at).source;
        let end = bytes.end.min(self.sources[source].text.len());
        self.add(Node { source, bytes: bytes.start.min(end)..end, json: Json::Null })
    }

    pub(crate) fn add_source(&mut self, source: Source) -> usize {
        self.sources.push(source);
        self.sources.len() - 1
    }

    /// Records a problem with the value at `at`.
    pub fn report(&mut self, at: Loc, problem: Problem) {
        if !self.is_faulty(at) {
            let node = self.node(at);
            self.report_bytes(node.source, node.bytes.clone(), problem);
        }
    }

    /// Records a problem with the bytes `part` of the text at `at`.
    pub fn report_within(&mut self, at: Loc, part: Range<usize>, problem: Problem) {
        // Finding the part takes a walk along the text, which nobody will read the result of.
        match (!self.is_full()).then(|| self.bytes_within(at, part)).flatten() {
            Some(bytes) => self.report_bytes(self.node(at).source, bytes, problem),
            None => self.report(at, problem),
        }
    }

    /// Records a problem with a whole file.
    pub fn report_file(&mut self, file: &str, problem: Problem) {
        self.record(problem, |problem, _| (Finding::new(problem, file, (1, ""), 0..0), 0));
    }

    pub(crate) fn report_bytes(
        &mut self,
        source: usize,
        bytes: Range<usize>,
        mut problem: Problem,
    ) {
        if self.sources[source].is_script {
            // One line of a script can become several values, and no older format had scripts.
            let code = if problem.severity == Severity::Error { "" } else { problem.code };
            problem.mend = None;
            if !self.told.insert((source, self.sources[source].line_of(bytes.start), code)) {
                return;
            }
        }
        let sure = self.sure_fix(source, bytes.clone(), &problem);
        self.offers.extend(sure);
        self.record(problem, |problem, sources| sources[source].finding(bytes, problem));
    }

    /// The mend of an error that has only one.
    fn sure_fix(&mut self, source: usize, bytes: Range<usize>, problem: &Problem) -> Option<Mend> {
        if problem.excused == Severity::Error {
            return problem.mend.as_deref().cloned();
        }
        let is_sure = problem.is_sure && problem.severity == Severity::Error;
        let [written, meant] = problem.correction.as_deref().filter(|_| is_sure)?;
        let start = bytes.start + self.sources[source].text.get(bytes.clone())?.rfind(written)?;
        let at =
            needs_no_escape(meant).then(|| self.add(Node { source, bytes, json: Json::Null }))?;
        let mend = Mend::tidy(format!("replace \"{written}\" with \"{meant}\""));
        Some(mend.splice(at, vec![(start..start + written.len(), meant.clone())]))
    }

    /// Notes a change that `gw fix` is to make, although no older format calls for it.
    pub fn offer(&mut self, mend: Mend) {
        self.offers.push(mend);
    }

    /// Each change that has been offered, and the mend of each error that has one sure fix.
    pub fn offers(&self) -> &[Mend] {
        &self.offers
    }

    /// `place` gives the finding, and the effort that it took to place.
    fn record(
        &mut self,
        problem: Problem,
        place: impl FnOnce(Problem, &[Source]) -> (Finding, usize),
    ) {
        self.errors += usize::from(problem.severity == Severity::Error);
        self.mends.extend(problem.mend.as_deref().cloned());
        if self.is_full() {
            self.unlisted += 1;
        } else {
            let wording = problem.effort;
            let (finding, placing) = place(problem, &self.sources);
            self.effort += wording + placing;
            self.findings.push(finding);
        }
    }

    /// Whether further findings are only counted, so that no time need go into wording them.
    pub fn is_full(&self) -> bool {
        self.findings.len() >= MAX_FINDINGS || self.effort > MAX_EFFORT
    }

    /// [`Problem::suggest`], unless nobody will read the suggestion.
    pub fn suggest(
        &self,
        problem: Problem,
        written: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Problem {
        if self.is_full() { problem } else { problem.suggest(written, known) }
    }

    /// The text of every file, in the order read.
    pub fn source_texts(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(|source| &*source.text)
    }

    /// Whether any error was reported.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The mend of each error that has one.
    pub fn mends(&self) -> &[Mend] {
        &self.mends
    }

    /// Lets the errors that have a mend pass, as an older game's may: they become warnings.
    pub fn excuse_mendable(&mut self) {
        self.errors -= std::mem::take(&mut self.mends).len();
        self.findings.iter_mut().for_each(Finding::excuse);
    }

    /// The findings so far.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Keeps findings that an earlier reading made.
    pub fn recall(&mut self, findings: Vec<Finding>) {
        self.findings.extend(findings);
    }

    /// A moment to [`retract`](Self::retract) to.
    pub fn reported(&self) -> Reported {
        let Self { unlisted, effort, errors, .. } = *self;
        Reported {
            findings: self.findings.len(),
            unlisted,
            effort,
            errors,
            mends: self.mends.len(),
            offers: self.offers.len(),
        }
    }

    /// Forgets what was reported after `then`, and says whether that had an error past mending.
    pub fn retract(&mut self, then: Reported) -> bool {
        let had_error = self.errors - then.errors > self.mends.len() - then.mends;
        self.findings.truncate(then.findings);
        self.mends.truncate(then.mends);
        self.offers.truncate(then.offers);
        (self.unlisted, self.effort, self.errors) = (then.unlisted, then.effort, then.errors);
        had_error
    }

    /// The findings, by file and then by position.
    pub fn into_findings(self) -> Vec<Finding> {
        let mut findings = self.findings;
        findings.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        if let Some(last) = findings.last().filter(|_| self.unlisted > 0) {
            let message = format!("{} more findings are not listed", self.unlisted);
            let problem = Problem::error("limit.findings", message).fix("mend these first");
            let problem = if self.errors == 0 { problem.into_warning() } else { problem };
            findings.push(Finding::new(problem, &last.file, (1, ""), 0..0));
        }
        findings
    }

    pub(crate) fn node(&self, at: Loc) -> &Node {
        &self.nodes[at.0 as usize]
    }

    pub(crate) fn json(&self, at: Loc) -> &Json {
        &self.node(at).json
    }

    pub(crate) fn add(&mut self, node: Node) -> Loc {
        self.nodes.push(node);
        Loc(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn replace(&mut self, at: Loc, json: Json) {
        self.nodes[at.0 as usize].json = json;
    }

    /// Gives the object at `at` a hole for its missing field `name`.
    pub(crate) fn add_hole(&mut self, at: Loc, name: &str) {
        let (source, bytes) = (self.node(at).source, self.node(at).bytes.clone());
        let name = Name::new(name);
        let key = self.add(Node { source, bytes: bytes.clone(), json: Json::Text(name.clone()) });
        let hole = self.add(Node { source, bytes, json: Json::Hole });
        if let Json::Object(fields) = &mut self.nodes[at.0 as usize].json {
            fields.push((Located { at: key, value: name }, hole));
        }
    }
}
