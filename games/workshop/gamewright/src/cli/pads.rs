//! `gw pads`.

use std::cell::Cell;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use gw_app::{App, AppHooks, Binding, PadReader};
use gw_core::{Timeline, skip_action};
use gw_frame::Settings;
use gw_host::Pads;
use gw_proof::{Rehearsal, go_to_cutscene};
use gw_sim::{Files, Kits, Phase, Sim};
use serde_json::json;

use super::args::GameFolder;
use super::window::unreached;
use super::{Failure, Result, open, terminal};

/// Nothing is seen, so it matters little that a sleep is a bit longer than it was asked to be.
const FRAME: Duration = Duration::from_millis(16);

#[derive(Args)]
pub(super) struct PadsArgs {
    /// The game whose bindings and cutscene are used; without one, the default bindings are
    game: Option<std::path::PathBuf>,
    /// The cutscene to try; without it, the first that can be skipped
    #[arg(long, value_name = "tl.NAME", requires = "game")]
    at: Option<String>,
    /// Waits for a pad if none is plugged in
    #[arg(long)]
    wait: bool,
}

pub(super) fn pads(kits: &Kits, args: &PadsArgs) -> Result {
    let files = args.game.clone().map(|game| GameFolder { game }.files()).transpose()?;
    let game = open::game(&files.unwrap_or_else(practice), kits)?;
    let skippable = game.all::<Timeline>().filter(|(_, timeline)| timeline.is_skippable());
    let names = match &args.at {
        Some(name) => vec![name.clone()],
        None => skippable.map(|(id, _)| id.to_string()).collect(),
    };
    let mut reached = Err(Failure::fault("the game has no cutscene that can be skipped"));
    for name in names {
        reached = reached.or_else(|_| {
            go_to_cutscene(Sim::new(game.clone(), Phase::Play), &name).map_err(unreached)
        });
    }
    let (id, sim) = reached?;

    let is_read = Cell::new(true);
    let say = |line: &str| {
        let mut out = terminal::stdout();
        is_read.set(writeln!(out, "{line}").is_ok() && out.is_read());
    };
    let Some(mut pads) = Pads::open() else {
        say("No pad can be read: this system has no support for them.");
        return Ok(());
    };
    let (mut reader, mut first) = (PadReader::new(gw_host::mappings()), pads.next_event());
    if first.is_none() {
        if !args.wait {
            say("No pad is plugged in. Plug one in, or wait for one with --wait.");
            return Ok(());
        }
        say("No pad is plugged in. Waiting for one.");
    }
    let skips = Binding::all_for(&game, skip_action(&game));
    let skips: Vec<_> = skips.iter().map(Binding::to_string).collect();
    say(&format!("The skip is: {}. Ctrl-C ends this.", skips.join(", ")));

    let mut app = App::unseen(sim.clone(), Settings::default());
    let mut rehearsal = Rehearsal::new(id, sim, say);
    rehearsal.begin(&mut app);
    while is_read.get() && !app.wants_quit() {
        while let Some(raw) = first.take().or_else(|| pads.next_event()) {
            for event in reader.read(&raw) {
                reader.plugged_by(event).into_iter().for_each(|pad| rehearsal.meet(pad));
                rehearsal.handle(&mut app, event);
            }
        }
        app.advance(FRAME, |app, input| rehearsal.step(app, input)).map_err(Failure::fault)?;
        std::thread::sleep(FRAME);
    }
    Ok(())
}

/// A game that is nothing but a long cutscene.
fn practice() -> Files {
    let game = json!({
        "kind": "Game", "id": "game.practice", "title": "Practice",
        "kits": ["kit.core"], "start": "scene.stage",
    });
    let scene = json!({ "kind": "Scene", "id": "scene.stage" });
    let cutscene = json!({
        "kind": "Timeline", "id": "tl.practice", "on": "game.start", "cutscene": true,
        "steps": [{ "id": "wait", "wait": { "secs": 30 } }],
    });
    let documents = [
        ("game.json", game),
        ("scenes/stage.scene.json", scene),
        ("timelines/practice.timeline.json", cutscene),
    ];
    Files::memory(documents.map(|(name, json)| (name.to_owned(), json.to_string().into_bytes())))
}
