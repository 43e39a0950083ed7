//! Each document lies where its kind belongs, under a name that every disk tells from the others.

use std::collections::BTreeSet;

use gw_content::{Loc, Mend, Problem};

use super::sift::is_in;
use crate::{Compiler, DocumentKind};

/// File names in lower case.
pub(super) struct Filing {
    /// Those of the documents that are where they belong.
    filed: BTreeSet<String>,
    /// Those that no document may be moved to.
    taken: BTreeSet<String>,
}

impl Filing {
    pub fn among(files: &[String]) -> Self {
        Self { filed: BTreeSet::new(), taken: files.iter().map(|it| it.to_lowercase()).collect() }
    }

    /// Checks the file of the document `id`, whose `kind` is written at `at`.
    pub fn check(&mut self, cx: &mut Compiler, at: Loc, kind: DocumentKind, id: &str) {
        let DocumentKind { name, folder, suffix, .. } = kind;
        let file = cx.documents.destination_of(at).to_owned();
        self.taken.insert(file.to_lowercase());
        let (problem, otherwise) = if !is_in(&file, &kind) || !file.ends_with(suffix) {
            let message = format!("a {name} belongs in {folder}/*{suffix}");
            (
                Problem::error("document.misplaced", message),
                ", or end its name with .bak to retire it",
            )
        } else if !self.filed.insert(file.to_lowercase()) {
            let message = "another document's file has this name but for letter case";
            (Problem::error("file.case", message), ": on Windows and macOS they are the same")
        } else {
            return;
        };
        let to = self.claim(kind, id, &file);
        let problem = problem.fix(format!("move it to {to}{otherwise}"));
        cx.report(at, problem.mended_by(Mend::tidy(format!("move it to {to}")).move_file(at, to)));
    }

    /// A free name for the document `id`, which is now in `file`.
    fn claim(&mut self, kind: DocumentKind, id: &str, file: &str) -> String {
        const MAX_STEM_CHARS: usize = 48;
        let DocumentKind { prefix, folder, suffix, .. } = kind;
        let letters = id.strip_prefix(prefix).unwrap_or(id).chars().take(MAX_STEM_CHARS);
        let stem: String =
            letters.map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' }).collect();
        let plain = format!("{folder}/{stem}{suffix}");
        // Putting its letter case right takes no other file's name.
        if plain.to_lowercase() == file.to_lowercase() && self.filed.insert(file.to_lowercase()) {
            return plain;
        }
        // Counting on from a number that is likely free keeps a folder of namesakes quick to check.
        let numbered =
            (self.taken.len()..).map(|number| format!("{folder}/{stem}-{number}{suffix}"));
        let mut names = [plain, format!("{folder}/{stem}-2{suffix}")].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default()
    }
}
