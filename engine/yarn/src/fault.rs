//! What is wrong with a script, and where.

use std::ops::Range;

/// Some bytes of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The file's place among those that were read.
    pub file: usize,
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Span {
    /// Its bytes.
    pub fn bytes(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Something wrong with a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is.
    pub span: Span,
    /// A stable name for its kind, such as `yarn.syntax`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub fix: String,
    /// The names that might have been meant in place of what is written there.
    pub known: Vec<String>,
    /// Whether the script can run all the same.
    pub is_warning: bool,
}

impl Fault {
    pub(crate) fn new(
        span: Span,
        code: &'static str,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        let (message, fix) = (message.into(), fix.into());
        Self { span, code, message, fix, known: Vec::new(), is_warning: false }
    }

    pub(crate) fn syntax(span: Span, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(span, "yarn.syntax", message, fix)
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub(crate) fn among<'a>(self, known: impl Iterator<Item = &'a String>) -> Self {
        /// A script can have any number of faults, each with as many names to offer.
        const MAX_KNOWN: usize = 64;
        Self { known: known.take(MAX_KNOWN).cloned().collect(), ..self }
    }
}
