//! A guess at what a name that a patch has taken away is now called.

use gw_sim::{Declared, Game, Name};

/// Names that are this much alike, by Jaro and Winkler's measure, are taken for one.
const ALIKE: f64 = 0.8;

/// The new name of the same kind that is much like `name`, or else the one that is written in its place.
pub(super) fn successor(name: &Name, old: &Game, new: &Game) -> Option<Name> {
    let gone = old.declared_as(name).next()?;
    let spell = |it: &Declared| match it.owner.as_ref().filter(|_| *name != gone.id) {
        Some(owner) => Name::new(&format!("{owner}/{}", it.id)),
        None => it.id.clone(),
    };
    // A part may move only with its whole document.
    let has_owner = gone.owner.as_ref().is_some_and(|it| new.declared_as(it).next().is_some());
    let only_in = |game: &Game, other: &Game| {
        let is_alike =
            |it: &&Declared| it.kind == gone.kind && (!has_owner || it.owner == gone.owner);
        let mut all: Vec<_> = game.declared().iter().filter(is_alike).collect();
        all.sort_by_key(|it| it.rank);
        let names = all.into_iter().map(spell);
        names.filter(|it| other.declared_as(it).all(|it| it.kind != gone.kind)).collect::<Vec<_>>()
    };
    let (vanished, added) = (only_in(old, new), only_in(new, old));

    let last_word = |name: &Name| name.rsplit(['.', '/']).next().unwrap_or_default().to_owned();
    let likeness = |it: &Name| strsim::jaro_winkler(&last_word(it), &last_word(name));
    let likest = added.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let place = vanished.iter().position(|it| it == name).filter(|_| vanished.len() == added.len());
    let in_place = place.and_then(|place| added.get(place));
    likest.filter(|it| likeness(it) >= ALIKE).or(in_place).or(likest).cloned()
}

/// A line of `renamed` for the first step or line of `owner` that is gone, and has a successor.
pub(super) fn renamed_part(owner: &Name, old: &Game, new: &Game) -> Option<(Name, Option<Name>)> {
    let parts = old.declared().iter().filter(|it| it.owner.as_ref() == Some(owner));
    let mut gone = parts
        .map(|it| Name::new(&format!("{owner}/{}", it.id)))
        .filter(|it| new.declared_as(it).next().is_none());
    gone.find_map(|name| successor(&name, old, new).map(|heir| (name, Some(heir))))
}
