//! A place in one line of a file.

use crate::{Fault, Span, Word};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub file: usize,
    /// The file, as far as the line's end.
    pub text: &'a str,
    pub at: usize,
}

/// Whether a name may have `letter`. Beyond ASCII that is all but spaces and curly quotes.
pub(crate) fn is_in_name(letter: char) -> bool {
    let is_other = !letter.is_ascii() && !letter.is_whitespace() && !"‘’“”".contains(letter);
    letter.is_ascii_alphanumeric() || letter == '_' || is_other
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Word {
        let (start, rest) = (self.at, self.rest());
        self.at += rest.find(|letter| !wanted(letter)).unwrap_or(rest.len());
        Word { text: self.text[start..self.at].into(), span: self.since(start) }
    }

    /// Passes any spaces, and gives the byte after them.
    pub fn skip_spaces(&mut self) -> usize {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.at
    }

    /// Whether `sign` is next, after any spaces.
    pub fn sees(&self, sign: &str) -> bool {
        self.rest().trim_start().starts_with(sign)
    }

    /// Takes `sign` if it is next. A word must be whole.
    pub fn eat(&mut self, sign: &str) -> bool {
        let after = self.rest().trim_start().strip_prefix(sign);
        let after = after.filter(|it| !(sign.ends_with(is_in_name) && it.starts_with(is_in_name)));
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    pub fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// The next name, which is empty if none is next.
    pub fn word(&mut self) -> Word {
        self.skip_spaces();
        self.take_while(is_in_name)
    }

    /// The next name, which `what` describes.
    pub fn name(&mut self, what: &str) -> Result<Word> {
        let (before, word) = (*self, self.word());
        let is_name = word.text.starts_with(|first: char| !first.is_ascii_digit());
        if is_name { Ok(word) } else { Err(before.expected(what)) }
    }

    /// Whether only a comment is left, if anything.
    pub fn is_at_end(&self) -> bool {
        self.rest().trim_start().is_empty() || self.sees("//")
    }

    pub fn expected(mut self, what: &str) -> Fault {
        let start = self.skip_spaces();
        if self.word().text.is_empty() {
            self.take();
        }
        let message =
            if self.at == start { "this line ends too soon" } else { "this does not belong here" };
        Fault::syntax(self.since(start), message, format!("expected {what}"))
    }

    pub fn since(&self, start: usize) -> Span {
        Span { file: self.file, start, end: self.at }
    }

    /// What has been passed since `start`, less the spaces at its end.
    pub fn trimmed_since(&self, start: usize) -> Span {
        Span { end: start + self.text[start..self.at].trim_end().len(), ..self.since(start) }
    }

    /// All that is left of the line.
    pub fn remainder(mut self) -> Span {
        let start = self.skip_spaces();
        self.at = self.text.len();
        self.trimmed_since(start)
    }
}
