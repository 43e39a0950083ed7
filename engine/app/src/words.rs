//! Names from documents, as a player reads them.

/// `briar_wood` as "Briar wood".
pub(crate) fn as_words(name: &str) -> String {
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    initial.to_uppercase() + &rest.replace(['_', '-', '.'], " ")
}
