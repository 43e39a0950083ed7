//! Parses a file that Tiled saved as XML.

use roxmltree::{Document, Error, ParsingOptions, TextPos};

use super::element::Origin;
use crate::limits::{Fault, damaged, too_much};

const MAX_NODES: u32 = 1 << 23;
const MAX_ATTRIBUTES: usize = 128;

pub(super) fn parse<'a>(origin: &Origin<'a>) -> Result<Document<'a>, Fault> {
    refuse_slow_markup(origin)?;
    let text = origin.text;
    // Older versions of Tiled write a DOCTYPE. What it names is never opened.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..<_>::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let start = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
            _ => offset_of(error.pos(), text),
        };
        let at = origin.site(start..start);
        match error {
            Error::NodesLimitReached => {
                too_much(at, format!("a file may have at most {MAX_NODES} tags and texts"))
            }
            _ => damaged(at, format!("bad XML: {error}")),
        }
    })
}

/// The parser expands entities, and compares each of a tag's attributes with all the others, so a
/// small file could keep it busy for hours.
fn refuse_slow_markup(origin: &Origin<'_>) -> Result<(), Fault> {
    let mut start = 0;
    for markup in origin.text.split('<') {
        let at = origin.site(start..start);
        if markup.starts_with("!ENTITY") {
            return Err(damaged(at, "it declares an XML entity, which Tiled never does"));
        }
        let is_value = |rest: &&str| rest.trim_start().starts_with(['"', '\'']);
        if markup.split('=').filter(is_value).nth(MAX_ATTRIBUTES).is_some() {
            return Err(too_much(
                at,
                format!("a tag may have at most {MAX_ATTRIBUTES} attributes"),
            ));
        }
        start += markup.len() + 1;
    }
    Ok(())
}

fn offset_of(TextPos { row, col }: TextPos, text: &str) -> usize {
    let lines = text.split_inclusive('\n').take((row as usize).saturating_sub(1));
    let line: usize = lines.map(str::len).sum();
    let before = text[line..].chars().take((col as usize).saturating_sub(1));
    line + before.map(char::len_utf8).sum::<usize>()
}
