//! Styles, and the shake that they share with Timelines.

use glam::{IVec2, UVec2, Vec2, Vec3};
use gw_app::App;
use gw_frame::{Color, Cue, Report, Setting, Settings, UiLayout};
use gw_render::Renderer;
use gw_sim::{Input, InputAction};
use image::RgbaImage;

use crate::harness::*;

const SIZE: UVec2 = UVec2::new(640, 360);

fn styled(draft: Draft, name: &str, fields: Json) -> Draft {
    let sound = std::fs::read(in_workspace("assets/files/sounds/step1.wav")).unwrap();
    let draft = draft.file("a.wav", sound.clone()).file("b.wav", sound);
    draft.document(&format!("styles/{name}.style.json"), "Style", &format!("style.{name}"), fields)
}

/// The yard, with a Style that answers a `ping` on tick 5.
fn pinged(mut style: Json) -> Draft {
    style["on"] = "ping".into();
    styled(yard().at_tick(5, json!([emit("ping")])), "ping", style)
}

fn shaking(strength: f64) -> Json {
    json!([{ "id": "quake", "camera": { "shake": strength, "secs": 1 } }])
}

fn run_to(app: &mut App, tick: u64) -> &mut App {
    while app.sim().state().tick().0 < tick {
        app.step(Input::default()).unwrap();
    }
    app
}

fn seen_with(draft: &Draft, screen_shake: &str, tick: u64) -> App {
    let (sim, mut settings) = (draft.play().sim, Settings::default());
    settings.set(sim.game(), "screen_shake", screen_shake).unwrap();
    let mut app = App::new(sim, settings);
    run_to(&mut app, tick);
    app
}

fn seen(draft: &Draft, tick: u64) -> App {
    seen_with(draft, "1", tick)
}

fn reported_shake(app: &App) -> f64 {
    let mut report = Report::new();
    app.sight().add_to_report(&mut report);
    report["shake"].as_f64().unwrap()
}

fn cues(app: &mut App) -> Vec<Cue> {
    std::mem::take(&mut app.audio().cues)
}

fn laid_out(app: &mut App) -> UiLayout {
    let mut layout = UiLayout::default();
    layout.arrange(&app.draw(SIZE).ui, SIZE);
    layout
}

#[test]
fn a_styles_shake_decays_and_the_strongest_of_all_wins() {
    let blast = pinged(json!({ "shake": { "strength": 1, "secs": 0.5 } }));
    let tremor = json!({ "on": "ping", "shake": { "strength": 0.2, "secs": 0.5 } });
    let mut app = seen(&styled(blast, "tremor", tremor).steps(shaking(0.1)), 0);
    for (tick, strength) in [(4, 0.1), (5, 1.0), (20, 0.25), (30, 0.1), (61, 0.0)] {
        let reported = reported_shake(run_to(&mut app, tick));
        assert!((reported - strength * 0.04).abs() < 1e-12, "{reported} on tick {tick}");
        assert!((f64::from(app.draw(SIZE).shake.length()) - reported).abs() < 1e-6);
    }
}

#[test]
fn gw_run_reports_the_shake_that_views_apply() {
    let draft = pinged(json!({ "shake": { "strength": 1, "secs": 0.5 } }));
    let game = draft.on_disk();
    for (setting, shake) in [("1", 0.01), ("0.5", 0.005), ("0", 0.0)] {
        let report =
            gw(&game, &format!("run . --ticks 20 --quiet --set screen_shake={setting}")).report();
        assert_eq!(report["shake"].as_f64(), Some(shake));
        assert_eq!(reported_shake(&seen_with(&draft, setting, 20)), shake);
    }
}

/// How far right and up `moved` lies from `still`, in pixels.
fn shift(still: &RgbaImage, moved: &RgbaImage) -> Vec2 {
    const MAX: i32 = 24;
    let grid = |from: IVec2, to: IVec2| {
        (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| IVec2::new(x, y)))
    };
    let green = |image: &RgbaImage, at: IVec2| image[(at.x as u32, at.y as u32)][1];
    let middle = SIZE.as_ivec2() / 2;
    let unlikeness = |by: &IVec2| -> u32 {
        grid(middle - 50, middle + 50)
            .map(|at| u32::from(green(still, at).abs_diff(green(moved, at + *by))))
            .sum()
    };
    grid(IVec2::splat(-MAX), IVec2::splat(MAX)).min_by_key(unlikeness).unwrap().as_vec2()
        * Vec2::new(1.0, -1.0)
}

