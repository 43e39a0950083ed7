//! Knows what a clip shows by the names that artists and their tools give it.

use gw_frame::{find_spelling, words_of};

use super::clip_set::Direction;

pub(super) const IDLE_WORDS: [&str; 2] = ["idle", "stand"];
/// Words that say nothing of what a clip shows, as numbers do not.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "a", "b", "c", "action", "anim", "animation", "armature", "baked", "basic", "breathing", "cycle",
    "default", "in", "inplace", "loop", "neutral", "normal", "place", "stand", "standard",
    "standing", "take",
];
/// These say as little, but tell `Walk_F` from `Walk_B`.
const FORWARD: [&str; 4] = ["f", "forward", "forwards", "fwd"];
/// Words that show a figure doing something else as well, or changing from one thing to another.
#[rustfmt::skip]
const BUSY: &[&str] = &[
    "aim", "attack", "carry", "climb", "combat", "crawl", "crouch", "end", "fall", "fight", "fly",
    "gun", "hang", "hurt", "idle", "injured", "jump", "kneel", "lying", "melee", "pistol", "prone",
    "push", "rifle", "run", "shoot", "sit", "sleep", "sneak", "start", "stop", "strafe", "swim",
    "sword", "talk", "to", "turn", "walk",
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
        before.retain(|it| is_form_of(it, word) || !is_filler(it));
        let at = before.iter().position(|it| is_form_of(it, word))?;
        let after = before.drain(at..).skip(1).collect();
        Some(Match { name, before, after })
    });
    found.collect()
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word) || FORWARD.contains(&word) || word.starts_with(char::is_numeric)
}

/// Such as `walking`, `running`, `moving` or `walkcycle`, but not `rung`.
fn is_form_of(form: &str, word: &str) -> bool {
    let is_ending = |rest: &str| ENDINGS.contains(&rest) || rest.len() > 2 && is_filler(rest);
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
        let idle = given.or_else(|| all.meaning(&IDLE_WORDS, true));
        let found = match idle {
            Some(idle) => IDLE_WORDS.iter().find_map(|word| matches(word, &[idle]).pop()),
            None => all.meaning(&["walk"], true).and_then(|walk| matches("walk", &[walk]).pop()),
        };
        all.owner = found.map(|found| found.before).unwrap_or_default();
        all
    }

    pub fn spelt(&self, name: &str) -> Option<&'a str> {
        find_spelling(name, self.names.iter().copied()).map(|at| self.names[at])
    }

    /// The clip that means the first of `words` that any does, such as `Armature|Walking_A`.
    ///
    /// If there is none and `any_will_do`, it is the one that says least else, such as `Walk_Slow`.
    /// Of equals it is one that goes forward, then one of fewest words, then the first by the alphabet.
    pub fn meaning(&self, words: &[&str], any_will_do: bool) -> Option<&'a str> {
        let idles = IDLE_WORDS.iter().flat_map(|word| matches(word, &self.names));
        let others: Vec<_> = idles.map(|it| it.before).collect();
        let rank =
            |found: &Match<'_>, place: usize, word: &str| {
                let Match { name, before, after } = found;
                let is_own = *before == self.owner;
                // A sheet of several figures has an idle clip for each.
                let are_named = !self.owner.is_empty() && !before.is_empty();
                let is_anothers = are_named && !is_own && others.contains(before);
                let is_plain = (is_own || before.is_empty()) && after.is_empty();
                let rest = || before.iter().chain(after).filter(|_| !is_plain);
                let has_way =
                    rest().any(|it| Direction::called(it).is_some() || it.starts_with("back"));
                let is_busy = rest().any(|it| BUSY.iter().any(|busy| is_form_of(it, busy)));
                // `Standing Clap` and `Sit_To_Stand` are no ways of standing still.
                let is_other_act = word == "stand" && (is_busy || !after.is_empty());
                let spelling = (*name != word, !name.eq_ignore_ascii_case(word));
                let all = words_of(name);
                let is_forward = all.iter().any(|it| FORWARD.contains(&it.as_str()));
                let tie_break = (spelling, !is_forward, all.len(), all);
                (!is_anothers && (is_plain || any_will_do && !has_way && !is_other_act))
                    .then_some((!is_plain, is_busy, !is_own, place, rest().count(), tie_break))
            };
        let ranked = words.iter().enumerate().flat_map(|(place, word)| {
            let found = matches(word, &self.names).into_iter();
            found.filter_map(move |found| Some((rank(&found, place, word)?, found.name)))
        });
        ranked.min().map(|(_, name)| name)
    }
}
