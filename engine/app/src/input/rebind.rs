//! The player's own keys and buttons, laid over the game's.
//!
//! No change is taken that would leave an action with nothing, or two of the menus' actions on one
//! key, and `pause` never changes. So the menus can always be reached and used.

use std::collections::BTreeMap;

use gw_sim::{Game, InputAction, InputActions};

use super::{Binding, Bindings};

const MENU_ACTIONS: [InputAction; 7] = {
    use InputAction as A;
    [A::UP, A::DOWN, A::LEFT, A::RIGHT, A::CONFIRM, A::CANCEL, A::PAUSE]
};

/// The bindings of each action that the player has changed, by name, as the settings file has them.
pub(crate) type Rebound = BTreeMap<String, Vec<String>>;

impl Bindings {
    /// These with `new` as the first binding of `action` on its device, unless that cannot be.
    ///
    /// An action that cannot share `new` gives it up, and takes the old one if it has no other.
    pub(crate) fn rebound(&self, game: &Game, action: InputAction, new: Binding) -> Option<Self> {
        let (own, is_pad) = (Self::of(game), new.is_pad());
        let old = self.first(action, is_pad);
        let mut next = self.clone();
        next.0.retain(|&(bound, binding)| {
            bound != action || (binding != new && Some(binding) != old)
        });
        next.0.insert(0, (action, new));
        for &(other, _) in self.0.iter().filter(|&&(_, binding)| binding == new) {
            if other != action && !own.may_share(action, other, is_pad) {
                next.0.retain(|&pair| pair != (other, new));
                if next.first(other, is_pad).is_none() {
                    next.0.extend(old.map(|old| (other, old)));
                }
            }
        }
        next.is_usable(game, &own).then_some(next)
    }

    /// The binding that prompts name, on a pad or on the keyboard.
    pub(crate) fn first(&self, action: InputAction, is_pad: bool) -> Option<Binding> {
        self.for_action(action).find(|binding| binding.is_pad() == is_pad)
    }

    /// Two actions may if the game has them share on that device, or if only one is for menus.
    fn may_share(&self, a: InputAction, b: InputAction, is_pad: bool) -> bool {
        let are_apart = |a, b| {
            matches!(a, InputAction::CONFIRM | InputAction::CANCEL) && !MENU_ACTIONS.contains(&b)
        };
        self.are_sharing(a, b, is_pad) || are_apart(a, b) || are_apart(b, a)
    }

    fn are_sharing(&self, a: InputAction, b: InputAction, is_pad: bool) -> bool {
        self.for_action(a)
            .any(|binding| binding.is_pad() == is_pad && self.actions(binding).contains(b))
    }

    fn is_usable(&self, game: &Game, own: &Self) -> bool {
        let actions = || game.input_actions().map(|(action, _)| action);
        let is_sound = |a, is_pad| {
            let clashes =
                |b| a != b && self.are_sharing(a, b, is_pad) && !own.may_share(a, b, is_pad);
            let is_lost = self.first(a, is_pad).is_none() && own.first(a, is_pad).is_some();
            !is_lost && !actions().any(clashes)
        };
        actions().all(|action| is_sound(action, false) && is_sound(action, true))
            && self.for_action(InputAction::PAUSE).eq(own.for_action(InputAction::PAUSE))
    }

    /// The actions that `others` binds in another way.
    pub(crate) fn differences(&self, others: &Self, game: &Game) -> InputActions {
        let actions = game.input_actions().map(|(action, _)| action);
        actions.filter(|&action| self.for_action(action).ne(others.for_action(action))).collect()
    }

    pub(crate) fn to_written(&self, game: &Game) -> Rebound {
        let changed = self.differences(&Self::of(game), game);
        let changed = game.input_actions().filter(|&(action, _)| changed.contains(action));
        let spell = |action| self.for_action(action).map(|binding| binding.to_string()).collect();
        changed.map(|(action, name)| (name.into(), spell(action))).collect()
    }

    /// The game's bindings under `written`, if that is usable. Actions that it has lost are ignored.
    pub(crate) fn from_written(game: &Game, written: &Rebound) -> Option<Self> {
        let own = Self::of(game);
        let mut all = own.clone();
        for (name, bindings) in written {
            let Some(action) = game.input_action(name) else { continue };
            let bindings =
                bindings.iter().map(|it| Binding::parse(it)).collect::<Option<Vec<_>>>()?;
            // A patch may have given the action its first binding on the other device.
            let is_replaced = |old: Binding| {
                bindings.is_empty() || bindings.iter().any(|new| new.is_pad() == old.is_pad())
            };
            all.0.retain(|&(bound, old)| bound != action || !is_replaced(old));
            all.0.extend(bindings.iter().map(|&binding| (action, binding)));
        }
        all.is_usable(game, &own).then_some(all)
    }
}
