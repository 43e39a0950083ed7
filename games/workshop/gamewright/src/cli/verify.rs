//! `gw verify`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use gw_proof::{Flaw, FlawKind, Options, Verification};
use gw_sim::Kits;
use serde_json::{Value as Json, json};

use super::args::GameFolder;
use super::evidence::{Evidence, EvidenceArgs, tell_one_panic};
use super::output::{self, counted};
use super::{Failure, Result, open, shell, since, terminal};

/// A day of play. The inputs of every tick are kept.
pub(super) const MAX_TICKS: u64 = 24 * 3600 * 60;

#[derive(Args)]
pub(super) struct VerifyArgs {
    #[command(flatten)]
    game: GameFolder,
    /// Plays this many ticks with no input, in place of the game's tours
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_TICKS))]
    ticks: Option<u64>,
    /// Saves on every tick, and not only on every 60th outside cutscenes
    #[arg(long)]
    thorough: bool,
    /// Loads saves from all through the game as it was shipped, in this folder, and says what they lose
    #[arg(long, value_name = "OLD", conflicts_with = "thorough")]
    since: Option<PathBuf>,
    /// Prints JSON Lines: one for each cutscene, one for each flaw, and a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    evidence: EvidenceArgs,
}

pub(super) fn verify(kits: &Kits, args: &VerifyArgs) -> Result {
    let game = open::game(&args.game.files()?, kits)?;
    let evidence = Evidence { game: &game, folder: &args.game, args: &args.evidence };
    let mut options = Options::default();
    (options.idle_ticks, options.thorough) = (args.ticks, args.thorough);
    if io::stderr().is_terminal() {
        options.progress = Some(&show_progress);
    }
    tell_one_panic();
    if let Some(old) = args.since.clone() {
        let old = open::game(&GameFolder { game: old }.files()?, kits)?;
        let found = gw_proof::verify_since(&old, &game, &options);
        clear_progress(&options);
        return since::report(&found, args.json);
    }
    let found = gw_proof::verify(&game, &options);
    clear_progress(&options);

    let shows = found.flaws.iter().enumerate().map(|(index, flaw)| {
        // A flaw is worth telling even where its replay cannot be written.
        commands(flaw, &format!("flaw-{}", index + 1), &evidence).unwrap_or_else(|failure| {
            failure.warn();
            Vec::new()
        })
    });
    let shows: Vec<_> = shows.collect();
    let out = &mut terminal::stdout();
    let printed = match args.json {
        true => print_json(out, &found, &shows),
        false => print(out, &found, &shows).map_err(Failure::printing),
    };
    let Some(first) = found.flaws.first().map(Flaw::to_string) else { return printed };
    let (count, first) =
        (counted(found.flaws.len() as u64, "flaw"), first.lines().next().unwrap_or_default());
    Err(Failure::Fault(format!("the game has {count}; the first: {first}")))
}

fn clear_progress(options: &Options<'_>) {
    if options.progress.is_some() {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
}

fn show_progress(done: usize, total: usize) {
    const WIDTH: usize = 30;
    let bar = "#".repeat(done * WIDTH / total);
    _ = write!(io::stderr(), "\rverifying [{bar:WIDTH$}] {done}/{total}");
}

/// Commands, each with what it shows.
type Shows = Vec<(&'static str, String)>;

fn commands(flaw: &Flaw, name: &str, evidence: &Evidence<'_>) -> Result<Shows> {
    let to_flaw = |suffix| evidence.command(&flaw.trail, &format!("{name}{suffix}"));
    Ok(match &flaw.kind {
        FlawKind::Skip { watched_trail, .. } => {
            let watched = evidence.command(watched_trail, &format!("{name}-watched"))?;
            vec![("watched", watched), ("skipped", to_flaw("-skipped")?)]
        }
        FlawKind::Save { saved_on, .. } => {
            let (played, save) = (to_flaw("")?, shell::path(&evidence.file(name, "save.json")));
            let saving =
                evidence.command(&flaw.trail.until(*saved_on), &format!("{name}-saved"))?;
            let loaded = format!("{played} --load {save}");
            vec![
                ("played", played),
                ("saved", format!("{saving} --save {save}")),
                ("loaded", loaded),
            ]
        }
        FlawKind::Pad { .. } => {
            let at = shell::word(flaw.timeline.as_ref().map_or("", |id| id.as_str()));
            vec![(
                "try",
                format!("gw play {} --at {at} --repeat", shell::path(evidence.folder.typed())),
            )]
        }
        FlawKind::Tour { .. } => vec![("replay", evidence.replay(&flaw.trail, name)?)],
        _ => vec![("see", to_flaw("")?)],
    })
}

fn print(out: &mut impl Write, found: &Verification, shows: &[Shows]) -> io::Result<()> {
    for tried in &found.tried {
        writeln!(out, "tried {}", tried.timeline)?;
        writeln!(
            out,
            "  {}, from {}",
            counted(tried.skips, "skip"),
            counted(tried.copies, "viewing")
        )?;
        for path in &tried.allowed {
            writeln!(out, "  {path} differs, as game.json allows")?;
        }
    }
    let routes: Vec<_> = found.routes.iter().map(ToString::to_string).collect();
    let routes = routes.join(", ");
    for timeline in &found.unreached {
        writeln!(out, "not reached: {timeline}")?;
    }
    if !found.may_differ.is_empty() {
        let paths: Vec<_> = found.may_differ.iter().map(|path| path.as_str()).collect();
        writeln!(out, "may differ: {}", paths.join(", "))?;
    }
    if !found.pads.rows().is_empty() {
        write!(out, "\n{}", found.pads)?;
    }
    for (flaw, shows) in found.flaws.iter().zip(shows) {
        writeln!(out, "\nflaw: {flaw}")?;
        shows.iter().try_for_each(|(what, command)| writeln!(out, "  {what}: {command}"))?;
    }
    let (skips, saves) = (counted(skips(found), "skip"), counted(found.saves, "save"));
    writeln!(
        out,
        "\nplayed {routes}: {skips}, {saves}, {}",
        counted(found.flaws.len() as u64, "flaw")
    )
}

fn print_json(out: &mut impl Write, found: &Verification, shows: &[Shows]) -> Result {
    found.tried.iter().try_for_each(|tried| output::line(out, &json!(tried)))?;
    found.pads.rows().iter().try_for_each(|trial| output::line(out, &json!(trial)))?;
    for (flaw, shows) in found.flaws.iter().zip(shows) {
        let mut line = json!(flaw);
        line["message"] = flaw.to_string().into();
        line["commands"] = shows.iter().cloned().collect::<Json>();
        output::line(out, &line)?;
    }
    let summary = json!({
        "routes": found.routes,
        "skips": skips(found),
        "saves": found.saves,
        "unreached": found.unreached,
        "mayDiffer": found.may_differ,
        "flaws": found.flaws.len(),
    });
    output::line(out, &json!({ "summary": summary }))
}

fn skips(found: &Verification) -> u64 {
    found.tried.iter().map(|tried| tried.skips).sum()
}
