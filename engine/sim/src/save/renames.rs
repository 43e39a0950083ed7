//! The Game's `renamed`, as it applies to one save.

use gw_content::{Name, NameMap};

use crate::Game;

pub(super) struct Renames<'a> {
    game: &'a Game,
    lines: NameMap<Option<Name>>,
}

impl<'a> Renames<'a> {
    /// The lines of `game`'s but those `seen` by the game that made the save, which may have given
    /// their old names to other things.
    pub fn new(game: &'a Game, seen: &[Name]) -> Self {
        let seen: NameMap<()> = seen.iter().map(|old| (old.clone(), ())).collect();
        let unseen = game.renamed.iter().filter(|(old, _)| !seen.contains_key(*old));
        let lines = unseen.map(|(old, new)| (old.clone(), new.clone())).collect();
        let mut renames = Self { game, lines };
        // A part of a document is found by its owner's new name, whichever its line gives.
        let parts =
            renames.lines.iter().map(|(old, new)| (renames.with_new_owner(old), new.clone()));
        for (old, new) in parts.collect::<Vec<_>>() {
            renames.lines.entry(old).or_insert(new);
        }
        renames
    }

    pub fn none(game: &'a Game) -> Self {
        Self { game, lines: NameMap::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// What `name` is now; `None` if it is gone on purpose.
    pub fn apply(&self, name: &Name) -> Option<Name> {
        if self.lines.contains_key(name) {
            self.follow(name)
        } else {
            self.follow(&self.with_new_owner(name))
        }
    }

    /// Goes from line to line as far as a name that the game has, since one patch may rename what another did.
    fn follow(&self, name: &Name) -> Option<Name> {
        let mut name = name.clone();
        for _ in 0..self.lines.len() {
            let Some(new) = self.lines.get(&name) else { break };
            name = new.clone()?;
            if self.game.declared_as(&name).next().is_some() {
                break;
            }
        }
        Some(name)
    }

    fn with_new_owner(&self, name: &Name) -> Name {
        let new = name.split_once('/').and_then(|(owner, part)| {
            Some(Name::new(&format!("{}/{part}", self.follow(&owner.into())?)))
        });
        new.unwrap_or_else(|| name.clone())
    }
}
