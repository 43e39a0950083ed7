//! `gw direct`, `gw storyboard` and `gw film`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use glam::UVec2;
use gw_core::Speech;
use gw_director::{DirectorError, Footage, Session, Shown, Take, Watcher};
use gw_frame::Settings;
use gw_proof::ApproachFinder;
use gw_sim::{Game, Kits, Phase, Severity, TICKS_PER_SECOND};
use serde_json::json;

use super::args::{GameFolder, size};
use super::disk::Output;
use super::failure::tell;
use super::{Failure, Result, open, output, picture, terminal};
use crate::player::args::StartArgs;

#[derive(Args)]
pub(super) struct DirectArgs {
    #[command(flatten)]
    game: GameFolder,
    /// The Timeline to open at; without it, the game's first cutscene
    #[arg(value_name = "tl.NAME")]
    timeline: Option<String>,
    #[command(flatten)]
    start: StartArgs,
    /// Prints a line of JSON whenever the picture changes
    #[arg(long)]
    log: bool,
}

#[derive(Args)]
pub(super) struct StoryboardArgs {
    #[command(flatten)]
    game: GameFolder,
    /// The Timeline to draw
    #[arg(value_name = "tl.NAME")]
    timeline: String,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    start: StartArgs,
}

#[derive(Args)]
pub(super) struct FilmArgs {
    #[command(flatten)]
    game: GameFolder,
    /// The Timeline or the Tour to film
    #[arg(value_name = "tl.NAME|tour.NAME")]
    subject: String,
    /// The GIF file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Its width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = size)]
    size: UVec2,
    /// How many seconds to film at most
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=3600))]
    secs: u32,
    #[command(flatten)]
    start: StartArgs,
}

impl From<DirectorError> for Failure {
    fn from(error: DirectorError) -> Self {
        match error {
            DirectorError::Unknown { .. } => Self::usage(error),
            _ => Self::fault(error),
        }
    }
}

fn finder(game: &Arc<Game>, args: &StartArgs) -> Result<(ApproachFinder, Settings)> {
    let (sim, settings) = open::start(game.clone(), args, Phase::Play)?;
    let save = args.load.as_ref().map(|_| sim.save()).transpose().map_err(Failure::fault)?;
    Ok((ApproachFinder::new(sim.game().clone(), save), settings))
}

pub(super) fn direct(kits: &Kits, args: &DirectArgs) -> Result {
    let (finder, settings) = finder(&open::game(&args.game.files()?, kits)?, &args.start)?;
    let session = Session::new(finder, settings, args.timeline.as_deref())?;
    let watcher = Watcher::new(&args.game.folder()?, session.game(), kits)?;
    Ok(gw_director::direct(session, watcher, |shown| match shown {
        Shown::Session(session) if args.log => {
            _ = output::line(&mut terminal::stdout(), &summary(session))
        }
        Shown::Copied(text) => tell(format_args!("copied {text}")),
        _ => {}
    })?)
}

fn summary(session: &Session) -> serde_json::Value {
    let sim = session.take().map(Take::sim);
    json!({
        "timeline": session.take().map(Take::timeline),
        "playhead": session.take().map(Take::playhead),
        "tick": sim.map(|sim| sim.played_tick()),
        "hash": sim.and_then(|sim| sim.snapshot().ok()).map(|it| it.hash().to_string()),
        "message": sim.and_then(|sim| Speech::of(sim.game(), sim.state())).map(|speech| speech.text),
        "errors": session.findings().iter().filter(|it| it.severity == Severity::Error).count(),
    })
}

pub(super) fn storyboard(kits: &Kits, args: &StoryboardArgs) -> Result {
    let game = open::game(&args.game.files()?, kits)?;
    let (mut finder, settings) = finder(&game, &args.start)?;
    let file = Output::new(&args.out, picture::PNG, game.sources())?;
    let mut take = Take::of(&args.timeline, &mut finder, &settings)?;
    let sheet = gw_director::storyboard(&mut take, &settings)?;
    file.write(&picture::png(&sheet)?).and_then(|()| untroubled(&take))
}

pub(super) fn film(kits: &Kits, args: &FilmArgs) -> Result {
    let FilmArgs { game, subject, out, size, secs, start } = args;
    let is_tour = subject.starts_with("tour.");
    if is_tour && start.load.is_some() {
        return Err(Failure::usage("a tour begins with the game, so it takes no --load"));
    }
    let game = open::game(&game.files()?, kits)?;
    let (mut finder, settings) = finder(&game, start)?;
    let file = Output::new(out, picture::GIF, game.sources())?;
    let (mut footage, outcome) = if is_tour {
        (Footage::of_tour(subject, &finder, &settings)?, Ok(()))
    } else {
        let mut take = Take::of(subject, &mut finder, &settings)?;
        (Footage::of_take(&mut take), untroubled(&take))
    };
    let all_secs =
        footage.cut_to((secs * TICKS_PER_SECOND) as usize).div_ceil(TICKS_PER_SECOND as usize);
    if all_secs > *secs as usize && outcome.is_ok() {
        tell(format_args!(
            "warning: this is the first {secs} s of {subject}; --secs {all_secs} films it all"
        ));
    }
    let mut gif = Vec::new();
    footage.film(&settings, *size, &mut gif)?;
    file.write(&picture::signed_gif(gif)).and(outcome)
}

/// A Timeline that is stuck, or stops the game, is drawn as far as it got, and is then a fault.
fn untroubled(take: &Take) -> Result {
    take.troubles().next().map_or(Ok(()), |trouble| Err(Failure::Fault(trouble)))
}
