//! One file's elements, whose attributes are read as types, with faults at their lines.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use glam::Vec2;
use gw_sim::{Loc, Name};
use roxmltree::{Document, Error, Node, ParsingOptions, TextPos};

use crate::limits::{Fault, Site, damaged, too_much};

/// Past this, an `f32` does not hold every pixel.
pub(super) const MAX_PX: f64 = (1 << 24) as f64;
const MAX_NODES: u32 = 1 << 23;
const MAX_ATTRIBUTES: usize = 128;

/// A parsed file.
pub(super) struct Xml<'a> {
    document: Document<'a>,
    name: &'a str,
    file: Loc,
    /// The length of the white space before the document.
    skipped: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    xml: &'a Xml<'a>,
    node: Node<'a, 'a>,
}

impl<'a> Xml<'a> {
    /// Parses the `whole` text of the `file` that is called `name`.
    pub fn parse(whole: &'a str, name: &'a str, file: Loc) -> Result<Self, Fault> {
        refuse_slow_markup(whole, file)?;
        let text = whole.trim_start();
        let skipped = whole.len() - text.len();
        // Older versions of Tiled write a DOCTYPE. What it names is never opened.
        let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..<_>::default() };
        let document = Document::parse_with_options(text, options).map_err(|error| {
            let start = match error {
                Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
                _ => offset_of(error.pos(), text),
            };
            let at = Site::Bytes(file, skipped + start..skipped + start);
            match error {
                Error::NodesLimitReached => {
                    too_much(at, format!("a file may have at most {MAX_NODES} tags and texts"))
                }
                _ => damaged(at, format!("bad XML: {error}")),
            }
        })?;
        Ok(Self { document, name, file, skipped })
    }

    pub fn root(&self) -> Element<'_> {
        Element { xml: self, node: self.document.root_element() }
    }
}

/// The parser expands entities, and compares each of a tag's attributes with all the others, so a
/// small file could keep it busy for hours.
fn refuse_slow_markup(text: &str, file: Loc) -> Result<(), Fault> {
    let mut start = 0;
    for markup in text.split('<') {
        let at = Site::Bytes(file, start..start);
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

impl From<Element<'_>> for Site {
    /// Its opening tag.
    fn from(Element { xml, node }: Element<'_>) -> Self {
        let bytes = node.range();
        let length = xml.document.input_text()[bytes.clone()].find('>').map_or(0, |end| end + 1);
        let start = xml.skipped + bytes.start;
        Self::Bytes(xml.file, start..start + length)
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// Its children that are called `name`.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The last of them.
    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).last()
    }

    /// Every element within it, at any depth, that is called `name`.
    pub fn descendants(self, name: &str) -> impl Iterator<Item = Self> {
        let all = self.node.descendants().map(move |node| Self { node, ..self });
        all.filter(move |element| element.name() == name)
    }

    /// The texts that are directly in it.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text())
    }

    /// An attribute, as it is written.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// Its class, which only Tiled 1.9 writes as `class`.
    pub fn class(self) -> Option<&'a str> {
        self.text("class").filter(|class| !class.is_empty()).or(self.text("type"))
    }

    pub fn get<T: FromStr>(self, name: &str) -> Result<Option<T>, Fault> {
        let Some(text) = self.text(name) else { return Ok(None) };
        if let Some(range) = range_of(self.name(), name)
            && !text.parse().is_ok_and(|number| range.contains(&number))
        {
            let (min, max) = range.into_inner();
            return Err(damaged(self, format!("{name} must be from {min} to {max}")));
        }
        text.parse().map(Some).map_err(|_| self.invalid(name, text))
    }

    pub fn need<T: FromStr>(self, name: &str) -> Result<T, Fault> {
        let missing = || damaged(self, format!("<{}> needs the attribute '{name}'", self.name()));
        self.get(name)?.ok_or_else(missing)
    }

    /// Two numbers, each of which is the `default`'s if it is left out.
    pub fn pair(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Fault> {
        Ok(Vec2::new(self.get(x)?.unwrap_or(default.x), self.get(y)?.unwrap_or(default.y)))
    }

    /// An attribute that is 0 or 1.
    pub fn flag(self, name: &str) -> Result<Option<bool>, Fault> {
        Ok(self.get::<i32>(name)?.map(|number| number == 1))
    }

    /// What the attribute's word means. If it is left out, it is the first of the `meanings`.
    pub fn choice<T: Copy>(self, name: &str, meanings: &[(&str, T)]) -> Result<T, Fault> {
        let given = self.text(name);
        let found = meanings.iter().find(|&&(word, _)| given.is_none_or(|given| given == word));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| self.invalid(name, given.unwrap_or("")))
    }

    /// The game's file that an attribute names, which is found from the folder of this one.
    pub fn file(self, name: &str) -> Option<Name> {
        let folder = Path::new(self.xml.name).parent()?;
        Some(normalised(&folder.join(self.text(name)?).to_string_lossy()))
    }

    pub fn invalid(self, name: &str, text: &str) -> Fault {
        damaged(self, format!("the '{name}' of <{}> cannot be \"{text:.40}\"", self.name()))
    }
}

/// `path` with forward slashes, and with no `.` or `..` that can be left out.
pub(super) fn normalised(path: &str) -> Name {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, ".." | "") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    Name::new(&parts.join("/"))
}

/// What a number may be, so that nothing that is worked out from it overflows.
fn range_of(tag: &str, attribute: &str) -> Option<RangeInclusive<f64>> {
    Some(match attribute {
        "x" | "y" | "offsetx" | "offsety" | "rotation" => -MAX_PX..=MAX_PX,
        "parallaxoriginx" | "parallaxoriginy" => -MAX_PX..=MAX_PX,
        "width" | "height" | "duration" => 0.0..=MAX_PX,
        "tilewidth" | "tileheight" if tag == "map" => 1.0..=4096.0,
        "tilewidth" | "tileheight" | "margin" | "spacing" => 0.0..=4096.0,
        "parallaxx" | "parallaxy" => -100.0..=100.0,
        "opacity" => 0.0..=1.0,
        _ => return None,
    })
}
