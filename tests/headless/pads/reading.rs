//! Raw events, written out as drivers send them, and what they are read as.

use gw_app::{Axis, Device, Event, Mappings, RawAxis};
use gw_harness::*;
use gw_sim::Phase;

use super::*;

const KEY: u32 = 1 << 16;
const ABS: u32 = 3 << 16;
const UNKNOWN: &str = "03000000ffff0000eeee000000000000";

/// A pad on Linux, with its keys in the order that gilrs-core lists them.
fn evdev(guid: &str, vendor: u16, keys: &[u32], axes: &[(u32, i32, i32)]) -> Device {
    let axes = axes.iter().map(|&(code, min, max)| RawAxis { code: ABS | code, min, max });
    let buttons = keys.iter().map(|code| KEY | code).collect();
    let (guid, name) = (guid.into(), "Pad".into());
    Device { system: System::Linux, guid, name, vendor, buttons, axes: axes.collect() }
}

fn xpad(guid: &str) -> Device {
    let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e, 0xa7];
    let sticks = [0, 1, 3, 4].map(|code| (code, -32768, 32767));
    let mut axes =
        [&sticks[..], &[(2, 0, 1023), (5, 0, 1023), (0x10, -1, 1), (0x11, -1, 1)]].concat();
    axes.sort_unstable();
    evdev(guid, 0x045e, &keys, &axes)
}

