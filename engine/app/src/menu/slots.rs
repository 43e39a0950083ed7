//! How a save looks in a list. Sizes are in UI units.

use gw_frame::theme::{self, GOLD};
use gw_frame::{Align, Color, Length, NodeId, Panel};

use super::draw::{MenuPainter, SINK};
use super::rows::{INNER_WIDTH, QUIET};
use crate::saves::Card;
use crate::words::shortened;

const NAME_WIDTH: f32 = 140.0;
const TROUBLE_WIDTH: f32 = 80.0;
const GOAL_WIDTH: f32 = 440.0;
/// So many characters fit their part of a row, with room for wide ones.
const MAX_PLACE_CHARACTERS: usize = 22;
const MAX_GOAL_CHARACTERS: usize = 48;

impl MenuPainter<'_> {
    /// Fills `row` with two lines: the save's name, place and time, and then its goal.
    pub fn save(&mut self, row: NodeId, name: &str, card: Option<&Card>, color: Color) {
        let lines = self.ui.panel(row, Panel::column().offset(0.0, SINK / 2.0));
        let trouble = card.and_then(|card| card.trouble);
        let (left, right) = self.line(lines, NAME_WIDTH + trouble.map_or(0.0, |_| TROUBLE_WIDTH));
        self.ui.text(left, name, theme::text(23.0).color(color));
        let Some(card) = card else {
            self.ui.text(right, "Empty", theme::text(21.0).color(QUIET));
            return;
        };
        if let Some(trouble) = trouble {
            self.ui.text(left, trouble.in_a_word(), theme::text(17.0).color(GOLD));
        }
        let Some(offer) = &card.offer else { return };
        let place = shortened(&offer.place, MAX_PLACE_CHARACTERS);
        let summary = format_args!("{place} · {}", card.time());
        self.ui.text(right, summary, theme::text(21.0).color(color));

        let (left, right) = self.line(lines, GOAL_WIDTH);
        let small = theme::text(17.0).color(QUIET);
        if let Some(goal) = &offer.goal {
            self.ui.text(left, shortened(goal, MAX_GOAL_CHARACTERS), small);
        }
        if let Some(playthrough) = card.playthrough_among(self.cards) {
            self.ui.text(right, format_args!("Game {playthrough}"), small);
        }
    }

    /// The two parts of a new line.
    fn line(&mut self, lines: NodeId, left_width: f32) -> (NodeId, NodeId) {
        let line = self.ui.panel(lines, Panel::row());
        let part = |width| Panel::row().width(Length::Units(width)).align(Align::Center).gap(10.0);
        let left = self.ui.panel(line, part(left_width));
        (left, self.ui.panel(line, part(INNER_WIDTH - left_width).justify(Align::End)))
    }
}
