//! The promise, over random Timelines: a save goes on exactly, and a skip ends where watching does.

use std::collections::BTreeMap;

use gw_sim::Aids;
use proptest::prelude::*;
use proptest::sample::select;

use gw_harness::*;

use gw_harness::strategies::*;

/// How long games are compared for, in game ticks.
const HORIZON: u64 = 150;

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_save_on_any_tick_goes_on_to_the_same_hashes(
        stage in stage(),
        [a, b, c] in [any_timeline(), any_timeline(), any_timeline()],
        aids in select(vec![&[][..], &[gw_core::HOLD_TO_SKIP], &[gw_core::LINES_WAIT]]),
        presses in prop::collection::vec(prop_oneof![12 => select(&["attack", "right", "up left"][..]), 1 => Just("pad:South")], 50),
    ) {
        let draft = stage.timeline("a", a).timeline("b", b).timeline("c", c);
        let mut play = draft.play();
        let mut twin = play.clone();
        for held in presses {
            twin = twin.reloaded();
            let input = play.input(held).aided_by(aids.iter().copied().collect::<Aids>());
            prop_assert_eq!(twin.sim.step(input), play.sim.step(input));
            prop_assume!(!play.state().has_failed());
            prop_assert_eq!((twin.hash(), twin.tick()), (play.hash(), play.tick()));
            prop_assert_eq!(twin.sim.events(), play.sim.events());
            prop_assert_eq!((twin.speech(), twin.look(), twin.shake()), (play.speech(), play.look(), play.shake()));
        }
    }

    #[test]
    fn a_skip_on_any_tick_at_any_pace_gives_the_watchers_hashes_from_then_on(
        stage in stage(),
        [a, b, c] in [any_timeline(), any_timeline(), any_timeline()],
        steps in steps(step(true, 2)),
        aids in select(vec![&[][..], &[], &[gw_core::HOLD_TO_SKIP], &[gw_core::LINES_WAIT]]),
        taps in any::<u64>(),
    ) {
        let long = json!([{ "id": "all", "together": [[wait("long", 70)], steps] }]);
        let start = stage.timeline("a", a).timeline("b", b).timeline("c", c).opening(long).play();
        let mut watcher = start.clone();
        let mut watched = BTreeMap::new();
        while watcher.state().tick().0 < HORIZON && read(&mut watcher, Aids::default(), false).is_ok() {
            watched.insert(watcher.state().tick(), watcher.sim.clone());
        }
        let aids = aids.iter().copied().collect::<Aids>();
        let is_watchers = |play: &Play| watched.get(&play.state().tick()).map(|it| it.agrees_with(&play.sim).unwrap());

        // A reader taps at random. From each of their ticks, a skipper holds the button down.
        let mut reader = start;
        for tick in 0..2 * HORIZON {
            if read(&mut reader, aids, !aids.is_empty() && taps >> (tick % 64) & 1 == 1).is_err() {
                break;
            }
            let Some(is_same) = is_watchers(&reader) else { break };
            prop_assert!(is_same, "read to tick {}", reader.state().tick());
            prop_assert_eq!(reader.hash(), watched[&reader.state().tick()].snapshot()?.hash());
            if !gw_core::is_watching(reader.state()) {
                continue;
            }
            let (mut skipper, mut ticks_after) = (reader.clone(), 0);
            skipper.sim.assume_held(<_>::default());
            while ticks_after < 4 && skipper.tick() < reader.tick() + 52 && read(&mut skipper, aids, true).is_ok() {
                let Some(is_same) = is_watchers(&skipper) else { break };
                prop_assert!(is_same, "pressed after tick {}, on tick {}", reader.tick(), skipper.tick());
                ticks_after += u32::from(ticks_after > 0 || skipper.state().is_cut());
            }
        }
    }
}
