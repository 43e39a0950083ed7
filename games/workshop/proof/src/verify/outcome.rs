//! A state as authors name its parts, and where two differ.

use gw_sim::Sim;
use serde_json::{Map, Value as Json, json};

/// A tree whose paths read as `var.coins` and `entities.maren.pos`. It has all that is in the hash.
///
/// It only explains a difference. Whether there is one is never decided here.
pub(super) struct Outcome(Json);

/// A path, and what each of two games has there.
pub(super) type Difference = (String, [Json; 2]);

impl Outcome {
    /// The deepest paths at which two games differ whose hashes do. A list, such as a position,
    /// counts as one value.
    pub fn differences(one: &Sim, other: &Sim) -> Vec<Difference> {
        let rows = [one, other].map(|sim| sim.snapshot().ok()?.rows().ok());
        let [rows, others] = rows.map(Option::unwrap_or_default);
        let mut found = Vec::new();
        let [Self(tree), Self(its)] =
            [Self::of(one, rows.clone()), Self::of(other, others.clone())];
        compare(&tree, &its, &mut Vec::new(), &mut found);
        if found.is_empty() {
            // Such as the order of the runs, which has no path of its own.
            compare(&rows.into(), &others.into(), &mut Vec::new(), &mut found);
        }
        found.extend(found.is_empty().then(|| ("rows".into(), [one, other].map(row_names))));
        found
    }

    fn of(sim: &Sim, mut rows: Map<String, Json>) -> Self {
        let Some(Json::Object(mut world)) = rows.shift_remove("world") else {
            return Self(rows.into());
        };
        let present = world.get_mut("scenes").and_then(Json::as_object_mut);
        let present = present.and_then(|scenes| scenes.shift_remove(sim.state().scene().as_str()));
        let vars = world.shift_remove("vars");
        let timelines = rows.shift_remove("timelines").unwrap_or_default();
        let mut tree =
            Map::from_iter([("var".into(), vars.into()), ("entities".into(), present.into())]);
        tree.extend(world.into_iter().chain(rows));

        let left_behind = timelines["left_behind"].as_object().into_iter().flat_map(Map::values);
        let runs = [&timelines["runs"]].into_iter().chain(left_behind).flat_map(list);
        let (started, runs): (Vec<_>, Vec<_>) = runs.partition(|run| {
            let timeline = run["lane"]["timeline"].as_str().unwrap_or_default();
            let timeline = sim.game().named::<gw_core::Timeline>(&timeline.into());
            timeline.is_some_and(|it| it.is_cutscene()) && run["started"] == sim.state().tick().0
        });
        let used = list(&timelines["used"]).filter_map(Json::as_str);
        tree.insert("runs".into(), runs.into_iter().map(by_name).collect());
        tree.insert("once".into(), used.map(|id| (id, json!("used"))).collect());
        tree.insert("started".into(), started.into_iter().map(by_name).collect());
        Self(tree.into())
    }
}

/// A saved run, under the name that a path gives it: `tl.round@goat`.
fn by_name(run: &Json) -> (String, Json) {
    let timeline = run["lane"]["timeline"].as_str().unwrap_or_default();
    let this = run["cause"]["self"].as_str();
    (this.map_or_else(|| timeline.into(), |this| format!("{timeline}@{this}")), run.clone())
}

fn row_names(sim: &Sim) -> Json {
    sim.snapshot().map(|snapshot| snapshot.row_names().collect()).unwrap_or_default()
}

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn compare(one: &Json, other: &Json, path: &mut Vec<String>, found: &mut Vec<Difference>) {
    if one == other {
        return;
    }
    let sides = [one, other];
    // An empty row is left out of a save, so a missing one is compared field by field too.
    let is_row = path.len() == 1 && sides.iter().all(|side| side.is_object() || side.is_null());
    if !is_row && !sides.iter().all(|side| side.is_object()) {
        return found.push((path.join("."), sides.map(plain)));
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