#[test]
fn the_option_scales_how_far_the_picture_moves_and_never_the_hash() {
    let mut renderer = Renderer::offscreen(None).unwrap();
    let mut picture = |app: &mut App| renderer.capture(app.draw(SIZE), SIZE).unwrap();
    let still = picture(&mut seen(&yard(), 5));
    for draft in [pinged(json!({ "shake": { "strength": 1.25 } })), yard().steps(shaking(1.25))] {
        let mut apps = ["0", "0.5", "1"].map(|setting| seen_with(&draft, setting, 5));
        let [none, half, full] = apps.each_mut().map(&mut picture);
        assert!(none == still, "at 0 the picture moved");
        let [half, full] = [half, full].map(|moved| shift(&still, &moved));
        assert!((full.length() - 1.25 * 0.04 * SIZE.y as f32).abs() <= 1.0, "{full}");
        assert!(half.abs_diff_eq(full / 2.0, 0.75), "{half} is not half of {full}");
        let hashes = apps.map(|app| app.sim().snapshot().unwrap().hash());
        assert_eq!(hashes, [draft.after(5).hash(); 3]);
    }
}

#[test]
fn the_option_is_offered_exactly_when_something_shakes() {
    let is_offered = |draft: Draft| {
        Setting::offered(draft.play().sim.game()).any(|setting| setting.name == "screen_shake")
    };
    assert!(is_offered(yard().steps(shaking(0.5))));
    assert!(is_offered(pinged(json!({ "shake": {} }))));
    assert!(!is_offered(yard()));
    assert!(!is_offered(yard().steps(shaking(0.0))));
    assert!(!is_offered(pinged(json!({ "flash": {} }))));
    assert!(!is_offered(pinged(json!({ "shake": { "strength": 0 } }))));
    assert!(!is_offered(pinged(json!({ "shake": { "secs": 0 } }))));
}

#[test]
fn no_style_changes_the_hash() {
    let all = json!({
        "at": "hero", "shake": {}, "flash": {}, "particles": {}, "rumble": {},
        "number": { "value": 3 }, "sound": { "files": ["a.wav"] },
    });
    let plain = yard().at_tick(5, json!([emit("ping")]));
    assert_eq!(seen(&pinged(all), 8).sim().snapshot().unwrap().hash(), plain.after(8).hash());
}

#[test]
fn a_flash_covers_the_picture_and_dies_away() {
    let mut app =
        seen(&pinged(json!({ "flash": { "color": "#FF0000", "strength": 0.5, "secs": 0.5 } })), 0);
    let washes = [4, 5, 20, 35].map(|tick| {
        let layout = laid_out(run_to(&mut app, tick));
        layout.panels().first().map(|panel| (panel.rect.size(), panel.fill[0]))
    });
    let red = |alpha| Some((SIZE.as_vec2(), Color::hex(0xFF0000).with_alpha(alpha)));
    assert_eq!(washes, [None, red(0.5), red(0.125), None]);
}

#[test]
fn particles_fly_out_alike_every_time_and_die() {
    let particles =
        json!({ "count": 20, "speed": [3, 0, 0], "gravity": 4, "glow": true, "secs": 1 });
    let draft = pinged(json!({ "at": "shrine", "offset": [0, 2, 0], "particles": particles }));
    let motes = |tick| seen(&draft, tick).draw(SIZE).motes.clone();
    let (origin, flying) = (Vec3::new(-20.0, 2.0, 8.0), motes(19));
    assert_eq!([motes(4).len(), flying.len(), motes(65).len()], [0, 20, 0]);
    assert_eq!(flying, motes(19));
    for mote in &flying {
        assert!(mote.additive && (mote.position.x - origin.x).abs() < 0.75);
        assert_near(mote.position.with_x(origin.x), origin - Vec3::Y * 0.125);
    }
    let to_the_left = flying.iter().filter(|mote| mote.position.x < origin.x).count();
    assert!((3..=17).contains(&to_the_left), "{to_the_left}");
}

#[test]
fn an_effect_happens_where_its_self_was_despawned() {
    let draft = yard().at_tick(5, json!([{ "despawn": { "who": "maren" } }]));
    let style =
        json!({ "on": "entity.despawned", "particles": { "count": 1, "speed": [0, 0, 0] } });
    assert_near(
        seen(&styled(draft, "gone", style), 5).draw(SIZE).motes[0].position,
        [10.0, 0.0, 0.0],
    );
}

#[test]
fn a_number_rises_counts_up_and_fades() {
    let mut app = seen(
        &pinged(json!({ "at": "hero", "number": { "value": "tune.price * 10", "prefix": "+" } })),
        0,
    );
    let [first, middle, top, fading, gone] = [5, 14, 35, 55, 60].map(|tick| {
        let text = laid_out(run_to(&mut app, tick))
            .texts()
            .last()
            .map(|text| (text.rect.min.y, text.color.a));
        app.draw(SIZE).ui.texts().next().map(String::from).zip(text)
    });
    assert_eq!(gone, None);
    let stages = [first, middle, top, fading].map(Option::unwrap);
    assert_eq!(stages.each_ref().map(|(words, _)| words.as_str()), ["+1", "+35", "+70", "+70"]);
    let [first, middle, top, fading] = stages.map(|(_, look)| look);
    assert!(first.0 > middle.0 && middle.0 > top.0, "{first:?} {middle:?} {top:?}");
    assert!(top.1 == 1.0 && fading.1 < 0.6, "{top:?} {fading:?}");
}

