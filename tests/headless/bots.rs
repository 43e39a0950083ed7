//! The seek bot finds its way, and the monkey finds trouble.

use gw_core::{ATTACK, JUMP};
use gw_proof::{Monkey, MonkeyFailure, MonkeyReport, Tour};
use gw_sim::{Game, Id, Input, Kit, Phase, Registry, Stage, State};

use gw_harness::touring::{after, failure, play, touring};
use gw_harness::*;

#[test]
fn seek_walks_to_a_place_and_to_within_reach_of_an_entity() {
    let play = after(yard(), json!([{ "seek": "shrine" }]));
    assert!(play.pos("hero").distance([-20.0, 0.0, 8.0].into()) <= 0.4);
    after(
        yard(),
        json!([{ "seek": "maren" }, { "press": "interact" }, { "await": "entity.used:maren" }]),
    );
}

#[test]
fn seek_goes_round_someone_solid_who_stands_squarely_in_the_way() {
    let draft = yard()
        .arch("ox", json!({ "actor": { "solid": true, "radius": 1 } }))
        .entity(json!({ "id": "ox", "arch": "arch.ox", "at": [4, 0, 0] }));
    assert!(after(draft, json!([{ "seek": "maren" }])).pos("hero").x > 8.0);
}

#[test]
fn seek_sends_nothing_while_a_cutscene_holds_the_player() {
    let draft = yard()
        .timeline(
            "halt",
            json!({ "cutscene": true, "steps": [{ "id": "a", "wait": { "ticks": 40 } }] }),
        )
        .at_tick(20, json!([start("tl.halt")]));
    let toured = play(&touring(draft, json!({ "steps": [{ "seek": "maren" }] })));
    let idle = toured.trail.inputs.iter().map(|&input| input == Input::default());
    let idle_ticks: Vec<_> =
        (1..).zip(idle).filter_map(|(tick, is_idle)| is_idle.then_some(tick)).collect();
    assert_eq!(idle_ticks, [1].into_iter().chain(21..=61).collect::<Vec<_>>());
    assert_eq!(toured.failure, None);
}

#[test]
fn seek_takes_a_route_round_thornwicks_houses_to_the_gate_of_the_wood() {
    let mut play = thornwick(Phase::Play);
    let gate = gw_core::Point::Named(gw_sim::Who::Named("gate_light".into()));
    let mut seek = gw_proof::Seek::new(gate, None);
    while let Some(input) = seek.next(&play.sim).unwrap() {
        assert!(play.step(input).tick() < 3600);
    }
    assert!(play.pos("hero").z < -30.0);
}

#[test]
fn the_bot_fells_a_foe_and_steps_out_of_its_blows() {
    let blow = json!({ "windUpTicks": 40, "recoverTicks": 40, "reach": 2.5 });
    let ogre = json!({ "props": { "hp": 8 }, "actor": { "speed": 2, "solid": true }, "fighter": { "stunTicks": 0, "give": 0, "blows": [blow] }, "brain": {} });
    let draft = yard()
        .edit("archetypes/hero.arch.json", |hero| hero["fighter"] = json!({ "blows": [{}], "dodge": {} }))
        .arch("ogre", ogre)
        .entity(json!({ "id": "ogre", "arch": "arch.ogre", "at": [0, 0, -9] }))
        .rule(json!({ "on": "actor.swung", "where": "event.entity == 'ogre'", "do": [add("var.n", 1)] }))
        .rule(json!({ "on": "actor.hit", "where": "event.entity == 'hero'", "do": [add("var.m", 1)] }));
    after(
        draft,
        json!([{ "fight": "ogre" }, { "expect": "not exists('ogre') and var.n > 0 and var.m == 0" }]),
    );
}

fn cavern(rows: &[&str], goal: [f32; 3]) -> Draft {
    let tiles = json!({ "#": { "is": "solid" }, "^": { "is": "spikes" } });
    let hero = json!({ "id": "hero", "arch": "arch.hero", "at": [1.5, 1, 0] });
    yard()
        .edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.platformer"]))
        .arch("hero", json!({ "player": true, "props": { "hp": 3 }, "body": {} }))
        .document("maps/cave.map.json", "Map", "map.cave", json!({ "side": { "tiles": tiles, "rows": rows } }))
        .scene("yard", json!({ "play": "platformer", "map": "map.cave", "places": { "goal": goal }, "entities": [hero] }))
}

