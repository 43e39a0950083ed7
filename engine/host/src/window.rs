//! Opening a window for a game: with its icon, no larger than the screen, and as it was left.

use std::sync::Arc;

use glam::{DVec2, UVec2};
use gw_app::{Icon, WindowFile, WindowSize};
use gw_sim::Game;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

/// What a title bar, borders and a task bar or dock may take of a screen, at a scale of 100%.
/// Winit does not say what they do take.
const FURNITURE: DVec2 = DVec2::new(16.0, 112.0);
/// A window that was left smaller than this would be hard to find.
const MIN_SIZE: DVec2 = DVec2::new(160.0, 90.0);
const ICON_SIDE: u32 = 128;

/// The size of a window, which is remembered if the player changes it.
pub struct WindowMemory {
    file: Option<WindowFile>,
    opened: WindowSize,
    latest: WindowSize,
}

impl WindowMemory {
    /// Opens the window called `name` of `game`. Its first size is `size`, at a scale of 100%.
    ///
    /// # Errors
    /// If the desktop gives no window.
    pub fn open(
        event_loop: &ActiveEventLoop,
        game: &Game,
        (name, title): (&str, &str),
        size: UVec2,
    ) -> Result<(Arc<Window>, Self), OsError> {
        let file = WindowFile::for_game(game, name);
        let left = file.as_ref().and_then(WindowFile::read);
        let mut opened = left.unwrap_or(WindowSize { size, maximised: false });
        let mut size = opened.size.as_dvec2().max(MIN_SIZE);
        let mut attributes = with_identity(Window::default_attributes(), game);

        // Wayland has no primary monitor.
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        if let Some(monitor) = monitor {
            let (PhysicalSize { width, height }, scale) = (monitor.size(), monitor.scale_factor());
            let screen = UVec2::new(width, height).as_dvec2() / scale;
            size = fitted(size, screen);
            if cfg!(windows) {
                // It puts each new window lower than the last, whether or not that fits.
                let corner = (screen - FURNITURE - size) / 2.0 * scale;
                attributes = attributes.with_position(PhysicalPosition::new(corner.x, corner.y));
            }
        }
        opened.size = size.round().as_uvec2();
        let attributes = attributes
            .with_title(title)
            .with_inner_size(LogicalSize::new(opened.size.x, opened.size.y))
            .with_maximized(opened.maximised);
        Ok((Arc::new(event_loop.create_window(attributes)?), Self { file, opened, latest: opened }))
    }

    /// Hears that `window` has been resized.
    pub fn note(&mut self, window: &Window, size: PhysicalSize<u32>) {
        if size.width.min(size.height) == 0 || window.fullscreen().is_some() {
            return;
        }
        self.latest.maximised = window.is_maximized();
        if !self.latest.maximised {
            let LogicalSize { width, height } = size.to_logical(window.scale_factor());
            self.latest.size = UVec2::new(width, height);
        }
    }
}

impl Drop for WindowMemory {
    fn drop(&mut self) {
        if let Some(file) = self.file.as_ref().filter(|_| self.latest != self.opened) {
            file.write(self.latest);
        }
    }
}

/// `size`, made smaller in proportion if `screen` has no room for it.
fn fitted(size: DVec2, screen: DVec2) -> DVec2 {
    let room = screen - FURNITURE;
    // A screen that is not plugged in, or is a stand-in, may give no size.
    if room.cmplt(MIN_SIZE).any() { size } else { size * (room / size).min_element().min(1.0) }
}

fn with_identity(attributes: WindowAttributes, game: &Game) -> WindowAttributes {
    let pixels = Icon::of(game).map(|icon| icon.square(ICON_SIDE).into_raw());
    let icon = pixels.and_then(|it| winit::window::Icon::from_rgba(it, ICON_SIDE, ICON_SIDE).ok());
    #[cfg(windows)]
    let attributes = {
        use winit::platform::windows::WindowAttributesExtWindows;
        attributes.with_taskbar_icon(icon.clone())
    };
    #[cfg(target_os = "linux")]
    let attributes = {
        // It is X11's class too. A desktop groups windows by it.
        use winit::platform::wayland::WindowAttributesExtWayland;
        let id: &str = game.id();
        attributes.with_name(id, id)
    };
    attributes.with_window_icon(icon)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_keeps_its_shape_and_shrinks_only_if_it_must() {
        let fit =
            |screen: [f64; 2]| fitted([1280.0, 720.0].into(), screen.into()).round().to_array();
        assert_eq!(fit([1920.0, 1080.0]), [1280.0, 720.0]);
        assert_eq!(fit([1280.0, 720.0]), [1081.0, 608.0]);
        assert_eq!(fit([720.0, 1280.0]), [704.0, 396.0]);
        assert_eq!(fit([0.0, 0.0]), [1280.0, 720.0]);
    }
}
