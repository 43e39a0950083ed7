//! Gives a Windows program the game's name and icon.

use std::error::Error;

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION,
    VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{Image, VersionInfo, VersionStringTable};

/// What Explorer asks for, at the usual scales.
pub(super) const ICON_SIDES: [u32; 6] = [256, 64, 48, 32, 24, 16];
/// Explorer shows no more, and the whole record must fit in 64 KB.
const MAX_TITLE_CHARS: usize = 256;

/// `program` with `title`, with an icon of the PNGs in `icons` if there are any, and with no console.
pub(super) fn brand(
    program: &[u8],
    title: &str,
    icons: &[(u32, Vec<u8>)],
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if !icons.is_empty() {
        resources.set_main_icon(ico(icons))?;
    }
    let title: String = title.chars().filter(|it| !it.is_control()).take(MAX_TITLE_CHARS).collect();
    let names = [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME].map(|key| (key.into(), title.clone()));
    resources.set_version_info(&VersionInfo {
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: names.into_iter().collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
        ..VersionInfo::default()
    })?;
    image.set_resource_directory(resources)?;
    // The player of a game with its own Rust may not say so itself.
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().into())
}

/// An .ico file: a header, an entry for each picture, and then the pictures.
fn ico(icons: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0, 0, 1, 0, icons.len() as u8, 0];
    let mut offset = file.len() + 16 * icons.len();
    for (side, png) in icons {
        // A side of 256 is written as 0. It has one plane, of 32 bits.
        file.extend([*side as u8, *side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([png.len(), offset].into_iter().flat_map(|it| (it as u32).to_le_bytes()));
        offset += png.len();
    }
    file.extend(icons.iter().flat_map(|(_, png)| png));
    file
}
