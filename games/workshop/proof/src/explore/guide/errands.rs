//! The steps of a tour that go to a move, and make it.

use std::collections::{BTreeSet, VecDeque};

use gw_core::explore::{Attempt, Errand, Footing, HOLD, Site};
use gw_core::{CANCEL_ANSWER, INTERACT, has_control, within_reach};
use gw_sim::{Digest, InputAction, Name};

use super::waiting::wait_until;
use super::{Guide, Task};
use crate::bots::position;
use crate::explore::atlas::PointId;
use crate::explore::offers::Role;
use crate::tour::draft::{Cue, Draft, Goal};

/// How near the player tries coming to a thing, until it is the one that `interact` would use.
const NEARER_M: [f32; 3] = [1.4, 0.8, 0.3];

impl Guide<'_> {
    /// Goes by waypoints to near where the task is done.
    pub(super) fn walk(
        &self,
        draft: &mut Draft,
        task: &Task<'_>,
        spacing_m: f32,
    ) -> Result<(), String> {
        let way = &task.rule.way;
        let Some(goal) = way.stand.or(self.route.last().and_then(|rule| rule.way.to)) else {
            return Ok(());
        };
        let chart = self.model.atlas.chart(goal.scene);
        let (path, mut last) = (self.path_to(goal), position(&draft.sim));
        let mut gone_m = 0.0;
        for (number, point) in (1..).zip(path.iter().map(|&index| &chart.points[index as usize])) {
            gone_m += point.at.distance(std::mem::replace(&mut last, point.at));
            let is_end = number == path.len() && way.stand.is_none();
            if point.footing == Footing::Firm && gone_m >= spacing_m && number < path.len()
                || is_end
            {
                draft.take(Cue::Seek {
                    to: Goal::At(point.at),
                    within_m: if is_end { 0.2 } else { 0.5 },
                    stop_on: None,
                })?;
                gone_m = 0.0;
            }
        }
        Ok(())
    }

    /// The points to `goal`, through only the zones of the route.
    fn path_to(&self, goal: PointId) -> Vec<u32> {
        let (atlas, chart) = (&self.model.atlas, self.model.atlas.chart(goal.scene));
        let walks = || self.route.iter().filter_map(|rule| rule.way.stand.zip(rule.way.to));
        let steps = BTreeSet::from_iter(
            walks().map(|(from, to)| (atlas.point(from).zone, atlas.point(to).zone)),
        );
        let used = walks().flat_map(|(from, to)| {
            atlas
                .point(from)
                .links
                .iter()
                .filter(move |link| link.0 == to.index)
                .map(|link| link.1)
                .min()
        });
        let abilities = used.fold(0, |all, more| all | more);
        let mut came_from = vec![None; chart.points.len()];
        let mut open =
            VecDeque::from_iter((self.point.scene == goal.scene).then_some(self.point.index));
        while let Some(index) = open.pop_front().filter(|index| *index != goal.index) {
            let from = &chart.points[index as usize];
            for &(to, needed) in &from.links {
                let zones = (from.zone, chart.points[to as usize].zone);
                let is_open =
                    needed & !abilities == 0 && (zones.0 == zones.1 || steps.contains(&zones));
                if is_open && to != self.point.index && came_from[to as usize].is_none() {
                    came_from[to as usize] = Some(index);
                    open.push_back(to);
                }
            }
        }
        let mut path = Vec::from_iter(std::iter::successors(Some(goal.index), |&index| {
            came_from[index as usize]
        }));
        path.reverse();
        path
    }

    pub(super) fn act(
        &self,
        draft: &mut Draft,
        task: &Task<'_>,
        spacing_m: f32,
    ) -> Result<(), String> {
        let (atlas, way) = (&self.model.atlas, &task.rule.way);
        if let Some(to) = way.to {
            let (chart, point) = (atlas.chart(to.scene), atlas.point(to));
            let entered = point
                .areas
                .iter()
                .find(|it| way.stand.is_some_and(|from| !atlas.point(from).areas.contains(it)));
            let middle = &chart.points[chart.zones[point.zone].middle as usize];
            let at = if entered.is_some() && middle.at.distance(point.at) > 3.0 && spacing_m < 6.0 {
                point.at
            } else {
                middle.at
            };
            // A point in the air is at the very edge of its region, so to come near it is not to go in.
            let is_enough = middle.footing == Footing::Air && entered.is_none();
            let within_m = if is_enough { 0.5 } else { 0.1 };
            return draft.take(Cue::Seek {
                to: Goal::At(at),
                within_m,
                stop_on: entered.map(|name| format!("region.entered:{name}")),
            });
        }
        let Some(offer) = task.offer.filter(|offer| offer.role == Role::Move) else {
            return Ok(());
        };
        let id = offer.subject().and_then(|fact| fact.id.as_ref());
        let (name, stand) = (self.name_of(id), way.stand.map(|point| atlas.point(point).at));
        let goal = name.cloned().map(Goal::Named).or(stand.map(Goal::At));
        let echo = task
            .rule
            .outcome(self.model)
            .and_then(|it| it.echo.as_ref())
            .map(|event| self.awaited(event, name));
        let named = || name.cloned().ok_or("its start: a tour cannot name that entity");
        match &offer.of.errand {
            Errand::Go => {
                if let Some(at) = stand.filter(|_| way.is_along()) {
                    draft.take(Cue::Seek { to: Goal::At(at), within_m: 0.3, stop_on: None })?;
                }
                let goals = goal.iter().filter(|_| way.stand.is_some() && !way.is_along());
                for (to, within_m) in
                    goals.flat_map(|goal| NEARER_M.map(|within_m| (goal.clone(), within_m)))
                {
                    let used = within_reach(draft.sim.game(), draft.sim.state());
                    if used.is_none_or(|used| name.is_some_and(|name| used.id() != name)) {
                        draft.take(Cue::Seek { to, within_m, stop_on: None })?;
                    }
                }
                if way.is_along() && offer.of.press == Some(INTERACT) {
                    // A follower is used only when it has caught up.
                    wait_until(draft, |sim| within_reach(sim.game(), sim.state()).is_some())?;
                }
                offer.of.press.into_iter().try_for_each(|action| draft.take(Cue::Press(action)))
            }
            Errand::Touch => {
                let to = goal.ok_or("its start: it is nowhere")?;
                let within_m = if offer.source.as_ref().is_some_and(|it| it.1 == Digest::ABSENT) {
                    1.0
                } else {
                    0.3
                };
                draft.take(Cue::Seek { to, within_m, stop_on: echo })
            }
            Errand::Stand => {
                let to = stand.map(Goal::At).ok_or("its start: it is nowhere")?;
                draft.take(Cue::Seek { to, within_m: 0.1, stop_on: None })
            }
            Errand::Strike => {
                draft.take(Cue::Fight { foe: named()?, stop_on: echo.filter(|_| !task.is_final) })
            }
            &Errand::Push(way) => draft.take(Cue::Push(named()?, way)),
            Errand::Choose(id) if id.as_str() == CANCEL_ANSWER => {
                draft.take(Cue::Press(InputAction::CANCEL))
            }
            Errand::Choose(id) => {
                // A button in a row's detail is shown only while that row has the focus.
                let mut focused = draft.clone();
                let row = id.split_once('/').filter(|_| {
                    gw_core::ShownScreen::of(draft.sim.game(), draft.sim.state()).is_some()
                });
                if row.is_some_and(|(_, row)| focused.take(Cue::Focus(row.into())).is_ok()) {
                    *draft = focused;
                }
                draft.take(Cue::Choose(id.clone()))
            }
            Errand::Click(id) => draft.take(Cue::Click(id.clone())),
            Errand::Wait => {
                let (fact, value) =
                    offer.source.as_ref().ok_or("its start: there is nothing to wait for")?;
                let ledger = &self.model.ledger;
                let sets = task.rule.outcome(self.model).map_or(&[][..], |outcome| &outcome.sets);
                let changes = Vec::from_iter(sets.iter().filter(|(key, _)| self.is_plain(*key)));
                let is_to_be_held = ledger.value(&task.after, HOLD.whole().key()) != Digest::ABSENT;
                wait_until(draft, |sim| {
                    let real = ledger.read(sim).0;
                    match changes.is_empty() {
                        true if is_to_be_held => Attempt::is_held(sim.state()),
                        true => ledger.value(&real, fact.borrowed().key()) != *value,
                        false => {
                            changes.iter().all(|(key, value)| ledger.value(&real, *key) == *value)
                        }
                    }
                })
            }
            Errand::Fall if offer.of.site != Site::Hazard => {
                goal.into_iter().try_for_each(|to| {
                    draft.take(Cue::Seek { to, within_m: 1.4, stop_on: None })
                })?;
                let home = task
                    .rule
                    .outcome(self.model)
                    .and_then(|it| it.arrival)
                    .map(|point| atlas.point(point).at);
                wait_until(draft, |sim| {
                    !has_control(sim.state())
                        || home.is_some_and(|home| position(sim).distance(home) < 3.0)
                })
            }
            _ => Err("its start: no bot makes that move".into()),
        }
    }

    /// The event `name` as a tour awaits it: of the entity `id`, if that is its first field.
    fn awaited(&self, name: &Name, id: Option<&Name>) -> String {
        let first =
            self.model.game.event_type(gw_sim::EventKey::of(name)).and_then(|it| it.fields.first());
        match id.filter(|_| first.is_some_and(|(field, _)| field.as_str() == "entity")) {
            Some(id) => format!("{name}:{id}"),
            None => name.to_string(),
        }
    }
}
