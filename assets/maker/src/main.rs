//! Writes every model, sound and sprite of Thornwick as ordinary files.
//!
//! The output depends on this program alone, so a second run changes nothing.
//! `maker` writes everything; `maker models`, `maker sounds` or `maker sprites` writes one part.

mod models;
mod sounds;
mod sprites;

use std::error::Error;
use std::path::Path;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

type WriteAll = fn(&Path) -> Result;

fn main() -> Result {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("../files");
    let parts: [(&str, WriteAll); 3] = [
        ("models", models::write_all),
        ("sounds", sounds::write_all),
        ("sprites", sprites::write_all),
    ];
    let wanted = std::env::args().nth(1);
    if wanted.as_ref().is_some_and(|wanted| parts.iter().all(|(name, _)| name != wanted)) {
        return Err("usage: maker [models | sounds | sprites]".into());
    }
    for (name, write_all) in parts {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            let folder = files.join(name);
            std::fs::create_dir_all(&folder)?;
            write_all(&folder)?;
        }
    }
    Ok(())
}
