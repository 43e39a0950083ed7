//! `move`.

use glam::{Vec3, Vec3Swizzles};
use gw_sim::{Compile, Compiler, Located, Name, Secs, Ticks, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Flow, Ground, Point, PointSource, Spot, Step, Turn};

/// How far short of an entity a move to it ends.
const ARMS_LENGTH_M: f32 = 1.0;

/// The `move` step.
pub struct Move {
    who: Who,
    to: Point,
    length: Ticks,
    air: bool,
}

impl Move {
    /// Whether it goes straight along the ground, through anything.
    pub fn is_straight_on_the_ground(&self) -> bool {
        !self.air
    }
}

/// Moves an entity in a straight line, through anything, facing the way that it goes.
#[derive(Deserialize, JsonSchema)]
pub struct MoveSource {
    /// Who moves.
    who: Located<Name>,
    /// Where to. A move to an entity ends 1 m short of where that was when the step began.
    to: PointSource,
    /// How long it takes.
    secs: Secs,
    /// Whether its height goes straight too, rather than along the ground.
    #[serde(default)]
    air: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Moving {
    who: Name,
    from: Vec3,
    to: Vec3,
}

impl Compile for Move {
    type Source = MoveSource;

    fn compile(source: Located<MoveSource>, cx: &mut Compiler) -> Option<Self> {
        let (who, to) = (cx.who(&source.who), Point::compile(&source.to, cx));
        Some(Self { who, to, length: source.secs.ticks(), air: source.air })
    }
}

impl Step for Move {
    type Progress = Moving;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Moving> {
        let who = self.who.id(turn.state, turn.cause)?.clone();
        let spot = self.to.spot(turn.game, turn.state, turn.cause)?;
        let goal = spot.position(turn.state)?;
        let entity = turn.state.entities_mut().get_mut(&who)?;
        let from = entity.pos;
        let way = if self.air { goal - from } else { (goal - from).with_y(0.0) };
        entity.facing = way.xz().try_normalize().unwrap_or(entity.facing);
        let to = match spot {
            Spot::At(_) => goal,
            Spot::Entity(_) if way.length() <= ARMS_LENGTH_M => from,
            Spot::Entity(_) => goal - way.normalize() * ARMS_LENGTH_M,
        };
        Some(Moving { who, from, to })
    }

    fn step(&self, moving: &mut Moving, turn: &mut Turn<'_>) -> Flow {
        let flow = turn.after(self.length);
        let mut pos = match flow {
            Flow::Done => moving.to,
            _ => {
                moving.from
                    + (moving.to - moving.from) * (turn.elapsed().0 as f32 / self.length.0 as f32)
            }
        };
        if !self.air {
            pos.y = Ground::of(turn.game, turn.state).height(pos.xz());
        }
        let Some(entity) = turn.state.entities_mut().get_mut(&moving.who) else {
            return Flow::Done;
        };
        entity.pos = pos;
        flow
    }

    fn skip(&self, moving: &mut Moving, turn: &mut Turn<'_>) -> Flow {
        self.step(moving, turn)
    }
}
