//! The names that a game's documents give to things, and which a save may therefore hold.

use gw_content::Name;

use crate::Game;

/// A name, and what it is the name of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declared {
    /// Its id; a var's is written `var.coins`.
    pub id: Name,
    /// What it names, such as `var`, `prop`, `step` or `Timeline`.
    pub kind: &'static str,
    /// The document that it is a part of, if it is a part of one.
    pub owner: Option<Name>,
    /// Of two names of one kind and owner, the one that is written first has the lesser.
    pub rank: usize,
}

impl Game {
    /// Every name that its documents declare, sorted by id.
    pub fn declared(&self) -> &[Declared] {
        &self.declared
    }

    /// What is called `name`, which is an id or is written `tl.bell/found`.
    pub fn declared_as<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Declared> {
        let with_id = move |id: &'a str| {
            let from = self.declared.partition_point(|it| it.id.as_str() < id);
            self.declared[from..].iter().take_while(move |it| it.id.as_str() == id)
        };
        let parts = name.split_once('/').into_iter().flat_map(move |(owner, id)| {
            with_id(id).filter(move |it| it.owner.as_ref().is_some_and(|it| it.as_str() == owner))
        });
        with_id(name).chain(parts)
    }
}
