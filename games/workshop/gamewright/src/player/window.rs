//! A game in a window, with its log and its recording.

use std::io::Write;

use gw_app::{App, AppHooks, ProfilePanel};
use gw_frame::Settings;
use gw_host::Observed;
use gw_sim::{Files, Kits, Phase, Sim, TICKS_PER_SECOND};
use serde_json::json;

use super::args::PlayArgs;
use super::disk::Output;
use super::{Failure, FileKind, Result, open, output, terminal};

/// What becomes of the player's saves.
#[derive(PartialEq)]
pub(crate) enum Saves {
    Used,
    #[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "only `gw play --at` asks"))]
    LeftAlone,
}

/// Plays a game from its title.
pub(crate) fn play(files: &Files, kits: &Kits, args: &PlayArgs) -> Result {
    let (sim, settings) = open::start(open::game(files, kits)?, &args.start, Phase::Title)?;
    record(sim, settings, args, Saves::Used)
}

/// Plays on from `sim` to the game's end or its fault, and then writes any replay that was asked for.
pub(crate) fn record(sim: Sim, settings: Settings, args: &PlayArgs, saves: Saves) -> Result {
    let game = sim.game().clone();
    let file = args
        .record
        .as_ref()
        .map(|path| Output::new(path, FileKind::REPLAY, game.sources()))
        .transpose()?;
    let mut recorder = Recorder { file, saves, written: Ok(()) };
    show(sim, settings, args, &mut recorder).and(recorder.written)
}

pub(crate) fn show(
    sim: Sim,
    settings: Settings,
    args: &PlayArgs,
    hooks: &mut dyn AppHooks,
) -> Result {
    let mut out = terminal::stdout();
    // A log that cannot be written is no reason to take the game from its player.
    let observe = |observed: Observed<'_>| _ = args.log.then(|| log(&mut out, observed));
    let played = if args.profile {
        let mut panel = ProfilePanel::new(hooks, gw_host::profiler(), |table| gw_host::tell(table));
        gw_host::play(sim, settings, &mut panel, observe)
    } else {
        gw_host::play(sim, settings, hooks, observe)
    };
    played.map_err(Failure::fault)
}

struct Recorder<'a> {
    file: Option<Output<'a>>,
    saves: Saves,
    written: Result,
}

impl AppHooks for Recorder<'_> {
    fn begin(&mut self, app: &mut App) {
        if self.saves != Saves::Used {
            app.leave_saves_alone();
        }
        if self.file.is_some() {
            app.record();
        }
    }

    fn end(&mut self, app: &mut App) {
        if let Some((replay, file)) = app.take_recording().zip(self.file.as_ref()) {
            let bytes = replay.to_bytes().map_err(|error| Failure::unwritten(file.path, error));
            self.written = bytes.and_then(|bytes| file.write(&bytes));
        }
    }
}

fn log(out: &mut impl Write, observed: Observed<'_>) -> Result {
    match observed {
        Observed::Tick(app) => {
            output::events(out, app.sim())?;
            let is_due = app.sim().played_tick().0.is_multiple_of(TICKS_PER_SECOND.into());
            if is_due { output::report(out, app.sim(), &app.sight()) } else { Ok(()) }
        }
        Observed::End(app) => output::report(out, app.sim(), &app.sight()),
        Observed::Menu(selection) => {
            let (page, item) = selection.map(|at| (format!("{:?}", at.page), at.item)).unzip();
            output::line(out, &json!({ "menu": page, "item": item }))
        }
        Observed::Picture(size) => output::line(out, &json!({ "picture": size })),
        _ => Ok(()),
    }
}
