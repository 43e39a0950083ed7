//! `gw replay`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use glam::UVec2;
use gw_app::{App, AppHooks, Playback, Replay, ReplayError, ReplayViewer};
use gw_frame::Settings;
use gw_sim::{Files, Game, Input, Kits, Sim};

use super::failure::tell;
use super::{Failure, Result, disk, open, terminal};

/// The size of a new window.
const PICTURE_PX: UVec2 = UVec2::new(1280, 720);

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
    let verdict = match replay.compared_ticks() {
        None => "each as recorded".into(),
        Some(compared) => format!(
            "of which the first {compared} are as recorded. An earlier release recorded it, and \
             the engine has changed so that the hashes of the rest cannot be compared"
        ),
    };
    let summary = if args.watch {
        let (mut viewer, sim) = ReplayViewer::new(replay);
        gw_host::play(sim, Settings::default(), &mut viewer, |_| {}).map_err(Failure::fault)?;
        format!("{} of {ticks} ticks were shown, {verdict}", viewer.finish().map_err(failed)?)
    } else {
        let hash = play(replay).map_err(failed)?.sim().snapshot().map_err(Failure::fault)?.hash();
        format!("{ticks} ticks, {verdict}; the last hash is {hash}")
    };
    writeln!(terminal::stdout(), "{}: {summary}", path.display()).map_err(Failure::printing)
}

/// Views hear every tick and draw the last, so that a panic in one of them happens again too.
fn play(replay: Replay) -> std::result::Result<App, ReplayError> {
    let (mut viewer, sim) = ReplayViewer::new(replay);
    let mut app = App::new(sim, Settings::default());
    while !app.wants_quit() {
        viewer.step(&mut app, Input::default())?;
    }
    viewer.finish()?;
    app.draw(PICTURE_PX);
    Ok(app)
}

fn read(game: Arc<Game>, path: &Path) -> Result<Replay> {
    let length = path.metadata().map_or(0, |file| file.len());
    Replay::check_length(length).map_err(|error| Failure::about(path, error))?;
    let bytes = disk::read(path, Replay::MAX_BYTES)?;
    Replay::from_bytes(game, &bytes).map_err(|error| Failure::about(path, error))
}

/// Where the replay at `path` begins, and its inputs until its player loaded a save.
pub(super) fn inputs(game: Arc<Game>, path: &Path) -> Result<(Sim, impl Iterator<Item = Input>)> {
    let (mut playback, start) = Playback::new(read(game, path)?);
    let inputs = std::iter::from_fn(move || {
        let mut is_cut = false;
        let input = playback.cue(|_| is_cut = true);
        if is_cut {
            tell(
                "warning: here the player loaded a save or began again; `gw replay` plays the rest",
            );
        }
        input.filter(|_| !is_cut)
    });
    Ok((start, inputs.fuse()))
}
