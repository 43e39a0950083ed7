//! Gives the `tiled` crate the game's files, and turns its errors into findings at their lines.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use gw_sim::{Compiler, Loc, Located, Name};
use tiled::{Loader, ResourceReader};

use super::limits::{Fault, Quota, damaged, too_much};
use super::survey::{File, Survey, name_of};
use super::xml::Xml;

/// A map, a template, its tileset, and a template among that one's collision shapes.
const MAX_OPEN: usize = 4;
/// Each object that uses a template has its own copy.
const MAX_TEMPLATE_BYTES: usize = 16 << 10;

/// The file, and the bytes of the tag, that the crate read last.
type Bookmark = Rc<Cell<Option<(Loc, [usize; 2])>>>;

pub(super) fn read(file: &Located<Name>, cx: &mut Compiler) -> Result<(tiled::Map, Survey), Fault> {
    let mut loader = Loader::with_reader(Reader {
        cx,
        named_at: file.at,
        bookmark: Bookmark::default(),
        survey: Survey::new(),
        fault: None,
        files: Quota::FILES,
        bytes: Quota::BYTES,
    });
    let map = loader.load_tmx_map(file.as_str());
    let (_, mut reader) = loader.into_inner();
    match (map, reader.fault.take()) {
        (_, Some(fault)) => Err(fault),
        (Ok(map), None) => Ok((map, reader.survey)),
        (Err(error), None) => Err(damaged(reader.here(), format!("cannot read this: {error}"))),
    }
}

struct Reader<'a> {
    cx: &'a mut Compiler,
    named_at: Loc,
    /// Each file that is open holds it too.
    bookmark: Bookmark,
    survey: Survey,
    /// Why a file was not given.
    fault: Option<Fault>,
    files: Quota,
    bytes: Quota,
}

impl Reader<'_> {
    fn here(&mut self) -> Loc {
        let mark = self.bookmark.get();
        mark.map_or(self.named_at, |(file, [start, end])| self.cx.span(file, start..end))
    }

    fn open(&mut self, path: &Path) -> Result<Feed, Fault> {
        let name = Located { at: self.here(), value: name_of(path) };
        let unusable = |why: &str| damaged(name.at, format!("\"{}\" {why}", name.value));
        if Rc::strong_count(&self.bookmark) > MAX_OPEN {
            return Err(unusable("names itself, or leads through too many other files"));
        }
        self.files.take(1, name.at)?;
        self.bytes.take(self.cx.file_length(&name).unwrap_or(0), name.at)?;
        let bytes = self.cx.file(&name).ok_or(None)?;
        let text = gw_sim::decode_text(&bytes).map_err(|_| unusable("is not UTF-8 text"))?;
        let text: Arc<str> = text.into();
        let at = self.cx.add_text(&name, Arc::clone(&text));

        let folder = path.parent().unwrap_or(path);
        let mut file = File { xml: Xml::new(&text, at, self.cx), folder, withheld: Vec::new() };
        let root = file.xml.child()?.ok_or_else(|| unusable("is empty, or is not XML"))?;
        if root.name == "template" && text.len() > MAX_TEMPLATE_BYTES {
            return Err(too_much(
                name.at,
                format!("a template may have {MAX_TEMPLATE_BYTES} bytes"),
            ));
        }
        self.survey.look_through(&mut file, &root)?;
        let withheld = file.withheld.into();
        Ok(Feed { text, at, withheld, given: 0, bookmark: Rc::clone(&self.bookmark) })
    }
}

impl ResourceReader for Reader<'_> {
    type Resource = Feed;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Feed> {
        self.open(path).map_err(|fault| {
            self.fault = Some(fault);
            io::ErrorKind::InvalidData.into()
        })
    }
}

/// A file that is given out a tag at a time, so that an error is known to be in the last one.
struct Feed {
    text: Arc<str>,
    at: Loc,
    withheld: VecDeque<Range<usize>>,
    given: usize,
    bookmark: Bookmark,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(part) = self.withheld.pop_front_if(|part| part.start <= self.given) {
            self.given = part.end;
        }
        let end = self.withheld.front().map_or(self.text.len(), |part| part.start);
        let left = &self.text.as_bytes()[self.given..end.min(self.given + buffer.len())];
        let piece = left.split_inclusive(|&byte| byte == b'>').next().unwrap_or_default();
        buffer[..piece.len()].copy_from_slice(piece);
        if let Some(start) = piece.iter().position(|&byte| byte == b'<') {
            self.bookmark.set(Some((self.at, [self.given + start, self.given + piece.len()])));
        }
        self.given += piece.len();
        Ok(piece.len())
    }
}
