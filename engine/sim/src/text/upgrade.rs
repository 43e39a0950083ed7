//! How a text of format 1, which had no markup and often no values, goes on showing as it did.

use gw_content::{Located, Mend, Name};

use super::markup::ESCAPABLE;
use super::template::{MAX_BYTES, braces, value_length};
use crate::Compiler;

const DOUBLE: &str = "double the braces that hold no value, so that they still show";

/// Every text that has been compiled as a template.
#[derive(Default)]
pub(crate) struct Texts(pub Vec<Located<Name>>);

impl Texts {
    /// The mends that keep brackets and backslashes from being read as markup.
    pub fn escaped(&self) -> Vec<Mend> {
        let escaped = self.0.iter().filter(|text| text.contains(['[', '\\'])).filter_map(|text| {
            let (values, _) = braces(text);
            let is_markup = |&(at, sign): &(usize, &str)| {
                (sign == "[" || text[at + 1..].starts_with(|next| ESCAPABLE.contains(next)))
                    && !values.iter().any(|value| value.contains(&at))
            };
            let signs: Vec<_> = text.match_indices(['[', '\\']).filter(is_markup).collect();
            let mend = Mend::new("escape what would now be markup, so that it still shows");
            if text.len() > MAX_BYTES {
                // Placing each sign in the file takes a walk along the text.
                let whole = text.replace('\\', r"\\").replace('[', r"\[");
                return Some(mend.replace(text.at, whole));
            }
            let escapes = signs.iter().map(|&(at, _)| (at..at, r"\"));
            (!signs.is_empty()).then(|| mend.rewrite(text.at, escapes))
        });
        escaped.collect()
    }
}

/// How many bytes of text with braces the game has had so far.
#[derive(Default)]
struct Tried(usize);

impl Compiler {
    /// For an upgrade: the mend that has every brace of `text` show, as it did in format 1.
    pub fn double_braces(&self, text: &Located<Name>) -> Option<Mend> {
        let doubled = || text.replace('{', "{{").replace('}', "}}");
        text.contains(['{', '}']).then(|| Mend::new(DOUBLE).replace(text.at, doubled()))
    }

    /// As [`double_braces`](Self::double_braces), but those round a valid expression show its value.
    pub fn double_bare_braces(&mut self, text: &Located<Name>) -> Option<Mend> {
        /// Each brace costs a compilation. Past this, as in a very long text, all are just braces.
        const MAX_TRIED_BYTES: usize = 1 << 20;
        let Tried(tried) = self.notes();
        *tried += if text.contains(['{', '}']) { text.len() } else { 0 };
        let Some(bare) = (*tried <= MAX_TRIED_BYTES).then(|| self.bare_braces(text)).flatten()
        else {
            return self.double_braces(text);
        };
        let doubles = bare.iter().map(|&brace| (brace..brace, &text[brace..=brace]));
        (!bare.is_empty()).then(|| Mend::new(DOUBLE).rewrite(text.at, doubles))
    }

    /// The byte of each brace that is not round a valid expression. `None` if the text would be too
    /// long to hold any.
    fn bare_braces(&mut self, text: &Located<Name>) -> Option<Vec<usize>> {
        let room = MAX_BYTES.checked_sub(text.len())?;
        let (mut bare, mut next) = (Vec::new(), 0);
        while let Some(brace) = text[next..].find(['{', '}']).map(|found| next + found) {
            next = match value_length(&text[brace..]).map(|length| brace + 1..brace + length - 1) {
                Some(part) if self.would_compile(|cx| cx.expression_within(text, part.clone())) => {
                    part.end + 1
                }
                _ => *bare.push_mut(brace) + 1,
            };
        }
        (bare.len() <= room).then_some(bare)
    }
}
