//! The built-in font and a game's own. The system's are never read, so that a picture is the same
//! on every machine.

use std::sync::Arc;

use cosmic_text::{
    FontSystem,
    fontdb::{Database, Source},
};

pub(super) const BUILT_IN_FAMILY: &str = "Vollkorn";
static BUILT_IN_FACES: [&[u8]; 2] = [
    include_bytes!("../../fonts/Vollkorn-Medium.ttf"),
    include_bytes!("../../fonts/Vollkorn-Bold.ttf"),
];

/// A font that [`Ui::add_font`](crate::Ui::add_font) was given, or the built-in one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FontId(pub(super) Option<usize>);

impl FontId {
    /// Vollkorn, in medium and bold, for Latin, Greek and Cyrillic.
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
