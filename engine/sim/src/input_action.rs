//! What a player can press. The engine has the actions that menus need, and kits and InputMaps add the rest.

use crate::Registry;
use crate::key_set::{Key, KeySet};

/// Something that a player can hold down, such as `confirm`, whatever it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputAction(pub(crate) Origin);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// One of the engine's, or one that an InputMap adds. The number is below [`InputActions::MAX`].
    Numbered(u8),
    /// A kit's.
    Declared(Key),
}

macro_rules! menu_actions {
    ($($number:literal $constant:ident $name:literal)+) => {
        impl InputAction {
            $(
                #[doc = concat!("`", $name, "`, which every game has.")]
                pub const $constant: Self = Self(Origin::Numbered($number));
            )+
            pub(crate) const OF_MENUS: &[(Self, &str)] = &[$((Self::$constant, $name)),+];
        }
    };
}

menu_actions! {
    0 UP "up"
    1 DOWN "down"
    2 LEFT "left"
    3 RIGHT "right"
    4 CONFIRM "confirm"
    5 CANCEL "cancel"
    6 PAUSE "pause"
}

impl InputAction {
    /// A kit's own action, which it keeps in a constant and [declares](Registry::input_action).
    pub const fn new(name: &'static str) -> Self {
        Self(Origin::Declared(Key::new(name)))
    }

    /// Whether an InputMap added it, and so it is neither the engine's nor a kit's.
    pub fn is_games_own(self) -> bool {
        matches!(self.0, Origin::Numbered(number) if usize::from(number) >= Self::OF_MENUS.len())
    }
}

/// An input action that a kit has declared.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct DeclaredAction {
    /// Which.
    pub action: InputAction,
    /// Its keys and buttons unless an InputMap says otherwise, such as `key:KeyQ` and `pad:North`.
    pub bindings: &'static [&'static str],
    /// The fields that one document must have for the game to have this action.
    pub(crate) fields: &'static [&'static [&'static str]],
}

impl Registry {
    /// Gives the game `action`, which was made by [`InputAction::new`], with these default `bindings`.
    pub fn input_action(&mut self, action: InputAction, bindings: &'static [&'static str]) {
        if let Origin::Declared(key) = action.0 {
            self.add_named(key.name, DeclaredAction { action, bindings, fields: &[] });
        }
    }

    /// As [`input_action`](Self::input_action), but only in a game where some document has all the
    /// `fields`, each a path such as `["body", "dash"]`. Another kit may declare the same action, and then wins.
    pub fn input_action_for(
        &mut self,
        fields: &'static [&'static [&'static str]],
        action: InputAction,
        bindings: &'static [&'static str],
    ) {
        self.add(DeclaredAction { action, bindings, fields });
    }
}

/// A set of input actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputActions {
    numbered: u64,
    declared: KeySet<{ InputActions::MAX_DECLARED }>,
}

impl InputActions {
    /// How many input actions a game may have.
    pub(crate) const MAX: usize = u64::BITS as usize;
    /// How many of them its kits may declare.
    pub(crate) const MAX_DECLARED: usize = 24;

    /// `up`, `down`, `left` and `right`.
    pub const DIRECTIONS: Self =
        Self::of(&[InputAction::UP, InputAction::DOWN, InputAction::LEFT, InputAction::RIGHT]);

    /// The set of `actions`.
    pub const fn of(actions: &[InputAction]) -> Self {
        let [first, rest @ ..] = actions else {
            return Self { numbered: 0, declared: KeySet::EMPTY };
        };
        let rest = Self::of(rest);
        match first.0 {
            Origin::Numbered(number) => Self { numbered: rest.numbered | 1 << number, ..rest },
            Origin::Declared(key) => Self { declared: rest.declared.with(key), ..rest },
        }
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.numbered == 0 && self.declared.is_empty()
    }

    /// Whether `action` is one of them.
    pub fn contains(self, action: InputAction) -> bool {
        match action.0 {
            Origin::Numbered(number) => self.numbered & 1 << number != 0,
            Origin::Declared(key) => self.declared.contains(key),
        }
    }

    /// These and `others`.
    #[must_use]
    pub fn with(self, others: impl Into<Self>) -> Self {
        let Self { numbered, declared } = others.into();
        Self { numbered: self.numbered | numbered, declared: self.declared.union(declared) }
    }

    /// These, less `others`.
    #[must_use]
    #[inline]
    pub fn without(self, others: impl Into<Self>) -> Self {
        let Self { numbered, declared } = others.into();
        Self { numbered: self.numbered & !numbered, declared: self.declared.difference(declared) }
    }

    /// Those that are among `others` too.
    #[must_use]
    #[inline]
    pub fn among(self, others: Self) -> Self {
        let Self { numbered, declared } = others;
        Self { numbered: self.numbered & numbered, declared: self.declared.intersection(declared) }
    }
}

impl From<InputAction> for InputActions {
    fn from(action: InputAction) -> Self {
        Self::of(&[action])
    }
}

impl FromIterator<InputAction> for InputActions {
    fn from_iter<I: IntoIterator<Item = InputAction>>(actions: I) -> Self {
        actions.into_iter().fold(Self::default(), Self::with)
    }
}
