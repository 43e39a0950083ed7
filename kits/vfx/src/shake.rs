//! The shake. The strongest wins, among Styles and Timelines alike.

use glam::Vec2;
use gw_core::{CameraStep, Staging, Timeline};
use gw_frame::{Audio, Frame, Layer, Moment, Report, Setting, SettingRange, Sight, Tween, View};
use gw_sim::{Game, Secs, Tick, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::answer::{Answer, answers};
use crate::pulse::Pulses;
use crate::style::Style;

/// How far a shake of 1 moves the picture, as a fraction of its height.
const BLAST: f64 = 0.04;

pub(crate) const SETTING: Setting =
    Setting::new("screen_shake", "Screen shake", SettingRange::Fraction(1.0))
        .in_group(gw_frame::SettingGroup::Access)
        .explained("How far the picture shakes. At 0% nothing does.")
        .offered_when(|game| a_timeline_shakes(game) || a_style_shakes(game));

/// A shake that dies away.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Shake {
    /// How hard it begins, where 1 is a blast.
    #[schemars(range(min = 0, max = 100))]
    strength: f64,
    /// How long it takes to die away.
    secs: Secs,
}

impl Default for Shake {
    fn default() -> Self {
        Self { strength: 0.3, secs: Secs(0.3) }
    }
}

fn a_timeline_shakes(game: &Game) -> bool {
    game.all::<Timeline>()
        .any(|(_, timeline)| timeline.steps_of::<CameraStep>().any(|step| step.shakes()))
}

fn a_style_shakes(game: &Game) -> bool {
    let mut shakes = game.all::<Style>().filter_map(|(_, style)| style.shake.as_ref());
    shakes.any(|shake| shake.strength > 0.0 && shake.secs.ticks().0 > 0)
}

/// The report where no Style shakes, which needs no view.
pub(crate) fn report(sight: &Sight<'_>, report: &mut Report) {
    Shaking::default().report(sight, report);
}

#[derive(Clone, Default)]
pub(crate) struct Shaking {
    pulses: Pulses<()>,
    /// The strongest Style's strength on the last tick.
    of_styles: f64,
    throw: Tween<Vec2>,
}

impl Shaking {
    /// How far the picture moves, as a fraction of its height, before the player's setting.
    fn amplitude(&self, sight: &Sight<'_>) -> f64 {
        Staging::of(sight.state).shake().max(self.of_styles) * BLAST
    }
}

/// Which way the picture is thrown on a tick. It swings mostly up and down, about eleven times a
/// second, and never quite repeats.
fn way(tick: Tick) -> Vec2 {
    let time = (tick.0 % 100_003) as f32;
    Vec2::new(0.7 * libm::sinf(time * 0.83 + 1.0), libm::cosf(time * 1.19)).normalize_or(Vec2::Y)
}

impl View for Shaking {
    const LAYER: Layer = Layer::Effects;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        let now = sight.state.view_tick();
        for Answer { id, style, .. } in answers(sight) {
            if let Some(shake) = &style.shake {
                self.pulses.begin(id, now, shake.secs, shake.strength, ());
            }
        }
        self.of_styles = self.pulses.strongest(now).map_or(0.0, |(strength, ())| strength);
        let amplitude = self.amplitude(sight) as f32;
        self.throw.push(if amplitude > 0.0 { way(now) * amplitude } else { Vec2::ZERO });
    }

    /// The setting is read here, so that a change in the pause menu shows at once.
    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        frame.shake = self.throw.at(moment) * sight.settings.fraction(&SETTING) as f32;
    }

    fn is_reported(game: &Game) -> bool {
        a_style_shakes(game)
    }

    fn report(&self, sight: &Sight<'_>, report: &mut Report) {
        let amplitude = Value::Number(self.amplitude(sight) * sight.settings.fraction(&SETTING));
        report.insert("shake".into(), serde_json::json!(amplitude));
    }
}
