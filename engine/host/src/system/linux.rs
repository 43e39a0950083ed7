//! Keeping the screen on, which each Linux desktop is asked for in its own way.

use std::process::{Child, Command, Stdio};

use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

/// Each keeps the desktop from going idle for as long as its command runs. The first is GNOME's;
/// KDE and swayidle heed the second.
const INHIBITORS: [(&str, [&str; 3]); 2] = [
    ("gnome-session-inhibit", ["--inhibit", "idle", "--app-id"]),
    ("systemd-inhibit", ["--what=idle", "--why=Playing", "--who"]),
];

/// Keeps the screen from blanking until it is dropped, if it is [renewed](Self::renew) now and then.
pub(crate) struct KeepAwake {
    x11: Option<RustConnection>,
    inhibitors: Vec<Child>,
}

impl KeepAwake {
    pub fn new(title: &str) -> Self {
        let start = |(program, flags)| {
            // `cat` ends when its input is closed, so even a game that is killed leaves none behind.
            let mut command = Command::new(program);
            command.args(flags).args([title, "cat"]).stdin(Stdio::piped());
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        let inhibitors = INHIBITORS.into_iter().filter_map(start).collect();
        Self { x11: x11rb::connect(None).ok().map(|(connection, _)| connection), inhibitors }
    }

    pub fn renew(&self) {
        if let Some(x11) = &self.x11 {
            _ = x11.force_screen_saver(ScreenSaver::RESET).map(|request| request.check());
        }
    }
}

impl Drop for KeepAwake {
    fn drop(&mut self) {
        for inhibitor in &mut self.inhibitors {
            _ = (inhibitor.kill(), inhibitor.wait());
        }
    }
}
