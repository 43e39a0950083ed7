//! Linux and macOS.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::process::{Command, Stdio};

/// Makes the terminal that started this program fit to print to. Call it first thing in `main`.
///
/// Given no Wayland desktop to look for, Mesa's list of GPUs has libwayland print "error:
/// XDG_RUNTIME_DIR is invalid or not set", though all is well. It is silent if `WAYLAND_SOCKET` is
/// empty, and a program cannot safely change its own environment. So there, this starts it again.
pub fn prepare_terminal() {
    use std::env;
    use std::os::unix::process::CommandExt;

    let is_path =
        |name| env::var_os(name).is_some_and(|it| it.as_encoded_bytes().starts_with(b"/"));
    let is_quiet = is_path("XDG_RUNTIME_DIR")
        || is_path("WAYLAND_DISPLAY")
        || env::var_os("WAYLAND_SOCKET").is_some();
    if is_quiet || !cfg!(target_os = "linux") {
        return;
    }
    let mut args = env::args_os();
    if let (Ok(program), Some(name)) = (env::current_exe(), args.next()) {
        // If this fails, the program still works, with the false alarm.
        _ = Command::new(program).arg0(name).args(args).env("WAYLAND_SOCKET", "").exec();
    }
}

/// Here every way of ending a program that can be heard is a signal.
pub(crate) fn on_session_end(_: fn()) {}

/// A desktop sends a program's standard error to /dev/null, or to the journal's socket.
pub(crate) fn is_unheard() -> bool {
    let about = io::stderr().as_fd().try_clone_to_owned().and_then(|it| File::from(it).metadata());
    let is_kept = about.is_ok_and(|it| it.is_file() || it.file_type().is_fifo());
    !is_kept && !io::stderr().is_terminal()
}

/// Uses the first of the desktop's own programs for it that is there. The box outlives the game.
pub(crate) fn message_box(title: &str, message: &str) {
    const ALERT: &str =
        "on run argv\ndisplay alert (item 2 of argv) message (item 3 of argv) as critical\nend run";
    let plain = &message.replace('<', "‹");
    let ways: [(_, &[_]); 4] = [
        // A first word of our own, so that no title is taken for a flag.
        ("osascript", &["-e", ALERT, "alert", title, message]),
        ("zenity", &["--error", "--no-markup", "--title", title, "--text", message]),
        ("kdialog", &["--title", title, "--error", plain]),
        ("xmessage", &["-center", "-title", title, message]),
    ];
    ways.into_iter().any(|(program, args)| {
        Command::new(program).args(args).stdin(Stdio::null()).stdout(Stdio::null()).spawn().is_ok()
    });
}
