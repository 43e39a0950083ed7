//! `give`, `take` and `use_item`.

use gw_sim::{Action, Cause, Compile, Compiler, Env, Expr, ExprSource, Game, Located, Name};
use gw_sim::{Problem, Registry, State, Value, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ITEM_USED, Item, count_of, give, take};
use crate::story::listed::Reference;
use crate::world::interact::within_reach;

pub(super) fn register(kit: &mut Registry) {
    kit.action::<Give>("give");
    kit.action::<Take>("take");
    kit.action::<Use>("use_item");
}

/// Some of one Item.
pub(super) struct Amount {
    item: Reference<Item>,
    count: Option<Expr<f64>>,
}

impl Amount {
    pub fn compile(
        item: &Located<Name>,
        count: Option<&Located<Value>>,
        cx: &mut Compiler,
    ) -> Option<Self> {
        let count = count.and_then(|count| {
            if matches!(count.value, Value::Number(number) if number < 0.0 || number.fract() != 0.0)
            {
                let problem = Problem::error("value.range", "a count is a whole number, 0 or more");
                cx.report(count.at, problem.fix("`give` adds and `take` removes"));
            }
            let source: ExprSource = cx.read(count.at, &[])?;
            cx.expression(&source)
        });
        Some(Self { item: Reference::compile(item, cx)?, count })
    }

    /// The Item's id and the count, rounded down.
    pub fn in_env(&self, env: Env<'_>) -> Option<(Name, u32)> {
        let count = self.count.as_ref().map_or(Some(1.0), |count| count.run(&env))?;
        Some((self.item.get(&env)?.0, count as u32))
    }
}

struct Give(Amount);

/// Gives the player some of an Item, up to its `max`.
#[derive(Deserialize, JsonSchema)]
struct GiveSource {
    /// The Item's id, `row` in a list, or an expression that gives an id.
    item: Located<Name>,
    /// How many; without this, one.
    #[schemars(with = "Option<ExprSource>")]
    count: Option<Located<Value>>,
}

impl Compile for Give {
    type Source = GiveSource;

    fn compile(source: Located<GiveSource>, cx: &mut Compiler) -> Option<Self> {
        Amount::compile(&source.item, source.count.as_ref(), cx).map(Self)
    }
}

impl Action for Give {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let (id, count) = self.0.in_env(Env::new(game, state, cause))?;
        (give(game, state, &id, count) > 0).then_some(())
    }
}

struct Take(Amount);

/// Takes some of an Item from the player. If they hold fewer, it takes nothing.
#[derive(Deserialize, JsonSchema)]
struct TakeSource {
    /// The Item's id, `row` in a list, or an expression that gives an id.
    item: Located<Name>,
    /// How many; without this, one.
    #[schemars(with = "Option<ExprSource>")]
    count: Option<Located<Value>>,
}

impl Compile for Take {
    type Source = TakeSource;

    fn compile(source: Located<TakeSource>, cx: &mut Compiler) -> Option<Self> {
        Amount::compile(&source.item, source.count.as_ref(), cx).map(Self)
    }
}

impl Action for Take {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let (id, count) = self.0.in_env(Env::new(game, state, cause))?;
        take(state, &id, count).then_some(())
    }
}

struct Use {
    item: Reference<Item>,
    on: Option<Who>,
}

/// Raises `item.used`, if the player holds the Item. It is not used up: `take` it for that.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "UseItem")]
struct UseSource {
    /// The Item's id, `row` in a list, or an expression that gives an id.
    item: Located<Name>,
    /// The entity that it is used on. Without this, it is the usable one within reach, or else the player.
    target: Option<Located<Name>>,
}

impl Compile for Use {
    type Source = UseSource;

    fn compile(source: Located<UseSource>, cx: &mut Compiler) -> Option<Self> {
        let on = source.target.as_ref().map(|on| cx.who(on));
        Some(Self { item: Reference::compile(&source.item, cx)?, on })
    }
}

impl Action for Use {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let (id, _) = self.item.get(&Env::new(game, state, cause))?;
        let player = state.entities().player().filter(|_| count_of(state, &id) > 0)?;
        let on = match &self.on {
            Some(who) => who.entity(state, cause)?,
            None => {
                state.note(gw_sim::Usage::Read, || super::AIM.whole());
                within_reach(game, state).unwrap_or(player)
            }
        };
        let event = ITEM_USED.with((id, on.id().clone())).about(on.id().clone());
        state.raise(event.towards(player.id().clone()));
        Some(())
    }
}
