//! What a save file says of itself, beside the state. The simulation ignores it.

use gw_sim::{SaveError, Sim};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Saves are told apart by counting, which needs no clock and outlives a copying.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Label {
    /// Later saves have higher numbers, wherever they are kept.
    pub number: u64,
    /// Time on the title or in a menu is left out.
    pub played_ticks: u32,
    /// The number of the first save since New game.
    #[serde(default)]
    pub playthrough: u64,
    /// The number of the first save in a line, each of which was played on from the one before.
    /// To go back to an earlier save begins another. It is 0 where that is not known.
    #[serde(default)]
    pub branch: u64,
    #[serde(default)]
    pub checkpoint: bool,
}

#[derive(Deserialize)]
struct Labelled {
    label: Label,
}

impl Label {
    /// The label on `save`. One that `gw run --save` made has none.
    pub fn on(save: &[u8]) -> Option<Self> {
        gw_sim::decode_json(save).ok().map(|Labelled { label }| label)
    }

    pub fn stuck_on(self, sim: &Sim) -> Result<Vec<u8>, SaveError> {
        let mut save: Map<String, Value> = serde_json::from_slice(&sim.save()?)?;
        save.insert("label".into(), serde_json::to_value(self)?);
        Ok(serde_json::to_vec(&save)?)
    }

    /// The place of a new save among `others`, in a game that was last saved or loaded as `parent`.
    pub fn after(parent: Option<Self>, others: &[Self]) -> Self {
        let numbers = others.iter().chain(&parent).map(|label| label.number);
        let number = numbers.max().unwrap_or(0).saturating_add(1);
        let is_tip = |parent: &Self| {
            let is_later = |it: &Self| it.branch == parent.branch && it.number > parent.number;
            parent.branch != 0 && !others.iter().any(is_later)
        };
        Self {
            number,
            playthrough: parent.map_or(number, |parent| parent.playthrough),
            branch: parent.filter(is_tip).map_or(number, |parent| parent.branch),
            ..Self::default()
        }
    }
}
