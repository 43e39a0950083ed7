//! Chooses from where a named shot is taken.
//!
//! Each angle has a cost: for being far from the classic one, for missing a face, for crossing the
//! line, and most of all for having something in the way. The cheapest wins, and of equals the first.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_frame::Bounds;
use smallvec::SmallVec;

use super::compose::{Composition, Screen};
use super::figure::{Figure, Kind, angle_between, turned};
use super::sightlines::{ROOM_M, Sightlines};
use crate::story::camera::{Plan, ShotSize};

const TURN_STEPS: i8 = 15;
const NEARNESSES: [f32; 5] = [1.0, 0.76, 0.56, 0.4, 0.28];
const RAISES_DEGREES: [f32; 2] = [0.0, 16.0];

/// A turn of one radian from the classic angle costs 1.
const NEARER: f32 = 1.1;
const PER_DEGREE_RAISED: f32 = 0.06;
const FACE_MISSED: f32 = 3.0;
const LINE_CROSSED: f32 = 7.0;
/// For each point of a face that cannot be seen.
const FACE_HIDDEN: f32 = 1.5;
const BODY_HIDDEN: f32 = 0.9;
const CLUTTER: f32 = 0.4;
const EYE_INSIDE: f32 = 30.0;

/// Where a camera stands, from its subjects.
#[derive(Clone, Copy)]
pub(super) struct Angle {
    /// The way along the ground to the eye.
    back: Vec2,
    raise_degrees: f32,
    /// The fraction of the usual distance at which it stands, with a wider lens to make up.
    nearness: f32,
}

/// A named shot of some figures.
#[derive(Clone, Copy)]
pub(super) struct Framing<'a> {
    pub size: ShotSize,
    pub plan: &'a Plan,
    pub subject: &'a Figure,
    pub other: Option<&'a Figure>,
}

