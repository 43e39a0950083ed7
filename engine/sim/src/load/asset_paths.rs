//! Finds every [`AssetPath`] in the documents, by their schemas.
//!
//! Blocks and steps are read only as they are compiled, which is also when their files are loaded.
//! So to know all the files before the first is loaded, the documents are walked beforehand.

use gw_content::{Documents, Loc, Located};
use indexmap::IndexSet;
use serde_json::Value as Rules;

use super::discover::Found;
use super::manifest::MANIFEST;
use crate::document::DocumentType;
use crate::{AssetPath, Compiler, schema};

/// Each path in `game.json` and the `others`, where it is first written. They are sorted by kind.
pub(super) fn find(
    cx: &Compiler,
    manifest: Option<&Found>,
    others: &[(usize, Found)],
) -> Vec<Located<AssetPath>> {
    let registry = &cx.game.registry;
    let mut paths = IndexSet::new();
    let mut search = |(kind, describe), roots: &mut dyn Iterator<Item = Loc>| {
        let schema = &schema::whole(registry, kind, describe).to_value();
        let mut walk = Walk { documents: &cx.documents, schema, paths: &mut paths };
        roots.for_each(|root| walk.value(root, &mut [schema].into_iter()));
    };
    search(MANIFEST, &mut manifest.iter().map(|found| found.root));
    for of_kind in others.chunk_by(|(a, _), (b, _)| a == b) {
        let kind = &registry.all::<DocumentType>()[of_kind[0].0].item;
        search((kind.kind, kind.describe), &mut of_kind.iter().map(|(_, found)| found.root));
    }
    paths.into_iter().collect()
}

struct Walk<'a> {
    documents: &'a Documents,
    schema: &'a Rules,
    paths: &'a mut IndexSet<Located<AssetPath>>,
}

impl<'a> Walk<'a> {
    /// All the `rules` that the value may follow are carried along together, so it is visited once.
    fn value(&mut self, at: Loc, rules: &mut dyn Iterator<Item = &'a Rules>) {
        let documents = self.documents;
        let text = documents.text(at);
        if text.is_none() && documents.children(at).next().is_none() {
            return;
        }
        let mut all = Vec::new();
        rules.for_each(|rules| self.expand(rules, &mut all));
        if all.is_empty() {
            return;
        }
        match (text, documents.fields(at)) {
            (Some(text), _) => {
                if all.iter().any(|rules| rules["format"] == AssetPath::FORMAT) {
                    self.paths.insert(Located { at, value: text.value.into() });
                }
            }
            (None, []) => {
                for (index, item) in documents.children(at).enumerate() {
                    let of =
                        |list: &&'a Rules| list["prefixItems"].get(index).or(list.get("items"));
                    self.value(item, &mut all.iter().filter_map(of));
                }
            }
            (None, fields) => {
                for (key, value) in fields {
                    let of = |object: &&'a Rules| {
                        object["properties"]
                            .get(key.as_str())
                            .or(object.get("additionalProperties"))
                    };
                    self.value(*value, &mut all.iter().filter_map(of));
                }
            }
        }
    }

    /// Adds `rules` to `all`, with whatever they refer to or are a union of.
    fn expand(&self, rules: &'a Rules, all: &mut Vec<&'a Rules>) {
        if all.iter().any(|known| std::ptr::eq(*known, rules)) {
            return;
        }
        all.push(rules);
        let target =
            rules["$ref"].as_str().and_then(|it| self.schema.pointer(it.strip_prefix('#')?));
        let unions = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|it| rules[it].as_array());
        target.into_iter().chain(unions.flatten()).for_each(|rules| self.expand(rules, all));
    }
}
