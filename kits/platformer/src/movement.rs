//! One body's tick: what it means to do, and where that gets it.

use glam::Vec2;
use gw_core::JUMP;
use gw_sim::{Controls, Ticks};

use crate::body::{Body, Patrol};
use crate::moves::DASH;
use crate::room::{JumpPhase, Motion};
use crate::space::{Deck, Hull, Space, TILE, metres, units};

pub(crate) const TICK_SECS: f32 = Ticks(1).secs();
/// More than any document can ask for in a tick, whatever a save may say.
const LONGEST_MOVE: i32 = 1024 * TILE;
/// A stick that leans this far across runs at full speed, so that a diagonal is no slower.
const FULL_LEAN: f32 = 0.7;
/// A stick that leans further up or down than this is `up` or `down`.
const UPRIGHT_LEAN: f32 = 0.5;

/// What the player asks of a body on one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intent {
    /// From -1, left, to 1, right.
    pub run: f32,
    /// The way that it faces: 1 or -1.
    pub heading: f32,
    pub lean: Vec2,
    pub holds_up: bool,
    pub holds_down: bool,
    pub presses_dash: bool,
    pub presses_jump: bool,
    pub holds_jump: bool,
}

impl Intent {
    pub fn of(controls: &Controls, facing: Vec2) -> Self {
        let steering = controls.steering();
        Self {
            run: (steering.x / FULL_LEAN).clamp(-1.0, 1.0),
            heading: if facing.x < 0.0 { -1.0 } else { 1.0 },
            lean: steering,
            holds_up: steering.y > UPRIGHT_LEAN,
            holds_down: steering.y < -UPRIGHT_LEAN,
            presses_dash: controls.is_pressed(DASH),
            presses_jump: controls.is_pressed(JUMP),
            holds_jump: controls.is_held(JUMP),
        }
    }
}

/// A body, for the length of its tick.
pub(crate) struct Mover<'a> {
    pub body: &'a Body,
    pub motion: &'a mut Motion,
    pub hull: Hull,
    pub space: Space<'a>,
}

