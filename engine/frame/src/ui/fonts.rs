//! The built-in font and a game's own. The system's are never read, so that a picture is the same
//! on every machine.

use std::sync::Arc;

use cosmic_text::{
    FontSystem,
    fontdb::{Database, Source},
    skrifa::{FontRef, MetadataProvider},
};

pub(super) const BUILT_IN_FAMILY: &str = "Vollkorn";
/// The built-in font's files, for a tool that draws its words in another way.
pub static BUILT_IN_FACES: [&[u8]; 2] = [
    include_bytes!("../../fonts/Vollkorn-Medium.ttf"),
    include_bytes!("../../fonts/Vollkorn-Bold.ttf"),
];

/// The built-in font's licence, which must go wherever a program that holds the font does.
pub const FONT_LICENCE: &str = include_str!("../../fonts/OFL.txt");

/// A font that [`Ui::add_font`](crate::Ui::add_font) was given, or the built-in one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FontId(pub(super) Option<usize>);

impl FontId {
    /// Vollkorn, for Latin, Greek and Cyrillic, unless [another](crate::Ui::prefer_font) is preferred.
    pub const BUILT_IN: Self = Self(None);
}

/// Bytes that are no font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a TrueType or OpenType font")]
#[non_exhaustive]
pub struct FontError;

/// A font file, cheap to clone. Files of one family serve as each other's weights.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<Vec<u8>>,
    family: Arc<str>,
}

impl Font {
    /// Reads a TrueType or OpenType file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FontError> {
        let bytes = Arc::new(bytes);
        let mut faces = Database::new();
        faces.load_font_source(Source::Binary(bytes.clone()));
        let (family, _) = faces.faces().find_map(|face| face.families.first()).ok_or(FontError)?;
        Ok(Self { family: family.as_str().into(), bytes })
    }

    /// The name of its family.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// The letters of `text` that neither `fonts` nor the built-in font can draw.
    pub fn lacking(fonts: &[Self], text: &str) -> Vec<char> {
        if text.is_ascii() {
            return Vec::new();
        }
        let files = BUILT_IN_FACES.into_iter().chain(fonts.iter().map(|font| &font.bytes[..]));
        let faces = files.flat_map(|bytes| FontRef::fonts(bytes).flatten());
        let maps: Vec<_> = faces.map(|face| face.charmap()).collect();
        let is_missing = |&letter: &char| maps.iter().all(|map| map.map(letter).is_none());
        text.chars().filter(|&letter| !is_invisible(letter)).filter(is_missing).collect()
    }
}

/// Spaces, joiners, marks of direction and selectors of variants need no glyph.
fn is_invisible(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(letter, '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Font").field(&self.family).finish()
    }
}

pub(super) fn built_in() -> FontSystem {
    let mut faces = Database::new();
    for bytes in BUILT_IN_FACES {
        faces.load_font_source(Source::Binary(Arc::new(bytes)));
    }
    FontSystem::new_with_locale_and_db("en-US".to_owned(), faces)
}

pub(super) fn load(system: &mut FontSystem, font: &Font) {
    system.db_mut().load_font_source(Source::Binary(font.bytes.clone()));
}
