//! The replay file.

use std::collections::BTreeMap;
use std::sync::Arc;

use gw_sim::{Game, Id, Phase, Sim, Tick};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::input::HeldInput;
use super::{Replay, ReplayError, RowHash, Take, Track, upgrade};

const FORMAT: &str = "gamewright.replay";
pub(super) const VERSION: u32 = 2;
const EMPTY_ROW: &str = "-";

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayFile {
    format: String,
    version: u32,
    game: Id<Game>,
    takes: Vec<TakeFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TakeFile {
    start: Start,
    inputs: Vec<HeldInput>,
    /// For each row, its hash on each tick: `-*30 0badcafe 8badf00d*2`.
    hashes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Start {
    Title,
    Play,
    /// Left as text, so that the limit on a save comes before any of it is built.
    Save(Box<RawValue>),
}

impl Replay {
    /// The content of a replay file.
    ///
    /// # Errors
    /// If a kit's row has no form in JSON, or it was read from an earlier release's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        if let Some(cause) = &self.unsavable {
            return Err(ReplayError::Unsavable(cause.clone()));
        }
        let takes = self.takes.iter().map(TakeFile::of).collect::<Result<_, _>>()?;
        let game = self.game.id().clone();
        let file = ReplayFile { format: FORMAT.into(), version: VERSION, game, takes };
        Ok(serde_json::to_vec(&file)?)
    }

    /// Refuses a file of `bytes` that is past [`MAX_BYTES`](Self::MAX_BYTES), so that it need not be read.
    pub fn check_length(bytes: u64) -> Result<(), ReplayError> {
        if bytes > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 20;
            return Err(damaged(format!("it is larger than the limit of {limit} MiB")));
        }
        Ok(())
    }

    /// The replay of `game` that `bytes` hold.
    ///
    /// # Errors
    /// If they are not a whole replay of this game.
    pub fn from_bytes(game: Arc<Game>, bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::check_length(bytes.len() as u64)?;
        match gw_sim::decode_json(bytes)? {
            Header { format, .. } if format != FORMAT => {
                return Err(damaged(format!("its format is \"{format}\"")));
            }
            Header { version, .. } if version > VERSION => return Err(ReplayError::Newer(version)),
            Header { .. } => {}
        }
        let file: ReplayFile = gw_sim::decode_json(bytes)?;
        if file.game != *game.id() {
            return Err(ReplayError::OtherGame { recorded: file.game, played: game.id().clone() });
        }
        if file.takes.is_empty() {
            return Err(damaged("it has no takes"));
        }
        let takes =
            file.takes.into_iter().map(|take| take.read(&game)).collect::<Result<_, _>>()?;
        Ok(upgrade::upgrade(file.version, Self { game, takes, unsavable: None, compared: None }))
    }
}

impl TakeFile {
    fn of(take: &Take) -> Result<Self, ReplayError> {
        if !take.is_hashed() {
            let cause = "it is an earlier release's, whose hashes no longer hold: record it again";
            return Err(ReplayError::Unsavable(cause.into()));
        }
        let stretch = |(input, ticks): (_, u64)| {
            HeldInput::of(take.start.game(), input, ticks.try_into().unwrap_or(u32::MAX))
        };
        Ok(Self {
            start: Start::of(&take.start)?,
            inputs: take.inputs.stretches().map(stretch).collect(),
            hashes: take.hashes.iter().map(|(row, track)| (row.clone(), spell(track))).collect(),
        })
    }

    fn read(self, game: &Arc<Game>) -> Result<Take, ReplayError> {
        let mut take = Take::new(&self.start.sim(game.clone())?);
        for stretch in &self.inputs {
            take.inputs.push(stretch.input(game)?, stretch.ticks.into());
        }
        for (row, spelt) in self.hashes {
            let track = parse(&spelt)
                .ok_or_else(|| damaged(format!("the hashes of the row \"{row}\" are garbled")))?;
            take.hashes.insert(row, track);
        }
        if !take.is_hashed() {
            let (ticks, hashed) = (take.inputs.len(), take.hashed());
            return Err(damaged(format!("it has input for {ticks} ticks and hashes for {hashed}")));
        }
        Ok(take)
    }
}

impl Start {
    /// A game that has not begun is named and not saved, so that an edit to its start shows.
    fn of(sim: &Sim) -> Result<Self, ReplayError> {
        let (state, game) = (sim.state(), sim.game().clone());
        if state.tick() == Tick(0) && Sim::new(game, state.phase()).snapshot()? == sim.snapshot()? {
            return Ok(if state.phase() == Phase::Title { Self::Title } else { Self::Play });
        }
        Ok(Self::Save(serde_json::from_slice(&sim.save()?)?))
    }

    fn sim(self, game: Arc<Game>) -> Result<Sim, ReplayError> {
        Ok(match self {
            Self::Title => Sim::new(game, Phase::Title),
            Self::Play => Sim::new(game, Phase::Play),
            // Whatever had to be left out shows as a difference on the first tick.
            Self::Save(save) => Sim::load(game, save.get().as_bytes())?.0,
        })
    }
}

fn spell(track: &Track<Option<RowHash>>) -> String {
    let words = track.stretches().map(|(hash, ticks)| {
        let hash = hash.map_or_else(|| EMPTY_ROW.into(), |hash| format!("{hash:08x}"));
        if ticks == 1 { hash } else { format!("{hash}*{ticks}") }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn parse(spelt: &str) -> Option<Track<Option<RowHash>>> {
    spelt.split_whitespace().try_fold(Track::default(), |mut track, word| {
        let (hash, ticks) = word.split_once('*').unwrap_or((word, "1"));
        let hash = match hash {
            EMPTY_ROW => None,
            digits => Some(RowHash::from_str_radix(digits, 16).ok()?),
        };
        track.push(hash, ticks.parse().ok()?);
        Some(track)
    })
}

fn damaged(cause: impl Into<String>) -> ReplayError {
    ReplayError::Damaged(cause.into())
}
