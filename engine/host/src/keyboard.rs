//! The window's keys, mouse and focus, as the app's plain events.

use glam::Vec2;
use gw_app::{Event, Key};
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// The app's key for one of winit's.
pub fn key(code: KeyCode) -> Option<Key> {
    Key::named(&format!("{code:?}"))
}

#[derive(Default)]
pub(crate) struct Keyboard {
    has_focus: bool,
}

impl Keyboard {
    pub fn translate(&mut self, event: &WindowEvent) -> Option<Event> {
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
            // A new window may say that it has no focus. It has lost none, and pads must still work.
            WindowEvent::Focused(has_focus) if has_focus != self.has_focus => {
                self.has_focus = has_focus;
                Some(if has_focus { Event::FocusGained } else { Event::FocusLost })
            }
            _ => None,
        }
    }
}
