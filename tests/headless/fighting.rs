//! `kit.actors`: blows, dodges, brains, loot and refuges.

use glam::{UVec2, Vec3};
use gw_app::App;
use gw_core::ASSIST;
use gw_sim::Input;

use gw_harness::*;

/// The yard, with a hero whose blow falls 6 ticks after the press and is over after 20.
fn armed() -> Draft {
    let fighter = json!({ "blows": [{ "when": "not var.flag" }], "dodge": {}, "safeTicks": 30 });
    yard().edit("archetypes/hero.arch.json", |hero| hero["fighter"] = fighter)
}

fn with(draft: Draft, id: &str, at: [f32; 3], arch: Json) -> Draft {
    draft.arch(id, arch).entity(json!({ "id": id, "arch": format!("arch.{id}"), "at": at }))
}

fn with_post(at: [f32; 3]) -> Draft {
    with(armed(), "post", at, json!({ "props": { "hp": 2 }, "fighter": {} }))
}

/// An imp who sees the hero on tick 1, winds up `blow` on tick 2, and lets it fall on tick 32.
fn with_imp(at: [f32; 3], mut blow: Json) -> Draft {
    blow["windUpTicks"] = 30.into();
    let brain = json!({ "restTicks": 0, "leash": 6 });
    let imp = json!({ "props": { "hp": 2 }, "actor": { "speed": 2 }, "fighter": { "blows": [blow] }, "brain": brain });
    with(armed(), "imp", at, imp)
}

fn hp(play: &Play, id: &str) -> f64 {
    play.prop(id, "hp").as_f64().unwrap()
}

#[test]
fn a_game_with_no_fighters_has_no_row_and_its_buttons_do_nothing() {
    let mut play = yard().play();
    play.press_at(2, "attack").press_at(4, "jump").run_to(30);
    assert_eq!((play.rows(), play.pos("hero")), (vec!["world".into()], Vec3::ZERO));
}

#[test]
fn a_blow_lands_once_after_its_wind_up_and_throws_what_it_hits() {
    let mut play = with_post([0.0, 0.0, 1.0]).play();
    play.press_at(10, "attack").run_to(60);
    assert_eq!(
        play.events("actor."),
        [
            "10 actor.wound_up hero arch.hero strike @hero",
            "16 actor.swung hero arch.hero strike @hero",
            "16 actor.hit post arch.post 1 @post"
        ]
    );
    assert_eq!(hp(&play, "post"), 1.0);
    assert!((play.pos("post").z - 2.2).abs() < 0.03);
}

#[test]
fn a_blow_misses_what_is_behind_or_out_of_reach() {
    for at in [[0.0, 0.0, -1.0], [0.0, 0.0, 2.0]] {
        assert_eq!(hp(with_post(at).play().press_at(10, "attack").run_to(60), "post"), 2.0);
    }
}

#[test]
fn there_is_no_blow_while_its_when_does_not_hold() {
    let mut play = armed().at_tick(1, json!([set("var.flag", "true")])).play();
    assert_eq!(play.press_at(10, "attack").run_to(60).events("actor."), [""; 0]);
}

#[test]
fn a_hit_stops_everything_for_a_moment_and_a_late_press_is_kept() {
    let second_blow = |draft: Draft| {
        let mut play = draft.play();
        play.press_at(10, "attack").press_at(26, "attack").run_to(60);
        play.events("actor.wound_up")[1][..2].to_owned()
    };
    assert_eq!([second_blow(armed()), second_blow(with_post([0.0, 0.0, 1.0]))], ["30", "34"]);
}

#[test]
fn a_thing_with_no_health_is_cut_at_a_stroke_and_leaves_its_drop() {
    let weed = json!({ "fighter": { "give": 0, "drops": { "arch": "arch.folk" } } });
    let mut play = with(armed(), "weed", [0.0, 0.0, 1.0], weed).play();
    play.press_at(10, "attack").run_to(60);
    assert_eq!(play.events("entity.despawned"), ["49 entity.despawned weed arch.weed @weed"]);
    assert_eq!(play.pos("folk#1"), Vec3::Z);
}

#[test]
fn nobody_squeezes_or_dodges_between_two_solid_things() {
    let hedge = || json!({ "actor": { "solid": true, "radius": 0.7 } });
    let draft = with(armed(), "east", [0.8, 0.0, -2.0], hedge());
    let mut play = with(draft, "west", [-0.6, 0.0, -2.3], hedge()).play();
    assert!(play.hold("up", Ticks(200)).hold("up jump", Ticks(60)).pos("hero").z > -1.6);
}

