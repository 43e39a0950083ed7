//! Letter case in file names, which some disks heed and others do not.

use std::collections::{BTreeMap, BTreeSet};

use crate::files::confine;

/// How the files and folders of a [`Files`](crate::Files) are spelt, so that a name means the same on every disk.
#[derive(Debug)]
pub struct Spellings {
    names: Vec<String>,
    by_lower_case: BTreeMap<String, BTreeSet<String>>,
}

impl Spellings {
    /// The spellings in a sorted list of files.
    pub fn of(names: Vec<String>) -> Self {
        let mut by_lower_case = BTreeMap::<_, BTreeSet<_>>::new();
        for file in &names {
            let folders = file.match_indices('/').map(|(slash, _)| &file[..slash]);
            for name in folders.chain([file.as_str()]) {
                by_lower_case.entry(name.to_lowercase()).or_default().insert(name.to_owned());
            }
        }
        Self { names, by_lower_case }
    }

    /// Every file's name, sorted.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether `name` leads to one of the [`names`](Self::names).
    pub fn has(&self, name: &str) -> bool {
        confine(name).is_ok_and(|name| self.names.binary_search(&name).is_ok())
    }

    /// The real name of what is called `name` only if letter case is ignored.
    pub fn correct(&self, name: &str) -> Option<&str> {
        let name = confine(name).ok()?;
        let real = self.by_lower_case.get(&name.to_lowercase())?;
        real.first().filter(|_| !real.contains(&name)).map(String::as_str)
    }

    /// Each pair of names that differ only in letter case.
    pub fn twins(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_lower_case.values().flat_map(|names| {
            let names = names.iter().map(String::as_str);
            names.clone().zip(names.skip(1))
        })
    }
}
