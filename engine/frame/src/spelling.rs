//! Finds a clip however its name is spelt.

/// The place among `names` of the one that spells `wanted`.
///
/// The very name wins. Then comes one that differs only in letter case and in what separates its
/// words, and then one with a rig's name or a copy's number too, as in `Armature|Wave.001`.
pub fn find_spelling<'a>(
    wanted: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let spells = |name: &str| letters(name).eq(letters(wanted)) && letters(name).next().is_some();
    let find = |is_it: &dyn Fn(&str) -> bool| names.clone().position(is_it);
    find(&|name| name == wanted)
        .or_else(|| find(&spells))
        .or_else(|| find(&|name| name.split(['|', '@']).map(without_copy_number).any(spells)))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn without_copy_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix('.').unwrap_or(name)
}

/// The words of a name, in lower case: `NPCWalk_left2` has `npc`, `walk`, `left` and `2`.
pub fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<_> = part.chars().collect();
        let begins_word = |at: usize| {
            let (before, letter) = (letters[at - 1], letters[at]);
            let goes_on_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            before.is_numeric() != letter.is_numeric()
                || letter.is_uppercase() && (!before.is_uppercase() || goes_on_small)
        };
        let mut start = 0;
        for end in (1..=letters.len()).filter(|&at| at == letters.len() || begins_word(at)) {
            words.push(letters[start..end].iter().flat_map(|it| it.to_lowercase()).collect());
            start = end;
        }
    }
    words
}
