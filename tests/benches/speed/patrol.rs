//! 32 busy runs, beside the same work as coroutines and as C.

use std::process::Command;
use std::time::Duration;

use crate::measure::{GW, path, run};
use crate::row::Row;

const TICKS: u32 = 1_000_000;
/// `var.score` after that many, which shows that each program did the same work.
const SCORE: &str = "663374";
const TRIES: usize = 5;

pub fn rows() -> Vec<Row> {
    let folder = path("tests/patrol");
    let (source, ticks) = (|name| folder.join("peers").join(name), TICKS.to_string());
    let script = |program| time(TRIES, Command::new(program).arg(source("patrol.lua")).arg(&ticks));

    let mut gw = Command::new(GW);
    gw.arg("run").arg(folder.join("game")).args(["--ticks", &ticks, "--quiet"]);
    let ours = time(TRIES, &gw);

    let built = path("target/patrol");
    let mut cc = Command::new("cc");
    let c = run(1, cc.arg(source("patrol.c")).args(["-O2", "-lm", "-o"]).arg(&built));
    let c = c.and_then(|_| time(TRIES, Command::new(&built).arg(&ticks)));
    let mut godot = Command::new("godot3-server");
    // It keeps a log in the folder that it runs in.
    godot.current_dir(path("target")).arg("-s").arg(source("patrol.gd")).arg(&ticks);

    let row = |beside, theirs| Row::new("Patrol, 1,000,000 ticks", ours.clone(), beside, theirs);
    vec![
        row("LuaJIT", script("luajit")).at_most(0.25),
        row("Lua 5.4", script("lua5.4")),
        row("Godot 3", time(1, &godot)),
        row("C", c),
    ]
}

fn time(tries: usize, command: &Command) -> Result<Duration, String> {
    let cost = run(tries, command)?;
    assert!(cost.printed.contains(SCORE), "{command:?} did other work: {}", cost.printed);
    Ok(cost.wall)
}
