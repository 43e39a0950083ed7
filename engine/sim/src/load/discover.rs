//! Finds a game's documents, and declares their ids.

use std::sync::Arc;

use gw_content::{FileError, Loc, Located, Name, NotText, Problem, decode_text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::filing::Filing;
use super::{import, sift};
use crate::document::DocumentType;
use crate::{Compiler, DocumentKind};

/// How many of the quoted words in a file that cannot be read are taken to be declared by it.
const MAX_DOUBTED: usize = 1 << 17;

/// A parsed document, whose own fields are still to be read.
#[derive(Clone)]
pub(super) struct Found {
    pub id: Located<Name>,
    pub root: Loc,
}

/// The fields that every document has.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("additionalProperties" = true))]
pub(super) struct Envelope {
    pub kind: Located<Name>,
    pub id: Located<Name>,
    #[serde(rename = "about")]
    _about: Option<Name>,
    #[serde(rename = "$schema")]
    _schema: Option<Name>,
}

/// Every document but the Game, with the index of its kind; sorted by that, then by id.
///
/// If their files are too long in all, that is reported and none is parsed.
pub(super) fn documents(cx: &mut Compiler) -> Option<Vec<(usize, Found)>> {
    let registry = Arc::clone(&cx.game.registry);
    let kinds = registry.all::<DocumentType>().iter().chain(registry.unlisted());
    let kinds: Vec<_> = kinds.map(|entry| entry.item.kind).collect();
    for (folder, error) in sift::closed(&cx.folders[0], &kinds) {
        let fix = "put the folder itself here; a link is followed only within the game's folder";
        // An older game plays as it did, without them.
        let problem = if cx.format.is_present { Problem::error } else { Problem::warning };
        let problem = problem("file.unreadable", format!("cannot read {folder}: {error}"));
        cx.documents.report_file(folder, problem.fix(fix));
    }
    let files = sift::documents(&cx.folders[0], &kinds);
    cx.check_letter_case(&files.iter().map(|(file, _)| file.as_str()).collect());
    let names = files.iter().map(|(file, _)| file.as_str());
    let length = |file: &&str| cx.folders[0].files.length(file).ok();
    if let Some((file, error)) = cx.document_bytes.first_excess(names, length) {
        let problem = unreadable(file, &error).fix("use fewer, or smaller ones");
        cx.documents.report_file(file, problem);
        return None;
    }
    let mut filing = Filing::among(cx.folders[0].names());
    let mut found: Vec<_> =
        files.iter().filter_map(|(file, likely)| declare(cx, &mut filing, file, *likely)).collect();
    import::documents(cx, &mut found);
    found.sort_by(|(a, this), (b, that)| (a, &this.id.value).cmp(&(b, &that.id.value)));
    Some(found)
}

pub(super) fn unreadable(file: &str, error: &FileError) -> Problem {
    Problem::error("file.unreadable", format!("cannot read {file}: {error}"))
}

/// Parses `file`, and reads the fields that every document has.
pub(super) fn open(cx: &mut Compiler, file: &str) -> Option<(Loc, Envelope)> {
    let bytes = match cx.document_bytes.read(&cx.folders[0], file) {
        Ok(bytes) => bytes,
        Err(error) => {
            let fix = "a game is a folder with game.json and its other documents";
            cx.documents.report_file(file, unreadable(file, &error).fix(fix));
            return None;
        }
    };
    let opened =
        cx.documents.parse(file, &bytes).and_then(|root| Some((root, cx.documents.read(root)?)));
    if opened.is_none() {
        let text = decode_text(&bytes).unwrap_or_else(|NotText(text)| text.into());
        text.split('"').take(MAX_DOUBTED).for_each(|word| cx.doubt(word));
    }
    opened
}

pub(super) fn check_id(cx: &mut Compiler, id: &Located<Name>, kind: DocumentKind) {
    let DocumentKind { name, prefix, .. } = kind;
    if id.strip_prefix(prefix).is_none_or(str::is_empty) {
        let stem = id.rsplit('.').next().filter(|stem| !stem.is_empty()).unwrap_or("name");
        let problem =
            Problem::error("document.id", format!("the id of a {name} begins with \"{prefix}\""));
        cx.report(id.at, problem.fix(format!("write \"{prefix}{stem}\"")));
    }
}

fn declare(
    cx: &mut Compiler,
    filing: &mut Filing,
    file: &str,
    likely: DocumentKind,
) -> Option<(usize, Found)> {
    let (root, Envelope { kind: written, id, .. }) = open(cx, file)?;
    let registry = Arc::clone(&cx.game.registry);
    let kinds = registry.all::<DocumentType>();
    let index_of = |name: &str| kinds.iter().position(|kind| kind.name == name);
    let index = index_of(&written).or_else(|| {
        let problem =
            Problem::error("kind.unknown", format!("there is no kind \"{}\"", written.value));
        let problem = cx.blame_kit::<DocumentType>(problem, &written);
        cx.report(written.at, problem.did_you_mean(&written, likely.name));
        index_of(likely.name)
    })?;

    let kind = kinds[index].item.kind;
    check_id(cx, &id, kind);
    filing.check(cx, written.at, kind, &id);
    claim_id(cx, kind.name, &id);
    Some((index, Found { id, root }))
}

pub(super) fn claim_id(cx: &mut Compiler, kind: &'static str, id: &Located<Name>) {
    if let Some(&first) = cx.ids.entry(kind).or_default().get(&id.value) {
        let message = format!("\"{}\" is the id of {} too", id.value, cx.documents.file_of(first));
        cx.report(
            id.at,
            Problem::error("document.duplicate", message).fix("give one of them another id"),
        );
    }
    cx.ids.entry(kind).or_default().entry(id.value.clone()).or_insert(id.at);
}
