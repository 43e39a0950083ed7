//! Where the player can get to from a point of a level, found by the body's own physics.
//!
//! A flight holds one input for a few ticks at a time, and may change it at each break. It goes on
//! from where it really is, so every way that is found can be flown. Flights that come to nearly
//! the same place and speed are followed only once, which may miss a way that has no room to spare.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use gw_core::explore::{Footing, Survey, Terrain};
use gw_core::{is_item, regions_of};
use gw_sim::{Digest, Entity, Game, HashedMap, State, Ticks};

use crate::body::Body;
use crate::fixtures::{Ledge, Pickup};
use crate::movement::{Intent, Mover};
use crate::moves::Granted;
use crate::room::{Motion, feet};
use crate::space::{Hull, Space, TILE, metres};

/// How far to either side of its middle the player touches things.
pub(super) const ARM_M: f32 = 0.35;
const LEG_TICKS: u32 = 6;
const MAX_LEGS: usize = 200_000;
/// Besides at each edge, every way of flying is tried from one column in this many.
const LAUNCH_COLUMNS: i32 = 3;
/// A moving ledge counts as being all along its way at once, a deck every so often.
const DECK_SPACING_M: f32 = 1.0;

pub(crate) fn survey(game: &Game, state: &State, points: &[Vec3]) -> Option<Vec<Survey>> {
    let body = game.block::<Body>(state.entities().player()?.arch())?;
    let ledges =
        state.entities().iter().filter_map(|it| Some((feet(it), game.block::<Ledge>(it.arch())?)));
    let decks = ledges.flat_map(|(at, ledge)| {
        let count = (ledge.way().length() / DECK_SPACING_M).ceil().clamp(1.0, 256.0) as u32;
        (0..=count).map(move |index| {
            ledge.deck(at + ledge.way() * index as f32 / count as f32, IVec2::ZERO)
        })
    });
    let (decks, volumes) = (Vec::from_iter(decks), volumes(game, state));
    let (space, terrain) =
        (Space { decks: &decks, ..Space::of(game, state) }, Terrain::of(game, state));
    let from = |&at: &Vec3| {
        let start = space.freed(Hull::new(at.xy(), body.size_m()));
        let mut flights = Flights {
            body,
            space,
            terrain,
            volumes: &volumes,
            by_strip: BTreeMap::new(),
            start,
            survey: Survey::from(at),
            found: HashedMap::default(),
            linked: BTreeSet::new(),
        };
        Granted::each_set(body)
            .for_each(|(abilities, granted)| flights.fly_all(abilities, granted));
        flights.survey
    };
    Some(points.iter().map(from).collect())
}

/// The boxes in which feet meet a region, or something to take or use.
fn volumes(game: &Game, state: &State) -> Vec<[Vec2; 2]> {
    let regions = regions_of(game, state).into_iter().filter_map(|(_, edges)| {
        let corners = edges.into_iter().flatten().map(|at| [at.xy(); 2]);
        corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    });
    let is_wanted = |it: &&Entity| {
        game.block::<Pickup>(it.arch()).is_some()
            || is_item(game, it)
            || game.get(it.arch()).is_some_and(|arch| arch.usable)
    };
    let things = state.entities().iter().filter(is_wanted);
    regions
        .chain(things.map(|it| [feet(it) - Vec2::new(0.5, 1.3), feet(it) + Vec2::new(0.5, 0.3)]))
        .collect()
}

/// What is held through one leg.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
struct Stick {
    /// Right and up, each -1, 0 or 1.
    lean: [i8; 2],
    holds_jump: bool,
}

/// A button that is pressed afresh as a leg begins.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Press {
    None,
    Jump,
    Dash,
}

#[derive(Clone)]
struct Flight {
    motion: Motion,
    hull: Hull,
    stick: Stick,
    press: Press,
    /// How often it has changed what it holds.
    changes: u8,
    has_left_floor: bool,
    /// The last waypoint that it passed, and which volumes it is in.
    passed: (usize, u64),
}

struct Flights<'a> {
    body: &'a Body,
    space: Space<'a>,
    terrain: Terrain<'a>,
    volumes: &'a [[Vec2; 2]],
    /// The numbers of those that reach into each upright strip of the level, once feet have been in it.
    by_strip: BTreeMap<i32, Vec<usize>>,
    start: Hull,
    survey: Survey,
    /// The number of each waypoint, by its cell and the volumes that it is in.
    found: HashedMap<u64, usize>,
    linked: BTreeSet<(usize, usize, u8)>,
}

