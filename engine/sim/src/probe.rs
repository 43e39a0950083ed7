//! Comparing and reloading on every tick, at a cost that grows with what has changed.

use std::mem;
use std::sync::Arc;

use crate::{Entities, SaveError, Sim, State};

impl Sim {
    /// Whether the two have the same hash. It compares all that a hash is made from, and so need
    /// not write the world out.
    ///
    /// # Errors
    /// If a kit's row has no form in JSON.
    pub fn agrees_with(&self, other: &Self) -> Result<bool, SaveError> {
        let State { tick, phase, scene, entities, left_scenes, vars, random, ids_made, .. } =
            &self.state;
        let that = &other.state;
        let is_same = |this: &Arc<Entities>, that| Arc::ptr_eq(this, that) || this == that;
        let mut left = left_scenes.values().zip(that.left_scenes.values());
        Ok((tick, phase, scene, vars) == (&that.tick, &that.phase, &that.scene, &that.vars)
            && (random, ids_made, entities) == (&that.random, &that.ids_made, &that.entities)
            && (Arc::ptr_eq(left_scenes, &that.left_scenes)
                || left_scenes.keys().eq(that.left_scenes.keys())
                    && left.all(|(this, that)| is_same(this, that)))
            && self.state.rows.agree_with(&self.game, (&that.rows, &other.game))?)
    }

    /// What [`save`](Self::save) and then [`load`](Self::load) would give.
    ///
    /// Entities that are just as they were in `checked`, which has been through both, do not go
    /// through them again. Nor do the player's rows that [say so](crate::Row::is_saved_like).
    ///
    /// # Errors
    /// As those two.
    pub fn reload_since(&self, checked: &Self) -> Result<(Self, Vec<String>), SaveError> {
        let (mut changed, before) = (self.clone(), &checked.state);
        let mut entities = mem::take(&mut changed.state.entities);
        let is_new = |entity: &&_| before.entities.get(crate::Entity::id(entity)) != Some(entity);
        entities.iter().filter(is_new).for_each(|new| changed.state.entities.insert(new.clone()));
        let mut left_scenes = mem::take(&mut changed.state.left_scenes);
        if !Arc::ptr_eq(&left_scenes, &before.left_scenes) {
            let new = left_scenes.iter().filter(|&(id, entities)| {
                before.left_scenes.get(id).is_none_or(|old| !Arc::ptr_eq(old, entities))
            });
            let new = new.map(|(id, entities)| (id.clone(), Arc::clone(entities)));
            changed.state.left_scenes = Arc::new(new.collect());
        }
        let player_rows = changed.state.player_side.rows.take_alike(&before.player_side.rows);

        let (mut loaded, warnings) = Self::load(Arc::clone(&self.game), &changed.save_bare()?)?;
        // Whatever has come through as it went in stays shared.
        let [before, after] = [&changed.state, &loaded.state];
        if before.entities != after.entities {
            before.entities.iter().for_each(|old| _ = entities.remove(old.id()));
            after.entities.iter().for_each(|new| entities.insert(new.clone()));
        }
        if before.left_scenes != after.left_scenes {
            let scenes = Arc::make_mut(&mut left_scenes);
            scenes.retain(|id, _| !before.left_scenes.contains_key(id));
            scenes.extend(Arc::unwrap_or_clone(Arc::clone(&after.left_scenes)));
        }
        (loaded.state.entities, loaded.state.left_scenes) = (entities, left_scenes);
        loaded.state.player_side.rows.put_back(player_rows);
        Ok((loaded, warnings))
    }
}
