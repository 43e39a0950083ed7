//! Having the bots play a way that the search has found, which makes it a tour.
//!
//! Each move is first tried in the fewest steps. If the real game then differs from the search's,
//! as when the bot has strayed into a region, it is tried again with more waypoints.

use std::collections::{BTreeSet, VecDeque};

use gw_core::explore::{Attempt, COUNT, Errand, Footing, HOLD, STATE, Site, TIMING, entity_of};
use gw_core::{CANCEL_ANSWER, INTERACT, check_skip, has_control, is_talking, is_watching};
use gw_core::{Timeline, runs_of, within_reach};
use gw_sim::{Digest, FactKind, Input, InputAction, Name, Sim, Ticks};

use super::atlas::PointId;
use super::ledger::{Facts, Key};
use super::model::Model;
use super::offers::{Offer, Role};
use super::search::{Reach, Step};
use super::space::Rule;
use crate::LONGEST_HOLD;
use crate::bots::position;
use crate::tour::draft::{Cue, Draft, Goal};

/// How far apart waypoints are on each try.
const SPACINGS_ON_FOOT_M: [f32; 3] = [f32::INFINITY, 8.0, 1.5];
const SPACINGS_IN_A_LEVEL_M: [f32; 3] = [12.0, 5.0, 25.0];
/// How near the player tries coming to a thing, until it is the one that `interact` would use.
const NEARER_M: [f32; 3] = [1.4, 0.8, 0.3];
/// A move whose outcome is up to chance is made again this often, until it has the one that is wanted.
const MAX_REPEATS: usize = 8;
/// Every order of so many moves is tried, to win a race against their timers.
const MAX_RACED: usize = 4;
/// How long a bot stands waiting for something to come of a move.
const LONGEST_LINGER: Ticks = Ticks(600);

pub(super) struct Guide<'a> {
    model: &'a Model,
    reach: &'a Reach,
    pub draft: Draft,
    /// Where the player was last, as the search has it.
    point: PointId,
    /// The walks since then.
    route: Vec<&'a Rule>,
    /// The vars and counts in which the real game differs from the search's.
    differing: BTreeSet<Key>,
}

/// One move, with what should come of it.
struct Task<'a> {
    rule: &'a Rule,
    offer: Option<&'a Offer>,
    before: Facts,
    after: Facts,
    zone: usize,
    /// Whether its entity is gone by the way's end.
    is_final: bool,
}

