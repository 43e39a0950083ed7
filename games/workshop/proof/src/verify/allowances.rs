//! The Game's `verify` block: what an author lets a skip change, and which cutscenes may have none.

use gw_core::Timeline;
use gw_sim::{Block, Compile, Compiler, Game, Id, Located, Name, NameMap, Problem};
use gw_sim::{TICKS_PER_SECOND, Ticks};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// A `skipAfterSec` over this makes a cutscene as good as unskippable, and is most likely a slip.
const LONGEST_WAIT_TO_SKIP: Ticks = Ticks(10 * TICKS_PER_SECOND);

pub(crate) struct Allowances {
    may_differ: Vec<Name>,
    unskippable: NameMap<Name>,
}

/// What `gw verify` lets pass.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AllowancesSource {
    /// Paths that may differ between a cutscene watched and skipped, each with all that is under
    /// it: `var.clock`, `entities.goat`, `runs.tl.round`.
    #[serde(default)]
    may_differ: Vec<Located<Name>>,
    /// The cutscenes that `--strict` lets be unskippable, or that may have a long `skipAfterSec`, each with the reason, which the report shows.
    #[serde(default)]
    unskippable: IndexMap<Located<Name>, Located<Name>>,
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
        let AllowancesSource { may_differ, unskippable } = source.value;
        Some(Self {
            may_differ: may_differ.into_iter().map(|path| path.value).collect(),
            unskippable: unskippable.into_iter().filter_map(|it| waiver(it, cx)).collect(),
        })
    }
}

/// Its `skipAfterSec`, if that is longer than a player would wait.
fn long_wait(cutscene: &Timeline) -> Option<Ticks> {
    cutscene.skip_after().filter(|&wait| wait > LONGEST_WAIT_TO_SKIP)
}

fn needs_waiver(timeline: &Timeline) -> bool {
    timeline.is_cutscene() && (!timeline.is_skippable() || long_wait(timeline).is_some())
}

fn waiver((id, reason): (Located<Name>, Located<Name>), cx: &mut Compiler) -> Option<(Name, Name)> {
    let timeline = cx.document(&Located { at: id.at, value: Id::<Timeline>::new(id.value) })?;
    if cx.game().get(&timeline).is_some_and(|it| !needs_waiver(it)) {
        let message = format!("{timeline} is no unskippable cutscene, so this waives nothing");
        cx.report(id.at, Problem::warning("verify.idle-waiver", message).fix("remove it"));
    } else if reason.trim().is_empty() {
        let problem = Problem::error("verify.reason", "this waiver gives no reason");
        cx.report(reason.at, problem.fix("say why the player must sit through it"));
    }
    Some((timeline.name().clone(), reason.value))
}

impl Block for Allowances {
    type Of = Game;
}

impl Allowances {
    pub(super) fn of(game: &Game) -> &[Name] {
        game.block(game.id()).map_or(&[], |own: &Self| &own.may_differ)
    }

    /// Why the author lets `cutscene` be unskippable, if they do.
    pub(super) fn waiver<'a>(game: &'a Game, cutscene: &Id<Timeline>) -> Option<&'a Name> {
        let is_unskippable = game.get(cutscene).is_some_and(needs_waiver);
        game.block::<Self>(game.id()).filter(|_| is_unskippable)?.unskippable.get(cutscene.name())
    }

    /// How long `cutscene` makes the player wait for the skip, if that is too long and is not waived.
    pub(crate) fn unwaived_wait(game: &Game, cutscene: &Id<Timeline>) -> Option<Ticks> {
        long_wait(game.get(cutscene)?).filter(|_| Self::waiver(game, cutscene).is_none())
    }

    /// Whether `path` is one of the game's, or is under one.
    pub(super) fn cover(game: &Game, path: &str) -> bool {
        let is_under = |rest: &str| rest.is_empty() || rest.starts_with(['.', '@', '#']);
        Self::of(game)
            .iter()
            .any(|allowed| path.strip_prefix(allowed.as_str()).is_some_and(is_under))
    }
}
