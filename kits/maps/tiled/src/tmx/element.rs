//! One file's elements, in XML or in JSON, whose attributes are read as types, with faults at their lines.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use glam::Vec2;
use gw_sim::Loc;

use super::json::Tag;
use crate::limits::{Fault, Site, damaged};

/// Past this, an `f32` does not hold every pixel.
pub(super) const MAX_PX: f64 = (1 << 24) as f64;

/// A file that is being read.
pub(super) struct Origin<'a> {
    pub name: &'a str,
    /// Less the white space that it begins with.
    pub text: &'a str,
    skipped: usize,
    at: Loc,
}

impl<'a> Origin<'a> {
    pub fn new(name: &'a str, whole: &'a str, at: Loc) -> Self {
        let text = whole.trim_start();
        Self { name, text, skipped: whole.len() - text.len(), at }
    }

    /// Where these `bytes` of its text are.
    pub fn site(&self, bytes: Range<usize>) -> Site {
        Site::Bytes(self.at, self.skipped + bytes.start..self.skipped + bytes.end)
    }

    /// Where `part` is, which is a slice of its text.
    pub fn site_of(&self, part: &str) -> Site {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.site(start..start + part.len())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub origin: &'a Origin<'a>,
    pub node: Node<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Tag<'a>),
}

impl From<Element<'_>> for Site {
    /// Its opening tag, or its object.
    fn from(Element { origin, node }: Element<'_>) -> Self {
        match node {
            Node::Xml(node) => {
                let whole = &origin.text[node.range()];
                origin.site_of(whole.split_inclusive('>').next().unwrap_or(whole))
            }
            Node::Json(tag) => origin.site_of(tag.written),
        }
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        match self.node {
            Node::Xml(node) => node.tag_name().name(),
            Node::Json(tag) => tag.name,
        }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let (xml, json) = match self.node {
            Node::Xml(node) => (node.first_element_child(), &[][..]),
            Node::Json(tag) => (None, &tag.children[..]),
        };
        let xml = std::iter::successors(xml, roxmltree::Node::next_sibling_element);
        xml.map(Node::Xml).chain(json.iter().map(Node::Json)).map(move |node| Self { node, ..self })
    }

    /// Its children that are called `name`.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The last of them.
    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).last()
    }

    /// The texts that are directly in it.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        let (xml, json) = match self.node {
            Node::Xml(node) => (Some(node.children()), None),
            Node::Json(tag) => (None, Some(&*tag.text)),
        };
        let xml = xml.into_iter().flatten().filter(roxmltree::Node::is_text);
        xml.filter_map(|node| node.text()).chain(json)
    }

    /// An attribute, unless it is empty, which to Tiled is the same as being left out.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let text = match self.node {
            Node::Xml(node) => node.attribute(name),
            Node::Json(tag) => tag.attribute(name).map(|attribute| &*attribute.value),
        };
        text.filter(|text| !text.is_empty())
    }

    /// Its class, which objects and tiles have as their `type` in all but Tiled 1.9.
    pub fn class(self) -> Option<&'a str> {
        let has_type = matches!(self.name(), "object" | "tile");
        self.text("class").or(self.text("type").filter(|_| has_type))
    }

    pub fn get<T: FromStr>(self, name: &str) -> Result<Option<T>, Fault> {
        let Some(text) = self.text(name) else { return Ok(None) };
        if let Some(range) = range_of(self.name(), name)
            && !text.parse().is_ok_and(|number| range.contains(&number))
        {
            let (min, max) = range.into_inner();
            return Err(damaged(self.site_of(name), format!("{name} must be from {min} to {max}")));
        }
        text.parse().map(Some).map_err(|_| self.invalid(name, text))
    }

    pub fn need<T: FromStr>(self, name: &str) -> Result<T, Fault> {
        let missing = || damaged(self, format!("this {} has no '{name}'", self.name()));
        self.get(name)?.ok_or_else(missing)
    }

    /// Two numbers, each of which is the `default`'s if it is left out.
    pub fn pair(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Fault> {
        Ok(Vec2::new(self.get(x)?.unwrap_or(default.x), self.get(y)?.unwrap_or(default.y)))
    }

    /// An attribute that is true or false.
    pub fn flag(self, name: &str) -> Result<Option<bool>, Fault> {
        let meanings = [("1", true), ("0", false), ("true", true), ("false", false)];
        self.text(name).map(|_| self.choice(name, &meanings)).transpose()
    }

    /// What the attribute's word means. If it is left out, it is the first of the `meanings`.
    pub fn choice<T: Copy>(self, name: &str, meanings: &[(&str, T)]) -> Result<T, Fault> {
        let given = self.text(name);
        let found = meanings.iter().find(|&&(word, _)| given.is_none_or(|given| given == word));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| self.invalid(name, given.unwrap_or("")))
    }

    pub fn invalid(self, name: &str, text: &str) -> Fault {
        let cause = format!("the '{name}' of this {} cannot be \"{text:.40}\"", self.name());
        damaged(self.site_of(name), cause)
    }

    /// Where an attribute is. In JSON each has a line of its own.
    fn site_of(self, name: &str) -> Site {
        match self.node {
            Node::Json(tag) if let Some(it) = tag.attribute(name) => {
                self.origin.site_of(it.written)
            }
            _ => self.into(),
        }
    }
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
