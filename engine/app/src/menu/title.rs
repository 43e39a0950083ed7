//! The Game's `titleScreen`.

use gw_frame::{LoadAssets, Sound};
use gw_sim::{AssetPath, Block, Compile, Compiler, Game, Located, Name};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) struct TitleScreen {
    pub tagline: Option<Name>,
    pub start_sound: Option<Sound>,
    pub move_sound: Option<Sound>,
}

/// What the title screen has besides the game's title.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TitleScreenSource {
    /// A line under the title.
    tagline: Option<Name>,
    /// Heard as play begins.
    start_sound: Option<Located<AssetPath>>,
    /// Heard whenever a menu answers the player.
    move_sound: Option<Located<AssetPath>>,
}

impl TitleScreen {
    pub fn of(game: &Game) -> Option<&Self> {
        game.block(game.id())
    }
}

impl Compile for TitleScreen {
    type Source = TitleScreenSource;

    fn compile(source: Located<TitleScreenSource>, cx: &mut Compiler) -> Option<Self> {
        let TitleScreenSource { tagline, start_sound, move_sound } = source.value;
        let [start_sound, move_sound] = [start_sound, move_sound].map(|file| cx.sound(&file?));
        Some(Self { tagline, start_sound, move_sound })
    }
}

impl Block for TitleScreen {
    type Of = Game;
}
