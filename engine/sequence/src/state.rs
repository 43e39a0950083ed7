//! State of the caller's own types, in boxes that are used again.

use std::any::{Any, TypeId, type_name};
use std::collections::VecDeque;
use std::fmt::Debug;

#[cfg(feature = "serde")]
use crate::save::Codec;

/// What a sequence may remember from tick to tick. Every type with these bounds is one.
pub trait State: Any + Clone + Debug + Send + Sync {}

impl<T: Any + Clone + Debug + Send + Sync> State for T {}

/// Room for one `T`. It is empty while it is spare.
#[derive(Clone)]
pub(crate) struct Slot<T> {
    pub value: Option<T>,
    /// Present if the state may go into a save.
    #[cfg(feature = "serde")]
    pub codec: Option<Codec<T>>,
}

impl<T> Slot<T> {
    pub const EMPTY: Self = Self {
        value: None,
        #[cfg(feature = "serde")]
        codec: None,
    };
}

/// A [`Slot`] of any type.
pub(crate) trait AnySlot: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnySlot>;
    fn empty(&mut self);
    fn value(&self) -> &dyn Debug;
    fn type_name(&self) -> &'static str;
    #[cfg(feature = "serde")]
    fn save(&self) -> Result<serde_json::Value, String>;
}

impl<T: State> AnySlot for Slot<T> {
    fn duplicate(&self) -> Box<dyn AnySlot> {
        Box::new(self.clone())
    }

    fn empty(&mut self) {
        *self = Self::EMPTY;
    }

    fn value(&self) -> &dyn Debug {
        self.value.as_ref().map_or(&(), |value| value)
    }

    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }

    #[cfg(feature = "serde")]
    fn save(&self) -> Result<serde_json::Value, String> {
        match (&self.value, &self.codec) {
            (Some(value), Some(codec)) => (codec.save)(value),
            _ => Err("its state comes from `open_with`; use `open_saved`".into()),
        }
    }
}

impl dyn AnySlot {
    pub fn of<T: State>(&mut self) -> Option<&mut Slot<T>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Box<dyn AnySlot> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// The allocations of sequences that have ended, kept for those to come.
///
/// They go out in the order in which they came in, which keeps neighbours near in memory.
#[derive(Clone, Default)]
pub(crate) struct Spares {
    slots: Vec<(TypeId, VecDeque<Box<dyn AnySlot>>)>,
    texts: VecDeque<String>,
}

impl Spares {
    /// Every text has at least this much room, so that any spare fits any ordinary key.
    const TEXT_BYTES: usize = 64;

    pub fn slot<T: State>(&mut self) -> Box<dyn AnySlot> {
        self.shelf(TypeId::of::<Slot<T>>())
            .pop_front()
            .unwrap_or_else(|| Box::new(Slot::<T>::EMPTY))
    }

    pub fn keep_slot(&mut self, mut slot: Box<dyn AnySlot>) {
        slot.empty();
        self.shelf((&*slot as &dyn Any).type_id()).push_back(slot);
    }

    pub fn text(&mut self, content: &str) -> String {
        let mut text = self.texts.pop_front().unwrap_or_default();
        text.reserve(Self::TEXT_BYTES);
        text + content
    }

    pub fn keep_text(&mut self, mut text: String) {
        text.clear();
        self.texts.push_back(text);
    }

    fn shelf(&mut self, of: TypeId) -> &mut VecDeque<Box<dyn AnySlot>> {
        let index = self.slots.iter().position(|(id, _)| *id == of).unwrap_or_else(|| {
            self.slots.push((of, VecDeque::new()));
            self.slots.len() - 1
        });
        &mut self.slots[index].1
    }
}
