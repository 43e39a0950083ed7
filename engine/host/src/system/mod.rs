//! What each system does in its own way. Every one offers the same names.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub(crate) use linux::KeepAwake;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Keeps the screen from blanking until it is dropped.
#[cfg(not(target_os = "linux"))]
pub(crate) struct KeepAwake {
    #[cfg(any(windows, target_os = "macos"))]
    _request: Option<keepawake::KeepAwake>,
}

#[cfg(not(target_os = "linux"))]
impl KeepAwake {
    pub fn new(_title: &str) -> Self {
        Self {
            #[cfg(any(windows, target_os = "macos"))]
            _request: keepawake::Builder::default().display(true).reason(_title).create().ok(),
        }
    }

    pub fn renew(&self) {}
}