impl<'a> Guide<'a> {
    /// Plays `steps` from a new game, or says which of them no bot could.
    pub fn play(steps: &[Step], reach: &'a Reach, model: &'a Model) -> Result<Self, String> {
        let point =
            model.openings.iter().find_map(|it| it.arrival).ok_or("the game does not begin")?;
        let mut guide = Self {
            model,
            reach,
            draft: Draft::new(&model.game),
            point,
            route: Vec::new(),
            differing: BTreeSet::new(),
        };
        guide.draft.take(Cue::Wait(Ticks(1)))?;
        settle(&mut guide.draft)?;
        let facts = |state: Option<&(usize, Vec<u16>)>| {
            state.map_or_else(Facts::default, |it| reach.space.facts(&it.1, model))
        };
        let (mut before, last) = (facts(reach.end_of(&[])), facts(reach.end_of(steps)));
        let mut timed = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let rule = &reach.space.rules[step.rule];
            let (offer, after) =
                (rule.way.offer.map(|offer| &model.offers.all[offer]), facts(Some(&step.after)));
            let is_quiet =
                rule.outcome(model).is_none_or(|it| it.arrival.is_none() && it.marks.is_empty());
            if rule.way.to.is_some() && is_quiet && after == before && index + 1 < steps.len() {
                guide.route.push(rule);
                continue;
            }
            let subject = offer.and_then(Offer::subject).map(|fact| fact.borrowed().key());
            let is_final =
                subject.is_some_and(|key| model.ledger.value(&last, key) == Digest::ABSENT);
            let task = Task {
                rule,
                offer,
                before: std::mem::replace(&mut before, after.clone()),
                after,
                zone: step.after.0,
                is_final,
            };
            let done = guide.perform(&task).or_else(|why| guide.race(&task, &timed).ok_or(why));
            done.map_err(|why| format!("{} failed, at {why}", rule.words(model)))?;
            timed.extend(timers(rule, model).next().is_some().then_some(task));
        }
        Ok(guide)
    }

    fn perform(&mut self, task: &Task<'a>) -> Result<(), String> {
        let is_on_foot = self.model.atlas.chart(self.point.scene).terrain().radius_m().is_some();
        let spacings_m = if is_on_foot { SPACINGS_ON_FOOT_M } else { SPACINGS_IN_A_LEVEL_M };
        let tries = if self.route.is_empty() && task.rule.way.stand.is_none() {
            1
        } else {
            spacings_m.len()
        };
        let (mut best, mut why) = (None::<(BTreeSet<Key>, Draft)>, String::new());
        for spacing_m in spacings_m.into_iter().take(tries) {
            match self.attempt(task, spacing_m) {
                Ok((differing, draft))
                    if best.as_ref().is_none_or(|(least, _)| differing.len() < least.len()) =>
                {
                    best = Some((differing, draft));
                }
                Ok(_) => {}
                Err(cause) => why = cause,
            }
            if best.as_ref().is_some_and(|(differing, _)| differing.is_subset(&self.differing)) {
                break;
            }
        }
        (self.differing, self.draft) = best.ok_or(why)?;
        self.arrive(task);
        Ok(())
    }

    /// `task` may need the timers of some `earlier` ones to be running, which the search takes to last
    /// as long as need be. So this makes them all again, in each order, until one is quick enough.
    fn race(&mut self, task: &Task<'a>, earlier: &[Task<'a>]) -> Option<()> {
        let (model, rule) = (self.model, task.rule);
        let is_read =
            |key| rule.lesson(model).is_some_and(|it| it.guard.facts.iter().any(|it| it.0 == key));
        let needed = earlier.iter().rev().filter(|it| timers(it.rule, model).any(is_read));
        let mut tasks = vec![task];
        for other in needed {
            if tasks.len() < MAX_RACED
                && tasks.iter().all(|it| it.rule.way.offer != other.rule.way.offer)
            {
                tasks.push(other);
            }
        }
        let count = Some(tasks.len()).filter(|count| *count > 1)?;
        let mut start = self.draft.clone();
        self.walk(&mut start, task, f32::INFINITY).ok()?;
        (self.differing, self.draft) =
            (0..(1..=count).product()).find_map(|mut order: usize| {
                let (mut draft, mut left) = (start.clone(), tasks.clone());
                for count in (1..=count).rev() {
                    let next = left.remove(order % count);
                    self.act(&mut draft, next, f32::INFINITY).ok()?;
                    order /= count;
                }
                self.linger(&mut draft, task).ok()?;
                Some((self.compare(&draft.sim, task).ok()?, draft))
            })?;
        self.arrive(task);
        Some(())
    }

    fn arrive(&mut self, task: &Task<'_>) {
        let (way, arrival) =
            (&task.rule.way, task.rule.outcome(self.model).and_then(|it| it.arrival));
        let walked = self.route.drain(..).next_back().and_then(|rule| rule.way.to);
        self.point = arrival.or(way.to).or(way.stand).or(walked).unwrap_or(self.point);
    }

    fn attempt(&self, task: &Task<'_>, spacing_m: f32) -> Result<(BTreeSet<Key>, Draft), String> {
        let mut draft = self.draft.clone();
        if self.is_done_already(task) {
            return Ok((self.differing.clone(), draft));
        }
        self.walk(&mut draft, task, spacing_m)?;
        let repeats =
            task.rule.way.offer.is_some_and(|offer| {
                self.model.lessons(offer).iter().any(|it| it.outcomes.len() > 1)
            });
        let mut why = String::new();
        for _ in 0..if repeats { MAX_REPEATS } else { 1 } {
            self.act(&mut draft, task, spacing_m)?;
            self.linger(&mut draft, task)?;
            match self.compare(&draft.sim, task) {
                Ok(differing) => return Ok((differing, draft)),
                Err(cause) => why = format!("its end: {cause}"),
            }
        }
        Err(why)
    }

    /// Lets the game settle. What the search has at once may really take a while, as when a goat has
    /// to walk to a plate, so it then waits for that if it comes soon.
    fn linger(&self, draft: &mut Draft, task: &Task<'_>) -> Result<(), String> {
        settle(draft)?;
        let ledger = &self.model.ledger;
        let sets = task.rule.outcome(self.model).into_iter().flat_map(|outcome| &outcome.sets);
        let awaited = Vec::from_iter(sets.filter(|(key, _)| {
            self.is_plain(*key) || ledger.is_asked(*key) && ledger.accounts[key].fact.kind == STATE
        }));
        let has_come = |sim: &Sim| {
            let real = ledger.read(sim).0;
            awaited.iter().all(|(key, value)| ledger.value(&real, *key) == *value)
        };
        wait_a_while(draft, has_come)
    }

    /// The vars and counts in which `sim` differs from what should come of `task`, unless that has not come at all.
    fn compare(&self, sim: &Sim, task: &Task<'_>) -> Result<BTreeSet<Key>, String> {
        let (ledger, state) = (&self.model.ledger, sim.state());
        let real = ledger.read(sim).0;
        let is_as = |facts, key| ledger.value(&real, key) == ledger.value(facts, key);
        let keys = real.keys_with(&task.after);
        let differing =
            BTreeSet::from_iter(keys.filter(|&key| self.is_plain(key) && !is_as(&task.after, key)));
        let is_held = ledger.value(&task.after, HOLD.whole().key()) != Digest::ABSENT;
        let scene = self.reach.space.zones[task.zone].scene;
        if self.model.atlas.0.get_index_of(state.scene()) != Some(scene.into()) {
            Err(format!("the player is in {}", state.scene()))
        // What a run does in the background may really have come sooner.
        } else if let Some(key) = differing.iter().find(|key| is_as(&task.before, **key)) {
            Err(format!("{} has not changed", ledger.accounts[key].fact))
        } else if is_held != Attempt::is_held(state) {
            Err(format!(
                "the player has {} to answer",
                if is_held { "nothing" } else { "something" }
            ))
        } else {
            Ok(differing)
        }
    }

    /// Whether it is a var or a count, which the real game must agree on. Foes and rounds go their own way.
    pub fn is_plain(&self, key: Key) -> bool {
        self.model
            .ledger
            .accounts
            .get(&key)
            .is_some_and(|it| it.is_asked && [FactKind::VAR, COUNT].contains(&it.fact.kind))
    }

    /// Whether its entity was picked up or felled on the way to something else.
    fn is_done_already(&self, task: &Task<'_>) -> bool {
        task.is_final
            && task.offer.and_then(Offer::subject).is_some_and(|fact| {
                entity_of(fact, self.draft.sim.state()).is_none()
                    && self.name_of(fact.id.as_ref()).is_some()
            })
    }

    /// `id`, if a document can name it.
    fn name_of<'n>(&self, id: Option<&'n Name>) -> Option<&'n Name> {
        id.filter(|id| !id.contains('#'))
    }

    /// Goes by waypoints to near where the task is done.
    fn walk(&self, draft: &mut Draft, task: &Task<'_>, spacing_m: f32) -> Result<(), String> {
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

    fn act(&self, draft: &mut Draft, task: &Task<'_>, spacing_m: f32) -> Result<(), String> {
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
            let within_m = if middle.footing == Footing::Air { 0.5 } else { 0.1 };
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

/// The keys of the timers that `rule` starts.
fn timers(rule: &Rule, model: &Model) -> impl Iterator<Item = Key> {
    let sets = rule.outcome(model).into_iter().flat_map(|outcome| &outcome.sets);
    let started = sets.filter(|(_, value)| *value != Digest::ABSENT).map(|(key, _)| *key);
    started.filter(|key| model.ledger.accounts[key].fact.kind == TIMING)
}

/// Waits for `has_come`, if that is soon.
pub(super) fn wait_a_while(
    draft: &mut Draft,
    has_come: impl Fn(&Sim) -> bool,
) -> Result<(), String> {
    let mut later = draft.sim.clone();
    let is_over = |_: &u32| has_come(&later) || later.step(Input::default()).is_err();
    match (0..LONGEST_LINGER.0).find(is_over) {
        Some(ticks @ 1..) => draft.take(Cue::Wait(Ticks(ticks))).and_then(|()| settle(draft)),
        _ => Ok(()),
    }
}

fn wait_until(draft: &mut Draft, is_over: impl Fn(&Sim) -> bool) -> Result<(), String> {
    let (mut sim, mut ticks) = (draft.sim.clone(), 0);
    while !is_over(&sim) {
        ticks += 1;
        (ticks < LONGEST_HOLD.0).then_some(()).ok_or("a wait that never ended")?;
        crate::mishap::step(&mut sim, Input::default())?;
    }
    if ticks == 0 { Ok(()) } else { draft.take(Cue::Wait(Ticks(ticks))) }
}

/// Skips and reads on, until the player has control or must answer.
fn settle(draft: &mut Draft) -> Result<(), String> {
    const MAX_STEPS: usize = 256;
    /// What one tick raises, rules and machines have heard by this many later.
    const ECHO_TICKS: u32 = 3;
    let skippable = |sim: &Sim| {
        let (game, state) = (sim.game(), sim.state());
        let is_never = matches!(
            check_skip(game, state, InputAction::CONFIRM.into()),
            Err(gw_core::NoSkip::Unskippable)
        );
        let mut cutscenes = runs_of(state)
            .filter(|run| game.get::<Timeline>(run.timeline).is_some_and(Timeline::is_cutscene));
        cutscenes.next().filter(|_| is_watching(state) && !is_never).map(|run| run.timeline.clone())
    };
    let is_reading =
        |sim: &Sim| is_talking(sim.state()) && sim.state().is_top_claim(&gw_core::DIALOGUE_CLAIM);
    for _ in 0..MAX_STEPS {
        if !Attempt::is_under_way(draft.sim.state()) {
            let mut later = draft.sim.clone();
            let is_astir =
                |sim: &Sim| Attempt::is_under_way(sim.state()) || !sim.vars().eq(draft.sim.vars());
            match (1..=ECHO_TICKS)
                .find(|_| later.step(Input::default()).is_ok() && is_astir(&later))
            {
                Some(ticks) => draft.take(Cue::Wait(Ticks(ticks)))?,
                None => return Ok(()),
            }
        } else if let Some(id) = skippable(&draft.sim) {
            draft.take(Cue::Skip(id))?;
        } else if is_reading(&draft.sim) {
            draft.take(Cue::Read)?;
        } else {
            // A player who is held for ever has come to a dead end.
            let is_over = |sim: &Sim| {
                !Attempt::is_under_way(sim.state()) || skippable(sim).is_some() || is_reading(sim)
            };
            if wait_until(draft, is_over).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}
