//! `move`.

use std::iter::repeat;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Compile, Compiler, Located, Name, Problem, Secs, Ticks, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::timeline::fast_path::{FastPathKind, Glide};
use crate::story::timeline::mover::{Height, Leg, Mover};
use crate::story::timeline::{Flow, Step, Turn};
use crate::world::easing::Ease;
use crate::world::explore::POSITION;
use crate::world::map::Map;
use crate::world::map::detour::Detour;
use crate::world::map::ground::Ground;
use crate::world::point::{Point, PointSource, Spot};
use crate::world::scene::Scene;

/// How far short of an entity a move to it ends.
const ARMS_LENGTH_M: f32 = 1.0;
/// How wide a berth a route gives to whatever blocks.
const WALKER_RADIUS_M: f32 = 0.45;

/// The `move` step.
pub struct Move {
    pub(crate) who: Who,
    to: Point,
    pace: Pace,
    mode: MoveMode,
    ease: Ease,
}

#[derive(Clone, Copy)]
enum Pace {
    Within(Ticks),
    MetresPerSecond(f32),
}

#[derive(Clone, Copy, PartialEq)]
enum MoveMode {
    Straight,
    Air,
    Route,
}

impl Move {
    /// Seen from the side, the ground has no one height to keep to.
    fn mode(&self, turn: &Turn<'_>, ground: &Ground<'_>) -> MoveMode {
        let is_2d = || Scene::present(turn.game, turn.state).is_some_and(Scene::is_2d);
        if ground.map().and_then(Map::level).is_some() && is_2d() {
            MoveMode::Air
        } else {
            self.mode
        }
    }
}

/// Moves an entity, facing the way that it goes: straight through anything, unless it takes a route.
/// A move to another floor of a level goes by the stairs.
#[derive(Deserialize, JsonSchema)]
pub struct MoveSource {
    /// Who moves.
    who: Located<Name>,
    /// Where to. A move to an entity ends 1 m short of where that was when the step began.
    to: PointSource,
    /// How long it takes.
    secs: Option<Secs>,
    /// How fast it goes, in metres a second, in place of `secs`.
    #[schemars(range(min = 0.01, max = 1000))]
    speed: Option<Located<f32>>,
    /// Whether its height goes straight too, rather than along the ground.
    #[serde(default)]
    air: bool,
    /// Whether it walks round what blocks. If there is no way through, it goes as near as it can.
    #[serde(default)]
    route: bool,
    /// How its speed changes on the way.
    #[serde(default)]
    ease: Ease,
}

/// The whole path is fixed as the step begins, so nothing that happens later can keep it from ending.
#[derive(Clone, Serialize, Deserialize)]
pub struct Moving {
    pub(crate) who: Name,
    from: Vec3,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    corners: Vec<Vec2>,
    /// On a path that crosses floors, the height of each corner. Any other path is flat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heights: Option<Vec<f32>>,
    to: Vec3,
}

impl Compile for Move {
    type Source = MoveSource;

    fn compile(source: Located<MoveSource>, cx: &mut Compiler) -> Option<Self> {
        let (who, to) = (cx.who(&source.who), Point::compile(&source.to, cx));
        if source.air && source.route {
            let problem = Problem::error("field.conflict", "a route keeps to the ground");
            cx.report(source.at, problem.fix("keep either \"air\" or \"route\""));
        }
        let pace = match (source.secs, source.speed) {
            (Some(secs), None) => Ok(Pace::Within(secs.ticks())),
            (None, Some(speed)) => Ok(Pace::MetresPerSecond(speed.value)),
            (None, None) => {
                Err((source.at, Problem::error("field.missing", "this move has no pace")))
            }
            (Some(_), Some(speed)) => {
                Err((speed.at, Problem::error("field.conflict", "this move has two paces")))
            }
        };
        let pace = pace
            .map_err(|(at, problem)| {
                cx.report(at, problem.fix("give either \"secs\" or \"speed\""))
            })
            .ok();
        let mode = match (source.air, source.route) {
            (true, _) => MoveMode::Air,
            (_, true) => MoveMode::Route,
            _ => MoveMode::Straight,
        };
        Some(Self { who, to, pace: pace?, mode, ease: source.ease })
    }
}

impl Moving {
    /// Where the path ends, and which way it goes there.
    pub(crate) fn end(&self) -> (Vec3, Option<Vec2>) {
        let (at, way) = self.along(1.0);
        (at, way.xz().try_normalize())
    }

    /// Each straight part of the path, from and to.
    fn legs(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let corners = || {
            let heights = self.heights.iter().flatten().copied().chain(repeat(self.from.y));
            self.corners.iter().zip(heights).map(|(corner, y)| Vec3::new(corner.x, y, corner.y))
        };
        [self.from].into_iter().chain(corners()).zip(corners().chain([self.to]))
    }

