//! Which of a device's codes a mapping means by `b3`, `a1` or `h0`.
//!
//! Mappings are made with SDL, so this counts as SDL does. On Linux, gilrs-core does not.

use std::collections::BTreeMap;

use super::{Device, RawAxis, System};

pub(super) const EV_KEY: u32 = 1 << 16;
pub(super) const EV_ABS: u32 = 3 << 16;
const BTN_JOYSTICK: u32 = EV_KEY | 0x120;
pub(super) const WINDOWS_AXIS: u32 = 1 << 16;
pub(super) const HID_DESKTOP: u32 = 1 << 16;
pub(super) const HID_SIMULATION: u32 = 2 << 16;
pub(super) const HID_BUTTON: u32 = 9 << 16;

/// A device's codes, in SDL's order.
pub(super) struct Numbering {
    pub buttons: Vec<u32>,
    pub axes: Vec<RawAxis>,
    /// The code of each hat's axis to the right. The next code is its axis downwards.
    pub hats: Vec<u32>,
}

impl System {
    /// The first code of its first hat, and how many hats it can tell apart.
    fn hats(self) -> (u32, u32) {
        match self {
            Self::Linux => (EV_ABS | 0x10, 4),
            Self::Windows => (2 << 16, 256),
            Self::MacOs => (HID_DESKTOP | 0x39, 1),
        }
    }
}

impl Numbering {
    pub fn of(device: &Device) -> Self {
        let mut buttons = device.buttons.clone();
        if device.system == System::Linux {
            buttons.sort_by_key(|&code| (code < BTN_JOYSTICK, code));
        }
        let (first_hat, max_hats) = device.system.hats();
        let (mut axes, mut hats) = (Vec::new(), BTreeMap::new());
        for &axis in &device.axes {
            let hat = axis.code.checked_sub(first_hat).map(|offset| offset / 2);
            // The Steam Deck has its trackpads and triggers on hats' codes, and those count as axes.
            match hat.filter(|&hat| hat < max_hats && (axis.min, axis.max) == (-1, 1)) {
                Some(hat) => _ = hats.insert(hat, first_hat + 2 * hat),
                None => axes.push(axis),
            }
        }
        Self { buttons, axes, hats: hats.into_values().collect() }
    }

    /// What a mapping calls the button or axis with this code.
    pub fn name(&self, code: u32) -> Option<String> {
        let button = self.buttons.iter().position(|&it| it == code).map(|at| format!("b{at}"));
        let axis = || self.axes.iter().position(|it| it.code == code).map(|at| format!("a{at}"));
        let hat = || {
            let at = self.hats.iter().position(|&x| (x..=x + 1).contains(&code))?;
            Some(format!("h{at}{}", if self.hats[at] == code { "x" } else { "y" }))
        };
        button.or_else(axis).or_else(hat)
    }
}

/// The buttons and axes that `system` lists for a plain HID pad that has this many of each.
pub(super) fn plain_codes(
    system: System,
    [buttons, axes, hats]: [u32; 3],
) -> (Vec<u32>, Vec<RawAxis>) {
    let (first_hat, max_hats) = system.hats();
    let button = |number| match system {
        System::Linux => BTN_JOYSTICK + number,
        System::Windows => number,
        System::MacOs => HID_BUTTON + 1 + number,
    };
    let axis = |number| match system {
        System::Linux if number < 0x10 => RawAxis { code: EV_ABS + number, min: 0, max: 255 },
        System::Linux => RawAxis { code: EV_ABS + 8 + number, min: 0, max: 255 },
        System::Windows => RawAxis { code: WINDOWS_AXIS + number, min: -32768, max: 32767 },
        System::MacOs if number < 9 => {
            RawAxis { code: HID_DESKTOP + 0x30 + number, min: 0, max: 255 }
        }
        System::MacOs => RawAxis { code: HID_SIMULATION + 0xb0 + number, min: 0, max: 255 },
    };
    let hats =
        (0..2 * hats.min(max_hats)).map(|it| RawAxis { code: first_hat + it, min: -1, max: 1 });
    ((0..buttons).map(button).collect(), (0..axes).map(axis).chain(hats).collect())
}
