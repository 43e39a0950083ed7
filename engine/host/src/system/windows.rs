//! Windows.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::thread;

use winmsg_executor::util::{Window, WindowType};
use winsafe::prelude::Handle;
use winsafe::{AttachConsole, HWND, PidParent, co};

/// Makes the terminal that started this program fit to print to. Call it first thing in `main`.
///
/// A game opens no console of its own, and for that Windows gives it none at all unless it asks.
pub fn prepare_terminal() {
    // To attach would undo a redirection.
    if io::stdout().as_raw_handle().is_null() && is_unheard() {
        _ = AttachConsole(PidParent::Parent);
    }
}

/// Calls `ask_to_end` when the console is closed or the player logs off.
///
/// Windows ends the process as soon as it has had an answer to either. So neither is answered, and
/// the game has the few seconds that Windows waits.
pub(crate) fn on_session_end(ask_to_end: fn()) {
    // Tokio's handler never returns. It is heard before ctrlc's, which does, by being set later.
    let mut closing = tokio::signal::windows::ctrl_close();
    _ = thread::Builder::new().spawn(move || {
        // Logging off is told only to windows, and winit passes it over. So a hidden one listens.
        let _window = Window::new(WindowType::TopLevel, (), move |_, message| {
            if message.msg == co::WM::ENDSESSION.raw() && message.wparam != 0 {
                ask_to_end();
                loop {
                    thread::park();
                }
            }
            None
        });
        winmsg_executor::block_on(async {
            if let Ok(closing) = &mut closing {
                closing.recv().await;
                ask_to_end();
            }
            std::future::pending::<()>().await;
        });
    });
}

pub(crate) fn is_unheard() -> bool {
    io::stderr().as_raw_handle().is_null()
}

pub(crate) fn message_box(title: &str, message: &str) {
    // On a new thread, since one whose event loop has quit has its box closed at once.
    thread::scope(|scope| {
        let style = co::MB::ICONERROR | co::MB::SETFOREGROUND;
        scope.spawn(move || _ = HWND::NULL.MessageBox(message, title, style));
    });
}
