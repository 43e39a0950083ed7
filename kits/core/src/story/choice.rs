//! Choosing an answer, in a Timeline's `ask` or in a Dialogue.

use gw_sim::{
    Compiler, Env, ExprSource, FilledText, Filling, InputAction, InputActions, InputClaim, Loc,
    LocalizedText, Located, Name, NameMap, Problem, State, UiTarget,
};
use serde::{Deserialize, Serialize};

use crate::story::seen::Gate;

/// `confirm` and the mouse must have been up this long before they answer, so that mashing chooses nothing.
pub(crate) const CALM_TICKS: u32 = 20;

/// One thing that the player may answer.
pub(crate) struct Choice {
    pub id: Name,
    at: Loc,
    pub text: LocalizedText,
    pub gate: Gate,
    /// Why it cannot be chosen, after the name that its values are kept under.
    reason: Option<(Name, LocalizedText)>,
}

impl Choice {
    /// `question` is the id of its line or step, and `taken` has the ids of the choices before it.
    pub fn compile(
        id: &Located<Name>,
        (question, text): (&Name, &Located<Name>),
        (when, is_once): (Option<&ExprSource>, bool),
        reason: Option<&Located<Name>>,
        taken: &mut NameMap<()>,
        cx: &mut Compiler,
    ) -> Self {
        cx.declare_id(crate::story::ids::CHOICE, id);
        if taken.insert(id.value.clone(), ()).is_some() {
            let problem = Problem::error(
                "choice.duplicate",
                format!("two choices are called \"{}\"", id.value),
            );
            cx.report(id.at, problem.fix("give one of them another id"));
        }
        let text = LocalizedText::compile(text, &format!("{question}/{}", id.value), cx);
        text.iter().for_each(|text| cx.describe(text, gw_sim::TextKind::Choice));
        let gate = Gate::compile(when, is_once, id, cx);
        let text = text.unwrap_or_else(|| id.value.clone().into());
        if let Some(reason) = reason.filter(|_| when.is_none()) {
            let problem = Problem::warning("choice.reason", "this reason is never shown");
            cx.report(reason.at, problem.fix("give its choice a condition"));
        }
        let reason = reason.and_then(|reason| {
            let name = Name::new(&format!("{}/reason", id.value));
            let reason = LocalizedText::compile(reason, &format!("{question}/{name}"), cx)?;
            cx.describe(&reason, gw_sim::TextKind::Choice);
            Some((name, reason))
        });
        Self { id: id.value.clone(), at: id.at, text, gate, reason }
    }

    /// How those of its texts that have values read in `env`, by the names to keep them under.
    pub fn fill(&self, env: Env<'_>) -> impl Iterator<Item = (Name, Filling)> {
        let reason = self.reason.as_ref().map(|(name, text)| (name, text));
        let texts = [(&self.id, &self.text)].into_iter().chain(reason);
        texts.filter_map(move |(name, text)| Some((name.clone(), text.fill(env)?)))
    }
}

/// The choices that were offered when the question was put, and where the player is among them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chooser {
    offered: Vec<Name>,
    selected: usize,
    calm_ticks: u32,
}

impl Chooser {
    /// The actions that it hears.
    pub const ACTIONS: InputActions =
        InputActions::of(&[InputAction::UP, InputAction::DOWN, InputAction::CONFIRM]);

