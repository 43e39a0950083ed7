//! What commands print. Events and reports are JSON Lines.

use std::io::{self, Write};

use gw_frame::{Report, Sight, report_vector};
use gw_sim::{Entity, Event, Game, Sim, Tick};
use serde_json::{Value as Json, json};

use super::{Failure, Result};

/// Prints each of the last tick's events but `tick`.
pub(crate) fn events(out: &mut impl Write, sim: &Sim) -> Result {
    let mut events = sim.events().iter().filter(|event| !event.is(&gw_core::TICK));
    events.try_for_each(|event| line(out, &describe(sim.game(), sim.played_tick(), event)))
}

pub(crate) fn report(out: &mut impl Write, sim: &Sim, sight: &Sight<'_>) -> Result {
    let (state, snapshot) = (sim.state(), sim.snapshot().map_err(Failure::fault)?);
    let mut report = Report::new();
    report.insert("hash".into(), snapshot.hash().to_string().into());
    report.insert("phase".into(), json!(state.phase()));
    report.insert("scene".into(), json!(state.scene()));
    sight.add_to_report(&mut report);
    report.insert(
        "vars".into(),
        sim.vars().map(|(name, value)| (name.as_str(), json!(value))).collect(),
    );
    report.insert(
        "entities".into(),
        state.entities().iter().map(|each| (each.id().as_str(), entity(each))).collect(),
    );
    report.insert("rows".into(), snapshot.row_names().collect());
    line(out, &json!({ "tick": sim.played_tick(), "report": report }))
}

fn entity(entity: &Entity) -> Json {
    json!({
        "arch": entity.arch(),
        "pos": report_vector(entity.pos.to_array()),
        "facing": report_vector(entity.facing.to_array()),
        "props": entity.props,
    })
}

fn describe(game: &Game, tick: Tick, event: &Event) -> Json {
    let kind = game.event_type(event.key());
    let mut keys = Report::new();
    keys.insert("tick".into(), json!(tick));
    keys.insert("event".into(), json!(kind.map(|kind| &kind.name)));
    keys.insert("self".into(), json!(event.this));
    keys.extend(event.target.iter().map(|target| ("target".into(), json!(target))));
    for (index, (name, _)) in kind.iter().flat_map(|kind| &kind.fields).enumerate() {
        // A game may call a field `tick`; it is then printed as `event.tick`.
        let name = if keys.contains_key(name.as_str()) {
            format!("event.{name}")
        } else {
            name.to_string()
        };
        keys.insert(name, json!(event.field(index)));
    }
    keys.into()
}

pub(crate) fn line(out: &mut impl Write, json: &Json) -> Result {
    let written = serde_json::to_writer(&mut *out, json).map_err(io::Error::from);
    written.and_then(|()| writeln!(out)).map_err(Failure::printing)
}

/// `count` of something, for people: "no flaws", "1 flaw".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
