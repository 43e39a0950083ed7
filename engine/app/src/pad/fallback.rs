//! A mapping for a pad that has none, from what its system's codes usually mean.

use super::numbering::{EV_ABS, EV_KEY, HID_BUTTON, HID_DESKTOP, HID_SIMULATION};
use super::numbering::{Numbering, WINDOWS_AXIS};
use super::{Device, System};
use crate::Lettering;

/// A first code, and SDL's keys for the codes from there on. A `-` is a code with no key.
type Row = (u32, &'static str);

/// The kernel's `Documentation/input/gamepad.rst`, but for the two buttons that drivers disagree on.
const LINUX: &[Row] = &[
    (EV_KEY | 0x130, "a b c - - z leftshoulder rightshoulder lefttrigger righttrigger back start"),
    (EV_KEY | 0x13c, "guide leftstick rightstick"),
    (EV_KEY | 0x220, "dpup dpdown dpleft dpright"),
    (EV_ABS, "leftx lefty - rightx righty - - - - righttrigger lefttrigger"),
    (EV_ABS | 0x14, "righttrigger lefttrigger"),
];

/// What gilrs-core makes of a pad that Windows itself knows, such as any Xbox pad.
const WINDOWS_GAMEPAD: &[Row] = &[
    (0, "x a b y leftshoulder rightshoulder - - back start leftstick rightstick"),
    (u32::MAX - 3, "dpup dpright dpdown dpleft"),
    (WINDOWS_AXIS, "leftx lefty rightx lefttrigger righttrigger righty"),
];

/// The layout of pads made for Bluetooth.
const MACOS: &[Row] = &[
    (HID_BUTTON | 1, "a b - x y - leftshoulder rightshoulder lefttrigger righttrigger back start"),
    (HID_BUTTON | 13, "guide leftstick rightstick dpup dpdown dpleft dpright c z"),
    (HID_DESKTOP | 0x30, "leftx lefty rightx - - righty"),
    (HID_SIMULATION | 0xc4, "righttrigger lefttrigger"),
];

/// The commonest order, for a pad whose codes say nothing.
const BY_NUMBER: &str = "x:b0,a:b1,b:b2,y:b3,leftshoulder:b4,rightshoulder:b5,lefttrigger:b6,\
    righttrigger:b7,back:b8,start:b9,leftstick:b10,rightstick:b11,guide:b12,leftx:a0,lefty:a1,";
const HAT: &str = "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";

/// Whether Windows has mapped `device` itself. It then gives no GUID.
pub(super) fn is_windows_gamepad(device: &Device) -> bool {
    device.system == System::Windows && device.guid.bytes().all(|digit| digit == b'0')
}

/// The fields of a mapping for `device`.
pub(super) fn fields(device: &Device, numbering: &Numbering, lettering: Lettering) -> String {
    let has = |code| numbering.name(code).is_some();
    let rows = match device.system {
        System::Linux if has(EV_KEY | 0x130) => {
            // Sony's and Nintendo's drivers name these by place, and the others by Xbox's letters.
            let faces = if lettering == Lettering::Xbox { "x y" } else { "y x" };
            // A pad with no RX has its right stick on Z and RZ, where others have their triggers.
            let z =
                if has(EV_ABS | 3) { "lefttrigger - - righttrigger" } else { "rightx - - righty" };
            [LINUX, &[(EV_KEY | 0x133, faces), (EV_ABS | 2, z)]].concat()
        }
        System::Windows if is_windows_gamepad(device) => WINDOWS_GAMEPAD.to_vec(),
        System::Linux | System::Windows => return [BY_NUMBER, HAT].concat(),
        System::MacOs => MACOS.to_vec(),
    };
    let keys = rows.into_iter().flat_map(|(first, keys)| keys.split(' ').zip(first..=u32::MAX));
    let named = keys.filter_map(|(key, code)| Some(format!("{key}:{},", numbering.name(code)?)));
    named.chain([HAT.into()]).collect()
}
