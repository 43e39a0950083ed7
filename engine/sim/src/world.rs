//! The row that every save has: the part of the state that belongs to no kit.
//!
//! It is most of a save, and so is written straight as a [`Snapshot`](crate::Snapshot) keeps its
//! rows, with no tree between: fields in the order of their names, and numbers as `f64`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use gw_content::{Name, Value};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize, Serializer, ser::Error};

use crate::snapshot::Sorted;
use crate::{Archetype, Entities, Entity, Id, Phase, Props};
use crate::{Restore, SaveError, Sim, State, Tick, Var};

#[derive(Serialize, Deserialize)]
pub(crate) struct World {
    ids_made: u64,
    phase: Phase,
    #[serde(serialize_with = "sorted")]
    random: Pcg32,
    scene: Name,
    scenes: BTreeMap<Name, BTreeMap<Name, SavedEntity>>,
    tick: Tick,
    vars: BTreeMap<Name, Value>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntity {
    arch: Id<Archetype>,
    facing: DVec2,
    pos: DVec3,
    props: Props,
}

fn sorted<S: Serializer>(random: &Pcg32, serializer: S) -> Result<S::Ok, S::Error> {
    Sorted(&serde_json::to_value(random).map_err(S::Error::custom)?).serialize(serializer)
}

impl World {
    pub const ROW: &str = "world";

    pub fn of(sim: &Sim) -> Self {
        let state = &sim.state;
        let scenes = state.left_scenes.iter().map(|(id, entities)| (id, &**entities));
        let scenes = scenes.chain([(&state.scene, &state.entities)]);
        Self {
            tick: state.tick,
            phase: state.phase,
            scene: state.scene.clone(),
            vars: sim.vars().map(|(name, value)| (name.clone(), value.clone())).collect(),
            random: state.random.clone(),
            ids_made: state.ids_made,
            scenes: scenes.map(|(id, entities)| (id.clone(), save_entities(entities))).collect(),
        }
    }

    pub fn restore(self, cx: &mut Restore<'_>) -> Result<State, SaveError> {
        let game = cx.game();
        if !game.scenes.contains(&self.scene) {
            return Err(SaveError::SceneGone(self.scene.to_string()));
        }
        let mut state = State::new(game, self.phase);
        (state.tick, state.random, state.ids_made) = (self.tick, self.random, self.ids_made);

        for (name, value) in self.vars {
            match game.vars.get_full(&name).filter(|(.., first)| first.type_of() == value.type_of())
            {
                Some((index, ..)) => state.set_var(Var(index), value),
                None => {
                    cx.warn(format!("var.{name} is left out: the game has no such var of its type"))
                }
            }
        }
        let mut scenes = BTreeMap::new();
        for (scene, entities) in self.scenes {
            scenes.insert(scene, Arc::new(restore_entities(entities, cx)?));
        }
        state.entities = Arc::unwrap_or_clone(scenes.remove(&self.scene).unwrap_or_default());
        state.left_scenes = Arc::new(scenes);
        state.scene = self.scene;
        Ok(state)
    }
}

fn save_entities(entities: &Entities) -> BTreeMap<Name, SavedEntity> {
    let save = |entity: &Entity| SavedEntity {
        arch: entity.arch().clone(),
        // Adding zero turns -0 into 0: the same place, so the same hash.
        pos: entity.pos.as_dvec3() + 0.0,
        facing: entity.facing.as_dvec2() + 0.0,
        props: entity.props.clone(),
    };
    entities.iter().map(|entity| (entity.id().clone(), save(entity))).collect()
}

fn restore_entities(
    saved: BTreeMap<Name, SavedEntity>,
    cx: &mut Restore<'_>,
) -> Result<Entities, SaveError> {
    let mut entities = Entities::default();
    for (id, SavedEntity { arch, pos, facing, props }) in saved {
        let (pos, facing) = (pos.as_vec3(), facing.as_vec2());
        if !pos.is_finite() || !facing.is_finite() {
            return Err(SaveError::Damaged(format!("{id} is nowhere")));
        }
        let Some(archetype) = cx.game().get(&arch) else {
            cx.warn(format!("{id} is left out: the game no longer has {arch}"));
            continue;
        };
        let mut entity = Entity::new(id, (&arch, archetype), pos);
        entity.facing = facing;
        for (name, value) in props.iter() {
            if !entity.props.set(name, value.clone()) {
                cx.warn(format!(
                    "{}.{name} is left out: {arch} has no such prop of its type",
                    entity.id()
                ));
            }
        }
        entities.insert(entity);
    }
    Ok(entities)
}
