//! Bodies against blocks, ledges and slopes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const HILL: &str = "
    ..............
    ..............
    .....<#>......
    .H..<###>.....
    ##############";

#[test]
fn a_wall_and_the_level_s_side_stop_a_body_flush() {
    let mut play = level("....#. .H..#. ######").play();
    assert_eq!(hero(hold(&mut play, "right", 60)), Vec2::new(4.0 - 0.3125, 1.0));
    assert_eq!(hero(hold(&mut play, "left", 60)), Vec2::new(0.3125, 1.0));
}

#[test]
fn a_ledge_is_passed_from_below_and_dropped_through_by_down_and_jump() {
    let mut play = level("... ... === .H. ###").play();
    assert_eq!(hero(hold(&mut play, "jump", 60)).y, 3.0);
    assert_eq!(hero(hold(&mut play, "down", 10)).y, 3.0);
    assert_eq!(hero(hold(&mut play, "down jump", 40)).y, 1.0);
    assert_eq!(play.events("body.jumped").len(), 1);
    assert!(peak(hold(&mut play, "", 1), "down jump", 30) > 4.0, "on a block it is a jump");
}

#[test]
fn a_runner_never_leaves_the_ground_over_a_hill() {
    let mut play = level(HILL).play();
    for way in ["right", "left"] {
        let heights = (0..120).map(|_| {
            assert!(stands(hold(&mut play, way, 1)));
            hero(&play).y
        });
        assert_eq!(heights.fold(0.0, f32::max), 3.0);
        assert_eq!(hero(&play).y, 1.0);
    }
}

#[test]
fn nobody_slides_down_a_slope() {
    let mut play = level(HILL).play();
    hold_until(&mut play, "right", |play| hero(play).y > 1.5);
    let rest = hero(hold(&mut play, "", 10));
    assert_eq!(hero(hold(&mut play, "", 60)), rest);
}

#[test]
fn a_moving_ledge_carries_its_rider_there_and_exactly_back() {
    let mut play = level(".......... ..H....... ..r....... .......... ##########").play();
    hold_until(&mut play, "", stands);
    let (offset, start) = (play.pos("hero") - play.pos("raft"), play.pos("raft"));
    for _ in 0..120 {
        assert!(stands(hold(&mut play, "", 1)));
        assert_eq!(play.pos("hero") - play.pos("raft"), offset);
    }
    assert_eq!((offset.y, play.pos("raft")), (0.0, start));
    assert_eq!(play.run_to(180).pos("raft").xy(), Vec2::new(6.5, 4.0));
    assert_eq!(hero(hold(hold(&mut play, "", 70), "down jump", 50)).y, 1.0);
}

#[test]
fn a_body_that_is_put_in_a_wall_comes_out_on_top() {
    let buried = level("... ### #H# ###");
    assert_eq!(
        hero(
            &buried
                .edit("maps/cave.map.json", |map| map["side"]["rows"][2] = "###".into())
                .after(1)
        )
        .y,
        3.0
    );
}

/// A closed room with walls one tile thick, in the middle of a larger level.
const CELL: &str = "
    ................
    ..############..
    ..#..........#..
    ..#......#...#..
    ..#..==......#..
    ..#....H.....#..
    ..#>.......<##..
    ..############..
    ................";

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_speed_takes_a_body_through_a_wall_or_into_a_block(
        speed in 1.0..1000.0_f32,
        height in 1.0..1000.0_f32,
        gravity in 10.0..100_000.0_f32,
        size in 0.1..1.9_f32,
        presses in prop::collection::vec((0..7_usize, 1..12_u32), 30),
    ) {
        let body = json!({
            "width": size, "height": size,
            "run": { "speed": speed, "acceleration": 100_000, "braking": 100_000 },
            "jump": { "height": height },
            "fall": { "gravity": gravity, "maxSpeed": 1000 },
        });
        let mut play = with_body(level(CELL), body).play();
        for (what, ticks) in presses {
            for _ in 0..ticks {
                let what = ["", "left", "right", "jump", "left jump", "right jump", "down jump"][what];
                let at = hero(hold(&mut play, what, 1));
                let (min, max) = (at - Vec2::X * size / 2.0 + 0.002, at + Vec2::new(size / 2.0, size) - 0.002);
                prop_assert!(min.cmpge(Vec2::new(3.0, 2.0)).all() && max.cmple(Vec2::new(13.0, 7.0)).all(), "out at {at}");
                prop_assert!(min.x >= 10.0 || max.x <= 9.0 || min.y >= 6.0 || max.y <= 5.0, "in the block at {at}");
                prop_assert!(min.y - 2.0 >= (4.0 - min.x).max(max.x - 11.0).min(1.0), "in a slope at {at}");
            }
        }
    }
}