    /// Leads it to the floor that `target` is on, and gives the point there.
    ///
    /// Only a route finds the stairs, so a straight move to another floor takes one too, if there is one.
    fn cross_floors(
        &mut self,
        ground: Ground<'_>,
        target: Vec3,
        mode: MoveMode,
        detour: impl Fn() -> Detour,
    ) -> Vec3 {
        const SAME_FLOOR_M: f32 = 0.5;
        let [from, goal] = [self.from, target].map(|end| ground.snap(end));
        (self.from, self.to) = (from, goal);
        if mode == MoveMode::Straight && (goal.y - from.y).abs() <= SAME_FLOOR_M {
            return goal;
        }
        let mut route = ground.detour(from, goal, Ground::USUAL_RADIUS_M, &detour());
        let end = route.pop().unwrap_or(from);
        if mode == MoveMode::Route {
            self.to = end;
        } else if end.distance(goal) > ARMS_LENGTH_M {
            route.clear();
        }
        self.corners = route.iter().copied().map(Vec3::xz).collect();
        self.heights = Some(route.iter().map(|corner| corner.y).collect());
        goal
    }

    fn length_m(&self) -> f32 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    /// The point `fraction` of the way along, and which way the path goes there.
    fn along(&self, fraction: f32) -> (Vec3, Vec3) {
        if self.corners.is_empty() {
            let at =
                if fraction < 1.0 { Leg::new(self.from, self.to).at(fraction) } else { self.to };
            return (at, self.to - self.from);
        }
        let (mut left_m, mut last) = (fraction * self.length_m(), Vec3::ZERO);
        for (from, to) in self.legs() {
            let length_m = from.distance(to);
            if left_m < length_m && fraction < 1.0 {
                return (Leg::new(from, to).at(left_m / length_m), to - from);
            }
            (left_m, last) = (left_m - length_m, to - from);
        }
        (self.to, last)
    }

    /// Ends the path where it first comes within arm's length of `goal`, which is where it leads.
    fn stop_short_of(&mut self, goal: Vec3) {
        while self.to.distance(goal) < ARMS_LENGTH_M {
            let Some((from, to)) = self.legs().last() else { return };
            let back_m = ARMS_LENGTH_M - to.distance(goal);
            if from.distance(to) > back_m {
                self.to = to - (to - from).normalize() * back_m;
                return;
            }
            self.to = from;
            if self.corners.pop().is_none() {
                return;
            }
        }
    }
}

impl Step for Move {
    type Progress = Moving;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Moving> {
        let entity = self.who.entity(turn.state, turn.cause)?;
        let (who, from) = (entity.id().clone(), entity.pos);
        self.to.note_use(turn.state, turn.cause);
        let spot = self.to.spot(turn.game, turn.state, turn.cause)?;
        let target = spot.position(turn.state)?;
        let ground = Ground::under(turn.game, turn.state, entity);
        let mode = self.mode(turn, &ground);
        // On the ground a path is flat, and its height is looked up as it goes.
        let mut goal = if mode == MoveMode::Air { target } else { target.with_y(from.y) };

        let mut moving = Moving { who, from, corners: Vec::new(), heights: None, to: goal };
        let detour = || Detour::of(turn.game, turn.state, from);
        if ground.has_floors() && mode != MoveMode::Air {
            goal = moving.cross_floors(ground, target, mode, detour);
        } else if mode == MoveMode::Route {
            let route = ground.detour(from, target, WALKER_RADIUS_M, &detour());
            moving.corners = route.into_iter().map(Vec3::xz).collect();
            moving.to = moving.corners.pop().map_or(from, |end| Vec3::new(end.x, from.y, end.y));
        }
        if let Spot::Entity(_) = spot {
            moving.stop_short_of(goal);
        }
        let entity = turn.state.entities_mut().get_mut(&moving.who)?;
        entity.facing = (goal - from).xz().try_normalize().unwrap_or(entity.facing);
        Some(moving)
    }

    fn step(&self, moving: &mut Moving, turn: &mut Turn<'_>) -> Flow {
        let ground = &Ground::of(turn.game, turn.state);
        let mode = self.mode(turn, ground);
        let length = match self.pace {
            Pace::Within(length) => length,
            Pace::MetresPerSecond(speed) => Secs((moving.length_m() / speed).into()).ticks(),
        };
        let (point, heading) = moving.along(self.ease.fraction(turn.elapsed(), length));
        if !point.is_finite() {
            return Flow::Done;
        }
        let height = match (mode, &moving.heights) {
            (MoveMode::Air, _) => Height::Path,
            (_, None) => Height::Floor,
            (_, Some(_)) => Height::PathsFloor,
        };
        turn.state.note_about(gw_sim::Usage::Write, POSITION, &moving.who);
        let mut mover = Mover::new(moving.who.clone(), height);
        let Some(entity) = mover.put(point, ground, turn.state.entities_mut()) else {
            return Flow::Done;
        };
        if mode == MoveMode::Route || !moving.corners.is_empty() {
            entity.facing = heading.xz().try_normalize().unwrap_or(entity.facing);
        }
        if length == Ticks(0) {
            crate::world::region::note_teleport(turn.game, turn.state, &moving.who);
        }
        if mode == MoveMode::Route || !moving.corners.is_empty() {
            return turn.after(length);
        }
        let (leg, ease) = (Leg::new(moving.from, moving.to), self.ease);
        turn.after_on_fast_path(length, || FastPathKind::Glide(Glide { mover, leg, ease }))
    }

    fn mover(&self) -> Option<&Who> {
        Some(&self.who)
    }
}
