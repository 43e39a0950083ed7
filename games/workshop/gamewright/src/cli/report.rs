//! Writing the report that a tester signs: `--report` and `--junit`.

use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use glam::UVec2;
use gw_app::Preferences;
use gw_proof::{Reached, Report, Tour};
use gw_sim::{Document, Files, Game, Source};
use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::disk::Output;
use super::picture::Pictures;
use super::{Failure, FileKind, Result};

const PICTURE_PX: UVec2 = UVec2::new(768, 432);

const HTML: FileKind = FileKind {
    name: "report",
    extension: "html",
    is_ours: |bytes| {
        memmem::find(bytes, br#"<meta name="generator" content="Gamewright">"#).is_some()
    },
    signature: None,
};

const JUNIT: FileKind = FileKind {
    name: "JUnit report",
    extension: "xml",
    is_ours: |bytes| memmem::find(bytes, br#"<testsuites name="Gamewright""#).is_some(),
    signature: None,
};

#[derive(Args)]
pub(super) struct ReportArgs {
    /// Writes the verdict and all that was tried as one HTML file, with a picture of each cutscene
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Writes the same as JUnit XML, for CI
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
}

impl ReportArgs {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some() || self.junit.is_some()
    }

    pub fn write_html_by_default(&mut self, path: &str) {
        self.report.get_or_insert_with(|| path.into());
    }

    pub fn html_path(&self) -> Option<&PathBuf> {
        self.report.as_ref()
    }

    pub fn wants_pictures(&self) -> bool {
        self.report.is_some()
    }

    /// Refuses now, before the work, if something else is where a file is to go.
    pub fn files<'a>(&'a self, game: &'a [Source]) -> Result<ReportFiles<'a>> {
        if self.report.is_some() && self.report == self.junit {
            return Err(Failure::usage("--report and --junit need a file each"));
        }
        let output = |path: &'a Option<PathBuf>, kind| {
            path.as_deref().map(|path| Output::new(path, kind, game)).transpose()
        };
        Ok(ReportFiles { html: output(&self.report, HTML)?, junit: output(&self.junit, JUNIT)? })
    }
}

pub(super) struct ReportFiles<'a> {
    html: Option<Output<'a>>,
    junit: Option<Output<'a>>,
}

impl ReportFiles<'_> {
    pub fn write(&self, report: &Report) -> Result {
        let html = self.html.iter().try_for_each(|file| file.write(report.html().as_bytes()));
        let junit =
            |file: &Output<'_>| file.write(report.junit().map_err(Failure::fault)?.as_bytes());
        html.and(self.junit.iter().try_for_each(junit))
    }
}

/// An empty report of today's date.
#[expect(clippy::disallowed_methods, reason = "a report is dated")]
pub(super) fn dated(title: &str) -> Report {
    Report::new(title, SystemTime::now())
}

/// A report that says which game is tried, in which build, and with which `preferences`.
pub(super) fn about(game: &Game, files: &Files, preferences: &Preferences) -> Report {
    let mut report = dated(game.title());
    let (build, version) = (fingerprint(game, files), env!("CARGO_PKG_VERSION"));
    let system = std::env::consts::OS;
    let build = format!("{build:016x} of {}, with Gamewright {version} on {system}", game.id());
    let set = preferences.settings.typed().map(|(name, value)| format!("{name} is {value}"));
    let rebound = preferences.rebound(game);
    let rebound =
        rebound.map(|(action, bindings)| format!("{action} is on {}", bindings.join(", ")));
    let settings: Vec<_> = set.chain(rebound).collect();
    let settings = if settings.is_empty() { "The defaults".into() } else { settings.join("; ") };
    report.facts.extend([("Build", build), ("Settings", settings)]);
    report
}

/// A hash of every file that a player's copy reads, which is all but the tours.
fn fingerprint(game: &Game, own: &Files) -> u64 {
    let assets: Vec<_> = game.asset_folders().filter_map(|name| own.asset_folder(name)).collect();
    let folders = [own].into_iter().chain(&assets).zip(game.sources());
    let names = folders.flat_map(|(files, read)| read.files.iter().map(move |name| (files, name)));
    names.filter(|(_, name)| !name.ends_with(Tour::KIND.suffix)).fold(0, |hash, (files, name)| {
        let bytes = files.read(name, u64::MAX).unwrap_or_default();
        xxh3_64_with_seed(&bytes, xxh3_64_with_seed(name.as_bytes(), hash))
    })
}

/// Gives each of the `report`'s scenes a picture. If none can be drawn, the report says why.
pub(super) fn illustrate(report: &mut Report, starts: &[Reached], preferences: &Preferences) {
    let mut pictures = Pictures::default();
    let drawn = report.scenes.iter_mut().try_for_each(|scene| {
        let start = starts.iter().find(|start| start.timeline == scene.timeline);
        let app = start.and_then(|start| start.posed(preferences));
        scene.picture = app.map(|mut app| pictures.take_jpeg(&mut app, PICTURE_PX)).transpose()?;
        Ok::<_, Failure>(())
    });
    if let Err(cause) = drawn {
        report.facts.push(("Pictures", format!("They could not be drawn: {cause}")));
        Failure::fault(format_args!("the report goes without pictures: {cause}")).warn();
    }
}
