//! A glTF file's tables and buffers.
//!
//! The `gltf` crate's high-level readers and its validation panic on some damaged files, so only
//! its plain tables are used, and every index and range is checked where it is followed.

use std::borrow::Cow;

use base64::Engine;
use gltf::json::{self, Index, Root, root::Get, validation::Checked};

use super::{ModelError, Result, at_most, damaged};

pub(super) const MAX_BUFFER_BYTES: usize = 256 << 20;
/// In its JSON, where each takes up to a hundred times its room in the file.
const MAX_OBJECTS: usize = 500_000;
const MAX_VALUES: usize = 4_000_000;
const GLB_HEADER_BYTES: u32 = 12;
pub(super) const KNOWN_EXTENSIONS: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",
];

pub(super) type OutsideFile<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

pub(super) struct File<'a> {
    pub root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], outside_file: &mut OutsideFile) -> Result<Self> {
        at_most(MAX_BUFFER_BYTES, "bytes", bytes.len())?;
        let (text, mut inside) = match *bytes {
            [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] => {
                if u32::from_le_bytes([a, b, c, d]) < GLB_HEADER_BYTES {
                    return Err(damaged("its header gives an impossible length"));
                }
                let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
                (glb.json, glb.bin)
            }
            _ => (bytes.into(), None),
        };
        let count = |sign: u8| text.iter().filter(|&&byte| byte == sign).count();
        at_most(MAX_OBJECTS, "objects in its JSON", count(b'{'))?;
        at_most(MAX_VALUES, "values in its JSON", count(b','))?;
        let root: Root = crate::json::read(&text).map_err(damaged)?;
        let mut required = root.extensions_required.iter();
        if let Some(name) = required.find(|name| !KNOWN_EXTENSIONS.contains(&name.as_str())) {
            return Err(ModelError::Unsupported(format!("the extension {name}, which it needs,")));
        }

        let lengths = root.buffers.iter().map(|buffer| size(buffer.byte_length));
        at_most(MAX_BUFFER_BYTES, "bytes", lengths.fold(0, usize::saturating_add))?;

        // The files may be longer than is said of them.
        let (mut buffers, mut total_bytes) = (Vec::new(), 0);
        for buffer in &root.buffers {
            let bytes = match &buffer.uri {
                Some(uri) => fetch(uri, outside_file)?.into(),
                None => inside.take().ok_or_else(|| damaged("a buffer has no data"))?,
            };
            total_bytes += bytes.len();
            at_most(MAX_BUFFER_BYTES, "bytes", total_bytes)?;
            buffers.push(bytes);
        }
        Ok(Self { root, buffers })
    }

    /// Follows an index into the table of `what`.
    pub fn get<T>(&self, what: &str, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| damaged(format!("there is no {what} {index}")))
    }

    pub fn view_bytes(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = self.get("buffer view", index)?;
        let start = view.byte_offset.map_or(0, size);
        let buffer = self.buffers.get(view.buffer.value());
        buffer
            .and_then(|buffer| buffer.get(start..)?.get(..size(view.byte_length)))
            .ok_or_else(|| damaged(format!("buffer view {index} lies outside its buffer")))
    }
}

/// The bytes that a URI holds or names.
pub(super) fn fetch(uri: &str, outside_file: &mut OutsideFile) -> Result<Vec<u8>> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let decoded = base64::engine::general_purpose::STANDARD.decode(data);
        return decoded.map_err(|cause| damaged(format!("its embedded data: {cause}")));
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    outside_file(&path).map_err(|cause| ModelError::OutsideFile { path: path.into(), cause })
}

/// A size from the file; one too large for this machine fails the range check that follows.
pub(super) fn size(size: json::validation::USize64) -> usize {
    usize::try_from(size.0).unwrap_or(usize::MAX)
}

pub(super) fn known<T: Copy>(what: &str, value: Checked<T>) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(damaged(format!("it has an unknown {what}"))),
    }
}
