//! A tick of flight. Each step is swept, so no speed takes a projectile past a wall or an entity.

use std::mem;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Game, Name, Restore, Row, State, Ticks};

use super::{Axes, Flights, MAX_SPEED, PROJECTILE_ENDED, PROJECTILE_HIT, Projectile};
use super::{flight_of, flights, forget};
use crate::world::flow::despawn;
use crate::world::hit::{Hit, HitResult, Hurtbox, Shootable};
use crate::world::hooks::{self, PlayHooks};
use crate::world::map::ground::Ground;
use crate::world::map::shape::RoundedBox;

const TICK_SECS: f32 = Ticks(1).secs();
/// A box is hit this far outside its faces, so that it is met before the wall that it also is.
const SKIN_M: f32 = 0.01;

/// Why a flight is over.
#[derive(Clone, Copy)]
pub(super) enum End {
    Hit,
    Blocked,
    Wall,
    Time,
}

/// An entity that can be hit, as the tick began.
#[derive(Clone)]
struct Target {
    id: Name,
    feet: Vec3,
    hurtbox: Hurtbox,
    /// What it covers if it is an obstacle, such as a gate, measured from its feet.
    floor: Option<RoundedBox>,
}

/// All that a projectile can meet.
struct Range<'a> {
    game: &'a Game,
    hooks: &'a dyn PlayHooks,
    axes: Axes,
    targets: &'a [Target],
}

/// Lists that a tick fills and empties, kept so that it allocates nothing.
#[derive(Clone, Default)]
struct Lists {
    flying: Vec<Name>,
    targets: Vec<Target>,
    /// How far along its step a projectile meets each target, and that one's place in `targets`.
    met: Vec<(f32, usize)>,
}

impl Row for Lists {
    const NAME: &str = "projectile_lists";
    type Saved = ();

    fn save(&self, _: &Game) -> Option<()> {
        None
    }

    fn load((): (), _: &mut Restore<'_>) -> Self {
        Self::default()
    }
}

/// Projectiles fly in the order of their ids.
pub(super) fn step(game: &Game, state: &mut State) {
    if flights(state).next().is_none() {
        return;
    }
    let hooks = hooks::of(game, state);
    if hooks.is_frozen(game, state) {
        return;
    }
    let mut lists: Lists = mem::take(state.row_mut());
    lists.flying.extend(flights(state).map(|(id, _)| id.clone()));
    lists.targets.extend(state.entities().iter().filter_map(|entity| {
        let hurtbox = Hurtbox::by(hooks, game, state, entity);
        let hurtbox = hurtbox.filter(|_| !hooks.is_defeated(game, state, entity))?;
        let own = hooks.obstacle(game, state, entity).filter(|it| it.shape.half != Vec2::ZERO);
        let floor = own.map(|it| RoundedBox { center: Vec2::ZERO, round_m: SKIN_M, ..it.shape });
        Some(Target { id: entity.id().clone(), feet: entity.pos, hurtbox, floor })
    }));
    let range = Range { game, hooks, axes: Axes::of(game, state), targets: &lists.targets };
    for id in lists.flying.drain(..) {
        // Without its entity or its block, as after a patch, there is nothing to fly.
        if range.fly(state, &id, &mut lists.met).is_none() {
            end(state, &id, End::Time);
        }
    }
    lists.targets.clear();
    *state.row_mut() = lists;
}