/// What `sent` is read as, such as `+South -South Y=1`.
fn read_by(config: &str, device: &Device, sent: &[(u32, i32)]) -> String {
    let mut mappings = Mappings::default();
    assert_eq!(mappings.add(config), [""; 0]);
    let mut reader = PadReader::new(mappings);
    reader.read(&RawEvent::Plugged(PAD, device.clone()));
    let events = sent.iter().flat_map(|&(code, it)| reader.read(&RawEvent::Sent(PAD, code, it)));
    let words = events.map(|event| match event {
        Event::ButtonDown(_, button) => format!("+{}", button.name()),
        Event::ButtonUp(_, button) => format!("-{}", button.name()),
        Event::Stick(_, axis, lean) => format!("{axis:?}={}", lean.round() + 0.0),
        other => panic!("{other:?}"),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn read(device: &Device, sent: &[(u32, i32)]) -> String {
    read_by("", device, sent)
}

/// The same, for a plain pad with four buttons, three axes and a hat, which has `fields` for its mapping.
fn read_mapped(fields: &str, sent: &[(u32, i32)]) -> String {
    let axes = [(0, 0, 255), (1, 0, 255), (0x10, -1, 1), (0x11, -1, 1), (0x28, 0, 255)];
    let device = evdev(UNKNOWN, 0, &[0x100, 0x120, 0x121, 0x122], &axes);
    read_by(&format!("{UNKNOWN},Mine,{fields}"), &device, sent)
}

#[test]
fn an_xbox_pad_on_linux_reads_alike_with_its_mapping_and_with_none() {
    let sent =
        [(KEY | 0x130, 1), (KEY | 0x133, 1), (ABS | 0x11, -1), (ABS | 1, -32768), (ABS | 5, 1023)];
    for guid in ["030000005e040000120b000009050000", UNKNOWN] {
        assert_eq!(read(&xpad(guid), &sent), "+South +West +DPadUp Y=1 +RightTrigger2");
    }
}

#[test]
fn the_steam_decks_triggers_are_axes_although_they_have_a_hats_codes() {
    let keys = [0x121, 0x122, 0x126, 0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a];
    let axes = [0, 1, 3, 4, 0x10, 0x11, 0x12, 0x13].map(|code| (code, -32767, 32767));
    let axes = [&axes[..], &[(0x14, 0, 32767), (0x15, 0, 32767)]].concat();
    let deck = evdev("03000000de2800000512000011010000", 0x28de, &keys, &axes);
    let sent = [(KEY | 0x130, 1), (ABS | 0x15, 32767), (ABS | 0x11, 32767), (KEY | 0x13a, 1)];
    assert_eq!(read(&deck, &sent), "+South +LeftTrigger2 +Select");
}

#[test]
fn the_common_pads_read_as_their_systems_send_them() {
    use System::*;
    let (axis, switch, hid_button, desktop) = (1 << 16, 2 << 16, 9 << 16, 1 << 16);
    for (name, system, sent) in [
        ("Xbox", Windows, [(1, 1), (u32::MAX - 3, 1), (axis | 3, i32::MAX), (axis | 1, -i32::MAX)]),
        ("DualSense", Windows, [(1, 1), (switch | 1, -1), (axis | 3, 32767), (axis | 1, -32768)]),
        ("Switch Pro", Windows, [(0, 1), (switch | 1, -1), (6, 1), (axis | 1, -32768)]),
        (
            "DualShock 4",
            MacOs,
            [(hid_button | 2, 1), (desktop | 0x3a, -1), (desktop | 0x33, 255), (desktop | 0x31, 0)],
        ),
    ] {
        let read = read(common(name, system).device(), &sent);
        assert_eq!(read, "+South +DPadUp +LeftTrigger2 Y=1", "{name} on {system}");
    }
    let systems: Vec<_> = gw_proof::common_pads().map(|(_, pads)| pads.len()).collect();
    assert_eq!(systems, [3, 3, 3, 3, 1]);
}

#[test]
fn half_an_axis_is_a_button_and_its_two_halves_are_never_both_down() {
    let sent = [0, 127, 255, 0].map(|value| (ABS | 1, value));
    let read = read_mapped("dpup:-a1,dpdown:+a1", &sent);
    assert_eq!(read, "+DPadUp -DPadUp +DPadDown -DPadDown +DPadUp");
}

#[test]
fn an_inverted_axis_is_turned_back() {
    assert_eq!(read_mapped("lefty:a1", &[(ABS | 1, 0)]), "Y=1");
    assert_eq!(read_mapped("lefty:a1~", &[(ABS | 1, 0)]), "Y=-1");
    let pulled = [255, 0].map(|value| (ABS, value));
    assert_eq!(read_mapped("lefttrigger:a0~", &pulled), "+LeftTrigger2");
}

#[test]
fn a_hat_or_two_buttons_can_be_the_stick() {
    let sent = [(ABS | 0x10, -1), (ABS | 0x10, 0), (KEY | 0x120, 1), (KEY | 0x120, 0)];
    let read = read_mapped("-leftx:h0.8,+leftx:h0.2,-lefty:b0,+lefty:b1", &sent);
    assert_eq!(read, "X=-1 X=0 Y=1 Y=0");
}

#[test]
fn linux_is_numbered_as_sdl_does_with_no_hat_among_the_axes_and_low_keys_last() {
    let sent = [(KEY | 0x120, 1), (KEY | 0x100, 1), (ABS | 0x28, 255)];
    assert_eq!(read_mapped("a:b0,b:b3,righttrigger:a2", &sent), "+South +East +RightTrigger2");
}

#[test]
fn a_trigger_that_trembles_or_starts_in_the_middle_presses_once() {
    let sent = [128, 0, 170, 160, 172, 255, 100].map(|value| (ABS, value));
    assert_eq!(read_mapped("righttrigger:a0", &sent), "+RightTrigger2 -RightTrigger2");
}

#[test]
fn a_joystick_with_no_mapping_is_read_by_the_commonest_order() {
    let device = evdev(UNKNOWN, 0, &[0x120, 0x121], &[(0, 0, 255), (1, 0, 255), (2, 7, 7)]);
    let sent = [(KEY | 0x121, 1), (ABS, 255), (ABS | 2, 7), (ABS | 9, 1)];
    assert_eq!(read(&device, &sent), "+South X=1");
}

#[test]
fn the_players_own_mapping_wins_on_its_system_and_a_bad_one_is_told_of() {
    let (pad, sent) = (xpad("030000005e040000120b000009050000"), [(KEY | 0x130, 1)]);
    // As Steam writes it, with a checksum in the GUID.
    let own = "# Mine\r\n0300ab125E040000120B000009050000,Mine,b:b0,crc:12ab,paddle1:b9,platform:";
    assert_eq!(read_by(&format!("{own}Linux,\r\n"), &pad, &sent), "+East");
    assert_eq!(read_by(&format!("{own}Windows,"), &pad, &sent), "+South");

    let complaints = Mappings::default().add(&format!("pad,a:b0\n{UNKNOWN},Mine,a:é9,"));
    assert!(complaints[0].starts_with("line 1 is not used: it does not begin with a GUID"));
    assert_eq!(complaints[1], "line 2 is not used: \"é9\" is no button, axis or hat");
}

#[test]
fn a_trigger_can_be_the_skip_on_every_common_pad() {
    let draft =
        player::yard_with_opening().input(json!({ "skip": ["key:Tab", "pad:RightTrigger2"] }));
    for pad in gw_proof::common_pads().flat_map(|(_, pads)| pads) {
        let mut holder = Holder::new(Player::of(draft.play()), &pad);
        let play = holder.send(&sends(&pad, "RightTrigger2")).wait(2).play();
        assert!(play.has_control(), "{:?}", pad.device());
    }
}

#[test]
fn a_pad_starts_thornwick_skips_its_opening_and_walks() {
    let pad = common("DualSense", System::Linux);
    let mut holder = Holder::new(Player::of(thornwick(Phase::Title)), &pad);
    assert!(holder.send(&sends(&pad, "South")).wait(30).play().is_running("tl.intro"));
    assert!(holder.send(&sends(&pad, "South")).wait(1).play().has_control());

    let (_, [right, _]) =
        pad.controls(PAD).find(|it| it.0 == Control::Stick(Axis::X, true)).unwrap();
    let before = holder.player.hero();
    assert!(holder.send(&[right]).wait(15).hero().x > before.x + 0.2);

    assert!(holder.send(&[RawEvent::Unplugged(PAD)]).app.is_paused());
    holder.send(&[RawEvent::Plugged(PAD, pad.device().clone())]).wait(1);
    let player = holder.send(&sends(&pad, "Start")).wait(1);
    assert_eq!(player.selection(), None);
    assert_eq!(player.app.sim().state().controls().steering(), glam::Vec2::ZERO);
}
