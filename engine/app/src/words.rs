//! Names from documents, as a player reads them.

/// `briar_wood` as "Briar wood".
pub(crate) fn as_words(name: &str) -> String {
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    initial.to_uppercase() + &rest.replace(['_', '-', '.'], " ")
}

/// `text` on one line, cut short with an ellipsis if it has more than `max` characters.
pub(crate) fn shortened(text: &str, max: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().count() <= max {
        return line;
    }
    line.chars().take(max - 1).collect::<String>().trim_end().to_owned() + "…"
}
