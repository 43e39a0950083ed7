//! The program that goes into a pack, and what can be told of it without running it.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::{Failure, Result};
use crate::player::this_program;

const HOW_TO_BUILD: &str =
    "`cargo install` and `cargo build` make it along with this program; `cargo run` does not";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum System {
    Linux,
    #[serde(rename = "macOS")]
    MacOs,
    Windows,
}

impl System {
    const HERE: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
            Self::Windows => "Windows",
        }
    }
}

pub(super) struct Player {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub system: System,
    /// As Rust names it. There is none in a program for several.
    processor: Option<&'static str>,
}

impl Player {
    /// The program that is named for this one and stands beside it, as `gw-player` is for `gw`.
    pub fn beside_this_program() -> Result<Self> {
        let path = named_for(&this_program()?, EXE_SUFFIX);
        if !path.is_file() {
            return Err(Failure::about(
                &path,
                format_args!("the player is missing. {HOW_TO_BUILD}"),
            ));
        }
        let bytes = fs::read(&path).map_err(|error| Failure::about(&path, error))?;
        Ok(Self { path, bytes, system: System::HERE, processor: Some(ARCH) })
    }

    /// A player that may have been built for another system.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.is_file() {
            return Err(Failure::about(path, "there is no such file"));
        }
        let bytes = fs::read(path).map_err(|error| Failure::about(path, error))?;
        let (system, processor) = built_for(&bytes)
            .ok_or_else(|| Failure::about(path, "it is no program for Windows, macOS or Linux"))?;
        let beside = named_for(path, if system == System::Windows { ".exe" } else { "" });
        if beside.is_file() {
            let cause = format_args!("it is not the player, but {} is", beside.display());
            return Err(Failure::about(path, cause));
        }
        let player = Self { path: path.into(), bytes, system, processor };
        // This is `PLAYER_VERSION`, in pieces, or it would be found in `gw` too.
        let version = env!("CARGO_PKG_VERSION");
        if !player.holds(&["of Gamewright", version, "for packs"].join(" ")) {
            let cause =
                format_args!("it is not the player of Gamewright {version}, which is gw-player");
            return Err(Failure::about(path, cause));
        }
        Ok(player)
    }

    pub fn holds(&self, text: &str) -> bool {
        memmem::find(&self.bytes, text.as_bytes()).is_some()
    }

    pub fn runs_here(&self) -> bool {
        self.system == System::HERE && self.processor == Some(ARCH)
    }

    pub fn is_mingw(&self) -> bool {
        self.system == System::Windows && self.holds("Mingw-w64 runtime")
    }

    pub fn needs_runtime_dll(&self) -> bool {
        self.system == System::Windows && !self.is_mingw() && self.holds("VCRUNTIME140.dll")
    }

    /// The target that Cargo built it for.
    pub fn target(&self) -> String {
        let rest = match self.system {
            System::Linux => "unknown-linux-gnu",
            System::MacOs => "apple-darwin",
            System::Windows if self.is_mingw() => "pc-windows-gnu",
            System::Windows => "pc-windows-msvc",
        };
        format!("{}-{rest}", self.processor.unwrap_or("x86_64"))
    }

    /// Has its copy at `program` load the packed game, which a player that is out of date may not.
    pub fn try_out(&self, program: &Path) -> Result {
        let tried = Command::new(program).arg("--check").output();
        let tried = tried.map_err(|error| {
            Failure::about(&self.path, format_args!("cannot start it: {error}"))
        })?;
        if tried.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&tried.stderr);
        let cause = format!("it cannot load the packed game. Is it up to date? {HOW_TO_BUILD}");
        Err(Failure::about(&self.path, format_args!("{cause}. It says:\n{}", said.trim_end())))
    }
}

/// Where the player of the program `tool` would be.
fn named_for(tool: &Path, suffix: &str) -> PathBuf {
    let name = tool.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(suffix).unwrap_or(&name);
    tool.with_file_name(format!("{stem}-player{suffix}"))
}

/// The system and the processor that a program's header names.
fn built_for(program: &[u8]) -> Option<(System, Option<&'static str>)> {
    let word = |at: usize| Some(u16::from_le_bytes(*program.get(at..)?.first_chunk()?));
    let named = |code, [x86_64, aarch64, i686]: [u16; 3]| {
        let names = [(x86_64, "x86_64"), (aarch64, "aarch64"), (i686, "i686")];
        names.into_iter().find(|it| it.0 == code).map(|it| it.1)
    };
    Some(match program.first_chunk()? {
        b"\x7FELF" => (System::Linux, named(word(18)?, [62, 183, 3])),
        [b'M', b'Z', ..] => {
            (System::Windows, named(word(usize::from(word(60)?) + 4)?, [0x8664, 0xAA64, 0x14C]))
        }
        b"\xCF\xFA\xED\xFE" => (System::MacOs, named(word(4)?, [7, 12, 0])),
        b"\xCA\xFE\xBA\xBE" => (System::MacOs, None),
        _ => return None,
    })
}
