//! The action `shoot`, which is also how a fighter's blow shoots.

use glam::{Quat, Vec3};
use gw_sim::{
    Action, Archetype, Cause, Compile, Compiler, Entity, Game, Id, Located, Name, Problem, State,
    Who,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Axes, Projectile, launch, middle_of};
use crate::world::flow::spawn;
use crate::world::hit::{Hit, Hurtbox, Side};
use crate::world::hooks;
use crate::world::map::ground::Ground;
use crate::world::point::{Point, PointSource, Position, Spot};

/// A shot that begins further than this from its shooter has not come down a barrel, as hail has not.
const LONGEST_BARREL_M: f32 = 3.0;

/// Fires projectiles when it is [performed](Action::perform).
pub struct Shoot {
    arch: Id<Archetype>,
    from: Point,
    aim: Aim,
    count: u8,
    spread_radians: f32,
    side: Option<Side>,
}

enum Aim {
    Ahead,
    At(Point),
    Along(Vec3),
}

/// Fires a projectile: the way that its shooter faces, unless it has an `at` or a `direction`.
#[derive(Deserialize, JsonSchema)]
pub struct ShootSource {
    /// An archetype that has a `projectile`.
    arch: Located<Id<Archetype>>,
    /// Where from; `self` if this is left out. An entity shoots from its middle, unless it lies defeated.
    /// A `self` that has just been despawned stands for where it last stood.
    from: Option<PointSource>,
    /// What it is aimed at.
    at: Option<PointSource>,
    /// Which way it flies, as `[x, y, z]` of any length.
    direction: Option<Located<Position>>,
    /// How many fly at once, in a fan; 1 if this is left out.
    #[schemars(range(min = 1, max = 64))]
    count: Option<u8>,
    /// The degrees between each of a fan and the next; 15 if this is left out.
    #[schemars(range(min = 0, max = 360))]
    spread: Option<f32>,
    /// Whose it is. Without this, `player` if the player shoots it, and otherwise `foes`.
    side: Option<Side>,
}

/// The archetypes that are shot. Blocks are compiled after the actions that name them.
#[derive(Default)]
struct Fired(Vec<Located<Id<Archetype>>>);

impl Compile for Shoot {
    type Source = ShootSource;

    fn compile(source: Located<ShootSource>, cx: &mut Compiler) -> Option<Self> {
        const SPREAD: f32 = 15.0;
        let ShootSource { arch, from, at, direction, count, spread, side } = source.value;
        let from = from.map_or(Point::Named(Who::This), |from| Point::compile(&from, cx));
        let aim = match (at.map(|at| Point::compile(&at, cx)), direction) {
            (None, None) => Aim::Ahead,
            (Some(point), None) => Aim::At(point),
            (Some(point), Some(direction)) => {
                let problem = Problem::error("field.conflict", "this shot has an \"at\" already");
                cx.report(direction.at, problem.fix("keep only one of them"));
                Aim::At(point)
            }
            (None, Some(direction)) => {
                let way = Vec3::from(direction.value).try_normalize();
                if way.is_none() && !cx.is_faulty(direction.at) {
                    let problem = Problem::error("value.range", "this points nowhere");
                    cx.report(direction.at, problem.fix("give one such as [1, 0, 0]"));
                }
                Aim::Along(way.unwrap_or(Vec3::X))
            }
        };
        let id = cx.document(&arch)?;
        cx.notes::<Fired>().0.push(arch);
        let spread_radians = spread.unwrap_or(SPREAD).to_radians();
        Some(Self { arch: id, from, aim, count: count.unwrap_or(1), spread_radians, side })
    }
}

pub(super) fn check_archetypes(cx: &mut Compiler) {
    for arch in std::mem::take(cx.notes::<Fired>()).0 {
        if cx.game().block::<Projectile>(&arch).is_none() {
            let problem = Problem::error("field.missing", format!("{} cannot fly", arch.value));
            cx.report(arch.at, problem.fix("add \"projectile\": {} to it"));
        }
    }
}

impl Shoot {
    /// How far it flies, if it is aimed at its `target`, so that the player can choose its way.
    pub fn aimed_range_m(&self, game: &Game) -> Option<f32> {
        let projectile = game.block::<Projectile>(&self.arch)?;
        let is_aimed = matches!(self.aim, Aim::At(Point::Named(Who::Target)));
        is_aimed.then_some(projectile.speed * projectile.secs.0 as f32)
    }

