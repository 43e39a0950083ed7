//! The options that let more people play.

use crate::harness::gw;
use gw_harness::reading::*;

#[test]
fn gw_run_takes_the_aids_as_settings() {
    let game = two_lines().on_disk();
    assert_eq!(gw(game.path(), "run . --ticks 300 --set lines_wait=on").report()["message"], "One");
    let ran = gw(game.path(), "run . --ticks 1 --set assist=yes");
    assert!(ran.status == 2 && ran.err.contains("assist must be on or off"), "{ran:?}");
}
