//! Clocks, and what a process costs.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use glam::UVec2;

/// The sizes that are added where there is a real GPU.
pub const REAL_GPU_SIZES_PX: [UVec2; 2] = [UVec2::new(1920, 1080), UVec2::new(3840, 2160)];
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / gw_sim::TICKS_PER_SECOND as u64);

/// The `gw` command, built for release.
pub const GW: &str = env!("CARGO_BIN_EXE_gw-under-test");

/// What GNU time exits with when there is no such program.
const NOT_FOUND: i32 = 127;

/// A path from the workspace's root.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(relative)
}

/// The middle one; of two in the middle, the greater.
pub fn median<T: Ord>(values: impl IntoIterator<Item = T>) -> T {
    let mut values = Vec::from_iter(values);
    values.sort();
    values.swap_remove(values.len() / 2)
}

/// How long some work takes by the wall's clock: the median of so many tries.
pub fn timed<T>(tries: usize, mut work: impl FnMut() -> T) -> Duration {
    median((0..tries).map(|_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    }))
}

/// What a process cost, with its threads and children, and what it printed.
#[derive(Clone)]
pub struct Cost {
    pub wall: Duration,
    /// User and system time, to a hundredth of a second.
    pub cpu: Duration,
    pub peak_bytes: u64,
    pub printed: String,
}

/// Runs a command so many times, and gives the median of each cost, or why it could not be run.
pub fn run(tries: usize, command: &Command) -> Result<Cost, String> {
    let costs = (0..tries).map(|_| run_once(command)).collect::<Result<Vec<_>, _>>()?;
    Ok(Cost {
        wall: median(costs.iter().map(|cost| cost.wall)),
        cpu: median(costs.iter().map(|cost| cost.cpu)),
        peak_bytes: median(costs.iter().map(|cost| cost.peak_bytes)),
        printed: costs.into_iter().map(|cost| cost.printed).collect(),
    })
}

fn run_once(command: &Command) -> Result<Cost, String> {
    let program = command.get_program();
    let name = Path::new(program).file_name().map(OsStr::display).unwrap();
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut time = Command::new("time");
    time.args(["--format", "%U %S %M", "--output"]).arg(report.path());
    time.arg(program).args(command.get_args());
    time.envs(command.get_envs().filter_map(|(key, value)| Some((key, value?))));
    time.current_dir(command.get_current_dir().unwrap_or(&path("")));

    let start = Instant::now();
    let output = time.output().map_err(|_| "GNU time is not installed")?;
    let wall = start.elapsed();
    if output.status.code() == Some(NOT_FOUND) {
        return Err(format!("{name} is not installed"));
    }
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        return Err(format!("{name} failed"));
    }
    let report = std::fs::read_to_string(report.path()).unwrap();
    let figures = Vec::from_iter(report.split_whitespace().map(|word| word.parse().unwrap()));
    let [user_secs, system_secs, peak_kib]: [f64; 3] = figures.try_into().unwrap();
    Ok(Cost {
        wall,
        cpu: Duration::from_secs_f64(user_secs + system_secs),
        peak_bytes: peak_kib as u64 * 1024,
        printed: String::from_utf8_lossy(&output.stdout).into(),
    })
}
