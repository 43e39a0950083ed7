//! What kits add to the report that `gw run` prints.

use gw_sim::Registry;

use crate::Sight;

/// The keys of a report, in the order that they were first given.
pub type Report = serde_json::Map<String, serde_json::Value>;

struct Reporter(fn(&Sight<'_>, &mut Report));

/// Lets a kit add to reports.
pub trait RegisterReports {
    /// Has `add` add keys to every report. It may replace those of an earlier kit.
    fn report(&mut self, add: fn(&Sight<'_>, &mut Report));
}

impl RegisterReports for Registry {
    fn report(&mut self, add: fn(&Sight<'_>, &mut Report)) {
        self.add(Reporter(add));
    }
}

impl Sight<'_> {
    /// Adds what each of the game's kits has to say.
    pub fn add_to_report(&self, report: &mut Report) {
        self.game
            .registry()
            .all::<Reporter>()
            .iter()
            .for_each(|entry| (entry.item.0)(self, report));
        self.views.into_iter().for_each(|views| views.report(self, report));
    }
}

/// A length or a direction for a report, in the fewest digits that give the same `f32`s back.
pub fn report_vector(parts: impl IntoIterator<Item = f32>) -> serde_json::Value {
    let plain = |part: f32| gw_sim::Value::Number(part.to_string().parse().unwrap_or(0.0));
    serde_json::json!(parts.into_iter().map(plain).collect::<Vec<_>>())
}
