//! Finds the texts of one crate's licences.

use gw_sim::Files;

use super::{GAMEWRIGHT, Package};

/// Licences whose texts name no holder.
const STANDARD: [(&str, &str); 2] = [
    ("Apache-2.0", include_str!("../../../../LICENSE-APACHE")),
    ("BSL-1.0", include_str!("../../../../licences/BSL-1.0.txt")),
];
const NAMES: [&str; 6] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE", "OFL"];
/// Nothing in these is linked.
const UNUSED_FOLDERS: [&str; 3] = ["BENCHES/", "EXAMPLES/", "TESTS/"];
const MAX_BYTES: u64 = 1 << 20;

/// sctk-adwaita holds this font, for title bars on Wayland, and comes without its licence.
const CANTARELL: &str = "The font Cantarell\n\
    Copyright (c) 2009-2011, Understanding Limited (dave@understandinglimited.com),\n\
    Copyright (c) 2010-2011, Jakub Steiner (jimmac@gmail.com).";

/// Its own, and those of what it bundles.
pub(super) fn of(package: &Package) -> Vec<String> {
    let files = Files::folder(package.manifest_path.with_file_name(""));
    let mut names: Vec<_> = files.list().into_iter().filter(|name| is_licence(name)).collect();
    names.extend(package.license_file.clone());

    // Where there is a choice, MIT is taken, being the shortest, and the GPL is not.
    let terms = package.license.as_deref().unwrap_or_default();
    let offers = |licence| {
        !terms.contains(" AND ") && terms.split([' ', '/', '(', ')']).any(|it| it == licence)
    };
    let is_own = |name: &String, part| !name.contains('/') && name.to_uppercase().contains(part);
    if offers("MIT") && names.iter().any(|name| is_own(name, "MIT")) {
        names.retain(|name| !is_own(name, "APACHE"));
    }
    if offers("MIT") || offers("Apache-2.0") {
        names.retain(|name| !is_own(name, "GPL"));
    }
    let read = names.iter().filter_map(|name| files.read(name, MAX_BYTES).ok());
    let mut texts: Vec<String> = read.map(|bytes| String::from_utf8_lossy(&bytes).into()).collect();

    // Many crates leave their licence behind in their repository.
    if !names.iter().any(|name| is_own(name, "")) {
        let authors = match package.authors.join(", ") {
            nobody if nobody.is_empty() => format!("The {} authors", package.name),
            authors => authors,
        };
        let mit = offers("MIT").then(|| held_by(&format!("Copyright (c) {authors}"), GAMEWRIGHT));
        let other = STANDARD.iter().find(|(name, _)| offers(name));
        texts.extend(mit.or(other.map(|&(_, text)| text.into())));
    }
    if package.name == "sctk-adwaita" {
        texts.push(held_by(CANTARELL, gw_frame::FONT_LICENCE));
    }
    texts.iter().map(|text| tidied(text)).collect()
}

fn is_licence(path: &str) -> bool {
    let path = path.to_uppercase();
    let is_named_so = NAMES.iter().any(|name| path.contains(name))
        || path.starts_with("FONTS/") && path.ends_with(".TXT");
    is_named_so && !path.ends_with(".RS") && !UNUSED_FOLDERS.iter().any(|it| path.starts_with(it))
}

/// `licence` with `copyright` in place of its first line.
fn held_by(copyright: &str, licence: &str) -> String {
    format!("{copyright}\n{}", licence.split_once('\n').map_or(licence, |(_, rest)| rest))
}

fn tidied(text: &str) -> String {
    text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n').into()
}
