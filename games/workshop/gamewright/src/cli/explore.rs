//! `gw explore`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use gw_proof::{ASSUMPTIONS, Exploration, ExploreOptions, ExploreProgress, FoundTour, Verdict};
use gw_sim::{Game, Kits};
use memchr::memmem;
use serde_json::json;

use super::args::GameFolder;
use super::evidence::tell_one_panic;
use super::fenced::Fenced;
use super::output::{self, counted};
use super::{Failure, FileKind, Result, open, terminal};

const DEFAULT_SECS: u32 = 600;
/// The rest of a long list is only counted, unless JSON is asked for.
const MAX_LISTED: usize = 20;

const TOUR: FileKind = FileKind::json("tour that gw explore found", |bytes| {
    memmem::find(bytes, FoundTour::CREDIT.as_bytes()).is_some()
});
const GRAPH: FileKind = FileKind {
    name: "story graph",
    extension: "svg",
    is_ours: |bytes| memmem::find(bytes, br#"class="gw-explore""#).is_some(),
    signature: None,
};

#[derive(Args)]
#[group(arg = "game")]
pub(super) struct ExploreArgs {
    #[command(flatten)]
    game: GameFolder,
    /// Where to write the tours and story.svg [default: target/explore]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Gives up after this many seconds
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SECS)]
    max_secs: u32,
    /// Gives up after trying moves in this many states of the real game
    #[arg(long, value_name = "N", default_value_t = ExploreOptions::default().max_trials)]
    max_states: usize,
    /// Gives up when what it has learnt, or one set of states, takes about this many MiB
    #[arg(long, value_name = "N", default_value_t = (ExploreOptions::default().max_set_bytes >> 20) as u32)]
    max_mib: u32,
    /// Prints JSON Lines: one for each finding, and then a summary
    #[arg(long)]
    json: bool,
}

pub(super) fn explore(kits: &Kits, args: &ExploreArgs) -> Result {
    let game = open::game(&args.game.files()?, kits)?;
    let folder = Fenced::named_or(game.sources(), args.out.as_deref(), "target/explore");
    folder.check_fit_for_tours()?;
    let mut options = ExploreOptions::default();
    (options.max_trials, options.max_set_bytes) =
        (args.max_states, (args.max_mib as usize).saturating_mul(1 << 20));
    let found = search(&game, options, args.max_secs);

    let tours = found.tours().try_for_each(|tour| {
        folder.write(&tour.file(), TOUR, tour.document().as_bytes()).map(drop)
    });
    let graph = found
        .graph
        .as_ref()
        .map(|svg| folder.write("story.svg", GRAPH, svg.as_bytes()))
        .transpose();
    let (out, path) = (&mut terminal::stdout(), graph.as_ref().ok().cloned().flatten());
    match args.json {
        true => print_json(out, &found, &folder, path)?,
        false => print(out, &found, &folder, path).map_err(Failure::printing)?,
    }
    tours.and(graph)?;
    match found.verdict() {
        Verdict::Proved => Ok(()),
        Verdict::Flawed => Err(Failure::Fault(flaws(&found))),
        Verdict::Unknown => {
            Err(Failure::Fault(format!("the game is not proved: {}", found.unknowns.join("; "))))
        }
    }
}

/// Tours to each cutscene of `game`, for `gw verify`. What keeps any from being found is a warning.
pub(super) fn tours_to_cutscenes(game: &Arc<Game>) -> Vec<FoundTour> {
    let mut options = ExploreOptions::default();
    options.tours_cutscenes = true;
    let found = search(game, options, DEFAULT_SECS);
    found
        .unknowns
        .iter()
        .for_each(|why| Failure::fault(format_args!("not all was explored: {why}")).warn());
    found.cutscene_tours
}

#[expect(clippy::disallowed_methods, reason = "a search has a bound of time")]
fn search(game: &Arc<Game>, options: ExploreOptions<'_>, max_secs: u32) -> Exploration {
    let (started, is_watched) = (Instant::now(), io::stderr().is_terminal());
    let watcher = |progress: Option<ExploreProgress>| {
        if let Some(ExploreProgress { trials, scenes, .. }) = progress.filter(|_| is_watched) {
            let (scenes, secs) = (counted(scenes as u64, "scene"), started.elapsed().as_secs());
            _ = write!(io::stderr(), "\rexploring: {trials} moves tried in {scenes}, {secs} s");
        }
        started.elapsed() < Duration::from_secs(max_secs.into())
    };
    let mut options = options;
    options.watcher = Some(&watcher);
    tell_one_panic();
    let found = gw_proof::explore(game, &options);
    if is_watched {
        _ = write!(io::stderr(), "\r{:60}\r", "");
    }
    found
}

