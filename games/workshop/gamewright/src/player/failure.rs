//! How a command ends badly.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

pub(crate) use gw_host::tell;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A fault in the game, a save or the machine.
    #[error("{0}")]
    Fault(String),
    /// Wrong usage.
    #[error("{0}")]
    Usage(String),
}

impl Failure {
    pub fn about(file: &Path, cause: impl Display) -> Self {
        Self::Fault(format!("{}: {cause}", file.display()))
    }

    pub fn unwritten(file: &Path, cause: impl Display) -> Self {
        Self::about(file, format_args!("cannot write it: {cause}"))
    }

    pub fn fault(cause: impl Display) -> Self {
        Self::Fault(cause.to_string())
    }

    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    /// Tells of it, for a command that goes on.
    #[cfg(feature = "tools")]
    pub fn warn(self) {
        tell(format_args!("warning: {self}"));
    }

    pub fn printing(error: io::Error) -> Self {
        Self::Fault(format!("cannot print: {error}"))
    }
}

pub(crate) fn exit(result: super::Result) -> ExitCode {
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Fault(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    tell(format_args!("error: {message}"));
    ExitCode::from(status)
}
