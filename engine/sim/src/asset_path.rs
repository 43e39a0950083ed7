//! The type of a field that names a file.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use gw_content::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

/// A file's path within the game's folder, or within one of its `assets` folders.
///
/// The files in fields of this type are measured together before any is read, so a game that is over
/// a limit is refused at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct AssetPath(Name);

impl AssetPath {
    /// The `format` that marks one in a JSON Schema.
    pub const FORMAT: &str = "asset-path";
}

impl From<Name> for AssetPath {
    fn from(path: Name) -> Self {
        Self(path)
    }
}

impl Deref for AssetPath {
    type Target = Name;

    fn deref(&self) -> &Name {
        &self.0
    }
}

impl AsRef<str> for AssetPath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl JsonSchema for AssetPath {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "AssetPath".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": "string", "format": Self::FORMAT })
    }
}
