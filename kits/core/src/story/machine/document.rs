//! StateMachine documents, and the archetype block that gives an entity one.

use gw_sim::{
    ActionSource, Actions, Archetype, Block, Compile, Compiler, Document, DocumentKind, EventKey,
};
use gw_sim::{ExprSource, Id, Located, Name, NameMap, Problem};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::world::condition::Condition;

pub(super) struct Machine {
    pub id: Name,
    pub initial: Name,
    pub states: NameMap<Mode>,
}

/// One state of a machine.
pub(super) struct Mode {
    pub enter: Actions,
    pub leave: Actions,
    pub transitions: Vec<Transition>,
}

impl Mode {
    /// Its transitions that wait for the event `on`, or for none. `is_own` says whether that event's
    /// `self` is this entity or nobody.
    pub fn hearing(&self, on: Option<EventKey>, is_own: bool) -> impl Iterator<Item = &Transition> {
        self.transitions.iter().filter(move |each| each.on == on && (is_own || each.anyones))
    }
}

pub(super) struct Transition {
    pub on: Option<EventKey>,
    pub anyones: bool,
    pub condition: Condition,
    pub to: Name,
}

/// States that an entity is in, one at a time.
#[derive(Deserialize, JsonSchema)]
pub(super) struct MachineSource {
    /// The state that an entity begins in.
    initial: Located<Name>,
    /// Each state, by name.
    states: IndexMap<Name, ModeSource>,
}

#[derive(Deserialize, JsonSchema)]
struct ModeSource {
    /// What happens on entering it.
    #[serde(default)]
    enter: Vec<ActionSource>,
    /// What happens on leaving it.
    #[serde(default)]
    leave: Vec<ActionSource>,
    /// The ways out of it. The first that applies is taken.
    #[serde(default)]
    transitions: Vec<TransitionSource>,
    /// Free text.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
struct TransitionSource {
    /// The event that it waits for. Without one it is tried on every tick.
    on: Option<Located<Name>>,
    /// Whether it hears that event even when its `self` is another entity.
    #[serde(default)]
    anyones: bool,
    /// What must hold.
    r#where: Option<ExprSource>,
    /// The state that it leads to.
    to: Located<Name>,
}

impl Document for Machine {
    const KIND: DocumentKind =
        DocumentKind::new("StateMachine", "sm.", "machines", ".machine.json");
    type Source = MachineSource;

    fn compile(source: MachineSource, cx: &mut Compiler) -> Self {
        let state = |name: &Located<Name>, cx: &mut Compiler| {
            if !source.states.contains_key(&name.value) {
                let problem = Problem::error(
                    "machine.unknown-state",
                    format!("there is no state \"{}\"", name.value),
                );
                let problem = cx.suggest(problem, name, source.states.keys());
                cx.report(name.at, problem.fix("add it to \"states\""));
            }
            name.value.clone()
        };
        let states = source.states.iter().map(|(name, mode)| {
            cx.declare_id(crate::story::ids::STATE, name);
            let owner = format!("the state \"{name}\" of {}", cx.id().value);
            let (enter, leave) = (cx.actions(&mode.enter, &owner), cx.actions(&mode.leave, &owner));
            let transitions = mode.transitions.iter().map(|transition| {
                let on = transition.on.as_ref().and_then(|on| cx.on(on));
                let condition = Condition::compile(transition.r#where.as_ref(), cx);
                cx.end_on();
                Transition {
                    on,
                    anyones: transition.anyones,
                    condition,
                    to: state(&transition.to, cx),
                }
            });
            (name.clone(), Mode { enter, leave, transitions: transitions.collect() })
        });
        Self { states: states.collect(), initial: state(&source.initial, cx), id: cx.id().value }
    }
}

/// An archetype's `machine`.
pub(super) struct Runs(pub Id<Machine>);

impl Compile for Runs {
    type Source = Id<Machine>;

    fn compile(id: Located<Id<Machine>>, cx: &mut Compiler) -> Option<Self> {
        cx.document(&id).map(Self)
    }
}

impl Block for Runs {
    type Of = Archetype;
}
