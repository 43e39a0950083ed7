//! A clip that an `animate` step plays over whatever a figure is doing.

use gw_frame::{Cel, Moment, Pose, SpriteClip, find_spelling};
use gw_sim::{Archetype, Compiler, Event, Name, Problem, Tick, Ticks, Value, Who};

use super::look::Appearance;
use crate::story::timeline::Timeline;
use crate::story::timeline::{ANIMATED, Animate};
use crate::world::scene::Scene;

const FADE_SECS: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Gesture {
    pub clip: Name,
    since: Tick,
    /// How long it loops; without this, it plays once.
    loop_secs: Option<f32>,
}

impl Gesture {
    /// The gesture that `event` asks of its entity, if it asks for one.
    pub fn asked_for(event: &Event, now: Tick) -> Option<Self> {
        let event = Some(event).filter(|it| it.is(&ANIMATED))?;
        let (Value::Text(clip), &Value::Number(ticks)) = event.field(0).zip(event.field(1))? else {
            return None;
        };
        let loop_secs = (ticks > 0.0).then(|| Ticks(ticks as u32).secs());
        Some(Self { clip: clip.clone(), since: now, loop_secs })
    }

    fn age_secs(&self, now: Tick, moment: Moment) -> f32 {
        now.since(self.since).secs() + moment.blend * Ticks(1).secs()
    }

    /// A model's pose and how much that counts, until it is over.
    pub fn pose(&self, look: &Appearance, now: Tick, moment: Moment) -> Option<(Pose, f32)> {
        let (clip, secs) = (look.model.as_ref()?.clip(&self.clip)?, self.age_secs(now, moment));
        let length_secs = self.loop_secs.unwrap_or(clip.duration_secs());
        let fraction = (secs.min(length_secs + FADE_SECS - secs) / FADE_SECS).min(1.0);
        let pose = if self.loop_secs.is_some() { Pose::looping } else { Pose::once };
        (fraction > 0.0).then(|| (pose(clip.id(), secs), fraction))
    }

    /// What a sprite shows of its `clip`, until it is over.
    pub fn cel(&self, clip: &SpriteClip, now: Tick, moment: Moment) -> Option<Cel> {
        let secs = self.age_secs(now, moment);
        (secs < self.loop_secs.unwrap_or(clip.secs())).then(|| clip.at(secs % clip.secs()))
    }
}

/// Reports each `animate` step whose clip is in none of the looks that its entity could have.
pub(super) fn check_clips(cx: &mut Compiler) {
    let (game, mut problems) = (cx.game(), Vec::new());
    for step in game.all::<Timeline>().flat_map(|(_, timeline)| timeline.steps_of::<Animate>()) {
        let written = game.all::<Scene>().flat_map(|(_, scene)| scene.first_entities());
        let named = written.filter(|entity| step.who == Who::Named(entity.id().clone()));
        let mut archetypes: Vec<_> = named.map(|entity| entity.arch().clone()).collect();
        if archetypes.is_empty() {
            archetypes.extend(game.all::<Archetype>().map(|(id, _)| id));
        }
        let looks = archetypes.iter().filter_map(|id| game.block::<Appearance>(id));
        let looks: Vec<_> =
            looks.filter(|look| look.has_model() || look.clip_set.is_some()).collect();
        let clips: Vec<_> = looks.iter().flat_map(|look| look.clip_names()).collect();
        if !looks.is_empty() && find_spelling(&step.clip, clips.iter().copied()).is_none() {
            let art = if looks.iter().any(|look| look.has_model()) { "model" } else { "sprite" };
            let problem = Problem::error(
                "clip.unknown",
                format!("its {art} has no clip \"{}\"", step.clip.value),
            );
            problems.push((
                step.clip.at,
                problem
                    .suggest(&step.clip, clips)
                    .fix(format!("export the {art} with its animations")),
            ));
        }
    }
    problems.into_iter().for_each(|(at, problem)| cx.report(at, problem));
}
