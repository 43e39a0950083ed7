//! Names that every system can unpack. Windows is the strictest.

use std::collections::{BTreeMap, BTreeSet};

use super::{Failure, Result};

/// Whether Windows takes `name` for a device, as it does whatever follows a dot.
pub(super) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it))
}

fn fault(name: &str) -> Option<String> {
    if let Some(sign) = name.chars().find(|&it| it < ' ' || r#"<>:"\|?*"#.contains(it)) {
        Some(format!("it has the character {sign:?}"))
    } else if name.ends_with(['.', ' ']) {
        Some("it ends with a dot or a space".into())
    } else {
        is_device(name).then(|| "that is the name of a device".into())
    }
}

/// Fails, naming them all, if Windows would refuse any of `files` or of their folders.
///
/// They cannot be renamed here, since documents, maps and models name one another.
pub(super) fn check<'a>(files: impl Iterator<Item = &'a str>) -> Result {
    let (mut faults, mut spellings) = (BTreeSet::new(), BTreeMap::new());
    for file in files {
        for end in file.match_indices('/').map(|(slash, _)| slash).chain([file.len()]) {
            let path = &file[..end];
            let cause = fault(path.rsplit('/').next().unwrap_or(path));
            faults.extend(cause.map(|cause| format!("\n  {path}: {cause}")));
        }
        if let Some(twin) = spellings.insert(file.to_lowercase(), file) {
            faults.insert(format!("\n  {file}: but for letter case, it is {twin}"));
        }
    }
    if faults.is_empty() {
        return Ok(());
    }
    let list = String::from_iter(faults);
    Err(Failure::fault(format_args!("Windows could not unpack these, so rename them:{list}")))
}
