//! Text that a terminal shows, and does not obey.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` with each character that a terminal would act on written as JSON writes it: `\u001b`.
/// Line breaks and tabs stay. A line of JSON means the same afterwards.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_a_command) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match is_a_command(character) {
            true => _ = write!(shown, "\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown.into()
}

fn is_a_command(character: char) -> bool {
    let turns_text_round = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    turns_text_round || character.is_control() && !matches!(character, '\n' | '\t')
}
