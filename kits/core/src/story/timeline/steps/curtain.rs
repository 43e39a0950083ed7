//! `fade` and `letterbox`. Both are held by their run, and so never outlive it.

use gw_frame::Color;
use gw_sim::{Compile, Compiler, Located, Secs, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::{Flow, Step, Turn};
use crate::world::easing::Ease;

/// A fraction that goes from wherever it is to `to`.
struct Ramp {
    to: f32,
    length: Ticks,
}

impl Ramp {
    fn new(to: Option<f32>, secs: Secs) -> Self {
        Self { to: to.unwrap_or(1.0), length: secs.ticks() }
    }

    fn at(&self, from: f32, elapsed: Ticks) -> f32 {
        let fraction = Ease::InOut.fraction(elapsed, self.length);
        from * (1.0 - fraction) + self.to * fraction
    }
}

pub struct Fade {
    ramp: Ramp,
    color: Option<Color>,
}

/// Covers the world, but not its lines, with a colour.
#[derive(Deserialize, JsonSchema)]
pub struct FadeSource {
    /// From 0, clear, to 1, covered; 1 if this is left out.
    #[schemars(range(min = 0, max = 1))]
    to: Option<f32>,
    /// How long it takes.
    #[serde(default)]
    secs: Secs,
    /// The colour; without this, the run's last, or black.
    color: Option<Color>,
}

impl Compile for Fade {
    type Source = FadeSource;

    fn compile(source: Located<FadeSource>, _: &mut Compiler) -> Option<Self> {
        Some(Self { ramp: Ramp::new(source.to, source.secs), color: source.color })
    }
}

impl Step for Fade {
    /// Where it began.
    type Progress = f32;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<f32> {
        let held = turn.held();
        held.fade_color = self.color.or(held.fade_color);
        Some(held.fade)
    }

    fn step(&self, from: &mut f32, turn: &mut Turn<'_>) -> Flow {
        turn.held().fade = self.ramp.at(*from, turn.elapsed());
        turn.after(self.ramp.length)
    }
}

pub struct Letterbox(Ramp);

/// Brings black bars in at the top and the bottom.
#[derive(Deserialize, JsonSchema)]
pub struct LetterboxSource {
    /// From 0, gone, to 1, all the way in; 1 if this is left out.
    #[schemars(range(min = 0, max = 1))]
    to: Option<f32>,
    /// How long it takes.
    #[serde(default)]
    secs: Secs,
}

impl Compile for Letterbox {
    type Source = LetterboxSource;

    fn compile(source: Located<LetterboxSource>, _: &mut Compiler) -> Option<Self> {
        Some(Self(Ramp::new(source.to, source.secs)))
    }
}

impl Step for Letterbox {
    /// Where it began.
    type Progress = f32;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<f32> {
        Some(turn.held().letterbox)
    }

    fn step(&self, from: &mut f32, turn: &mut Turn<'_>) -> Flow {
        turn.held().letterbox = self.0.at(*from, turn.elapsed());
        turn.after(self.0.length)
    }
}
