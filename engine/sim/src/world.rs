//! The row that every save has: the part of the state that belongs to no kit.
//!
//! It is most of a save, and so is written straight as a [`Snapshot`](crate::Snapshot) keeps its
//! rows, with no tree between: fields in the order of their names, and numbers as `f64`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use gw_content::{Name, NameMap, Value};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize, Serializer, ser::Error};

use crate::row_text::RowText;
use crate::{Archetype, Entities, Entity, Id, Phase, Props};
use crate::{Restore, SaveError, Sim, State, Tick, Var, verbatim};

#[derive(Serialize, Deserialize)]
pub(crate) struct World {
    ids_made: u64,
    phase: Phase,
    #[serde(serialize_with = "sorted")]
    random: Pcg32,
    scene: Name,
    scenes: BTreeMap<Name, BTreeMap<Name, SavedEntity>>,
    tick: Tick,
    #[serde(deserialize_with = "verbatim")]
    vars: BTreeMap<Name, Value>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntity {
    arch: Id<Archetype>,
    facing: DVec2,
    pos: DVec3,
    #[serde(deserialize_with = "verbatim")]
    props: Props,
}

fn sorted<S: Serializer>(random: &Pcg32, serializer: S) -> Result<S::Ok, S::Error> {
    let text = RowText::of(random).and_then(|text| text.sorted().into_raw());
    text.map_err(S::Error::custom)?.serialize(serializer)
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

        self.vars.into_iter().for_each(|(name, value)| restore_var(&name, value, &mut state, cx));
        let mut scenes = BTreeMap::new();
        for (scene, entities) in self.scenes {
            if game.scenes.contains(&scene) {
                let entities = restore_entities(&scene, scene == self.scene, entities, cx)?;
                scenes.insert(scene, Arc::new(entities));
            } else {
                cx.vanished(&scene, "a scene that was visited is forgotten");
            }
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

/// A text may well hold an id.
fn renamed_value(value: Value, cx: &Restore<'_>) -> Value {
    if let Value::Text(text) = &value { Value::Text(cx.renamed(text)) } else { value }
}

fn restore_var(name: &Name, value: Value, state: &mut State, cx: &mut Restore<'_>) {
    let path = || Name::new(&format!("var.{name}"));
    let new = cx.is_patched().then(|| cx.renamed(&path()));
    let new = new
        .as_ref()
        .and_then(|path| path.strip_prefix("var."))
        .map_or_else(|| name.clone(), Name::new);
    match cx.game().vars.get_full(&new) {
        Some((index, _, first)) if first.type_of() == value.type_of() => {
            state.set_var(Var(index), renamed_value(value, cx));
        }
        Some(_) => cx.warn(format!("var.{new} is left out: it is now of another type")),
        None => {
            let is_progress = !is_blank(&value);
            cx.vanished(&path(), "a var is left out")
                .into_iter()
                .for_each(|it| it.is_progress = is_progress);
        }
    }
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Number(0.0) | Value::Boolean(false))
        || matches!(value, Value::Text(text) if text.is_empty())
}

fn restore_entities(
    scene: &Name,
    is_present: bool,
    saved: BTreeMap<Name, SavedEntity>,
    cx: &mut Restore<'_>,
) -> Result<Entities, SaveError> {
    let game = cx.game();
    let written = if cx.is_patched() { cx.first_entities(scene) } else { &[] };
    let written: NameMap<_> = written.iter().map(|first| (first.id().clone(), first)).collect();
    let (mut entities, mut gone) = (Entities::default(), None);
    for (id, SavedEntity { arch, pos, facing, props }) in saved {
        let (pos, facing) = (pos.as_vec3(), facing.as_vec2());
        if !pos.is_finite() || !facing.is_finite() {
            return Err(SaveError::Damaged(format!("{id} is nowhere")));
        }
        // What the save lacks, a new prop or a whole archetype, comes from the scene.
        let first = written.get(&id).copied();
        let mut entity = match game.get(&arch) {
            Some(archetype) => (first.filter(|first| *first.arch() == arch).cloned())
                .unwrap_or_else(|| Entity::new(id, (&arch, archetype), pos)),
            None => {
                let mut all = game.scenes.iter().flat_map(|scene| cx.first_entities(scene));
                let Some(first) = first.or_else(|| all.find(|first| *first.id() == id)) else {
                    cx.vanished(&arch, format_args!("{id} is left out"));
                    gone = Some(arch);
                    continue;
                };
                first.clone()
            }
        };
        (entity.pos, entity.facing) = (pos, facing);
        props.iter().for_each(|(name, value)| restore_prop(name, value.clone(), &mut entity, cx));
        entities.insert(entity);
    }
    let has_player = |scene| cx.first_entities(scene).iter().any(Entity::is_player);
    match gone.filter(|_| is_present && entities.player().is_none()) {
        Some(arch) if game.scenes.iter().any(has_player) => {
            Err(SaveError::PlayerGone(arch.to_string()))
        }
        _ => Ok(entities),
    }
}

fn restore_prop(name: &Name, value: Value, entity: &mut Entity, cx: &mut Restore<'_>) {
    let mut new = cx.renamed_in(entity.arch(), name);
    // A bare name in `renamed` may be meant for an entity.
    if entity.props.get(&new).is_none() {
        new = cx.renamed(name);
    }
    let is_progress = !is_blank(&value);
    if entity.props.get(&new).is_none() {
        let loss = cx.vanished(&format!("{}/{name}", entity.arch()), "a prop is left out");
        loss.into_iter().for_each(|loss| loss.is_progress = is_progress);
    } else if !entity.props.set(&new, renamed_value(value, cx)) {
        cx.warn(format!("{}.{new} is left out: it is now of another type", entity.id()));
    }
}
