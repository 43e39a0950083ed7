//! A fighter's guard, and the time in which it lies open.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use gw_core::Condition;
use gw_sim::{
    Action, AnyExpr, Archetype, Cause, Compile, Compiler, Entity, Expr, ExprSource, Game,
};
use gw_sim::{IdKind, Located, Name, Problem, Registry, State, Ticks, Usage, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arena::{Act, stance_of};
use crate::blocks::Fighter;
use crate::events::{BLOW, OPENED};
use crate::explore::OPEN;
use crate::fight::FighterTurn;
use crate::gate;
use crate::walk::{angle_between, turned};

/// What a blow or a projectile is known by.
pub(crate) const WEAPON: &[IdKind] = &[BLOW, IdKind::of::<Archetype>()];
pub(crate) const USUAL_OPEN_TICKS: Ticks = Ticks(120);

/// Stops the blows and projectiles that come from one side. It is down while the fighter lies open.
#[derive(Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Guard {
    /// Which of the fighter's sides it covers.
    side: Side,
    /// How wide it is, in degrees. With 360 the fighter can be hurt only while it lies open.
    #[schemars(range(min = 0, max = 360))]
    arc: f32,
    /// It is up only while this holds. The fighter is `self`.
    when: Option<ExprSource>,
    #[serde(skip)]
    is_up: Condition,
    /// How fast a brain turns while it is up, in degrees a second. Slowly enough, and it can be got round.
    #[schemars(range(min = 0, max = 10_000))]
    turn: f32,
    /// The blows' names and the projectiles' archetypes that go through it, and lay the fighter open.
    #[schemars(length(max = 16))]
    broken_by: Vec<Located<Name>>,
    /// How long the fighter lies open when it is broken.
    pub open_ticks: Ticks,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Side {
    Front,
    Back,
    Left,
    Right,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            side: Side::Front,
            arc: 150.0,
            when: None,
            is_up: Condition::default(),
            turn: 60.0,
            broken_by: Vec::new(),
            open_ticks: USUAL_OPEN_TICKS,
        }
    }
}

impl Guard {
    pub fn compile(&mut self, cx: &mut Compiler) {
        self.is_up = Condition::compile(self.when.as_ref(), cx);
    }

    /// `entity`'s, if it is up.
    pub fn raised<'a>(game: &'a Game, state: &State, entity: &Entity) -> Option<&'a Self> {
        let guard = game.block_of::<Fighter>(entity)?.guard.as_ref()?;
        let is_able = !matches!(stance_of(state, entity.id()).act, Act::Open(_) | Act::Down);
        let cause = Cause::new(Some(entity.id().clone()), None);
        (is_able && guard.is_up.holds(game, state, &cause)).then_some(guard)
    }

    /// The way to its middle, from a fighter who faces along `facing`.
    pub fn middle(&self, facing: Vec2) -> Vec2 {
        match self.side {
            Side::Front => facing,
            Side::Back => -facing,
            Side::Left => turned(facing, -FRAC_PI_2),
            Side::Right => turned(facing, FRAC_PI_2),
        }
    }

    /// To each side of its middle, in radians.
    pub fn half_angle(&self) -> f32 {
        self.arc.to_radians() / 2.0
    }

    pub fn is_all_round(&self) -> bool {
        self.half_angle() >= PI
    }

    /// Whether it stops what comes from the direction `source`, or would if it were `margin` radians wider.
    pub fn covers(&self, facing: Vec2, source: Vec2, margin: f32) -> bool {
        source != Vec2::ZERO
            && angle_between(self.middle(facing), source).abs() <= self.half_angle() + margin
    }

    pub fn is_broken_by(&self, weapon: &Name) -> bool {
        self.broken_by.iter().any(|name| name.value == *weapon)
    }

    pub fn is_broken_by_a_projectile(&self) -> bool {
        self.broken_by.iter().any(|name| name.starts_with("arch."))
    }

    /// `facing`, turned towards `way` by as much as one tick allows.
    pub fn turn_towards(&self, facing: Vec2, way: Vec2) -> Vec2 {
        let (wanted, most) = (angle_between(facing, way), self.turn.to_radians() * Ticks(1).secs());
        if wanted.abs() <= most || self.is_all_round() {
            way
        } else {
            turned(facing, most.copysign(wanted))
        }
    }
}

impl FighterTurn<'_> {
    /// Has it stand helpless for `ticks`, whatever it was doing.
    pub fn lay_open(&mut self, ticks: Ticks) {
        if self.stance.act != Act::Down && ticks > Ticks(0) {
            self.state.note_about(Usage::Read, OPEN, self.id);
            let was_open = self.stance.is_open();
            self.stance.begin(Act::Open(ticks));
            if !was_open {
                self.tell(&OPENED);
            }
        }
    }
}

pub(crate) fn register(kit: &mut Registry) {
    kit.action::<LayOpen>("lay_open");
    kit.check(check_weapons);
    kit.function("is_open", |cx, call| {
        let [who] = call.arguments(cx, "one entity, such as self or 'warden'")?;
        let who = cx.entity_argument(who)?;
        Some(AnyExpr::Boolean(Expr::new(move |env| {
            let entity = who.id(env.state, env.cause).map(|id| env.state.entities().get(id))?;
            Some(entity.is_some_and(|entity| {
                env.state.note_about(Usage::Read, OPEN, entity.id());
                stance_of(env.state, entity.id()).is_open()
                    || gate::is_open(env.game, env.state, entity)
            }))
        })))
    })
    .taking("self")
    .explained("Whether this fighter lies open, or this gate is not solid.");
}

fn check_weapons(cx: &mut Compiler) {
    let game = cx.game();
    let guards =
        game.all::<Archetype>().filter_map(|(id, _)| game.block::<Fighter>(&id)?.guard.as_ref());
    let known: Vec<Name> = WEAPON.iter().flat_map(|&kind| cx.ids(kind)).map(Name::new).collect();
    let named = guards.flat_map(|guard| &guard.broken_by);
    for name in named.filter(|name| !known.contains(name)).cloned().collect::<Vec<_>>() {
        let message = format!("there is no blow or archetype \"{}\"", name.value);
        let problem = Problem::error("id.unknown", message).suggest(&name, &known);
        cx.report(name.at, problem.fix("give a blow's \"name\", or a projectile's archetype"));
    }
}

struct LayOpen {
    who: Who,
    ticks: Ticks,
}

/// Has a fighter lie open: it does nothing, and its guard is down.
#[derive(Deserialize, JsonSchema)]
struct LayOpenSource {
    /// Which.
    who: Located<Name>,
    /// For how long; 120 if this is left out.
    ticks: Option<Ticks>,
}

impl Compile for LayOpen {
    type Source = LayOpenSource;

    fn compile(source: Located<LayOpenSource>, cx: &mut Compiler) -> Option<Self> {
        Some(Self { who: cx.who(&source.who), ticks: source.ticks.unwrap_or(USUAL_OPEN_TICKS) })
    }
}

impl Action for LayOpen {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let id = self.who.id(state, cause).filter(|_| crate::is_playing(game, state))?.clone();
        let mut turn = FighterTurn::new(game, state, &id)?;
        turn.lay_open(self.ticks);
        turn.end();
        Some(())
    }
}