    /// For `gw explore`: has a shot from the entity `by` hit the entity `id`, with no flight.
    pub fn land(&self, game: &Game, state: &mut State, by: &Name, id: &Name) -> Option<()> {
        let (from, to) = (state.entities().get(by)?.pos, state.entities().get(id)?.pos);
        let (archetype, damage) =
            (game.get(&self.arch)?, game.block::<Projectile>(&self.arch)?.damage);
        let shot = Entity::new("#shot".into(), (&self.arch, archetype), to);
        let hit = Hit {
            projectile: Some(shot.id().clone()),
            ..Hit::new(damage, (to - from).normalize_or_zero(), Some(by.clone()))
        };
        state.unnoted_mut(|state| state.add_entity(shot));
        hooks::of(game, state).hurt(game, state, id, &hit);
        state.unnoted_mut(|state| state.remove_entity(hit.projectile.as_ref()?).map(drop))
    }
}

impl Action for Shoot {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let (archetype, projectile) =
            (game.get(&self.arch)?, game.block::<Projectile>(&self.arch)?);
        let fell_at = cause.last_stood.filter(|_| matches!(self.from, Point::Named(Who::This)));
        let fell_at = fell_at.map(|feet| Spot::At(feet + Vec3::Y * Hurtbox::USUAL_HEIGHT_M / 2.0));
        let (axes, from) = (Axes::of(game, state), self.from.spot(game, state, cause).or(fell_at)?);
        let shooter = match &from {
            Spot::Entity(id) | Spot::Beside { entity: id, .. } => state.entities().get(id),
            Spot::At(_) => None,
        };
        if state.is_explored() {
            if shooter.is_some_and(|shooter| shooter.is_player()) {
                state.note_gap(|| "the player shoots".into());
            }
            return Some(());
        }
        let (hooks, mut muzzle) = (hooks::of(game, state), shot_point(game, state, &from)?);
        if let Some(shooter) = shooter {
            if hooks.is_defeated(game, state, shooter) {
                return None;
            }
            // A long barrel does not reach through a wall.
            let middle = middle_of(game, state, shooter);
            let is_near = middle.distance(muzzle) <= LONGEST_BARREL_M;
            if is_near && middle != muzzle && hooks.ray(game, state, middle, muzzle).is_some() {
                muzzle = middle;
            }
        }
        let ahead = shooter.map_or(Vec3::X, |shooter| axes.ahead_of(shooter));
        let velocity = match &self.aim {
            Aim::Ahead => None,
            Aim::Along(way) => axes.flatten(*way).try_normalize().map(|it| it * projectile.speed),
            Aim::At(point) => {
                let mark = shot_point(game, state, &point.spot(game, state, cause)?)?;
                projectile.aimed(axes.flatten(mark - muzzle))
            }
        };
        let velocity = velocity.unwrap_or(ahead * projectile.speed);
        let shooter = shooter.map(|shooter| shooter.id().clone());
        let side = self.side.or(shooter.as_ref().map(|id| Side::of(state, id)));

        let axis = if axes == Axes::Side { Vec3::Z } else { Vec3::Y };
        for index in 0..self.count {
            let turn = (f32::from(index) - f32::from(self.count - 1) / 2.0) * self.spread_radians;
            let id = state.make_id(self.arch.trim_start_matches("arch."));
            spawn(game, state, Entity::new(id.clone(), (&self.arch, archetype), muzzle));
            let velocity = Quat::from_axis_angle(axis, turn) * velocity;
            launch(state, &id, velocity, side.unwrap_or(Side::Foes), shooter.clone());
        }
        Some(())
    }
}

/// Where a shot from `spot` begins, or one at it is aimed: the middle of whoever stands there.
fn shot_point(game: &Game, state: &State, spot: &Spot) -> Option<Vec3> {
    Some(match *spot {
        Spot::Entity(ref id) => middle_of(game, state, state.entities().get(id)?),
        Spot::Beside { ref entity, offset } => {
            middle_of(game, state, state.entities().get(entity)?) + offset
        }
        Spot::At(at) if Axes::of(game, state) == Axes::Side => at,
        Spot::At(at) => {
            at.with_y(at.y.max(Ground::of(game, state).height(at) + Hurtbox::USUAL_HEIGHT_M / 2.0))
        }
    })
}
