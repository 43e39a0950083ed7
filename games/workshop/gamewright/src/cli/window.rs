//! `gw play`.

use std::io::{self, Write};

use gw_host::Observed;
use gw_sim::{Files, Kits, Phase, TICKS_PER_SECOND};
use serde_json::json;

use super::args::PlayArgs;
use super::{Failure, Result, open, output};

pub(super) fn play(files: &Files, kits: &Kits, args: &PlayArgs) -> Result {
    let (sim, settings) = open::start(open::game(files, kits)?, &args.start, Phase::Title)?;
    // A log that nobody reads any more is no reason to take the game from its player.
    let observe = |observed: Observed<'_>| _ = args.log.then(|| log(&mut io::stdout(), observed));
    gw_host::play_observed(sim, settings, observe).map_err(Failure::fault)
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
