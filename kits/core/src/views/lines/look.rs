//! The sizes of the dialogue box, in UI units.
//!
//! They follow the Theme and the player's text size, and never the window: the box is made for the
//! narrowest. So a line has the same pages on every screen.

use glam::Vec2;
use gw_frame::{Text, Theme, Ui};

/// How many rows of a line are shown at once.
pub(super) const PAGE_ROWS: usize = 3;
/// The least room between the box and an edge of the screen that it does not stand on.
pub(super) const EDGE: f32 = 14.0;
/// Between boxes.
pub(super) const GAP: f32 = 6.0;
pub(super) const PORTRAIT_GAP: f32 = 20.0;

/// Round a choice's words, and the room for the dot before them.
pub(super) const CHOICE_PADDING: Vec2 = Vec2::new(14.0, 3.0);
pub(super) const DOT: f32 = 10.0;
pub(super) const DOT_GAP: f32 = 12.0;
/// Between a question and its choices.
pub(super) const LIST_GAP: f32 = 10.0;
/// A longer list scrolls, so that the middle of the screen stays in sight.
const MAX_CHOICE_ROWS: f32 = 5.0;
/// Under the words, for prompts. They reach into the padding too.
pub(super) const FOOT: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub width: f32,
    pub margin: f32,
    pub padding: Vec2,
    /// That of the lowest screen.
    pub screen_height: f32,
    pub text: Text,
    /// For the lines that are said at the same time as the latest.
    pub other_text: Text,
    pub name: Text,
    pub portrait_side: f32,
    text_size: f32,
}

impl Look {
    pub fn new(theme: &Theme, zoom: f32) -> Self {
        let (screen, size) = (Vec2::new(Ui::MIN_WIDTH, Ui::HEIGHT) / zoom, theme.words.text_size);
        let width = theme.words.width.min(screen.x - 2.0 * EDGE);
        Self {
            width,
            margin: theme.words.margin,
            padding: theme.word_box_padding(),
            screen_height: screen.y,
            text: theme.text(size),
            other_text: theme.text(size * 0.82),
            name: theme.heading(size * 0.75).color(theme.accent),
            portrait_side: (size * 4.2).min(width / 5.0),
            text_size: size,
        }
    }

    /// For a remark, which must leave the floor in sight, since play goes on. Every page that fits `self` fits this.
    pub fn slim(self, theme: &Theme) -> Self {
        let name = theme.heading(self.text_size * 0.64).color(theme.accent);
        let two_rows = name.row_height() + self.other_text.row_height();
        Self {
            margin: self.margin.min(EDGE),
            text: self.other_text,
            name,
            portrait_side: two_rows.min(self.portrait_side),
            ..self
        }
    }

    /// The room for a line's words.
    pub fn text_width(&self, has_portrait: bool) -> f32 {
        let portrait = if has_portrait { self.portrait_side + PORTRAIT_GAP } else { 0.0 };
        (self.width - 2.0 * self.padding.x - portrait).max(self.text_size).floor()
    }

    /// The room for a choice's words.
    pub fn choice_width(&self, has_portrait: bool) -> f32 {
        (self.text_width(has_portrait) - 2.0 * CHOICE_PADDING.x - DOT - DOT_GAP).max(self.text_size)
    }

    pub fn choice_size(&self) -> f32 {
        self.text_size * 0.93
    }

    fn choice_height(&self) -> f32 {
        Text::new(self.choice_size()).row_height().ceil() + 2.0 * CHOICE_PADDING.y
    }

    /// How far up the screen the box reaches, with two rows of words and this many `choices`.
    pub fn usual_height(&self, choices: f32) -> f32 {
        let words = self.name.row_height() + 2.0 * self.text.row_height() + FOOT;
        // A question is seldom two rows long, so its first choice takes the second's place.
        let list = (choices.min(MAX_CHOICE_ROWS) - 1.0).max(0.0) * self.choice_height();
        self.margin + 2.0 * self.padding.y + (words + list).max(self.portrait_side)
    }

    /// The room for a list of choices, in a box that is `taken` high without it.
    pub fn list_height(&self, taken: f32) -> f32 {
        let row = self.choice_height();
        (self.screen_height - self.margin - EDGE - taken).min(MAX_CHOICE_ROWS * row + LIST_GAP)
    }
}
