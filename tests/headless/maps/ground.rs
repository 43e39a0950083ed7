//! Standing on a map, and walking into it.

use glam::{Vec2, vec2, vec3};
use gw_core::{Collider, MapFile, MapFormat, RegisterMaps};
use gw_sim::{Compiler, Kit, Located, Name, Phase, Registry};

use super::*;

#[test]
fn heights_are_their_digits_times_the_step_and_go_on_for_ever() {
    let play = field(json!({ "heights": { "cell": 10, "step": 0.5, "rows": ["04"] } })).play();
    for (x, expected) in [(-900.0, 0.0), (-6.0, 0.0), (0.0, 1.0), (6.0, 2.0), (900.0, 2.0)] {
        let height = ground(&play).height(flat([x, 3.0]));
        assert!((height - expected).abs() < 0.08, "{height} at {x}");
    }
}

#[test]
fn water_stops_a_walker_and_a_deck_carries_one_over() {
    let play = bridged().play();
    let ground = ground(&play);
    assert!((walk(ground, [0.0, 0.0], [0.1, 0.0], 80).x - 2.2).abs() < 0.01);
    assert!(walk(ground, [0.0, 5.0], [0.1, 0.0], 80).abs_diff_eq(vec2(8.0, 5.0), 1e-3));
    assert_eq!([4.0, 5.5].map(|x| ground.height(flat([x, 5.0]))), [0.6, 0.6 - 0.125]);
    assert!(
        (walk(ground, [4.0, 5.0], [0.0, 0.1], 30).y - 5.7).abs() < 0.01,
        "it stays on the deck"
    );
}

#[test]
fn a_walker_slides_along_a_wall_and_over_its_joins_at_the_speed_that_is_left() {
    let play = walls(json!([[-8, 1], [8, 1]])).play();
    let end = walk(ground(&play), [-5.0, 0.0], [0.05, 0.05], 200);
    assert!(end.abs_diff_eq(vec2(5.0, 0.69), 0.01), "{end}");
}

#[test]
fn a_walker_goes_round_a_post() {
    let play = field(json!({ "placed": [{ "prop": "post", "at": [3, 0] }] })).play();
    let end = walk(ground(&play), [0.0, 0.2], [0.07, 0.0], 120);
    assert!(end.x > 5.0 && (end.y - 1.3).abs() < 0.02, "{end}");
}

#[test]
fn a_diagonal_of_tiles_has_no_steps_to_catch_on() {
    let rows: Vec<_> = (0..20).map(|row| ".".repeat(row) + &"#".repeat(20 - row)).collect();
    let play = field(json!({ "rows": rows })).play();
    let end = walk(ground(&play), [-8.0, -6.0], [0.1, 0.0], 200);
    assert!(end.y > 2.0, "{end}");
}

#[test]
fn a_walker_in_a_corner_comes_to_rest() {
    for corner in [json!([[0, -4], [4, 0], [0, 4]]), json!([[-2, -1], [6, 0], [-2, 1]])] {
        let play = walls(corner).play();
        let [sooner, later] =
            [200, 201].map(|count| walk(ground(&play), [0.0, 0.1], [0.07, 0.0], count));
        assert!(sooner.x > 3.0 && sooner.distance(later) < 1e-3, "{sooner} then {later}");
    }
}

#[test]
fn no_step_is_long_enough_to_pass_a_thin_wall_or_the_limits() {
    let play = walls(json!([[2, -9], [2, 9]])).play();
    assert!(walk(ground(&play), [0.0, 0.0], [50.0, 0.0], 1).x < 1.7);
    assert!((walk(ground(&play), [0.0, 0.0], [-50.0, 0.0], 1).x + 9.7).abs() < 0.01);
}

#[test]
fn a_walker_who_was_put_inside_something_walks_out() {
    let play = field(json!({ "placed": [{ "prop": "post", "at": [0, 0] }] })).play();
    for from in [[0.0, 0.0], [-0.5, 0.2], [1.1, 0.0], [-12.0, 5.0]] {
        assert!(ground(&play).is_blocked(flat(from), RADIUS_M));
        assert!(
            !ground(&play).is_blocked(flat(walk(ground(&play), from, [0.1, 0.0], 40)), RADIUS_M)
        );
    }
}

#[test]
fn the_ground_answers_for_any_numbers() {
    let play = thornwick(Phase::Play);
    let ground = ground(&play);
    for odd in [f32::NAN, f32::INFINITY, f32::MIN, 1e9] {
        let at = Vec3::splat(odd);
        assert!(ground.height(at).is_finite());
        assert!(ground.slide(vec3(1.5, 0.0, 4.0), at, odd).is_finite());
        assert_eq!(ground.route(at, Vec3::ZERO, odd).len(), 1);
        assert!(
            ground.route(vec3(1.5, 0.0, 4.0), at, RADIUS_M).iter().all(|point| point.is_finite())
        );
    }
}

