//! The skip.

use crate::harness::*;
use gw_harness::skipping::*;

#[test]
fn gw_run_counts_played_ticks() {
    let ran = gw(&counting(json!([wait("a", 60)])).on_disk(), "run . --ticks 10 --press 5=confirm");
    let done = ran.lines().into_iter().find(|line| line["event"] == "timeline.done").unwrap();
    assert_eq!((&done["tick"], &ran.lines().pop().unwrap()["tick"]), (&json!(5), &json!(10)));
    assert_eq!(ran.report()["vars"]["m"], 66);
}
