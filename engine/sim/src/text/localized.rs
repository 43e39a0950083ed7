//! The one kind of line: text with a key, by which its translations and its voice are found.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use gw_content::{Embedded, Located, Name};

use super::{Filling, RichText, Template};
use crate::{Compiler, Env, Game};

/// A [`Template`] that a player reads, under a key that outlasts edits. A clone shares it.
#[derive(Clone)]
pub struct LocalizedText(Arc<Keyed>);

struct Keyed {
    key: Name,
    written: Name,
    template: Template,
}

impl LocalizedText {
    /// Compiles `text`, which is the `part` of the present document, and so has the key `<id>/<part>`.
    ///
    /// A line of Yarn has the key `line:<id>` instead, wherever it is, and a speaker there their name.
    pub fn compile(text: &Located<Name>, part: &str, cx: &mut Compiler) -> Option<Self> {
        let key = match cx.documents.embedded(text.at) {
            Some(Embedded::Words { key: Some(own), .. }) => own.clone(),
            _ => Name::new(&format!("{}/{part}", cx.id().value)),
        };
        let template = Template::compile(text, cx)?;
        let localized = Self(Arc::new(Keyed { key, written: text.value.clone(), template }));
        let (file, line) = cx.place_of(text.at);
        let file = Name::new(file);
        cx.game.texts.push((localized.clone(), file, line));
        Some(localized)
    }

    /// As [`compile`](Self::compile), for a text that has no name. Its words are its name then.
    pub fn compile_unnamed(text: &Located<Name>, cx: &mut Compiler) -> Option<Self> {
        Self::compile(text, &format!("{:08x}", Name::hash_of(text) as u32), cx)
    }

    /// Its key, such as `tl.opening/news`.
    pub fn key(&self) -> &Name {
        &self.0.key
    }

    /// The text as its author wrote it, in the source language.
    pub fn written(&self) -> &Name {
        &self.0.written
    }

    /// The text as it reads in `env`.
    pub fn now(&self, env: Env<'_>) -> FilledText {
        self.with(self.fill(env).as_ref())
    }

    /// The text as it read when [`fill`](Template::fill) gave `filling`.
    pub fn with(&self, filling: Option<&Filling>) -> FilledText {
        FilledText { text: self.clone(), filling: self.as_filled(filling).clone() }
    }
}

impl From<Name> for LocalizedText {
    /// Words that come from no document, and are shown as they are. They are their own key.
    fn from(words: Name) -> Self {
        Self(Arc::new(Keyed { key: words.clone(), written: words.clone(), template: words.into() }))
    }
}

impl Deref for LocalizedText {
    type Target = Template;

    fn deref(&self) -> &Template {
        &self.0.template
    }
}

impl PartialEq for LocalizedText {
    fn eq(&self, other: &Self) -> bool {
        (self.key(), self.written()) == (other.key(), other.written())
    }
}

impl fmt::Debug for LocalizedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.key(), self.written())
    }
}

/// A [`LocalizedText`] with its values: all that a view needs to show it in any language.
///
/// It prints as its words in the source language.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FilledText {
    /// The text.
    pub text: LocalizedText,
    /// Its values, and its words in the source language.
    pub filling: Filling,
}

impl FilledText {
    /// Its words in the source language, with their markup.
    pub fn rich(&self) -> RichText {
        self.text.rich(&self.filling)
    }
}

impl From<Name> for FilledText {
    /// Words that come from no document, and are shown as they are.
    fn from(words: Name) -> Self {
        LocalizedText::from(words).with(None)
    }
}

impl fmt::Display for FilledText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.filling.text)
    }
}

impl Game {
    /// Every text of its documents that a player reads, with the file and the line that it is on.
    pub fn texts(&self) -> impl Iterator<Item = (&LocalizedText, &str, usize)> {
        self.texts.iter().map(|(text, file, line)| (text, file.as_str(), *line))
    }
}
