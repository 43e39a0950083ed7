//! Knows a clip by the names that artists and their tools give it.

/// The one of `names` that means `word`: the word itself, or else the first like `Armature|Walking_A`.
pub(super) fn meaning<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let find = |is_it: &dyn Fn(&str) -> bool| names.iter().copied().find(|name| is_it(name));
    find(&|name| name == word)
        .or_else(|| find(&|name| name.eq_ignore_ascii_case(word)))
        .or_else(|| find(&|name| is_variant(name, word)))
}

/// Whether `name` adds to `word` only a rig's name, an "ing", and a take's letter or number.
fn is_variant(name: &str, word: &str) -> bool {
    let name = name.rsplit('|').next().unwrap_or(name).to_lowercase();
    let Some(rest) = name.strip_prefix(word) else { return false };
    let endings = ["ing", "ning", "cycle", "loop", "action"];
    let mut parts = rest.split(|letter: char| !letter.is_alphabetic());
    // A letter that is joined on makes another word, and one for a direction another clip.
    let is_take = |part| matches!(part, "" | "a" | "b" | "c");
    parts.next().is_some_and(|joined| joined.is_empty() || endings.contains(&joined))
        && parts.all(|part| is_take(part) || endings.contains(&part))
}
