//! `gw talk`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use gw_core::ReadThrough;
use gw_proof::{Said, Talk, TalkError, TalkOption};
use gw_sim::{Game, Kits};
use serde_json::json;

use super::args::GameFolder;
use super::{Failure, Result, disk, open, terminal};

const MAX_SCRIPT_BYTES: u64 = 32 << 20;

#[derive(Args)]
pub(super) struct TalkArgs {
    /// The game's folder, or one .yarn file, which needs no game
    #[arg(value_name = "GAME|FILE")]
    from: PathBuf,
    /// The node's title, or the id of a Dialogue or a Timeline
    #[arg(default_value = "Start")]
    node: String,
    /// The answers to give first. They count from 1, disabled options included
    #[arg(long, value_name = "1,3,2", value_delimiter = ',')]
    choose: Vec<usize>,
    /// Asks nothing, prints JSON Lines, and stops when the answers run out
    #[arg(long)]
    json: bool,
}

pub(super) fn talk(kits: &Kits, args: &TalkArgs) -> Result {
    let game = if args.from.is_dir() || args.from.ends_with("game.json") {
        let files = GameFolder { game: args.from.clone() }.files()?;
        open::game(&files, &Talk::kits(kits.clone(), ReadThrough::InGame))?
    } else {
        alone(&args.from, kits)?
    };
    let mut talk = Talk::new(game).map_err(Failure::fault)?;
    talk.begin(&args.node, |_, _| {}).map_err(Failure::fault)?;
    let (mut out, mut answers) = (terminal::stdout(), args.choose.iter().copied());
    while let Some(said) = talk.hear().map_err(Failure::fault)? {
        let printed =
            if args.json { writeln!(out, "{}", json!(said)) } else { print(&mut out, &said) };
        printed.map_err(Failure::printing)?;
        if !matches!(&said, Said::Options(options) if options.iter().any(|option| option.enabled)) {
            continue;
        }
        match answers.next() {
            Some(number) => talk.choose(number).map_err(Failure::fault)?,
            None if args.json || !ask(&mut talk, &mut out)? => break,
            None => {}
        }
    }
    Ok(())
}

/// A game that has nothing but the script at `path`.
fn alone(path: &Path, kits: &Kits) -> Result<Arc<Game>> {
    let mut loaded = Talk::load_script(disk::read(path, MAX_SCRIPT_BYTES)?, kits.clone());
    loaded.findings.iter_mut().for_each(|finding| finding.file = path.display().to_string());
    open::tell_findings(&loaded.findings);
    loaded.game.ok_or_else(|| Failure::about(path, "it does not compile"))
}

fn print(out: &mut impl Write, said: &Said) -> io::Result<()> {
    match said {
        Said::Line(line) => writeln!(out, "{line}"),
        Said::Command(command) => writeln!(out, "<<{command}>>"),
        Said::Options(options) => (1..).zip(options).try_for_each(|(number, option)| {
            let TalkOption { text, enabled, .. } = option;
            writeln!(out, "  {number}. {text}{}", if *enabled { "" } else { " (disabled)" })
        }),
    }
}

/// Asks until an option is chosen. Says whether one was, before the input ended.
fn ask(talk: &mut Talk, out: &mut impl Write) -> Result<bool> {
    loop {
        write!(out, "> ").and_then(|()| out.flush()).map_err(Failure::printing)?;
        let Some(typed) = io::stdin().lines().next() else { return Ok(false) };
        match talk.choose(typed.map_err(Failure::fault)?.trim().parse().unwrap_or(0)) {
            Err(TalkError::Refused(_)) => {
                writeln!(out, "Type the number of an option.").map_err(Failure::printing)?;
            }
            chosen => return chosen.map(|()| true).map_err(Failure::fault),
        }
    }
}