impl Mover<'_> {
    /// Goes with the ledge that it stands on.
    #[inline]
    pub fn ride(&mut self) {
        let mut ridden = self.space.ridden(self.hull).filter(|_| self.motion.is_standing);
        let Some(&Deck { by, spring, .. }) = ridden.next() else { return };
        let spring = ridden.map(|deck| deck.spring).fold(spring, f32::max);
        if spring > 0.0 {
            self.motion.leave_the_ground();
            self.motion.moves.refill();
            self.motion.velocity.y = spring;
        }
        let tiles = Space { decks: &[], ..self.space };
        self.hull.feet.y = match by.y {
            1.. => self.hull.feet.y + tiles.headroom(self.hull, by.y),
            _ => tiles.floor(self.hull, -by.y).unwrap_or(self.hull.feet.y + by.y),
        };
        tiles.slide(&mut self.hull, by.x, 0, false);
    }

    /// Speeds up or slows down towards `run` times its top speed.
    #[inline]
    pub fn steer(&mut self, run: f32) {
        let (feel, speed) = (&self.body.run, &mut self.motion.velocity.x);
        let change = run * feel.speed - *speed;
        let rate = if change * *speed < 0.0 { feel.braking } else { feel.acceleration };
        let most = rate * TICK_SECS * if self.motion.is_standing { 1.0 } else { feel.air_control };
        *speed += change.max(-most).min(most);
    }

    /// Jumps or, with `down`, drops through a ledge or from a ladder. Says whether it jumped.
    pub fn jump_or_drop(&mut self, intent: Intent) -> bool {
        let sunk = self.hull.moved(0, -self.sinking());
        let has_way_down = match self.motion.is_standing {
            true => self.space.depth(sunk) == 0,
            false => self.motion.moves.has_just_let_go(),
        };
        let drops = intent.holds_down && has_way_down;
        if drops && self.motion.is_standing {
            self.hull = sunk;
        }
        match drops {
            true => self.launch(0.0, JumpPhase::None),
            false => self.launch(1.0, JumpPhase::Held),
        }
        !drops
    }

    /// Cuts a jump short, if the button has been let go.
    pub fn cut_jump(&mut self, intent: Intent) {
        if self.motion.leap == JumpPhase::Held && !intent.holds_jump && self.motion.velocity.y > 0.0
        {
            self.motion.velocity.y *= self.body.jump.cut;
            self.motion.leap = JumpPhase::None;
        }
    }

    /// How far down its feet must go to be under the ledge that they are on, where it was and is.
    fn sinking(&self) -> i32 {
        let under =
            self.space.decks.iter().filter(|deck| deck.was.feet.y + deck.by.y == self.hull.feet.y);
        1 + under.map(|deck| deck.by.y.clamp(0, TILE / 2)).max().unwrap_or(0)
    }

    /// Leaves the ground at `fraction` of a jump's speed.
    pub fn launch(&mut self, fraction: f32, leap: JumpPhase) {
        self.motion.leave_the_ground();
        self.motion.leap = leap;
        self.motion.velocity.y =
            fraction * (2.0 * self.body.fall.gravity * self.body.jump.height).sqrt();
    }

    /// Goes on from a push, until the floor has stopped it.
    pub fn skid(&mut self) {
        if self.motion.is_standing {
            self.steer(0.0);
        }
        self.go_across();
        self.motion.is_pushed = !self.motion.is_standing || self.motion.velocity.x != 0.0;
    }

    /// Walks on `heading`, 1 or -1, or turns round. Gives its heading after that.
    #[inline]
    pub fn patrol(&mut self, patrol: &Patrol, heading: f32) -> f32 {
        let strayed = (metres(self.hull.feet.x) - self.motion.home.x) * heading;
        let reach = heading as i32 * units(patrol.speed * TICK_SECS).clamp(1, TILE);
        let (hull, space) = (self.hull, self.space);
        let toe = Hull { half_width: 1, ..hull.moved(reach + heading as i32 * hull.half_width, 0) };
        // On the way down a slope, a box stands on its heel, and its toe is a whole width over the floor.
        let is_at_edge = || match space.floor(toe, 0) {
            Some(_) => false,
            None => space.depth(toe) == 0 && !space.is_over_slope(hull, toe, reach),
        };
        let turns = self.motion.is_standing
            && (patrol.range.is_some_and(|range| strayed >= range)
                || is_at_edge()
                || space.is_on_spikes(toe));
        let heading = if turns { -heading } else { heading };
        self.motion.velocity.x = heading * patrol.speed;
        heading
    }

    /// Moves by its speed across. Says whether nothing was in the way.
    #[inline]
    pub fn go_across(&mut self) -> bool {
        let Motion { velocity, is_standing, .. } = self.motion;
        let is_falling = !*is_standing && velocity.y <= 0.0;
        let step = if is_falling { units(self.body.jump.edge_nudge) } else { 0 };
        let by = units(velocity.x * TICK_SECS).clamp(-LONGEST_MOVE, LONGEST_MOVE);
        let is_free = self.space.slide(&mut self.hull, by, step, *is_standing);
        if !is_free {
            velocity.x = 0.0;
        }
        is_free
    }

    /// Rises or falls. Gives the speed at which it came down, if it has just landed.
    #[inline]
    pub fn go_up_or_down(&mut self) -> Option<f32> {
        let (Body { jump, fall, .. }, motion) = (self.body, &mut *self.motion);
        let before = motion.velocity.y;
        let floats = motion.leap != JumpPhase::None && before.abs() < jump.top_speed;
        let gravity = fall.gravity * if floats { jump.top_gravity } else { 1.0 };
        let wall = self.body.wall.as_ref().filter(|_| motion.moves.is_sliding);
        let max_speed = wall.map_or(fall.max_speed, |wall| wall.slide_speed.min(fall.max_speed));
        motion.velocity.y = (before - gravity * TICK_SECS).max(-max_speed);
        let by = units((before + motion.velocity.y) / 2.0 * TICK_SECS);
        self.go_vertically(by)
    }

    /// As [`go_up_or_down`](Self::go_up_or_down), by a given way.
    #[inline]
    pub fn go_vertically(&mut self, by: i32) -> Option<f32> {
        let by = by.clamp(-LONGEST_MOVE, LONGEST_MOVE);
        if by > 0 {
            self.rise(by);
            return None;
        }
        let (floor, motion) = (self.space.floor(self.hull, -by), &mut *self.motion);
        self.hull.feet.y = floor.unwrap_or(self.hull.feet.y + by);
        let was_standing = std::mem::replace(&mut motion.is_standing, floor.is_some());
        floor?;
        let speed = -std::mem::take(&mut motion.velocity.y);
        motion.leap = JumpPhase::None;
        (!was_standing).then_some(speed)
    }

    fn rise(&mut self, by: i32) {
        const NUDGE_STEP: usize = TILE as usize / 32;
        let (space, hull) = (self.space, self.hull);
        let leaning = self.motion.velocity.x;
        let nudges = (0..=units(self.body.jump.corner_nudge)).step_by(NUDGE_STEP);
        // The nearest way round wins, then the right, and none goes against the way that it runs.
        let mut asides = nudges.flat_map(|x| [x, -x]).filter(|&x| x as f32 * leaning >= 0.0);
        let is_clear = |aside: Hull| space.depth(aside) == 0 && space.headroom(aside, by) == by;
        self.hull = match asides.find(|&x| is_clear(hull.moved(x, 0))) {
            Some(x) => hull.moved(x, by),
            None => {
                (self.motion.velocity.y, self.motion.leap) = (0.0, JumpPhase::None);
                hull.moved(0, space.headroom(hull, by))
            }
        };
        self.motion.is_standing = false;
    }
}
