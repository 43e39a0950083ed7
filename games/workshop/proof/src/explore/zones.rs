//! Zones: sets of points that are one place to the story.
//!
//! The points of one are in the same regions, could be covered by the same entities, and can all be
//! reached from each other. Points in the air are one place too if they meet the same things, on
//! leaps from the same zone.

use std::collections::BTreeMap;

use glam::Vec3;
use gw_core::explore::Footing;

use super::atlas::Point;

pub(super) struct Zone {
    /// The point that is nearest to its middle.
    pub middle: u32,

    /// One link to each zone that it leads to: from which point, to which, and with what abilities.
    pub exits: Vec<(u32, u32, u8)>,
}

/// The zones of a scene, in the order of their first points. Each point is told its own.
pub(super) fn find(points: &mut [Point]) -> Vec<Zone> {
    let mut zones = components(points);
    number(&mut zones, points);
    let is_aloft = |members: &mut Vec<usize>| members.iter().all(|&it| points[it].leap.is_some());
    let mut leaps = BTreeMap::<_, Vec<usize>>::new();
    for index in zones.extract_if(.., is_aloft).flatten() {
        let Point { leap, areas, .. } = &points[index];
        let leap = leap.map(|(from, cell)| (points[from as usize].zone, cell));
        leaps.entry((leap, areas)).or_default().push(index);
    }
    zones.extend(leaps.into_values());
    number(&mut zones, points);
    zones.iter().map(|members| zone_of(points, members)).collect()
}

/// Puts `zones` in order, and tells each point its own.
fn number(zones: &mut [Vec<usize>], points: &mut [Point]) {
    zones.iter_mut().for_each(|members| members.sort_unstable());
    zones.sort_by_key(|members| members[0]);
    for (zone, members) in zones.iter().enumerate() {
        members.iter().for_each(|&index| points[index].zone = zone);
    }
}

/// The strongly connected components, by Kosaraju's method.
fn components(points: &[Point]) -> Vec<Vec<usize>> {
    let is_free = |from: &Point, &(to, abilities): &(u32, u8)| {
        let to = &points[to as usize];
        abilities == 0 && from.areas == to.areas && from.covers == to.covers
    };
    let (mut order, mut is_met) = (Vec::new(), vec![false; points.len()]);
    let mut sources = vec![Vec::new(); points.len()];
    for root in 0..points.len() {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut is_met[root], true)).then_some((root, 0)));
        while let Some((index, next)) = path.last_mut() {
            let (index, link) = (*index, points[*index].links.get(*next));
            *next += 1;
            match link {
                Some(link @ &(to, _)) if is_free(&points[index], link) => {
                    sources[to as usize].push(index);
                    path.extend(
                        (!std::mem::replace(&mut is_met[to as usize], true))
                            .then_some((to as usize, 0)),
                    );
                }
                Some(_) => {}
                None => order.extend(path.pop().map(|(index, _)| index)),
            }
        }
    }
    let mut zones = Vec::new();
    for root in order.into_iter().rev() {
        let mut members = Vec::from_iter(std::mem::take(&mut is_met[root]).then_some(root));
        let mut next = 0;
        while let Some(&index) = members.get(next) {
            members.extend(
                sources[index].iter().filter(|&&source| std::mem::take(&mut is_met[source])),
            );
            next += 1;
        }
        zones.extend((!members.is_empty()).then_some(members));
    }
    zones
}

fn zone_of(all: &[Point], members: &[usize]) -> Zone {
    let points = || members.iter().map(|&index| (index as u32, &all[index]));
    let mean = points().map(|(_, point)| point.at).sum::<Vec3>() / members.len() as f32;
    let rank = |point: &Point| (point.footing != Footing::Firm, point.at.distance(mean).to_bits());
    let middle = points().min_by_key(|(_, point)| rank(point)).map_or(0, |(index, _)| index);
    let zone = |index: u32| all[index as usize].zone;
    let links = points().flat_map(|(from, point)| {
        point.links.iter().map(move |&(to, abilities)| (from, to, abilities))
    });
    let mut exits = Vec::from_iter(links.filter(|&(from, to, _)| zone(from) != zone(to)));
    exits.sort_by_key(|&(_, to, abilities)| (zone(to), abilities));
    exits.dedup_by(|later, first| zone(later.1) == zone(first.1) && first.2 & !later.2 == 0);
    Zone { middle, exits }
}
