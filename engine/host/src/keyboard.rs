//! The window's keys and mouse, as the app's plain events.

use glam::Vec2;
use gw_app::{Event, Key};
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// The app's key for one of winit's.
pub fn key(code: KeyCode) -> Option<Key> {
    Key::named(&format!("{code:?}"))
}

pub(crate) fn translate(event: &WindowEvent) -> Option<Event> {
    match *event {
        WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
            let PhysicalKey::Code(code) = event.physical_key else { return None };
            match event.state {
                // Winit makes up a press for each key that is down when the focus comes back.
                ElementState::Pressed if event.repeat || is_synthetic => None,
                ElementState::Pressed => key(code).map(Event::KeyDown),
                ElementState::Released => key(code).map(Event::KeyUp),
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            Some(Event::PointerMoved(Vec2::new(position.x as f32, position.y as f32)))
        }
        WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
            Some(if state.is_pressed() { Event::PointerDown } else { Event::PointerUp })
        }
        _ => None,
    }
}
