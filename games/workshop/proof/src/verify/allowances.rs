//! The Game's `verify` block: what an author lets a skip change.

use gw_sim::{Block, Compile, Compiler, Game, Located, Name, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) struct Allowances(Vec<Name>);

/// What `gw verify` lets pass.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AllowancesSource {
    /// Paths that may differ between a cutscene watched and skipped, each with all that is under
    /// it: `var.clock`, `entities.goat`, `runs.tl.round`.
    may_differ: Vec<Located<Name>>,
}

impl Compile for Allowances {
    type Source = AllowancesSource;

    fn compile(source: Located<AllowancesSource>, cx: &mut Compiler) -> Option<Self> {
        let known = super::paths::Known::in_game(cx);
        for path in &source.may_differ {
            if path.starts_with("var.") {
                cx.expression_within(path, 0..path.len());
            } else if path.is_empty() {
                let problem = Problem::error("verify.path", "this path is empty");
                cx.report(path.at, problem.fix("write it as `gw verify` prints it"));
            } else {
                known.check(path, cx);
            }
        }
        Some(Self(source.value.may_differ.into_iter().map(|path| path.value).collect()))
    }
}

impl Block for Allowances {
    type Of = Game;
}

impl Allowances {
    pub(super) fn of(game: &Game) -> &[Name] {
        game.block(game.id()).map_or(&[], |Self(paths)| paths)
    }

    /// Whether `path` is one of the game's, or is under one.
    pub(super) fn cover(game: &Game, path: &str) -> bool {
        let is_under = |rest: &str| rest.is_empty() || rest.starts_with(['.', '@', '#']);
        Self::of(game)
            .iter()
            .any(|allowed| path.strip_prefix(allowed.as_str()).is_some_and(is_under))
    }
}
