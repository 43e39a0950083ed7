//! `camera`.

use gw_sim::{Compile, Compiler, Located, Secs, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Flow, Held, Look, Point, PointSource, Staging, Step, Turn};

/// The `camera` step.
pub struct CameraStep {
    at: Option<Point>,
    shake: f64,
    length: Option<Ticks>,
}

impl CameraStep {
    /// Whether it shakes the view.
    pub fn shakes(&self) -> bool {
        self.shake > 0.0
    }
}

/// Points the camera, and shakes it.
#[derive(Deserialize, JsonSchema)]
pub struct CameraSource {
    /// What to look at; an entity is followed. Without this, the run's look is left alone.
    at: Option<PointSource>,
    /// How hard to shake, where 1 is a blast.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    shake: f64,
    /// How long it lasts before it lets go. Without this it holds until the run's next camera step.
    secs: Option<Secs>,
}

impl Compile for CameraStep {
    type Source = CameraSource;

    fn compile(source: Located<CameraSource>, cx: &mut Compiler) -> Option<Self> {
        let at = source.value.at.as_ref().map(|at| Point::compile(at, cx));
        Some(Self { at, shake: source.shake, length: source.secs.map(Secs::ticks) })
    }
}

impl Step for CameraStep {
    type Progress = Held;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Held> {
        let look = match &self.at {
            Some(at) => Some(Look {
                at: at.spot(turn.game, turn.state, turn.cause)?,
                since: turn.state.tick(),
            }),
            None => None,
        };
        let held = turn.held();
        if self.length.is_none() {
            (held.look, held.shake) = (look.or(held.look.take()), self.shake);
            return None;
        }
        (held.look, held.shake) = (held.look.take().filter(|_| look.is_none()), 0.0);
        Some(Held { look, shake: self.shake })
    }

    fn step(&self, _: &mut Held, turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length.unwrap_or_default())
    }

    fn skip(&self, held: &mut Held, turn: &mut Turn<'_>) -> Flow {
        self.step(held, turn)
    }

    fn show<'a>(&'a self, held: &'a Held, staging: &mut Staging<'a>) {
        staging.offer(held);
    }
}
