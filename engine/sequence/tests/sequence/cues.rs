//! Ranges, curves and blends.

use glam::Vec3;
use gw_sequence::{Lerp, Progress, Seq, Sequences, curve};

/// What `look` sees on each of a sequence's first ticks.
fn film<T, const TICKS: usize>(look: impl Fn(Seq) -> T) -> [T; TICKS] {
    let mut store = Sequences::default();
    std::array::from_fn(|_| {
        let mut seen = None;
        let body = |s: Seq| seen.replace(look(s)).is_some();
        store.play(body).expect("looking is no fault");
        seen.expect("the body runs on every tick")
    })
}

#[test]
fn a_range_runs_from_exactly_zero_to_exactly_one() {
    let during = film(|s| s.during(1..=3).map(Progress::fraction));
    assert_eq!(during, [None, Some(0.0), Some(0.5), Some(1.0), None]);
    assert_eq!(film(|s| s.progress(1..=3).fraction()), [0.0, 0.0, 0.5, 1.0, 1.0]);
}

#[test]
fn a_range_of_one_tick_is_complete_on_it() {
    assert_eq!(film(|s| s.during(1..=1).map(Progress::fraction)), [None, Some(1.0), None]);
}

#[test]
fn a_cursor_lays_cues_end_to_end() {
    let seen = film(|s| {
        let mut at = s.cursor(1);
        let parts = [at.during(1), at.during(2)].map(|part| part.map_or(-1.0, Progress::fraction));
        at.wait(1);
        (parts[0], parts[1], at.cue())
    });
    let expected = [
        (-1.0, -1.0, false),
        (0.0, -1.0, false),
        (1.0, 0.0, false),
        (-1.0, 0.5, false),
        (-1.0, 1.0, false),
        (-1.0, -1.0, true),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn curves_start_and_arrive_exactly() {
    for shape in [curve::linear, curve::ease_in, curve::ease_out, curve::smooth, curve::overshoot] {
        assert_eq!((shape(0.0), shape(1.0)), (0.0, 1.0));
    }
    assert_eq!([0.0, 0.5, 1.0].map(curve::there_and_back), [0.0, 1.0, 0.0]);
    assert!((1.08..1.12).contains(&curve::overshoot(0.6)));
}

#[test]
fn blends_arrive_exactly_and_never_wrap() {
    assert_eq!(Lerp::lerp(1e9_f32, 0.1, 1.0), 0.1);
    assert_eq!([0.0, 1.0].map(|t| 3.lerp(u64::MAX - 1, t)), [3, u64::MAX - 1]);
    assert_eq!([0_u8, 255, 10].lerp([255, 0, 20], 1.1), [255, 0, 21]);
    assert_eq!(Lerp::lerp(Vec3::X, Vec3::Y, 0.25), Vec3::new(0.75, 0.25, 0.0));
}
