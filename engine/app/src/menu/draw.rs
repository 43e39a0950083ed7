//! How the menus look. Sizes are in UI units.

use gw_frame::theme::{self, GOLD, INK, PAPER};
use gw_frame::{Align, Anchor, Color, Length, Moment, NodeId, Panel, Setting, SettingRange};
use gw_frame::{Sight, Text, Ui};
use gw_sim::InputAction;

use super::pointer::Part;
use super::{Item, Menu, Page, TitleScreen};

const WHOLE: Length = Length::Share(1.0);
/// How far a page rises as it arrives.
const RISE: f32 = 16.0;
const BUTTON_WIDTH: f32 = 280.0;
const BUTTON_HEIGHT: f32 = 50.0;
const ROW_WIDTH: f32 = 560.0;
const ROW_HEIGHT: f32 = 44.0;
/// The room for a setting's bar and number, or for its word and arrows.
const VALUE_WIDTH: f32 = 270.0;
/// The font's letters sit high in their line. This much lower, they look centred in a row.
const SINK: f32 = 2.0;
/// How dark the world is behind the title, at shares of the way down the screen.
const TITLE_SHADE: [(f32, f32); 8] = [
    (0.0, 0.62),
    (0.24, 0.52),
    (0.36, 0.26),
    (0.46, 0.06),
    (0.54, 0.03),
    (0.64, 0.1),
    (0.76, 0.26),
    (1.0, 0.5),
];

/// The menu being drawn, and what it is drawn into.
struct Sheet<'a> {
    ui: &'a mut Ui,
    sight: &'a Sight<'a>,
    spots: &'a mut Vec<(NodeId, usize, Part)>,
    selected: usize,
    mark_presence: f32,
}

impl Menu {
    pub fn draw(&mut self, sight: &Sight<'_>, moment: Moment, ui: &mut Ui) {
        self.pointer.spots.clear();
        self.pointer.picture_px = moment.size_px;
        let presence = self.presence.at(moment);
        if presence == 0.0 && !self.is_open {
            return;
        }
        let arrived = self.page_presence.at(moment);
        let arriving =
            |panel: Panel| panel.opacity(presence * arrived).offset(0.0, RISE * (1.0 - arrived));
        let mut sheet = Sheet {
            ui,
            sight,
            spots: &mut self.pointer.spots,
            selected: self.selected,
            mark_presence: self.mark_presence.at(moment),
        };

        sheet.backdrop(self.page, presence);
        let list = match self.page {
            Page::Title => sheet.title(arriving(Panel::column())),
            Page::Pause => sheet.card(arriving(theme::panel()), "Paused"),
            Page::Options => sheet.card(arriving(theme::panel()), "Options"),
        };
        for (index, &item) in self.items.iter().enumerate() {
            match item {
                Item::Back => {
                    sheet.space(list);
                    sheet.button(list, index, item.label());
                }
                Item::Setting(setting) => sheet.setting(list, index, &setting),
                _ => sheet.button(list, index, item.label()),
            }
        }
        sheet.prompts(self.page, self.items[self.selected], presence);
        if let Some(note) = &self.note {
            let panel = theme::panel().padding(20.0, 8.0).max_width(700.0).offset(0.0, 10.0);
            let panel = ui.panel(Anchor::Top, panel.opacity(presence));
            ui.text(panel, note, theme::text(18.0).align(Align::Center));
        }
    }
}

