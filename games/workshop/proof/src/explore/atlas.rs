//! Where the player can be: points that the kits have surveyed, and the [zones] that they fall into.

use std::sync::Arc;

use glam::{IVec3, Vec3, Vec3Swizzles};
use gw_core::explore::{AREA, Footing, Footprint, Survey, Terrain, Waypoint};
use gw_core::{Ground, Obstacle, Scene};
use gw_sim::{Digest, Entity, HashedMap, Name, NameMap, Sim};

use super::ledger::{Facts, Key};
use super::zones::{self, Zone};
use crate::verify::in_parallel;

/// A search of more points than this is given up.
pub(super) const MAX_POINTS: usize = 2_000_000;
const BUCKET_M: f32 = 2.0;
/// A player who is put this near to a known point is at it.
const SNAP_M: f32 = 0.4;
/// As routes do, the player may brush an entity, and so fits a gap of one tile.
const BRUSH_M: f32 = 0.04;
/// No leap from further off than this is taken to reach a ledge.
const LEAP_M: f32 = 16.0;
const SURVEYS_PER_PIECE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PointId {
    pub scene: u16,
    pub index: u32,
}

pub(super) struct Point {
    pub at: Vec3,
    pub footing: Footing,
    /// If it is in the air: the point that is leapt from, and its cell.
    pub leap: Option<(u32, u64)>,
    pub is_by_hazard: bool,
    /// The regions whose bounds hold it.
    pub areas: Vec<Name>,
    /// The numbers of the footprints that cover it.
    pub covers: Vec<usize>,
    /// Each point that it leads to, with the abilities that this takes.
    pub links: Vec<(u32, u8)>,
    /// Among its scene's zones.
    pub zone: usize,
}

/// An entity's footprint, while the fact of its position has this value.
pub(super) struct Cover {
    pub position: (Key, Digest),
    pub footprint: Footprint,
}

/// One scene.
pub(super) struct Chart {
    /// A real state in that scene, with its facts. Others are made from it.
    pub base: (Arc<Sim>, Facts),
    /// That state with every ledge that is ever spawned, if any is.
    furnished: Option<Sim>,
    pub points: Vec<Point>,
    pub covers: Vec<Cover>,
    pub zones: Vec<Zone>,
    /// How near the player comes to a footprint.
    pub room_m: f32,
    is_2d: bool,
    cells: HashedMap<u64, u32>,
    buckets: HashedMap<u64, Vec<u32>>,
    is_zoned: bool,
}

#[derive(Default)]
pub(super) struct Atlas(pub NameMap<Chart>);

impl Atlas {
    pub fn chart(&self, scene: u16) -> &Chart {
        &self.0[usize::from(scene)]
    }

    pub fn point(&self, id: PointId) -> &Point {
        &self.chart(id.scene).points[id.index as usize]
    }

    pub fn point_count(&self) -> usize {
        self.0.values().map(|chart| chart.points.len()).sum()
    }

    /// The keys of the [`AREA`] facts of the regions whose bounds hold `id`.
    pub fn areas(&self, id: PointId) -> impl Iterator<Item = Key> {
        let scene = self.chart(id.scene).base.0.state().scene();
        self.point(id).areas.iter().map(|name| AREA.of(name).within(scene).key())
    }

    pub fn is_in_area(&self, id: PointId, key: Key) -> bool {
        self.areas(id).any(|area| area == key)
    }

    /// The point at which the player of `sim` is. All that can be reached from it is surveyed.
    pub fn locate(&mut self, sim: &Arc<Sim>, facts: &Facts) -> PointId {
        let (state, room) = (sim.state(), MAX_POINTS.saturating_sub(self.point_count()));
        let entry = self.0.entry(state.scene().clone());
        let scene = entry.index() as u16;
        let chart = entry.or_insert_with(|| Chart::new(sim, facts));
        let at = state.entities().player().map_or(Vec3::ZERO, |player| player.pos);
        let index = chart.known_point(at).unwrap_or_else(|| chart.survey_from(at, room));
        PointId { scene, index }
    }

    /// Says whether any zone has changed.
    pub fn rezone(&mut self) -> bool {
        let stale = self.0.values_mut().filter(|chart| !chart.is_zoned);
        let rezone = |chart: &mut Chart| {
            (chart.zones, chart.is_zoned) = (zones::find(&mut chart.points), true);
        };
        stale.map(rezone).count() > 0
    }
}

impl Chart {
    fn new(sim: &Arc<Sim>, facts: &Facts) -> Self {
        let (game, state) = (sim.game(), sim.state());
        Self {
            base: (Arc::clone(sim), facts.clone()),
            furnished: None,
            points: Vec::new(),
            covers: Vec::new(),
            zones: Vec::new(),
            room_m: Terrain::of(game, state).radius_m().map_or(0.0, |radius_m| radius_m - BRUSH_M),
            is_2d: Scene::present(game, state).is_some_and(Scene::is_2d),
            cells: HashedMap::default(),
            buckets: HashedMap::default(),
            is_zoned: false,
        }
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain::of(self.base.0.game(), self.base.0.state())
    }

