//! Playing a tester's recording, as a test.

use gw_app::{App, Device, PadReader, RawEvent};
use serde::Serialize;

use super::attempt::Attempt;
use super::controller::{PAD, Setup};
use super::{PadOutcome, PadRecording};
use crate::verify::in_parallel;
use crate::{Flaw, FlawKind, Reached};

/// What came of playing a [`PadRecording`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedRecording {
    /// Its name.
    #[serde(rename = "recording")]
    pub name: String,
    /// Whether its events were fed in by a program, and came from no pad.
    pub injected: bool,
    /// Each pad in it, with its system and its mapping, for people.
    pub devices: Vec<String>,
    /// Each cutscene in it.
    pub takes: Vec<PlayedTake>,
}

/// One cutscene of a recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedTake {
    /// The id of its Timeline.
    pub cutscene: String,
    /// What came of it.
    pub outcome: PadOutcome,
    /// The pad that skipped it.
    #[serde(skip)]
    pub pad: Option<Device>,
    /// What the pads sent and what that did, a line for each.
    pub log: Vec<String>,
}

impl PlayedRecording {
    /// Plays `recording`, and adds a flaw for each cutscene in it that is not skipped.
    pub(super) fn of(
        recording: &PadRecording,
        reached: &[Reached],
        setup: &Setup,
        flaws: &mut Vec<Flaw>,
    ) -> Self {
        let start_of = |name: &str| reached.iter().find(|it| it.timeline.as_str() == name);
        let (takes, mappings) = (Vec::from_iter(&recording.takes), recording.mappings());
        let takes = in_parallel(&takes, None, |&(cutscene, take)| {
            let untried = |why: &str| (PadOutcome::Wrong(why.into()), None, Vec::new());
            let (outcome, pad, log) = match start_of(cutscene) {
                None => untried("the game has no such cutscene"),
                Some(_) if take.is_empty() => untried("it was not tried"),
                Some(start) => {
                    let mut attempt = Attempt::new(start, setup, mappings.clone(), App::unseen);
                    attempt.play(take);
                    (attempt.outcome(), attempt.skipped_by, attempt.log)
                }
            };
            PlayedTake { cutscene: cutscene.clone(), outcome, pad, log }
        });

        let (mut devices, mut reader) = (indexmap::IndexSet::new(), PadReader::new(mappings));
        for (_, event) in recording.takes.values().flatten() {
            let RawEvent::Plugged(_, device) = event else { continue };
            reader.read(&RawEvent::Plugged(PAD, device.clone()));
            let Device { name, system, guid, .. } = device;
            let mappings = reader.pads().values().map(|pad| pad.info().mapping);
            devices.extend(mappings.map(|it| format!("{name} on {system} ({guid}), with {it}")));
            reader.read(&RawEvent::Unplugged(PAD));
        }

        let (name, found) = (&recording.name, flaws.len());
        let kind = |why: &str| FlawKind::Recording { recording: name.clone(), message: why.into() };
        for take in takes.iter().filter(|_| !devices.is_empty()) {
            flaws.extend(take.outcome.fault().map(|why| match start_of(&take.cutscene) {
                Some(start) => start.flaw(kind(why)),
                None => Flaw::of_game(kind(&format!("{why} as {}", take.cutscene))),
            }));
        }
        if flaws.len() == found && takes.iter().all(|take| take.pad.is_none()) {
            let why =
                if devices.is_empty() { "no pad was seen" } else { "no pad skipped anything" };
            flaws.push(Flaw::of_game(kind(why)));
        }
        let (name, devices) = (name.clone(), devices.into_iter().collect());
        Self { name, injected: recording.injected, devices, takes }
    }

    /// Its gist, in a sentence.
    pub fn summary(&self) -> String {
        if self.devices.is_empty() {
            return format!("No pad was seen in {}.", self.name);
        }
        let count = |outcome| self.takes.iter().filter(|take| take.outcome == outcome).count();
        let (skipped, short) = (count(PadOutcome::Skips), count(PadOutcome::EndsFirst));
        let by = if self.injected { "Injected events, from no real pad," } else { "A real pad" };
        let (all, name) = (self.takes.len(), &self.name);
        let rest =
            if short > 0 { format!(", with {short} too short to skip") } else { String::new() };
        format!("{by} skipped {skipped} of {all} cutscenes in {name}{rest}.")
    }
}
