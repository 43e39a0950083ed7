//! A state as authors name its parts, and where two differ.

use std::collections::BTreeSet;

use gw_sim::{Name, Sim};
use serde_json::{Map, Value as Json, json};

/// A row's fields with this name hold a tick, which a skip is bound to change.
const STAMP: &str = "since";

/// A tree whose paths read as `var.coins` and `entities.maren.pos`.
#[derive(Clone, PartialEq)]
pub(super) struct Outcome(Json);

/// A path, and what each of two outcomes has there.
pub(super) type Difference = (Vec<String>, [Json; 2]);

impl Outcome {
    /// Everything that is saved.
    pub fn whole(sim: &Sim) -> Result<Self, String> {
        let rows = sim.snapshot().and_then(|snapshot| Ok(snapshot.rows()?));
        let mut rows = rows.map_err(|error| error.to_string())?;
        let Some(Json::Object(mut world)) = rows.shift_remove("world") else {
            return Ok(Self(rows.into()));
        };
        let present = world.get_mut("scenes").and_then(Json::as_object_mut);
        let present = present.and_then(|scenes| scenes.shift_remove(sim.state().scene().as_str()));
        let vars = world.shift_remove("vars");
        let mut tree =
            Map::from_iter([("var".into(), vars.into()), ("entities".into(), present.into())]);
        tree.extend(world.into_iter().chain(rows));
        Ok(Self(tree.into()))
    }

    /// What a skip must leave as watching does: everything but time, the buttons and the generator.
    ///
    /// Runs count by their steps, but those in `started` count only as having started.
    pub fn timeless(sim: &Sim, started: &BTreeSet<String>) -> Result<Self, String> {
        let Self(Json::Object(mut tree)) = Self::whole(sim)? else { return Ok(Self(Json::Null)) };
        for left_out in ["tick", "held", "random", "ids_made"] {
            tree.shift_remove(left_out);
        }
        let timelines = tree.shift_remove("timelines").unwrap_or_default();
        let is_kits = |name: &str| !["var", "entities", "scenes"].contains(&name);
        tree.iter_mut().filter(|(name, _)| is_kits(name)).for_each(|(_, row)| remove_stamps(row));

        let left_behind = timelines["left_behind"].as_object().into_iter().flat_map(Map::values);
        let runs = [&timelines["runs"]].into_iter().chain(left_behind).flat_map(list).map(|run| {
            let timeline = run["lane"]["timeline"].as_str().unwrap_or_default();
            let steps: Vec<_> =
                lanes(&run["lane"]).filter_map(|lane| lane["step"].as_str()).collect();
            (run_name(timeline, run["cause"]["self"].as_str()), json!(steps.join(", ")))
        });
        let runs = runs.filter(|(name, _)| !started.contains(name));
        let used = list(&timelines["used"]).filter_map(Json::as_str);
        tree.insert("runs".into(), runs.collect());
        tree.insert("once".into(), used.map(|id| (id, json!("used"))).collect());
        tree.insert("started".into(), started.iter().map(|run| (run, json!(true))).collect());
        Ok(Self(tree.into()))
    }

    pub fn at(&self, path: &[String]) -> &Json {
        path.iter().fold(&self.0, |part, field| &part[field])
    }

    /// The deepest paths at which the two differ. A list, such as a position, counts as one value.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let mut found = Vec::new();
        compare(&self.0, &other.0, &mut Vec::new(), &mut found);
        found
    }
}

/// A run as a path names it: `tl.round@goat`.
pub(super) fn run_name(timeline: &str, this: Option<&str>) -> String {
    this.map_or_else(|| timeline.into(), |this| format!("{timeline}@{this}"))
}

/// The id and kind of each step that the runs of `timeline` are in the middle of.
pub(super) fn steps_in_hand(sim: &Sim, timeline: &Name) -> Vec<(String, String)> {
    let Ok(Outcome(tree)) = Outcome::whole(sim) else { return Vec::new() };
    let tops = list(&tree["timelines"]["runs"]).map(|run| &run["lane"]);
    let all = tops.filter(|lane| lane["timeline"] == timeline.as_str()).flat_map(lanes);
    all.filter_map(|lane| {
        Some((lane["step"].as_str()?.into(), lane["begun"]["kind"].as_str()?.into()))
    })
    .collect()
}

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

/// A saved lane, and all those inside it.
fn lanes(top: &Json) -> impl Iterator<Item = &Json> {
    let mut left = vec![top];
    std::iter::from_fn(move || {
        let lane = left.pop()?;
        left.extend(lane["lanes"].as_array().into_iter().flatten().rev());
        Some(lane)
    })
}

fn remove_stamps(json: &mut Json) {
    match json {
        Json::Object(fields) => {
            fields.shift_remove(STAMP);
            fields.values_mut().for_each(remove_stamps);
        }
        Json::Array(items) => items.iter_mut().for_each(remove_stamps),
        _ => {}
    }
}

fn compare(one: &Json, other: &Json, path: &mut Vec<String>, found: &mut Vec<Difference>) {
    if one == other {
        return;
    }
    let sides = [one, other];
    // An empty row is left out of a save, so a missing one is compared field by field too.
    let is_row = path.len() == 1 && sides.iter().all(|side| side.is_object() || side.is_null());
    if !is_row && !sides.iter().all(|side| side.is_object()) {
        return found.push((path.clone(), sides.map(plain)));
    }
    let more =
        other.as_object().into_iter().flat_map(Map::keys).filter(|key| one.get(key).is_none());
    for key in one.as_object().into_iter().flat_map(Map::keys).chain(more) {
        let [one, other] = sides.map(|side| &side[key]);
        if !(is_row && is_empty(one) && is_empty(other)) {
            path.push(key.clone());
            compare(one, other, path, found);
            path.pop();
        }
    }
}

fn is_empty(json: &Json) -> bool {
    json.is_null()
        || json.as_array().is_some_and(Vec::is_empty)
        || json.as_object().is_some_and(Map::is_empty)
}

/// `json` with whole numbers written as such, and those that came from an `f32` in their own few digits.
fn plain(json: &Json) -> Json {
    match json {
        Json::Array(items) => items.iter().map(plain).collect(),
        Json::Object(fields) => fields.iter().map(|(name, field)| (name, plain(field))).collect(),
        _ => match json
            .as_f64()
            .filter(|&number| json.is_f64() && f64::from(number as f32) == number)
        {
            Some(number) => (number as f32).to_string().parse().unwrap_or_else(|_| json.clone()),
            None => json.clone(),
        },
    }
}
