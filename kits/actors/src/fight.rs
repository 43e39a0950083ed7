//! The order of a tick, and what every fighter does whoever steers it.
//!
//! The player steps first, and so wins a tie; then everything near or busy, by id.

use std::mem;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{Ground, Health, Hit, HitResult, Side, projectiles, reflect};
use gw_sim::{Action, Cause, Entity, EventKind, Game, Name, State, Ticks};

use crate::arena::{Act, Arena, Arenas, BrainState, FighterState, count_down, keep, stance_of};
use crate::blocks::{Brain, Concerns, Fighter};
use crate::blow::{Area, Blow, BlowPhase};
use crate::events::{DEFEATED, RECOVERED, SWUNG, WOUND_UP, fact, fact_with};
use crate::guard::Guard;
use crate::walk::{self, Actor};
use crate::{brain, carriable, flee, follow, player, push, routes, solid};

/// How far a guard throws back the one whose blow it stops.
const RECOIL_M: f32 = 0.7;
/// With this many taking turns, a grid is the quicker way for each to find its neighbours.
const CROWD: usize = 32;

pub(crate) fn step(game: &Game, state: &mut State) {
    if !crate::is_playing(game, state) {
        return;
    }
    let Some(concerns) = game.index::<Concerns>().filter(|concerns| !concerns.is_empty()) else {
        return walk::step(game, state);
    };
    let Some(hero) = state.entities().player().map(|hero| hero.id().clone()) else { return };
    player::listen(game, state, &hero);
    if Arena::of(state).is_some_and(|arena| arena.hit_stop.0 > 0) {
        count_down(&mut Arena::of_mut(state).hit_stop);
        return;
    }
    match FighterTurn::new(game, state, &hero) {
        Some(turn) => player::step(turn),
        None => walk::step(game, state),
    }

    routes::search(game, state);
    let mut cast = mem::take(&mut state.row_mut::<Arenas>().cast);
    muster(game, state, concerns, &mut cast);
    if cast.len() >= CROWD {
        state.entities_mut().use_grid();
    }
    for id in cast.drain(..) {
        match FighterTurn::new(game, state, &id) {
            Some(turn) => turn.step_foe(),
            None => _ = flee::step(game, state, &id).or_else(|| follow::step(game, state, &id)),
        }
        player::meet(game, state, &hero, &id);
    }
    state.row_mut::<Arenas>().cast = cast;
}

/// Lists, by id, whatever is near enough to the player to matter, or is in the middle of something.
fn muster(game: &Game, state: &State, concerns: &Concerns, cast: &mut Vec<Name>) {
    let Some(hero) = state.entities().player() else { return };
    let needs_turn = |entity: &&Entity| concerns.needs_turn(game, entity, hero);
    let stances = Arena::of(state).into_iter().flat_map(|arena| &arena.stances);
    let busy = stances.filter(|(_, stance)| {
        let at_ease = FighterState {
            home: stance.home,
            home_y: stance.home_y,
            mind: stance.mind,
            ..FighterState::default()
        };
        stance.mind == BrainState::Chase
            || FighterState { rest: Ticks(0), turn: 0, ..**stance } != at_ease
    });
    let near = state.entities().iter().filter(needs_turn).map(Entity::id);
    cast.extend(near.chain(busy.map(|(id, _)| id)).filter(|id| *id != hero.id()).cloned());
    if let Some(carried) = carriable::carried(state) {
        cast.retain(|id| id != carried.id());
    }
    cast.sort_unstable();
    cast.dedup();
}

/// One fighter, for the length of its turn.
pub(crate) struct FighterTurn<'a> {
    pub game: &'a Game,
    pub state: &'a mut State,
    pub id: &'a Name,
    pub fighter: &'a Fighter,
    pub actor: &'a Actor,
    pub stance: FighterState,
    pub is_player: bool,
}

impl<'a> FighterTurn<'a> {
    pub fn new(game: &'a Game, state: &'a mut State, id: &'a Name) -> Option<Self> {
        let entity = state.entities().get(id)?;
        let (fighter, actor) = (game.block_of(entity)?, Actor::of(game, entity));
        let is_player = state.entities().player().is_some_and(|player| player.id() == id);
        Some(Self { game, stance: stance_of(state, id), state, id, fighter, actor, is_player })
    }

    pub fn end(self) {
        keep(self.state, self.id, self.stance);
    }

    pub fn entity(&self) -> Option<&Entity> {
        self.state.entities().get(self.id)
    }

    pub fn at(&self) -> Vec2 {
        self.entity().map_or(Vec2::ZERO, |entity| entity.pos.xz())
    }

