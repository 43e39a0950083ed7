//! Entities that the player picks up as Items, in any play kit.

use glam::Vec3;
use gw_sim::{Archetype, Block, Cause, Compile, Compiler, Entity, Env, ExprSource, Game};
use gw_sim::{Id, Located, Name, Problem, Registry, Stage, State, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::actions::Amount;
use super::{ITEM_PICKED_UP, Item, give, room_for};
use crate::world::condition::Condition;
use crate::world::control::has_control;
use crate::world::explore::moves::{Errand, Move, Site, press};
use crate::world::explore::{RegisterExplore, is_heard};
use crate::world::flow::despawn;
use crate::world::hooks;
use crate::world::interact::USED;
use crate::world::map::ground::Ground;
use crate::world::scene::Scene;

const RADIUS_M: f32 = 0.7;
/// A touch is measured from the nearest point between the player's feet and this far above them.
const CHEST_M: f32 = 1.0;

pub(super) fn register(kit: &mut Registry) {
    kit.block::<Pickup>("item");
    kit.check(check_props);
    kit.moves(moves);
    kit.system(Stage::AfterPlay, step)
        .when(has_control)
        .needed_if(|game| game.index::<Reach>().is_some());
}

struct Pickup {
    amount: Amount,
    radius_m: f32,
    when: Condition,
    /// The prop in which each entity names its own Item, if its `id` is just that.
    prop: Option<Name>,
}

/// The greatest radius of any, so that a tick looks no closer at what is further off.
#[derive(Default)]
struct Reach(f32);

/// Lets the player pick it up: by `interact` if it is `usable`, and otherwise by touching it.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "ItemPickup")]
struct PickupSource {
    /// The id of the Item that it gives, or an expression such as `self.holds`.
    id: Located<Name>,
    /// How many; without this, one. It is left lying if the player cannot hold them all.
    #[schemars(with = "Option<ExprSource>")]
    count: Option<Located<Value>>,
    /// How near a touch is, in metres; 0.7 if this is left out.
    #[schemars(range(min = 0, max = 1000))]
    radius: Option<f32>,
    /// It can be picked up only while this holds.
    when: Option<ExprSource>,
}

impl Compile for Pickup {
    type Source = PickupSource;

    fn compile(source: Located<PickupSource>, cx: &mut Compiler) -> Option<Self> {
        let (radius_m, Reach(reach_m)) = (source.radius.unwrap_or(RADIUS_M), cx.index_mut());
        *reach_m = reach_m.max(radius_m);
        // Either would take the entity away before it had given its Item.
        for other in ["loot", "pickup"] {
            if let Some(at) = cx.field(cx.root(), other) {
                let problem =
                    Problem::error("field.conflict", "this is picked up as an Item already");
                cx.report(at, problem.fix(format!("keep either \"item\" or \"{other}\"")));
            }
        }
        let when = Condition::compile(source.when.as_ref(), cx);
        let amount = Amount::compile(&source.id, source.count.as_ref(), cx)?;
        Some(Self { amount, radius_m, when, prop: source.id.strip_prefix("self.").map(Name::new) })
    }
}

impl Block for Pickup {
    type Of = Archetype;
}

/// Whether the player can pick `entity` up as an Item.
pub fn is_item(game: &Game, entity: &Entity) -> bool {
    game.block_of::<Pickup>(entity).is_some()
}

/// Reports each entity of a scene or its map whose prop names no Item.
fn check_props(cx: &mut Compiler) {
    let game = cx.game();
    let mut unknown = Vec::new();
    for (_, scene) in game.all::<Scene>() {
        for entity in scene.first_entities() {
            let prop = game.block_of::<Pickup>(entity).and_then(|it| it.prop.as_ref());
            if let Some(Value::Text(id)) = prop.and_then(|prop| entity.props.get(prop))
                && !id.is_empty()
                && game.named::<Item>(id).is_none()
            {
                unknown.extend(
                    scene.where_written(entity.id()).map(|at| Located { at, value: id.clone() }),
                );
            }
        }
    }
    for id in unknown {
        cx.document::<Item>(&Located { at: id.at, value: Id::new(id.value) });
    }
}

fn step(game: &Game, state: &mut State) {
    let used = state.events().iter().filter(|event| event.is(&USED));
    let mut found: Vec<_> = used.filter_map(|event| event.this.clone()).collect();
    found.extend(touched(game, state).filter(|_| !state.is_explored()).into_iter().flatten());
    found.iter().for_each(|id| _ = pick_up(game, state, id));
}

fn moves(game: &Game, _: &Scene, entity: &Entity) -> Vec<Move> {
    let id = entity.id().clone();
    if game.get(entity.arch()).is_some_and(|arch| arch.usable) {
        // A Screen that is opened there may use an Item on it.
        let actions = game.input_actions().filter(|&(it, _)| game.read_actions().contains(it));
        let actions = actions.filter(|_| is_heard(game, super::ITEM_USED.key()));
        let press = |action| Move { awaits: Some(super::AIM), ..press(action, Some(id.clone())) };
        return actions.map(press).collect();
    }
    let take = game.block_of::<Pickup>(entity).map(|pickup| {
        let words = format!("picking up `{id}`");
        Move::new(words, Site::Near(pickup.radius_m), move |game, state| pick_up(game, state, &id))
    });
    take.map(|it| it.by(Errand::Touch)).into_iter().collect()
}

/// The ids of the pickups that the player touches.
fn touched<'a>(game: &'a Game, state: &'a State) -> Option<impl Iterator<Item = Name> + 'a> {
    let (player, &Reach(reach_m)) = (state.entities().player()?, game.index()?);
    let axes = if Scene::present(game, state)?.is_2d() { Vec3::ONE.with_z(0.0) } else { Vec3::ONE };
    let is_touched = move |entity: &&Entity| {
        let way = (entity.pos - player.pos) * axes;
        let gap_m = way.with_y(way.y - way.y.clamp(0.0, CHEST_M)).length();
        gap_m <= reach_m
            && entity.id() != player.id()
            && game.block_of::<Pickup>(entity).is_some_and(|pickup| gap_m <= pickup.radius_m)
            && game.get(entity.arch()).is_some_and(|arch| !arch.usable)
            && !hooks::of(game, state).is_player_down(game, state)
            && Ground::of(game, state).is_clear_between(player, entity)
    };
    Some(state.entities().iter().filter(is_touched).map(|entity| entity.id().clone()))
}

fn pick_up(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let (entity, player) = (state.entities().get(id)?, state.entities().player()?.id().clone());
    let cause = Cause::new(Some(id.clone()), Some(player.clone()));
    let pickup = game.block_of::<Pickup>(entity).filter(|it| it.when.holds(game, state, &cause))?;
    let (item, count) = pickup.amount.in_env(Env::new(game, state, &cause))?;
    if count > room_for(game, state, &item) {
        return None;
    }
    let event = ITEM_PICKED_UP.with((item.clone(), count.into(), id.clone())).leaving(entity.pos);
    state.raise(event.about(id.clone()).towards(player));
    give(game, state, &item, count);
    despawn(state, id);
    Some(())
}
