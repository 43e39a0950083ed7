//! The two programs of `tests/peers`, which draw the same crowds: one in Gamewright, one in Bevy.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::measure::{Cost, median, path, run};
use crate::row::{Figure, Row};

const THIRD: f64 = 1.0 / 3.0;
const TRIES: usize = 3;

struct Program {
    /// Under `tests/peers`.
    folder: &'static str,
    name: &'static str,
    target: &'static str,
    /// The file that a game's author would be editing.
    edited: &'static str,
}

const OURS: Program =
    Program { folder: "crowd", name: "crowd", target: "target/peers/crowd", edited: "src/kit.rs" };
const BEVY: Program =
    Program { folder: "bevy", name: "bevy-peer", target: "target/peers", edited: "src/plugin.rs" };

impl Program {
    fn build(&self) -> Result<Cost, String> {
        eprintln!("Building tests/peers/{}", self.folder);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--ignore-rust-version", "--target-dir"]);
        run(1, cargo.arg(path(self.target)).current_dir(path("tests/peers").join(self.folder)))
    }

    /// Brings the program up to date. A cold build is long, so its time is kept beside it.
    fn cold_build(&self) -> Result<Duration, String> {
        let release = path(self.target).join("release");
        let note = release.join("cold-build-ms");
        let is_cold = !release.exists();
        let cpu = self.build()?.cpu;
        if is_cold {
            fs::write(&note, cpu.as_millis().to_string()).unwrap();
        }
        let ms = fs::read_to_string(note).ok().and_then(|ms| ms.trim().parse().ok());
        ms.map(Duration::from_millis).ok_or(format!("remove {}/release to time it", self.target))
    }

    /// A release build is not incremental, so touching a file costs the same as editing it.
    #[expect(clippy::disallowed_methods, reason = "cargo goes by the time of a file")]
    fn rebuild(&self) -> Result<Duration, String> {
        let edited = path("tests/peers").join(self.folder).join(self.edited);
        File::open(edited).unwrap().set_modified(SystemTime::now()).unwrap();
        self.build().map(|cost| cost.cpu)
    }

    fn file(&self) -> PathBuf {
        path(self.target).join("release").join(self.name)
    }

    fn bytes(&self) -> Figure {
        let bytes = self.file().metadata().map(|file| Figure::Bytes(file.len()));
        bytes.map_err(|_| format!("{} is not built", self.name)).into()
    }

    fn draw(&self, scene: &str, size: &str, frames: u32) -> Result<Cost, String> {
        run(TRIES, Command::new(self.file()).args([scene, size, &frames.to_string()]))
    }
}

/// The median of a time that a program printed at each try.
fn printed(cost: &Result<Cost, String>, name: &str) -> Figure {
    let times = |cost: Cost| {
        let micros = cost.printed.lines().filter_map(|line| line.strip_prefix(name));
        Duration::from_micros(median(micros.map(|micros| micros.trim().parse().unwrap())))
    };
    cost.clone().map(times).into()
}

fn row(work: impl Into<String>, [ours, bevy]: [impl Into<Figure>; 2], aim: f64) -> Row {
    Row::new(work, ours, "Bevy 0.20", bevy).at_most(aim)
}

fn scene_rows(scene: &str, crowd: &str) -> [Row; 5] {
    let small = [OURS, BEVY].map(|program| program.draw(scene, "64x36", 20));
    let whole = [OURS, BEVY].map(|program| program.draw(scene, "1280x720", 5));
    let time = |costs: &[_; 2], name| costs.each_ref().map(|cost| printed(cost, name));
    let peak = whole.clone().map(|cost| cost.map(|cost| Figure::Bytes(cost.peak_bytes)));
    [
        row(format!("{crowd}: CPU a frame, rasterising apart"), time(&small, "engine_cpu"), 0.5),
        row("… CPU a frame at 1280×720, with rasterising", time(&whole, "all_cpu"), 1.0),
        row("… that frame by the clock", time(&whole, "frame"), 1.0),
        row("… start to first frame", time(&whole, "start"), THIRD),
        row("… peak memory", peak, THIRD),
    ]
}

pub fn rows() -> Vec<Row> {
    let cold_builds = [OURS, BEVY].map(|program| program.cold_build());
    let mut rows = Vec::from(scene_rows("sprites", "100,000 moving sprites"));
    rows.extend(scene_rows("meshes", "20,000 moving meshes with shadows"));
    rows.extend([
        row("the crowds' program: its size", [OURS, BEVY].map(|it| it.bytes()), THIRD),
        row("… CPU for a cold release build", cold_builds, THIRD),
        row("… CPU for a rebuild after editing a kit", [OURS, BEVY].map(|it| it.rebuild()), THIRD),
    ]);
    rows
}
