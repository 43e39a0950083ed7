//! What stands between an eye and a point: the level, hills, props and entities.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use gw_frame::{Bounds, Camera, Instance, Model, Pose};
use gw_sim::{Game, State};

use super::figure::{Build, Kind};
use crate::story::camera::Mark;
use crate::views::look::Appearance;
use crate::world::map::floors::mesh::CollisionMesh;
use crate::world::map::floors::tree::Among;
use crate::world::map::floors::triangle::Triangle;
use crate::world::map::ground::Ground;

/// A model with more triangles than this counts as its box.
const MAX_TRIANGLES: usize = 60_000;
const MAX_PROPS: usize = 1024;
const FURTHEST_M: f32 = 1e6;
/// Hills are looked for at this many points along a line.
const HILL_SAMPLES: u8 = 12;
/// A camera needs this much room round it.
pub(super) const ROOM_M: f32 = Camera::NEAR_M;

/// All that is near a shot and might be in its way.
#[derive(Clone)]
pub(super) struct Sightlines<'a> {
    ground: Ground<'a>,
    obstacles: Rc<[Obstacle]>,
    models: Rc<[Shape<'a>]>,
    /// Whether the two subjects have changed places.
    is_swapped: bool,
}

/// Some of a model's triangles, which are sorted once a line comes near them.
struct Shape<'a> {
    model: &'a Model,
    part: Part,
    mesh: OnceCell<Option<CollisionMesh>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    /// What a person in this pose has above this height, besides a head: a staff, say.
    Raised(Pose, f32),
}

#[derive(Clone)]
struct Obstacle {
    from_world: Affine3A,
    bounds: Bounds,
    /// Holds `bounds`, in the world.
    hull: Bounds,
    /// Its index in `models`, if it is more than its box.
    model: Option<usize>,
    /// Which of the subjects it is.
    subject: Option<usize>,
}