    /// Offers each of `choices` whose `when` holds, if any does.
    pub fn offer<'a>(choices: impl Iterator<Item = &'a Choice>, env: Env<'_>) -> Option<Self> {
        let open = choices.filter(|choice| choice.gate.is_open(env));
        let offered: Vec<_> = open.map(|choice| choice.id.clone()).collect();
        (!offered.is_empty()).then_some(Self { offered, selected: 0, calm_ticks: 0 })
    }

    /// For `gw explore`: offers all of `choices` if any holds. So that to open a menu does not depend on
    /// every condition in it, the caller asks each one only when it is chosen.
    pub fn offer_all<'a>(
        choices: impl Iterator<Item = &'a Choice> + Clone,
        env: Env<'_>,
    ) -> Option<Self> {
        let offered = choices.clone().map(|choice| choice.id.clone()).collect();
        choices.into_iter().any(|it| it.gate.is_open(env)).then_some(Self {
            offered,
            selected: 0,
            calm_ticks: 0,
        })
    }

    /// Hears one tick's input as `claim`, and gives the id of the answer if this is it.
    pub fn step(&mut self, state: &mut State, claim: &InputClaim) -> Option<&Name> {
        if state.is_explored() {
            let answer = super::explore::take_answer(state, claim)?;
            return self.offered.iter().find(|id| **id == answer);
        }
        let pressed = state.take_presses(claim, Self::ACTIONS);
        let [up, down, confirm] = [InputAction::UP, InputAction::DOWN, InputAction::CONFIRM]
            .map(|action| pressed.contains(action));
        let count = self.offered.len().max(1);
        self.selected =
            (self.selected % count + usize::from(down) + usize::from(up) * (count - 1)) % count;
        let pointing = state.take_pointing(claim);
        let pointed =
            pointing.and_then(|it| self.offered.iter().position(|id| target(id) == it.target()));
        self.selected = pointed.unwrap_or(self.selected);
        let is_click = pointing.is_some_and(|it| it.is_click());
        let was_calm = self.is_ready();
        self.calm_ticks = if is_click || state.controls().is_held(InputAction::CONFIRM) {
            0
        } else {
            self.calm_ticks.min(CALM_TICKS - 1) + 1
        };
        self.offered
            .get(self.selected)
            .filter(|_| was_calm && (confirm || is_click && pointed.is_some()))
    }

    /// Whether all that it offers is among `choices`.
    pub fn is_among<'a>(&self, choices: impl Iterator<Item = &'a Choice> + Clone) -> bool {
        self.offered.iter().all(|id| choices.clone().any(|choice| choice.id == *id))
    }

    /// How many choices are offered.
    pub fn count(&self) -> usize {
        self.offered.len()
    }

    fn is_ready(&self) -> bool {
        self.calm_ticks >= CALM_TICKS
    }

    /// The offered choices. `words` fills in a text, given the name that its values are kept under.
    pub fn answers<'a>(
        &self,
        choices: impl Iterator<Item = &'a Choice> + Clone,
        state: &State,
        words: impl Fn(&Name, &LocalizedText) -> FilledText,
    ) -> Answers {
        let reason = |choice: &Choice| {
            let (name, text) = choice.reason.as_ref()?;
            (!choice.gate.is_used_up(state)).then(|| words(name, text))
        };
        let words = |choice: &Choice| words(&choice.id, &choice.text);
        let written = |id: &Name| choices.clone().find(|choice| choice.id == *id);
        let lines =
            self.offered.iter().map(|id| written(id).map_or_else(|| id.clone().into(), words));
        let (ids, lines) = (self.offered.clone(), Vec::from_iter(lines));
        let texts = lines.iter().map(FilledText::to_string).collect();
        let disabled = choices.clone().enumerate().filter(|(_, it)| !self.offered.contains(&it.id));
        let disabled =
            disabled.map(|(place, it)| Disabled { place, text: words(it), reason: reason(it) });
        let disabled = disabled.collect();
        let question = choices.clone().next().map(|first| first.at);
        Answers {
            question,
            ids,
            texts,
            lines,
            disabled,
            selected: self.selected,
            is_ready: self.is_ready(),
        }
    }
}

fn target(choice: &Name) -> UiTarget {
    UiTarget::named(&format!("choice/{choice}"))
}

/// A choice that is not offered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Disabled {
    /// Its place among all the choices that are written.
    pub place: usize,
    /// Its words.
    pub text: FilledText,
    /// Why it cannot be chosen. Without one, the player is not shown it.
    pub reason: Option<FilledText>,
}

/// What the player is choosing among, as it is shown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answers {
    /// Where the question is written, which tells it from every other.
    pub question: Option<Loc>,
    /// Each answer's id.
    pub ids: Vec<Name>,
    /// Each answer's words in the source language, less markup.
    pub texts: Vec<String>,
    /// Each answer with its key and its values, for a view to read.
    pub lines: Vec<FilledText>,
    /// Each choice that is not offered.
    pub disabled: Vec<Disabled>,
    /// The index of the one that `confirm` would choose.
    pub selected: usize,
    /// Whether `confirm` would choose it yet.
    pub is_ready: bool,
}

impl Answers {
    /// What a view marks the answer at `index` as, for the mouse.
    pub fn target(&self, index: usize) -> UiTarget {
        self.ids.get(index).map_or(UiTarget::NOTHING, target)
    }
}
