//! A line: its words, and then its condition and its tags.

use crate::cursor::{Cursor, Result};
use crate::{Condition, Expr, Fault, Line, Span, Text, Word};

impl Cursor<'_> {
    pub fn line(&mut self) -> Result<Line> {
        let (text, colon) = self.words()?;
        if text.span.bytes().is_empty() {
            return Err(self.expected(r"some words; to begin them with a sign, put \ before it"));
        }
        let (mut tags, mut condition, mut end) = (Vec::new(), None, text.span.end);
        while !self.is_at_end() {
            if self.sees("#") {
                tags.push(self.tag());
            } else if condition.is_none() && self.eat("<<") {
                let what = "`if` or `once`; give any other command a line of its own";
                condition = Some(self.condition()?.ok_or_else(|| self.expected(what))?);
                self.expect(">>")?;
            } else {
                return Err(
                    self.expected(r"a tag or the line's end; to show # or <, put \ before it")
                );
            }
            end = self.at;
        }
        let (id, source) = Default::default();
        Ok(Line { id, source, text, colon, condition: condition.unwrap_or_default(), tags, end })
    }

    /// Reads `if …`, `once` or `once if …`, if one is next.
    pub fn condition(&mut self) -> Result<Option<Condition>> {
        let once = self.eat("once");
        let test = self.eat("if").then(|| self.expression()).transpose()?;
        Ok(Some(Condition::new(once, test)).filter(|it| !it.is_always()))
    }

    /// Reads the tag that is next.
    pub fn tag(&mut self) -> Word {
        self.eat("#");
        let start = self.at;
        while !self.rest().starts_with("//")
            && self.rest().starts_with(|it: char| !it.is_whitespace() && !"#<".contains(it))
        {
            self.take();
        }
        Word { text: self.text[start..self.at].into(), span: self.since(start) }
    }

    /// Reads the `{…}` that is next.
    pub fn value(&mut self) -> Result<(Span, Expr)> {
        let start = self.skip_spaces();
        self.expect("{")?;
        let value = self.expression()?;
        self.expect("}").map(|()| (self.since(start), value))
    }

    /// The words, and where the speaker's name ends and the rest begins.
    fn words(&mut self) -> Result<(Text, Option<(usize, usize)>)> {
        let (start, mut values, mut colon) = (self.skip_spaces(), Vec::new(), None);
        // No name has markup or a quotation in it.
        let (mut may_be_name, mut is_in_markup, mut last) = (true, false, ' ');
        while let Some(letter) = self.rest().chars().next() {
            let rest = self.rest();
            if letter == '{' {
                values.push(self.value()?);
                continue;
            }
            // `[color=#8FB85A]` has no tag in it.
            let is_tag = letter == '#' && !(is_in_markup && "=\"".contains(last));
            if is_tag || rest.starts_with("<<") || rest.starts_with("//") {
                break;
            }
            self.take();
            let is_time =
                last.is_ascii_digit() && self.rest().starts_with(|it: char| it.is_ascii_digit());
            match letter {
                '\\' if self.rest().starts_with(|it: char| it.is_ascii_punctuation()) => {
                    _ = self.take()
                }
                '[' | ']' => (may_be_name, is_in_markup) = (false, letter == '['),
                '"' => may_be_name = false,
                ':' if may_be_name && !is_time => {
                    colon = Some((self.at - 1, self.text.len() - self.rest().trim_start().len()));
                    may_be_name = false;
                }
                _ => {}
            }
            last = letter;
        }
        let span = self.trimmed_since(start);
        Ok((Text { span, values }, colon.filter(|&(at, words)| at > start && words < span.end)))
    }

    /// Reads a command for the game, as far as its `>>`.
    pub fn command_text(&mut self) -> Result<Text> {
        let (start, mut values) = (self.skip_spaces(), Vec::new());
        while !self.rest().starts_with(">>") {
            if self.rest().starts_with('{') {
                values.push(self.value()?);
            } else if self.take().is_none() {
                let fix = "close it with >> on the same line";
                return Err(Fault::syntax(self.since(start), "this command never ends", fix));
            }
        }
        match self.trimmed_since(start) {
            span if span.bytes().is_empty() => Err(self.expected("a command")),
            span => Ok(Text { span, values }),
        }
    }
}
