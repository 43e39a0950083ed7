//! `camera`.

use std::sync::Arc;

use gw_frame::Camera;
use gw_sim::{Compile, Compiler, Game, Located, Problem, Secs, Ticks, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::camera::{Motion, Plan, ShotSize};
use crate::story::timeline::{Flow, Held, Lens, Look, Staging, Step, Turn};
use crate::world::easing::Ease;
use crate::world::point::{Point, PointSource, Spot};
use crate::world::scene::Scene;

/// How long a push, an orbit or a rail takes, if nothing says.
const MOVE_SECS: Secs = Secs(6.0);

/// The `camera` step.
pub struct CameraStep {
    at: Option<Point>,
    with: Option<Point>,
    focus: Option<Point>,
    /// Its `from`, and then its `rail`.
    rail: Vec<Point>,
    aim: Option<Aim>,
    /// All that does not depend on where those points are.
    plan: Plan,
    releases: bool,
    shake: f64,
    length: Option<Ticks>,
}

impl CameraStep {
    /// Whether it shakes the view.
    pub fn shakes(&self) -> bool {
        self.shake > 0.0
    }

    /// What it asks for now. `None` if its subject or a point of its eye is missing.
    fn plan(&self, turn: &Turn<'_>) -> Option<Plan> {
        let (game, state, cause) = (turn.game, &*turn.state, turn.cause);
        let spot = |point: &Option<Point>| point.as_ref()?.spot(game, state, cause);
        let camera = (self.rail.first().zip(Scene::present(game, state)))
            .and_then(|(from, scene)| camera_at(from, game, scene));
        let at = match &self.at {
            Some(_) => Some(spot(&self.at)?),
            None => camera.map(|camera| Spot::At(camera.target)),
        };
        let rail = self.rail.iter().map(|point| point.position(game, state, cause));
        let rail: Vec<_> = rail.collect::<Option<_>>()?;
        let is_entity = matches!(at, Some(Spot::Entity(_)));
        Some(Plan {
            at,
            since: state.tick(),
            with: spot(&self.with),
            focus: spot(&self.focus),
            // Only the default is sure not to allocate.
            rail: if rail.is_empty() { Arc::default() } else { rail.into() },
            fov_y_degrees: self.plan.fov_y_degrees.or(camera.map(|it| it.fov_y_degrees)),
            is_exact: self.aim.map_or(!is_entity, |aim| aim == Aim::Point),
            ..self.plan
        })
    }
}

/// The camera of `scene`'s map that `point` names, if it names one.
fn camera_at(point: &Point, game: &Game, scene: &Scene) -> Option<Camera> {
    let Point::Named(Who::Named(name)) = point else { return None };
    scene.camera(game, name)
}

/// What a camera is aimed at.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Aim {
    /// The point itself, which for an entity is its feet.
    Point,
    /// The chest of someone who stands there: 0.8 m up in 3D.
    Chest,
}

/// Points the camera, frames a shot, and shakes it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CameraSource {
    /// What to look at; an entity is followed. Without this, the run's look is left alone.
    at: Option<PointSource>,
    /// Frames `at` by its size, from a side where nothing is in the way. It is cut to, unless it has an ease.
    shot: Option<ShotSize>,
    /// The other one in the `shot`, or whom its subject is talking to.
    with: Option<PointSource>,
    /// Where the eye stands. One of a level's cameras needs no `at`. It is cut to, unless it has an ease.
    from: Option<PointSource>,
    /// The points that the eye goes through in `moveSecs`, after any `from`.
    #[serde(default)]
    #[schemars(length(max = 64))]
    rail: Vec<PointSource>,
    /// Without a `shot`, where the camera is aimed: at an entity's chest, and at any other point itself.
    aim: Option<Aim>,
    /// Lets go of the run's look, so that coverage or play has the camera again.
    #[serde(default)]
    release: bool,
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
    /// A 3D camera's field of view from bottom to top, in degrees.
    #[schemars(range(min = 1, max = 170))]
    fov: Option<f32>,
    /// What stays sharp in 3D, while what is nearer or further is blurred.
    focus: Option<PointSource>,
    /// The fraction of its distance by which the camera comes nearer in `moveSecs`. Below 0 it pulls back.
    #[serde(default)]
    #[schemars(range(min = -10, max = 0.9))]
    push: f32,
    /// How far a 3D camera goes round its subject in `moveSecs`, in degrees, to its own right.
    #[serde(default)]
    #[schemars(range(min = -3600, max = 3600))]
    orbit: f32,
    /// How long the `push`, the `orbit` and the `rail` take; without this, `secs`, or else 6 seconds.
    move_secs: Option<Secs>,
    /// How much the picture drifts, where 1 is a steady hand.
    #[serde(default)]
    #[schemars(range(min = 0, max = 10))]
    handheld: f32,
    /// Whether the camera is there at once.
    #[serde(default)]
    cut: bool,
    /// Has the camera blend there by this curve.
    ease: Option<Ease>,
    /// How long the blend takes; without this, `secs`, or else a second.
    ease_secs: Option<Secs>,
}

