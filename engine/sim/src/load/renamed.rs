//! What a save needs of the documents to outlive a patch of them: their names, and their digest.

use gw_content::{Located, Name, Problem};
use indexmap::IndexMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Archetype, Compiler, Declared};

pub(super) type RenamedSource = IndexMap<Located<Name>, Option<Located<Name>>>;

impl Compiler {
    /// Comes once every document is compiled.
    pub(super) fn finish_names(&mut self, renamed: &RenamedSource) {
        let game = &mut self.game;
        let whole = |kind, id: &str| Declared { id: id.into(), kind, owner: None, rank: 0 };
        let mut all = std::mem::take(&mut game.declared);
        all.extend(game.events.values().map(|event| whole("event", &event.name)));
        all.extend(game.input_actions.iter().map(|(_, name)| whole("input action", name)));
        all.extend(self.names.entities().map(|id| whole("entity", id)));
        for (arch, archetype) in game.all::<Archetype>() {
            let owner = Some(arch.name().clone());
            let prop = |id: &Name| Declared {
                id: id.clone(),
                kind: "prop",
                owner: owner.clone(),
                rank: 0,
            };
            all.extend(archetype.props.iter().map(|(id, _)| prop(id)));
        }
        for kind in game.registry.all::<crate::document::DocumentType>() {
            let ids = self.ids.get(kind.name).into_iter().flat_map(|ids| ids.keys());
            all.extend(ids.map(|id| whole(kind.name, id)));
        }
        all.iter_mut().enumerate().for_each(|(rank, it)| it.rank = rank);
        all.sort_by(|a, b| {
            (a.id.as_str(), a.kind, &a.owner).cmp(&(b.id.as_str(), b.kind, &b.owner))
        });
        all.dedup_by(|a, b| (&a.id, a.kind, &a.owner) == (&b.id, b.kind, &b.owner));
        game.declared = all;
        let texts = self.documents.source_texts();
        game.digest = texts.fold(0, |digest, text| xxh3_64_with_seed(text.as_bytes(), digest));

        let lines = renamed.iter().map(|(old, new)| (old.value.clone(), new.as_deref().cloned()));
        game.renamed = lines.collect();
        renamed.values().flatten().for_each(|new| self.check_new_name(new));
    }

    /// A new name must be one of the game's, or have been renamed in its turn.
    fn check_new_name(&mut self, new: &Located<Name>) {
        let game = &self.game;
        let owner = new.split_once('/').map(|(owner, _)| Name::new(owner));
        let is_renamed = [Some(&new.value), owner.as_ref()]
            .into_iter()
            .flatten()
            .any(|name| game.renamed.contains_key(name));
        // A file has a slash in its name too.
        let is_file = new.rsplit_once('/').is_some_and(|(_, last)| last.contains('.'));
        if game.declared_as(new).next().is_some() || is_renamed || is_file {
            return;
        }
        let known =
            game.declared.iter().map(|it| match it.owner.as_ref().filter(|_| owner.is_some()) {
                Some(owner) => format!("{owner}/{}", it.id),
                None => it.id.to_string(),
            });
        let problem =
            Problem::error("renamed.unknown", format!("nothing is called \"{}\"", new.value));
        if let Some(problem) = self.unknown(problem, new, known) {
            self.report(
                new.at,
                problem
                    .fix("write the old name first and then the new, or null for one that is gone"),
            );
        }
    }
}
