//! Ctrl-C, and the system's other ways of asking a program to end.

use std::sync::atomic::{AtomicBool, Ordering};

/// The shell's status for a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// A signal is sent to the whole process, so this is the process's too.
static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// From now on the first asking only [is noted](is_asked_to_end). The second ends the process, in
/// case the game is stuck.
pub(crate) fn listen() {
    // This fails in a program that listens already, whose own answer then stands.
    let _ = ctrlc::set_handler(|| {
        if IS_ASKED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    crate::system::on_session_end(|| IS_ASKED.store(true, Ordering::Relaxed));
}

pub(crate) fn is_asked_to_end() -> bool {
    IS_ASKED.load(Ordering::Relaxed)
}
