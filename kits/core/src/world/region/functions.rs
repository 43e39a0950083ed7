//! Asking what is in a region.

use gw_sim::{AnyExpr, Compiler, Entity, Env, Expr, Form, Name, Registry, Syntax, Usage, Value};

use super::area::Stride;
use super::{Inside, REGION, others, regions};
use crate::world::explore::entities::is_at_heel;
use crate::world::explore::{AREA, POSITION};
use crate::world::interact::is_carried;

pub(super) fn register(kit: &mut Registry) {
    kit.function("occupants", |cx, call| {
        let [region] = call.arguments(cx, "a region's name, such as 'plate'")?;
        let region = region_argument(cx, region)?;
        Some(AnyExpr::Number(Expr::new(move |env| Some(occupants(env, &region.run(env)?) as f64))))
    })
    .taking("'plate'")
    .explained("How many of those that this region hears are in it.");

    kit.function("inside", |cx, call| {
        let [who, region] = call.arguments(cx, "an entity and a region, such as self, 'pen'")?;
        let (who, region) = cx.entity_argument(who).zip(region_argument(cx, region))?;
        Some(AnyExpr::Boolean(Expr::new(move |env| {
            let region = region.run(env)?;
            Some(who.entity(env.state, env.cause).is_some_and(|it| stands_in(env, it, &region)))
        })))
    })
    .taking("self, 'pen'")
    .explained("Whether this entity stands within this region's bounds, heard or not.");
}

/// A name that is written out is checked. One that is worked out, and is no region's, holds nobody.
fn region_argument(cx: &mut Compiler, argument: &Syntax) -> Option<Expr<Name>> {
    if let Form::Literal(Value::Text(name)) = &argument.form {
        cx.expect_id(argument, name, &[REGION]);
    }
    cx.argument(argument)
}

fn occupants(env: &Env<'_>, name: &Name) -> usize {
    let state = env.state;
    for fact in [others::OCCUPANTS, AREA].map(|kind| kind.of(name).within(state.scene())) {
        state.note(Usage::Read, || fact);
    }
    let is_door =
        || regions(env.game, env.state).any(|it| it.name.value == *name && it.door.is_some());
    let has_player = env.state.row().is_some_and(|inside: &Inside| inside.names.contains(name));
    others::inside(env.state, name).map_or(0, |ids| ids.len())
        + usize::from(has_player && !is_door())
}

fn stands_in(&Env { game, state, .. }: &Env<'_>, entity: &Entity, name: &Name) -> bool {
    if is_at_heel(state, entity) {
        state.note(Usage::Read, || AREA.of(name).within(state.scene()));
    }
    if !entity.is_player() {
        state.note_about(Usage::Read, POSITION, entity.id());
    }
    let stride = Stride::new(game, state, entity.pos, entity.pos);
    let region = regions(game, state).find(|region| region.name.value == *name);
    region.is_some_and(|region| region.area.overlap(stride).is_some())
        && !is_carried(game, state, entity.id())
}
