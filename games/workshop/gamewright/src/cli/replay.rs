//! `gw replay`, and the recording half of `gw play --record`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use gw_app::{App, Director, Playback, Replay, Screening};
use gw_frame::Settings;
use gw_sim::{Files, Game, Input, Kits, Sim};

use super::args::PlayArgs;
use super::{Failure, Result, open};

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The replay, as `gw play --record` writes it
    file: PathBuf,
    /// Shows it in a window, at its own speed
    #[arg(long)]
    watch: bool,
}

pub(super) fn replay(files: &Files, kits: &Kits, args: &ReplayArgs) -> Result {
    let path = &args.file;
    let failed = |error| Failure::about(path, error);
    let replay = read(open::game(files, kits)?, path)?;
    let ticks = replay.ticks();
    let summary = if args.watch {
        let (mut screening, sim) = Screening::new(replay);
        gw_host::play_directed(sim, Settings::default(), &mut screening, |_| {})
            .map_err(Failure::fault)?;
        format!(
            "{} of {ticks} ticks were shown, each as recorded",
            screening.finish().map_err(failed)?
        )
    } else {
        let hash = replay.play().map_err(failed)?.snapshot().map_err(Failure::fault)?.hash();
        format!("{ticks} ticks, each as recorded; the last hash is {hash}")
    };
    writeln!(io::stdout(), "{}: {summary}", path.display()).map_err(Failure::printing)
}

fn read(game: Arc<Game>, path: &Path) -> Result<Replay> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(Replay::MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| Failure::about(path, error))?;
    Replay::from_bytes(game, &bytes).map_err(|error| Failure::about(path, error))
}

/// Where the replay at `path` begins, and its inputs until its player loaded a save.
pub(super) fn inputs(game: Arc<Game>, path: &Path) -> Result<(Sim, impl Iterator<Item = Input>)> {
    let (mut playback, start) = Playback::new(read(game, path)?);
    let inputs = std::iter::from_fn(move || {
        let mut is_cut = false;
        playback.cue(|_| is_cut = true).filter(|_| !is_cut)
    });
    Ok((start, inputs.fuse()))
}

/// Records a game from its start to its end or its fault, if `gw play` was asked to.
pub(super) struct Recorder<'a> {
    args: &'a PlayArgs,
    replay: Option<Replay>,
}

impl<'a> Recorder<'a> {
    pub fn new(args: &'a PlayArgs) -> Self {
        Self { args, replay: None }
    }

    /// Writes what was recorded, if anything was.
    pub fn write(self) -> Result {
        let Some((replay, path)) = self.replay.zip(self.args.record.as_ref()) else {
            return Ok(());
        };
        open::write(path, &replay.to_bytes().map_err(|error| Failure::about(path, error))?)
    }
}

impl Director for Recorder<'_> {
    fn begin(&mut self, app: &mut App) {
        if self.args.at.is_some() {
            app.leave_saves_alone();
        }
        if self.args.record.is_some() {
            app.record();
        }
    }

    fn end(&mut self, app: &mut App) {
        self.replay = app.take_recording();
    }
}
