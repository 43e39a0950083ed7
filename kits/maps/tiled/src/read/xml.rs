//! One file's tags, each with its place.

use std::ops::Range;
use std::str::FromStr;

use gw_sim::{Compiler, Loc};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::limits::{Fault, damaged, too_much};

const MAX_ATTRIBUTES: usize = 64;
/// The `tiled` crate calls itself for each group and each class property.
const MAX_NESTING: usize = 48;

/// An element's opening tag.
#[derive(Clone)]
pub(super) struct Tag {
    pub name: String,
    pub bytes: Range<usize>,
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

pub(super) enum Item {
    Open(Tag),
    Text(String),
    /// The end of an element, or of the file.
    Close,
}

pub(super) struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    depth: usize,
    file: Loc,
    pub cx: &'a mut Compiler,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str, file: Loc, cx: &'a mut Compiler) -> Self {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        Self { reader, depth: 0, file, cx }
    }

    /// How many bytes have been read.
    pub fn position(&self) -> usize {
        self.reader.buffer_position()
    }

    pub fn at(&mut self, tag: &Tag) -> Loc {
        self.cx.span(self.file, tag.bytes.clone())
    }

    pub fn next(&mut self) -> Result<Item, Fault> {
        loop {
            let start = self.position();
            let item = match self.reader.read_event() {
                Ok(Event::Start(tag)) => return self.open(&tag, start).map(Item::Open),
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    Ok(Item::Close)
                }
                Ok(Event::Text(text)) => match text.unescape() {
                    Ok(text) if text.trim().is_empty() => continue,
                    Ok(text) => Ok(Item::Text(text.into_owned())),
                    Err(error) => Err(error.to_string()),
                },
                Ok(Event::CData(text)) => Ok(Item::Text(String::from_utf8_lossy(&text).into())),
                Ok(Event::Eof) if self.depth == 0 => Ok(Item::Close),
                Ok(Event::Eof) => Err("the file is cut short".to_owned()),
                Ok(_) => continue,
                Err(error) => Err(error.to_string()),
            };
            return item.map_err(|cause| {
                damaged(self.cx.span(self.file, start..start + 1), format!("bad XML: {cause}"))
            });
        }
    }

    /// The next child of the element that is open, or `None` at its end.
    pub fn child(&mut self) -> Result<Option<Tag>, Fault> {
        loop {
            match self.next()? {
                Item::Open(tag) => return Ok(Some(tag)),
                Item::Text(_) => {}
                Item::Close => return Ok(None),
            }
        }
    }

    /// Goes to the end of the element that is open.
    pub fn skip(&mut self) -> Result<(), Fault> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// The attribute `name` of `tag`, which must be a whole number.
    pub fn whole<T: FromStr>(&mut self, tag: &Tag, name: &str) -> Result<T, Fault> {
        tag.get(name).and_then(|value| value.parse().ok()).ok_or_else(|| {
            damaged(self.at(tag), format!("<{}> needs a whole number as its {name}", tag.name))
        })
    }

    fn open(&mut self, written: &BytesStart<'_>, start: usize) -> Result<Tag, Fault> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let name = text(written.local_name().as_ref());
        let mut tag = Tag { name, bytes: start..self.position(), attributes: Vec::new() };
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(too_much(self.at(&tag), format!("tags may nest {MAX_NESTING} deep")));
        }
        let attributes = written.attributes().take(MAX_ATTRIBUTES + 1).map(|attribute| {
            let attribute = attribute?;
            Ok((text(attribute.key.local_name().as_ref()), attribute.unescape_value()?.into()))
        });
        tag.attributes = attributes
            .collect::<Result<_, quick_xml::Error>>()
            .map_err(|error| damaged(self.at(&tag), format!("bad XML: {error}")))?;
        if tag.attributes.len() > MAX_ATTRIBUTES {
            let message = format!("a tag may have at most {MAX_ATTRIBUTES} attributes");
            return Err(too_much(self.at(&tag), message));
        }
        Ok(tag)
    }
}
