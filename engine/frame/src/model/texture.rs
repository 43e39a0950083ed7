//! A glTF file's pictures.

use std::{borrow::Cow, sync::Arc};

use gltf::json::{self, Index};
use image::ImageFormat;

use super::{
    ModelError, Result, damaged,
    file::{File, OutsideFile, embedded, fetch},
};
use crate::{
    Texture,
    assets::format::Format,
    picture::{Picture, PictureError},
};

/// A texture that is yet to be unpacked.
pub(super) struct Packed<'a> {
    /// What errors call it.
    name: String,
    pub picture: Picture<'a>,
}

impl<'a> Packed<'a> {
    pub fn open(
        file: &'a File,
        index: Index<json::Image>,
        outside_file: &mut OutsideFile,
    ) -> Result<Self> {
        let image = file.get("image", index)?;
        let bytes: Cow<[u8]> = match (image.buffer_view, &image.uri) {
            (Some(view), _) => file.view_bytes(view)?.into(),
            (None, Some(uri)) => fetch(uri, outside_file)?.into(),
            (None, None) => return Err(damaged(format!("image {index} has no data"))),
        };
        let path = image.uri.as_ref().filter(|uri| embedded(uri).is_none());
        let name =
            path.map_or_else(|| format!("image {index}"), |path| format!("the image {path:?}"));
        let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&bytes)
        else {
            let found = Format::of(path.map_or("", String::as_str), &bytes);
            let found = found.map_or(String::new(), |format| format!(" but {}", format.name));
            let what = format!("{name}, which is not a PNG or JPEG{found},");
            return Err(ModelError::Unsupported(what));
        };
        let picture = Picture::open(bytes, format, Texture::MAX_SIDE);
        Ok(Self { picture: picture.map_err(|error| refusal(&name, error))?, name })
    }

    pub fn unpack(&self) -> Result<Arc<Texture>> {
        self.picture.unpack().map(Texture::new).map_err(|error| refusal(&self.name, error))
    }
}

fn refusal(name: &str, error: PictureError) -> ModelError {
    match error {
        PictureError::TooLarge => ModelError::TooLarge {
            what: "pixels along a texture's side",
            limit: Texture::MAX_SIDE as usize,
        },
        PictureError::Damaged(cause) => damaged(format!("{name}: {cause}")),
    }
}
