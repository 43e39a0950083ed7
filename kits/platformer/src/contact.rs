//! The player's tick, and what comes of touching foes, spikes, pickups and checkpoints.

use glam::{IVec2, Vec2};
use gw_sim::{Entity, Event, EventKind, Name, Props, Scalar, Value};

use crate::body::Foe;
use crate::fixtures::{Checkpoint, Pickup};
use crate::movement::{Intent, Mover};
use crate::room::{Leap, Motion, count_down, feet};
use crate::space::Hull;
use crate::{DEFEATED, HURT, JUMPED, LANDED, REACHED, RETURNED, STOMPED, TAKEN};

/// With the assist on, no blow takes health below this.
const ASSISTED_HEALTH: f64 = 1.0;

/// The player, for the length of a tick.
pub(crate) struct Hero<'a> {
    pub id: Name,
    pub mover: Mover<'a>,
    pub intent: Intent,
    /// Whether blows leave it the last of its health.
    pub is_assisted: bool,
    pub props: Props,
    /// Its archetype's props, which say what full health is.
    pub first_props: &'a Props,
    /// Where its feet were when the tick began.
    pub came_from: IVec2,
}

impl Hero<'_> {
    /// Runs and jumps as the player asks, if it is able to.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        let motion = &mut *self.mover.motion;
        count_down(&mut motion.safe);
        let is_stunned = count_down(&mut motion.stun);
        if let Some(left) = &mut motion.down {
            self.intent = Intent::default();
            if !count_down(left) {
                return self.come_back(events);
            }
        }
        self.mover.ride();
        if is_stunned {
            self.intent = Intent::default();
        } else {
            self.mover.steer(self.intent.run);
        }
        if self.mover.jump(self.intent) {
            events.push(JUMPED.with((self.id.clone(),)).about(self.id.clone()));
        }
        self.mover.go_across();
        events.extend(self.mover.go_up_or_down().map(|speed| landed(&self.id, speed)));

        if self.mover.space.has_lost(self.mover.hull) {
            // A pit has no floor to go on from, so all that the assist can spare is the defeat.
            if self.is_assisted { self.come_back(events) } else { self.fall_down(events) }
        } else if self.mover.space.is_on_spikes(self.path()) {
            self.take_blow(self.mover.body.hurt.spike_damage, 0.0, None, events);
        }
    }

    /// All that it passed through on this tick, so that no speed takes it past anything.
    fn path(&self) -> Hull {
        self.mover.hull.swept(self.came_from)
    }

    #[inline]
    pub fn touches(&self, other: Hull) -> bool {
        self.mover.motion.down.is_none() && self.path().touches(other)
    }

    /// From above its middle a foe is stomped; from anywhere else it hurts.
    pub fn meet_foe(
        &mut self,
        entity: &Entity,
        foe: &Foe,
        other: &mut Mover<'_>,
        events: &mut Vec<Event>,
    ) {
        let (own, theirs) = (self.mover.hull.feet, other.hull);
        if !foe.stompable || self.came_from.y < theirs.feet.y + theirs.height / 2 {
            let away = if own.x < theirs.feet.x { -1.0 } else { 1.0 };
            self.take_blow(foe.damage, away, Some(entity.id()), events);
        } else if own.y < self.came_from.y {
            other.motion.down = Some(foe.down_ticks);
            other.motion.velocity.x = 0.0;
            match self.intent.holds_jump {
                true => self.mover.launch(self.mover.body.jump.bounce.max(1.0), Leap::Held),
                false => self.mover.launch(self.mover.body.jump.bounce, Leap::None),
            }
            events.push(self.fact(&STOMPED, entity));
        }
    }

    pub fn meet_pickup(
        &mut self,
        entity: &Entity,
        pickup: &Pickup,
        motion: &mut Motion,
        events: &mut Vec<Event>,
    ) {
        let hull = Hull::new(feet(entity) - Vec2::Y * pickup.size / 2.0, Vec2::splat(pickup.size));
        if self.touches(hull) {
            motion.down = Some(pickup.vanish_ticks);
            pickup.prop.iter().for_each(|prop| _ = self.add(prop, pickup.amount, f64::MIN));
            events.push(self.fact(&TAKEN, entity));
        }
    }

    pub fn meet_checkpoint(
        &mut self,
        entity: &Entity,
        checkpoint: &Checkpoint,
        motion: &mut Motion,
        events: &mut Vec<Event>,
    ) {
        let is_new = !motion.is_lit || self.mover.motion.home != feet(entity);
        if is_new
            && self.touches(Hull::new(feet(entity), Vec2::new(checkpoint.width, checkpoint.height)))
        {
            (motion.is_lit, self.mover.motion.home) = (true, feet(entity));
            if checkpoint.heals {
                self.heal();
            }
            events.push(self.fact(&REACHED, entity));
        }
    }

    fn take_blow(&mut self, damage: f64, away: f32, from: Option<&Name>, events: &mut Vec<Event>) {
        let feel = &self.mover.body.hurt;
        if self.mover.motion.safe.0 > 0 || self.mover.motion.down.is_some() {
            return;
        }
        self.mover.launch(0.0, Leap::None);
        let motion = &mut *self.mover.motion;
        motion.velocity = Vec2::new(away * feel.knock_back, feel.knock_up);
        (motion.stun, motion.safe) = (feel.stun_ticks, feel.safe_ticks);
        events.push(
            HURT.with((self.id.clone(), damage)).about(self.id.clone()).towards(from.cloned()),
        );
        if self.is_assisted {
            let health = self.props.get(&feel.prop).and_then(f64::of).unwrap_or_default();
            self.add(&feel.prop, -damage, health.min(ASSISTED_HEALTH));
        } else if self.add(&feel.prop, -damage, 0.0).is_none_or(|health| health == 0.0) {
            self.fall_down(events);
        }
    }

    fn fall_down(&mut self, events: &mut Vec<Event>) {
        if self.mover.motion.down.is_none() {
            self.mover.motion.down = Some(self.mover.body.hurt.down_ticks);
            events.push(DEFEATED.with((self.id.clone(),)).about(self.id.clone()));
        }
    }

    fn come_back(&mut self, events: &mut Vec<Event>) {
        let Mover { body, motion, hull, space } = &mut self.mover;
        *hull = space.freed(Hull::new(motion.home, body.size_m()));
        **motion = Motion::at_rest(motion.home, space.floor(*hull, 0).is_some());
        motion.safe = body.hurt.safe_ticks;
        self.came_from = hull.feet;
        self.heal();
        events.push(RETURNED.with((self.id.clone(),)).about(self.id.clone()));
    }

    /// Brings its health back up to what its archetype begins with.
    fn heal(&mut self) {
        let prop = &self.mover.body.hurt.prop;
        if let Some(full) = self.first_props.get(prop).and_then(f64::of) {
            self.add(prop, 0.0, full);
        }
    }

    /// Adds to a number prop, which ends no lower than `least`. Gives its new value, if it has that prop.
    fn add(&mut self, prop: &Name, amount: f64, least: f64) -> Option<f64> {
        let sum = (f64::of(self.props.get(prop)?)? + amount).max(least);
        self.props.set(prop, Value::Number(sum));
        Some(sum)
    }

    fn fact(&self, kind: &EventKind<(Name, Name)>, entity: &Entity) -> Event {
        let fields = (entity.id().clone(), entity.arch().name().clone());
        kind.with(fields).about(entity.id().clone()).towards(self.id.clone())
    }
}

pub(crate) fn landed(id: &Name, speed: f32) -> Event {
    LANDED.with((id.clone(), speed.into())).about(id.clone())
}
