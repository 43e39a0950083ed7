//! Splices that change valid JSON as a person would, and leave the rest of it as it is laid out.

use std::ops::Range;

use crate::source::Splice;

/// Takes out `member`, a field or an item, with its comma, and with its line if it has one to itself.
pub(crate) fn remove(json: &str, member: Range<usize>) -> Splice {
    let (before, after) = (&json[..member.start], &json[member.end..]);
    let Some(rest) = after.trim_start().strip_prefix(',') else {
        let kept = before.trim_end();
        return (kept.strip_suffix(',').unwrap_or(kept).len()..member.end, String::new());
    };
    let (unindented, next) =
        (before.trim_end_matches([' ', '\t']), rest.trim_start_matches([' ', '\t']));
    let (start, rest) = match next.strip_prefix("\r\n").or(next.strip_prefix('\n')) {
        Some(next_line) if unindented.ends_with('\n') => (unindented.len(), next_line),
        Some(_) => (unindented.len(), rest),
        None => (member.start, next),
    };
    (start..json.len() - rest.len(), String::new())
}

/// Puts `member` before the one that begins at `next`.
pub(crate) fn insert(json: &str, next: usize, member: &str) -> Splice {
    (next..next, format!("{member},{}", gap_before(json, next)))
}

/// Puts `member` at the end of the list or object `container`, whose last member begins at `last`.
pub(crate) fn append(
    json: &str,
    container: Range<usize>,
    last: Option<usize>,
    member: &str,
) -> Splice {
    let end = json[..container.end - 1].trim_end().len();
    let lead = last.map(|last| format!(",{}", gap_before(json, last))).unwrap_or_default();
    (end..end, lead + member)
}

/// What sets the member at `start` apart from a neighbour: a new line with its indent, or a space.
fn gap_before(json: &str, start: usize) -> &str {
    let gap = &json[json[..start].trim_end().len()..start];
    match gap.rfind('\n') {
        Some(line_feed) => &gap[line_feed - usize::from(gap[..line_feed].ends_with('\r'))..],
        None => " ",
    }
}

/// Where the byte `at` of a text is written in `literal`, which is that text with its quotes and escapes.
pub(crate) fn offset_in(literal: &str, text: &str, at: usize) -> usize {
    let letters = text.char_indices().take_while(|&(byte, _)| byte < at);
    letters.fold('"'.len_utf8(), |offset, (_, letter)| match literal.as_bytes().get(offset..) {
        Some([b'\\', b'u', ..]) => offset + r"\u0000".len() * letter.len_utf16(),
        Some([b'\\', ..]) => offset + r"\n".len(),
        _ => offset + letter.len_utf8(),
    })
}

/// `text` as it is written between JSON's quotes.
pub(crate) fn escape(text: &str) -> String {
    let literal = serde_json::Value::from(text).to_string();
    literal[1..literal.len() - 1].to_owned()
}
