//! Saves: a flat list of entries, in the order of their paths.
//!
//! A save names no Rust type. Loaded state stays JSON until its sequence is next opened, when the
//! code says what it is.

use std::any::type_name;
use std::borrow::Cow;

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::key::Name;
use crate::state::{AnySlot, Slot};
use crate::tree::{Node, Phase, Tree, show};
use crate::{Close, FaultKind, MAX_DEPTH, Seq, Sequences, State};

impl Seq<'_> {
    /// As [`open_with`](Self::open_with), with state that goes into a save.
    ///
    /// Saved state that no longer fits `T` is a [`FaultKind::StateMismatch`] here.
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences};
    ///
    /// fn toll(s: Seq) -> bool {
    ///     s.key("breath").wait(1)
    ///         && s.key("bell").open_saved(|| 0, |_, strokes: &mut u8| {
    ///             *strokes += 1;
    ///             *strokes == 12
    ///         })
    /// }
    ///
    /// let mut store = Sequences::default();
    /// for _ in 0..4 {
    ///     store.play(toll)?;
    /// }
    /// let save = serde_json::to_string(&store)?;
    /// assert!(save.contains(r#"{"path":["main","bell"],"is":{"running":3},"state":3}"#));
    /// assert_eq!(serde_json::from_str::<Sequences>(&save)?.skip(100, toll)?, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn open_saved<T: State + Serialize + DeserializeOwned, C: Into<Close>>(
        self,
        first: impl FnOnce() -> T,
        body: impl FnOnce(Seq, &mut T) -> C,
    ) -> bool {
        self.open_slot(revive::<T>, |s, slot| {
            slot.codec = Some(Codec { save: save_state::<T> });
            body(s, slot.value.get_or_insert_with(first)).into()
        })
    }
}

/// How to save a `T`, remembered from where its bounds were known.
#[derive(Clone)]
pub(crate) struct Codec<T> {
    pub save: fn(&T) -> Result<Value, String>,
}

/// State that was loaded and has not been opened since.
#[derive(Clone, Debug)]
struct Loaded(Value);

fn save_state<T: Serialize + DeserializeOwned>(state: &T) -> Result<Value, String> {
    // JSON writes NaN as null. Better to refuse now than to fault after the load.
    serde_json::to_value(state)
        .and_then(|value| T::deserialize(&value).map(|_| value))
        .map_err(|error| format!("its `{}` would not load again: {error}", type_name::<T>()))
}

fn revive<T: State + DeserializeOwned>(slot: &mut Box<dyn AnySlot>) -> Result<(), String> {
    if let Some(Slot { value: Some(Loaded(json)), .. }) = slot.of::<Loaded>() {
        let state = T::deserialize(&*json)
            .map_err(|error| format!("saved state that is no `{}`: {error}", type_name::<T>()))?;
        *slot = Box::new(Slot { value: Some(state), codec: None });
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry<'a> {
    path: Vec<SavedKey<'a>>,
    is: Phase,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "even_if_null")]
    state: Option<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a sequence's key must be text or a whole number")]
enum SavedKey<'a> {
    Number(i64),
    Text(Cow<'a, str>),
}

/// A state of `None` or `()` is saved as null, which is not the same as having no state.
fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}

impl<'a> Entry<'a> {
    fn of(path: &[Name<&'a str>], node: &Node) -> Result<Self, String> {
        let path = path.iter().map(|name| match *name {
            Name::Number(number) => Ok(SavedKey::Number(number)),
            Name::Text(text) => Ok(SavedKey::Text(text.into())),
            Name::Place(_) => Err("its key is a place in the code; give it one with `s.key(..)`"),
        });
        Ok(Self {
            path: path.collect::<Result<_, _>>()?,
            is: node.phase,
            state: node.state.as_ref().map(|slot| slot.save()).transpose()?,
        })
    }
}

impl SavedKey<'_> {
    fn name(&self) -> Name<&str> {
        match self {
            Self::Number(number) => Name::Number(*number),
            Self::Text(text) => Name::Text(text),
        }
    }
}

/// Adds a loaded entry, if it is one that ticks could have made.
fn restore(
    tree: &mut Tree,
    path: &[Name<&str>],
    phase: Phase,
    state: Option<Value>,
) -> Result<(), String> {
    let (&name, ancestors) = path.split_last().ok_or("its path is empty")?;
    let is_running = |phase| matches!(phase, Phase::Running(_));
    let mut parent = None;
    for &ancestor in ancestors {
        let found = tree.find(parent, ancestor).filter(|&id| is_running(tree[id].phase));
        parent = Some(found.ok_or("no running parent comes before it")?);
    }
    if tree.find(parent, name).is_some() {
        return Err("it is listed twice".into());
    }
    if !is_running(phase) && (parent.is_none() || state.is_some()) {
        return Err("only a running sequence can be a base or have state".into());
    }
    let id = tree.insert(parent, name, phase).map_err(|kind| kind.to_string())?;
    if let Some(json) = state {
        let codec = Codec { save: |Loaded(json): &Loaded| Ok(json.clone()) };
        tree[id].state = Some(Box::new(Slot { value: Some(Loaded(json)), codec: Some(codec) }));
    }
    Ok(())
}

impl Serialize for Sequences {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let entries = self.tree.sorted().into_iter().map(|(path, node)| {
            Entry::of(&path, node).map_err(|cause| {
                S::Error::custom(format!("cannot save sequence `{}`: {cause}", show(&path)))
            })
        });
        entries.collect::<Result<Vec<_>, _>>()?.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Sequences {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut tree = Tree::default();
        for Entry { path, is, state } in Vec::deserialize(from)? {
            if path.len() > MAX_DEPTH {
                return Err(D::Error::custom(FaultKind::TooDeep));
            }
            let path: Vec<_> = path.iter().map(SavedKey::name).collect();
            restore(&mut tree, &path, is, state).map_err(|cause| {
                D::Error::custom(format!("cannot load sequence `{}`: {cause}", show(&path)))
            })?;
        }
        Ok(Self { tree })
    }
}