    fn bucket(&self, at: Vec3) -> IVec3 {
        (if self.is_2d { at.with_z(0.0) } else { at.with_y(0.0) } / BUCKET_M).floor().as_ivec3()
    }

    /// The points that may be within `reach_m` of `at`, in order.
    pub fn around(&self, at: Vec3, reach_m: f32) -> Vec<u32> {
        let [min, max] = [at - reach_m, at + reach_m].map(|corner| self.bucket(corner));
        let count = (max.as_i64vec3() - min.as_i64vec3() + 1).element_product();
        if count > self.buckets.len() as i64 {
            return (0..self.points.len() as u32).collect();
        }
        let buckets = (min.x..=max.x).flat_map(|x| {
            (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(x, y, z)))
        });
        let lists = buckets.filter_map(|bucket| self.buckets.get(&u64::from(Digest::of(bucket))));
        let mut points = Vec::from_iter(lists.flatten().copied());
        points.sort_unstable();
        points
    }

    /// The nearest point within `reach_m` of `at` that is as `is_wanted` says.
    pub fn nearest(
        &self,
        at: Vec3,
        reach_m: f32,
        is_wanted: impl Fn(&Point) -> bool,
    ) -> Option<u32> {
        let near =
            self.around(at, reach_m).into_iter().map(|index| (index, &self.points[index as usize]));
        let wanted = near.filter(|(_, point)| point.footing != Footing::Air && is_wanted(point));
        let distances = wanted.map(|(index, point)| (index, point.at.distance(at)));
        distances
            .filter(|(_, far_m)| *far_m <= reach_m)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    fn known_point(&self, at: Vec3) -> Option<u32> {
        const SAME_M: f32 = 0.02;
        let areas = Vec::from_iter(self.terrain().areas_at(at).cloned());
        self.nearest(at, SNAP_M, |it| {
            it.areas == areas && (it.covers.is_empty() || it.at.distance(at) < SAME_M)
        })
    }

    fn survey_from(&mut self, at: Vec3, room: usize) -> u32 {
        let first = self.points.len();
        self.add_point(at, Footing::Firm, Vec::from_iter(self.terrain().areas_at(at).cloned()));
        self.spread(first, first + room);
        first as u32
    }

    /// Surveys the points from number `first` on, and all that they lead to, until there are `limit`.
    fn spread(&mut self, first: usize, limit: usize) {
        let mut wave = first..self.points.len();
        while !wave.is_empty() && self.points.len() < limit {
            let next = self.points.len();
            self.survey(wave.clone(), false);
            let floors = Vec::from_iter(self.covers.iter().filter(|it| it.footprint.is_floor));
            let is_near = |&index: &usize| {
                floors.iter().any(|it| it.middle().distance(self.points[index].at) < LEAP_M)
            };
            self.survey(Vec::from_iter(wave.filter(is_near)), true);
            wave = next..self.points.len();
        }
    }

    /// Adds the ways on from `points`, with the ledges that are spawned or without them.
    fn survey(&mut self, points: impl IntoIterator<Item = usize>, is_furnished: bool) {
        let is_grounded = |&index: &usize| self.points[index].footing != Footing::Air;
        let open = Vec::from_iter(points.into_iter().filter(is_grounded));
        let sim = self.furnished.as_ref().filter(|_| is_furnished).unwrap_or(&self.base.0);
        let terrain = Terrain::of(sim.game(), sim.state());
        // A flight is long work, and a step short.
        let pieces = Vec::from_iter(open.chunks(if self.is_2d { 1 } else { SURVEYS_PER_PIECE }));
        let surveys = in_parallel(&pieces, None, |piece| {
            let starts = Vec::from_iter(piece.iter().map(|&index| self.points[index].at));
            let areas = |point: &Waypoint| Vec::from_iter(terrain.areas_at(point.at).cloned());
            let surveys = terrain.survey(&starts).into_iter();
            Vec::from_iter(surveys.map(|it| (Vec::from_iter(it.points.iter().map(areas)), it)))
        });
        for (&from, (areas, survey)) in open.iter().zip(surveys.into_iter().flatten()) {
            self.add_survey(from as u32, &survey, areas);
        }
    }

    /// Takes in `ledge`, which has been spawned, and all that can be reached by way of it.
    pub fn add_floor(&mut self, ledge: &Entity, cover: Cover) {
        let (middle, first) = (cover.middle(), self.points.len());
        let id = Name::new(&format!("#floor{}", self.covers.len()));
        self.furnished.get_or_insert_with(|| Sim::clone(&self.base.0)).edit(|game, state| {
            let copy =
                game.get(ledge.arch()).map(|it| Entity::new(id, (ledge.arch(), it), ledge.pos));
            copy.into_iter().for_each(|copy| _ = state.add_entity(copy));
        });
        self.add_cover(cover);
        let near = self.around(middle, LEAP_M).into_iter().map(|index| index as usize);
        let near = near.filter(|&index| self.points[index].at.distance(middle) < LEAP_M);
        self.survey(Vec::from_iter(near), true);
        self.spread(first, MAX_POINTS);
    }

    fn add_survey(&mut self, from: u32, survey: &Survey, areas: Vec<Vec<Name>>) {
        let mut indices = vec![from];
        for (point, areas) in survey.points.iter().zip(areas).skip(1) {
            // The ways on from a point in the air depend on its take-off.
            let leap = (point.footing == Footing::Air).then_some((from, point.cell));
            let key = Digest::of((point.cell, &areas, leap)).into();
            let known = self.cells.get(&key).copied();
            let index = known.unwrap_or_else(|| self.add_point(point.at, point.footing, areas));
            self.points[index as usize].leap = leap;
            self.cells.insert(key, index);
            indices.push(index);
        }
        for (point, &index) in survey.points.iter().zip(&indices) {
            self.points[index as usize].is_by_hazard |= point.is_by_hazard;
        }
        for &(from, to, abilities) in &survey.links {
            if let Some((&from, &to)) =
                indices.get(from).zip(indices.get(to)).filter(|(from, to)| from != to)
            {
                self.link(from, to, abilities);
            }
        }
        // A leap at a ledge that is not there is never made, and nor is one that the kit did not follow to its end.
        for &index in &indices {
            let Point { footing, links, is_by_hazard, .. } = &self.points[index as usize];
            let is_on_floor = |&(to, _): &(u32, u8)| {
                self.points[to as usize].covers.iter().any(|&it| self.covers[it].footprint.is_floor)
            };
            if *footing == Footing::Air && !is_by_hazard && links.iter().all(is_on_floor) {
                self.link(index, from, 0);
            }
        }
    }

    fn link(&mut self, from: u32, to: u32, abilities: u8) {
        let links = &mut self.points[from as usize].links;
        if !links.contains(&(to, abilities)) {
            links.push((to, abilities));
        }
    }

    fn add_point(&mut self, at: Vec3, footing: Footing, areas: Vec<Name>) -> u32 {
        let index = self.points.len() as u32;
        let covers = (0..self.covers.len())
            .filter(|&cover| self.covers[cover].covers(at, footing, self.room_m))
            .collect();
        self.points.push(Point {
            at,
            footing,
            leap: None,
            is_by_hazard: false,
            areas,
            covers,
            links: Vec::new(),
            zone: 0,
        });
        self.buckets.entry(Digest::of(self.bucket(at)).into()).or_default().push(index);
        self.is_zoned = false;
        index
    }

    pub fn add_cover(&mut self, cover: Cover) {
        for index in
            self.around(cover.middle(), cover.footprint.obstacle.shape.reach_m() + self.room_m)
        {
            let point = &mut self.points[index as usize];
            point.covers.extend(
                cover.covers(point.at, point.footing, self.room_m).then_some(self.covers.len()),
            );
        }
        self.covers.push(cover);
        self.is_zoned = false;
    }

    /// Whether there is room on every side of a round footprint, so that it bars no way.
    pub fn is_in_the_open(
        &self,
        Footprint { obstacle: Obstacle { shape, feet_m, .. }, .. }: &Footprint,
    ) -> bool {
        let (middle, wide_m) =
            (Vec3::new(shape.center.x, *feet_m, shape.center.y), shape.round_m + 3.0 * self.room_m);
        let is_near_a_box = self
            .covers
            .iter()
            .any(|it| it.footprint.obstacle.shape.round_m == 0.0 && it.is_within(middle, wide_m));
        shape.round_m > 0.0
            && !is_near_a_box
            && !Ground::of(self.base.0.game(), self.base.0.state()).is_blocked(middle, wide_m)
    }
}

