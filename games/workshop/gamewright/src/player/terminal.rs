//! The way out to a terminal or a pipe. All that a command prints goes through here.

use std::io::{self, ErrorKind, IsTerminal, Stdout, Write};

use gw_sim::{Finding, printable};

/// Output on which an author's text is [only text](printable), and whose reader may leave at any time.
///
/// What is printed after that is dropped, with no error. So the command still writes its files, and
/// its exit status is what it would have been.
pub(crate) struct Printer<W> {
    /// `None` once the reader has had enough, as `head` does.
    out: Option<W>,
}

/// Standard output, a line at a time.
pub(crate) fn stdout() -> Printer<Stdout> {
    Printer::new(io::stdout())
}

impl<W: Write> Printer<W> {
    pub fn new(out: W) -> Self {
        Self { out: Some(out) }
    }

    #[cfg(feature = "tools")]
    pub fn is_read(&self) -> bool {
        self.out.is_some()
    }

    /// Prints `finding` and an empty line, in colour if that will be seen.
    pub fn finding(&mut self, finding: &Finding) -> io::Result<()>
    where
        W: IsTerminal,
    {
        self.attempt(|out| {
            let colour = out.is_terminal() && std::env::var_os("NO_COLOR").is_none();
            writeln!(out, "{}\n", finding.render(colour))
        })
    }

    fn attempt(&mut self, print: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match self.out.as_mut().map_or(Ok(()), print) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.out = None,
            printed => return printed,
        }
        Ok(())
    }
}

impl<W: Write> Write for Printer<W> {
    /// Formatting, JSON's too, hands over whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        self.attempt(|out| out.write_all(printable(&text).as_bytes())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}
