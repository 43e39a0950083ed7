//! RuleSet documents, and which rules hear each event.

use std::sync::Arc;

use gw_sim::{ActionSource, Actions, Compiler, Document, DocumentKind, EventKey, ExprSource, Game};
use gw_sim::{HashedMap, IdKind, Located, Name, NameMap, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::world::condition::Condition;

pub(crate) struct RuleSet(Vec<Arc<Rule>>);

pub(super) struct Rule {
    /// Its RuleSet's id and its own, as in `rules.main/opened`.
    pub path: Name,
    on: EventKey,
    pub condition: Condition,
    pub once: bool,
    pub actions: Actions,
}

/// Things to do when events are raised.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct RuleSetSource {
    /// For one event, they go in this order.
    rules: Vec<RuleSource>,
}

#[derive(Deserialize, JsonSchema)]
struct RuleSource {
    /// Its name within this RuleSet.
    id: Located<Name>,
    /// The event that it hears.
    on: Located<Name>,
    /// What must hold too.
    r#where: Option<ExprSource>,
    /// Whether it acts only the first time.
    #[serde(default)]
    once: bool,
    /// What it does.
    r#do: Vec<ActionSource>,
    /// Free text.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

impl Document for RuleSet {
    const KIND: DocumentKind = DocumentKind::new("RuleSet", "rules.", "rules", ".rules.json");
    type Source = RuleSetSource;

    fn compile(source: RuleSetSource, cx: &mut Compiler) -> Self {
        let set = cx.id().value;
        let mut ids = NameMap::default();
        let rules = source.rules.into_iter().filter_map(|rule| {
            let id = &rule.id.value;
            if ids.insert(id.clone(), ()).is_some() {
                let problem =
                    Problem::error("rule.duplicate", format!("two rules are called \"{id}\""));
                cx.report(rule.id.at, problem.fix("give one of them another id"));
            }
            cx.declare_id(IdKind::new("rule"), id);
            let on = cx.on(&rule.on);
            let condition = Condition::compile(rule.r#where.as_ref(), cx);
            let path = Name::new(&format!("{set}/{id}"));
            let actions = cx.actions(&rule.r#do, &format!("the rule {path}"));
            Some(Arc::new(Rule { path, on: on?, condition, once: rule.once, actions }))
        });
        Self(rules.collect())
    }
}

/// The rules that hear each kind of event: RuleSets by id, and rules in written order.
pub(crate) struct Hearers(HashedMap<EventKey, Vec<Arc<Rule>>>);

impl Hearers {
    pub fn index(game: &Game) -> Self {
        let rules = game.all::<RuleSet>().flat_map(|(_, set)| &set.0);
        Self(crate::story::by_event(rules.map(|rule| (Some(rule.on), Arc::clone(rule)))))
    }

    pub(super) fn of(&self, event: EventKey) -> &[Arc<Rule>] {
        self.0.get(&event).map_or(&[], Vec::as_slice)
    }
}