#[test]
fn live_particles_and_numbers_keep_to_their_limits() {
    let style = json!({ "on": "tick", "at": "hero", "particles": { "count": 512, "secs": 60 }, "number": { "value": 1 } });
    let mut app = seen(&styled(styled(yard(), "one", style.clone()), "two", style), 50);
    let frame = app.draw(SIZE);
    assert_eq!((frame.motes.len(), frame.ui.texts().count()), (4096, 64));
}

#[test]
fn sounds_take_turns_vary_in_pitch_and_come_from_their_side() {
    let style = json!({ "on": "tick", "where": "game.tick % 2 == 0", "at": "maren", "sound": { "files": ["a.wav", "b.wav"] } });
    let cues = cues(&mut seen(&styled(yard(), "steps", style), 6));
    assert_eq!(
        cues.iter().map(|cue| cue.sound.name().as_str()).collect::<Vec<_>>(),
        ["a.wav", "b.wav", "a.wav"]
    );
    assert!(
        cues.iter()
            .all(|cue| (cue.pitch - 1.0).abs() <= 0.05 && cue.pan > 0.5 && cue.volume == 1.0)
    );
    assert_ne!(cues[0].pitch, cues[2].pitch);
}

#[test]
fn a_style_sounds_once_a_tick_and_not_from_far_away() {
    let sound = json!({ "files": ["a.wav"] });
    let twice = pinged(json!({ "sound": sound })).at_tick(5, json!([emit("ping")]));
    assert_eq!(cues(&mut seen(&twice, 5)).len(), 1);
    assert_eq!(cues(&mut seen(&pinged(json!({ "at": [50, 0, 0], "sound": sound })), 5)).len(), 0);
}

#[test]
fn a_rumble_reaches_the_pad() {
    let mut app = seen(&pinged(json!({ "rumble": { "strength": 0.75, "secs": 0.5 } })), 5);
    let rumble = app.audio().rumble.unwrap();
    assert_eq!((rumble.strength, rumble.length), (0.75, Ticks(30)));
}

#[test]
fn a_skip_sets_off_nothing_on_its_way() {
    let mut draft = yard().steps(json!([wait("before", 9), wait("beside", 60)])).opening(
        json!([wait("first", 30), wait("boom", 30), { "id": "ring", "do": [emit("ping")] }]),
    );
    let hearers = [
        ("timeline.step", "event.step == 'beside'"),
        ("timeline.step", "event.step == 'boom'"),
        ("ping", "true"),
        ("timeline.done", "event.id == 'tl.opening'"),
    ];
    for (pitch, (on, condition)) in (1..).zip(hearers) {
        let sound = json!({ "files": ["a.wav"], "pitch": pitch, "vary": 0 });
        draft = styled(
            draft,
            &format!("s{pitch}"),
            json!({ "on": on, "where": condition, "sound": sound }),
        );
    }
    let heard = |app: &mut App| cues(app).iter().map(|cue| cue.pitch).collect::<Vec<_>>();
    assert_eq!(heard(&mut seen(&draft, 90)), [1.0, 2.0, 3.0, 4.0]);
    let mut skipped = seen(&draft, 9);
    skipped.step(Input::default().holding(InputAction::CONFIRM)).unwrap();
    assert_eq!(heard(&mut skipped), [0.0; 0]);
}

#[test]
fn a_skip_hushes_the_steps_of_a_called_timeline_too() {
    let steps = json!([{ "id": "first", "wait": { "ticks": 30 } }, { "id": "boom", "wait": { "ticks": 30 } }]);
    let draft = yard()
        .timeline("inner", json!({ "steps": steps }))
        .opening(json!([{ "id": "call", "call": { "id": "tl.inner" } }]));
    let style = json!({ "on": "timeline.step", "where": "event.step == 'boom'", "shake": {} });
    let draft = styled(draft, "boom", style);
    assert!(reported_shake(&seen(&draft, 31)) > 0.0);
    let mut skipped = seen(&draft, 9);
    skipped.step(Input::default().holding(InputAction::CONFIRM)).unwrap();
    assert!(gw_core::has_control(skipped.sim().state()));
    assert_eq!(reported_shake(&skipped), 0.0);
}

#[test]
fn each_slip_in_a_style_has_its_finding() {
    let cases = [
        (json!({ "shkae": {} }), "field.unknown"),
        (json!({ "at": "marren", "flash": {} }), "name.unknown"),
        (json!({ "where": "event.times > 1", "flash": {} }), "event.field"),
        (json!({ "shake": { "secs": -1 } }), "value.range"),
        (json!({ "particles": { "count": 513 } }), "value.range"),
        (json!({ "particles": { "colors": [] } }), "value.length"),
        (json!({ "number": { "value": "var.word" } }), "type.mismatch"),
        (json!({ "sound": { "files": ["c.wav"] } }), "asset.missing"),
    ];
    for (style, code) in cases {
        assert_eq!(pinged(style.clone()).codes(), [code], "{style}");
    }
    assert_eq!(
        styled(yard(), "lost", json!({ "on": "pnig", "flash": {} })).codes(),
        ["event.unknown"]
    );
}
