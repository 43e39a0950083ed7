//! A clip that an `animate` step plays over whatever a figure is doing.

use gw_frame::{ClipId, Moment, Pose, Sight};
use gw_sim::{Event, Name, Tick, Ticks, Value};

use super::look::Appearance;
use crate::timeline::ANIMATED;

const FADE_SECS: f32 = 0.1;

#[derive(Clone)]
pub(super) struct Gesture {
    clip: ClipId,
    since: Tick,
    secs: f32,
    loops: bool,
}

impl Gesture {
    /// The gesture that `event` asks of an entity, if it asks for one that the entity's model has.
    pub fn asked_for<'a>(event: &'a Event, sight: &Sight<'_>) -> Option<(&'a Name, Self)> {
        let id = event.this.as_ref().filter(|_| event.is(&ANIMATED))?;
        let (Value::Text(clip), &Value::Number(ticks)) = event.field(0).zip(event.field(1))? else {
            return None;
        };
        let look = sight.game.block::<Appearance>(sight.state.entities().get(id)?.arch())?;
        let (clip, loops) = (look.model.as_ref()?.clip(clip)?, ticks > 0.0);
        let secs = if loops { Ticks(ticks as u32).secs() } else { clip.duration_secs() };
        Some((id, Self { clip: clip.id(), since: sight.state.tick(), secs, loops }))
    }

    /// Its pose and how much that counts, until it is over.
    pub fn pose(&self, now: Tick, moment: Moment) -> Option<(Pose, f32)> {
        let secs = now.since(self.since).secs() + moment.blend * Ticks(1).secs();
        let share = (secs.min(self.secs + FADE_SECS - secs) / FADE_SECS).min(1.0);
        let pose =
            if self.loops { Pose::looping(self.clip, secs) } else { Pose::once(self.clip, secs) };
        (share > 0.0).then_some((pose, share))
    }
}
