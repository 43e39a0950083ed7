//! Draws each entity as a sprite, and animates it by what it is doing. While the level holds
//! still, so do the bodies in it.

use glam::Vec2;
use gw_core::{Appearance, Doing, Speech, has_control};
use gw_frame::{Audio, Color, Frame, Layer, Moment, Sight, Sprite, Tween, View};
use gw_sim::{Entity, Name, NameMap, Scalar, Ticks};

use super::placeholder::{Placeholders, tint};
use crate::fixtures::{Role, Roles};
use crate::room::{Motion, feet, motion_of};
use crate::space::{Hull, Space, metres};
use crate::{JUMPED, LANDED, REACHED, RETURNED, STOMPED};

/// Further than this in one tick is a jump to somewhere else, and is not blended.
const LONGEST_STEP_M: f32 = 2.0;
const SHORTEST_STEP_M: f32 = 0.002;
/// Stretch is how much taller than usual a sprite is; it is narrower to match.
const JUMP_STRETCH: f32 = 0.3;
const LANDING_SQUASH_PER_SPEED: f32 = 0.018;
const MOST_SQUASH: f32 = 0.32;
/// The share of its stretch that a sprite keeps from one tick to the next.
const STRETCH_KEPT: f32 = 0.82;
/// While nothing can hurt the player, it is faint for this long, and then plain for as long.
const BLINK: Ticks = Ticks(5);
const FAINT: f32 = 0.35;
const PICKUP_RISE_M: f32 = 1.1;
const PICKUP_BOB_M: f32 = 0.1;
const FIXTURE_DEPTH: i16 = 8;
const BODY_DEPTH: i16 = 10;
const PLAYER_DEPTH: i16 = 12;

#[derive(Clone, Default)]
pub(crate) struct Puppets {
    scene: Option<Name>,
    puppets: NameMap<Puppet>,
    placeholders: Placeholders,
}

#[derive(Clone, Default)]
struct Puppet {
    position: Tween<Vec2>,
    doing: Doing,
    /// How long it has been doing that.
    secs: Tween<f32>,
    stretch: Tween<f32>,
    /// How many steps it has taken.
    steps: f32,
}

/// An entity, with all that decides how it looks.
#[derive(Clone, Copy)]
struct Subject<'a> {
    entity: &'a Entity,
    role: Option<&'a Role>,
    motion: Option<&'a Motion>,
    look: Option<&'a Appearance>,
    is_player: bool,
}

fn subjects<'a>(sight: &Sight<'a>) -> impl Iterator<Item = Subject<'a>> {
    let Sight { game, state, .. } = *sight;
    let (roles, player) = (game.index::<Roles>(), state.entities().player().map(Entity::id));
    state.entities().iter().map(move |entity| Subject {
        entity,
        role: roles.and_then(|roles| roles.of(entity)),
        motion: motion_of(state, entity.id()),
        look: game.block(entity.arch()),
        is_player: player == Some(entity.id()),
    })
}

