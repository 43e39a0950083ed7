//! `gw schema`.

use gw_sim::{Kits, Source};
use serde_json::Value as Json;

use super::args::GameFolder;
use super::failure::tell;
use super::fenced::Fenced;
use super::{FileKind, Result};

/// Where a game keeps its schemas. Documents point here, so it stays the same whatever their format.
const FOLDER: &str = "schemas/v1";

const SCHEMA: FileKind = FileKind::json("schema", |bytes| {
    let is_schema = |address: &str| {
        address.starts_with("https://json-schema.org/")
            || address.starts_with("http://json-schema.org/")
    };
    gw_sim::decode_json(bytes)
        .is_ok_and(|json: Json| json["$schema"].as_str().is_some_and(is_schema))
});

pub(super) fn schema(game: &GameFolder, kits: &Kits) -> Result {
    let (folder, files) = (game.folder()?, files(kits));
    let sources = [Source::of(&game.files()?)];
    let fenced = Fenced::named(&sources, &folder);
    for (path, text) in &files {
        fenced.write(path, SCHEMA, text.as_bytes())?;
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
