//! Keeps the builder's home folder, and so their user name, out of a pack.
//!
//! Rust puts the path of each source file into a program, for its panics, and no stable setting of
//! a package trims them. So they are blanked here, at the same length, which moves nothing.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use memchr::memmem;

/// A container may have one of these as its home. They name nobody, and a program opens files there.
const SYSTEM_FOLDERS: [&str; 8] = ["/", "/dev", "/etc", "/home", "/run", "/tmp", "/usr", "/var"];
const BLANK: u8 = b'~';

/// The homes of whoever built this program and whoever is running it, each with its last separator.
pub(super) struct Homes(BTreeSet<String>);

impl Homes {
    pub fn find() -> Self {
        let builders = [option_env!("HOME"), option_env!("USERPROFILE")].into_iter().flatten();
        let tools = [option_env!("CARGO_HOME"), option_env!("RUSTUP_HOME")].into_iter().flatten();
        let tools =
            tools.map(Path::new).filter(|it| it.ends_with(".cargo") || it.ends_with(".rustup"));
        let homes = builders.map(Path::new).chain(tools.filter_map(Path::parent));
        let homes = homes.map(PathBuf::from).chain(std::env::home_dir());
        let is_personal = |home: &PathBuf| {
            home.is_absolute() && !SYSTEM_FOLDERS.iter().any(|folder| home == Path::new(folder))
        };
        let spelt = |home: PathBuf| {
            format!("{}{MAIN_SEPARATOR}", home.to_string_lossy().trim_end_matches(MAIN_SEPARATOR))
        };
        Self(homes.filter(is_personal).map(spelt).collect())
    }

    pub fn blank_in_program(&self, program: &mut [u8]) {
        self.0.iter().for_each(|home| blank(program, "", home));
    }

    /// Art tools note where they exported to. A game reads no file by such a path.
    pub fn blank_in_file(&self, bytes: &mut [u8]) {
        // Other formats have checksums.
        if str::from_utf8(bytes).is_err() && !bytes.starts_with(b"glTF") {
            return;
        }
        for home in &self.0 {
            for spelling in [home.replace('\\', "/"), home.replace('\\', r"\\")] {
                ["\"", "file://"].into_iter().for_each(|before| blank(bytes, before, &spelling));
            }
        }
    }
}

/// Blanks all of `home` but its separators, wherever it follows `before`.
fn blank(bytes: &mut [u8], before: &str, home: &str) {
    let starts: Vec<_> = memmem::find_iter(bytes, &format!("{before}{home}")).collect();
    for start in starts {
        let found = bytes[start + before.len()..][..home.len()].iter_mut();
        found.filter(|byte| !b"/\\".contains(byte)).for_each(|byte| *byte = BLANK);
    }
}