#[test]
fn a_dodge_goes_its_distance_the_way_that_the_player_steers() {
    let mut play = armed().play();
    assert_near(play.press_at(5, "jump right").run_to(60).pos("hero"), [2.8, 0.0, 0.0]);
}

#[test]
fn a_dodge_is_safe_only_for_a_moment() {
    let hp_after_dodge_at = |tick| {
        let mut play = with_imp([1.0, 0.0, 0.0], json!({ "reach": 9, "arc": 360 })).play();
        hp(play.press_at(tick, "jump").run_to(40), "hero")
    };
    assert_eq!([5, 25].map(hp_after_dodge_at), [2.0, 3.0]);
}

#[test]
fn a_thrown_blow_falls_where_the_player_stood() {
    let draft = with_imp([4.0, 0.0, 0.0], json!({ "thrown": true, "reach": 1, "range": 5 }));
    assert_eq!(hp(&draft.after(40), "hero"), 2.0);
    assert_eq!(hp(draft.after(2).hold("up", Ticks(20)).run_to(40), "hero"), 3.0);
}

#[test]
fn a_hit_interrupts_a_wind_up() {
    let mut play = with_imp([0.0, 0.0, 1.0], json!({})).play();
    play.press_at(5, "attack").run_to(45);
    assert_eq!(play.events("actor.swung"), ["11 actor.swung hero arch.hero strike @hero"]);
}

#[test]
fn a_brain_chases_then_gives_up_and_wanders_at_home() {
    let home = Vec3::new(4.5, 0.0, 0.0);
    let mut play = with_imp(home.into(), json!({})).after(30);
    assert!(play.pos("imp").x < 3.6);
    play.hold("left", Ticks(90)).run_to(400);
    assert_eq!((play.events("actor.noticed").len(), play.events("actor.gave_up").len()), (1, 1));
    let places: Vec<_> = (5..20).map(|n| play.run_to(100 * n).pos("imp")).collect();
    assert!(places.iter().all(|at| at.distance(home) <= 2.01));
    assert!(places.iter().any(|at| at.distance(places[0]) > 0.5));
}

#[test]
fn a_steady_brain_takes_its_blows_in_turn_and_on_the_beat() {
    let blows = ["jab", "hook"].map(|name| json!({ "name": name, "reach": 0, "range": 9 }));
    let imp = json!({ "fighter": { "blows": blows }, "brain": { "steady": true, "near": 9 } });
    let play = with(armed(), "imp", [3.0, 0.0, 0.0], imp).after(200);
    let expected = [(52, "jab"), (122, "hook"), (192, "jab")]
        .map(|(tick, blow)| format!("{tick} actor.wound_up imp arch.imp {blow} @imp"));
    assert_eq!(play.events("actor.wound_up"), expected);
}

#[test]
fn a_defeated_player_comes_back_whole_to_the_last_refuge() {
    let draft = with_imp([-14.0, 0.0, 0.0], json!({ "damage": 5 }));
    let mut play =
        with(draft, "lamp", [-4.0, 0.0, 0.0], json!({ "refuge": { "radius": 1 } })).play();
    play.hold("left", Ticks(170)).run_to(600);
    for event in ["refuge.reached", "actor.defeated", "actor.returned"] {
        assert_eq!(play.events(event).len(), 1, "{event}");
    }
    assert!((play.pos("hero").x + 3.0).abs() < 0.1 && hp(&play, "hero") == 3.0);
}

#[test]
fn with_the_assist_health_never_falls_below_one() {
    let mut play = with_imp([1.0, 0.0, 0.0], json!({ "damage": 5, "knockBack": 0 })).play();
    (0..300).for_each(|_| _ = play.step(Input::default().aided_by(ASSIST)));
    assert!(play.events("actor.hit").len() > 1 && play.events("actor.defeated").is_empty());
    assert_eq!(hp(&play, "hero"), 1.0);
}

#[test]
fn health_is_left_lying_until_it_is_needed_and_never_overfills() {
    let draft =
        with(armed(), "bun", [0.5, 0.0, 0.0], json!({ "loot": { "prop": "hp", "amount": 5 } }));
    let play = draft.at_tick(20, json!([set("player.hp", "1")])).after(30);
    assert_eq!(play.events("loot."), ["21 loot.taken bun arch.bun @bun"]);
    assert!(play.entity("bun").is_none() && hp(&play, "hero") == 3.0);
}

