//! How long `gw explore` takes to prove a game of 100 rooms and 40 switches, and to catch its twin,
//! which has one door that is one way; and to prove Lamplighter and the mystery.
#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use std::path::Path;
use std::process::Command;

use gw_harness::in_workspace;
use gw_harness::mazes::Maze;

const GW: &str = env!("CARGO_BIN_EXE_gw-under-test");

fn main() {
    let (maze, scratch) = (Maze::hundred_rooms, tempfile::TempDir::new().unwrap());
    let explore = |name: &str, game: &Path| {
        let mut timed = Command::new("time");
        timed.args(["--format", "%e s, %M KiB", GW, "explore"]).arg(game).current_dir(&scratch);
        let output = timed.output().unwrap();
        let [verdict, cost] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap().lines().last().unwrap().to_owned());
        println!("{name}: {verdict}: {cost}");
    };
    explore("100 rooms", maze().draft().on_disk().path());
    explore("its twin", maze().with_one_way_into(59).draft().on_disk().path());
    explore("Lamplighter", &in_workspace("games/lamplighter"));

    let mut new = Command::new(GW);
    new.args(["new", "inn", "--template", "mystery"]).current_dir(&scratch).output().unwrap();
    explore("the mystery", &scratch.path().join("inn"));
}
