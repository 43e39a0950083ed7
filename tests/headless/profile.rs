//! Profiles, by a clock that only a test's own kit moves.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use gw_app::{App, AppHooks, Profile, ProfilePanel};
use gw_frame::{Audio, Frame, Layer, Moment, RegisterViews, Sight, View};
use gw_harness::player::{Player, SCREEN};
use gw_harness::*;
use gw_sim::{Game, Kit, Profiler, Registry, Span, Stage, State, Timing};

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static TOLD: RefCell<String> = const { RefCell::new(String::new()) };
}

fn spend(millis: u64) {
    NOW.set(NOW.get() + Duration::from_millis(millis));
}

fn profiler() -> Profiler {
    Profiler::start(|| NOW.get())
}

/// `slow()` takes a millisecond, and never holds.
struct Slow;

impl Kit for Slow {
    const ID: &str = "kit.slow";

    fn register(kit: &mut Registry) {
        kit.system(Stage::Play, dawdle);
        kit.system(Stage::Play, |_, _| spend(3));
        kit.view(|| Mirage);
        kit.predicate("slow", |_| {
            spend(1);
            false
        });
    }
}

fn dawdle(_: &Game, _: &mut State) {
    spend(2);
}

#[derive(Clone)]
struct Mirage;

impl View for Mirage {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {
        spend(1);
    }

    fn draw(&mut self, _: &Sight<'_>, _: Moment, _: &mut Frame) {
        spend(3);
    }
}

/// A frame of one tick takes 20 ms.
fn slow_yard() -> Draft {
    let slow = |times| vec!["slow()"; times].join(" or ");
    let states = json!({ "calm": { "transitions": [{ "where": slow(3), "to": "calm" }] } });
    let machine = json!({ "initial": "calm", "states": states });
    let rule = |id, condition| json!({ "id": id, "on": "tick", "where": condition, "do": [add("var.n", 1)] });
    yard()
        .kit::<Slow>()
        .rule(rule("quick", "true".into()))
        .rule(rule("heavy", slow(6)))
        .document("machines/mood.machine.json", "StateMachine", "sm.mood", machine)
        .edit("archetypes/folk.arch.json", |folk| folk["machine"] = "sm.mood".into())
        .steps(json!([{ "id": "wait", "until": { "cond": slow(2) } }]))
}

/// The game a few ticks in, where every tick is like the last.
fn player() -> Player {
    Player::of(slow_yard().after(5))
}

/// Plays frames of one tick each as a window does, and gives the last one's text.
fn show(panel: &mut ProfilePanel<'_>, app: &mut App, frames: u32) -> String {
    let mut text = String::new();
    for _ in 0..frames {
        panel.update(app);
        app.advance(Duration::from_nanos(16_666_667), |app, input| panel.step(app, input)).unwrap();
        let frame = app.draw_with(SCREEN, |sight, ui| panel.draw(sight, ui));
        text = Vec::from_iter(frame.ui.texts()).join(" ");
        panel.shown();
    }
    text
}

fn tell(profile: &Profile) {
    TOLD.set(profile.to_string());
}

#[test]
fn a_slow_rule_machine_timeline_system_and_view_are_each_named_with_their_time() {
    let (mut app, mut hooks) = (player().app, ());
    let mut panel = ProfilePanel::new(&mut hooks, profiler(), tell);
    show(&mut panel, &mut app, 10);
    panel.end(&mut app);
    let expected = " mean ms  worst ms  50 frames a second
   20.00     20.00  frame
   16.00     16.00    simulation
    6.00      6.00      core::story::rules::step
    6.00      6.00        rules.main/heavy
    3.00      3.00      kit.slow
    3.00      3.00      core::story::machine::step
    3.00      3.00        sm.mood
    2.00      2.00      headless::profile::dawdle
    2.00      2.00      core::story::timeline::runner::step
    2.00      2.00        tl.main
    4.00      4.00    views
    4.00      4.00      Mirage";
    assert_eq!(TOLD.take(), expected);
}

#[test]
fn a_game_that_is_profiled_plays_as_one_that_is_not() {
    let plain = player().wait(30).play().hash();
    let mut profiler = profiler();
    assert_eq!(player().wait(30).play().hash(), plain);
    assert!(profiler.end_frame().parts.contains_key("simulation"));
}

#[test]
fn the_panel_shows_the_last_second_and_a_pause_holds_it_and_counts_for_nothing() {
    let (mut player, mut hooks) = (player(), ());
    let mut panel = ProfilePanel::new(&mut hooks, profiler(), tell);
    assert!(show(&mut panel, &mut player.app, 10).contains("No frames yet"));
    spend(100);
    assert!(show(&mut panel, &mut player.app, 40).contains("frame 22.22 120.00"));
    let calm = "frame 20.00 20.00 simulation 16.00 16.00";
    assert!(show(&mut panel, &mut player.app, 50).contains(calm));

    player.tap("Escape").wait(60);
    for _ in 0..5 {
        spend(60_000);
        assert!(show(&mut panel, &mut player.app, 1).contains(calm));
    }
    show(&mut panel, &mut player.tap("Escape").app, 5);
    panel.end(&mut player.app);
    assert!(TOLD.take().contains(" 120.00  frame"));
}

#[test]
fn among_many_parts_one_that_is_slow_only_once_is_still_listed() {
    let (mut profiler, mut profile) = (profiler(), Profile::default());
    let work = |name: &str, millis| {
        let _span = Span::enter(|| name);
        spend(millis);
    };
    for frame in 0..100 {
        (0..100).for_each(|part| work(&format!("steady {part}"), 1));
        work("spike", if frame == 50 { 40 } else { 0 });
        profile.include(&profiler.end_frame());
    }
    let table = profile.to_string();
    assert!(table.ends_with("0.40     40.00    spike") && table.lines().count() < 50, "{table}");
}

#[test]
fn a_span_is_not_asked_its_name_unless_a_profiler_runs() {
    let unasked = || drop(Span::enter(|| panic!("it was asked")));
    unasked();
    let profiler = profiler();
    assert!(Profiler::is_running());
    drop(profiler);
    unasked();
    assert!(!Profiler::is_running());
}

#[test]
fn a_span_that_outlasts_its_frame_counts_in_the_one_that_it_ends_in() {
    let mut profiler = profiler();
    let span = Span::enter(|| "long");
    spend(1);
    assert!(profiler.end_frame().parts.is_empty());
    spend(2);
    drop(span);
    let Timing { parts, .. } = profiler.end_frame();
    assert_eq!(parts["long"].total, Duration::from_millis(3));
}
