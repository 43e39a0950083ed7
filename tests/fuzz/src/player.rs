//! The targets for the files that a player has.

use std::sync::Arc;

use gw_app::{App, Mappings, PadId, PadReader, Playback, Preferences, RawEvent, Replay};
use gw_app::{System, VirtualPad};
use gw_frame::Settings;
use gw_sim::{Input, Phase, Sim, Snapshot};
use serde_json::Value as Json;

use crate::medley::{self, A_FEW_TICKS, GAME};

pub fn save(bytes: &[u8]) {
    if let Ok((sim, _)) = Sim::load(Arc::clone(&GAME), &resealed(bytes)) {
        medley::play(sim, A_FEW_TICKS);
    }
}

/// Rows are put in order as text. They must come out as a sorted tree of the same JSON would.
pub fn rows(bytes: &[u8]) {
    let Ok(Json::Object(mut rows)) = serde_json::from_slice(bytes) else { return };
    let snapshot = Snapshot::try_from(rows.clone()).expect("any JSON can be a row");
    for (name, row) in &mut rows {
        row.sort_all_objects();
        assert_eq!(snapshot.row_text(name), Some(row.to_string().as_str()));
    }
}

pub fn replay(bytes: &[u8]) {
    let Ok(replay) = Replay::from_bytes(Arc::clone(&GAME), &resealed(bytes)) else { return };
    if let Ok(written) = replay.to_bytes() {
        let again = Replay::from_bytes(Arc::clone(&GAME), &written).expect("it has been written");
        assert_eq!(again.ticks(), replay.ticks());
    }

    let (mut playback, mut sim) = Playback::new(replay);
    for _ in 0..A_FEW_TICKS {
        let Some(input) = playback.cue(|start| sim = start.clone()) else { break };
        if sim.step(input).is_err() {
            return;
        }
        // Nearly every mutant differs from its recording, and is played on all the same.
        let _ = playback.check(&sim);
    }
    medley::play(sim, 1);
}

pub fn settings(bytes: &[u8]) {
    let Ok(preferences) = Preferences::read(&GAME, bytes) else { return };
    let mut app = App::new(Sim::new(Arc::clone(&GAME), Phase::Title), Settings::default());
    app.prefer(&preferences);
    app.step(Input::default()).expect("the title has no limit to meet");
    app.draw([160, 90]);
}

/// The player's own mappings, and every control of a pad that they may be for.
pub fn mappings(bytes: &[u8]) {
    const GUID: &str = "030000005e0400008e02000010010000";
    let mut mappings = Mappings::default();
    mappings.add(&String::from_utf8_lossy(bytes));
    let known = VirtualPad::known(System::Linux, GUID).expect("it is an Xbox 360 pad");
    let pad = VirtualPad::new(known.device().clone(), &mappings);
    let mut reader = PadReader::new(mappings);
    reader.read(&RawEvent::Plugged(PadId(0), pad.device().clone()));
    for event in pad.controls(PadId(0)).flat_map(|(_, events)| events) {
        reader.read(&event);
        let sticks = reader.pads()[&PadId(0)].sticks();
        assert!(sticks.iter().all(|stick| stick.is_finite() && stick.abs().max_element() <= 1.0));
    }
}

/// `bytes`, with the right hash on each save in them. Otherwise no mutant would get past it.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    fn reseal(json: &mut Json) {
        if let Some(Ok(rows)) = json.get("rows").cloned().map(serde_json::from_value::<Snapshot>) {
            json["hash"] = rows.hash().to_string().into();
        } else if let Json::Object(fields) = json {
            fields.values_mut().for_each(reseal);
        } else if let Json::Array(items) = json {
            items.iter_mut().for_each(reseal);
        }
    }
    let Ok(mut json) = serde_json::from_slice(bytes) else { return bytes.to_vec() };
    reseal(&mut json);
    json.to_string().into_bytes()
}
