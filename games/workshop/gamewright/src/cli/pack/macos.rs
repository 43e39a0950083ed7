//! What makes a folder a macOS app.

use std::io;
use std::path::Path;
use std::process::Command;

use gw_sim::Game;

pub(super) const ICON_SIDES: [u32; 4] = [512, 256, 128, 32];
/// What an .icns file calls a PNG of each of those sizes.
const ICON_KINDS: [&[u8; 4]; 4] = [b"ic09", b"ic08", b"ic07", b"ic11"];

/// The files that describe the app of `game`, by their names within `Contents`.
pub(super) fn files(
    game: &Game,
    program: &str,
    icons: &[(u32, Vec<u8>)],
) -> Vec<(&'static str, Vec<u8>)> {
    let id = game.id().replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
    let mut entries = vec![
        ("CFBundleDisplayName", game.title()),
        ("CFBundleExecutable", program),
        ("CFBundleIdentifier", &id),
        ("CFBundleName", game.title()),
        ("CFBundlePackageType", "APPL"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let mut files = Vec::new();
    if !icons.is_empty() {
        entries.push(("CFBundleIconFile", "icon.icns"));
        let pictures = ICON_KINDS.iter().zip(icons).flat_map(|(kind, (_, png))| chunk(kind, png));
        files.push(("Resources/icon.icns", chunk(b"icns", &pictures.collect::<Vec<_>>())));
    }
    files.push(("Info.plist", property_list(&entries).into_bytes()));
    files
}

fn chunk(kind: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [kind, &(content.len() as u32 + 8).to_be_bytes(), content].concat()
}

fn property_list(entries: &[(&str, &str)]) -> String {
    let line = |(key, value): &(&str, &str)| {
        let text = value.replace(char::is_control, " ");
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!("  <key>{key}</key><string>{text}</string>\n")
    };
    let lines: String = entries.iter().map(line).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{lines}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n"
    )
}

/// Signs `app` with no identity, since macOS starts no program that has changed since it was signed.
pub(super) fn sign(app: &Path) -> io::Result<()> {
    let signed = Command::new("codesign").args(["--force", "--sign", "-"]).arg(app).output()?;
    match signed.status.success() {
        true => Ok(()),
        false => Err(io::Error::other(String::from_utf8_lossy(&signed.stderr))),
    }
}
