//! What the parser lets pass although JSON does not, and so other tools refuse.

use crate::source::Splice;
use crate::{Documents, Loc, Mend, Problem, layout};

/// Any more in one file are found once these are mended.
const MAX_STRAYS: usize = 1 << 16;

impl Documents {
    /// Reports control characters in text, and unusual spaces between values, in the file of `root`.
    pub(crate) fn check_plain(&mut self, root: Loc) {
        let (json, source) = (self.text_of(root), self.node(root).source);
        let splices = strays(json);
        let Some((bytes, _)) = splices.first().cloned() else { return };
        let stray = json[bytes.clone()].chars().next().unwrap_or_default();
        let (what, fix) = match (stray, splices[0].1.starts_with('\\')) {
            ('\n' | '\r', true) => ("a line break in text".into(), r"write \n".into()),
            ('\t', true) => ("a tab in text".into(), r"write \t".into()),
            (_, true) => ("a control character in text".into(), format!("write {}", splices[0].1)),
            (_, false) => (
                format!("the character U+{:04X} between values", u32::from(stray)),
                "use an ordinary space".to_owned(),
            ),
        };
        let more = match splices.len() - 1 {
            0 => String::new(),
            count => format!(", nor {count} more such characters"),
        };
        let problem = Problem::error("json.not-plain", format!("JSON does not allow {what}{more}"));
        let mend = Mend::tidy("write it as plain JSON").splice(root, splices);
        self.report_bytes(source, bytes, problem.fix(fix).mended_by(mend).always_an_error());
    }
}

/// Each character of `json`, which has been parsed, that must be written another way.
fn strays(json: &str) -> Vec<Splice> {
    let (mut is_in_text, mut is_escaped) = (false, false);
    let strays = json.char_indices().filter_map(|(at, letter)| {
        is_in_text ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        let plain = match letter {
            '\0'..' ' if is_in_text => layout::escape(letter.encode_utf8(&mut [0; 4])),
            ' '..='~' | '\t' | '\n' | '\r' => return None,
            _ if is_in_text => return None,
            _ => " ".into(),
        };
        Some((at..at + letter.len_utf8(), plain))
    });
    strays.take(MAX_STRAYS).collect()
}