fn cell(hull: Hull) -> IVec2 {
    IVec2::new(hull.feet.x.div_euclid(TILE), (hull.feet.y + TILE / 4).div_euclid(TILE / 2))
}

fn in_metres(hull: Hull) -> Vec2 {
    Vec2::new(metres(hull.feet.x), metres(hull.feet.y))
}

impl<'a> Flights<'a> {
    fn fly_all(&mut self, abilities: u8, granted: Granted<'a>) {
        let stands = self.space.floor(self.start, 0).is_some();
        let passed = (0, self.volumes_at(self.start));
        let (space, start) = (self.space, self.start);
        let is_floor = |side: i32| {
            let beside = start.moved(side * TILE, 0);
            space.floor(beside, 0).is_some() && space.depth(beside) == 0
        };
        let is_launch = !is_floor(1)
            || !is_floor(-1)
            || cell(self.start).x % LAUNCH_COLUMNS == 0
            || self.space.ladder(self.start).is_some()
            || self.space.ladder(self.start.moved(0, -TILE / 2)).is_some();
        let first = Flight {
            motion: Motion::at_rest(Vec2::ZERO, stands),
            hull: self.start,
            stick: Stick::default(),
            press: Press::None,
            changes: 0,
            has_left_floor: !stands,
            passed,
        };
        let mut open = Vec::new();
        for (stick, press) in self.choices(&first, granted) {
            let mut flight = Flight { stick, press, ..first.clone() };
            open.push(flight.clone());
            // With a run-up, if there is floor for one.
            if stands && stick.lean[0] != 0 && is_floor(-i32::from(stick.lean[0])) {
                flight.motion.velocity.x = f32::from(stick.lean[0]) * self.body.run.speed;
                open.push(flight);
            }
        }

        let mut seen = HashedMap::<u64, ()>::default();
        for _ in 0..MAX_LEGS {
            let Some(mut flight) = open.pop() else { break };
            if !self.fly_leg(&mut flight, abilities, granted) {
                continue;
            }
            let Motion { velocity, moves, .. } = &flight.motion;
            let rough = (
                flight.hull.feet / TILE,
                (*velocity / 6.0).round().as_ivec2(),
                moves.poise(),
                flight.passed.1,
            );
            let is_at_edge = flight.motion.coyote == Ticks(1);
            let choices = is_launch.then(|| self.choices(&flight, granted)).into_iter().flatten();
            let same = (flight.stick, Press::None);
            // What is held from the floor on is followed to its end, since that goes furthest.
            for (stick, press) in choices.filter(|it| *it != same).chain([same]) {
                let changes = flight.changes.saturating_add(u8::from((stick, press) != same));
                let is_new =
                    seen.insert(Digest::of((rough, stick, press, is_at_edge)).into(), ()).is_none();
                let is_plain = changes <= 1
                    && stick.lean == flight.stick.lean
                    && velocity.length_squared() > 0.0;
                if is_new || is_plain {
                    open.push(Flight { stick, press, changes, ..flight.clone() });
                }
            }
        }
    }

    fn choices(&self, flight: &Flight, granted: Granted<'_>) -> Vec<(Stick, Press)> {
        let (motion, mut choices) = (&flight.motion, Vec::new());
        let mut add = |lean, holds_jump, press| choices.push((Stick { lean, holds_jump }, press));
        for across in [-1, 0, 1] {
            add([across, 0], false, Press::None);
            if flight.stick.holds_jump {
                add([across, 0], true, Press::None);
            }
            if motion.is_standing || motion.coyote > Ticks(0) || granted.may_jump(motion) {
                add([across, 0], true, Press::Jump);
            }
            let ups = [-1, 0, 1]
                .into_iter()
                .filter(|&up| granted.may_dash(motion) && [across, up] != [0, 0]);
            ups.for_each(|up| add([across, up], false, Press::Dash));
        }
        if motion.is_standing {
            add([0, -1], true, Press::Jump);
        }
        if granted.may_climb() {
            [1, -1].into_iter().for_each(|up| add([0, up], false, Press::None));
        }
        choices
    }

