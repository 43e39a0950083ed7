//! Finding entities among many, by where they stand and by their names.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use gw_sim::{Archetype, Entity, Id, Name};
use proptest::prelude::*;

use gw_harness::strategies::seeded;
use gw_harness::*;

/// What is done to the entity with a number.
#[derive(Clone, Debug)]
enum Change {
    Put(u8, Vec2),
    Remove(u8),
    MoveAll(Vec2),
    UseGrid,
}

/// Mostly in a huddle, and sometimes a whole width of the grid from it, or nowhere.
fn point() -> impl Strategy<Value = Vec2> {
    let far = prop::sample::select(&[128.0, -128.0, 1e12, f32::INFINITY, f32::NAN][..]);
    let shift = prop_oneof![6 => Just(0.0), 1 => far];
    (-6.0..6.0_f32, -6.0..6.0_f32, shift).prop_map(|(x, z, shift)| vec2(x + shift, z))
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        20 => (0..24_u8, point()).prop_map(|(number, at)| Change::Put(number, at)),
        3 => (0..24_u8).prop_map(Change::Remove),
        1 => (-3.0..3.0_f32).prop_map(|x| Change::MoveAll(vec2(x, 1.0))),
        4 => Just(Change::UseGrid),
    ]
}

fn flat(at: Vec2) -> Vec3 {
    vec3(at.x, 0.0, at.y)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_near_the_named_and_the_player_are_those_that_a_look_at_each_would_find(
        steps in prop::collection::vec((change(), point(), prop_oneof![0.0..5.0_f32, 0.0..200.0_f32]), 150),
    ) {
        yard().after(1).sim.edit(|game, state| {
            let id = |number: u8| Name::new(&format!("{}{number}", ["a", "z"][usize::from(number % 2)]));
            for (change, at, radius_m) in steps {
                match change {
                    Change::Put(number, to) => match state.entities_mut().get_mut(&id(number)) {
                        Some(entity) => entity.pos = flat(to),
                        None => {
                            let arch = Id::<Archetype>::new(if number < 2 { "arch.hero" } else { "arch.folk" });
                            state.add_entity(Entity::new(id(number), (&arch, game.get(&arch).unwrap()), flat(to)));
                        }
                    },
                    Change::Remove(number) => _ = state.remove_entity(&id(number)),
                    Change::MoveAll(by) => state.entities_mut().iter_mut().for_each(|it| it.pos += flat(by)),
                    Change::UseGrid => state.entities_mut().use_grid(),
                }
                let all = state.entities();
                let is_near = |it: &&Entity| it.pos.xz().distance_squared(at) <= radius_m * radius_m;
                let found = Vec::from_iter(all.near(at, radius_m, |_| true).map(Entity::id));
                assert_eq!(found, Vec::from_iter(all.iter().filter(is_near).map(Entity::id)));
                assert_eq!(all.player().map(Entity::id), all.iter().find(|it| it.is_player()).map(Entity::id));
                for id in (0..24).map(id) {
                    assert!(all.get(&id).map(std::ptr::from_ref) == all.iter().find(|it| *it.id() == id).map(std::ptr::from_ref));
                }
            }
        });
    }
}

#[test]
fn a_crowd_that_closes_in_keeps_its_distances_and_goes_on_alike_from_a_save() {
    let brain = json!({ "sight": 99, "leash": 99, "sleepsBeyond": 99 });
    let foe = json!({ "actor": { "speed": 3, "solid": true }, "fighter": {}, "brain": brain });
    let ids = Vec::from_iter((0..64).map(|index| format!("foe{index}")));
    let draft = ids.iter().zip(0..).fold(yard().arch("foe", foe), |draft, (id, index)| {
        draft.entity(
            json!({ "id": id, "arch": "arch.foe", "at": [3 + index / 8, 0, index % 8 - 4] }),
        )
    });
    let mut play = draft.after(90);
    let mut loaded = play.reloaded();
    assert_eq!(play.run_to(240).hash(), loaded.run_to(240).hash());
    for (index, id) in ids.iter().enumerate() {
        assert!(play.pos(id).length() < 7.0, "{id} has not come");
        let mut gaps_m = ids[..index].iter().map(|other| play.pos(other).distance(play.pos(id)));
        assert!(gaps_m.all(|gap_m| gap_m > 0.55), "{id} is inside another");
    }
}

#[test]
fn names_sort_as_their_texts_do() {
    let long = "a_name_of_over_sixteen_bytes";
    let texts = ["", "a", "a\0", "a\0b", "ab", "b", "é", "z", &long[..16], &long[..17], long];
    for (one, other) in texts.into_iter().flat_map(|one| texts.map(|other| (one, other))) {
        assert_eq!(Name::new(one).cmp(&Name::new(other)), one.cmp(other), "{one:?} and {other:?}");
    }
}