#[test]
fn seek_jumps_spikes_and_goes_the_long_way_round_to_a_shelf_overhead() {
    let rows = [
        "                    ",
        "                    ",
        "                    ",
        "#############       ",
        "                    ",
        "               ##   ",
        "               ##   ",
        "             ####   ",
        "     ^^      ####   ",
        "####################",
    ];
    let play = after(cavern(&rows, [1.5, 7.0, 0.0]), json!([{ "seek": "goal" }]));
    assert!(play.pos("hero").y >= 7.0);
    assert_eq!(play.prop("hero", "hp"), 3);
}

#[test]
fn seek_says_so_when_there_is_no_way() {
    let rows = ["#########", "    #    ", "    #    ", "#########"];
    let told = failure(cavern(&rows, [7.0, 1.0, 0.0]), json!([{ "seek": "goal" }]));
    assert!(told.contains("it found no way there"), "{told}");
}

fn report(draft: &Draft) -> MonkeyReport {
    Monkey::new(1, 5000).play(draft.play().sim.game()).unwrap()
}

/// A kit that goes wrong, in the way numbered `HOW`, when `attack` is pressed while `jump` is held.
struct Brittle<const HOW: u8>;

impl<const HOW: u8> Kit for Brittle<HOW> {
    const ID: &str = "kit.brittle";

    fn register(kit: &mut Registry) {
        kit.system(Stage::Play, |_: &Game, state: &mut State| {
            let controls = state.controls();
            if controls.is_pressed(ATTACK) && controls.is_held(JUMP) {
                let maren = state.entities_mut().get_mut(&"maren".into()).unwrap();
                match HOW {
                    0 => panic!("an attack in the air"),
                    1 => maren.pos.x = f32::NAN,
                    _ => state.fail("too much at once".into()),
                }
            }
        });
    }
}

#[test]
fn the_monkey_reports_a_panic_and_shrinks_its_inputs_to_the_one_that_matters() {
    let draft = yard().kit::<Brittle<0>>();
    let found = report(&draft);
    assert_eq!(found.trouble, MonkeyFailure::Panic("an attack in the air".into()));
    assert!(found.found_on.0 > 1 && found.trail.inputs.len() == 1, "{found:?}");
    assert_eq!(found.trail.replay(draft.play().sim.game()).ticks(), 1);
    assert_eq!(found.trail, report(&draft).trail);
}

#[test]
fn the_monkey_reports_a_position_that_is_not_finite_and_a_fault() {
    assert!(
        matches!(report(&yard().kit::<Brittle<1>>()).trouble, MonkeyFailure::Nowhere(id, _) if id.as_str() == "maren")
    );
    assert_eq!(
        report(&yard().kit::<Brittle<2>>()).trouble,
        MonkeyFailure::Fault("too much at once".into())
    );
}

#[test]
fn the_monkey_reports_a_player_outside_the_level() {
    let carry =
        json!({ "id": "a", "move": { "who": "hero", "to": [-9, 1, 0], "secs": 0, "air": true } });
    let draft = cavern(&["    ", "    ", "####"], [0.0; 3])
        .timeline("out", json!({ "on": "body.jumped", "steps": [carry] }));
    assert!(matches!(report(&draft).trouble, MonkeyFailure::Outside(..)));
}

#[test]
fn a_monkey_finds_nothing_in_thornwicks_village_or_cave() {
    let game = thornwick(Phase::Play).sim.game().clone();
    let mut monkey = Monkey::new(7, 20_000);
    assert!(monkey.play(&game).is_none());
    let toured = game.get::<Tour>(&Id::new("tour.poster")).unwrap().play(&game);
    assert_eq!(toured.sim.state().scene().as_str(), "scene.cave");
    monkey.after = toured.trail;
    assert_eq!(monkey.play(&game).map(|found| found.trouble), None);
}
