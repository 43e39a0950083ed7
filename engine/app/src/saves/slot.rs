//! The slots, and the names of the files in a folder of saves.

/// A place for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are what their names say")]
#[non_exhaustive]
pub enum Slot {
    Auto,
    One,
    Two,
    Three,
}

impl Slot {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::One, Self::Two, Self::Three];

    /// Its name in a menu.
    pub(crate) fn label(self) -> &'static str {
        ["Autosave", "Slot 1", "Slot 2", "Slot 3"][self as usize]
    }

    pub(super) fn stem(self) -> &'static str {
        ["auto", "slot-1", "slot-2", "slot-3"][self as usize]
    }

    pub(super) fn file(self) -> String {
        format!("{}.json", self.stem())
    }

    pub(super) fn file_before(self) -> String {
        format!("{}.before.json", self.stem())
    }
}

/// The file of an autosave that is no longer the latest.
pub(super) fn numbered(number: u64) -> String {
    format!("{}-{number}.json", Slot::Auto.stem())
}

/// Whether `file` is named as a save is, and is in no slot.
pub(super) fn is_earlier_save(file: &str) -> bool {
    let is_of = |slot: Slot| {
        let is_in_slot = file == slot.file() || slot != Slot::Auto && file == slot.file_before();
        file.starts_with(slot.stem()) && !is_in_slot
    };
    file.ends_with(".json") && Slot::ALL.into_iter().any(is_of)
}
