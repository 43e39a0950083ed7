//! PNG and JPEG files, whose size is known before they are unpacked.

use std::{borrow::Cow, io::Cursor};

use glam::UVec2;
use image::{ImageError, ImageFormat, ImageReader, RgbaImage};

pub(crate) enum PictureError {
    TooLarge,
    Damaged(ImageError),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        if let ImageError::Limits(_) = error { Self::TooLarge } else { Self::Damaged(error) }
    }
}

/// A file of which only the header has been read.
pub(crate) struct Picture<'a> {
    bytes: Cow<'a, [u8]>,
    format: ImageFormat,
    pub size: UVec2,
}

impl<'a> Picture<'a> {
    pub fn open(
        bytes: Cow<'a, [u8]>,
        format: ImageFormat,
        longest_side: u32,
    ) -> Result<Self, PictureError> {
        let reader = ImageReader::with_format(Cursor::new(&*bytes), format);
        let size = UVec2::from(reader.into_dimensions()?);
        if size.max_element() > longest_side {
            return Err(PictureError::TooLarge);
        }
        Ok(Self { bytes, format, size })
    }

    pub fn texels(&self) -> usize {
        self.size.element_product() as usize
    }

    pub fn unpacked_bytes(&self) -> usize {
        self.texels() * size_of::<image::Rgba<u8>>()
    }

    pub fn unpack(&self) -> Result<RgbaImage, PictureError> {
        let reader = ImageReader::with_format(Cursor::new(&*self.bytes), self.format);
        Ok(reader.decode()?.into_rgba8())
    }
}