fn flaws(found: &Exploration) -> String {
    let endings = found.unreached.iter().filter(|it| it.kind == "ending").count() as u64;
    let counts = [(found.dead_ends.len() as u64, "dead end"), (endings, "unreachable ending")];
    let counts = Vec::from_iter(
        counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(count, noun)),
    );
    format!("the game has {}", counts.join(" and "))
}

fn print(
    out: &mut impl Write,
    found: &Exploration,
    folder: &Fenced<'_>,
    graph: Option<PathBuf>,
) -> io::Result<()> {
    let tour = |tour: &FoundTour| {
        format!(
            "{} ({})",
            folder.path(&tour.file()).display(),
            counted(tour.steps.len() as u64, "step")
        )
    };
    for dead_end in &found.dead_ends {
        writeln!(out, "dead end in {}: {}", dead_end.scene, dead_end.message)?;
        writeln!(out, "  {}", tour(&dead_end.tour))?;
    }
    for (name, win) in &found.wins {
        writeln!(out, "ending {name}: {}", tour(win))?;
    }
    let unreached =
        found.unreached.iter().map(|it| format!("nothing reaches the {} {}", it.kind, it.id));
    let orders =
        found.either_order.iter().map(|[one, other]| format!("in either order: {one} and {other}"));
    for lines in [Vec::from_iter(unreached), Vec::from_iter(orders)] {
        lines.iter().take(MAX_LISTED).try_for_each(|line| writeln!(out, "{line}"))?;
        if lines.len() > MAX_LISTED {
            writeln!(out, "  and {} more, which --json lists", lines.len() - MAX_LISTED)?;
        }
    }
    graph.iter().try_for_each(|path| writeln!(out, "the story: {}", path.display()))?;
    if found.states.is_some() && !found.is_exact {
        writeln!(
            out,
            "the game is large, so only the facts that the verdict depends on were followed"
        )?;
    }
    found.unknowns.iter().try_for_each(|why| writeln!(out, "unknown: {why}"))?;
    if found.trials > 0 {
        writeln!(out, "assuming that")?;
        ASSUMPTIONS.iter().try_for_each(|it| writeln!(out, "  {it}"))?;
    }
    let (trials, scenes) =
        (counted(found.trials as u64, "move"), counted(found.scenes.len() as u64, "scene"));
    let states = match found.states {
        Some(count) if count < 1e9 => counted(count as u64, "state") + " covered",
        Some(count) => format!("{count:.1e} states covered"),
        None => "not every state covered".into(),
    };
    let verdict = json!(found.verdict());
    writeln!(
        out,
        "{}: {states}, by {trials} tried in {scenes}",
        verdict.as_str().unwrap_or_default()
    )
}

fn print_json(
    out: &mut impl Write,
    found: &Exploration,
    folder: &Fenced<'_>,
    graph: Option<PathBuf>,
) -> Result {
    let path = |tour: &FoundTour| folder.path(&tour.file()).display().to_string();
    let dead_ends = found.dead_ends.iter().map(|it| json!({ "deadEnd": { "message": it.message, "scene": it.scene, "tour": path(&it.tour) } }));
    let wins = found
        .wins
        .iter()
        .map(|(name, tour)| json!({ "ending": { "name": name, "tour": path(tour) } }));
    let unreached = found.unreached.iter().map(|it| json!({ "unreached": it }));
    let orders = found.either_order.iter().map(|pair| json!({ "eitherOrder": pair }));
    let summary = json!({ "summary": {
        "verdict": found.verdict(),
        "deadEnds": found.dead_ends.len(),
        "unknown": found.unknowns,
        "assumptions": ASSUMPTIONS,
        "states": found.states,
"exact": found.is_exact,
        "movesTried": found.trials,
        "scenes": found.scenes,
        "graph": graph.map(|path| path.display().to_string()),
    } });
    dead_ends
        .chain(wins)
        .chain(unreached)
        .chain(orders)
        .chain([summary])
        .try_for_each(|line| output::line(out, &line))
}
