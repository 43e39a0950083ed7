//! Rules hear each event in the order raised. What the tick's budget cannot pay for waits here.

mod document;

use std::collections::{BTreeSet, VecDeque};

use gw_sim::{Digest, FactKind, Registry, Span, Usage};
use gw_sim::{Event, Game, Name, Restore, Row, SavedCause, State, Unfinished};
use serde::{Deserialize, Serialize};

use crate::world::explore::{RegisterExplore, copy_member};
use crate::world::flow::TICK;
use document::Rule;
pub(crate) use document::{Hearers, RuleSet};

/// Whether a `once` rule has acted.
const USED: FactKind = FactKind::new("rule");

pub(crate) const MAX_WAITING_EVENTS: usize = 100_000;
/// How often in a tick a rule, or an entity's machine, may be offered an event.
pub(crate) const MAX_OFFERS: usize = 1_000_000;

#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// The `once` rules that have acted.
    used: BTreeSet<Name>,
    /// Events of earlier ticks that some rule has yet to hear.
    waiting: VecDeque<Event>,
    /// How far the first of them had got.
    stalled: Option<Stall>,
}

/// A rule whose `where` held, and which the budget stopped before its action number `action`.
#[derive(Clone, Serialize, Deserialize)]
struct Stall {
    rule: Name,
    action: usize,
}

pub(crate) fn step(game: &Game, state: &mut State) {
    let Some(hearers) = game.index::<Hearers>() else { return };
    let (mut next, mut offers) = (0, 0);
    let mut stall = state.row_mut::<Rules>().stalled.take();
    let (event, stall) = loop {
        let event = match state.row_mut::<Rules>().waiting.pop_front() {
            Some(event) => event,
            None => {
                let unheard = &state.events()[next..];
                let Some(skipped) =
                    unheard.iter().position(|event| !hearers.of(event.key()).is_empty())
                else {
                    return;
                };
                next += skipped + 1;
                unheard[skipped].clone()
            }
        };
        let rules = hearers.of(event.key());
        offers += rules.len();
        if let Some(rule) = rules.first().filter(|_| offers > MAX_OFFERS) {
            let rule = &rule.path;
            state.fail(format!(
                "rules heard over {MAX_OFFERS} events in one tick, the last in the rule {rule}"
            ));
            return;
        }
        if let Err(stall) = hear(game, state, hearers, &event, stall.take()) {
            break (event, stall);
        }
    };

    let mut waiting = std::mem::take(&mut state.row_mut::<Rules>().waiting);
    waiting.push_front(event);
    waiting.extend(
        state.events()[next..].iter().filter(|event| !hearers.of(event.key()).is_empty()).cloned(),
    );
    if waiting.len() > MAX_WAITING_EVENTS {
        let raiser = state.last_raiser().map(|raiser| format!("; the last came from {raiser}"));
        let (rule, raiser) = (&stall.rule, raiser.unwrap_or_default());
        state.fail(format!(
            "over {MAX_WAITING_EVENTS} events are waiting behind the rule {rule}{raiser}"
        ));
    }
    let rules = state.row_mut::<Rules>();
    (rules.waiting, rules.stalled) = (waiting, Some(stall));
}

/// Has each rule hear `event`, going on from `stall` if it is given.
fn hear(
    game: &Game,
    state: &mut State,
    hearers: &Hearers,
    event: &Event,
    stall: Option<Stall>,
) -> Result<(), Stall> {
    let rules = hearers.of(event.key());
    let stalled = stall.and_then(|stall| {
        Some((rules.iter().position(|rule| rule.path == stall.rule)?, stall.action))
    });
    let (first_rule, mut next_action) = stalled.unzip();
    for rule in &rules[first_rule.unwrap_or(0)..] {
        let _span = Span::enter(|| &rule.path);
        let first_action = match next_action.take() {
            Some(action) => action,
            None if state.has_failed() || !applies(rule, game, state, event) => continue,
            None if rule.once && !state.row_mut::<Rules>().used.insert(rule.path.clone()) => {
                continue;
            }
            None => 0,
        };
        let performed = rule.actions.perform(first_action, game, state, event);
        state.announce(game);
        performed.map_err(|Unfinished(action)| Stall { rule: rule.path.clone(), action })?;
    }
    Ok(())
}

/// Whether its `where` holds, and it is no `once` that has acted.
#[inline]
fn applies(rule: &Rule, game: &Game, state: &State, event: &Event) -> bool {
    if !state.is_explored() {
        return rule.condition.holds(game, state, event);
    }
    let is_fresh = || {
        rule.once.then(|| state.note(Usage::Read, || USED.of(&rule.path)));
        !used(state).contains(&rule.path)
    };
    let holds = || rule.condition.holds(game, state, event);
    match event.is(&TICK) {
        true => {
            state.poll(|| USED.of(&rule.path), || (is_fresh() && holds()).then_some(())).is_some()
        }
        // Most events are not its own, and those then do not depend on whether it has acted.
        false => holds() && is_fresh(),
    }
}

fn used(state: &State) -> &BTreeSet<Name> {
    static NONE: BTreeSet<Name> = BTreeSet::new();
    state.row().map_or(&NONE, |rules: &Rules| &rules.used)
}

pub(crate) fn register_facts(kit: &mut Registry) {
    kit.facts(
        USED,
        |_, state, list| used(state).iter().for_each(|path| list(USED.of(path), Digest::of(()))),
        |_, fact, from, to| copy_member(fact, used(from), &mut to.row_mut::<Rules>().used),
    );
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRules {
    used: BTreeSet<Name>,
    waiting: Vec<SavedCause>,
    stalled: Option<Stall>,
}

impl Row for Rules {
    const NAME: &str = "rules";
    type Saved = SavedRules;

    fn save(&self, game: &Game) -> Option<SavedRules> {
        (!self.used.is_empty() || !self.waiting.is_empty()).then(|| SavedRules {
            used: self.used.clone(),
            waiting: self.waiting.iter().map(|event| event.save_what_is_read(game)).collect(),
            stalled: self.stalled.clone(),
        })
    }

    fn load(saved: SavedRules, cx: &mut Restore<'_>) -> Self {
        let game = cx.game();
        let mut events = saved.waiting.into_iter().map(|event| event.load_event(game));
        // Without its rule there is no telling which others have heard the first event, so none hears it twice.
        let first = events.next().flatten().zip(saved.stalled).filter(|(event, stall)| {
            let rules = game.index::<Hearers>().map_or(&[][..], |hearers| hearers.of(event.key()));
            let is_there = rules.iter().any(|rule| rule.path == stall.rule);
            if !is_there {
                cx.warn(format!(
                    "an event is left out: the game no longer has the rule {}",
                    stall.rule
                ));
            }
            is_there
        });
        let (first, stalled) = first.unzip();
        let mut used = saved.used;
        used.retain(|path| {
            let is_there = !cx.is_patched() || game.declared_as(path).next().is_some();
            if !is_there {
                cx.vanished(path, "a `once` rule that has acted is forgotten");
            }
            is_there
        });
        Self { used, waiting: first.into_iter().chain(events.flatten()).collect(), stalled }
    }
}
