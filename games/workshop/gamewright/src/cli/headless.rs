//! Keeps a false alarm out of the output of commands that draw with no window.
//!
//! To list the GPUs, Mesa's Vulkan layer asks libwayland for a display, wanted or not. Outside a
//! desktop session, as in CI, libwayland then prints "error: XDG_RUNTIME_DIR is invalid or not set",
//! though the picture is drawn. It is silent if `WAYLAND_DISPLAY` is a whole path.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Starts the program again with a Wayland display that does not exist, if it has none anyway.
///
/// A running program cannot safely change its own environment. Call this before any work is done.
pub(super) fn silence_wayland() {
    let is_path = |name| env::var_os(name).is_some_and(|value| Path::new(&value).is_absolute());
    if is_path("XDG_RUNTIME_DIR") || is_path("WAYLAND_DISPLAY") {
        return;
    }
    let mut args = env::args_os();
    if let (Ok(program), Some(name)) = (env::current_exe(), args.next()) {
        // If this fails, the command still works, with the false alarm.
        _ = Command::new(program).arg0(name).args(args).env("WAYLAND_DISPLAY", "/dev/null").exec();
    }
}
