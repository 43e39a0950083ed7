//! Draws each entity as a sprite, and animates it by what it is doing. While the level holds
//! still, so do the bodies in it.

use glam::Vec2;
use gw_core::{AnimationState, Appearance, Speech, has_control};
use gw_frame::{Audio, Frame, Layer, Moment, Sight, Tween, View};
use gw_sim::{Name, NameMap, Scalar, Ticks};

use super::placeholder::Placeholders;
use super::subject::{Subject, subjects};
use crate::space::Space;
use crate::{JUMPED, LANDED, REACHED, RETURNED, STOMPED};

/// Further than this in one tick is a jump to somewhere else, and is not blended.
const LONGEST_STEP_M: f32 = 2.0;
const SHORTEST_STEP_M: f32 = 0.002;
/// Stretch is how much taller than usual a sprite is; it is narrower to match.
const JUMP_STRETCH: f32 = 0.22;
const LANDING_SQUASH_PER_SPEED: f32 = 0.012;
const MAX_SQUASH: f32 = 0.2;
/// The fraction of its stretch that a sprite keeps from one tick to the next.
const STRETCH_KEPT: f32 = 0.82;

#[derive(Clone, Default)]
pub(crate) struct Puppets {
    scene: Option<Name>,
    puppets: NameMap<Puppet>,
    placeholders: Placeholders,
}

#[derive(Clone, Default)]
struct Puppet {
    position: Tween<Vec2>,
    doing: AnimationState,
    /// How long it has been doing that.
    secs: Tween<f32>,
    stretch: Tween<f32>,
    /// How many steps it has taken.
    steps: f32,
}

impl Puppet {
    fn new(id: &Name, at: Vec2) -> Self {
        // Each has its own phase, so that a row of them does not move as one.
        let secs = (Name::hash_of(id) % 1000) as f32 / 100.0;
        Self { position: Tween::new(at), secs: Tween::new(secs), ..Self::default() }
    }

    fn follow(&mut self, subject: &Subject<'_>, at: Vec2, is_live: bool, is_talking: bool) {
        let step_m = at.distance(self.position.now());
        if step_m > LONGEST_STEP_M {
            self.position = Tween::new(at);
        }
        self.position.push(at);
        let has_moved = step_m > SHORTEST_STEP_M;
        let doing = subject.doing(has_moved, is_live, is_talking);
        if doing != self.doing {
            (self.doing, self.secs) = (doing, Tween::new(0.0));
        }
        let hangs = !is_live
            && !has_moved
            && !matches!(doing, AnimationState::Idle | AnimationState::Talk | AnimationState::Lit);
        self.secs.push(self.secs.now() + if hangs { 0.0 } else { Ticks(1).secs() });
        self.stretch.push(self.stretch.now() * STRETCH_KEPT);
    }

    fn sound_steps(&mut self, look: &Appearance, step_m: f32, audio: &mut Audio) {
        const PITCHES: [f32; 5] = [1.0, 1.07, 0.95, 1.03, 0.91];
        /// A run's steps are longer than a walk's.
        const STEPS_PER_STRIDE: f32 = 1.4;
        let before = self.steps as usize;
        self.steps = (self.steps + STEPS_PER_STRIDE * step_m / look.stride_m) % 1000.0;
        if self.steps as usize != before && !look.footsteps.is_empty() {
            audio.play(&look.footsteps[before % look.footsteps.len()]).pitch =
                PITCHES[before % PITCHES.len()];
        }
    }
}

impl View for Puppets {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        let Sight { game, state, .. } = *sight;
        if self.scene.as_ref() != Some(state.scene()) {
            self.scene = Some(state.scene().clone());
            self.puppets.clear();
        }
        if !crate::is_playing(game, state) {
            return;
        }
        self.puppets.retain(|id, _| state.entities().get(id).is_some());
        let (space, is_live) = (Space::of(game, state), has_control(state));
        let speaker = Speech::of(game, state).and_then(|speech| speech.who);
        for subject in subjects(sight) {
            let (id, at) = (subject.entity.id(), subject.drawn_at(space));
            let puppet = self.puppets.entry(id.clone()).or_insert_with(|| Puppet::new(id, at));
            let step_m = (at.x - puppet.position.now().x).abs();
            puppet.follow(&subject, at, is_live, speaker.as_ref() == Some(id));
            if let Some(look) =
                subject.look.filter(|_| subject.is_player && puppet.doing == AnimationState::Walk)
            {
                puppet.sound_steps(look, step_m, audio);
            }
        }
        for event in state.events() {
            let stretch = if event.is(&JUMPED) || event.is(&REACHED) || event.is(&RETURNED) {
                JUMP_STRETCH
            } else if event.is(&STOMPED) {
                -MAX_SQUASH
            } else if let Some(speed) =
                event.field(1).and_then(f64::of).filter(|_| event.is(&LANDED))
            {
                -(speed as f32 * LANDING_SQUASH_PER_SPEED).min(MAX_SQUASH)
            } else {
                continue;
            };
            if let Some(puppet) = event.this.as_ref().and_then(|id| self.puppets.get_mut(id)) {
                puppet.stretch = Tween::new(stretch);
            }
        }
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let is_live = has_control(sight.state);
        let shapes = (&self.placeholders, frame.camera_2d.unwrap_or_default().texels_per_m);
        for subject in subjects(sight) {
            let Some(puppet) = self.puppets.get(subject.entity.id()) else { continue };
            let secs = puppet.secs.at(moment);
            let finish = subject.finish(secs, is_live, sight.settings.is_on(&gw_core::FLASHES));
            let at = puppet.position.at(moment) + Vec2::Y * finish.lift_m;
            frame.glows.extend(subject.glow(at, &finish));
            let Some((sheet, sprite)) = subject.sprite(at, puppet.doing, secs, shapes) else {
                continue;
            };
            let tall = 1.0 + puppet.stretch.at(moment);
            let sprite = sprite
                .with_scale(Vec2::new(tall.recip(), tall))
                .with_flip(subject.entity.facing.x < 0.0)
                .with_tint(sprite.tint.faded(finish.opacity))
                .with_flash(finish.flash)
                .with_layer(finish.depth);
            frame.sprites.push(sheet, sprite);
        }
    }
}
