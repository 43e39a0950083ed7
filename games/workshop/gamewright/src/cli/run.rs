//! `gw run` and `gw shot`.

use std::io::{self, BufWriter, Write};

use gw_app::{App, Presses};
use gw_frame::Settings;
use gw_sim::{Files, Kits, Phase, Sim, Tick, Ticks};

use super::args::{PictureArgs, RunArgs};
use super::failure::tell;
use super::picture::Pictures;
use super::{Failure, Result, disk, open, output, replay};

pub(super) fn run(files: &Files, kits: &Kits, args: &RunArgs) -> Result {
    play_out(files, kits, args, App::unseen).map(drop)
}

pub(super) fn shot(files: &Files, kits: &Kits, args: &RunArgs, picture: &PictureArgs) -> Result {
    let mut app = play_out(files, kits, args, App::new)?;
    disk::write(&picture.out, &Pictures::default().take(&mut app, picture.size)?)
}

fn play_out(
    files: &Files,
    kits: &Kits,
    args: &RunArgs,
    make: fn(Sim, Settings) -> App,
) -> Result<App> {
    let game = open::game(files, kits)?;
    let presses = Presses::parse(&game, &args.press).map_err(Failure::usage)?;
    let recorded =
        args.replay.as_ref().map(|path| replay::inputs(game.clone(), path)).transpose()?;
    let (mut sim, settings) =
        open::start(game, &args.start, if args.title { Phase::Title } else { Phase::Play })?;
    let mut recorded = recorded.map(|(start, inputs)| {
        if args.start.load.is_none() {
            sim = start.clone();
        }
        inputs.skip(sim.played_tick().since(start.played_tick()).0 as usize)
    });
    let (first, last) = (sim.played_tick(), Tick(args.ticks));
    if first > last {
        tell(format_args!(
            "warning: the save is at tick {first}, and --ticks counts from the game's first"
        ));
    }

    let aids = settings.aids(sim.game());
    let mut app = make(sim, settings);
    let mut out = BufWriter::new(io::stdout().lock());
    while app.sim().played_tick() < last {
        let tick = app.sim().played_tick() + Ticks(1);
        let input = recorded.as_mut().and_then(Iterator::next);
        app.step(input.unwrap_or_else(|| presses.input_at(tick)).aided_by(aids))
            .map_err(Failure::fault)?;
        if !args.quiet {
            output::events(&mut out, app.sim())?;
        }
        if args.trace && tick < last {
            output::report(&mut out, app.sim(), &app.sight())?;
        }
    }
    if let Some(path) = &args.save {
        disk::write(path, &app.sim().save().map_err(Failure::fault)?)?;
    }
    output::report(&mut out, app.sim(), &app.sight())?;
    out.flush().map_err(Failure::printing)?;
    Ok(app)
}