impl CameraSource {
    fn plan(&self) -> Plan {
        let &Self { ease, ease_secs, secs, push, handheld, .. } = self;
        let glide = (ease.is_some() || ease_secs.is_some()).then(|| {
            (ease.unwrap_or(Ease::InOut), ease_secs.or(secs).unwrap_or(Secs(1.0)).ticks())
        });
        let lens = Lens {
            distance_m: self.distance,
            pitch_degrees: self.angle,
            yaw_degrees: self.yaw,
            zoom: self.zoom.unwrap_or(1.0),
            cut: self.cut,
            glide,
        };
        let moves = push != 0.0 || self.orbit != 0.0 || !self.rail.is_empty();
        let length = self.move_secs.or(moves.then(|| secs.unwrap_or(MOVE_SECS)));
        let length = length.map(Secs::ticks).unwrap_or_default();
        let motion = Motion { push, orbit_degrees: self.orbit, handheld, length };
        Plan { lens, motion, size: self.shot, fov_y_degrees: self.fov, ..Plan::default() }
    }
}

impl CameraStep {
    /// The code, the message and the fix of what is wrong with it.
    fn fault(&self, game: &Game) -> Option<(&'static str, &'static str, &'static str)> {
        let (plan, lens) = (&self.plan, self.plan.lens);
        let has_angles = lens.distance_m.or(lens.pitch_degrees).or(lens.yaw_degrees).is_some();
        let is_aimed =
            |from| game.all::<Scene>().any(|(_, it)| camera_at(from, game, it).is_some());
        let has_transition = lens.cut || lens.glide.is_some();
        let frames = Plan { lens: Lens { cut: false, glide: None, ..lens }, ..plan.clone() }
            != Plan::default()
            || self.focus.is_some()
            || self.aim.is_some();
        let looks = self.at.is_some() || !self.rail.is_empty();
        Some(if self.releases && (looks || frames) {
            ("field.conflict", "a camera that lets go frames nothing", "make this two steps")
        } else if !self.rail.is_empty() && (has_angles || plan.size.is_some()) {
            (
                "field.conflict",
                "a camera with \"from\" stands still there, or goes along its \"rail\"",
                "remove \"shot\", \"distance\", \"angle\" and \"yaw\"",
            )
        } else if self.at.is_none() && self.rail.first().is_some_and(|from| !is_aimed(from)) {
            (
                "field.missing",
                "\"from\" is no level's camera, so this looks at nothing",
                "add \"at\", or export the level with its cameras",
            )
        } else if !looks && (frames || has_transition && !self.releases) {
            ("field.missing", "this frames a look, but looks at nothing", "add \"at\"")
        } else if self.with.is_some() && plan.size.is_none() {
            ("field.missing", "\"with\" is for a named shot", "add \"shot\", such as \"two\"")
        } else if self.with.is_none() && plan.size.is_some_and(ShotSize::needs_other) {
            ("field.missing", "this shot is of two, and names only one", "add \"with\"")
        } else {
            return None;
        })
    }
}

impl Compile for CameraStep {
    type Source = CameraSource;

    fn compile(source: Located<CameraSource>, cx: &mut Compiler) -> Option<Self> {
        let written = &source.value;
        let [at, with, focus] = [&written.at, &written.with, &written.focus]
            .map(|point| Some(Point::compile(point.as_ref()?, cx)));
        let rail = written.from.iter().chain(&written.rail);
        let step = Self {
            at,
            with,
            focus,
            rail: rail.map(|point| Point::compile(point, cx)).collect(),
            aim: written.aim,
            plan: written.plan(),
            releases: written.release,
            shake: written.shake,
            length: written.secs.map(Secs::ticks),
        };
        if let Some((code, message, fix)) = step.fault(cx.game()) {
            cx.report(source.at, Problem::error(code, message).fix(fix));
        }
        Some(step)
    }
}

impl Step for CameraStep {
    type Progress = Held;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Held> {
        let plan = self.plan(turn)?;
        let look = plan.at.clone().map(|at| Look { at, since: plan.since, lens: plan.lens });
        let lets_go = look.is_some() || self.releases;
        if lets_go {
            turn.cue_camera(plan, self.length.is_none() || self.releases);
        }
        let held = turn.held();
        held.look.take_if(|_| lets_go);
        if self.length.is_none() {
            (held.look, held.shake) = (look.or(held.look.take()), self.shake);
            return None;
        }
        held.shake = 0.0;
        Some(Held { look, shake: self.shake, ..Held::default() })
    }

    fn step(&self, _: &mut Held, turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length.unwrap_or_default())
    }

    fn show<'a>(&'a self, held: &'a Held, staging: &mut Staging<'a>) {
        staging.offer(held);
    }
}
