//! `face` and `animate`.

use glam::Vec3Swizzles;
use gw_sim::{Compile, Compiler, Located, Name, Secs, Ticks, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::{Flow, Step, Turn};
use crate::world::point::{Point, PointSource};

gw_sim::events! {
    /// An entity, which is `self`, should be seen to play `clip`: once, or with `ticks` over 0 for that long.
    pub const ANIMATED = "entity.animated" (clip: Name, ticks: f64);
}

pub struct Face {
    who: Who,
    to: Point,
}

/// Turns an entity towards a point.
#[derive(Deserialize, JsonSchema)]
pub struct FaceSource {
    /// Who turns.
    who: Located<Name>,
    /// Towards what.
    to: PointSource,
}

impl Compile for Face {
    type Source = FaceSource;

    fn compile(source: Located<FaceSource>, cx: &mut Compiler) -> Option<Self> {
        Some(Self { who: cx.who(&source.who), to: Point::compile(&source.to, cx) })
    }
}

impl Step for Face {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        let to = self.to.position(turn.game, turn.state, turn.cause)?;
        let id = self.who.id(turn.state, turn.cause)?.clone();
        let entity = turn.state.entities_mut().get_mut(&id)?;
        entity.facing = (to - entity.pos).xz().try_normalize()?;
        Some(())
    }

    fn step(&self, (): &mut (), _: &mut Turn<'_>) -> Flow {
        Flow::Done
    }

    fn mover(&self) -> Option<&Who> {
        Some(&self.who)
    }
}

pub struct Animate {
    pub(crate) who: Who,
    pub(crate) clip: Located<Name>,
    length: Ticks,
}

/// Plays one of an entity's clips.
#[derive(Deserialize, JsonSchema)]
pub struct AnimateSource {
    /// Whose.
    who: Located<Name>,
    /// The clip's name in its model or its sprite.
    clip: Located<Name>,
    /// How long the step lasts, while the clip loops. Without this the clip plays once, and the run goes straight on.
    #[serde(default)]
    secs: Secs,
}

impl Compile for Animate {
    type Source = AnimateSource;

    fn compile(source: Located<AnimateSource>, cx: &mut Compiler) -> Option<Self> {
        cx.declare_id(crate::story::ids::CLIP, &source.clip);
        Some(Self {
            who: cx.who(&source.who),
            clip: source.clip.clone(),
            length: source.secs.ticks(),
        })
    }
}

impl Step for Animate {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        let id = self.who.entity(turn.state, turn.cause)?.id().clone();
        let played = ANIMATED.with((self.clip.value.clone(), self.length.0.into()));
        turn.state.raise(played.about(id));
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length)
    }
}
