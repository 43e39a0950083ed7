//! Screens, and text with values.

use glam::{UVec2, Vec2};
use gw_app::{App, Button, Event, Key, PadId};
use gw_frame::{Color, Report, Settings, Ui, UiLayout};
use gw_sim::{Input, InputAction};

use gw_harness::*;

const SIZE: UVec2 = UVec2::new(1280, 720);
const FADE_TICKS: u32 = 12;

fn with_screen(draft: Draft, fields: Json) -> Draft {
    let sprite = |name| std::fs::read(in_workspace("assets/files/sprites").join(name)).unwrap();
    let draft =
        draft.file("icons.png", sprite("icons.png")).file("icons.json", sprite("icons.json"));
    draft.document("screens/hud.screen.json", "Screen", "screen.hud", fields)
}

fn showing(elements: Json) -> Draft {
    with_screen(yard(), json!({ "elements": elements }))
}

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.step(Input::default()).unwrap());
}

/// The game once its Screens have faded in.
fn seen(draft: &Draft) -> App {
    let mut app = App::new(draft.play().sim, Settings::default());
    run(&mut app, FADE_TICKS);
    app
}

fn texts(app: &mut App) -> Vec<String> {
    app.draw(SIZE).ui.texts().map(String::from).collect()
}

fn arranged(ui: &Ui) -> UiLayout {
    let mut layout = UiLayout::default();
    layout.arrange(ui, SIZE);
    layout
}

fn laid_out(app: &mut App) -> UiLayout {
    arranged(&app.draw(SIZE).ui)
}

/// Each finding's code, and what it underlines.
fn faults(draft: &Draft) -> Vec<(&'static str, String)> {
    let underlined = |finding: &gw_sim::Finding| {
        let shown = finding.render(false);
        let lines: Vec<_> = shown.lines().collect();
        let row = lines.iter().position(|line| line.contains('^')).unwrap();
        lines[row - 1][lines[row].find('^').unwrap()..=lines[row].rfind('^').unwrap()].to_owned()
    };
    draft.findings().iter().map(|finding| (finding.code, underlined(finding))).collect()
}

#[test]
fn text_shows_values_as_people_write_them() {
    let cases = [
        ("{player.hp} of {tune.price}", "3 of 7"),
        ("{0.1 + 0.2} {2 / 3} {0 - 0.001} {-1.5}", "0.3 0.67 0 -1.5"),
        ("{{{player.id}}} {var.flag} {'}'}", "{hero} false }"),
        ("é[{1 / var.n}{self.hp}]", "é[]"),
    ];
    let elements = cases.map(|(text, _)| json!({ "text": text }));
    assert_eq!(texts(&mut seen(&showing(json!(elements)))), cases.map(|(_, shown)| shown));
}

#[test]
fn a_fault_in_a_text_is_underlined_where_it_is() {
    let draft = showing(json!([{ "text": "You have {1 + var.nn} } and {var.n" }]));
    let expected = [("var.unknown", "var.nn"), ("template.brace", "}"), ("template.brace", "{")];
    assert_eq!(faults(&draft), expected.map(|(code, part)| (code, part.to_owned())));
    assert_eq!(showing(json!([{ "text": "{1}".repeat(700) }])).codes(), ["limit.template"]);
}

#[test]
fn each_slip_in_a_screen_has_its_finding() {
    let bar = json!({ "value": 1, "max": 2 });
    let cases = [
        (json!({ "id": "a", "row": [{ "id": "a", "text": "x" }] }), "screen.duplicate-element"),
        (json!({ "prompt": ["jump", "jmup"] }), "action.unknown"),
        (json!({ "prompt": 3 }), "type.mismatch"),
        (json!({ "icon": { "sheet": "icons.png", "clip": "hart" } }), "clip.unknown"),
        (json!({ "icon": { "sheet": "ikons.png" } }), "asset.missing"),
        (json!({ "bar": { "value": "var.word", "max": 2 } }), "type.mismatch"),
        (json!({ "bar": bar, "row": [] }), "field.conflict"),
        (json!({ "id": "bare" }), "field.missing"),
        (json!({ "txet": "x" }), "field.unknown"),
        (json!({ "text": "x", "size": 0 }), "value.range"),
    ];
    for (element, code) in cases {
        assert_eq!(showing(json!([element])).codes(), [code], "{element}");
    }
    assert_eq!(faults(&showing(json!([{ "prompt": ["jump", "jmup"] }])))[0].1, "\"jmup\"");
    let astray = with_screen(yard(), json!({ "anchor": "middle", "elements": [] }));
    assert_eq!(astray.codes(), ["value.unknown"]);
}

