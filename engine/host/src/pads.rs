//! Gamepads, through gilrs-core: what they send, before any mapping.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gilrs_core::{EventType, FfDevice, Gamepad, Gilrs};
use gw_app::{Device, Mappings, PadId, RawAxis, RawEvent, System};
use gw_frame::Rumble;

use crate::tell;

/// The known mappings, under the player's own. It tells them of any that cannot be read.
pub fn mappings() -> Mappings {
    const VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";
    let (mut mappings, config) = (Mappings::default(), std::env::var_os(VARIABLE));
    for complaint in mappings.add(&config.unwrap_or_default().to_string_lossy()) {
        tell(format_args!("In {VARIABLE}, {complaint}."));
    }
    mappings
}

/// The pads of this machine.
pub struct Pads {
    gilrs: Gilrs,
    /// The pads that were there from the start, and have yet to be told of.
    unmet: VecDeque<usize>,
    rumble: Option<Rumbling>,
}

/// A pad's motors, which run until this is dropped.
struct Rumbling {
    motors: FfDevice,
    until: Instant,
}

impl Drop for Rumbling {
    fn drop(&mut self) {
        self.motors.set_ff_state(0, 0, Duration::ZERO);
    }
}

impl Pads {
    /// `None` on a system with no support for pads.
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new().ok()?;
        let is_there = |&id: &usize| gilrs.gamepad(id).is_some_and(Gamepad::is_connected);
        let unmet = (0..gilrs.last_gamepad_hint()).filter(is_there).collect();
        Some(Self { gilrs, unmet, rumble: None })
    }

    /// The next thing that has happened to a pad. It does not wait.
    pub fn next_event(&mut self) -> Option<RawEvent> {
        loop {
            let (id, event) = match self.unmet.pop_front() {
                Some(id) => (id, EventType::Connected),
                None => self.gilrs.next_event().map(|event| (event.id, event.event))?,
            };
            let sent =
                |code: gilrs_core::EvCode, value| RawEvent::Sent(PadId(id), code.into_u32(), value);
            return Some(match (event, self.gilrs.gamepad(id)) {
                (EventType::ButtonPressed(code), _) => sent(code, 1),
                (EventType::ButtonReleased(code), _) => sent(code, 0),
                (EventType::AxisValueChanged(value, code), _) => sent(code, value),
                (EventType::Connected, Some(pad)) => RawEvent::Plugged(PadId(id), describe(pad)),
                (EventType::Disconnected, _) => RawEvent::Unplugged(PadId(id)),
                _ => continue,
            });
        }
    }

    /// Starts the rumble that is `asked` of a pad, if it can be shaken, and ends one whose time is up.
    pub(crate) fn rumble(&mut self, asked: Option<(PadId, Rumble)>, now: Instant) {
        self.rumble.take_if(|rumble| asked.is_some() || rumble.until <= now);
        let Some((PadId(id), rumble)) = asked else { return };
        let able = self.gilrs.gamepad(id).filter(|pad| pad.is_connected() && pad.is_ff_supported());
        let Some(mut motors) = able.and_then(Gamepad::ff_device) else { return };
        let length = Duration::from_secs_f32(rumble.length.secs());
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        motors.set_ff_state(magnitude, magnitude, length);
        self.rumble = Some(Rumbling { motors, until: now + length });
    }
}

fn describe(pad: &Gamepad) -> Device {
    let axes = pad.axes().iter().map(|&code| {
        let (min, max) = pad.axis_info(code).map_or((0, 0), |info| (info.min, info.max));
        RawAxis { code: code.into_u32(), min, max }
    });
    Device {
        system: System::THIS,
        guid: format!("{:032x}", u128::from_be_bytes(pad.uuid())),
        name: pad.name().into(),
        vendor: pad.vendor_id().unwrap_or(0),
        buttons: pad.buttons().iter().map(|code| code.into_u32()).collect(),
        axes: axes.collect(),
    }
}
