//! Positions and distances in expressions.

use glam::Vec3;
use gw_sim::{AnyExpr, Compiler, Entity, Env, Expr, Field, Problem, Registry, Syntax, Usage};

use crate::world::explore::entities::is_at_heel;
use crate::world::explore::{Exploring, NEARNESS};
use crate::world::hooks;
use crate::world::map::ground::Ground;
use crate::world::point::{Point, Spot};
use crate::world::scene::Scene;

const A_POINT: &str = "an entity or a place, such as self or 'well'";

pub(crate) fn register(kit: &mut Registry) {
    kit.function("distance", |cx, call| {
        let ends = call.arguments(cx, "two entities or places, such as player and 'well'")?;
        let [from, to] = ends.each_ref().map(|end| point(end, cx));
        let (from, to) = from.zip(to)?;
        Some(AnyExpr::Number(Expr::new(move |env| {
            if let Some(guessed_m) = guessed_distance([&from, &to], env) {
                return Some(guessed_m);
            }
            let way = position(&to, env)? - position(&from, env)?;
            let is_2d = Scene::present(env.game, env.state)?.is_2d();
            as_written(if is_2d { way.with_z(0.0) } else { way }.as_dvec3().length())
        })))
    })
    .taking("a, b")
    .explained(
        "Metres between two entities or places of the present scene, named as for `exists`.",
    );

    kit.object("position", |cx, field| {
        let [point] = field.object.arguments(cx, A_POINT)?.each_ref().map(|it| point(it, cx));
        let (point, axis) = point.zip(axis(field, &["x", "y", "z"], cx))?;
        Some(AnyExpr::Number(Expr::new(move |env| {
            let is_placed = || env.state.row().is_some_and(|it: &Exploring| it.is_placed);
            if env.state.is_explored() && goes_with_player(&point, env) && !is_placed() {
                env.state.note_gap(|| "an expression reads the player's position".into());
            }
            as_written(position(&point, env)?[axis].into())
        })))
    });
    kit.object("facing", |cx, field| {
        let [who] = field.object.arguments(cx, "one entity, such as self or 'maren'")?;
        let (who, axis) = cx.entity_argument(who).zip(axis(field, &["x", "z"], cx))?;
        Some(AnyExpr::Number(Expr::new(move |env| {
            env.state.note_gap(|| "an expression reads which way an entity faces".into());
            as_written(who.entity(env.state, env.cause)?.facing[axis].into())
        })))
    });
}

fn point(argument: &Syntax, cx: &mut Compiler) -> Option<Point> {
    cx.entity_or_place_argument(argument).map(Point::Named)
}

fn axis(field: Field<'_>, axes: &[&str], cx: &mut Compiler) -> Option<usize> {
    axes.iter().position(|axis| *axis == field.name.as_str()).or_else(|| {
        let problem = Problem::error("expr.path", format!("this has no \"{}\"", field.name));
        cx.refuse(field.whole, problem.fix(format!("write one of {}", axes.join(", "))))
    })
}

/// A place is where someone would stand on it, for a scene may give 0 for the ground's height.
fn position(point: &Point, env: &Env<'_>) -> Option<Vec3> {
    point.note_use(env.state, env.cause);
    match point.spot(env.game, env.state, env.cause)? {
        Spot::At(place) => Some(Ground::of(env.game, env.state).lift(place)),
        entity => entity.position(env.state),
    }
}

fn is_player(point: &Point, env: &Env<'_>) -> bool {
    let entity = point.anchor().and_then(|who| who.entity(env.state, env.cause));
    entity.is_some_and(Entity::is_player)
}

/// Whether it is the player, or a follower that `gw explore` has put there.
fn goes_with_player(point: &Point, env: &Env<'_>) -> bool {
    let entity = point.anchor().and_then(|who| who.entity(env.state, env.cause));
    let is_companion = |it| hooks::of(env.game, env.state).is_companion(env.game, env.state, it);
    entity.is_some_and(|it| it.is_player() || is_at_heel(env.state, it) && is_companion(it))
}

/// To `gw explore`, the player is, but in a cutscene, either right beside something or far from it.
/// So is a follower, at any time.
fn guessed_distance(ends: [&Point; 2], env: &Env<'_>) -> Option<f64> {
    const FAR_M: f64 = 1000.0;
    if !env.state.is_explored() {
        return None;
    }
    let other = match ends.iter().position(|end| is_player(end, env)) {
        Some(own) => {
            env.state.row().is_none_or(|it: &Exploring| !it.is_staged).then_some(ends[1 - own])?
        }
        None => {
            let own = ends.iter().position(|end| goes_with_player(end, env))?;
            ends[own].note_use(env.state, env.cause);
            ends[1 - own]
        }
    };
    other.position(env.game, env.state, env.cause)?;
    let name = other.anchor()?.id(env.state, env.cause)?;
    env.state.note(Usage::Guess, || NEARNESS.whole().within(env.state.scene()).part(name));
    env.state.note(Usage::Read, || NEARNESS.whole());
    Some(if Exploring::beside(env.state) == Some(name) { 0.0 } else { FAR_M })
}

/// To a tenth of a millimetre, so that what a document wrote as 0.7 is not under 0.7.
fn as_written(metres: f64) -> Option<f64> {
    Some((metres * 1e4).round() / 1e4 + 0.0).filter(|metres| metres.is_finite())
}
