//! A pad with no hardware: what it would send when each of its controls is pushed and let go.

use std::fmt;

use super::database::KNOWN;
use super::mapping::{self, Source, Target};
use super::numbering::plain_codes;
use super::wire::{Wire, Wiring};
use super::{Device, Mappings, RawEvent, System};
use crate::{Axis, Button, PadId};

/// Something on a pad that a thumb can push, and that a game can hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// A button or a trigger.
    Button(Button),
    /// The left stick, along this axis: to the right or up if `true`, and otherwise the other way.
    Stick(Axis, bool),
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Button(button) => button.name(),
            Self::Stick(Axis::X, true) => "the stick's right",
            Self::Stick(Axis::X, false) => "the stick's left",
            Self::Stick(Axis::Y, true) => "the stick's up",
            Self::Stick(Axis::Y, false) => "the stick's down",
        })
    }
}

/// A device that sends what its mapping says that it does.
#[derive(Clone, Debug)]
pub struct VirtualPad {
    device: Device,
    /// Each control's code, and its values when pushed and when let go.
    controls: Vec<(Control, u32, [i32; 2])>,
}

impl VirtualPad {
    /// `device`, whose controls are where `mappings` has them.
    pub fn new(device: Device, mappings: &Mappings) -> Self {
        let mut controls: Vec<_> =
            Wiring::of(&device, mappings).wires.iter().flat_map(on).collect();
        controls.sort_by_key(|&(control, ..)| control);
        controls.dedup_by_key(|&mut (control, ..)| control);
        Self { device, controls }
    }

    /// One for each known mapping, on each system.
    pub fn all_known() -> impl Iterator<Item = Self> {
        KNOWN.keys().filter_map(|(system, guid)| Self::known(*system, guid))
    }

    /// The model that has `guid` on `system`, if it is known.
    pub fn known(system: System, guid: &str) -> Option<Self> {
        let (guid, name, fields) = mapping::split(KNOWN.get(&(system, mapping::model(guid)?))?)?;
        let mut counts = [0; 3];
        for (_, source) in mapping::rules(fields).flatten() {
            let (count, number) = match source {
                Source::Button(number) => (&mut counts[0], number),
                Source::Axis(number, _) => (&mut counts[1], number),
                Source::Hat(number, ..) => (&mut counts[2], number),
            };
            *count = (u32::from(number) + 1).max(*count);
        }
        let (buttons, axes) = plain_codes(system, counts);
        let vendor = u16::from_str_radix(&guid[8..12], 16).map_or(0, u16::swap_bytes);
        let device = Device { system, guid, name: name.into(), vendor, buttons, axes };
        Some(Self::new(device, &Mappings::default()))
    }

    /// What its system would say of it.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Each of its controls, with what it sends as `pad` when that is pushed and when it is let go.
    pub fn controls(&self, pad: PadId) -> impl Iterator<Item = (Control, [RawEvent; 2])> {
        self.controls.iter().map(move |&(control, code, values)| {
            (control, values.map(|value| RawEvent::Sent(pad, code, value)))
        })
    }
}

/// The controls that `wire` carries.
fn on(&Wire { code, ends: [from, to], target }: &Wire) -> Vec<(Control, u32, [i32; 2])> {
    let sends = |control, values: [f64; 2]| (control, code, values.map(|it| it.round() as i32));
    // SDL's y grows downwards.
    let stick = |axis, end: i8| match axis {
        0 => Control::Stick(Axis::X, end > 0),
        _ => Control::Stick(Axis::Y, end < 0),
    };
    match target {
        Target::Button(button) => vec![sends(Control::Button(button), [to, from])],
        Target::Stick(2.., _) => Vec::new(),
        Target::Stick(axis, [0, end]) => vec![sends(stick(axis, end), [to, from])],
        Target::Stick(axis, [start, end]) => {
            let middle = from.midpoint(to);
            vec![sends(stick(axis, start), [from, middle]), sends(stick(axis, end), [to, middle])]
        }
    }
}
