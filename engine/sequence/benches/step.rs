//! One tick of 10,000 live sequences, each three deep. The budget is 1 ms.

use divan::{Bencher, black_box};
use gw_sequence::{Seq, Sequences, curve};

const BASES: usize = 10_000;
const NEVER: u32 = u32::MAX;

fn main() {
    divan::main();
}

/// Location keys inside, and state in the innermost.
#[track_caller]
fn drift(s: Seq, x: &mut f32, ticks: u32) -> bool {
    s.open(|s| s.open(|s| s.open_with(|| 1.0, |s, from| glide(s, x, *from, ticks))))
}

/// Text keys inside, as a sequence that is to be saved has them.
fn drift_saved(s: Seq, x: &mut f32, ticks: u32) -> bool {
    s.open(|s| {
        s.key("act")
            .open(|s| s.key("glide").open_saved(|| 1.0, |s, from| glide(s, x, *from, ticks)))
    })
}

fn glide(s: Seq, x: &mut f32, from: f32, ticks: u32) -> bool {
    *x = s.progress(0..=ticks).map(from, 9.0, curve::smooth);
    s.cue(ticks)
}

fn measure(bencher: Bencher, each: impl Fn(Seq, usize, &mut f32) -> bool) {
    let (mut store, mut xs) = (Sequences::default(), vec![0.0; BASES]);
    let mut tick = || {
        let all = |s: Seq| xs.iter_mut().enumerate().for_each(|(i, x)| _ = each(s.key(i), i, x));
        store.tick(all).expect("every base has its own key");
        black_box(&mut xs);
    };
    (0..300).for_each(|_| tick());
    bencher.bench_local(tick);
}

#[divan::bench(sample_count = 1000)]
fn location_keys(bencher: Bencher) {
    measure(bencher, |s, _, x| drift(s, x, NEVER));
}

#[divan::bench(sample_count = 1000)]
fn text_keys(bencher: Bencher) {
    measure(bencher, |s, _, x| drift_saved(s, x, NEVER));
}

/// About a hundred end on each tick, and start again on the next.
#[divan::bench(sample_count = 1000)]
fn coming_and_going(bencher: Bencher) {
    measure(bencher, |s, i, x| drift(s, x, 60 + i as u32 % 90));
}
