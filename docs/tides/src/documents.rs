//! What authors write: a new kind of document, and a field for two of Gamewright's kinds.

use gamewright::core::Scene;
use gamewright::frame::Color;
use gamewright::schemars::{self, JsonSchema};
use gamewright::serde::Deserialize;
use gamewright::sim::{Archetype, Block, Compile, Compiler, Document, DocumentKind, Game, Id};
use gamewright::sim::{Located, PlainBlock, Problem, State};

/// Water that covers a whole scene.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct Sea {
    /// Its height at low tide, in metres.
    #[schemars(range(min = -100, max = 100))]
    pub low: f32,
    /// Its height at high tide, in metres.
    #[schemars(range(min = -100, max = 100))]
    pub high: f32,
    /// Its colour.
    pub color: Color,
}

impl Document for Sea {
    const KIND: DocumentKind = DocumentKind::new("Sea", "sea.", "seas", ".sea.json");
    // It names nothing, so it is kept as it is written.
    type Source = Self;

    fn compile(source: Self, _: &mut Compiler) -> Self {
        source
    }
}

impl Sea {
    /// The present scene's.
    pub fn of<'a>(game: &'a Game, state: &State) -> Option<&'a Self> {
        game.get(&game.block::<Shore>(state.scene())?.0)
    }
}

/// A Scene's `sea`.
pub struct Shore(Id<Sea>);

impl Compile for Shore {
    type Source = Id<Sea>;

    fn compile(id: Located<Id<Sea>>, cx: &mut Compiler) -> Option<Self> {
        cx.document(&id).map(Self)
    }
}

impl Block for Shore {
    type Of = Scene;
}

/// It rides on the sea.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct Floats {
    /// How deep it lies in the water, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub draft: Located<f32>,
}

impl PlainBlock for Floats {
    type Of = Archetype;
}

/// Warns of whatever lies too deep for any tide to lift it.
pub fn stranded(cx: &mut Compiler) {
    let game = cx.game();
    let highest_m = game.all::<Sea>().map(|(_, sea)| sea.high).fold(0.0, f32::max);
    let drafts = game.all::<Archetype>().filter_map(|(id, _)| game.block::<Floats>(&id));
    let too_deep: Vec<_> = drafts.map(|it| it.draft).filter(|it| it.value >= highest_m).collect();
    for draft in too_deep {
        let problem = Problem::warning("tides.stranded", "no tide is high enough to lift this");
        cx.report(draft.at, problem.fix(format!("make it less than {highest_m}")));
    }
}
