//! A kit of this game's own, which counts how far the player has walked.
//!
//! `game.json` lists it and has its block, a Screen shows its function, and a Timeline hears its
//! event. After changing what documents may say, run `cargo run -- schema .` for your editor.

use gamewright::core::{Core, has_control};
use gamewright::glam::Vec2;
use gamewright::schemars::JsonSchema;
use gamewright::serde::{Deserialize, Serialize};
use gamewright::sim::{AnyExpr, EventKind, Expr, Game, Kit};
use gamewright::sim::{PlainBlock, PlainRow, Registry, Stage, State};

const MILESTONE: EventKind<(f64,)> = EventKind::new("pedometer.milestone", ["metres"]);

/// One who goes farther than this in a tick did not walk there.
const LONGEST_STEP_M: f32 = 0.5;

/// The kit.
pub struct Pedometer;

impl Kit for Pedometer {
    const ID: &str = "kit.pedometer";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.block::<Milestones>("pedometer");
        kit.row::<Walk>();
        kit.event(&MILESTONE);
        kit.system(Stage::AfterPlay, count).when(has_control);
        kit.function("walked", |cx, call| {
            let [] = call.arguments(cx, "no arguments")?;
            let metres =
                Expr::new(|env| Some(env.state.row::<Walk>().map_or(0.0, |walk| walk.metres)));
            Some(AnyExpr::Number(metres))
        });
    }
}

/// When the pedometer raises `pedometer.milestone`.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde", rename_all = "camelCase")]
#[schemars(crate = "gamewright::schemars")]
struct Milestones {
    /// The metres from one milestone to the next.
    #[schemars(range(min = 1))]
    milestone_every: f64,
}

impl PlainBlock for Milestones {
    type Of = Game;
}

/// All that the kit remembers. Being a row, it is in every save, and `verify` compares it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(crate = "gamewright::serde")]
struct Walk {
    metres: f64,
    /// Where on the ground the player last stood.
    last: Vec2,
}

impl PlainRow for Walk {
    const NAME: &str = "pedometer";
}

fn count(game: &Game, state: &mut State) {
    let Some(player) = state.entities().player() else { return };
    let here = Vec2::new(player.pos.x, player.pos.z);
    let walk = state.row_mut::<Walk>();
    let step = here.distance(std::mem::replace(&mut walk.last, here));
    if step > LONGEST_STEP_M {
        return;
    }
    let (before, after) = (walk.metres, walk.metres + f64::from(step));
    walk.metres = after;

    let Some(&Milestones { milestone_every }) = game.block(game.id()) else { return };
    let milestone = (after / milestone_every).floor() * milestone_every;
    if milestone > before {
        state.raise(MILESTONE.with((milestone,)));
    }
}
