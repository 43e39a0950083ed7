//! Thornwick, with its documents and assets built in.
#![windows_subsystem = "windows"]

use gamewright::sim::Files;
use include_dir::{Dir, include_dir};

static DOCUMENTS: Dir<'static> = include_dir!("$OUT_DIR/documents");

fn main() -> std::process::ExitCode {
    let assets = Files::embedded(&thornwick_assets::FILES);
    let files = Files::embedded(&DOCUMENTS).mount("../../assets/files", assets);
    gamewright::play(&files, &gamewright::player_kits())
}
