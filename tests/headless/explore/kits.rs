//! A kit of a game's own, with a fact and a move.

use gw_core::INTERACT;
use gw_core::explore::{Errand, Move, RegisterExplore, Site};
use gw_sim::{AnyExpr, Digest, Expr, FactKind, Kit, PlainRow, Registry, Stage, State, Usage};
use serde::{Deserialize, Serialize};

use super::*;

const CHARGE: FactKind = FactKind::new("charge");

/// How often `interact` has been pressed beside the entity `dynamo`, up to 3.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Charge(u8);

impl PlainRow for Charge {
    const NAME: &str = "charge";
}

fn charge(state: &State) -> u8 {
    state.note(Usage::Read, || CHARGE.whole());
    state.row().map_or(0, |it: &Charge| it.0)
}

fn crank(state: &mut State) {
    *state.row_mut() = Charge((charge(state) + 1).min(3));
}

struct Dynamo;

impl Kit for Dynamo {
    const ID: &str = "kit.dynamo";

    fn register(kit: &mut Registry) {
        kit.row::<Charge>();
        kit.function("charge", |_, _| {
            Some(AnyExpr::Number(Expr::new(|env| Some(charge(env.state).into()))))
        });
        kit.system(Stage::Play, |_, state| {
            let pair = state.entities().player().zip(state.entities().get(&"dynamo".into()));
            if state.controls().is_pressed(INTERACT)
                && pair.is_some_and(|(a, b)| a.pos.distance(b.pos) < 2.0)
            {
                crank(state);
            }
        });

        kit.explorable(&[]);
        kit.facts(
            CHARGE,
            |_, state, list| list(CHARGE.whole(), Digest::of(charge(state))),
            |_, _, from, to| *to.row_mut() = from.row::<Charge>().copied().unwrap_or_default(),
        );
        kit.moves(|_, _, entity| {
            let cranking = Move::new("cranking the dynamo", Site::Near(1.5), |_, state| {
                crank(state);
                Some(())
            });
            let cranking = cranking.by(Errand::Go).pressing(INTERACT);
            Vec::from_iter((entity.id().as_str() == "dynamo").then_some(cranking))
        });
    }
}

#[test]
fn a_kit_that_registers_its_facts_and_moves_is_searched_too() {
    let door = |condition: &str| {
        (yard_with(&["door"]).kit::<Dynamo>().arch("dynamo", json!({})))
            .entity(json!({ "id": "dynamo", "arch": "arch.dynamo", "at": [-5, 0, 0] }))
            .rule(using("door", condition, json!([win()])))
    };
    assert_proved(&door("charge() >= 2"));
    let found = dead_ends(&door("charge() == 2"));
    assert_eq!(found, ["after cranking the dynamo, the game can never go on by using `door`"]);
}