    /// Its home, which is where it is if it has had none.
    pub fn home(&mut self) -> Vec3 {
        let feet = self.entity().map_or(Vec3::ZERO, |entity| entity.pos);
        if self.stance.home.is_none() {
            self.stance.set_home(feet, self.ground());
        }
        self.stance.home_near(feet).unwrap_or(feet)
    }

    pub fn facing(&self) -> Vec2 {
        self.entity().map_or(Vec2::Y, |entity| entity.facing)
    }

    pub fn ground(&self) -> Ground<'a> {
        Ground::of(self.game, self.state)
    }

    /// The point `[x, z]`, at the height of its feet.
    pub fn level_with_feet(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.entity().map_or(0.0, |entity| entity.pos.y), at.y)
    }

    /// A foe with its guard up turns only part of the way.
    pub fn face(&mut self, way: Vec2) {
        let foe =
            self.fighter.guard.as_ref().filter(|_| !self.is_player).and_then(|_| self.entity());
        let guard = foe.and_then(|foe| Guard::raised(self.game, self.state, foe));
        let way = guard.map_or(way, |guard| guard.turn_towards(self.facing(), way));
        walk::face(self.state, self.id, way);
    }

    pub fn go(&mut self, step: Vec2) {
        walk::shift(self.game, self.state, self.id, self.actor, step);
    }

    pub fn tell(&mut self, kind: &EventKind<(Name, Name)>) {
        if let Some(event) = self.entity().map(|entity| fact(kind, entity)) {
            self.state.raise(event);
        }
    }

    pub fn tell_of(&mut self, kind: &EventKind<(Name, Name, Name)>, blow: &Blow) {
        if let Some(event) = self.entity().map(|entity| fact_with(kind, entity, blow.name.clone()))
        {
            self.state.raise(event);
        }
    }

    /// The blows that it may begin now, each with its index.
    pub fn allowed_blows(&self) -> impl Iterator<Item = (usize, &'a Blow)> {
        self.fighter.allowed_blows(self.game, self.state, self.id)
    }

    pub fn wind_up(&mut self, (index, blow): (usize, &Blow), aim: Vec2) {
        self.stance.begin(Act::Blow { index, aim, has_landed: false });
        self.tell_of(&WOUND_UP, blow);
        self.follow_through();
    }

    /// Lets a tick go by for its timers and for whatever it is busy with.
    pub fn carry_on(&mut self) {
        // Another kit, or the scene that the player came from, may have left it with no health.
        if self.entity().is_some_and(|it| Health::is_spent(self.game, it, &self.fighter.prop)) {
            self.fall(None);
        }
        count_down(&mut self.stance.safe);
        if self.stance.thrown != Vec2::ZERO {
            self.stance.thrown =
                push::slide(self.game, self.state, self.id, self.actor, self.stance.thrown);
        }
        if self.stance.act != Act::Free {
            self.stance.age.0 = self.stance.age.0.saturating_add(1);
        }
        if self.stance.act == Act::Reel && self.stance.age >= self.fighter.stun_ticks {
            self.stance.begin(Act::Free);
        } else if matches!(self.stance.act, Act::Open(length) if self.stance.age >= length) {
            self.stance.begin(Act::Free);
            self.tell(&RECOVERED);
        }
        self.follow_through();
    }

    /// Defeats it, unless it is down already. `by` struck the blow.
    pub fn fall(&mut self, by: Option<&Name>) {
        if self.stance.act != Act::Down
            && let Some(event) = self.entity().map(|entity| fact(&DEFEATED, entity))
        {
            self.stance.begin(Act::Down);
            self.state.raise(event.towards(by.cloned()));
        }
    }

    pub fn has_lain_long_enough(&self) -> bool {
        self.stance.act == Act::Down && self.stance.age >= self.fighter.down_ticks
    }

    fn follow_through(&mut self) {
        let Act::Blow { index, aim, has_landed } = self.stance.act else { return };
        let blow = self.fighter.blows.get(index);
        let Some((blow, beat)) = blow.and_then(|blow| Some((blow, blow.beat(self.stance.age)?)))
        else {
            self.stance.begin(Act::Free);
            return blow.into_iter().for_each(|blow| self.lay_open(blow.opening(has_landed)));
        };
        let BlowPhase::Strike(ticks) = beat else { return };
        if ticks == 0 {
            self.tell_of(&SWUNG, blow);
            let player = self.state.entities().player().map(|player| player.id().clone());
            let cause = Cause::new(Some(self.id.clone()), player.filter(|_| !self.is_player));
            blow.shot.iter().for_each(|shot| _ = shot.perform(self.game, self.state, &cause));
        }
        self.go(self.facing() * blow.lunge / f32::from(blow.strike_ticks));
        if blow.returns {
            self.return_shots(blow.area(self.at(), self.facing(), aim));
        }
        if !has_landed
            && blow.shot.is_none()
            && self.land(blow, blow.area(self.at(), self.facing(), aim))
        {
            self.stance.act = Act::Blow { index, aim, has_landed: true };
        }
    }

    /// Strikes every opponent in `area`, and says whether there was one.
    fn land(&mut self, blow: &Blow, area: Area) -> bool {
        let mut has_landed = false;
        // A blow neither adds nor removes an entity, so their places hold.
        let count = self.state.entities().iter().len();
        for place in 0..count {
            let other = self.state.entities().iter().nth(place);
            let Some(id) = other.filter(|other| self.can_hit(other, area)).map(Entity::id).cloned()
            else {
                continue;
            };
            if let Some(mut victim) = FighterTurn::new(self.game, self.state, &id) {
                let away = (victim.at() - area.middle).normalize_or(area.facing);
                let away = Vec3::new(away.x, 0.0, away.y);
                let hit = Hit::new(blow.damage, away, Some(self.id.clone()));
                let result = victim.suffer(&hit, Some(blow));
                victim.end();
                if result == HitResult::Blocked && !blow.thrown {
                    self.stance.thrown = -away.xz() * RECOIL_M * self.fighter.give;
                }
                has_landed = true;
            }
        }
        has_landed
    }

    /// The player counts as a point, so that only the marked ground hurts.
    pub fn can_hit(&self, other: &Entity, area: Area) -> bool {
        let radius_m = match self.is_player {
            true if other.id() != self.id => Actor::of(self.game, other).radius,
            false if self.state.entities().player().map(Entity::id) == Some(other.id()) => 0.0,
            _ => return false,
        };
        let side = solid::near_side(self.game, self.state, other, area.middle);
        let (mark, radius_m) = side.map_or((other.pos, radius_m), |side| (side, 0.0));
        area.touches(mark.xz(), radius_m)
            && self.game.block_of::<Fighter>(other).is_some()
            && stance_of(self.state, other.id()).can_be_hit()
            && self.entity().is_some_and(|own| {
                !routes::is_overhead(own.pos, other.pos)
                    && self.ground().is_level(own.pos, other.pos)
            })
            && solid::is_clear(self.game, self.state, self.level_with_feet(area.middle), mark)
            && !follow::is_companion(self.game, self.state, other)
    }

    /// Sends back each projectile in `area` that could hurt it.
    fn return_shots(&mut self, area: Area) {
        /// A projectile is small and quick, so a near miss counts.
        const LEEWAY_M: f32 = 0.4;
        let (side, feet) = (Side::of(self.state, self.id), self.level_with_feet(area.middle));
        let is_met = |shot: &Entity| {
            area.touches(shot.pos.xz(), LEEWAY_M)
                && solid::is_level(feet, shot.pos)
                && solid::is_clear(self.game, self.state, feet, shot.pos.with_y(feet.y))
        };
        let hostile = projectiles(self.state).filter(|&(_, its)| its != side);
        let met = hostile.filter(|(id, _)| self.state.entities().get(id).is_some_and(is_met));
        for id in met.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            reflect(self.game, self.state, &id, self.id);
        }
    }

    fn step_foe(mut self) {
        self.carry_on();
        if self.has_lain_long_enough() {
            return self.perish();
        }
        if self.stance.act == Act::Free && flee::step(self.game, self.state, self.id).is_none() {
            match self.entity().and_then(|entity| self.game.block_of::<Brain>(entity)) {
                Some(brain) => brain::think(&mut self, brain),
                None => _ = follow::step(self.game, self.state, self.id),
            }
        }
        self.end();
    }

    pub fn perish(self) {
        let Some(pos) = self.entity().map(|entity| entity.pos) else { return };
        self.state.note_about(gw_sim::Usage::Read, gw_core::explore::POSITION, self.id);
        gw_core::despawn(self.state, self.id);
        if let Some(drop) = &self.fighter.drops
            && let Some(archetype) = self.game.get(&drop.arch)
            && drop.chance.is_none_or(|chance| match self.state.fork(2) {
                Some(way) => {
                    if way == 0 {
                        chance >= 1.0
                    } else {
                        chance > 0.0
                    }
                }
                None => self.state.random() < chance,
            })
        {
            let id = self.state.make_id(drop.arch.trim_start_matches("arch."));
            gw_core::spawn(self.game, self.state, Entity::new(id, (&drop.arch, archetype), pos));
        }
    }
}