#[test]
fn loot_and_drops_are_checked() {
    let odd = json!({ "loot": { "prop": "hpp" }, "fighter": { "drops": { "arch": "arch.none" } } });
    let codes = armed().arch("odd", odd).codes();
    assert!(codes.len() == 2 && codes.contains(&"prop.unknown"), "{codes:?}");
}

#[test]
fn blows_and_dodges_wait_for_a_cutscene_and_then_go_on_as_if_there_had_been_none() {
    let pause = json!({ "cutscene": true, "steps": [{ "id": "hold", "wait": { "ticks": 50 } }] });
    for action in ["attack", "jump"] {
        let draft = with_imp([0.0, 0.0, 1.5], json!({ "lunge": 1 }));
        let mut plain = draft.play();
        let mut broken =
            draft.timeline("pause", pause.clone()).at_tick(8, json!([start("tl.pause")])).play();
        let scene = |play: &Play| ["hero", "imp"].map(|id| play.entity(id).cloned());
        let before = scene(broken.press_at(5, action).run_to(8));
        assert_eq!(scene(broken.hold("right attack", Ticks(40))), before);
        assert_eq!(scene(broken.run_to(251)), scene(plain.press_at(5, action).run_to(200)));
    }
}

#[test]
fn a_fight_saved_on_any_tick_goes_on_exactly() {
    let mut play = with_imp([2.0, 0.0, 1.0], json!({ "lunge": 1.5 })).play();
    let mut twin = play.clone();
    let presses = ["up", "jump", "right", "down", "attack", "left", "cancel"];
    for tick in 0..700 {
        let held = presses[tick / 13 % presses.len()];
        twin = twin.reloaded();
        assert_eq!(twin.hold(held, Ticks(1)).hash(), play.hold(held, Ticks(1)).hash());
    }
    assert!(!play.events("actor.hit").is_empty());
}

#[test]
fn a_foes_wind_up_outlines_the_ground_that_it_will_hurt() {
    let draft = with_imp([4.0, 0.0, 0.0], json!({ "thrown": true, "reach": 1, "range": 5 }));
    let mut app = App::new(draft.after(10).sim, <_>::default());
    let frame = app.draw(UVec2::new(160, 90));
    let instances = frame.meshes.batches().flat_map(|batch| batch.instances());
    let on_rim = instances.filter(|mark| (mark.transform.translation.length() - 1.0).abs() < 0.05);
    assert!(on_rim.count() > 12);
}

#[test]
fn a_light_step_is_seen_to_ease_and_a_skip_leaves_it_right() {
    let steps = json!([
        { "id": "day", "wait": { "ticks": 10 } },
        { "id": "dusk", "light": { "to": { "sunStrength": 0.2 }, "secs": 1 } },
    ]);
    let draft = yard().opening(steps);
    let mut app = App::new(draft.after(1).sim, <_>::default());
    let mut strength_after = |ticks| {
        (0..ticks).for_each(|_| app.step(Input::default()).unwrap());
        app.draw(UVec2::new(160, 90)).atmosphere.sun_strength
    };
    assert!((0.3..1.1).contains(&strength_after(40)) && strength_after(40) == 0.2);
    let skipped = draft.play().press_at(3, "confirm").reloaded();
    let mut app = App::new(skipped.sim, <_>::default());
    assert_eq!(app.draw(UVec2::new(160, 90)).atmosphere.sun_strength, 0.2);
}

#[test]
fn a_warning_is_drawn_in_few_pieces_however_long_the_foes_facing_is() {
    let mut sim = with_imp([0.0, 0.0, 1.0], json!({ "lunge": 1 })).after(10).sim;
    let pieces = |sim: &gw_sim::Sim| -> usize {
        let mut app = App::new(sim.clone(), <_>::default());
        app.draw((64, 36)).meshes.batches().map(|batch| batch.instances().len()).sum()
    };
    let usual = pieces(&sim);
    let stretched = sim.step_after(Input::default(), |_, state| {
        state.entities_mut().get_mut(&"imp".into()).unwrap().facing *= 1e5;
    });
    assert!(stretched.is_ok() && (usual + 1..10_000).contains(&pieces(&sim)));
}

#[test]
fn a_player_who_is_no_fighter_reaches_a_refuge_too() {
    let mut play = with(yard(), "lamp", [4.0, 0.0, 0.0], json!({ "refuge": {} })).play();
    assert_eq!(play.hold("right", Ticks(60)).events("refuge.reached").len(), 1);
}
