//! Knows what a clip shows by the names that artists and their tools give it.

use gw_frame::{find_spelling, words_of};

use super::clip_set::Direction;

/// Words that say nothing of what a clip shows, as numbers do not.
const FILLERS: [&str; 16] = [
    "a",
    "b",
    "c",
    "action",
    "anim",
    "animation",
    "armature",
    "baked",
    "cycle",
    "forward",
    "fwd",
    "in",
    "inplace",
    "loop",
    "place",
    "take",
];
const ENDINGS: [&str; 3] = ["", "ing", "s"];

/// A clip's name, split round a word that it has.
struct Match<'a> {
    name: &'a str,
    before: Vec<String>,
    after: Vec<String>,
}

/// Each way in which one of `names` has `word`. A rig's name, as in `Armature|Walk`, is left out.
fn matches<'a>(word: &str, names: &[&'a str]) -> Vec<Match<'a>> {
    let parts = names.iter().flat_map(|&name| name.split(['|', '@']).map(move |part| (name, part)));
    let found = parts.filter_map(|(name, part)| {
        let mut before = words_of(part);
        before.retain(|it| !FILLERS.contains(&it.as_str()) && !it.starts_with(char::is_numeric));
        let at = before.iter().position(|it| is_form_of(it, word))?;
        let after = before.drain(at..).skip(1).collect();
        Some(Match { name, before, after })
    });
    found.collect()
}

/// Such as `walking`, `running`, `moving` or `walkcycle`, but not `rung`.
fn is_form_of(form: &str, word: &str) -> bool {
    let is_ending =
        |rest: &str| ENDINGS.contains(&rest) || rest.len() > 2 && FILLERS.contains(&rest);
    let doubled = word.chars().last().map(|last| format!("{word}{last}ing"));
    let shortened = word.strip_suffix('e').map(|stem| format!("{stem}ing"));
    form.strip_prefix(word).is_some_and(is_ending)
        || [doubled, shortened].iter().flatten().any(|it| it == form)
}

/// The clips of a model or a sheet, as those of one figure.
pub(super) struct ClipNames<'a> {
    names: Vec<&'a str>,
    /// What comes before "idle" in the name of its idle clip, such as `hero`.
    owner: Vec<String>,
}

impl<'a> ClipNames<'a> {
    /// `idle` is the name that a document gives to its idle clip.
    pub fn new(names: Vec<&'a str>, idle: Option<&str>) -> Self {
        let mut all = Self { names, owner: Vec::new() };
        let given = idle.and_then(|idle| all.spelt(idle));
        let telling = given.or_else(|| all.meaning(&["idle"], true)).map(|it| (it, "idle"));
        let telling = telling.or_else(|| Some((all.meaning(&["walk"], true)?, "walk")));
        let found = telling.and_then(|(name, word)| matches(word, &[name]).pop());
        all.owner = found.map(|found| found.before).unwrap_or_default();
        all
    }

    pub fn spelt(&self, name: &str) -> Option<&'a str> {
        find_spelling(name, self.names.iter().copied()).map(|at| self.names[at])
    }

    /// The clip that means the first of `words` that any does, such as `Armature|Walking_A`.
    ///
    /// If there is none and `any_will_do`, it is the one that says least else, such as `Walk_Slow`.
    pub fn meaning(&self, words: &[&str], any_will_do: bool) -> Option<&'a str> {
        let others: Vec<_> = matches("idle", &self.names).into_iter().map(|it| it.before).collect();
        let rank = |found: &Match<'_>, place: usize, word: &str| {
            let Match { name, before, after } = found;
            let is_own = *before == self.owner;
            // A sheet of several figures has an idle clip for each.
            let are_named = !self.owner.is_empty() && !before.is_empty();
            let is_anothers = are_named && !is_own && others.contains(before);
            let is_plain = (is_own || before.is_empty()) && after.is_empty();
            let has_way = before
                .iter()
                .chain(after)
                .any(|it| Direction::called(it).is_some() || it.starts_with("back"));
            let extra = if is_plain { 0 } else { before.len() + after.len() };
            let spelling = (*name != word, !name.eq_ignore_ascii_case(word));
            (!is_anothers && (is_plain || any_will_do && !has_way))
                .then_some((!is_plain, !is_own, place, extra, spelling))
        };
        let ranked = words.iter().enumerate().flat_map(|(place, word)| {
            let found = matches(word, &self.names).into_iter();
            found.filter_map(move |found| Some((rank(&found, place, word)?, found.name)))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, name)| name)
    }
}