    /// Says whether it is still under way.
    fn fly_leg(&mut self, flight: &mut Flight, abilities: u8, granted: Granted<'a>) -> bool {
        let lean = Vec2::from(flight.stick.lean.map(f32::from));
        let (before, mut press) = (flight.hull.feet, flight.press);
        for _ in 0..LEG_TICKS {
            let intent = Intent {
                run: lean.x,
                heading: if lean.x < 0.0 { -1.0 } else { 1.0 },
                lean,
                holds_up: lean.y > 0.0,
                holds_down: lean.y < 0.0,
                presses_dash: press == Press::Dash,
                presses_jump: press == Press::Jump,
                holds_jump: flight.stick.holds_jump,
            };
            let mut mover = Mover {
                body: self.body,
                motion: &mut flight.motion,
                hull: flight.hull,
                space: self.space,
            };
            mover.ride();
            mover.play(Some(intent), granted, &mut |_| {});
            let swept = mover.hull.swept(flight.hull.feet);
            (flight.hull, press) = (mover.hull, Press::None);
            if self.space.has_lost(flight.hull) || self.space.is_on_spikes(swept) {
                self.survey.points[flight.passed.0].is_by_hazard = true;
                return false;
            }
            let (stands, volumes) = (flight.motion.is_standing, self.volumes_at(flight.hull));
            let is_elsewhere = flight.has_left_floor || cell(flight.hull) != cell(self.start);
            if stands && (is_elsewhere || volumes != flight.passed.1) {
                let is_firm = Space { decks: &[], ..self.space }.floor(flight.hull, 0).is_some();
                self.pass(
                    flight,
                    if is_firm { Footing::Firm } else { Footing::Moving },
                    volumes,
                    abilities,
                );
                return false;
            } else if volumes != flight.passed.1 {
                if volumes != 0 {
                    flight.passed.0 = self.pass(flight, Footing::Air, volumes, abilities);
                }
                flight.passed.1 = volumes;
            }
            flight.has_left_floor |= !stands;
            // The last moment for a jump from an edge.
            if !stands && flight.motion.coyote == Ticks(1) {
                break;
            }
        }
        flight.hull.feet != before
    }

    /// Links the flight's last waypoint to where it is, and gives that one's number.
    fn pass(&mut self, flight: &Flight, footing: Footing, volumes: u64, abilities: u8) -> usize {
        let at = in_metres(flight.hull).extend(self.survey.points[0].at.z);

        let cell = match footing {
            Footing::Air => Digest::of(abilities),
            _ => Digest::of(cell(flight.hull)),
        };
        let areas = Vec::from_iter(self.terrain.areas_at(at).filter(|_| volumes != 0));
        let (from, key) = (flight.passed.0, Digest::of((cell, volumes, areas)).into());
        let to = match self.found.get(&key) {
            Some(&to) => to,
            None => {
                let to = self.survey.add(
                    from,
                    (Digest::of((cell, volumes)).into(), at, footing),
                    abilities,
                );
                self.linked.insert((from, to, abilities));
                *self.found.entry(key).or_insert(to)
            }
        };
        let mut known = self.linked.range((from, to, 0)..=(from, to, u8::MAX));
        if from != to && !known.any(|&(.., needed)| needed & !abilities == 0) {
            self.linked.insert((from, to, abilities));
            self.survey.links.push((from, to, abilities));
        }
        to
    }

    /// Tells apart the sets of volumes that feet can be in.
    fn volumes_at(&mut self, hull: Hull) -> u64 {
        const STRIP_M: f32 = 4.0;
        let (at, volumes) = (in_metres(hull), self.volumes);
        let strip = |at: Vec2| (at.x / STRIP_M) as i32;
        let near = self.by_strip.entry(strip(at)).or_insert_with_key(|own| {
            let spans = |&it: &usize| (strip(volumes[it][0])..=strip(volumes[it][1])).contains(own);
            (0..volumes.len()).filter(spans).collect()
        });
        let is_in = |[min, max]: [Vec2; 2]| at.cmpge(min).all() && at.cmple(max).all();
        let inside = near.iter().filter(|&&it| is_in(volumes[it]));
        inside.fold(0, |all, &index| all.wrapping_mul(0x1_0000_01B3) ^ (index as u64 + 1))
    }
}
