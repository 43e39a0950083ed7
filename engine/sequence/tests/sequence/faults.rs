//! Mistakes come back as values.

use gw_sequence::{FaultKind, MAX_DEPTH, MAX_LEN, Seq, Sequences};

#[test]
fn a_loop_with_no_key_is_a_fault_that_names_its_line() {
    let mut store = Sequences::default();
    let (result, line) = (store.play(|s| (0..2).any(|_| s.wait(5))), line!());
    let fault = result.unwrap_err();
    assert_eq!((&fault.kind, fault.at.line()), (&FaultKind::DuplicateKey, line));
    assert!(fault.to_string().contains("sequence `main`: opened twice"), "{fault}");
    assert_eq!(store.play(|_| true), Ok(true), "the next tick is clean");
}

#[test]
fn a_duplicate_is_caught_even_when_the_first_has_ended() {
    let twice = |s: Seq| s.key("door").wait(0) && s.key("door").wait(0);
    let as_bases = Sequences::default().tick(twice).unwrap_err();
    let nested = Sequences::default().play(twice).unwrap_err();
    assert_eq!((as_bases.kind, as_bases.path), (FaultKind::DuplicateKey, "door".into()));
    assert_eq!((nested.kind, nested.path), (FaultKind::DuplicateKey, "main/door".into()));
}

#[test]
fn a_key_used_for_one_thing_is_a_fault_for_any_other_and_is_left_as_it_was() {
    let uses: [fn(Seq) -> bool; 6] = [
        |s| s.wait(9),
        |s| s.open_with(|| 1_u8, |_, _| false),
        |s| s.open_saved(|| 1.0_f32, |_, _| false),
        |s| s.latch(false),
        |s| s.timestamp() > 0,
        |s| !s.once() && s.cue(9),
    ];
    // What has ended is done whatever it was, so `once` comes only second.
    for (i, first) in uses[..5].iter().enumerate() {
        for (_, second) in uses.iter().enumerate().filter(|(j, _)| i != *j) {
            let mut store = Sequences::default();
            store.play(|s| first(s.key("k"))).unwrap();
            let fault = store.play(|s| second(s.key("k"))).unwrap_err();
            assert!(matches!(fault.kind, FaultKind::StateMismatch(_)), "{fault}");
            assert_eq!(store.play(|s| first(s.key("k"))), Ok(false));
        }
    }
}

#[test]
fn a_cue_outside_any_sequence_is_a_fault() {
    let uses: [fn(Seq) -> bool; 3] = [|s| s.cue(0), |s| s.once(), |s| s.during(0..=1).is_some()];
    for stray in uses {
        let fault = Sequences::default().tick(|s| assert!(!stray(s))).unwrap_err();
        assert_eq!(fault.kind, FaultKind::NothingOpen);
    }
}

#[test]
fn endless_recursion_stops_at_the_limit() {
    fn descend(s: Seq) -> bool {
        s.open(descend)
    }
    let mut store = Sequences::default();
    assert_eq!(store.tick(descend).unwrap_err().kind, FaultKind::TooDeep);
    assert_eq!(store.len(), MAX_DEPTH);
}

#[test]
fn a_full_store_refuses_more() {
    let mut store = Sequences::default();
    let fault = store.tick(|s| (0..=MAX_LEN).any(|base| s.key(base).wait(1))).unwrap_err();
    assert_eq!((fault.kind, store.len()), (FaultKind::Full, MAX_LEN));
}

#[test]
fn a_skip_gives_up_at_its_limit() {
    assert_eq!(Sequences::default().skip(10, |s| s.cue(9)), Ok(10));
    let fault = Sequences::default().skip(10, |s| s.cue(10)).unwrap_err();
    assert_eq!(fault.kind, FaultKind::Endless(10));
}