impl Sheet<'_> {
    /// Quietens the world: all of it behind a card, and only its top and foot behind the title.
    fn backdrop(&mut self, page: Page, presence: f32) {
        let screen = Panel::column().opacity(presence);
        if page != Page::Title {
            self.ui.panel(Anchor::Fill, screen.fill(INK.with_alpha(0.55)));
            return;
        }
        let screen = self.ui.panel(Anchor::Fill, screen);
        for &[(top, above), (foot, below)] in TITLE_SHADE.array_windows() {
            let band = Panel::row().gradient(INK.with_alpha(above), INK.with_alpha(below));
            self.ui.panel(screen, band.height(Length::Share(foot - top)));
        }
    }

    /// Draws the game's name, and gives the place for the title's items.
    fn title(&mut self, page: Panel) -> NodeId {
        const LARGEST: f32 = 124.0;
        const SMALLEST: f32 = 48.0;
        /// A name's size times its length, at which it still fits the narrowest screen.
        const ROOM: f32 = 1150.0;
        let game = self.sight.game;
        let size = (ROOM / game.title().chars().count() as f32).clamp(SMALLEST, LARGEST);
        let page = page.align(Align::Center);
        let head = self.ui.panel(Anchor::Top, page.padding(24.0, 44.0));
        let name = theme::text(size).bold().shadow(size / 30.0, INK.with_alpha(0.75));
        self.ui.text(head, game.title(), name.align(Align::Center).offset(0.0, size / 10.0));
        self.flourish(head, 170.0);
        if let Some(tagline) = TitleScreen::of(game).and_then(|screen| screen.tagline.as_ref()) {
            // Small letters are lost on a busy world, whatever their shadow.
            let ribbon = theme::panel().radius(BUTTON_HEIGHT).padding(26.0, 5.0).offset(0.0, 12.0);
            let ribbon = self.ui.panel(head, ribbon);
            self.ui.text(ribbon, tagline, theme::text(25.0).align(Align::Center).offset(0.0, SINK));
        }
        let foot = self.ui.panel(Anchor::Bottom, page.padding(0.0, 52.0));
        let pool = Panel::column().radius(BUTTON_HEIGHT).shadow(70.0, 0.0, INK.with_alpha(0.6));
        self.ui.panel(foot, pool.padding(24.0, 4.0).gap(4.0))
    }

    /// Draws a panel with a heading, and gives it.
    fn card(&mut self, panel: Panel, heading: &str) -> NodeId {
        let panel = panel.gradient(INK.with_alpha(0.95), INK.with_alpha(0.98)).radius(20.0);
        let card =
            self.ui.panel(Anchor::Center, panel.padding(30.0, 20.0).align(Align::Center).gap(2.0));
        self.ui.text(card, heading, theme::text(42.0).bold());
        self.flourish(card, 90.0);
        self.space(card);
        card
    }

    fn space(&mut self, list: NodeId) {
        self.ui.panel(list, Panel::row().size(0.0, 10.0));
    }

    /// A rule with beads in its middle, which reaches `arm` to each side.
    fn flourish(&mut self, parent: NodeId, arm: f32) {
        let row = self.ui.panel(parent, Panel::row().gap(7.0).align(Align::Center));
        for (width, height) in [(arm, 2.0), (5.0, 5.0), (10.0, 10.0), (5.0, 5.0), (arm, 2.0)] {
            self.ui.panel(row, Panel::row().size(width, height).radius(height).fill(GOLD));
        }
    }

    fn button(&mut self, list: NodeId, index: usize, label: &str) {
        const GROWTH: f32 = 24.0;
        let place = Panel::row().size(BUTTON_WIDTH, BUTTON_HEIGHT).justify(Align::Center);
        let place = self.ui.panel(list, place);
        self.spots.push((place, index, Part::Whole));
        let mut pill = Panel::row().justify(Align::Center).align(Align::Center);
        let mut text = theme::text(29.0).offset(0.0, SINK);
        if index == self.selected {
            pill = pill
                .width(Length::Units(BUTTON_WIDTH - GROWTH * (1.0 - self.mark_presence)))
                .gradient(GOLD.lerp(PAPER, 0.35), GOLD.scaled(0.85))
                .radius(BUTTON_HEIGHT)
                .shadow(10.0, 3.0, INK.with_alpha(0.45));
            text = text.color(INK).bold().shadow(0.0, Color::CLEAR);
        }
        let pill = self.ui.panel(place, pill);
        self.ui.text(pill, label, text);
    }

    fn setting(&mut self, list: NodeId, index: usize, setting: &Setting) {
        const PADDING: f32 = 22.0;
        let mut row = Panel::row().size(ROW_WIDTH, ROW_HEIGHT).padding(PADDING, 0.0);
        let mut color = PAPER;
        if index == self.selected {
            let glow = GOLD.with_alpha(0.06 + 0.08 * self.mark_presence);
            (row, color) = (row.fill(glow).border(1.5, GOLD).radius(ROW_HEIGHT), GOLD);
        }
        let row = self.ui.panel(list, row.align(Align::Center));
        self.spots.push((row, index, Part::Whole));
        let name = Panel::row().width(Length::Units(ROW_WIDTH - VALUE_WIDTH - 2.0 * PADDING));
        let name = self.ui.panel(row, name);
        self.ui.text(name, setting.label, theme::text(25.0).color(color).offset(0.0, SINK));
        match setting.range {
            SettingRange::Share(_) => {
                self.bar(row, index, self.sight.settings.share(setting), color)
            }
            _ => self.choice(row, index, self.sight.settings.choice(setting), color),
        }
    }

    fn bar(&mut self, row: NodeId, index: usize, share: f64, color: Color) {
        const WIDTH: f32 = 190.0;
        const THICKNESS: f32 = 6.0;
        const KNOB: f32 = 18.0;
        let filled = WIDTH * share as f32;
        let reach = self.ui.panel(row, Panel::row().size(WIDTH, ROW_HEIGHT).align(Align::Center));
        self.spots.push((reach, index, Part::Bar));
        let line = |width| Panel::row().size(width, THICKNESS).radius(THICKNESS);
        let track =
            self.ui.panel(reach, line(WIDTH).fill(PAPER.with_alpha(0.2)).align(Align::Center));
        self.ui.panel(track, line(filled).fill(GOLD));
        let knob = Panel::row().size(KNOB, KNOB).radius(KNOB).offset(-KNOB / 2.0, 0.0);
        self.ui.panel(track, knob.fill(PAPER).shadow(3.0, 1.0, INK.with_alpha(0.6)));
        let number = Panel::row().width(Length::Units(VALUE_WIDTH - WIDTH)).justify(Align::End);
        let number = self.ui.panel(row, number);
        self.ui.text(number, format_args!("{:.0}%", share * 100.0), value(color));
    }

    fn choice(&mut self, row: NodeId, index: usize, word: &str, color: Color) {
        const ARROW_WIDTH: f32 = 44.0;
        let cell =
            |width| Panel::row().width(Length::Units(width)).height(WHOLE).align(Align::Center);
        let arrow = |sheet: &mut Self, by, sign, side| {
            let cell = sheet.ui.panel(row, cell(ARROW_WIDTH).justify(side));
            sheet.spots.push((cell, index, Part::Arrow(by)));
            sheet.ui.text(cell, sign, theme::text(32.0).bold().color(GOLD));
        };
        arrow(self, -1, "‹", Align::Start);
        let middle =
            self.ui.panel(row, cell(VALUE_WIDTH - 2.0 * ARROW_WIDTH).justify(Align::Center));
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        self.ui.text(middle, format_args!("{}{rest}", initial.to_uppercase()), value(color));
        arrow(self, 1, "›", Align::End);
    }

    fn prompts(&mut self, page: Page, selected: Item, presence: f32) {
        let row = Panel::row().gap(24.0).padding(26.0, 16.0).opacity(presence);
        let row = self.ui.panel(Anchor::BottomRight, row);
        let confirm = match selected {
            Item::Setting(Setting { range: SettingRange::Share(_), .. }) => None,
            Item::Setting(_) => Some((InputAction::CONFIRM, "Change")),
            _ => Some((InputAction::CONFIRM, "Select")),
        };
        let back = (page != Page::Title).then_some((InputAction::CANCEL, "Back"));
        for (action, does) in confirm.into_iter().chain(back) {
            if let Some(key) = self.sight.prompts.label(action) {
                theme::prompt(self.ui, row, key, does);
            }
        }
    }
}

/// The look of a setting's number or word.
const fn value(color: Color) -> Text {
    theme::text(23.0).color(color).offset(0.0, SINK)
}
