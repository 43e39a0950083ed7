//! `gw play`.

use std::io::{self, Write};

use gw_app::Director;
use gw_host::Observed;
use gw_proof::{Rehearsal, StageError};
use gw_sim::{Files, Kits, Phase, TICKS_PER_SECOND};
use serde_json::json;

use super::args::PlayArgs;
use super::failure::tell;
use super::replay::Recorder;
use super::{Failure, Result, open, output};

pub(super) fn play(files: &Files, kits: &Kits, args: &PlayArgs) -> Result {
    let phase = if args.at.is_some() { Phase::Play } else { Phase::Title };
    let (mut sim, settings) = open::start(open::game(files, kits)?, &args.start, phase)?;
    let mut rehearsal = None;
    if let Some(name) = &args.at {
        let id;
        (id, sim) = gw_proof::stage(sim, name).map_err(unstaged)?;
        rehearsal = args.repeat.then(|| Rehearsal::new(id, sim.clone(), |line| tell(line)));
    }
    let mut recorder = Recorder::new(args);
    let director: &mut dyn Director = match &mut rehearsal {
        Some(rehearsal) => rehearsal,
        None => &mut recorder,
    };
    // A log that nobody reads any more is no reason to take the game from its player.
    let observe = |observed: Observed<'_>| _ = args.log.then(|| log(&mut io::stdout(), observed));
    let played = gw_host::play_directed(sim, settings, director, observe).map_err(Failure::fault);
    played.and(recorder.write())
}

pub(super) fn unstaged(error: StageError) -> Failure {
    match error {
        StageError::Unknown { .. } => Failure::usage(error),
        _ => Failure::fault(error),
    }
}

fn log(out: &mut impl Write, observed: Observed<'_>) -> Result {
    match observed {
        Observed::Tick(app) => {
            output::events(out, app.sim())?;
            let is_due = app.sim().state().tick().0.is_multiple_of(TICKS_PER_SECOND.into());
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
