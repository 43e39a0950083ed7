//! The kinds of file that commands write, and how each is known again.

use std::path::Path;

use serde::Deserialize;

/// What a command writes.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    /// As in "that file is no save".
    pub name: &'static str,
    /// The usual ending of its name.
    pub extension: &'static str,
    /// Whether these are the bytes of one that Gamewright made.
    pub is_ours: fn(&[u8]) -> bool,
    /// How one begins, whoever made it, if others make them too.
    pub signature: Option<&'static [u8]>,
}

impl FileKind {
    pub const REPLAY: Self = Self::json("replay", |bytes| has_format(bytes, "gamewright.replay"));
    #[cfg(feature = "tools")]
    pub const SAVE: Self = Self::json("save", |bytes| has_format(bytes, "gamewright.save"));
    #[cfg(feature = "tools")]
    pub const PADS: Self =
        Self::json("recording of pads", |bytes| has_format(bytes, gw_proof::PadRecording::FORMAT));

    pub const fn json(name: &'static str, is_ours: fn(&[u8]) -> bool) -> Self {
        Self { name, extension: "json", is_ours, signature: None }
    }

    /// Whether someone else's file is of this kind: by its content, or by its name if its content
    /// is a line of text that could be anything.
    pub fn fits(self, path: &Path, bytes: &[u8]) -> bool {
        let is_nondescript = |text: &str| !text.trim_end().contains(['{', '[', '<', '\n', '\0']);
        let is_named_so =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case(self.extension));
        self.signature.is_some_and(|signature| bytes.starts_with(signature))
            || is_named_so && str::from_utf8(bytes).is_ok_and(is_nondescript)
    }
}

/// One that was cut short is still known by how it begins.
fn has_format(bytes: &[u8], wanted: &str) -> bool {
    #[derive(Deserialize)]
    struct Header {
        format: String,
    }
    bytes.starts_with(format!(r#"{{"format":"{wanted}""#).as_bytes())
        || gw_sim::decode_json(bytes).is_ok_and(|Header { format }| format == wanted)
}
