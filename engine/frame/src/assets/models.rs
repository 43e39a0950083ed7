//! All the models of a game, so that a renderer can get ready for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gw_sim::{Compiler, Game};

use crate::{Mesh, Model, ResourceId};

#[derive(Default)]
struct Loaded(BTreeMap<ResourceId, Arc<Mesh>>);

pub(super) fn note(cx: &mut Compiler, model: &Model) {
    let meshes = model.meshes().iter().map(|mesh| (mesh.id(), Arc::clone(mesh)));
    cx.index_mut::<Loaded>().0.extend(meshes);
}

/// The meshes of every model that `game` has loaded.
pub fn meshes_of(game: &Game) -> impl Iterator<Item = &Mesh> {
    game.index::<Loaded>().into_iter().flat_map(|loaded| loaded.0.values()).map(Arc::as_ref)
}
