//! A mapping's rules, in one device's own codes and ranges.

use super::mapping::{self, Source, Target};
use super::numbering::Numbering;
use super::{Device, Mappings, fallback};
use crate::Lettering;

/// Joins a stretch of what one code sends to a button or a stick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wire {
    pub code: u32,
    /// The values at which its travel begins and ends.
    pub ends: [f64; 2],
    pub target: Target,
}

impl Wire {
    /// How far along `value` is, from 0 to 1.
    pub fn travel(&self, value: i32) -> f32 {
        let [from, to] = self.ends;
        ((f64::from(value) - from) / (to - from)).clamp(0.0, 1.0) as f32
    }

    /// `None` if the device lacks `source`.
    fn new(target: Target, source: Source, numbering: &Numbering) -> Option<Self> {
        let (code, ends) = match source {
            Source::Button(number) => (*numbering.buttons.get(usize::from(number))?, [0.0, 1.0]),
            Source::Hat(number, axis, way) => {
                (numbering.hats.get(usize::from(number))? + axis as u32, [0.0, way.into()])
            }
            Source::Axis(number, span) => {
                let axis = numbering.axes.get(usize::from(number)).filter(|it| it.min < it.max)?;
                let [min, max] = [axis.min, axis.max].map(f64::from);
                (axis.code, span.map(|end| min + (max - min) * f64::from(end + 1) / 2.0))
            }
        };
        Some(Self { code, ends, target })
    }
}

/// All that a device's mapping says of it.
pub(super) struct Wiring {
    pub wires: Vec<Wire>,
    pub numbering: Numbering,
    pub lettering: Lettering,
    /// Where the mapping came from, for people.
    pub origin: String,
}

impl Wiring {
    pub fn of(device: &Device, mappings: &Mappings) -> Self {
        let (numbering, found) = (Numbering::of(device), mappings.find(device));
        let lettering = Lettering::of(device.vendor, found.map_or(&device.name, |(name, _)| name));
        let origin = match found {
            Some((name, _)) if mappings.own_line(device).is_some() => {
                format!("your mapping \"{name}\"")
            }
            Some((name, _)) => format!("SDL's mapping \"{name}\""),
            None if fallback::is_windows_gamepad(device) => "Windows's own mapping".into(),
            None => "a guessed mapping: if it is wrong, set SDL_GAMECONTROLLERCONFIG".into(),
        };
        let guessed = || fallback::fields(device, &numbering, lettering);
        let fields = found.map_or_else(guessed, |(_, fields)| fields.into());
        let rules = mapping::rules(&fields).flatten();
        let wires = rules.filter_map(|(to, from)| Wire::new(to, from, &numbering)).collect();
        Self { wires, numbering, lettering, origin }
    }
}
