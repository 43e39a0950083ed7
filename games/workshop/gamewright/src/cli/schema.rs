//! `gw schema`.

use gw_sim::Kits;

use super::args::GameFolder;
use super::failure::tell;
use super::{Result, fenced};

/// Where a game keeps its schemas. Documents point here, so it stays the same whatever their format.
const FOLDER: &str = "schemas/v1";

pub(super) fn schema(game: &GameFolder, kits: &Kits) -> Result {
    let (folder, files) = (game.folder()?, files(kits));
    for (path, text) in &files {
        fenced::write(game, &folder.join(path), text.as_bytes())?;
    }
    tell(format_args!("wrote {} schemas to {}", files.len(), folder.join(FOLDER).display()));
    Ok(())
}

/// The path within a game, and the text, of each kind's schema.
pub(super) fn files(kits: &Kits) -> Vec<(String, String)> {
    let file = |name: &str| format!("{FOLDER}/{}.schema.json", name.to_lowercase());
    let schemas = kits.schemas().into_iter();
    schemas.map(|(kind, schema)| (file(kind.name), format!("{schema:#}\n"))).collect()
}
