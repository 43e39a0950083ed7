//! Flashes. Only the strongest shows, so many at once are no brighter than one.

use gw_frame::{Anchor, Color, Moment, Panel, Tween, Ui};
use gw_sim::{Name, Secs, Tick};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pulse::Pulses;

/// A wash of colour over the world, under the HUD, that dies away.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Flash {
    /// Its colour.
    color: Color,
    /// How much it hides at first, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    strength: f64,
    /// How long it takes to die away.
    secs: Secs,
}

impl Default for Flash {
    fn default() -> Self {
        Self { color: Color::WHITE, strength: 0.3, secs: Secs(0.25) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flashes {
    pulses: Pulses<Color>,
    color: Color,
    opacity: Tween<f32>,
}

impl Flashes {
    pub fn begin(&mut self, style: &Name, flash: &Flash, now: Tick) {
        self.pulses.begin(style, now, flash.secs, flash.strength, flash.color);
    }

    pub fn tick(&mut self, now: Tick) {
        let (opacity, color) = self.pulses.strongest(now).unwrap_or((0.0, self.color));
        self.color = color;
        self.opacity.push(opacity as f32);
    }

    pub fn draw(&self, moment: Moment, ui: &mut Ui) {
        let opacity = self.opacity.at(moment);
        if opacity > 0.0 {
            ui.panel(Anchor::Fill, Panel::row().fill(self.color).opacity(opacity));
        }
    }
}
