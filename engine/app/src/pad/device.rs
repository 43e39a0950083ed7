//! A pad as its system describes it, and what it sends.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::PadId;

/// An operating system. Each numbers a pad's buttons in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    /// Linux, through evdev.
    Linux,
    /// Windows, through Windows.Gaming.Input.
    Windows,
    /// macOS, through IOKit's HID.
    MacOs,
}

impl System {
    /// Every system.
    pub const ALL: [Self; 3] = [Self::Linux, Self::Windows, Self::MacOs];

    /// The one that this program was built for. The BSDs have evdev too.
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };

    /// What a mapping's `platform` calls it.
    pub(super) fn platform(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "Mac OS X",
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::MacOs { "macOS" } else { self.platform() })
    }
}

/// A pad, as gilrs-core describes it.
///
/// A code names a button or an axis. Its upper half is evdev's type on Linux, the HID page on
/// macOS, and on Windows 0 for a button, 1 for an axis and 2 for half of a hat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Device {
    /// What it is plugged into.
    pub system: System,
    /// SDL's name for its model, in 32 hexadecimal digits.
    pub guid: String,
    /// What it calls itself.
    pub name: String,
    /// Its maker's USB id, or 0.
    pub vendor: u16,
    /// The codes of its buttons.
    pub buttons: Vec<u32>,
    /// Its axes. A hat is two of them.
    pub axes: Vec<RawAxis>,
}

/// An axis of a [`Device`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawAxis {
    /// Its code.
    pub code: u32,
    /// The least that it sends.
    pub min: i32,
    /// The most.
    pub max: i32,
}

/// Something that a system reports of a pad, before any mapping.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RawEvent {
    /// It was plugged in, or was there from the start.
    Plugged(PadId, Device),
    /// The button or axis with this code now has this value. A button's is 1 while it is down.
    Sent(PadId, u32, i32),
    /// It was pulled out.
    Unplugged(PadId),
}
