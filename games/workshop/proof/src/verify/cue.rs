//! Making up the event that starts a Timeline, and the values that its `where` asks for.

use gw_core::{Timeline, USED, regions_of};
use gw_sim::{Cause, Entity, Env, Event, Game, Name, Sim, State, Target, Type, Value};

/// How many combinations of values are held against one `where`.
const MAX_COMBINATIONS: usize = 4096;
/// How many entities of a scene are tried as `self`.
const MAX_SELVES: usize = 16;

/// What a run is started with.
pub(super) struct Cue<'a> {
    pub cause: Cause,
    /// The vars and props that must be changed first.
    changes: Vec<(&'a Target, Value)>,
    /// Whether the Timeline's `where` then holds.
    pub is_met: bool,
}

/// Something that a `where` reads, and that a cue can decide.
enum Dial<'a> {
    /// The event's field with this number.
    Field(usize),
    State(&'a Target),
}

impl<'a> Cue<'a> {
    /// One for each likely `self` in `sim`'s scene, the likeliest first.
    pub fn all(timeline: &'a Timeline, sim: &Sim) -> Vec<Self> {
        let (game, state) = (sim.game(), sim.state());
        let is_used = timeline.on() == Some(USED.key());
        let is_usable = |it: &Entity| game.get(it.arch()).is_some_and(|arch| arch.usable);
        let mut selves: Vec<_> =
            state.entities().iter().filter(|it| is_named(timeline, it)).collect();
        if selves.is_empty() {
            selves.extend(state.entities().iter().filter(|it| !is_used || is_usable(it)));
            selves.sort_by_key(|it| (!it.is_player(), !is_usable(it), it.arch().as_str()));
            selves.dedup_by_key(|it| it.arch());
        }
        let nobody = (timeline.on().is_none() || selves.is_empty()).then_some(None);
        let selves = nobody.into_iter().chain(selves.into_iter().map(Some)).take(MAX_SELVES);
        selves.map(|this| Self::about(this, timeline, sim)).collect()
    }

    fn about(this: Option<&Entity>, timeline: &'a Timeline, sim: &Sim) -> Self {
        let (game, mut state) = (sim.game(), sim.state().clone());
        let id = this.map(|this| this.id().clone());
        let Some(kind) = timeline.on().and_then(|on| game.event_type(on)).zip(timeline.on()) else {
            return Self { cause: Cause::new(id, None), changes: Vec::new(), is_met: true };
        };
        let (names, key) = (&kind.0.fields, kind.1);
        let mut fields: Vec<_> = names.iter().map(|it| plain_field(it, this, &state)).collect();
        let player = state
            .entities()
            .player()
            .map(|it| it.id().clone())
            .filter(|it| Some(it) != id.as_ref());
        let cause_of = |fields: &[Value]| {
            let event = Event::new(key, fields.iter().cloned().map(Some));
            Cause::clone(&event.about(id.clone()).towards(player.clone()))
        };

        let (condition, reads) = timeline.condition();
        let unmet = Self { cause: cause_of(&fields), changes: Vec::new(), is_met: false };
        let parts: Vec<_> = reads.parts(&Env::new(game, sim.state(), &unmet.cause)).collect();
        let written = reads.literals().iter().chain(parts.iter().map(|(_, value, _)| value));
        let likely: Vec<_> = written.flat_map(and_neighbours).collect();
        let dials = parts.iter().filter_map(|(part, value, target)| {
            let field = || names.iter().position(|(it, _)| part.strip_prefix("event.") == Some(it));
            let dial = target.map(Dial::State).or_else(|| field().map(Dial::Field))?;
            let mut values = vec![value];
            for other in likely.iter().filter(|other| other.type_of() == value.type_of()) {
                values.extend((!values.contains(&other)).then_some(other));
            }
            Some((dial, values))
        });
        let dials: Vec<_> = dials.collect();

        let count = dials.iter().fold(1, |count, (_, values)| values.len().saturating_mul(count));
        let met = (0..count.min(MAX_COMBINATIONS)).find_map(|mut number| {
            let mut changes = Vec::new();
            for (dial, values) in &dials {
                let value = values[number % values.len()].clone();
                number /= values.len();
                match *dial {
                    Dial::Field(index) => fields[index] = value,
                    Dial::State(target) => changes.push((target, value)),
                }
            }
            let cue = Self { cause: cause_of(&fields), changes, is_met: true };
            cue.prepare(&mut state);
            condition.holds(game, &state, &cue.cause).then_some(cue)
        });
        met.unwrap_or(unmet)
    }

    /// Makes its changes.
    pub fn prepare(&self, state: &mut State) {
        for (target, value) in &self.changes {
            target.set(value.clone(), state, &self.cause);
        }
    }
}

/// Whether the `where` of `timeline` names something that is in the present scene.
pub(super) fn names_something_here(timeline: &Timeline, game: &Game, state: &State) -> bool {
    mentions(timeline, state.scene())
        || state.entities().iter().any(|entity| is_named(timeline, entity))
        || regions_of(game, state).iter().any(|(region, _)| mentions(timeline, region))
}

fn is_named(timeline: &Timeline, entity: &Entity) -> bool {
    mentions(timeline, entity.id()) || mentions(timeline, entity.arch().name())
}

fn mentions(timeline: &Timeline, name: &Name) -> bool {
    timeline.condition().1.literals().contains(&Value::Text(name.clone()))
}

/// What an event's field is when no `where` says otherwise.
fn plain_field((name, kind): &(Name, Type), this: Option<&Entity>, state: &State) -> Value {
    match (kind, name.as_str(), this) {
        (Type::Number, ..) => Value::Number(0.0),
        (Type::Boolean, ..) => Value::Boolean(false),
        (_, "entity", Some(this)) => Value::Text(this.id().clone()),
        (_, "arch", Some(this)) => Value::Text(this.arch().name().clone()),
        (_, "scene", _) => Value::Text(state.scene().clone()),
        _ => Value::Text("".into()),
    }
}

/// `value`, and what lies on the other side of a comparison with it.
fn and_neighbours(value: &Value) -> Vec<Value> {
    match *value {
        Value::Number(it) => [it, it + 1.0, it - 1.0].map(Value::Number).into(),
        Value::Boolean(it) => [it, !it].map(Value::Boolean).into(),
        Value::Text(_) => vec![value.clone()],
    }
}
