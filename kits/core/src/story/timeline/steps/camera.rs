//! `camera`.

use gw_sim::{Compile, Compiler, Located, Problem, Secs, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::{Flow, Held, Lens, Look, Staging, Step, Turn};
use crate::world::easing::Ease;
use crate::world::point::{Point, PointSource};

/// The `camera` step.
pub struct CameraStep {
    at: Option<Point>,
    lens: Lens,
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
#[serde(rename_all = "camelCase")]
pub struct CameraSource {
    /// What to look at; an entity is followed. Without this, the run's look is left alone.
    at: Option<PointSource>,
    /// How hard to shake, where 1 is a blast.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    shake: f64,
    /// How long it lasts before it lets go. Without this it holds until the run's next camera step.
    secs: Option<Secs>,
    /// How far off a 3D camera stands, in metres.
    #[schemars(range(min = 1, max = 1000))]
    distance: Option<f32>,
    /// How steeply a 3D camera looks down, in degrees.
    #[schemars(range(min = -89, max = 90))]
    angle: Option<f32>,
    /// How far round to the east a 3D camera stands, in degrees.
    #[schemars(range(min = -360, max = 360))]
    yaw: Option<f32>,
    /// How many times larger things are shown.
    #[schemars(range(min = 0.1, max = 10))]
    zoom: Option<f32>,
    /// Whether the camera is there at once.
    #[serde(default)]
    cut: bool,
    /// Has the camera glide there by this curve, rather than at its own rate.
    ease: Option<Ease>,
    /// How long the glide takes; without this, `secs`, or else a second.
    ease_secs: Option<Secs>,
}

impl Compile for CameraStep {
    type Source = CameraSource;

    fn compile(source: Located<CameraSource>, cx: &mut Compiler) -> Option<Self> {
        let at = source.value.at.as_ref().map(|at| Point::compile(at, cx));
        let CameraSource { distance, angle, yaw, zoom, cut, ease, ease_secs, secs, .. } =
            source.value;
        let glide = (ease.is_some() || ease_secs.is_some()).then(|| {
            (ease.unwrap_or(Ease::InOut), ease_secs.or(secs).unwrap_or(Secs(1.0)).ticks())
        });
        let lens = Lens {
            distance_m: distance,
            pitch_degrees: angle,
            yaw_degrees: yaw,
            zoom: zoom.unwrap_or(1.0),
            cut,
            glide,
        };
        if at.is_none() && lens != Lens::default() {
            let problem =
                Problem::error("field.missing", "this frames a look, but looks at nothing");
            cx.report(source.at, problem.fix("add \"at\""));
        }
        Some(Self { at, lens, shake: source.shake, length: source.secs.map(Secs::ticks) })
    }
}

impl Step for CameraStep {
    type Progress = Held;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Held> {
        let look = match &self.at {
            Some(at) => Some(Look {
                at: at.spot(turn.game, turn.state, turn.cause)?,
                since: turn.state.tick(),
                lens: self.lens,
            }),
            None => None,
        };
        let held = turn.held();
        if self.length.is_none() {
            (held.look, held.shake) = (look.or(held.look.take()), self.shake);
            return None;
        }
        (held.look, held.shake) = (held.look.take().filter(|_| look.is_none()), 0.0);
        Some(Held { look, shake: self.shake, ..Held::default() })
    }

    fn step(&self, _: &mut Held, turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length.unwrap_or_default())
    }

    fn show<'a>(&'a self, held: &'a Held, staging: &mut Staging<'a>) {
        staging.offer(held);
    }
}
