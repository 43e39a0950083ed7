//! A game's own fonts, and the letters that it would be left without.

use gw_frame::{Audio, Font, Frame, Layer, LoadAssets, Moment, Sight, View};
use gw_sim::{AssetPath, Block, Compile, Compiler, Game, Located, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

/// The fields whose text players read, in a document of any kind.
const SHOWN_FIELDS: [&str; 6] = ["text", "speaker", "name", "title", "tagline", "label"];
/// How many of the missing letters a finding shows.
const MAX_NAMED: usize = 8;

/// The game's `fonts`.
pub(super) struct Fonts {
    /// The main one comes first.
    all: Vec<Font>,
    has_main: bool,
}

/// TrueType or OpenType files, for the game's own look and for letters that the built-in font lacks.
#[derive(Deserialize, JsonSchema)]
pub(super) struct FontsSource {
    /// The font of all text, in place of the built-in one.
    main: Option<Located<AssetPath>>,
    /// Fonts for the letters that the main one lacks. One of the main one's family gives it another weight.
    #[serde(default)]
    more: Vec<Located<AssetPath>>,
}

impl Compile for Fonts {
    type Source = FontsSource;

    fn compile(source: Located<FontsSource>, cx: &mut Compiler) -> Option<Self> {
        let FontsSource { main, more } = source.value;
        let all: Vec<_> = main.iter().chain(&more).map(|file| cx.font(file)).collect();
        let all = all.into_iter().collect::<Option<_>>();
        cx.notes::<Unreadable>().0 = all.is_none();
        Some(Self { all: all?, has_main: main.is_some() })
    }
}

impl Block for Fonts {
    type Of = Game;
}

/// Whether a font could not be read, so that there is no knowing which letters are missing.
#[derive(Default)]
struct Unreadable(bool);

/// Gives the game's fonts to the UI, before any text is added.
#[derive(Clone, Default)]
pub(super) struct UiFonts;

impl View for UiFonts {
    const LAYER: Layer = Layer::Camera;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, _: Moment, frame: &mut Frame) {
        let Some(Fonts { all, has_main }) = sight.game.block(sight.game.id()) else { return };
        for (index, font) in all.iter().enumerate() {
            let id = frame.ui.add_font(font);
            if index == 0 && *has_main {
                frame.ui.prefer_font(id);
            }
        }
    }
}

/// Warns of each document with letters that would be drawn as boxes, at the first of them.
pub(super) fn check_letters(cx: &mut Compiler) {
    if cx.notes::<Unreadable>().0 {
        return;
    }
    let fonts = cx.game().block::<Fonts>(cx.game().id()).map(|fonts| fonts.all.clone());
    let fonts = fonts.unwrap_or_default();
    for texts in cx.texts(&SHOWN_FIELDS) {
        let (mut first, mut letters) = (None, String::new());
        for text in &texts {
            for letter in Font::lacking(&fonts, text) {
                first.get_or_insert(text.at);
                if !letters.contains(letter) && letters.chars().count() < MAX_NAMED {
                    letters.push(letter);
                }
            }
        }
        if let Some(at) = first {
            let message = format!("this document has letters that no font has, such as {letters}");
            let fix = r#"name a font that has them in game.json: "fonts": { "more": ["a.ttf"] }"#;
            cx.report(at, Problem::warning("font.letters", message).fix(fix));
        }
    }
}
