//! Gamepads, through gilrs.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, Filter, Gilrs, GilrsBuilder, MappingSource};
use gw_app::{Axis, Button, Event, PadId, PadInfo};
use gw_frame::Rumble;

/// The app's event for one of gilrs's, if it is of any use to the app.
pub fn pad_event(event: &gilrs::Event) -> Option<Event> {
    let pad = PadId(event.id.into());
    let button = |button: gilrs::Button| Button::named(&format!("{button:?}"));
    Some(match event.event {
        EventType::ButtonPressed(which, _) => Event::ButtonDown(pad, button(which)?),
        EventType::ButtonReleased(which, _) => Event::ButtonUp(pad, button(which)?),
        EventType::AxisChanged(gilrs::Axis::LeftStickX, lean, _) => {
            Event::Stick(pad, Axis::X, lean)
        }
        EventType::AxisChanged(gilrs::Axis::LeftStickY, lean, _) => {
            Event::Stick(pad, Axis::Y, lean)
        }
        EventType::Connected => Event::PadPlugged(pad),
        EventType::Disconnected => Event::PadUnplugged(pad),
        _ => return None,
    })
}

/// The pads of this machine.
pub struct Pads {
    gilrs: Gilrs,
    /// A rumble stops when it is dropped.
    rumble: Option<Effect>,
}

impl Pads {
    /// `None` on a system with no support for pads.
    pub fn open() -> Option<Self> {
        // The app has its own dead zone, so of gilrs's filters only the D-pad's is wanted.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        builder.build().ok().map(|gilrs| Self { gilrs, rumble: None })
    }

    /// Every pad that is plugged in.
    pub fn all(&self) -> impl Iterator<Item = PadInfo> {
        self.gilrs.gamepads().map(|(id, pad)| {
            let mapping = match pad.mapping_source() {
                MappingSource::SdlMappings => format!("SDL's mapping \"{}\"", pad.name()),
                MappingSource::Driver => "the driver's own mapping".into(),
                MappingSource::None => "no mapping: give one in SDL_GAMECONTROLLERCONFIG".into(),
            };
            PadInfo::new(PadId(id.into()), pad.os_name(), mapping)
        })
    }

    /// The pad that `event` plugged in, if it did.
    pub fn plugged_by(&self, event: Event) -> Option<PadInfo> {
        let Event::PadPlugged(id) = event else { return None };
        self.all().find(|pad| pad.id == id)
    }

    /// The next thing that has happened to a pad. It does not wait.
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            let event = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
            self.gilrs.update(&event);
            if let Some(event) = pad_event(&event) {
                return Some(event);
            }
        }
    }

    /// Shakes `pad`, if it can be shaken.
    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        let mut able = self.gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported());
        let Some((id, _)) = able.find(|&(id, _)| PadId(id.into()) == pad) else { return };
        let play_for = Ticks::from_ms((rumble.length.secs() * 1000.0).max(1.0) as u32);
        let motor = |kind| BaseEffect {
            kind,
            // `Repeat::For` goes on for two ticks more than it is told, which must fall in a gap.
            scheduling: Replay { play_for, with_delay: Ticks::from_ms(1000), ..Replay::default() },
            ..BaseEffect::default()
        };
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude }))
            .add_effect(motor(BaseEffectType::Weak { magnitude }))
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(&mut self.gilrs);
        self.rumble = effect.ok().filter(|effect| effect.play().is_ok());
    }
}
