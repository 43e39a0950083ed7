//! `gw pads`.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use gw_app::Preferences;
use gw_proof::{ListedScene, Options, PadRecording, PadSession, Reached, cutscenes_reached};
use gw_sim::{Files, Game, Kits};
use serde_json::json;

use super::disk::{self, Output};
use super::failure::tell;
use super::verify::{VerifyArgs, verify};
use super::{Failure, FileKind, Result, open};

const RECORDING: &str = "target/pads/recording.pads.json";
const REPORT: &str = "target/pads/report.html";

#[derive(Args)]
#[command(mut_args = with_optional_game)]
pub(super) struct PadsArgs {
    #[command(flatten)]
    verify: Option<VerifyArgs>,
    /// Tries only this cutscene
    #[arg(long, value_name = "tl.NAME")]
    at: Option<String>,
    /// Where to keep what the pads send [default: target/pads/recording.pads.json]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Plays a recording in the window, in place of real pads
    #[arg(long, value_name = "FILE")]
    play: Option<PathBuf>,
}

fn with_optional_game(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "game" => {
            arg.required(false).help("The game; without one, there is a cutscene to practise on")
        }
        "since" => {
            arg.hide(true).value_parser(|_: &str| Err::<PathBuf, _>("it is for `gw verify`"))
        }
        "report" => {
            arg.requires("game").help(format!("Where to write the report [default: {REPORT}]"))
        }
        _ => arg.requires("game"),
    }
}

pub(super) fn pads(kits: &Kits, args: PadsArgs) -> Result {
    let PadsArgs { verify: Some(mut test), at, record, play } = args else { return practise(kits) };
    test.report.write_html_by_default(REPORT);
    let (game, preferences, mut starts) = test.prepare(kits)?;
    if let Some(name) = at {
        let known: Vec<_> = starts.iter().map(|start| start.timeline.to_string()).collect();
        starts.retain(|start| start.timeline.as_str() == name);
        if starts.is_empty() {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let why = format_args!("there is no cutscene \"{name}\"; the game has {known}");
            return Err(Failure::usage(why));
        }
    }
    let mut session = session(&starts, &preferences)?;
    if let Some(path) = &play {
        session.inject(read_recording(&game, path)?);
    }

    let record = record.or_else(|| play.is_none().then(|| RECORDING.into()));
    let file = record.as_deref().map(|path| Output::new(path, FileKind::PADS, game.sources()));
    let file = file.transpose()?;
    // A run in which nothing was pressed replaces no earlier recording.
    let keep = |recording: &PadRecording| match &file {
        Some(file) if recording.has_input() => {
            file.write(&recording.to_bytes().map_err(Failure::fault)?)
        }
        _ => Ok(()),
    };
    // It is kept after each cutscene, so that a crash or Ctrl-C loses only the last.
    let mut kept = 0;
    let shown = gw_director::test_pads(&mut session, |session| {
        let done = session.scenes().iter().filter(|scene| scene.is_done()).count();
        if std::mem::replace(&mut kept, done) != done {
            keep(&session.recording()).unwrap_or_else(|failure| failure.warn());
        }
    });
    let mut recording = session.recording();
    let is_kept = keep(&recording);
    shown.map_err(Failure::fault)?;

    let path = record.filter(|_| recording.has_input()).or(play);
    recording.name = path.map_or("this run".into(), |path| path.display().to_string());
    test.recorded = Some(recording);
    let verdict = verify(kits, &test);
    test.report
        .html_path()
        .iter()
        .for_each(|it| tell(format_args!("The report is {}", it.display())));
    is_kept.and(verdict)
}

pub(super) fn read_recording(game: &Game, path: &Path) -> Result<PadRecording> {
    let bytes = disk::read(path, PadRecording::MAX_BYTES)?;
    let mut recording =
        PadRecording::read(game, &bytes).map_err(|why| Failure::about(path, why))?;
    recording.name = path.display().to_string();
    Ok(recording)
}

fn session(starts: &[Reached], preferences: &Preferences) -> Result<PadSession> {
    PadSession::new(starts, preferences, gw_host::mappings())
        .ok_or_else(|| Failure::fault("there is no cutscene that can be skipped"))
}

/// Tries pads on a game that is nothing but a long cutscene.
fn practise(kits: &Kits) -> Result {
    let game = json!({
        "kind": "Game", "id": "game.practice", "title": "Practice",
        "kits": ["kit.core"], "start": "scene.stage",
    });
    let scene = json!({ "kind": "Scene", "id": "scene.stage" });
    let line = json!({ "text": "This cutscene goes on until it is skipped.", "secs": 30 });
    let cutscene = json!({
        "kind": "Timeline", "id": "tl.practice", "on": "game.start", "cutscene": true,
        "steps": [{ "id": "line", "say": line }],
    });
    let documents = [
        ("game.json", game),
        ("scenes/stage.scene.json", scene),
        ("timelines/practice.timeline.json", cutscene),
    ];
    let files = documents.map(|(name, json)| (name.to_owned(), json.to_string().into_bytes()));
    let starts = cutscenes_reached(&open::game(&Files::memory(files), kits)?, &Options::idle(1));
    let mut session = session(&starts, &Preferences::default())?;
    gw_director::test_pads(&mut session, |_| ()).map_err(Failure::fault)?;
    let is_skipped = session.scenes().iter().all(ListedScene::is_done);
    is_skipped.then_some(()).ok_or_else(|| Failure::fault("no pad skipped the cutscene"))
}
