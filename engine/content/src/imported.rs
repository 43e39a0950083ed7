//! Documents that are written in another language, such as Yarn.
//!
//! Its reader gives a tree of the shape that the JSON would have, whose every value points into the
//! author's file. From there on it is checked and compiled as any document is.

use std::ops::Range;
use std::sync::Arc;

use crate::documents::{Json, Node};
use crate::expr::Syntax;
use crate::source::Source;
use crate::text::Mark;
use crate::{Documents, Loc, Located, Name, Problem, Value, decode_text};

/// One value of such a document.
pub struct Imported {
    /// The file that it is written in.
    pub file: Loc,
    /// Its bytes there.
    pub bytes: Range<usize>,
    /// What it is.
    pub shape: Shape,
}

/// The kinds of [`Imported`] value.
pub enum Shape {
    /// A number, a boolean or text.
    Value(Value),
    /// The text that is written there, with its expressions parsed already.
    Code(Embedded),
    /// A list.
    List(Vec<Imported>),
    /// Each field's name, where that is written, and its value.
    Object(Vec<(Name, Range<usize>, Imported)>),
}

/// The expressions of a text that is not in our own syntax.
#[derive(Clone)]
pub enum Embedded {
    /// All of it is one.
    Expression(Syntax),
    /// It is words for a player.
    Words {
        /// Their key, if their language gives them one.
        key: Option<Name>,
        /// The bytes of each `{…}` in the text, and what it holds.
        values: Vec<(Range<usize>, Syntax)>,
    },
}

impl Documents {
    /// Keeps `bytes` as a file that documents are imported from, and gives its place and its text.
    pub fn open_script(&mut self, file: &str, bytes: &[u8]) -> Option<(Loc, Arc<str>)> {
        let Ok(text) = decode_text(bytes) else {
            let problem = Problem::error("file.encoding", "this file is not UTF-8 text");
            self.report_file(file, problem.fix("save it again with the encoding UTF-8"));
            return None;
        };
        let fresh = || Source::new(file, text.into(), Mark::of(bytes));
        let mut source = self.mended.remove(file).unwrap_or_else(fresh);
        source.is_script = true;
        let (text, source) = (Arc::clone(&source.text), self.add_source(source));
        Some((self.add(Node { source, bytes: 0..text.len(), json: Json::Null }), text))
    }

    /// Adds `value`, and all that is in it.
    pub fn import(&mut self, Imported { file, bytes, shape }: Imported) -> Loc {
        let (source, mut embedded) = (self.node(file).source, None);
        let json = match shape {
            Shape::Value(Value::Number(number)) => Json::Number(number),
            Shape::Value(Value::Boolean(boolean)) => Json::Boolean(boolean),
            Shape::Value(Value::Text(text)) => Json::Text(text),
            Shape::Code(code) => {
                embedded = Some(code);
                Json::Text(self.text_of(file).get(bytes.clone()).unwrap_or_default().into())
            }
            Shape::List(items) => Json::List(items.into_iter().map(|it| self.import(it)).collect()),
            Shape::Object(fields) => {
                let fields = fields.into_iter().map(|(name, bytes, value)| {
                    let at = self.add(Node { source, bytes, json: Json::Text(name.clone()) });
                    (Located { at, value: name }, self.import(value))
                });
                Json::Object(fields.collect())
            }
        };
        let at = self.add(Node { source, bytes, json });
        self.embedded.extend(embedded.map(|code| (at, code)));
        at
    }

    /// Whether the value at `at` was imported.
    pub fn is_imported(&self, at: Loc) -> bool {
        self.sources[self.node(at).source].is_script
    }

    /// The expressions of the text at `at`, if they were imported with it.
    pub fn embedded(&self, at: Loc) -> Option<&Embedded> {
        self.embedded.get(&at)
    }

    /// How `syntax` is written.
    pub fn written(&self, syntax: &Syntax) -> &str {
        let whole = match self.json(syntax.at) {
            Json::Text(text) => text,
            _ => self.text_of(syntax.at),
        };
        whole.get(syntax.bytes.clone()).unwrap_or_default()
    }
}
