//! The tags that are put round an MP3 or a FLAC. Cover art may be megabytes long, and can pass for sound.

use std::io::{self, Read, Seek, SeekFrom};

const ID3V1_BYTES: u64 = 128;
const ID3V2_HEADER_BYTES: u64 = 10;
const APE_FOOTER_BYTES: u64 = 32;

/// What lies between the tags of `file`.
pub(super) fn without_tags<F: Read + Seek>(mut file: F) -> io::Result<io::Take<F>> {
    let (mut start, mut end) = (0, file.seek(SeekFrom::End(0))?);
    while let Some([b'I', b'D', b'3', _, _, _, size @ ..]) = bytes_at::<10>(&mut file, start) {
        let size = size.iter().fold(0, |size, byte| size << 7 | u64::from(byte & 0x7F));
        start += ID3V2_HEADER_BYTES + size;
    }
    if bytes_at(&mut file, end.saturating_sub(ID3V1_BYTES)) == Some(*b"TAG") {
        end = end.saturating_sub(ID3V1_BYTES);
    }
    let footer = end.saturating_sub(APE_FOOTER_BYTES);
    if bytes_at(&mut file, footer) == Some(*b"APETAGEX")
        && let Some(size) = bytes_at(&mut file, footer + 12).map(u32::from_le_bytes)
    {
        end = end.saturating_sub(size.into());
        // Its size leaves out its header, which it may not have.
        let header = end.saturating_sub(APE_FOOTER_BYTES);
        end = if bytes_at(&mut file, header) == Some(*b"APETAGEX") { header } else { end };
    }
    file.seek(SeekFrom::Start(start))?;
    Ok(file.take(end.saturating_sub(start)))
}

fn bytes_at<const N: usize>(file: &mut (impl Read + Seek), at: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}
