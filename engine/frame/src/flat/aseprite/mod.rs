//! Aseprite's own files, and the JSON that it and other packers export beside a sheet.

mod chunks;
mod export;
mod file;
mod json;
mod layers;
mod mix;
mod paint;
mod timeline;
mod titles;

pub(super) use export::Export;
pub(super) use file::{AsepriteFile, is_aseprite};
