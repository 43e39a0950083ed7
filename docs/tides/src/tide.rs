//! The simulation's side: one number of state, and all that reads or changes it.

use gamewright::core::{Flow, Ground, SPAWNED, Step, Turn};
use gamewright::schemars::{self, JsonSchema};
use gamewright::serde::{Deserialize, Serialize};
use gamewright::sim::{Action, AnyExpr, Call, Cause, Compile, Compiler, Env, Expr, ExprSource};
use gamewright::sim::{Event, EventKey, Game, Located, PlainRow, Secs, State, Ticks};

use crate::documents::{Floats, Sea};

gamewright::sim::events! {
    /// The tide has come to rest, `fraction` of the way from low to high.
    pub const TURNED = "tide.turned" (fraction: f64);
}

/// How far the tide is from low (0) to high (1). As a row, it is in every save and hash.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(crate = "gamewright::serde")]
pub struct Tide(pub f32);

impl PlainRow for Tide {
    const NAME: &str = "tide";
}

/// The height of the water, if the present scene has a sea.
pub fn level_m(game: &Game, state: &State) -> Option<f32> {
    let Tide(fraction) = state.row().copied().unwrap_or_default();
    Sea::of(game, state).map(|sea| sea.low + (sea.high - sea.low) * fraction)
}

/// Puts whatever floats on the water, or on the ground where that is higher.
pub fn lift(game: &Game, state: &mut State) {
    let Some(level_m) = level_m(game, state) else { return };
    let ground = Ground::of(game, state);
    for entity in state.entities_mut().iter_mut() {
        if let Some(floats) = game.block::<Floats>(entity.arch()) {
            entity.pos.y = ground.height(entity.pos).max(level_m - *floats.draft);
        }
    }
}

/// Picks, at load, the kinds of event that [`launch`] hears.
pub fn is_spawning(_: &Game, kind: EventKey) -> bool {
    kind == SPAWNED.key()
}

/// Floats what has just been spawned, which would otherwise lie on the ground until the next tick.
pub fn launch(game: &Game, state: &mut State, spawned: &Event) {
    let entity = spawned.this.as_ref().and_then(|id| state.entities().get(id));
    if entity.is_some_and(|entity| game.block::<Floats>(entity.arch()).is_some()) {
        lift(game, state);
    }
}

fn come_to_rest(fraction: f32, game: &Game, state: &mut State) {
    *state.row_mut() = Tide(fraction);
    // A skip has no later tick in which the system would catch up.
    lift(game, state);
    state.raise(TURNED.with((fraction.into(),)));
}

/// Compiles `depth(who)`.
pub fn depth(cx: &mut Compiler, call: Call<'_>) -> Option<AnyExpr> {
    let [who] = call.arguments(cx, "one entity, such as self or 'boat'")?;
    let who = cx.entity_argument(who)?;
    Some(AnyExpr::Number(Expr::new(move |env| {
        let feet_m = who.entity(env.state, env.cause)?.pos.y;
        Some((level_m(env.game, env.state)? - feet_m).max(0.0).into())
    })))
}

pub struct SetTide(Expr<f64>);

/// Puts the tide somewhere at once.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct SetTideSource {
    /// Where, from 0 for low to 1 for high.
    to: ExprSource,
}

impl Compile for SetTide {
    type Source = SetTideSource;

    fn compile(source: Located<SetTideSource>, cx: &mut Compiler) -> Option<Self> {
        cx.expression(&source.to).map(Self)
    }
}

impl Action for SetTide {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let fraction = self.0.run(&Env::new(game, state, cause))?;
        come_to_rest(fraction.clamp(0.0, 1.0) as f32, game, state);
        Some(())
    }
}

pub struct Surge {
    to: f32,
    length: Ticks,
}

/// Brings the tide in or out, over a time.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct SurgeSource {
    /// Where to, from 0 for low to 1 for high.
    #[schemars(range(min = 0, max = 1))]
    to: f32,
    /// How long it takes.
    secs: Secs,
}

impl Compile for Surge {
    type Source = SurgeSource;

    fn compile(source: Located<SurgeSource>, _: &mut Compiler) -> Option<Self> {
        Some(Self { to: source.to, length: source.secs.ticks() })
    }
}

impl Step for Surge {
    /// Where the tide stood as the step began.
    type Progress = Tide;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Tide> {
        Some(turn.state.row().copied().unwrap_or_default())
    }

    fn step(&self, &mut Tide(from): &mut Tide, turn: &mut Turn<'_>) -> Flow {
        let flow = turn.after(self.length);
        if flow == Flow::Done {
            come_to_rest(self.to, turn.game, turn.state);
        } else {
            let gone = turn.elapsed().0 as f32 / self.length.0 as f32;
            *turn.state.row_mut() = Tide(from + (self.to - from) * gone);
        }
        flow
    }
}
