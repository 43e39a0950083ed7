//! The pads that every game must work with, on each system that has them.

use gw_app::{Device, Mappings, RawAxis, System, VirtualPad};

/// Each model, with its GUIDs on Linux, Windows and macOS, when it is on the system's own driver.
const MODELS: [(&str, [&str; 3]); 5] = [
    ("Xbox", ["030000005e040000120b000009050000", NO_GUID, "030000005e040000130b000009050000"]),
    (
        "DualShock 4",
        [
            "030000004c050000cc09000011810000",
            "030000004c050000cc09000000000000",
            "030000004c050000cc09000000010000",
        ],
    ),
    (
        "DualSense",
        [
            "030000004c050000e60c000011810000",
            "030000004c050000e60c000000000000",
            "030000004c050000e60c000000010000",
        ],
    ),
    (
        "Switch Pro",
        [
            "030000007e0500000920000011810000",
            "030000007e0500000920000000000000",
            "030000007e0500000920000001000000",
        ],
    ),
    ("Steam Deck", ["03000000de2800000512000011010000", "", ""]),
];

const NO_GUID: &str = "00000000000000000000000000000000";

/// Each common pad's name, with that pad on each system.
pub fn common_pads() -> impl Iterator<Item = (&'static str, Vec<VirtualPad>)> {
    MODELS.into_iter().map(|(name, guids)| {
        let pads = System::ALL.into_iter().zip(guids).filter_map(|(system, guid)| match guid {
            NO_GUID => Some(xbox_on_windows()),
            _ => VirtualPad::known(system, guid),
        });
        (name, pads.collect())
    })
}

/// Windows maps it by itself, and keeps the Xbox button.
fn xbox_on_windows() -> VirtualPad {
    let axis = |number: u32, min| RawAxis { code: 1 << 16 | number, min, max: i32::MAX };
    let sticks = [0, 1, 2, 5].map(|number| axis(number, i32::MIN));
    let device = Device {
        system: System::Windows,
        guid: NO_GUID.into(),
        name: "Xbox Controller".into(),
        vendor: 0x045e,
        buttons: (0..6).chain(8..12).chain(u32::MAX - 3..=u32::MAX).collect(),
        axes: sticks.into_iter().chain([axis(3, 0), axis(4, 0)]).collect(),
    };
    VirtualPad::new(device, &Mappings::default())
}
