//! A clip that an `animate` step plays over whatever a figure is doing.

use gw_frame::{ClipId, Moment, Pose, Sight};
use gw_sim::{Archetype, Compiler, Event, Name, Problem, Tick, Ticks, Value, Who};

use super::look::Appearance;
use crate::timeline::{ANIMATED, Animate};
use crate::{Scene, Timeline};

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

/// Reports each `animate` step whose clip is in none of the models that its entity could have.
pub(super) fn check_clips(cx: &mut Compiler) {
    let (game, mut problems) = (cx.game(), Vec::new());
    for step in game.all::<Timeline>().flat_map(|(_, timeline)| timeline.steps_of::<Animate>()) {
        let written = game.all::<Scene>().flat_map(|(_, scene)| scene.first_entities());
        let named = written.filter(|entity| step.who == Who::Named(entity.id().clone()));
        let mut archetypes: Vec<_> = named.map(|entity| entity.arch().clone()).collect();
        if archetypes.is_empty() {
            archetypes.extend(game.all::<Archetype>().map(|(id, _)| id));
        }
        let models: Vec<_> = archetypes
            .iter()
            .filter_map(|id| game.block::<Appearance>(id)?.model.as_ref())
            .collect();
        if !models.is_empty() && models.iter().all(|model| model.clip(&step.clip).is_none()) {
            let clips = models.iter().flat_map(|model| model.clips()).map(|clip| clip.name());
            let problem = Problem::error(
                "clip.unknown",
                format!("its model has no clip \"{}\"", step.clip.value),
            );
            problems.push((
                step.clip.at,
                problem.suggest(&step.clip, clips).fix("export the model with its animations"),
            ));
        }
    }
    problems.into_iter().for_each(|(at, problem)| cx.report(at, problem));
}