impl<'a> Sightlines<'a> {
    /// The map's props within `reach_m` of the first of `subjects`, those themselves, and `bystanders`.
    pub fn new(
        subjects: &[(&Mark, Build)],
        bystanders: &[Mark],
        reach_m: f32,
        world: (&'a Game, &State),
    ) -> Self {
        let middle = subjects.first().map_or(Vec3::ZERO, |(mark, _)| mark.at).xz();
        Self::within([middle - reach_m, middle + reach_m], subjects, bystanders, world)
    }

    /// What an eye at `point` might be in.
    pub fn around(point: Vec3, bystanders: &[Mark], world: (&'a Game, &State)) -> Self {
        const WIDEST_PROP_M: f32 = 8.0;
        Self::within(
            [point.xz() - WIDEST_PROP_M, point.xz() + WIDEST_PROP_M],
            &[],
            bystanders,
            world,
        )
    }

    fn within(
        within: [Vec2; 2],
        subjects: &[(&Mark, Build)],
        bystanders: &[Mark],
        (game, state): (&'a Game, &State),
    ) -> Self {
        let ground = Ground::of(game, state);
        let (mut obstacles, mut models) = (Vec::new(), Vec::<Shape<'a>>::new());
        let mut of_model = |model: &'a Model, part, transform: Affine3A, subject| {
            let known =
                models.iter().position(|it| std::ptr::eq(it.model, model) && it.part == part);
            let index = known.unwrap_or_else(|| {
                models.push(Shape { model, part, mesh: OnceCell::new() });
                models.len() - 1
            });
            // Arms reach further in a pose than at rest.
            let slack_m = if part == Part::Whole { 0.0 } else { model.bounds().size().y / 3.0 };
            Obstacle::new(model.bounds().padded(slack_m), transform, Some(index), subject)
        };
        // A save may put a mark anywhere.
        let within = within.map(|it| it.max(Vec2::splat(-FURTHEST_M)).min(Vec2::splat(FURTHEST_M)));
        let props = ground.map().into_iter().flat_map(|map| map.scenery(within)).take(MAX_PROPS);
        obstacles
            .extend(props.map(|(model, transform)| of_model(model, Part::Whole, transform, None)));
        // A shot of a bare point is of whatever prop stands there.
        for (mark, build) in subjects.iter().filter(|(_, build)| build.kind == Kind::Point) {
            let point = mark.at + build.head.center();
            obstacles.retain(|obstacle| !obstacle.meets_box(point, point));
        }

        let is_subject = |mark: &Mark| subjects.iter().any(|(it, _)| it.id() == mark.id());
        let others = bystanders.iter().filter(|mark| !is_subject(mark));
        let others = others.filter_map(|mark| Some((mark, Build::drawn(mark, game, state)?, None)));
        let subjects = subjects.iter().zip(0..).map(|(&(mark, build), n)| (mark, build, Some(n)));
        for (mark, build, subject) in subjects.chain(others) {
            let look = mark.entity.as_ref().and_then(|(_, arch)| game.block::<Appearance>(arch));
            let yaw = libm::atan2f(mark.facing.x, mark.facing.y);
            let place = |scale| Instance::upright(mark.at, yaw, scale).transform;
            let model = look.and_then(|look| Some((look.model.as_deref()?, look.scale)));
            if let Some((model, scale)) = model {
                // It can hide its owner's face too.
                let raised = (Part::Raised(build.pose, build.head.min.y / scale), None);
                let (part, subject) =
                    if build.kind == Kind::Person { raised } else { (Part::Whole, subject) };
                obstacles.push(of_model(model, part, place(scale), subject));
            }
            let limbs = limbs(&build).into_iter().filter(|_| build.kind == Kind::Person);
            obstacles.extend(limbs.map(|bounds| Obstacle::new(bounds, place(1.0), None, subject)));
        }
        Self { ground, obstacles: obstacles.into(), models: models.into(), is_swapped: false }
    }

    /// The same, for a shot whose subject is this one's other.
    pub fn swapped(&self) -> Self {
        Self { is_swapped: !self.is_swapped, ..self.clone() }
    }

    /// The same, for lines that stay within `room`. Those then have few obstacles to be tried against.
    pub fn narrowed_to(&self, room: Bounds) -> Self {
        let near = self.obstacles.iter().filter(|it| it.hull.overlaps(&room));
        Self { obstacles: near.cloned().collect(), ..self.clone() }
    }

    /// Whether anything is between `eye` and `point`, but for each subject that is `excused`.
    pub fn is_blocked(&self, eye: Vec3, point: Vec3, excused: [bool; 2]) -> bool {
        let is_excused = |subject: usize| excused.get(subject ^ usize::from(self.is_swapped));
        let mut obstacles =
            self.obstacles.iter().filter(|it| it.subject.and_then(is_excused) != Some(&true));
        self.ground.mesh().is_some_and(|mesh| is_crossed(mesh, eye, point))
            || obstacles.any(|obstacle| self.meets(obstacle, eye, point))
            || self.is_over_a_hill(eye, point)
    }

    /// Whether a camera at `eye` would be in something, or cut through it.
    pub fn is_inside(&self, eye: Vec3) -> bool {
        let is_in_level = |mesh: &CollisionMesh| {
            let is_back =
                |way| mesh.cast(Among::Seen, eye, way, f32::MAX).is_some_and(|it| it.is_back);
            mesh.gap(Among::Seen, eye.xz(), [eye.y - ROOM_M, eye.y + ROOM_M], ROOM_M).m < ROOM_M
                || Vec3::AXES.into_iter().all(|axis| is_back(axis) && is_back(-axis))
        };
        let touches = |obstacle: &Obstacle| {
            Vec3::AXES
                .into_iter()
                .any(|it| self.meets(obstacle, eye - it * ROOM_M, eye + it * ROOM_M))
        };
        self.ground.map().is_some_and(|map| map.buries(eye, ROOM_M))
            || self.ground.map().is_none() && eye.y < 0.0
            || self.ground.mesh().is_some_and(is_in_level)
            || self.obstacles.iter().any(touches)
    }

    fn meets(&self, obstacle: &Obstacle, from: Vec3, to: Vec3) -> bool {
        obstacle.meets_box(from, to) && {
            let shape = obstacle.model.map(|index| &self.models[index]);
            let mesh = shape.and_then(|it| it.mesh.get_or_init(|| it.sorted()).as_ref());
            let [from, to] = [from, to].map(|it| obstacle.from_world.transform_point3(it));
            mesh.is_none_or(|mesh| is_crossed(mesh, from, to))
        }
    }

    fn is_over_a_hill(&self, from: Vec3, to: Vec3) -> bool {
        let mut points =
            (1..HILL_SAMPLES).map(|it| from.lerp(to, f32::from(it) / f32::from(HILL_SAMPLES)));
        points.any(|at| self.ground.land_floor(at).is_some_and(|floor| at.y < floor))
    }
}

impl Obstacle {
    fn new(bounds: Bounds, place: Affine3A, model: Option<usize>, subject: Option<usize>) -> Self {
        /// Far more than any error of rounding.
        const SLACK_M: f32 = 0.01;
        let hull = bounds.transformed(&place).padded(SLACK_M);
        Self { from_world: place.inverse(), bounds, hull, model, subject }
    }

    fn meets_box(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|it| self.from_world.transform_point3(it));
        let inverse = (to - from).recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
        let [one, other] = [self.bounds.min, self.bounds.max].map(|it| (it - from) * inverse);
        one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(1.0)
    }
}

/// Boxes for a head and a trunk. They are on the small side, since people have no corners.
fn limbs(Build { body, head, .. }: &Build) -> [Bounds; 2] {
    let [head_half, trunk_half] = [head.size() * 0.42, body.size() * 0.36];
    let trunk_half = trunk_half.min(Vec3::splat(0.2 * body.size().y));
    let [min, max] = [body.center() - trunk_half, body.center() + trunk_half];
    [
        Bounds { min: head.center() - head_half, max: head.center() + head_half },
        Bounds { min: min.with_y(body.min.y), max: max.with_y(head.min.y.max(body.min.y)) },
    ]
}

fn is_crossed(mesh: &CollisionMesh, from: Vec3, to: Vec3) -> bool {
    let (way, length_m) = (to - from).normalize_and_length();
    mesh.cast(Among::Seen, from, way, length_m).is_some()
}

impl Shape<'_> {
    /// `None` if it counts as its box.
    fn sorted(&self) -> Option<CollisionMesh> {
        let meshes = self.model.meshes().iter();
        let is_huge =
            meshes.clone().map(|it| it.indices().len() / 3).sum::<usize>() > MAX_TRIANGLES;
        let mut triangles = Vec::new();
        match self.part {
            Part::Whole if is_huge => return None,
            Part::Whole => triangles.extend(meshes.flat_map(|mesh| mesh.triangles())),
            Part::Raised(..) if is_huge => {}
            Part::Raised(pose, chin_y) => {
                triangles = self.model.body_triangles(pose);
                triangles.retain(|corners| corners.iter().any(|it| it.y > chin_y));
            }
        }
        let triangles =
            triangles.into_iter().filter(|corners| corners.iter().all(|it| it.is_finite()));
        let triangles =
            triangles.map(|corners| Triangle { corners, is_solid: false, is_seen: true });
        Some(CollisionMesh::new(&Vec::from_iter(triangles)))
    }
}