impl Cover {
    fn middle(&self) -> Vec3 {
        let Obstacle { shape, feet_m, .. } = &self.footprint.obstacle;
        Vec3::new(shape.center.x, *feet_m, shape.center.y)
    }

    /// Whether it has a say in who can be at `feet`.
    fn covers(&self, feet: Vec3, footing: Footing, room_m: f32) -> bool {
        const ON_M: f32 = 0.01;
        let is_on = footing == Footing::Moving && (feet.y - self.middle().y).abs() < ON_M;
        self.is_within(feet, room_m) && (is_on || !self.footprint.is_floor)
    }

    /// Whether it is within `room_m` of `feet`, and on their floor.
    pub fn is_within(&self, feet: Vec3, room_m: f32) -> bool {
        let obstacle = &self.footprint.obstacle;
        (feet.y - obstacle.feet_m).abs() < Obstacle::HEIGHT_M
            && obstacle.shape.distance_m(feet.xz()) < room_m
    }

    /// Whether it is a wall that stands between two points.
    pub fn parts(&self, one: Vec3, other: Vec3) -> bool {
        let crossing = || self.footprint.obstacle.shape.crossing(one.xz(), other.xz());
        self.footprint.is_wall
            && self.is_within(one, f32::MAX)
            && crossing().is_some_and(|[enters, leaves]| 0.0 < enters && leaves < 1.0)
    }
}
