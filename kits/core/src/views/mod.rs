//! What every game shows, whatever its other kits: its entities, its light, its lines and its tune.

mod above;
pub(crate) mod access;
mod acted;
pub(crate) mod acting;
mod animator;
mod clip_names;
mod clip_set;
mod collision;
pub(crate) mod cores;
pub(crate) mod credits;
mod curtain;
mod default_camera;
mod figure;
mod figures;
mod fit;
mod follower;
mod follower_2d;
mod fonts;
mod indoors;
pub(crate) mod items;
mod lamps;
mod lighting;
pub(crate) mod lines;
mod look;
mod murmur;
mod placeholder;
mod portraits;
pub(crate) mod screen;
pub(crate) mod shine;
mod shot;
mod shots;
mod skip_hint;
mod soundscape;
mod soundtrack;
mod thorough;
mod tracers;
mod viewpoint;
mod voices;
mod walks;

use gw_frame::{RegisterReports, RegisterSettings, RegisterViews, Report, Sight, report_vector};
use gw_sim::{Registry, Value};
use serde_json::json;

pub use acted::{Acted, RegisterActing};
pub use animator::Animator;
pub use follower::Follower;
pub use follower_2d::{Follower2d, Framing2d};
pub use look::{AnimationState, Appearance};
pub use placeholder::{placeholder_ladder, placeholder_tint};
pub use shot::{Shot, ShotResolver};
pub use shots::{ActionLine, ShotFacts, SubjectFacts};
pub use thorough::Thorough;
pub use viewpoint::Viewpoint;
pub use walks::check_walks;

use crate::story::camera::CameraTrack;
use crate::story::speech::Speech;
use crate::story::timeline::Staging;
use crate::story::timer::running_timers;
use crate::world::control::has_control;
use crate::world::scene::Scene;

pub(crate) fn register(kit: &mut Registry) {
    kit.block::<look::Appearance>("look");
    kit.block::<lighting::Light>("light");
    kit.block::<lighting::LightVariants>("lightVariants");
    kit.block::<lamps::Fixtures>("lights");
    kit.block::<soundtrack::Music>("music");
    kit.block::<soundscape::SceneAmbience>("ambience");
    kit.block::<soundscape::EntityAmbience>("ambience");
    kit.index(soundtrack::StepSounds::index);
    kit.block::<portraits::Portraits>("portraits");
    kit.index(portraits::Heads::index);
    kit.block::<murmur::Murmur>("murmur");
    kit.block::<viewpoint::StatedViewpoint>("viewpoint");
    kit.block::<above::TopView>("topView");
    kit.index(viewpoint::Viewpoints::index);
    kit.block::<fonts::Fonts>("fonts");
    kit.view(fonts::UiFonts::default);
    kit.view(default_camera::DefaultCamera::default);
    kit.view(lighting::Lighting::default);
    kit.view(soundtrack::Soundtrack::default);
    kit.view(above::TopCamera::default);
    kit.view(shots::ShotCamera::default);
    kit.view(placeholder::Floor::default);
    kit.view(indoors::Cutaway::default);
    kit.view(figures::Figures::default);
    kit.setting(collision::SHOWS_COLLISION);
    kit.view(collision::CollisionView::default);
    kit.view(lamps::Lamps::default);
    kit.view(soundscape::Soundscape::default);
    kit.view(tracers::Tracers::default);
    kit.view(curtain::Curtain::default);
    kit.view(skip_hint::SkipHint::default);
    acting::register(kit);
    kit.check_texts(fonts::check_letters);
    kit.check(portraits::check_moods);
    kit.check_texts(voices::find);
    kit.check(crate::story::speaker::list_names);
    kit.check_texts(crate::story::speaker::check_strangers);
    kit.check_texts(fit::check);
    kit.check_texts(fonts::check_translated_letters);
    kit.words(&["Hold to skip"]);
    kit.place(|game, state| Some(Scene::present(game, state)?.name(game, state)));
    kit.report(report);
}

fn report(sight: &Sight<'_>, report: &mut Report) {
    let staging = Staging::of(sight.state);
    report.insert("control".into(), has_control(sight.state).into());
    report.insert(
        "look".into(),
        json!(staging.look().map(|(_, point)| report_vector(point.to_array()))),
    );
    if let Some(plan) = CameraTrack::latest(sight.state).map(|setup| &setup.plan)
        && let Some(size) = plan.size
    {
        let [at, with] = plan.ids();
        report.insert("shot".into(), json!({ "size": size, "at": at, "with": with }));
    }
    // Nothing shakes until a kit says that it does.
    report.insert("shake".into(), 0.into());
    let shown = |text: &gw_sim::FilledText| sight.read(text).as_str().to_owned();
    let speech = Speech::of(sight.game, sight.state);
    let others = speech.iter().flat_map(|speech| speech.others(sight.state));
    let others: Vec<_> = others.map(|other| shown(&other.line)).collect();
    let (text, answers) = speech.map(|speech| (shown(&speech.line), speech.answers)).unzip();
    report.insert("message".into(), json!(text));
    report.extend((!others.is_empty()).then(|| ("otherLines".into(), others.into())));
    if let Some(answers) = answers.flatten() {
        let texts = Vec::from_iter(answers.lines.iter().map(shown));
        let mut choices = json!({ "texts": texts, "selected": answers.selected });
        let disabled = answers.disabled.iter().filter_map(|it| {
            Some(json!({ "text": shown(&it.text), "reason": shown(it.reason.as_ref()?) }))
        });
        if let disabled @ [_, ..] = &Vec::from_iter(disabled)[..] {
            choices["disabled"] = disabled.into();
        }
        report.insert("choices".into(), choices);
    }
    let timers = running_timers(sight.state).map(|(name, secs)| (name, json!(Value::Number(secs))));
    let timers: Report = timers.collect();
    report.extend((!timers.is_empty()).then(|| ("timers".into(), timers.into())));
    for (key, fraction) in [("fade", staging.fade().0), ("letterbox", staging.letterbox())] {
        report.extend((fraction > 0.0).then(|| (key.into(), report_vector([fraction])[0].take())));
    }
}
