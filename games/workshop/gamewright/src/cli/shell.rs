//! Words for the commands that are printed for someone to paste.

use std::path::Path;

use gw_sim::printable;

/// `text` as one word of a shell's command, whatever is in it.
pub(super) fn word(text: &str) -> String {
    word_of_bytes(text.as_bytes())
}

/// As [`word`], and never taken for a flag.
pub(super) fn path(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let here = if bytes.starts_with(b"-") { "./" } else { "" };
    format!("{here}{}", word_of_bytes(bytes))
}

fn word_of_bytes(bytes: &[u8]) -> String {
    let is_plain = |text: &&str| printable(text) == *text && !text.contains(['\n', '\t']);
    let quoted =
        str::from_utf8(bytes).ok().filter(is_plain).and_then(|it| shlex::try_quote(it).ok());
    // Quotes do not stop a terminal from acting on a control character, so that is spelt out.
    quoted.map_or_else(|| format!("$'{}'", bytes.escape_ascii()), Into::into)
}
