//! What a tester's pads really sent, cutscene by cutscene.

use gw_app::{Mappings, RawEvent};
use gw_sim::Game;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::LONGEST_HOLD;

const VERSION: u32 = 1;

/// Raw events, each with how many frames of its cutscene went before it.
pub(super) type Take = Vec<(u32, RawEvent)>;

/// A file that `gw pads` writes, and that [`verify`](crate::verify) can play on any system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadRecording {
    format: String,
    version: u32,
    game: String,
    /// Whether the events were fed in by a program, and came from no pad.
    pub(super) injected: bool,
    /// The tester's own mappings for these pads.
    mappings: Vec<String>,
    /// For each cutscene that was to be skipped, the last try. One that was never tried has no events.
    pub(super) takes: IndexMap<String, Take>,
    /// What it is called in a report.
    #[serde(skip)]
    pub name: String,
}

impl PadRecording {
    /// What the file's `format` says.
    pub const FORMAT: &str = "gamewright.pads";
    /// How large the file may be.
    pub const MAX_BYTES: u64 = 64 << 20;

    pub(super) fn new(
        game: &Game,
        takes: IndexMap<String, Take>,
        mappings: &Mappings,
        injected: bool,
    ) -> Self {
        let own = takes.values().flatten().filter_map(|(_, event)| match event {
            RawEvent::Plugged(_, device) => mappings.own_line(device).map(str::to_owned),
            _ => None,
        });
        let mappings = own.collect::<indexmap::IndexSet<_>>().into_iter().collect();
        let (format, game) = (Self::FORMAT.into(), game.id().to_string());
        Self { format, version: VERSION, game, injected, mappings, takes, name: String::new() }
    }

    /// The recording of `game` in a file with this content.
    ///
    /// # Errors
    /// Why it is none.
    pub fn read(game: &Game, bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(format!("it is over the limit of {} MiB", Self::MAX_BYTES >> 20));
        }
        let unreadable = |cause| format!("it is no recording that `gw pads` made: {cause}");
        let Header { format, version } = gw_sim::decode_json(bytes).map_err(unreadable)?;
        if format != Self::FORMAT {
            return Err(format!("it is no recording that `gw pads` made, but a \"{format}\""));
        } else if version > VERSION {
            return Err("it is from a newer version".into());
        }
        let read: Self = gw_sim::decode_json(bytes).map_err(unreadable)?;
        if read.game != game.id().as_str() {
            Err(format!("it is of {}, and this is {}", read.game, game.id()))
        } else if read.takes.values().flatten().any(|&(frame, _)| frame > LONGEST_HOLD.0) {
            Err(format!("it has a take that is over the limit of {} ticks", LONGEST_HOLD.0))
        } else if let Some(complaint) = Mappings::default().add(&read.mappings.join("\n")).pop() {
            Err(format!("of its mappings, {complaint}"))
        } else {
            Ok(read)
        }
    }

    /// Its file's content.
    ///
    /// # Errors
    /// If it is too large to be read again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let bytes = serde_json::to_vec(self).map_err(|cause| cause.to_string())?;
        let is_readable = bytes.len() as u64 <= Self::MAX_BYTES;
        let too_large = || format!("the recording is over {} MiB", Self::MAX_BYTES >> 20);
        is_readable.then_some(bytes).ok_or_else(too_large)
    }

    /// Whether any pad sent anything.
    pub fn has_input(&self) -> bool {
        self.takes.values().flatten().any(|(_, event)| matches!(event, RawEvent::Sent(..)))
    }

    /// The mappings by which it was read when it was made.
    pub(super) fn mappings(&self) -> Mappings {
        let mut mappings = Mappings::default();
        mappings.add(&self.mappings.join("\n"));
        mappings
    }
}
