//! Opening, closing and nesting.

use std::sync::Arc;

use gw_sequence::{Close, Seq, Sequences};

#[test]
fn a_pause_holds_the_time_and_an_end_starts_it_again() {
    use Close::{End, Normal, Pause};
    let (mut store, mut times) = (Sequences::default(), vec![]);
    for close in [Normal, Pause, Pause, Normal, End, Normal] {
        let ended = store.play(|s| {
            times.push(s.time());
            close
        });
        assert_eq!(ended, Ok(close == End));
    }
    assert_eq!(times, [0, 1, 1, 1, 2, 0]);
}

#[test]
fn a_chain_runs_each_part_once_in_order_with_no_tick_between() {
    #[track_caller]
    fn part(s: Seq, name: char, log: &mut String) -> bool {
        s.open(|s| {
            log.push(name);
            s.cue(1)
        })
    }
    let mut log = String::new();
    let ticks = Sequences::default().skip(9, |s| {
        log.push(' ');
        part(s, 'a', &mut log) && part(s, 'b', &mut log) && part(s, 'c', &mut log)
    });
    assert_eq!((ticks, log.as_str()), (Ok(4), " a ab bc c"));
}

#[test]
fn a_nested_sequence_keeps_its_own_time_while_its_parent_pauses() {
    let hold = |s: Seq| if s.cue(2) && !s.wait(5) { Close::Pause } else { s.cue(3).into() };
    assert_eq!(Sequences::default().skip(99, hold), Ok(9));
}

#[test]
fn once_latch_and_timestamp_remember() {
    let mut seen = vec![];
    let body = |s: Seq| {
        if s.time() >= 1 {
            seen.push((s.once(), s.latch(s.cue(2)), s.timestamp()));
        }
        s.cue(3)
    };
    Sequences::default().skip(9, body).unwrap();
    assert_eq!(seen, [(true, false, 1), (false, true, 1), (false, true, 1)]);
}

#[test]
fn text_and_numbers_are_different_keys_and_each_parent_has_its_own() {
    let mut store = Sequences::default();
    let parent = |s: Seq| s.key(1).wait(9) & s.key("1").wait(9);
    store.tick(|s| s.key("a").open(parent) & s.key(&String::from("b")).open(parent)).unwrap();
    assert_eq!(store.len(), 6);
}

#[test]
fn ending_cancelling_and_clearing_drop_the_state() {
    let (mut store, shared) = (Sequences::default(), Arc::new(()));
    let hold = |s: Seq, end: bool| s.open(|s| s.open_with(|| shared.clone(), |_, _| end));
    store.tick(|s| (0..4).for_each(|base| _ = hold(s.key(base), base == 0))).unwrap();
    assert_eq!(Arc::strong_count(&shared), 4);
    assert!(store.cancel(1) && !store.cancel(1));
    assert!(!store.is_running(1) && store.is_running(2));
    assert_eq!((Arc::strong_count(&shared), store.len()), (3, 4));
    store.clear();
    assert_eq!((Arc::strong_count(&shared), store.len()), (1, 0));
}

#[test]
fn a_clone_goes_on_alone_on_another_thread() {
    let count = |s: Seq| {
        s.open_with(Vec::new, |s, times| {
            times.push(s.time());
            times.len() == 5
        })
    };
    let mut store = Sequences::default();
    store.play(count).unwrap();
    let elsewhere = std::thread::scope(|on| on.spawn(|| store.clone().skip(9, count)).join());
    assert_eq!((elsewhere.unwrap(), store.skip(9, count)), (Ok(4), Ok(4)));
}

#[test]
fn a_warm_store_allocates_nothing_as_sequences_come_and_go() {
    let scene = |s: Seq, ticks| {
        s.key("a rather long key for a wait").wait(ticks)
            && s.then(|| ())
            && s.open_with(|| [0.0; 8], |s, _| s.latch(s.cue(1)) && s.cue(s.timestamp() + ticks))
            && s.key("b").open_saved(|| 0_u8, |s, _| s.wait(2))
    };
    let mut store = Sequences::default();
    let mut run = || {
        for _ in 0..1_000 {
            let all = |s: Seq| (0..60).for_each(|i| _ = s.key(i).open(|s| scene(s, i % 4)));
            store.tick(all).unwrap();
        }
        store.clear();
    };
    assert!(allocation_counter::measure(&mut run).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut run).count_total, 0);
}