#[test]
fn a_screen_fades_in_and_out_with_its_when() {
    let screen = json!({ "when": "game.tick <= 30", "elements": [{ "text": "x" }] });
    let mut app = App::new(with_screen(yard(), screen).play().sim, Settings::default());
    let mut opacity_after = |ticks| {
        run(&mut app, ticks);
        laid_out(&mut app).texts().last().map(|text| text.color.a)
    };
    let opacities = [0, 6, 24, 6, 6].map(&mut opacity_after);
    assert_eq!(opacities, [None, Some(0.5), Some(1.0), Some(0.5), None]);
}

#[test]
fn a_screen_is_not_on_the_title_and_is_simply_there_after_a_load() {
    let draft = showing(json!([{ "text": "HUD" }]));
    let mut app = App::new(draft.on_title().sim, Settings::default());
    run(&mut app, 30);
    assert!(!texts(&mut app).contains(&"HUD".into()));
    let mut loaded = App::new(draft.after(5).reloaded().sim, Settings::default());
    assert_eq!(laid_out(&mut loaded).texts().last().unwrap().color.a, 1.0);
}

#[test]
fn anchors_and_offsets_place_a_screen() {
    let corner = |anchor: &str, offset: [i32; 2]| {
        let screen = json!({ "anchor": anchor, "offset": offset, "elements": [{ "text": "x", "panel": true }] });
        laid_out(&mut seen(&with_screen(yard(), screen))).panels()[0].rect
    };
    assert_eq!(corner("topLeft", [0, 80]).min, Vec2::new(16.0, 96.0));
    assert_eq!(corner("bottomRight", [0, 0]).max, SIZE.as_vec2() - 16.0);
}

#[test]
fn rows_and_columns_nest_and_leave_out_what_is_not_shown() {
    let hidden = json!({ "id": "hidden", "text": "no", "when": "var.flag" });
    let column = json!({ "id": "column", "column": [{ "text": "b" }, hidden, { "text": "c" }] });
    let mut app = seen(&showing(
        json!([{ "id": "row", "align": "start", "row": [{ "text": "a" }, column] }]),
    ));
    assert_eq!(texts(&mut app), ["a", "b", "c"]);
    let layout = laid_out(&mut app);
    let corners: Vec<_> = layout
        .texts()
        .iter()
        .filter(|text| text.color.a == 1.0)
        .map(|text| text.rect.min)
        .collect();
    let [a, b, c] = corners[..] else { panic!("{corners:?}") };
    assert!(a.y == b.y && a.x < b.x && b.x == c.x && b.y < c.y, "{corners:?}");

    let mut report = Report::new();
    app.sight().add_to_report(&mut report);
    assert_eq!(report["screens"], json!({ "screen.hud": ["row", "column"] }));
}

#[test]
fn icons_show_a_count_out_of_a_maximum() {
    let fullness = |count: &str, max: Json| {
        let icon = json!({ "sheet": "icons.png", "clip": "heart", "empty": "heart_empty", "count": count, "max": max });
        let layout = laid_out(&mut seen(&showing(json!([{ "icon": icon }]))));
        layout
            .images()
            .iter()
            .map(|image| Some(image.cel) == image.sheet.cel("heart"))
            .collect::<Vec<_>>()
    };
    assert_eq!(fullness("player.hp - 1", json!(3)), [true, true, false]);
    assert_eq!(fullness("9", json!(2)), [true, true]);
    assert_eq!(fullness("-1", json!(1)), [false]);
    assert_eq!(fullness("1e18", json!(1e18)).len(), 64);
}