impl Subject<'_> {
    /// A box stands on a slope by its corner; its picture stands there by its middle.
    fn drawn_at(&self, space: Space<'_>) -> Vec2 {
        let at = feet(self.entity);
        let Some((Role::Body(body), Motion { is_standing: true, .. })) = self.role.zip(self.motion)
        else {
            return at;
        };
        let hull = Hull::new(at, body.size_m());
        space
            .floor(Hull { half_width: 1, ..hull }, hull.half_width)
            .map_or(at, |floor| at.with_y(metres(floor)))
    }

    fn doing(&self, has_moved: bool, is_live: bool, is_talking: bool) -> Doing {
        let is_body = matches!(self.role, Some(Role::Body(_)));
        match self.motion {
            Some(&Motion { carried: Some(doing), .. }) => doing,
            Some(Motion { is_lit: true, .. }) => Doing::Lit,
            Some(Motion { down: Some(_), .. }) if is_body => Doing::Down,
            Some(Motion { stun: Ticks(1..), .. }) => Doing::Hurt,
            Some(Motion { is_standing: false, velocity, .. }) if is_body => {
                if velocity.y > 0.0 {
                    Doing::Jump
                } else {
                    Doing::Fall
                }
            }
            Some(motion) if motion.velocity.x != 0.0 && (is_live || !self.is_player) => Doing::Walk,
            _ if has_moved && (self.role.is_none() || !is_live) => Doing::Walk,
            _ if is_talking => Doing::Talk,
            _ => Doing::Idle,
        }
    }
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
        let hangs =
            !is_live && !has_moved && !matches!(doing, Doing::Idle | Doing::Talk | Doing::Lit);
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
                subject.look.filter(|_| subject.is_player && puppet.doing == Doing::Walk)
            {
                puppet.sound_steps(look, step_m, audio);
            }
        }
        for event in state.events() {
            let stretch = if event.is(&JUMPED) || event.is(&REACHED) || event.is(&RETURNED) {
                JUMP_STRETCH
            } else if event.is(&STOMPED) {
                -MOST_SQUASH
            } else if let Some(speed) =
                event.field(1).and_then(f64::of).filter(|_| event.is(&LANDED))
            {
                -(speed as f32 * LANDING_SQUASH_PER_SPEED).min(MOST_SQUASH)
            } else {
                continue;
            };
            if let Some(puppet) = event.this.as_ref().and_then(|id| self.puppets.get_mut(id)) {
                puppet.stretch = Tween::new(stretch);
            }
        }
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        for subject in subjects(sight) {
            let Some(puppet) = self.puppets.get(subject.entity.id()) else { continue };
            let Subject { entity, role, motion, look, is_player } = subject;
            let (mut at, secs) = (puppet.position.at(moment), puppet.secs.at(moment));
            let (mut opacity, mut flash, mut depth) = (1.0, 0.0, FIXTURE_DEPTH);
            match (role, motion) {
                (Some(Role::Pickup(pickup)), _) => {
                    let left = motion.and_then(|motion| motion.down);
                    let left = left
                        .map_or(1.0, |left| left.0 as f32 / pickup.vanish_ticks.0.max(1) as f32);
                    at.y +=
                        PICKUP_BOB_M * libm::sinf(3.0 * secs) + PICKUP_RISE_M * (1.0 - left * left);
                    (opacity, flash, depth) =
                        ((2.0 * left).min(1.0), 1.0 - left * left, Sprite::UNLIT_LAYER);
                }
                (Some(Role::Body(body)), Some(motion)) => {
                    depth = if is_player { PLAYER_DEPTH } else { BODY_DEPTH };
                    flash = (motion.stun.0 as f32 / body.hurt.stun_ticks.0.max(1) as f32).powi(2);
                    if motion.stun.0 == 0
                        && motion.safe.0 / BLINK.0 % 2 == 1
                        && has_control(sight.state)
                    {
                        opacity = FAINT;
                    }
                }
                _ => {}
            }
            let is_dark = matches!(role, Some(Role::Checkpoint(_))) && puppet.doing != Doing::Lit;
            if let Some(mut glow) =
                look.and_then(|look| look.glow).filter(|_| !is_dark).map(|glow| glow.at(at))
            {
                glow.color = glow.color.faded(if is_player { 1.0 } else { opacity });
                frame.glows.push(glow);
            }
            let drawn = look.and_then(|look| Some((look.cel(puppet.doing, secs)?, look.scale)));
            let (sheet, sprite) = match drawn {
                Some(((sheet, cel), scale)) => {
                    (sheet, Sprite::new(cel, at).with_scale(Vec2::splat(scale)))
                }
                None if look.is_some_and(|look| !look.has_model()) => continue,
                None => {
                    let (sheet, size, lower_m) = self.placeholders.of(role);
                    let Some(sheet) = sheet else { continue };
                    let color = match role {
                        Some(Role::Ledge(_)) => Color::WHITE,
                        _ => tint(entity.arch(), is_player || puppet.doing == Doing::Lit),
                    };
                    let flat =
                        if puppet.doing == Doing::Down { Vec2::new(1.3, 0.3) } else { Vec2::ONE };
                    (
                        sheet,
                        Sprite::new(sheet.first(), at - Vec2::Y * lower_m)
                            .with_scale(size * flat)
                            .with_tint(color),
                    )
                }
            };
            let tall = 1.0 + puppet.stretch.at(moment);
            let sprite =
                sprite.with_scale(Vec2::new(tall.recip(), tall)).with_flip(entity.facing.x < 0.0);
            frame.sprites.push(
                sheet,
                sprite.with_tint(sprite.tint.faded(opacity)).with_flash(flash).with_layer(depth),
            );
        }
    }
}
