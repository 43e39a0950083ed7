//! Particles. None is stepped: where each is follows from its burst's dice, its index and its age.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::Vec3;
use gw_core::{NoiseSeed, Position};
use gw_frame::{Color, Moment, Mote, Sight};
use gw_sim::{Id, Secs, Tick, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::style::Style;

/// How many may be alive. Past this, the oldest bursts go.
const MAX_PARTICLES: usize = 4096;
/// The least fraction of the speed, the size and the life written that a particle gets.
const MIN_FRACTION: f32 = 0.5;

/// A burst of soft specks.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Particles {
    /// How many.
    #[schemars(range(min = 1, max = 512))]
    count: u16,
    /// Their colours, which take turns.
    #[schemars(length(min = 1))]
    colors: Vec<Color>,
    /// Whether they add light, as sparks do, instead of covering, as dust does.
    glow: bool,
    /// The largest's radius at first, in metres.
    #[schemars(range(min = 0, max = 100))]
    radius: f32,
    /// A factor on their radius by their end.
    #[schemars(range(min = 0, max = 100))]
    grow: f32,
    /// How far from the point they may begin, along each axis.
    area: Position,
    /// How fast they may fly out along each axis, in metres a second; without this, 2 along all.
    speed: Option<Position>,
    /// The velocity that they all have besides.
    drift: Position,
    /// How hard they fall, in metres a second squared.
    #[schemars(range(min = -1000, max = 1000))]
    gravity: f32,
    /// How quickly the air slows them: they keep about a third of their speed after `1 / drag` seconds.
    #[schemars(range(min = 0, max = 1000))]
    drag: f32,
    /// How long the last of them lives.
    secs: Secs,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            count: 12,
            colors: vec![Color::WHITE],
            glow: false,
            radius: 0.15,
            grow: 1.0,
            area: Position::default(),
            speed: None,
            drift: Position::default(),
            gravity: 0.0,
            drag: 3.0,
            secs: Secs(0.5),
        }
    }
}

impl Particles {
    /// Number `index` of a burst at `origin`, unless it has died by `age_secs`.
    fn mote(&self, origin: Vec3, dice: NoiseSeed, index: u16, age_secs: f32) -> Option<Mote> {
        const SPEED: Vec3 = Vec3::splat(2.0);
        let dice = dice.with(index.into());
        let [pace, size, life, _] =
            dice.throw().map(|throw| MIN_FRACTION + (1.0 - MIN_FRACTION) * throw);
        let spent = Some(age_secs / (self.secs.0 as f32 * life)).filter(|&spent| spent < 1.0)?;

        let [x, y, z, _] = dice.with(1).throw();
        let start = origin + Vec3::from(self.area) * (Vec3::new(x, y, z) * 2.0 - 1.0);
        let velocity = way(dice.with(2)) * self.speed.map_or(SPEED, Vec3::from) * pace
            + Vec3::from(self.drift);
        let coasted_secs = if self.drag > 0.0 {
            -libm::expm1f(-self.drag * age_secs) / self.drag
        } else {
            age_secs
        };
        let position =
            start + velocity * coasted_secs - Vec3::Y * (0.5 * self.gravity * age_secs * age_secs);

        let radius_m = self.radius * size * (1.0 + (self.grow - 1.0) * spent);
        let color = self.colors.get(usize::from(index) % self.colors.len().max(1))?;
        let mote = if self.glow { Mote::spark } else { Mote::puff };
        Some(mote(position, radius_m, color.faded(1.0 - spent * spent)))
    }
}

/// A direction, with all of them as likely.
fn way(dice: NoiseSeed) -> Vec3 {
    let [turn, depth, ..] = dice.throw();
    let ((sin, cos), z) = (libm::sincosf(turn * TAU), depth * 2.0 - 1.0);
    let across = (1.0 - z * z).sqrt();
    Vec3::new(cos * across, sin * across, z)
}

#[derive(Clone)]
struct Burst {
    style: Id<Style>,
    origin: Vec3,
    dice: NoiseSeed,
    count: usize,
    since: Tick,
    length: Ticks,
}

/// The live bursts, oldest first.
#[derive(Clone, Default)]
pub(crate) struct Bursts {
    live: VecDeque<Burst>,
    particles: usize,
}

impl Bursts {
    pub fn begin(
        &mut self,
        style: &Id<Style>,
        particles: &Particles,
        origin: Vec3,
        since: Tick,
        dice: NoiseSeed,
    ) {
        let (count, length) = (particles.count.into(), particles.secs.ticks());
        self.live.push_back(Burst { style: style.clone(), origin, dice, count, since, length });
        self.particles += count;
        while self.particles > MAX_PARTICLES
            && let Some(oldest) = self.live.pop_front()
        {
            self.particles -= oldest.count;
        }
    }

    pub fn tick(&mut self, now: Tick) {
        self.live.retain(|burst| now.since(burst.since) < burst.length);
        self.particles = self.live.iter().map(|burst| burst.count).sum();
    }

    pub fn draw(&self, sight: &Sight<'_>, moment: Moment, motes: &mut Vec<Mote>) {
        for Burst { style, origin, dice, since, .. } in &self.live {
            let Some(Style { particles: Some(particles), .. }) = sight.game.get(style) else {
                continue;
            };
            let age_secs =
                sight.state.view_tick().since(*since).secs() + Ticks(1).secs() * moment.blend;
            motes.extend(
                (0..particles.count)
                    .filter_map(|index| particles.mote(*origin, *dice, index, age_secs)),
            );
        }
    }
}
