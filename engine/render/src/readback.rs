//! Copies a drawn texture into an image.

use image::RgbaImage;

use crate::{RenderError, gpu::Gpu};

const PIXEL_BYTES: u32 = 4;

pub(crate) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbaImage, RenderError> {
    let mut image = RgbaImage::new(texture.width(), texture.height());
    let row_bytes = texture.width() * PIXEL_BYTES;
    let padded_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let total_bytes = padded_bytes as usize * texture.height() as usize;
    let buffer = gpu.buffer("readback", total_bytes, wgpu::BufferUsages::MAP_READ);

    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_bytes), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);
    // A failure to map shows below, where the range is asked for.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait()?;

    let mapped =
        buffer.get_mapped_range(..).map_err(|cause| RenderError::Gpu(cause.to_string()))?;
    let rows = image.chunks_mut(row_bytes as usize);
    for (row, padded) in rows.zip(mapped.chunks(padded_bytes as usize)) {
        row.copy_from_slice(&padded[..row.len()]);
    }
    if texture.format() == wgpu::TextureFormat::Bgra8Unorm {
        image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
    }
    Ok(image)
}
