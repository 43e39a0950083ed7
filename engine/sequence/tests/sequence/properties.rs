//! What holds for any sequence, shown on random ones.

use gw_sequence::{Close, Fault, Seq, Sequences, curve};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

const LIMIT_TICKS: u32 = 10_000;

#[derive(Clone, Debug)]
enum Part {
    Wait(u32),
    Say(u8),
    Slide(u32),
    Stall(u32),
    Linger(u32),
    InTurn(Vec<Part>),
    Together(Vec<Part>),
    Race(Vec<Part>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slide {
    from: f32,
    trail: Vec<f32>,
}

/// All that a part can touch, with a record of everything that it did.
#[derive(Clone, Debug, Default, PartialEq)]
struct World {
    x: f32,
    log: Vec<f32>,
}

impl Part {
    fn run(&self, s: Seq, world: &mut World) -> bool {
        match self {
            Self::Wait(ticks) => s.wait(*ticks),
            Self::Say(word) => s.then(|| world.log.push(f32::from(*word))),
            Self::Slide(ticks) => {
                let first = Slide { from: world.x, trail: vec![] };
                let body = |s: Seq, Slide { from, trail }: &mut Slide| {
                    world.x = s.progress(0..=*ticks).map(*from, *from + 0.1, curve::overshoot);
                    trail.push(world.x);
                    world.log.push(trail.iter().sum());
                    s.cue(*ticks)
                };
                s.open_saved(|| first, body)
            }
            Self::Stall(ticks) => s.open(|s| {
                world.log.push(s.time() as f32);
                let stalled = s.cue(1) && !s.key("stall").wait(*ticks);
                if stalled { Close::Pause } else { s.cue(2).into() }
            }),
            Self::Linger(tick) => s.open(|s| {
                s.key("latch").latch(s.cue(*tick)) && s.cue(s.key("since").timestamp() + 2)
            }),
            Self::InTurn(parts) => s.open(|s| each(parts, s, world).all(|ended| ended)),
            Self::Together(parts) => s.open(|s| each(parts, s, world).filter(|e| !e).count() == 0),
            Self::Race(parts) => s.open(|s| each(parts, s, world).any(|ended| ended)),
        }
    }

    fn tick(&self, store: &mut Sequences, world: &mut World) -> Result<bool, Fault> {
        store.play(|s| self.run(s.key("part"), world))
    }

    fn finish(&self, store: &mut Sequences, world: &mut World) -> Result<u32, Fault> {
        store.skip(LIMIT_TICKS, |s| self.run(s.key("part"), world))
    }
}

fn each(parts: &[Part], s: Seq, world: &mut World) -> impl Iterator<Item = bool> {
    parts.iter().enumerate().map(move |(i, part)| part.run(s.key(i), world))
}

fn parts() -> impl Strategy<Value = Part> {
    let ticks = || 0..6_u32;
    let leaf = prop_oneof![
        ticks().prop_map(Part::Wait),
        any::<u8>().prop_map(Part::Say),
        ticks().prop_map(Part::Slide),
        ticks().prop_map(Part::Stall),
        ticks().prop_map(Part::Linger),
    ];
    leaf.prop_recursive(4, 32, 4, |part| {
        let some = || prop::collection::vec(part.clone(), 1..5);
        prop_oneof![
            some().prop_map(Part::InTurn),
            some().prop_map(Part::Together),
            some().prop_map(Part::Race),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_left_of_a_base_once_it_has_ended(part in parts(), neighbour in parts()) {
        let (mut store, mut world) = (Sequences::default(), World::default());
        store.tick(|s| s.key(7).open(|s| neighbour.run(s.key(0), &mut world) && s.cue(9)))?;
        let before = serde_json::to_string(&store)?;
        part.finish(&mut store, &mut world)?;
        prop_assert_eq!(serde_json::to_string(&store)?, before);
        store.cancel(7);
        prop_assert!(store.is_empty());
    }

    #[test]
    fn a_sequence_starts_fresh_after_its_end(part in parts()) {
        let (mut store, mut first, mut second) = Default::default();
        prop_assert_eq!(part.finish(&mut store, &mut first)?, part.finish(&mut store, &mut second)?);
        prop_assert_eq!(first, second);
    }

    #[test]
    fn a_save_on_any_tick_goes_on_exactly(part in parts()) {
        let (mut watched, mut world) = Default::default();
        let (mut save, mut loaded_world) = ("[]".to_owned(), World::default());
        loop {
            let mut loaded: Sequences = serde_json::from_str(&save)?;
            prop_assert_eq!(&serde_json::to_string(&loaded)?, &save);
            let ended = part.tick(&mut watched, &mut world)?;
            prop_assert_eq!(part.tick(&mut loaded, &mut loaded_world)?, ended);
            save = serde_json::to_string(&loaded)?;
            prop_assert_eq!((&save, &loaded_world), (&serde_json::to_string(&watched)?, &world));
            if ended {
                break;
            }
        }
    }

    #[test]
    fn a_skip_on_any_tick_ends_where_watching_does(part in parts()) {
        let (mut store, mut world) = (Sequences::default(), World::default());
        let mut skipped = vec![];
        while !part.tick(&mut store, &mut world)? {
            let mut world = world.clone();
            part.finish(&mut store.clone(), &mut world)?;
            skipped.push(world);
        }
        prop_assert!(skipped.iter().all(|end| *end == world));
    }

    #[test]
    fn a_damaged_save_is_refused_or_leaves_a_sound_store(
        part in parts(),
        at: Index,
        byte in prop::sample::select(&b"0123456789az-"[..]),
    ) {
        let (mut store, mut world) = Default::default();
        part.tick(&mut store, &mut world)?;
        let mut save = serde_json::to_vec(&store)?;
        let spots: Vec<_> = (0..save.len()).filter(|&i| i == 0 || save[i].is_ascii_digit()).collect();
        save[*at.get(&spots)] = byte;
        if let Ok(mut loaded) = serde_json::from_slice::<Sequences>(&save) {
            // It may fault or never end, but it can still be saved, and freed whole.
            _ = loaded.skip(20, |s| part.run(s.key("part"), &mut world));
            prop_assert!(serde_json::to_string(&loaded).is_ok());
            loaded.clear();
            prop_assert!(loaded.is_empty());
        }
    }
}
