//! `--profile`: a table over the picture, of where the last second's frames spent their time.

mod table;

use std::mem;
use std::time::Duration;

use gw_frame::{Align, Anchor, Color, Length, NodeId, Panel, Sight, Text, Theme, Ui};
use gw_sim::{Fault, Input, Profiler};

use crate::{App, AppHooks, Event, PadInfo};
pub use table::Profile;

/// The table is of this much play, and changes this often.
const PERIOD: Duration = Duration::from_secs(1);
const SHOWN_ROWS: usize = 26;
const WIDTH: f32 = 440.0;
const FIGURE_WIDTH: f32 = 62.0;
const INDENT: f32 = 12.0;
const MARGIN: f32 = 12.0;
const QUIET: Color = Theme::PAPER.with_alpha(0.72);

/// Profiles a game, round whatever other hooks it has. A pause holds the table still.
pub struct ProfilePanel<'a> {
    hooks: &'a mut dyn AppHooks,
    profiler: Profiler,
    /// Is given the whole session's table, at its end.
    tell: fn(&Profile),
    session: Profile,
    this_period: Profile,
    last_period: Profile,
    /// The first frame holds the opening of the window, and so is left out.
    has_begun: bool,
    is_at_rest: bool,
}

impl<'a> ProfilePanel<'a> {
    /// One that shows what `profiler` finds, and gives `tell` all of it when the game ends.
    pub fn new(hooks: &'a mut dyn AppHooks, profiler: Profiler, tell: fn(&Profile)) -> Self {
        let [session, this_period, last_period] = Default::default();
        let (has_begun, is_at_rest) = (false, false);
        Self { hooks, profiler, tell, session, this_period, last_period, has_begun, is_at_rest }
    }
}

impl AppHooks for ProfilePanel<'_> {
    fn begin(&mut self, app: &mut App) {
        self.hooks.begin(app);
    }

    fn meet(&mut self, pad: PadInfo) {
        self.hooks.meet(pad);
    }

    fn update(&mut self, app: &mut App) {
        self.hooks.update(app);
        self.is_at_rest = app.is_at_rest();
        if self.is_at_rest {
            // Or else the next frame would seem as long as the pause.
            self.profiler.end_frame();
        }
    }

    fn handle(&mut self, app: &mut App, event: Event) {
        self.hooks.handle(app, event);
    }

    fn step(&mut self, app: &mut App, input: Input) -> Result<(), Fault> {
        self.hooks.step(app, input)
    }

    fn draw(&mut self, sight: &Sight<'_>, ui: &mut Ui) {
        self.hooks.draw(sight, ui);
        draw(&self.last_period, ui);
    }

    fn shown(&mut self) {
        self.hooks.shown();
        let frame = self.profiler.end_frame();
        if !mem::replace(&mut self.has_begun, true) || self.is_at_rest {
            return;
        }
        self.session.include(&frame);
        self.this_period.include(&frame);
        if self.this_period.whole().total >= PERIOD {
            self.last_period = mem::take(&mut self.this_period);
        }
    }

    fn end(&mut self, app: &mut App) {
        self.hooks.end(app);
        (self.tell)(&self.session);
    }
}

fn draw(profile: &Profile, ui: &mut Ui) {
    let card = Panel::column().fill(Theme::INK.with_alpha(0.9)).padding(12.0, 8.0).radius(8.0);
    let card = ui.panel(Anchor::TopRight, card.width(Length::Units(WIDTH)).offset(-MARGIN, MARGIN));
    let style = Text::new(14.0);
    let heading = style.color(Theme::GOLD).bold();
    draw_row(ui, card, (0, &profile.heading()), ["mean ms", "worst"].map(String::from), heading);
    for row in profile.rows(SHOWN_ROWS) {
        let style =
            if row.depth < 2 { style.color(Theme::PAPER).bold() } else { style.color(QUIET) };
        draw_row(ui, card, (row.depth, row.name), row.figures(), style);
    }
}

fn draw_row(
    ui: &mut Ui,
    card: NodeId,
    (depth, name): (usize, &str),
    figures: [String; 2],
    style: Text,
) {
    let row = ui.panel(card, Panel::row());
    ui.panel(row, Panel::row().width(Length::Units(INDENT * depth as f32)));
    let label = ui.panel(row, Panel::row().grow());
    ui.text(label, name, style);
    for figure in figures {
        let cell = Panel::row().width(Length::Units(FIGURE_WIDTH)).justify(Align::End);
        let cell = ui.panel(row, cell);
        ui.text(cell, figure, style);
    }
}