impl Framing<'_> {
    pub fn composition(&self) -> Composition {
        Composition::of(self.size, self.subject, self.other)
    }

    /// The other, if it is to be seen as well as the subject is.
    pub fn partner(&self) -> Option<&Figure> {
        self.other.filter(|_| matches!(self.size, ShotSize::Two | ShotSize::Wide))
    }

    pub fn eye(&self, angle: Angle) -> Vec3 {
        const MIN_DISTANCE_M: f32 = 0.7;
        let (lens, composition) = (self.plan.lens, self.composition());
        let (fov_degrees, pitch_degrees) = match self.size {
            ShotSize::Close => (26.0, 3.0),
            ShotSize::Medium | ShotSize::Over => (28.0, 6.0),
            ShotSize::Two => (30.0, 8.0),
            ShotSize::Wide => (36.0, 15.0),
        };
        let spread = libm::tanf(self.plan.fov_y_degrees.unwrap_or(fov_degrees).to_radians() / 2.0);
        let (mut distance_m, mut pitch) =
            (composition.distance_m(angle.back, spread), f32::to_radians(pitch_degrees));
        let mut least_m = MIN_DISTANCE_M + self.subject.radius_m;
        if let Some(other) = self.other.filter(|_| self.size == ShotSize::Over) {
            let apart = other.head - self.subject.head;
            let behind_m = apart.xz().dot(angle.back).max(0.0);
            least_m = behind_m + MIN_DISTANCE_M + other.radius_m;
            distance_m = distance_m.max(behind_m + 1.0 + 4.0 * other.radius_m);
            // One looks up at the taller, and down at the shorter.
            pitch += (0.6 * libm::atan2f(apart.y, apart.xz().length())).clamp(-0.15, 0.12);
        }
        let distance_m = lens.distance_m.unwrap_or((distance_m * angle.nearness).max(least_m));
        let pitch =
            lens.pitch_degrees.map_or(pitch + angle.raise_degrees.to_radians(), f32::to_radians);
        let level = angle.back * libm::cosf(pitch);
        composition.anchor + Vec3::new(level.x, libm::sinf(pitch), level.y) * distance_m
    }

    /// The way to the side of the line between two from which they, and each one's face, are seen best.
    pub fn best_side([one, other]: [&Figure; 2], sightlines: &Sightlines<'_>) -> Vec2 {
        /// Scenes are mostly seen from the south in play, and dressed for that.
        const SOUTHWARDS: f32 = 0.6;
        let plan = &Plan::default();
        let cost = |side: Vec2| {
            let shots = [(ShotSize::Two, 0), (ShotSize::Over, 0), (ShotSize::Over, 1)];
            let costs = shots.map(|(size, first)| {
                let [subject, other] = if first == 0 { [one, other] } else { [other, one] };
                let sightlines = if first == 0 { sightlines.clone() } else { sightlines.swapped() };
                Framing { size, plan, subject, other: Some(other) }
                    .search(Some(side), &sightlines)
                    .0
            });
            costs.iter().sum::<f32>() - SOUTHWARDS * side.y
        };
        let side = one.way_to(other).perp();
        if cost(side) <= cost(-side) { side } else { -side }
    }

    /// `side` is the way to the side of the line that the camera should keep to.
    pub fn best_angle(&self, side: Option<Vec2>, sightlines: &Sightlines<'_>) -> Angle {
        self.search(side, sightlines).1
    }

    fn search(&self, side: Option<Vec2>, sightlines: &Sightlines<'_>) -> (f32, Angle) {
        // They may have moved since the side was chosen.
        let side = side.zip(self.other).map(|(side, other)| {
            let across = self.subject.way_to(other).perp();
            if across.dot(side) < 0.0 { -across } else { across }
        });
        let yaw = self.plan.lens.yaw_degrees.map(|it| turned(Vec2::Y, -it.to_radians()));
        let classic = yaw.unwrap_or_else(|| self.classic(side));
        let steps = if yaw.is_some() { 0 } else { TURN_STEPS };
        let are_people =
            self.other.into_iter().chain([self.subject]).all(|it| it.kind == Kind::Person);
        let mut angles = Vec::new();
        for step in -steps..=steps {
            let turn = std::f32::consts::PI * f32::from(step) / f32::from(TURN_STEPS);
            let back = turned(classic, turn);
            let is_across = are_people && side.is_some_and(|side| side.dot(back) < 0.1);
            let cost = turn.abs() + self.faces_missed(back) + LINE_CROSSED * f32::from(is_across);
            for (nearness, raise_degrees) in NEARNESSES
                .into_iter()
                .flat_map(|nearness| RAISES_DEGREES.map(|raise_degrees| (nearness, raise_degrees)))
            {
                let cost = cost + NEARER * (1.0 - nearness) + PER_DEGREE_RAISED * raise_degrees;
                angles.push((cost, Angle { back, raise_degrees, nearness }));
            }
        }
        angles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f32::INFINITY, Angle { back: classic, raise_degrees: 0.0, nearness: 1.0 });
        for (cost, angle) in angles {
            if cost >= best.0 {
                break;
            }
            let cost = cost + self.obstruction(angle, best.0 - cost, sightlines);
            best = if cost < best.0 { (cost, angle) } else { best };
        }
        best
    }

    /// The way to the eye that a film would use, if nothing were in the way.
    fn classic(&self, side: Option<Vec2>) -> Vec2 {
        const THREE_QUARTER: f32 = 0.5;
        let subject = self.subject;
        let Some((other, side)) = self.other.zip(side) else {
            let [left, right] = [1.0, -1.0].map(|it| turned(subject.facing, it * THREE_QUARTER));
            let southern = if left.y > right.y { left } else { right };
            return if subject.kind == Kind::Point { Vec2::Y } else { southern };
        };
        let line = subject.way_to(other);
        let apart_m = (other.head - subject.head).xz().length().max(0.1);
        // Far enough off the line for the nearer head to stand clear of the further.
        let clear = |radii: f32| {
            libm::asinf((radii * (subject.radius_m + other.radius_m) / apart_m).min(0.85))
        };
        let off_line = match self.size {
            ShotSize::Over => clear(1.15).max(0.26),
            ShotSize::Close | ShotSize::Medium => clear(1.5).max(THREE_QUARTER),
            // The further apart they are, the more one stands behind the other.
            ShotSize::Two | ShotSize::Wide => (1.56 - 0.08 * apart_m).max(0.7),
        };
        turned(line, off_line * line.perp_dot(side).signum())
    }

    fn faces_missed(&self, back: Vec2) -> f32 {
        // In radians from straight ahead. A profile will do where there are two.
        const OF_PARTNER: f32 = 1.9;
        const OF_THING: f32 = 0.8;
        let of_subject = match self.size {
            ShotSize::Close | ShotSize::Medium | ShotSize::Over => 0.9,
            ShotSize::Two => 1.45,
            ShotSize::Wide => 1.7,
        };
        let missed = |figure: &Figure, other, allowed: f32| match figure.kind {
            Kind::Person => (angle_between(figure.gaze(other), back).abs() - allowed).max(0.0),
            // Things are built to be seen from the front, and a place faces south.
            _ => (angle_between(figure.facing, back).abs() - OF_THING).max(0.0),
        };
        let partner = self.partner().map_or(0.0, |it| missed(it, Some(self.subject), OF_PARTNER));
        let subject = missed(self.subject, self.other, of_subject);
        // A wide shot of someone and something is there to show the something.
        let shows_thing = self.size == ShotSize::Wide
            && self.other.is_some_and(|other| other.kind != Kind::Person);
        FACE_MISSED * if shows_thing { subject / 6.0 + partner } else { subject + partner / 3.0 }
    }

    /// The cost of what is in the way, all through any orbit or push. It stops counting at `limit`.
    fn obstruction(&self, angle: Angle, limit: f32, sightlines: &Sightlines<'_>) -> f32 {
        let orbit = self.plan.motion.orbit_degrees.clamp(-360.0, 360.0).to_radians();
        let push = self.plan.motion.push;
        let stops =
            if orbit == 0.0 && push == 0.0 { &[0.0][..] } else { &[0.0, 0.25, 0.5, 0.75, 1.0] };
        let mut cost = 0.0;
        for stop in stops {
            let eye = self.eye(Angle { back: turned(angle.back, -orbit * stop), ..angle });
            let eye = eye.lerp(self.composition().anchor, push * stop);
            let probes: SmallVec<[_; 24]> = self.probes(eye).collect();
            let seen = Bounds::around(probes.iter().map(|it| it.2).chain([eye]));
            let sightlines = sightlines.narrowed_to(seen.padded(ROOM_M));
            cost += EYE_INSIDE * f32::from(sightlines.is_inside(eye));
            for (weight, whose, point) in probes {
                if cost >= limit {
                    return cost;
                }
                cost += weight * f32::from(sightlines.is_blocked(eye, point, whose));
            }
        }
        cost
    }

    /// The points that should be seen from `eye`: what it costs if not, and which subjects may stand before each.
    fn probes(&self, eye: Vec3) -> impl Iterator<Item = (f32, [bool; 2], Vec3)> {
        let body = if self.size == ShotSize::Close { 0.0 } else { BODY_HIDDEN };
        let figures = [(Some(self.subject), [true, false]), (self.partner(), [false, true])];
        let of_figures = figures.into_iter().filter_map(|(figure, whose)| Some((figure?, whose)));
        let of_figures = of_figures.flat_map(move |(figure, whose)| {
            let face = figure.face_from(eye).map(|point| (FACE_HIDDEN, whose, point));
            face.into_iter().chain([(body, whose, figure.up(0.45))])
        });
        // What stands near the lens fills much of the picture, even if it hides nobody.
        let camera = self.composition().seen_from(eye, &Screen::USUAL, self.plan.lens.zoom);
        let depth_m = eye.distance(camera.target)
            * match self.size {
                ShotSize::Close | ShotSize::Medium => 0.85,
                ShotSize::Two | ShotSize::Wide => 0.6,
                // Short of the shoulder, which is meant to be there.
                ShotSize::Over => 0.35,
            };
        let may_stand = [true, self.size != ShotSize::Close && self.size != ShotSize::Medium];
        let grid = [-0.85, -0.35, 0.35, 0.85].into_iter().flat_map(|x| [(x, -0.25), (x, 0.45)]);
        let grid = grid.map(move |at| eye + camera.ray(at.into(), 16.0 / 9.0) * depth_m);
        of_figures.chain(grid.map(move |point| (CLUTTER, may_stand, point))).filter(|it| it.0 > 0.0)
    }
}
