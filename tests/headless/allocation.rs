//! A warm tick allocates nothing. One that spawns, travels, finds a route or words a line may.

use gw_proof::Tour;
use gw_sim::{Files, Id, Phase};

use gw_harness::*;

#[test]
fn runs_that_step_raise_events_and_start_again_allocate_nothing() {
    let steps = json!([
        { "id": "out", "move": { "who": "self", "to": "shrine", "secs": 0.1 } },
        { "id": "say", "say": { "who": "self", "text": "Halt", "secs": 0.05 } },
        { "id": "see", "camera": { "at": "self", "secs": 0.05 } },
        { "id": "turn", "until": { "cond": "game.tick % 4 == 0" } },
        { "id": "count", "do": [add("self.hp", 1), set("var.word", "self.id"), { "emit": { "event": "rung", "fields": { "times": "1" } } }] },
    ]);
    let mut sim = yard()
        .timeline("round", json!({ "on": "entity.spawned", "steps": steps }))
        .rule(json!({ "on": "timeline.done", "do": [{ "start_timeline": { "id": "tl.round", "self": "self" } }] }))
        .after(100)
        .sim;
    let input = gw_sim::Input::default().holding(gw_sim::InputAction::RIGHT);
    assert_eq!(
        allocation_counter::measure(|| (0..200).for_each(|_| sim.step(input).unwrap())).count_total,
        0
    );
}

#[test]
fn a_camera_that_follows_a_rail_or_blends_away_from_a_walker_allocates_nothing() {
    let rail = json!([
        { "id": "ride", "camera": { "rail": [[-6, 1, 9], [0, 3, 7]], "at": "maren", "secs": 9 } },
    ]);
    let blend = json!([
        { "id": "her", "camera": { "shot": "medium", "at": "maren" } },
        { "id": "beat", "wait": { "ticks": 5 } },
        { "id": "him", "camera": { "shot": "medium", "at": "hero", "easeSecs": 3 } },
        { "id": "go", "move": { "who": "maren", "to": "shrine", "secs": 9 } },
    ]);
    for steps in [rail, blend] {
        let mut sim =
            yard().timeline("show", json!({ "on": "game.start", "steps": steps })).after(20).sim;
        assert!(gw_core::shot_began(sim.state()).is_some());
        let watch = || (0..100).for_each(|_| sim.step(gw_sim::Input::default()).unwrap());
        assert_eq!(allocation_counter::measure(watch).count_total, 0);
    }
}

#[test]
fn projectiles_that_fly_past_a_wall_allocate_nothing() {
    let mut sim = yard()
        .arch("dart", json!({ "projectile": { "speed": 1, "secs": 9 } }))
        .arch("wall", json!({ "actor": { "solid": true, "size": [2, 1] }, "shootable": {} }))
        .entity(json!({ "id": "dart", "arch": "arch.dart", "at": [3, 0.5, 0] }))
        .entity(json!({ "id": "wall", "arch": "arch.wall", "at": [5, 0, 1] }))
        .after(10)
        .sim;
    let fly = || (0..100).for_each(|_| sim.step(gw_sim::Input::default()).unwrap());
    assert_eq!(allocation_counter::measure(fly).count_total, 0);
    assert!(sim.state().entities().get(&"dart".into()).unwrap().pos.z > 1.5);
}

#[test]
fn in_both_games_a_tick_with_no_event_allocates_only_while_it_is_cold() {
    for folder in ["tests/stored/1/games/thornwick", "games/lamplighter"] {
        let files = Files::folder(in_workspace(folder));
        let game = Play::of(&files, &gw_harness::kits(), Phase::Play).sim.game().clone();
        let trail = game.get(&Id::<Tour>::new("tour.proof")).unwrap().play(&game).trail;
        let (mut sim, mut quiet, mut allocating) = (trail.start(&game), 0, Vec::new());
        for &input in &trail.inputs {
            let counted = allocation_counter::measure(|| sim.step(input).unwrap());
            if matches!(sim.state().events(), [only] if only.is(&gw_core::TICK)) {
                quiet += 1;
                let is_routing = || sim.snapshot().unwrap().row_names().any(|row| row == "routes");
                let allocates = counted.count_total > 0 && !is_routing();
                allocating.extend(allocates.then_some(sim.state().tick().0));
            }
        }
        assert!(quiet > trail.inputs.len() / 2);
        // A buffer grows once, and a question lists its answers once. Neither recurs within a second.
        let recurs = allocating.array_windows().any(|[this, next]| next - this < 60);
        assert!(!recurs && allocating.len() <= 12, "in {folder}, on ticks {allocating:?}");
    }
}