#[test]
fn a_bar_fills_by_its_share_and_no_further() {
    let filled = |value: &str, max: i32| {
        let bar = json!({ "value": value, "max": max, "width": 200, "color": "#FF0000" });
        let layout = laid_out(&mut seen(&showing(json!([{ "bar": bar }]))));
        let filling = layout.panels().iter().find(|panel| panel.fill[0] == Color::hex(0xFF0000));
        filling.map_or(0.0, |panel| panel.rect.size().x)
    };
    let widths = [
        filled("player.hp", 4),
        filled("9", 4),
        filled("-1", 4),
        filled("1", 0),
        filled("self.hp", 4),
    ];
    assert_eq!(widths, [150.0, 200.0, 0.0, 0.0, 0.0]);
}

#[test]
fn prompts_follow_the_device_last_used() {
    let elements = json!([
        { "prompt": ["up", "left", "down", "right"], "text": "Walk" },
        { "prompt": "skip", "text": "Skip" },
        { "prompt": "map", "text": "Map" },
    ]);
    let mut app = seen(&showing(elements).input(json!({ "map": ["key:KeyM"] })));
    let on_keys = ["W", "A", "S", "D", "Walk", "Enter", "Skip", "M", "Map"];
    assert_eq!(texts(&mut app), on_keys);
    app.handle(Event::ButtonDown(PadId(0), Button::named("North").unwrap()));
    assert_eq!(texts(&mut app), ["Stick", "Walk", "A", "Skip"]);
    app.handle(Event::KeyDown(Key::named("KeyQ").unwrap()));
    assert_eq!(texts(&mut app), on_keys);
}

#[test]
fn the_skip_prompt_is_the_games_own_skip_if_it_has_one() {
    let draft = showing(json!([{ "prompt": "skip" }])).input(json!({ "skip": ["key:Tab"] }));
    assert_eq!(texts(&mut seen(&draft)), ["Tab"]);
}

#[test]
fn can_use_holds_only_near_something_usable_and_with_control() {
    let hint = showing(json!([{ "text": "Talk", "when": "can_use()" }]));
    assert_eq!(texts(&mut seen(&hint)), [""; 0]);
    let near = hint.entity(json!({ "id": "smith", "arch": "arch.folk", "at": [1, 0, 0] }));
    assert_eq!(texts(&mut seen(&near)), ["Talk"]);
    let held = near.opening(json!([{ "id": "wait", "wait": { "secs": 1 } }]));
    assert_eq!(texts(&mut seen(&held)), [""; 0]);
}

#[test]
fn line_shown_holds_while_something_is_said() {
    let hint = showing(json!([{ "text": "Walk", "when": "not line_shown()" }]));
    let mut app =
        seen(&hint.steps(json!([{ "id": "hello", "say": { "text": "Hello", "secs": 1 } }])));
    assert!(!texts(&mut app).contains(&"Walk".into()));
    run(&mut app, 90);
    assert_eq!(texts(&mut app), ["Walk"]);
}

#[test]
fn a_screen_stands_over_what_is_within_reach_at_any_size_of_text() {
    let screen = json!({ "anchor": "usable", "height": 2, "elements": [{ "text": "{self.id}", "panel": true }] });
    let smith = json!({ "id": "smith", "arch": "arch.folk", "at": [1.5, 0, 0] });
    let mut app = seen(&with_screen(yard().entity(smith), screen));
    assert_eq!(texts(&mut app), ["smith"]);
    let mut frame = app.draw(SIZE).clone();
    let head = frame.project([1.5, 2.0, 0.0].into(), SIZE).unwrap();
    for zoom in [1.0, 1.5] {
        frame.ui.zoom(zoom);
        let rect = arranged(&frame.ui).panels()[0].rect;
        let foot = Vec2::new(rect.min.x.midpoint(rect.max.x), rect.max.y);
        assert!(foot.distance(head) < 1.5, "{foot} is not {head}");
    }
    (0..40).for_each(|_| app.step(Input::default().holding(InputAction::LEFT)).unwrap());
    assert_eq!(texts(&mut app), [""; 0]);
}

#[test]
fn thornwick_hints_at_the_skip_in_its_opening_and_at_walking_after_it() {
    let mut app = App::new(thornwick(gw_sim::Phase::Play).sim, Settings::default());
    let mut hints_after = |ticks| {
        run(&mut app, ticks);
        let texts = texts(&mut app);
        ["Skip", "Walk"].map(|hint| texts.contains(&hint.into()))
    };
    assert_eq!([60, 330].map(&mut hints_after), [[true, false], [false, true]]);
}
