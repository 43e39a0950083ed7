//! The points from which a move can be made.

use glam::Vec3;
use gw_core::Scene;
use gw_core::explore::{self, Footing, Site, entity_of};
use gw_sim::{Digest, FactRef};

use super::{Need, Offer, SceneWays, Way, barred};
use crate::explore::atlas::{Chart, Cover, PointId};
use crate::explore::ledger::Ledger;

impl Offer {
    pub(super) fn add_ways(
        &mut self,
        way: &Way,
        scene: u16,
        ways: &mut SceneWays,
        ledger: &Ledger,
        chart: &Chart,
    ) {
        let site = self.of.site;
        let mut add = |stands: &mut dyn Iterator<Item = u32>, needs: &[Need]| {
            let mut zones = Vec::new();
            for index in stands {
                let zone = chart.points[index as usize].zone;
                if !zones.contains(&zone) {
                    zones.push(zone);
                    let needs = [&way.needs, needs].concat();
                    ways.by_zone[zone].push(Way {
                        stand: Some(PointId { scene, index }),
                        needs,
                        ..way.clone()
                    });
                }
            }
        };
        let (subject, position) = (self.subject().cloned(), self.position().map(FactRef::key));
        let Some((subject, position)) = subject.zip(position).filter(|_| site != Site::Anywhere)
        else {
            return match site {
                Site::Hazard => add(
                    &mut (0..).zip(&chart.points).filter(|(_, it)| it.is_by_hazard).map(|it| it.0),
                    &[],
                ),
                _ => ways.anywhere.push(way.clone()),
            };
        };
        let (game, state) = (chart.base.0.game(), chart.base.0.state());
        let place = subject.id.as_ref().and_then(|name| Scene::present(game, state)?.place(name));
        let place =
            place.map(|at| (Digest::ABSENT, Some(gw_core::Ground::of(game, state).lift(at))));
        let values = ledger.accounts.get(&position).into_iter().flat_map(|account| &account.values);
        let values = values.map(|(value, sim)| {
            (*value, entity_of(&subject, sim.state()).map(|entity| entity.pos))
        });

        for (number, (value, at)) in place.into_iter().chain(values).enumerate() {
            self.stands.resize(self.stands.len().max(number + 1), (Vec::new(), 0));

            let Some(at) = at.filter(|_| value != explore::with_player()) else { continue };
            let (stands, looked_at) = &mut self.stands[number];
            if *looked_at < chart.points.len() {
                find_stands(
                    stands,
                    std::mem::replace(looked_at, chart.points.len()),
                    site,
                    at,
                    chart,
                );
            }
            let others = || chart.covers.iter().filter(|cover| cover.position.0 != position);
            let mut needs = vec![Need::is(position, value)];
            if let Site::Behind { stand, clear } = site {
                let is_in_the_way = |it: &&Cover| {
                    it.is_within(at + stand, chart.room_m)
                        || it.is_within(at + clear, 0.45 * clear.length())
                };
                needs.extend(barred(
                    others().filter(|it| !it.footprint.is_gate).filter(is_in_the_way),
                ));
            }
            let walls =
                Vec::from_iter(others().filter(|it| it.footprint.is_wall && it.is_within(at, 8.0)));
            let is_clear = |index: &u32| {
                !walls.iter().any(|wall| wall.parts(chart.points[*index as usize].at, at))
            };
            add(&mut stands.iter().copied().filter(is_clear), &needs);
        }
        let along = explore::with_player();
        if let Some((donor, id)) = ledger.donor(position, along).zip(subject.id.as_ref()) {
            // To leave it on each spot where a gate or a bramble stood would tell nothing new.
            let is_load = gw_core::is_carried(game, donor.state(), id);
            let may_bar = |&cover: &usize| {
                is_load && ledger.places(chart.covers[cover].position.0).nth(1).is_some()
            };
            let is_wanted = |&index: &u32| {
                let covers = &chart.points[index as usize].covers;
                covers.is_empty() || covers.iter().any(may_bar)
            };
            let middles = chart.zones.iter().map(|zone| zone.middle);
            add(&mut middles.filter(is_wanted), &[Need::is(position, along)]);
        }
    }
}

/// Adds the points from number `first` on at which `site` is met for an entity that is `at`. The nearest come first.
fn find_stands(stands: &mut Vec<u32>, first: usize, site: Site, at: Vec3, chart: &Chart) {
    /// Points are half a metre apart, so one is this near to anywhere.
    const GRID_M: f32 = 0.4;
    const BODY_M: f32 = 1.0;
    if let Site::Between(ends) = site {
        let [start, end] = ends.map(|offset| at + offset);
        let off_m = |feet: Vec3| {
            let (way, gone) = ((end - start).with_y(0.0), (feet - start).with_y(0.0));
            gone.distance(way * (gone.dot(way) / way.length_squared()).clamp(0.0, 1.0))
        };
        let around = chart.around(start, start.distance(end)).into_iter();
        let is_on =
            |&it: &u32| it as usize >= first && off_m(chart.points[it as usize].at) < GRID_M / 2.0;
        stands.extend(around.filter(is_on));
        return stands.sort_by_key(|&it| chart.points[it as usize].at.distance(start).to_bits());
    }
    let terrain = chart.terrain();
    let (goal, reach_m) = match site {
        Site::Behind { stand, .. } => (at + stand, GRID_M),
        Site::Near(reach_m) => (at, reach_m.max(GRID_M)),
        _ => return,
    };
    // A box is as near as its nearest side.
    let shape = chart.covers.iter().map(|it| &it.footprint).find(|it| {
        it.obstacle.shape.round_m == 0.0
            && it.obstacle.shape.center == glam::Vec3Swizzles::xz(at)
            && matches!(site, Site::Near(_))
    });
    let shape = shape.map(|it| it.obstacle.shape);
    let distance = |index: &u32| {
        let feet = chart.points[*index as usize].at;
        let side = shape
            .map(|it| it.nearest(glam::Vec3Swizzles::xz(feet)))
            .map_or(goal, |it| Vec3::new(it.x, goal.y, it.y));
        // What floats or has sunk a little is reached all the same.
        let side = if terrain.radius_m().is_some() && (side.y - feet.y).abs() <= BODY_M {
            side.with_y(feet.y)
        } else {
            side
        };
        terrain.reach_m(feet, side).filter(|far_m| *far_m <= reach_m)
    };
    let around = chart.around(goal, reach_m + BODY_M + shape.map_or(0.0, |it| it.reach_m()));
    stands.extend(
        around.into_iter().filter(|index| *index as usize >= first && distance(index).is_some()),
    );
    stands.sort_by_cached_key(|index| {
        let point = &chart.points[*index as usize];
        (point.footing == Footing::Air, point.at.distance(goal).to_bits())
    });
}
