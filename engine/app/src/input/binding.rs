//! The things that an action can be bound to.

use std::fmt;

use super::Lettering;
use super::names::{BUTTONS, KEYS, RARE_KEYS, key_label};

/// A place on the keyboard, named as in winit's `KeyCode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

impl Key {
    /// Every key.
    pub fn all() -> impl Iterator<Item = Self> {
        KEYS.split(' ').map(Self)
    }

    /// The key called `name`, such as `KeyW` or `Enter`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.0 == name)
    }

    /// Its name in documents.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether an ordinary full-size keyboard has it, and tells programs of it.
    pub fn is_common(self) -> bool {
        let before_media_keys = || Self::all().take_while(|key| key.0 != "BrowserBack");
        let is_rare = RARE_KEYS.split(' ').any(|start| self.0.starts_with(start));
        match self.0.strip_prefix('F').and_then(|number| number.parse::<u8>().ok()) {
            Some(number) => number <= 12,
            None => !is_rare && before_media_keys().any(|key| key == self),
        }
    }
}

/// A button of a pad, named by its place: `South` is Xbox's A, PlayStation's cross and Nintendo's B.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Button(usize);

impl Button {
    /// Every button.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BUTTONS.len()).map(Self)
    }

    /// The button called `name`, such as `South` or `DPadUp`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|button| button.name() == name)
    }

    /// Its name in documents.
    pub fn name(self) -> &'static str {
        BUTTONS[self.0].0
    }

    /// What is written on it, on a pad with `lettering`.
    pub fn label(self, lettering: Lettering) -> &'static str {
        BUTTONS[self.0].2[lettering as usize]
    }

    /// The button that SDL's mappings call `key`.
    pub(crate) fn in_sdl(key: &str) -> Option<Self> {
        BUTTONS.iter().position(|&(_, its, _)| its == key).map(Self)
    }
}

/// A key or a button. It prints as documents write it: `key:Tab`, `pad:East`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Binding {
    /// A key.
    Key(Key),
    /// That button of any pad.
    Pad(Button),
}

impl Binding {
    /// Whether an ordinary keyboard, or every common pad, has it.
    pub(crate) fn is_common(self) -> bool {
        match self {
            Self::Key(key) => key.is_common(),
            Self::Pad(button) => !matches!(button.name(), "C" | "Z" | "Mode"),
        }
    }

    /// Reads `key:Tab` or `pad:East`.
    pub fn parse(written: &str) -> Option<Self> {
        match written.split_once(':')? {
            ("key", name) => Key::named(name).map(Self::Key),
            ("pad", name) => Button::named(name).map(Self::Pad),
            _ => None,
        }
    }

    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// What is written on it, on a US keyboard or an Xbox pad.
    pub fn label(self) -> &'static str {
        match self {
            Self::Key(key) => key_label(key.0),
            Self::Pad(button) => button.label(Lettering::Xbox),
        }
    }

    /// How to mend `written`, which is no binding. People often write a label: `key:W`, `pad:A`.
    pub(crate) fn advice(written: &str) -> String {
        let (device, name) = written.split_once(':').unwrap_or(("", written));
        let keys = Key::all().map(Self::Key).filter(|_| device != "pad");
        let buttons = Button::all().map(Self::Pad).filter(|_| device != "key");
        let spellings = keys
            .chain(buttons)
            .flat_map(|binding| [(binding.parts().1, binding), (binding.label(), binding)]);
        match nearest(name, spellings) {
            Some(binding) => format!("did you mean \"{binding}\"?"),
            None => "write \"key:\" and a winit KeyCode, as in \"key:KeyW\", \
                     or \"pad:\" and a button, as in \"pad:South\""
                .into(),
        }
    }

    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Key(key) => ("key", key.name()),
            Self::Pad(button) => ("pad", button.name()),
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (device, name) = self.parts();
        write!(f, "{device}:{name}")
    }
}

/// The thing whose spelling is fewest slips from `written`, if that is believably few. The first wins a tie.
pub(super) fn nearest<'a, T>(
    written: &str,
    spellings: impl Iterator<Item = (&'a str, T)>,
) -> Option<T> {
    const LONGEST: usize = 64;
    let written = (written.len() <= LONGEST).then(|| written.to_lowercase())?;
    let slips = |spelling: &str| strsim::osa_distance(&written, &spelling.to_lowercase());
    let scored = spellings.map(|(spelling, thing)| (slips(spelling), thing));
    let (slips, thing) = scored.min_by_key(|&(slips, _)| slips)?;
    (slips <= written.len().div_ceil(3)).then_some(thing)
}
