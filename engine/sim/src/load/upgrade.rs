//! The one door for documents of an older format. Nothing behind it knows of versions.
//!
//! An older game is compiled as it stands, mended, and compiled again. The mends come from the
//! upgrades that kits register, for what now has another meaning, and then from the errors that
//! are new in this format. They change the text, so what is read is just what `gw fix` writes.

use std::sync::Arc;

use gw_content::{Change, Documents, Files, Finding, Loc, Located, Mend, MendedFile, Problem};

use super::compile;
use crate::document::DocumentType;
use crate::text::Texts;
use crate::{Compiler, Game, HasBlocks, Kits, Registry};

/// The version of the documents' format that this release is written for.
pub const FORMAT: u32 = 2;

/// A mend that clashes with another waits for the next round. A few settle any real game.
const MAX_ROUNDS: usize = 16;

/// What `game.json` says of its format.
#[derive(Default)]
pub(super) struct Format {
    pub manifest: Option<Loc>,
    pub is_present: bool,
}

struct Upgrade {
    of: &'static str,
    mends: fn(&mut Compiler, Loc) -> Vec<Mend>,
}

impl Registry {
    /// Says how a `D` of format 1 becomes one of format 2.
    ///
    /// `mends` is given the root of each such document, once, when the whole game has been
    /// compiled as it stands. Something that is simply an error now needs no upgrade: report it
    /// with [`Problem::mended_by`].
    pub fn upgrade<D: HasBlocks>(&mut self, mends: fn(&mut Compiler, Loc) -> Vec<Mend>) {
        self.add(Upgrade { of: D::KIND_NAME, mends });
    }
}

impl Compiler {
    pub(super) fn set_format(&mut self, written: Option<Located<u32>>) {
        let Some(Located { at, value }) = written else { return };
        self.format.is_present = value >= FORMAT;
        if value > FORMAT {
            let message =
                format!("this game is in format {value}, and this release reads up to {FORMAT}");
            self.report(at, Problem::error("format.newer", message).fix("use a newer release"));
        }
    }

    fn registered_mends(&mut self) -> Vec<Mend> {
        let (registry, mut mends) = (Arc::clone(&self.game.registry), Vec::new());
        let title = self.format.manifest.and_then(|root| self.text(self.field(root, "title")?));
        mends.extend(title.and_then(|title| self.double_braces(&title)));
        let kinds = registry.all::<DocumentType>();
        let mut found = self.found.clone();
        found.retain(|(_, document)| !self.is_imported(document.root));
        let found = found.into_iter().map(|(kind, it)| (kinds[kind].name, it));
        for (kind, document) in found.chain(self.manifest.clone().map(|it| (Game::KIND_NAME, it))) {
            for upgrade in registry.all::<Upgrade>().iter().filter(|it| it.item.of == kind) {
                self.begin(&document);
                mends.extend((upgrade.item.mends)(self, document.root));
            }
        }
        mends
    }
}

/// An older game on its way to the present format.
struct Upgrading<'a> {
    files: &'a Files,
    kits: &'a Kits,
    cx: Compiler,
    changes: Vec<Change>,
}

impl<'a> Upgrading<'a> {
    /// The game with its kits' upgrades made.
    fn begin(files: &'a Files, kits: &'a Kits, mut cx: Compiler) -> Self {
        let mends = cx.registered_mends();
        let mut game = Self { files, kits, cx, changes: Vec::new() };
        game.make(&mends);
        // Which brackets are within values is known only once the braces are settled.
        let mends = game.cx.notes::<Texts>().escaped();
        game.make(&mends);
        game
    }

    /// Makes `mends` and compiles the result. Says whether anything changed.
    fn make(&mut self, mends: &[Mend]) -> bool {
        let changes = self.cx.documents.mend(mends);
        if changes.is_empty() {
            return false;
        }
        self.changes.extend(changes);
        let documents = std::mem::take(&mut self.cx.documents).again();
        // Assets are large, so the last reading is dropped before the next is made.
        self.cx = Compiler::new(self.files.clone(), Documents::default());
        self.cx = compile(self.files, self.kits, documents);
        true
    }

    /// Makes each change that is offered, until there are none.
    fn take_offers(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let offers = self.cx.documents.offers().to_vec();
            if !self.make(&offers) {
                return;
            }
        }
    }

    /// Makes each `wanted` mend that an error offers, until there are none.
    fn mend_errors(&mut self, wanted: fn(&Mend) -> bool) {
        for _ in 0..MAX_ROUNDS {
            let mut mends = self.cx.documents.mends().to_vec();
            mends.retain(wanted);
            if !self.make(&mends) {
                return;
            }
        }
    }
}

/// Compiles the game in `files`, whatever its format.
pub(super) fn read(files: &Files, kits: &Kits) -> Compiler {
    let cx = compile(files, kits, Documents::default());
    if cx.format.is_present {
        return cx;
    }
    let mut game = Upgrading::begin(files, kits, cx);
    // These leave no trace in the next reading, and their author should hear of them.
    let mut told = game.cx.documents.findings().to_vec();
    told.retain(Finding::is_mended_as_read);
    game.mend_errors(Mend::changes_play);
    if !game.cx.documents.mends().iter().any(Mend::changes_play) {
        game.cx.documents.recall(told);
    }
    game.cx.documents.excuse_mendable();
    game.cx
}

/// What brings a game's files to the present format, and mends what has one sure fix.
#[derive(Default)]
#[non_exhaustive]
pub struct Upgraded {
    /// Each file that changes.
    pub files: Vec<MendedFile>,
    /// What changes in them, by file and line.
    pub changes: Vec<Change>,
    /// The findings that are left, if any of them is an error.
    pub left: Vec<Finding>,
}

/// Upgrades the game in `files`, and writes nothing.
///
/// # Errors
/// Its findings, if it is in an older format and would have errors even so.
pub fn upgrade(files: &Files, kits: &Kits) -> Result<Upgraded, Vec<Finding>> {
    let cx = compile(files, kits, Documents::default());
    let mut game = if cx.format.is_present {
        Upgrading { files, kits, cx, changes: Vec::new() }
    } else {
        let mut game = Upgrading::begin(files, kits, cx);
        game.mend_errors(|_| true);
        game
    };
    game.take_offers();
    let Format { manifest: Some(root), is_present } = game.cx.format else {
        return Err(game.cx.documents.into_findings());
    };
    if !is_present {
        let stamp = Mend::tidy(format!("set \"format\" to {FORMAT}"));
        game.make(&[match game.cx.field(root, "format") {
            Some(written) => stamp.replace(written, FORMAT),
            None => stamp.add_field(root, "format", FORMAT),
        }]);
    }
    let (files, has_errors) = (game.cx.documents.mended_files(), game.cx.documents.has_errors());
    let left = if has_errors { game.cx.documents.into_findings() } else { Vec::new() };
    if has_errors && (!is_present || files.is_empty()) {
        return Err(left);
    }
    game.changes.sort();
    Ok(Upgraded { files, changes: game.changes, left })
}
