//! Items: the things that the player carries. The state is only a count of each.

mod actions;
mod functions;
mod pickup;

use std::collections::BTreeMap;

use gw_sim::{Compiler, Document, DocumentKind, Game, IdKind, LocalizedText, Located, Name, Props};
use gw_sim::{Digest, FactKind, Usage};
use gw_sim::{EventKind, Registry, Restore, Row, State, Value, verbatim};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::listed::check_count;
use crate::world::explore::RegisterExplore;
pub use pickup::is_item;

/// How many of an Item the player holds.
pub const COUNT: FactKind = FactKind::new("count");

const MAX_ITEMS: usize = 4096;
const MAX_COUNT: u32 = 1_000_000_000;

gw_sim::events! {
    /// The player, who is `self`, has gained `count` of an Item, by a `give` or by picking it up.
    pub const ITEM_GIVEN = "item.given" (item: Name, count: f64);
    /// The player, who is `self`, has lost `count` of an Item.
    pub const ITEM_TAKEN = "item.taken" (item: Name, count: f64);
    /// The player, who is `target`, has picked up an entity, which is `self` and is gone.
    pub const ITEM_PICKED_UP = "item.picked_up" (item: Name, count: f64, entity: Name);
    /// The player, who is `target`, has used an Item on `self`, which may be the player too.
    pub const ITEM_USED = "item.used" (item: Name, entity: Name);
}

/// Has no value, and is read when an Item is used on whatever is within reach.
const AIM: FactKind = FactKind::new("aim");

pub(crate) fn register(kit: &mut Registry) {
    const ITEM: &[IdKind] = &[IdKind::of::<Item>()];
    kit.row::<Inventory>();
    kit.facts(
        COUNT,
        |_, state, list| {
            held_items(state).for_each(|(id, count)| list(COUNT.of(id), Digest::of(count)))
        },
        |_, fact, from, to| {
            let Inventory(counts) = to.row_mut();
            counts.extend(fact.id.iter().map(|id| (id.clone(), held(from, id))));
            counts.retain(|_, count| *count > 0);
        },
    );
    for event in [&ITEM_GIVEN, &ITEM_TAKEN] {
        kit.event(event);
        kit.ids_in(event, "item", ITEM);
    }
    kit.event(&ITEM_PICKED_UP);
    kit.ids_in(&ITEM_PICKED_UP, "item", ITEM);
    kit.event(&ITEM_USED);
    kit.ids_in(&ITEM_USED, "item", ITEM);
    actions::register(kit);
    functions::register(kit);
    pickup::register(kit);
}

/// A kind of thing that the player can carry.
#[non_exhaustive]
pub struct Item {
    /// What it is called.
    pub name: LocalizedText,
    /// What is said of it.
    pub description: Option<LocalizedText>,
    /// Its author's own facts about it, such as a price. They never change.
    pub props: Props,
    /// How many the player can hold.
    pub max: u32,
}

/// A kind of thing that the player can carry.
#[derive(Deserialize, JsonSchema)]
pub struct ItemSource {
    /// What players know it as.
    name: Located<Name>,
    /// What is said of it, as in an inventory.
    description: Option<Located<Name>>,
    /// Facts of your own, such as a `price`. They never change, and each has one type in all Items.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 128))]
    props: IndexMap<Located<Name>, Located<Value>>,
    /// How many the player can hold.
    #[schemars(range(min = 1, max = MAX_COUNT))]
    max: Option<u32>,
}

impl Document for Item {
    const KIND: DocumentKind = DocumentKind::new("Item", "item.", "items", ".item.json");
    type Source = ItemSource;

    fn compile(source: ItemSource, cx: &mut Compiler) -> Self {
        check_count::<Self>(MAX_ITEMS, cx);
        source.props.iter().for_each(|(name, value)| functions::declare_prop(name, value, cx));
        let props = source.props.into_iter().map(|(name, value)| (name.value, value.value));
        let name = LocalizedText::compile(&source.name, "name", cx);
        Self {
            name: name.unwrap_or_else(|| source.name.value.into()),
            description: source
                .description
                .and_then(|it| LocalizedText::compile(&it, "description", cx)),
            props: props.collect::<BTreeMap<_, _>>().into(),
            max: source.max.unwrap_or(MAX_COUNT),
        }
    }
}

/// How many are held of each Item that is. A patch may give two the same id, so the row renames them itself.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Inventory(#[serde(deserialize_with = "verbatim")] BTreeMap<Name, u32>);

impl Row for Inventory {
    const NAME: &str = "items";
    type Saved = Self;

    fn save(&self, _: &Game) -> Option<Self> {
        (!self.0.is_empty()).then(|| self.clone())
    }

    fn load(saved: Self, cx: &mut Restore<'_>) -> Self {
        let mut counts = BTreeMap::<_, u32>::new();
        for (old, count) in saved.0.into_iter().filter(|&(_, count)| count > 0) {
            let id = cx.renamed(&old);
            if cx.game().named::<Item>(&id).is_none() {
                let loss = cx.vanished(&old, "an item that was held is left out");
                loss.into_iter().for_each(|loss| loss.is_progress = true);
                continue;
            }
            // A patch that lowers `max` takes nothing away.
            let held = counts.entry(id).or_default();
            *held = held.saturating_add(count).min(MAX_COUNT);
        }
        Self(counts)
    }

    fn is_saved_like(&self, other: &Self) -> bool {
        self == other
    }
}

/// How many the player holds of the Item `id`.
pub fn count_of(state: &State, id: &Name) -> u32 {
    state.note(Usage::Read, || COUNT.of(id));
    held(state, id)
}

fn held(state: &State, id: &Name) -> u32 {
    state.row().and_then(|Inventory(counts)| counts.get(id)).copied().unwrap_or(0)
}

/// The id and count of each Item that the player holds, in the order of their ids.
pub fn held_items(state: &State) -> impl Iterator<Item = (&Name, u32)> {
    let counts = state.row().into_iter().flat_map(|Inventory(counts)| counts);
    counts.map(|(id, &count)| (id, count))
}

/// How many more the player can hold of the Item `id`.
fn room_for(game: &Game, state: &State, id: &Name) -> u32 {
    let max = game.named::<Item>(id).map_or(0, |item| item.max);
    state.note(if max < MAX_COUNT { Usage::Read } else { Usage::Update }, || COUNT.of(id));
    max.saturating_sub(held(state, id))
}

/// Gives the player as many of `count` of the Item `id` as they can hold, and says how many that is.
pub fn give(game: &Game, state: &mut State, id: &Name, count: u32) -> u32 {
    let given = count.min(room_for(game, state, id));
    if given > 0 {
        *state.row_mut::<Inventory>().0.entry(id.clone()).or_default() += given;
        raise(state, &ITEM_GIVEN, id, given);
    }
    given
}

/// Takes `count` of the Item `id` from the player, or none if they hold fewer. Says whether it did.
pub fn take(state: &mut State, id: &Name, count: u32) -> bool {
    let Some(left) = count_of(state, id).checked_sub(count).filter(|_| count > 0) else {
        return false;
    };
    let Inventory(counts) = state.row_mut();
    match left {
        0 => counts.remove(id),
        _ => counts.insert(id.clone(), left),
    };
    raise(state, &ITEM_TAKEN, id, count);
    true
}

fn raise(state: &mut State, kind: &EventKind<(Name, f64)>, id: &Name, count: u32) {
    let player = state.entities().player().map(|player| player.id().clone());
    state.raise(kind.with((id.clone(), count.into())).about(player));
}