impl Range<'_> {
    fn fly(&self, state: &mut State, id: &Name, met: &mut Vec<(f32, usize)>) -> Option<()> {
        let (entity, mut flight) = (state.entities().get(id)?, flight_of(state, id)?.clone());
        let (from, arch) = (entity.pos, entity.arch().name().clone());
        let projectile = self.game.block::<Projectile>(&arch)?;
        let before = flight.velocity;
        flight.velocity.y -= projectile.gravity * TICK_SECS;
        let velocity = self.axes.flatten(before.midpoint(flight.velocity));
        let step = velocity.clamp_length_max(MAX_SPEED) * TICK_SECS;
        let step = Some(self.over_the_ground(state, from, step)).filter(|it| it.is_finite())?;

        let start = flight.muzzle.filter(|it| it.distance(from) <= 2.0 * Ground::INSET_M);
        let start = start.unwrap_or(from);
        let wall_m = self.hooks.ray(self.game, state, start, from + step);
        let to = wall_m.map_or(from + step, |wall_m| start.move_towards(from + step, wall_m));

        let hit = Hit {
            knock_back: projectile.knock_back,
            projectile: Some(id.clone()),
            ..Hit::new(projectile.damage, step.normalize_or_zero(), flight.shooter.clone())
        };
        let opposed = self.targets.iter().enumerate().filter(|(_, target)| {
            flight.side.opposes(target.hurtbox.side) && flight.shooter.as_ref() != Some(&target.id)
        });
        met.clear();
        met.extend(opposed.filter_map(|(place, target)| {
            let offset = self.axes.flatten(from - target.feet);
            let (hurtbox, step, ball_m) = (target.hurtbox, to - from, projectile.radius);
            let boxed = target.floor.and_then(|it| hurtbox.box_entry(it, offset, step, ball_m));
            let entries = hurtbox.entry(offset, step, ball_m).into_iter().chain(boxed);
            Some((entries.reduce(f32::min)?, place))
        }));
        met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let struck = met.iter().find_map(|&(fraction, place)| {
            let (at, target) = (from.lerp(to, fraction), &self.targets[place]);
            Some((at, self.strike(state, at, target, &hit, &arch)?))
        });
        // A kit may answer a hit by sending the projectile back.
        if flight_of(state, id).is_none_or(|now| now.shooter != flight.shooter) {
            return Some(());
        }

        flight.age.0 = flight.age.0.saturating_add(1);
        flight.muzzle = flight.muzzle.filter(|it| it.distance(to) <= 2.0 * Ground::INSET_M);
        let is_spent = flight.age >= projectile.secs.ticks();
        let ending = struck.map(|(_, ending)| ending);
        state.entities_mut().get_mut(id)?.pos = struck.map_or(to, |(at, _)| at);
        match ending.or(wall_m.map(|_| End::Wall)).or(is_spent.then_some(End::Time)) {
            Some(ending) => end(state, id, ending),
            None => _ = state.row_mut::<Flights>().0.insert(id.clone(), flight),
        }
        Some(())
    }

    /// A level shot keeps its height over any slope that could be walked, so that it can be aimed uphill.
    fn over_the_ground(&self, state: &State, from: Vec3, step: Vec3) -> Vec3 {
        if self.axes == Axes::Side || step.y != 0.0 {
            return step;
        }
        let ground = Ground::of(self.game, state);
        let rise_m = ground.height(from + step) - ground.height(from);
        if rise_m.abs() <= step.xz().length() { step.with_y(rise_m) } else { step }
    }

    /// Deals `hit` from `at`, and says why that ends the flight, if it does.
    fn strike(
        &self,
        state: &mut State,
        at: Vec3,
        target: &Target,
        hit: &Hit,
        arch: &Name,
    ) -> Option<End> {
        // A wide one does not reach through a thin wall.
        let Hurtbox { radius_m, height_m, .. } = target.hurtbox;
        let spine = target.feet + Vec3::Y * (at.y - target.feet.y).max(radius_m).min(height_m);
        let face = target.floor.map_or(Vec2::ZERO, |it| it.nearest((at - target.feet).xz()));
        let apart = self.axes.flatten(spine + Vec3::new(face.x, 0.0, face.y) - at);
        let wall_m = self.hooks.ray(self.game, state, at, at + apart);
        if wall_m.is_some_and(|wall_m| wall_m < apart.length() - radius_m) {
            return None;
        }
        let victim = state.entities().get(&target.id)?.arch().name().clone();
        let is_shootable = self.game.block::<Shootable>(&victim).is_some();
        match self.hooks.hurt(self.game, state, &target.id, hit) {
            HitResult::Blocked => return Some(End::Blocked),
            HitResult::Missed if !is_shootable => return None,
            HitResult::Missed | HitResult::Taken => {}
        }
        let event = PROJECTILE_HIT.with((target.id.clone(), victim, arch.clone()));
        state.raise(event.about(target.id.clone()).towards(hit.by.clone()));
        Some(End::Hit)
    }
}

pub(super) fn end(state: &mut State, id: &Name, ending: End) {
    let cause = match ending {
        End::Hit => "hit",
        End::Blocked => "blocked",
        End::Wall => "wall",
        End::Time => "time",
    };
    let shooter = flight_of(state, id).and_then(|flight| flight.shooter.clone());
    if let Some(entity) = state.entities().get(id) {
        let event = PROJECTILE_ENDED.with((id.clone(), entity.arch().name().clone(), cause.into()));
        state.raise(event.about(id.clone()).towards(shooter).leaving(entity.pos));
    }
    forget(state, id);
    despawn(state, id);
}
