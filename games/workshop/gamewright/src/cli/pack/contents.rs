//! Which of a game's files a pack holds, and under what names.

use gw_sim::{FileError, Files};
use serde_json::Value as Json;

use super::{Failure, PACKED_GAME, Result};

/// Where a pack keeps the asset folders that lie outside the game's.
pub(super) const ASSETS: &str = "assets";

const MANIFEST: &str = "game.json";

/// Gives `put` each file that a player needs, with its name in the pack.
pub(super) fn each(files: &Files, put: &mut impl FnMut(String, &[u8]) -> Result) -> Result {
    let unreadable = |error: &dyn std::fmt::Display| Failure::about(MANIFEST.as_ref(), error);
    let text = files.read(MANIFEST, u64::MAX).map_err(|error| unreadable(&error))?;
    let mut manifest: Json = gw_sim::decode_json(&text).map_err(|error| unreadable(&error))?;

    let mut own = files.list();
    own.retain(|file| file != MANIFEST && !is_for_authors(file));
    let own = copy(files, own, PACKED_GAME, put)?;

    if let Some(Json::Array(folders)) = manifest.get_mut("assets") {
        for (index, entry) in std::mem::take(folders).into_iter().enumerate() {
            let name = entry.as_str().unwrap_or_default();
            let within = format!("{}/", name.trim_start_matches("./").trim_end_matches('/'));
            if own.iter().any(|file| file.starts_with(&within)) {
                folders.push(entry);
            } else if let Some(folder) = files.asset_folder(name) {
                let place = format!("{ASSETS}/{}", index + 1);
                let mut names = folder.list();
                names.retain(|file| !is_for_authors(file));
                // An archive holds no empty folder, and a game may not name a missing one.
                if !copy(&folder, names, &place, put)?.is_empty() {
                    folders.push(format!("../{place}").into());
                }
            }
        }
    }
    put(format!("{PACKED_GAME}/{MANIFEST}"), format!("{manifest:#}\n").as_bytes())
}

fn is_for_authors(file: &str) -> bool {
    [".tour.json", ".schema.json", ".rs"].iter().any(|ending| file.ends_with(ending))
        || ["Cargo.toml", "Cargo.lock"].contains(&file)
}

/// Copies those of `names` that the game could read, and gives them back.
fn copy(
    from: &Files,
    names: Vec<String>,
    to: &str,
    put: &mut impl FnMut(String, &[u8]) -> Result,
) -> Result<Vec<String>> {
    let mut copied = Vec::new();
    for name in names {
        match from.read(&name, u64::MAX) {
            Ok(bytes) => put(format!("{to}/{name}"), &bytes).map(|()| copied.push(name))?,
            // It is a link, to a folder or to something that is not the game's to give away.
            Err(FileError::Missing | FileError::Outside) => {}
            Err(error) => return Err(Failure::about(name.as_ref(), error)),
        }
    }
    Ok(copied)
}
