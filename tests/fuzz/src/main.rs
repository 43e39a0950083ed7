//! Fuzzes one of the readers, which `GW_FUZZ` names. Whatever is read must then be usable.
#![no_main]

mod assets;
mod medley;
mod mutate;
mod player;
mod readers;

use std::sync::LazyLock;

type Reader = fn(&[u8]);

const READERS: [(&str, Reader); 15] = [
    ("expressions", readers::expression),
    ("documents", readers::document),
    ("upgrades", readers::upgrade),
    ("yarn", readers::yarn),
    ("po", readers::po),
    ("saves", player::save),
    ("rows", player::rows),
    ("replays", player::replay),
    ("settings", player::settings),
    ("mappings", player::mappings),
    ("models", assets::model),
    ("levels", assets::level),
    ("tiled", assets::tiled),
    ("sheets", assets::sheet),
    ("sounds", assets::sound),
];

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("GW_FUZZ").unwrap_or_default();
    match READERS.iter().find(|(name, _)| *name == wanted) {
        Some(&(_, reader)) => reader,
        None => panic!("set GW_FUZZ to one of {:?}", READERS.map(|(name, _)| name)),
    }
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    let old = &buffer[..length];
    let changed = mutate::glb(old, seed).or_else(|| mutate::json(old, seed));
    match changed.or_else(|| mutate::xml(old, seed)).filter(|bytes| bytes.len() <= most) {
        Some(bytes) => {
            buffer[..bytes.len()].copy_from_slice(&bytes);
            bytes.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(buffer, length, most),
    }
});
