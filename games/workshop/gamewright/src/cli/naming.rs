//! A game's names, for people and for machines.

/// What a game is called when its name has no letters to go by.
const UNNAMED: &str = "my-game";

/// Disks limit the length of a name, and only an id's first 80 bytes tell one folder of saves from another.
const MAX_SLUG_BYTES: usize = 64;

/// The title for a folder's name: `moon_garden` is "Moon Garden". A name with spaces or capitals
/// was meant as it is.
pub(super) fn title(name: &str) -> String {
    if name.contains(' ') || words(name).next().is_none() {
        return name.trim().into();
    }
    let is_cased = name.chars().any(char::is_uppercase);
    let capital = |word: &str| -> String {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    let words = words.map(|word| if is_cased { word.into() } else { capital(word) });
    words.collect::<Vec<_>>().join(" ")
}

/// `name` in lower case with `joint` between its words: safe in an id, a file's name and a shell.
pub(super) fn slug(name: &str, joint: &str) -> String {
    let slug = words(name).collect::<Vec<_>>().join(joint).to_lowercase();
    let slug = slug[..slug.floor_char_boundary(MAX_SLUG_BYTES)].trim_end_matches(joint);
    if slug.is_empty() { UNNAMED.replace('-', joint) } else { slug.into() }
}

/// An id that no other game has, though many are called `name`. A player's saves are kept under it.
pub(super) fn new_id(name: &str) -> String {
    format!("game.{}_{:08x}", slug(name, "_"), fastrand::u32(..))
}

/// A name that Cargo takes. A word alone could be one that it keeps for itself, such as `test`.
pub(super) fn package(name: &str) -> String {
    let slug = slug(name, "-");
    match slug.is_ascii() && slug.starts_with(char::is_alphabetic) {
        true if slug.contains('-') => slug,
        true => format!("{slug}-game"),
        false => UNNAMED.into(),
    }
}

/// Outside ASCII nothing but space parts words, so that accents and vowel signs stay on their letters.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || c.is_ascii() && !c.is_ascii_alphanumeric();
    name.split(is_gap).filter(|word| !word.is_empty())
}
