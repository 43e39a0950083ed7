//! The files beside a picture that say how it is cut up.

use gw_sim::{Compiler, FileError, Problem};

use crate::SheetError;

const MAX_PEEKED_BYTES: u64 = 4 << 20;
/// The ending of each kind of atlas that is not read, and a word that every one of them has.
const UNREAD: [(&str, &str); 4] =
    [("xml", "TextureAtlas"), ("plist", "frames"), ("atlas", "filter"), ("tpsheet", "texture")];

/// For `art/hero.png`, such as `hero.json` and `hero.png.json`.
fn names_beside(picture: &str, ending: &str) -> [String; 2] {
    let name = picture.rsplit(['/', '\\']).next().unwrap_or(picture);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    [stem, name].map(|start| format!("{start}.{ending}"))
}

pub(super) fn json_beside(cx: &Compiler, picture: &str) -> Result<Option<Vec<u8>>, SheetError> {
    let mut read = names_beside(picture, "json").into_iter().map(|it| cx.read_beside(picture, &it));
    let found = read.find(|json| !matches!(json, Err(FileError::Missing)));
    found.transpose().map_err(|error| SheetError::Layout(error.to_string()))
}

/// A warning, if there is an atlas that is not read.
pub(super) fn unread_beside(cx: &Compiler, picture: &str) -> Option<Problem> {
    let atlas = UNREAD.iter().find_map(|&(ending, word)| {
        names_beside(picture, ending).into_iter().find(|name| {
            let bytes = cx.peek_beside(picture, name, MAX_PEEKED_BYTES);
            bytes.is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(word))
        })
    })?;
    let message = format!("\"{picture}\" is one frame, as the atlas \"{atlas}\" is not read");
    let [json, _] = names_beside(picture, "json");
    let fix = format!("export the atlas as \"{json}\", in the format JSON (Hash) or JSON (Array)");
    Some(Problem::warning("asset.unsupported", message).fix(fix))
}
