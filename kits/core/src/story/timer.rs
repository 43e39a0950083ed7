//! Timers: countdowns that run only while the player has control, so that no cutscene, Dialogue or
//! menu costs the player time.

use std::collections::BTreeMap;

use gw_sim::{Action, AnyExpr, Call, Cause, Compile, Compiler, Env, Event, Expr, ExprSource, Game};
use gw_sim::{Digest, Fact, FactKind, FactRef, Usage};
use gw_sim::{IdKind, Located, Name, Problem, Registry, Restore, Row, Secs, Stage, State};
use gw_sim::{TICKS_PER_SECOND, Ticks, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::company::OnCompanion;
use crate::world::control::has_control;
use crate::world::despawns::RegisterDespawn;
use crate::world::explore::moves::{Errand, Move, Site};
use crate::world::explore::{FactList, RegisterExplore};

const TIMER: IdKind = IdKind::new("timer");
/// Whether a timer is running. How long it has left is no fact, so a race against it goes either way.
pub const TIMING: FactKind = FactKind::new("timer");
const MAX_TIMERS: usize = 10_000;
const LONGEST: Secs = Secs(10_000_000.0);

gw_sim::events! {
    /// A timer has run out. `self` is the entity that it was started for, if any.
    pub const TIMER_DONE = "timer.done" (id: Name);
}

pub(crate) fn register(kit: &mut Registry) {
    kit.row::<Timers>();
    kit.event(&TIMER_DONE);
    kit.ids_in(&TIMER_DONE, "id", &[TIMER]);
    kit.action::<Start>("start_timer");
    kit.action::<Stop>("stop_timer");
    kit.system(Stage::Flow, step)
        .when(|state| !Timers::of(state).is_empty() && has_control(state) && !state.is_explored())
        .needed_if(|game| game.index::<HasTimers>().is_some());
    kit.facts(TIMING, list_facts, copy_fact).offering(run_out);
    kit.on_despawn(forget);
    kit.add(OnCompanion(bring_along));
    kit.function("time_left", |cx, call| {
        let timer = TimerRef::of_call(call, cx)?;
        Some(AnyExpr::Number(Expr::new(move |env| Some(timer.find(env)?.map_or(0.0, Timer::secs)))))
    })
    .taking("'name', self?")
    .explained("The seconds that a timer has left, or 0 if it is not running.");
    kit.function("timer_running", |cx, call| {
        let timer = TimerRef::of_call(call, cx)?;
        Some(AnyExpr::Boolean(Expr::new(move |env| Some(timer.find(env)?.is_some()))))
    })
    .taking("'name', self?")
    .explained("Whether a timer has been started, and has neither run out nor been stopped.");
}

#[derive(Default)]
struct HasTimers;

/// Whose a timer is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Owner {
    Game,
    /// It goes along through doors.
    Player,
    /// It waits while the player is in another scene.
    Entity {
        scene: Name,
        id: Name,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Timer {
    left: Ticks,
    /// What it begins again with, if it repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    every: Option<Ticks>,
}

impl Timer {
    fn secs(self) -> f64 {
        f64::from(self.left.0) / f64::from(TICKS_PER_SECOND)
    }
}

/// By name and owner, which is the order in which those of one tick run out.
#[derive(Clone, Default)]
struct Timers(BTreeMap<(Name, Owner), Timer>);

impl Timers {
    fn of(state: &State) -> &BTreeMap<(Name, Owner), Timer> {
        static NONE: BTreeMap<(Name, Owner), Timer> = BTreeMap::new();
        state.row().map_or(&NONE, |Self(timers)| timers)
    }
}

impl Row for Timers {
    const NAME: &str = "timers";
    type Saved = Vec<(Name, Owner, Timer)>;

    fn save(&self, _: &Game) -> Option<Self::Saved> {
        let all = self.0.iter().map(|((id, owner), timer)| (id.clone(), owner.clone(), *timer));
        (!self.0.is_empty()).then(|| all.collect())
    }

    fn load(saved: Self::Saved, cx: &mut Restore<'_>) -> Self {
        let kept = saved.into_iter().filter(|(id, ..)| {
            let is_there = cx.game().declared_as(id).any(|it| it.kind == "timer");
            if !is_there && let Some(loss) = cx.vanished(id, "a timer is left out") {
                loss.is_progress = true;
            }
            is_there
        });
        Self(kept.map(|(id, owner, timer)| ((id, owner), timer)).collect())
    }

    fn is_saved_like(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

fn step(_: &Game, state: &mut State) {
    let (here, mut done) = (state.scene().clone(), Vec::new());
    let (Timers(timers), entities) = state.row_and_entities_mut();
    timers.retain(|(name, owner), timer| {
        let this = match owner {
            Owner::Game => None,
            Owner::Player => entities.player().map(|player| player.id()),
            Owner::Entity { scene, id } if *scene == here => Some(id),
            Owner::Entity { .. } => return true,
        };
        timer.left.0 = timer.left.0.saturating_sub(1);
        if timer.left == Ticks(0) {
            done.push(TIMER_DONE.with((name.clone(),)).about(this.cloned()));
            timer.left = timer.every.unwrap_or_default();
        }
        timer.left > Ticks(0)
    });
    done.into_iter().for_each(|event| state.raise(event));
}

fn forget(_: &Game, state: &mut State, gone: &Event) {
    if let Some(id) = gone.this.clone().filter(|_| !Timers::of(state).is_empty()) {
        let gone = Owner::Entity { scene: state.scene().clone(), id };
        state.row_mut::<Timers>().0.retain(|(_, owner), _| *owner != gone);
    }
}

fn bring_along(state: &mut State, from: &Name, id: &Name) {
    let [old, new] =
        [from, state.scene()].map(|scene| Owner::Entity { scene: scene.clone(), id: id.clone() });
    let timers = &mut state.row_mut::<Timers>().0;
    let its: Vec<_> = timers.extract_if(.., |(_, owner), _| *owner == old).collect();
    timers.extend(its.into_iter().map(|((name, _), timer)| ((name, new.clone()), timer)));
}

/// The seconds left of each timer that is running in the present scene, named as `chase` or `fuse@barrel`.
pub(crate) fn running_timers(state: &State) -> impl Iterator<Item = (String, f64)> {
    Timers::of(state).iter().filter_map(|((name, owner), timer)| {
        let name = match owner {
            Owner::Game => name.to_string(),
            Owner::Player => format!("{name}@player"),
            Owner::Entity { scene, id } if scene == state.scene() => format!("{name}@{id}"),
            Owner::Entity { .. } => return None,
        };
        Some((name, timer.secs()))
    })
}

fn fact((name, owner): &(Name, Owner)) -> FactRef<'_> {
    match owner {
        Owner::Game => TIMING.of(name),
        Owner::Player => TIMING.of(name).part(name),
        Owner::Entity { scene, id } => TIMING.of(name).within(scene).part(id),
    }
}

fn list_facts(_: &Game, state: &State, list: &mut FactList<'_>) {
    Timers::of(state)
        .iter()
        .for_each(|(key, timer)| list(fact(key), Digest::of(timer.every.is_some())));
}

fn copy_fact(_: &Game, meant: &Fact, from: &State, to: &mut State) {
    let Timers(timers) = to.row_mut();
    timers.retain(|key, _| fact(key) != meant.borrowed());
    timers.extend(
        Timers::of(from).clone().into_iter().filter(|(key, _)| fact(key) == meant.borrowed()),
    );
}

fn run_out(_: &Game, meant: &Fact, state: &State) -> Vec<Move> {
    let keys = Timers::of(state).keys().filter(|key| fact(key) == meant.borrowed()).cloned();
    let moves = keys.map(|key| {
        let words = format!("letting the timer `{}` run out", key.0);
        let act = move |_: &Game, state: &mut State| {
            let this = match &key.1 {
                Owner::Game => None,
                Owner::Player => Some(state.entities().player()?.id().clone()),
                Owner::Entity { scene, id } => Some((scene == state.scene()).then(|| id.clone())?),
            };
            state.row_mut::<Timers>().0.retain(|it, timer| *it != key || timer.every.is_some());
            state.raise(TIMER_DONE.with((key.0.clone(),)).about(this));
            Some(())
        };
        Move::new(words, Site::Anywhere, act).by(Errand::Wait)
    });
    moves.collect()
}

/// A timer as a document names it.
struct TimerRef {
    id: Name,
    owner: Option<Who>,
}

impl TimerRef {
    fn of_call(call: Call<'_>, cx: &mut Compiler) -> Option<Self> {
        let (id, owner) = match call.all_arguments() {
            [id, owner] => (id, Some(cx.entity_argument(owner)?)),
            _ => (&call.arguments::<1>(cx, "a timer's name, and perhaps its entity")?[0], None),
        };
        Some(Self { id: cx.id_argument(TIMER, id)?, owner })
    }

    /// `None` if it names a missing entity.
    fn key(&self, state: &State, cause: &Cause) -> Option<(Name, Owner)> {
        let Some(who) = &self.owner else { return Some((self.id.clone(), Owner::Game)) };
        let id = who.entity(state, cause)?.id().clone();
        let is_player = state.entities().player().is_some_and(|player| *player.id() == id);
        let scene = state.scene().clone();
        Some((self.id.clone(), if is_player { Owner::Player } else { Owner::Entity { scene, id } }))
    }

    fn find(&self, env: &Env<'_>) -> Option<Option<Timer>> {
        let key = self.key(env.state, env.cause)?;
        env.state.note(Usage::Read, || fact(&key));
        Some(Timers::of(env.state).get(&key).copied())
    }
}

struct Start {
    timer: TimerRef,
    secs: Expr<f64>,
    repeats: bool,
}

/// Starts a timer, or starts it again. It raises `timer.done` when it runs out.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "StartTimer")]
struct StartSource {
    /// Its name, of your choosing.
    id: Located<Name>,
    /// How long it runs, in seconds of play. It is always at least one tick.
    secs: ExprSource,
    /// Whether it starts again each time that it runs out.
    #[serde(default)]
    repeat: bool,
    /// The entity that it is for, so that each can have its own. It ends if that is despawned.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
}

impl Compile for Start {
    type Source = StartSource;

    fn compile(source: Located<StartSource>, cx: &mut Compiler) -> Option<Self> {
        if source.id.contains(['/', '\'']) {
            let problem =
                Problem::error("name.unreadable", "a timer's name cannot have / or ' in it");
            cx.report(source.id.at, problem.fix("give it another name"));
        }
        cx.declare_id(TIMER, &source.id);
        cx.index_mut::<HasTimers>();
        let owner = source.this.as_ref().map(|this| cx.who(this));
        let timer = TimerRef { id: source.id.value.clone(), owner };
        Some(Self { timer, secs: cx.expression(&source.secs)?, repeats: source.repeat })
    }
}

impl Action for Start {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let secs = self.secs.run(&Env::new(game, state, cause))?;
        let left = Secs(secs.clamp(0.0, LONGEST.0)).ticks().max(Ticks(1));
        let key = self.timer.key(state, cause)?;
        state.note(Usage::Write, || fact(&key));
        let Timers(timers) = state.row_mut();
        timers.insert(key, Timer { left, every: self.repeats.then_some(left) });
        if timers.len() > MAX_TIMERS {
            state.fail(format!("a start went past the limit of {MAX_TIMERS} timers"));
        }
        Some(())
    }
}

struct Stop(TimerRef);

/// Stops a timer, which then raises nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "StopTimer")]
struct StopSource {
    /// Its name.
    id: Located<Name>,
    /// The entity that it was started for.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
}

impl Compile for Stop {
    type Source = StopSource;

    fn compile(source: Located<StopSource>, cx: &mut Compiler) -> Option<Self> {
        let owner = source.this.as_ref().map(|this| cx.who(this));
        Some(Self(TimerRef { id: cx.use_id(TIMER, &source.id), owner }))
    }
}

impl Action for Stop {
    fn perform(&self, _: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let key = self.0.key(state, cause)?;
        state.note(Usage::Write, || fact(&key));
        state.row_mut::<Timers>().0.remove(&key).map(drop)
    }
}
