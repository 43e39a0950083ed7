//! What a run was seen to do: how long each step took, what was raised, and who went where.

use std::collections::BTreeMap;

use glam::Vec3;
use gw_core::{STEP, TICK, Timeline};
use gw_proof::RunKey;
use gw_proof::just_started;
use gw_sim::{Event, Game, Id, Name, Sim, Value};

/// Every so many ticks, a route gains a point if its walker is this far from the last.
const ROUTE_TICKS: usize = 5;
const ROUTE_STRIDE_M: f32 = 0.2;
/// Rules that feed themselves raise thousands of events a tick. The first tell enough.
const MAX_EACH_TICK: usize = 64;

/// One step of a run, as long as it really took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bar {
    /// The Timeline that it is written in, which may be one that was called.
    pub timeline: Id<Timeline>,
    /// Its id.
    pub id: Name,
    /// What it does, such as `say`.
    pub kind: &'static str,
    /// Its line in that Timeline's file.
    pub line: usize,
    /// The tick that it began on.
    pub begins: usize,
    /// The tick that it ended on, which is the same if it took no time.
    pub ends: usize,
    /// The first lane that was free for it.
    pub lane: usize,
}

/// An event, other than `tick` and the run's own steps.
pub(crate) struct Mark {
    pub tick: usize,
    pub words: String,
}

pub(crate) struct Chart {
    run: RunKey,
    /// Its own Timeline, and those that it may call.
    scripts: Vec<Id<Timeline>>,
    pub bars: Vec<Bar>,
    /// The bars that have not ended.
    open: Vec<usize>,
    pub marks: Vec<Mark>,
    /// By scene and entity.
    pub routes: BTreeMap<(Name, Name), Vec<Vec3>>,
    /// For each Timeline whose event was raised: on which ticks, and what came of it, where that changed.
    pub hearings: BTreeMap<Name, Vec<(usize, String)>>,
}

impl Chart {
    /// The chart of `run`, which started on `sim`'s last tick.
    pub fn new(run: RunKey, sim: &Sim) -> Self {
        let (mut scripts, mut next) = (vec![run.timeline.clone()], 0);
        while let Some(caller) = scripts.get(next).and_then(|id| sim.game().get(id)) {
            let new: Vec<_> = caller.calls().filter(|id| !scripts.contains(id)).cloned().collect();
            scripts.extend(new);
            next += 1;
        }
        let mut chart = Self {
            run,
            scripts,
            bars: Vec::new(),
            open: Vec::new(),
            marks: Vec::new(),
            routes: BTreeMap::new(),
            hearings: BTreeMap::new(),
        };
        chart.note(0, sim);
        chart
    }

    pub fn note(&mut self, tick: usize, sim: &Sim) {
        self.note_steps(tick, sim);
        self.note_hearings(tick, sim);
        let is_marked =
            |event: &&Event| !event.is(&TICK) && self.bar(event, sim.game(), 0).is_none();
        let events = sim.state().events().iter().filter(is_marked).take(MAX_EACH_TICK);
        let marks: Vec<_> = events.map(|it| Mark { tick, words: words(it, sim.game()) }).collect();
        self.marks.extend(marks);
        if tick.is_multiple_of(ROUTE_TICKS) {
            self.note_routes(sim);
        }
    }

    fn note_routes(&mut self, sim: &Sim) {
        for entity in sim.state().entities().iter() {
            let route = self.routes.entry((sim.state().scene().clone(), entity.id().clone()));
            let route = route.or_default();
            if route.last().is_none_or(|last| last.distance(entity.pos) >= ROUTE_STRIDE_M) {
                route.push(entity.pos);
            }
        }
    }

    fn note_steps(&mut self, tick: usize, sim: &Sim) {
        let run = self.run.find(sim.state());
        // Once it is over, the steps are those of a later run.
        let is_on = tick == 0 || run.is_some() || !self.open.is_empty();
        let mut in_hand = run.map_or_else(Vec::new, |run| run.steps);
        let begun = sim.state().events().iter().filter(|_| is_on);
        let begun = begun.filter_map(|event| self.bar(event, sim.game(), tick));
        let begun: Vec<_> = begun.take(MAX_EACH_TICK).collect();
        let first_new = self.bars.len();
        self.bars.extend(begun);
        self.open.extend(first_new..self.bars.len());

        // Of two bars of one step, as when a Timeline is called twice, the later goes on.
        let mut open = Vec::new();
        for &index in self.open.iter().rev() {
            let bar = &mut self.bars[index];
            bar.ends = tick;
            let found =
                in_hand.iter().position(|it| (it.timeline, it.id) == (&bar.timeline, &bar.id));
            open.extend(found.map(|found| in_hand.swap_remove(found)).map(|_| index));
        }
        open.reverse();
        for (rank, &index) in open.iter().enumerate().filter(|&(_, &index)| index >= first_new) {
            let is_taken = |lane| open[..rank].iter().any(|&other| self.bars[other].lane == lane);
            self.bars[index].lane = (0..).find(|&lane| !is_taken(lane)).unwrap_or_default();
        }
        self.open = open;
    }

    /// The bar that `event` begins, if it tells of one of this run's steps.
    fn bar(&self, event: &Event, game: &Game, tick: usize) -> Option<Bar> {
        let event = Some(event).filter(|event| event.is(&STEP) && event.this == self.run.this)?;
        let (Value::Text(timeline), Value::Text(id)) = (event.field(0)?, event.field(1)?) else {
            return None;
        };
        let timeline = self.scripts.iter().find(|script| script.name() == timeline)?.clone();
        let step = game.get(&timeline)?.steps().find(|step| step.id == id)?;
        let (id, kind, line) = (id.clone(), step.kind, step.line);
        Some(Bar { timeline, id, kind, line, begins: tick, ends: tick, lane: 0 })
    }

    fn note_hearings(&mut self, tick: usize, sim: &Sim) {
        let (game, state) = (sim.game(), sim.state());
        for (id, timeline) in game.all::<Timeline>() {
            let heard = state.events().iter().rfind(|event| Some(event.key()) == timeline.on());
            let outcome = match (just_started(&id, sim), heard) {
                (Some(_), _) => "it started".into(),
                (None, Some(event)) => {
                    let why = timeline.hindrance(game, state, event);
                    let why =
                        why.unwrap_or_else(|| "its `where` held only later in the tick".into());
                    format!("{} did not start it: {why}", words(event, game))
                }
                (None, None) => continue,
            };
            let hearings = self.hearings.entry(id.name().clone()).or_default();
            if hearings.last().is_none_or(|(_, last)| *last != outcome) {
                hearings.push((tick, outcome));
            }
        }
    }
}

/// An event as `name field field @self`.
fn words(event: &Event, game: &Game) -> String {
    let Some(kind) = game.event_type(event.key()) else { return String::new() };
    let fields = (0..kind.fields.len()).filter_map(|index| event.field(index));
    let fields: String = fields.map(|field| format!(" {field}")).collect();
    let this = event.this.as_ref().map(|this| format!(" @{this}")).unwrap_or_default();
    format!("{}{fields}{this}", kind.name)
}
