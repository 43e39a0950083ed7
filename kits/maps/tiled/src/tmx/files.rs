//! Opens a map's files, each once, and counts what they hold.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use gw_sim::{Compiler, Loc, Located, Name};

use super::cells::Palette;
use super::element::{Element, Node, Origin};
use super::object::Object;
use super::tileset::Tileset;
use super::{json, xml};
use crate::limits::{Fault, Quota, Site, damaged, too_much};

/// A map, a template, its tileset, and a template among that one's collision shapes.
const MAX_OPEN: usize = 4;
/// Each object that uses a template has its own copy.
const MAX_TEMPLATE_BYTES: usize = 16 << 10;

/// What is kept while one map is read.
pub(super) struct Reader<'a> {
    pub cx: &'a mut Compiler,
    pub palette: Palette,
    pub tilesets: BTreeMap<Name, Rc<Tileset>>,
    pub templates: BTreeMap<Name, Rc<Object>>,
    pub pictures: BTreeSet<Name>,
    /// For an object that has none, as before Tiled 0.11.
    pub next_object_id: u32,
    pub layers: Quota,
    pub tiles: Quota,
    pub objects: Quota,
    pub texels: Quota,
    files: Quota,
    bytes: Quota,
    open: usize,
}

impl<'a> Reader<'a> {
    pub fn new(cx: &'a mut Compiler) -> Self {
        Self {
            cx,
            palette: Palette::new(),
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
            pictures: BTreeSet::new(),
            next_object_id: 1,
            layers: Quota::LAYERS,
            tiles: Quota::TILES,
            objects: Quota::OBJECTS,
            texels: Quota::TEXELS,
            files: Quota::FILES,
            bytes: Quota::BYTES,
            open: 0,
        }
    }

    /// Where `element` is, for findings that come once its file is closed.
    pub fn locate(&mut self, element: Element<'_>) -> Loc {
        Site::from(element).locate(self.cx)
    }

    /// The file that an attribute names, which is found from the file that `element` is in.
    pub fn file(&self, element: Element<'_>, attribute: &str) -> Option<Name> {
        Some(self.cx.name_beside(element.origin.name, element.text(attribute)?))
    }

    /// Parses `file`, and has `read` make something of its outermost element, which must be a `tag`.
    pub fn open<T>(
        &mut self,
        file: &Located<Name>,
        tag: &str,
        read: impl FnOnce(&mut Self, Element<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let unusable = |why: &str| damaged(file.at, format!("\"{}\" {why}", file.value));
        if self.open == MAX_OPEN {
            return Err(unusable("names itself, or leads through too many other files"));
        }
        self.files.take(1, file.at)?;
        self.bytes.take(self.cx.file_length(file).unwrap_or(0), file.at)?;
        let text: Arc<str> = {
            let bytes = self.cx.file(file).ok_or(Fault::Reported)?;
            let text = gw_sim::decode_xml(&bytes).map_err(|_| unusable("is not UTF-8 text"))?;
            with_line_feeds(&text).into()
        };
        if tag == "template" && text.len() > MAX_TEMPLATE_BYTES {
            return Err(too_much(
                file.at,
                format!("a template may have {MAX_TEMPLATE_BYTES} bytes"),
            ));
        }
        let origin = Origin::new(file, &text, self.cx.add_text(file, Arc::clone(&text)));
        let (xml, json);
        let node = match origin.text.chars().next() {
            Some('<') => {
                xml = xml::parse(&origin)?;
                Node::Xml(xml.root_element())
            }
            Some('{') => {
                json = json::parse(&origin, tag)?;
                Node::Json(&json)
            }
            _ => return Err(unusable("is empty, or is neither XML nor JSON")),
        };
        let root = Element { origin: &origin, node };
        if root.name() != tag {
            return Err(unusable(&format!("is no {tag} of Tiled's")));
        }
        self.open += 1;
        let read = read(self, root);
        self.open -= 1;
        read
    }
}

/// `text` with its lines ended as everywhere but on Windows.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
