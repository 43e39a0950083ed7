//! The playhead, over random Timelines.

use proptest::prelude::*;

use crate::harness::*;

use gw_harness::strategies::*;

proptest! {
#![proptest_config(seeded(24))]

#[test]
fn any_order_of_seeks_gives_the_hash_of_playing_straight_to_that_tick(
    stage in stage(),
    others in [any_timeline(), any_timeline()],
    lanes in steps(step(true, 2)),
    seeks in prop::collection::vec(0..200_usize, 1..24),
) {
    let [a, b] = others;
    let subject = json!([{ "id": "all", "together": [[wait("long", 100)], lanes] }]);
    let draft = stage.timeline("a", a).timeline("b", b).timeline("c", json!({ "steps": [] })).opening(subject);
    prop_assume!(draft.findings().iter().all(|finding| finding.severity != gw_sim::Severity::Error));
    let mut play = draft.play();
    let mut finder = gamewright::proof::ApproachFinder::new(play.sim.game().clone(), None);
    let mut take = gw_director::Take::of("tl.opening", &mut finder, &<_>::default())?;
    let mut straight = vec![play.run_to(1).hash()];
    for &input in take.inputs().iter().take(200) {
        straight.push(play.step(input).hash());
    }
    for tick in seeks {
        take.seek(tick);
        prop_assert_eq!(take.playhead(), tick.min(take.last()));
        prop_assert_eq!(take.sim().snapshot()?.hash(), straight[take.playhead()]);
    }
}
}
