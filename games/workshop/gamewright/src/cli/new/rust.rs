//! What `--rust` adds: a Cargo project, its kit, and the documents that use the kit.

#[path = "../../../templates/rust/src/kit.rs"]
mod kit;

use std::fmt;
use std::path::{Path, PathBuf};

use clap::Args;
use gw_sim::Kits;
use serde_json::json;

use super::{Contents, Failure, MANIFEST, Result, fill, naming, template};

const CARGO: &str = "Cargo.toml";

#[derive(Args)]
pub(super) struct SourceArgs {
    /// With --rust, the Gamewright repository to depend on
    #[arg(long, value_name = "URL", requires = "rust", conflicts_with = "path")]
    git: Option<String>,
    /// With --rust, the Gamewright checkout to depend on [default: the one that built this program]
    #[arg(long, value_name = "DIR", requires = "rust")]
    path: Option<PathBuf>,
}

/// Where Cargo finds Gamewright.
pub(super) enum Source {
    Git(String),
    Path(String),
}

impl SourceArgs {
    pub fn resolve(&self) -> Result<Source> {
        match (&self.git, &self.path) {
            (Some(url), _) => Ok(Source::Git(url.clone())),
            (None, Some(path)) => checkout_around(path).ok_or_else(|| {
                Failure::usage(format_args!(
                    "{}: this is no checkout of Gamewright",
                    path.display()
                ))
            }),
            (None, None) => checkout_around(env!("CARGO_MANIFEST_DIR").as_ref()).ok_or_else(|| {
                Failure::usage(
                    "this program was not built from a checkout that is still here, \
                     so say where Gamewright is: --git URL or --path DIR",
                )
            }),
        }
    }
}

/// This crate's folder, in the checkout that `path` is or is in.
fn checkout_around(path: &Path) -> Option<Source> {
    let path = Some(std::path::absolute(path).ok()?).filter(|path| path.is_dir())?;
    let mut folders = path.ancestors().map(|root| root.join("games/workshop/gamewright"));
    let folder = folders.find(|folder| folder.join(CARGO).is_file())?;
    Some(Source::Path(folder.to_str()?.into()))
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Git(place) | Self::Path(place)) = self;
        write!(f, "Gamewright at {place}")
    }
}

/// The kits that the project's program will have.
pub(super) fn kits() -> Kits {
    crate::kits().with::<kit::Pedometer>()
}

pub(super) fn add(files: &mut Contents, dir: &Path, name: &str, source: &Source) {
    // `cargo package` leaves out any folder that has a Cargo.toml.
    let bare = |file: String| file.strip_suffix(".in").unwrap_or(&file).to_owned();
    files.extend(template("rust").into_iter().map(|(file, bytes)| (bare(file), bytes)));
    if dir.join(".gitignore").symlink_metadata().is_err() {
        files.insert(".gitignore".into(), b"/target\n".into());
    }

    fill(files, CARGO, "PACKAGE", naming::package(name));
    // A JSON string is a TOML string too.
    let source = match source {
        Source::Git(url) => format!("git = {}", json!(url)),
        Source::Path(path) => format!("path = {}", json!(path)),
    };
    fill(files, CARGO, "SOURCE", source);

    let kit_and_block = "\"kit.pedometer\"],\n  \"pedometer\": { \"milestoneEvery\": 20 },";
    fill(files, MANIFEST, "\"kit.vfx\"],", format_args!("\"kit.vfx\", {kit_and_block}"));
}
