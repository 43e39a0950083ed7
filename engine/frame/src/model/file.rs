//! A glTF file's tables and buffers.
//!
//! The `gltf` crate's high-level readers and its validation panic on some damaged files, so only
//! its plain tables are used, and every index and range is checked where it is followed.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::{self, Index, root::Get, validation::Checked};
use percent_encoding::percent_decode_str;

use super::{ModelError, Result, at_most, damaged, tables::Root};

pub(super) const MAX_BUFFER_BYTES: usize = 256 << 20;
/// In its JSON, where each takes up to a hundred times its room in the file.
const MAX_OBJECTS: usize = 500_000;
const MAX_VALUES: usize = 4_000_000;

pub(super) type OutsideFile<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

pub(super) struct File<'a> {
    pub root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], outside_file: &mut OutsideFile) -> Result<Self> {
        at_most(MAX_BUFFER_BYTES, "bytes", bytes.len())?;
        let (text, mut inside) =
            if bytes.starts_with(b"glTF") { glb_chunks(bytes)? } else { (bytes, None) };
        let count = |sign: u8| text.iter().filter(|&&byte| byte == sign).count();
        at_most(MAX_OBJECTS, "objects in its JSON", count(b'{'))?;
        at_most(MAX_VALUES, "values in its JSON", count(b','))?;
        let root = Root::read(text)?;

        let lengths = root.buffers.iter().map(|buffer| size(buffer.byte_length));
        at_most(MAX_BUFFER_BYTES, "bytes", lengths.fold(0, usize::saturating_add))?;

        // The files may be longer than is said of them.
        let (mut buffers, mut total_bytes) = (Vec::new(), 0);
        for buffer in &root.buffers {
            let bytes: Cow<[u8]> = match &buffer.uri {
                Some(uri) => fetch(uri, outside_file)?.into(),
                // Any but the first is left for an extension to fill.
                None => inside.take().unwrap_or_default().into(),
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

/// The JSON of a `.glb`, and its buffer. Chunks of other kinds are passed over.
fn glb_chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_short = || damaged("it is shorter than its header says");
    let [_, version, length] = *bytes.as_chunks().0.first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(version);
    if version != 2 {
        return Err(ModelError::Version(format!("{version}.0")));
    }
    let mut rest = bytes.get(12..u32::from_le_bytes(length) as usize).ok_or_else(cut_short)?;
    let (mut json, mut buffer) = (None, None);
    while let Some(&[length, kind]) = rest.as_chunks().0.first_chunk() {
        let length = u32::from_le_bytes(length) as usize;
        let (chunk, after) = rest[8..].split_at_checked(length).ok_or_else(cut_short)?;
        match &kind {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => buffer = buffer.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let json = json.ok_or_else(|| damaged("it has no JSON"))?;
    // Some exporters pad it with zeros, as they do the buffer.
    Ok((json.split(|&byte| byte == 0).next().unwrap_or(json), buffer))
}

/// What follows the scheme of a URI that holds its own data.
pub(super) fn embedded(uri: &str) -> Option<&str> {
    uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data")).map(|it| it.1)
}

/// The bytes that a URI holds or names.
pub(super) fn fetch(uri: &str, outside_file: &mut OutsideFile) -> Result<Vec<u8>> {
    let Some((kind, data)) = embedded(uri).and_then(|rest| rest.split_once(',')) else {
        let path = percent_decode_str(uri).decode_utf8_lossy();
        let missing = |cause| ModelError::OutsideFile { path: path.to_string(), cause };
        return outside_file(&path).map_err(missing);
    };
    let data = Cow::from(percent_decode_str(data));
    if !kind.ends_with(";base64") {
        return Ok(data.into_owned());
    }
    let padding = data.iter().rev().take_while(|&&byte| byte == b'=').count();
    let decoded = STANDARD_NO_PAD.decode(&data[..data.len() - padding]);
    decoded.map_err(|cause| damaged(format!("its embedded data: {cause}")))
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