#[test]
fn no_walk_through_the_vale_ends_inside_anything_or_allocates() {
    let play = thornwick(Phase::Play);
    let ground = ground(&play);
    let counted = allocation_counter::measure(|| {
        for start in
            points_in_the_vale(300).map(flat).filter(|&at| !ground.is_blocked(at, RADIUS_M))
        {
            let step = flat(Vec2::from_angle(start.x * 100.0) * 0.15);
            (0..100).fold(start, |from, _| {
                let to = ground.slide(from, step, RADIUS_M);
                assert!(!ground.is_blocked(to, RADIUS_M) && to.y > -0.15, "{to}");
                assert!(to.xz().distance(from.xz()) < 0.16, "{from} to {to}");
                to
            });
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_hero_stands_on_the_ground() {
    let play = thornwick(Phase::Play).press_at(2, "confirm").hold("left", Ticks(60)).clone();
    assert_eq!(play.pos("hero").y, ground(&play).height(play.pos("hero")));
}

#[test]
fn a_map_may_have_several_formats_and_needs_no_kit_that_draws_them() {
    let side = json!({ "tiles": { "#": { "is": "solid" } }, "rows": ["..#"] });
    let play = (bridged().edit(MAP, |map| map["side"] = side))
        .edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]))
        .play();
    assert_eq!(ground(&play).height(flat([4.0, 5.0])), 0.6);
    assert_eq!(ground(&play).map().unwrap().level().unwrap().size().x, 3);
}

/// A format of file: a floor at y = 0, and over it a ramp that climbs eastwards from 3 m.
struct Ramp;

impl Kit for Ramp {
    const ID: &str = "kit.ramp";

    fn register(kit: &mut Registry) {
        kit.map_file::<Self>(".ramp");
    }
}

impl MapFile for Ramp {
    fn read(file: &Located<Name>, _: bool, cx: &mut Compiler) -> Option<Self> {
        cx.file(file).map(|_| Self)
    }
}

impl MapFormat for Ramp {
    fn collider(&self) -> Option<&dyn Collider> {
        Some(self)
    }
}

impl Collider for Ramp {
    fn floor(&self, at: Vec3) -> Option<f32> {
        let ramp_m = 3.0 + at.x / 2.0;
        Some(if at.y > ramp_m - 0.5 { ramp_m } else { 0.0 })
    }

    fn is_blocked(&self, _: Vec3, _: f32) -> bool {
        false
    }

    fn slide(&self, from: Vec3, step: Vec3, _: f32) -> Vec3 {
        (from + step).with_y(self.floor(from + step).unwrap())
    }

    fn ray(&self, _: Vec3, _: Vec3) -> Option<f32> {
        None
    }

    fn route(&self, _: Vec3, to: Vec3, _: f32) -> Vec<Vec3> {
        vec![to]
    }
}

#[test]
fn on_a_kits_map_with_one_floor_over_another_each_walker_keeps_to_its_own() {
    let walk = |who| json!({ "id": who, "move": { "who": who, "to": [8, 0, 0], "secs": 1 } });
    let draft = (yard().kit::<Ramp>().file("maps/tower.RAMP", ""))
        .edit("scenes/yard.scene.json", |scene| scene["map"] = "maps/tower.RAMP".into())
        .arch("goat", json!({}))
        .entity(json!({ "id": "over", "arch": "arch.goat", "at": [0, 3, 0] }))
        .entity(json!({ "id": "under", "arch": "arch.goat", "at": [0, 0, 0] }))
        .opening(json!([walk("over"), walk("under")]));
    let play = draft.after(130);
    assert_eq!(["over", "under"].map(|id| play.pos(id)), [7.0, 0.0].map(|y| vec3(8.0, y, 0.0)));

    let unlisted = draft.edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]));
    assert!(only(&unlisted).fix.unwrap().contains("kit.ramp"));
}

#[test]
fn a_bridge_still_carries_one_over_where_a_high_deck_gives_the_land_floors() {
    let play = (bridged().edit(MAP, |map| {
        let land = &mut map["land"];
        land["props"]["loft"] = json!({ "decks": [{ "shape": { "box": [2, 2] }, "height": 3 }] });
        land["placed"].as_array_mut().unwrap().push(json!({ "prop": "loft", "at": [-5, -5] }));
    }))
    .play();
    let ground = ground(&play);
    assert!(ground.has_floors());
    assert!((ground.height(flat([4.0, 5.0])) - 0.6).abs() < 0.01);
    assert!(walk(ground, [0.0, 5.0], [0.1, 0.0], 80).abs_diff_eq(vec2(8.0, 5.0), 1e-3));
    let route = route_on(&play, vec2(0.0, -5.0), vec2(8.0, -5.0), RADIUS_M);
    assert!(route.iter().any(|point| point.y > 4.0), "{route:?}");
    assert!(route.last().unwrap().abs_diff_eq(vec2(8.0, -5.0), 0.01), "{route:?}");
}

#[test]
fn what_the_land_says_of_a_place_owes_nothing_to_what_it_was_asked_before() {
    let scatter = json!([{ "props": ["post"], "every": 4, "share": 0.6, "size": [0.5, 1] }]);
    let land = json!({ "origin": [-300, -10], "rows": vec![".".repeat(600); 20] });
    let draft = field(land).edit(MAP, |map| map["land"]["grounds"]["grass"]["scatter"] = scatter);
    let points = Vec::from_iter((-1150..1150).map(|quarter| flat([quarter as f32 / 4.0, 1.3])));
    let ask = |play: &Play, at| (ground(play).height(at), ground(play).is_blocked(at, RADIUS_M));
    let (one, other) = (draft.play(), draft.play());
    let eastward = Vec::from_iter(points.iter().map(|&at| ask(&one, at)));
    let westward = Vec::from_iter(points.iter().rev().map(|&at| ask(&other, at)));
    assert!(eastward.iter().any(|&(_, is_blocked)| is_blocked));
    assert!(eastward.iter().eq(westward.iter().rev()));
}
