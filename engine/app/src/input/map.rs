//! The InputMap document, and the bindings that a game ends up with.

use gw_sim::{Compiler, Document, DocumentKind, Game, InputAction, InputActions};
use gw_sim::{Loc, Located, Name, Problem};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::binding::Binding;

/// Prompts name an action's first binding on each device.
const DEFAULTS: [(InputAction, &[&str]); 10] = [
    (InputAction::UP, &["key:KeyW", "key:ArrowUp", "pad:DPadUp"]),
    (InputAction::DOWN, &["key:KeyS", "key:ArrowDown", "pad:DPadDown"]),
    (InputAction::LEFT, &["key:KeyA", "key:ArrowLeft", "pad:DPadLeft"]),
    (InputAction::RIGHT, &["key:KeyD", "key:ArrowRight", "pad:DPadRight"]),
    (InputAction::CONFIRM, &["key:Enter", "pad:South"]),
    (InputAction::CANCEL, &["key:Backspace", "pad:East"]),
    (InputAction::JUMP, &["key:Space", "pad:South"]),
    (InputAction::INTERACT, &["key:KeyE", "pad:South"]),
    (InputAction::ATTACK, &["key:KeyJ", "pad:West"]),
    (InputAction::PAUSE, &["key:Escape", "pad:Start"]),
];

pub(crate) struct InputMap(Vec<(Located<InputAction>, Vec<Binding>)>);

/// Keys and buttons for actions, laid over the defaults.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct InputMapSource {
    /// Each action's bindings, such as `key:Tab` and `pad:East`. They replace those that it had.
    actions: IndexMap<Located<Name>, Vec<Located<Name>>>,
}

impl Document for InputMap {
    const KIND: DocumentKind = DocumentKind::new("InputMap", "input.", "input", ".input.json");

    type Source = InputMapSource;

    fn compile(source: InputMapSource, cx: &mut Compiler) -> Self {
        let actions = source.actions.iter().filter_map(|(name, written)| {
            let bindings = written.iter().filter_map(|written| binding(written, cx)).collect();
            Some((Located { at: name.at, value: cx.declare_input_action(name)? }, bindings))
        });
        Self(actions.collect())
    }
}

fn binding(written: &Located<Name>, cx: &mut Compiler) -> Option<Binding> {
    let binding = Binding::parse(written);
    if binding.is_none() {
        let message = format!("there is no key or button \"{}\"", written.value);
        let problem = Problem::error("binding.unknown", message);
        cx.report(written.at, problem.fix(Binding::advice(written)));
    }
    binding
}

/// What each key and button does.
#[derive(Clone)]
pub(crate) struct Bindings(pub(super) Vec<(InputAction, Binding)>);

impl Bindings {
    /// The defaults, under each of the game's InputMaps in the order of their ids.
    pub fn index(game: &Game) -> Self {
        let defaults = DEFAULTS.iter().flat_map(|&(action, written)| {
            written.iter().filter_map(move |written| Some((action, Binding::parse(written)?)))
        });
        let mut all: Vec<_> = defaults.collect();
        for (Located { value: action, .. }, bindings) in
            game.all::<InputMap>().flat_map(|(_, map)| &map.0)
        {
            all.retain(|(bound, _)| bound != action);
            all.extend(bindings.iter().map(|&binding| (*action, binding)));
        }
        Self(all)
    }

    pub fn of(game: &Game) -> Self {
        game.index().cloned().unwrap_or_else(|| Self::index(game))
    }

    pub fn actions(&self, binding: Binding) -> InputActions {
        self.0.iter().filter(|&&(_, bound)| bound == binding).map(|&(action, _)| action).collect()
    }

    pub fn for_action(&self, action: InputAction) -> impl Iterator<Item = Binding> {
        self.0.iter().filter(move |&&(bound, _)| bound == action).map(|&(_, binding)| binding)
    }
}

impl Binding {
    /// The keys and buttons that `game`'s documents, or else the defaults, give to `action`.
    pub fn all_for(game: &Game, action: InputAction) -> Vec<Self> {
        Bindings::of(game).for_action(action).collect()
    }

    /// Where an InputMap has the last word on `action`, if one names it.
    #[doc(hidden)]
    pub fn written_at(game: &Game, action: InputAction) -> Option<Loc> {
        let written = game.all::<InputMap>().flat_map(|(_, map)| &map.0);
        written.filter(|(bound, _)| bound.value == action).last().map(|(bound, _)| bound.at)
    }
}
