//! How a fight's time grows with its crowd.

use std::time::Duration;

use gw_harness::{json, yard};
use gw_sim::Input;

use crate::measure::{median, timed};
use crate::row::Row;

const TICKS: u32 = 120;

pub fn rows() -> Vec<Row> {
    let [many, few] = [2000, 200].map(tick);
    vec![Row::new("a tick of 2,000 awake, solid brains", many, "200", few).at_most(13.0)]
}

/// They stand a metre apart in a square, and all make for the player.
fn tick(count: u32) -> Duration {
    let brain = json!({ "sight": 99, "leash": 999, "sleepsBeyond": 999 });
    let foe = json!({ "actor": { "speed": 2, "solid": true }, "fighter": {}, "brain": brain });
    let across = count.isqrt();
    let draft = (0..count).fold(yard().arch("foe", foe), |draft, index| {
        let at = [2 + index / across, 0, index % across];
        draft.entity(json!({ "id": format!("foe{index}"), "arch": "arch.foe", "at": at }))
    });
    let start = draft.after(2).sim;
    median((0..11).map(|_| {
        let mut sim = start.clone();
        timed(1, || (0..TICKS).for_each(|_| sim.step(Input::default()).unwrap())) / TICKS
    }))
}
