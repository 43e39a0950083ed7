//! The dialogue box: the line being said, and above it any others.
//!
//! It types, pages and voices each line at this player's pace, and asks the game to wait for that.

mod caption;
mod choices;
mod look;
mod pace;
mod pages;
mod paint;
mod placement;
mod sound;

use glam::Vec2;
use gw_frame::{Align, Anchor, Audio, Frame, Layer, Moment, Panel, ReadLines, RegisterSettings};
use gw_frame::{
    RegisterViews, Report, Ruler, Setting, SettingGroup, SettingRange, Settings, Sight, Tween, View,
};
use gw_sequence::{Seq, Sequences, curve};
use gw_sim::{Aids, Game, Input, InputAction, LocalizedText, Registry, Ticks};

pub use pages::LineRuler;
pub(super) use placement::usual_box_height;

use crate::story::dialogue::company;
use crate::story::reading::MAX_LINES;
use crate::story::script::Script;
use crate::story::speech::{Delivery, Speech};
use crate::views::portraits;
use crate::views::shots::leaves_room_for_words;
use crate::world::travel::ENTERED;
use caption::Caption;
use look::{EDGE, GAP, Look};
use paint::Painter;
use placement::Edge;
use sound::LineSound;

const RISE_TICKS: u32 = 10;
const SINK_TICKS: u32 = 12;
/// How far the box rises, in UI units.
const RISE: f32 = 22.0;
/// How many lines may stand beside the main one. The latest are shown.
const MAX_OTHERS: usize = 4;

/// While it is held, lines that the player has read before go by at once.
const HURRY_ACTION: InputAction = InputAction::CANCEL;
const HURRY: &str = "Hurry";

const TEXT_SPEED: Setting = Setting::new(
    "text_speed",
    "Text speed",
    SettingRange::Choice(&["normal", "fast", "instant", "slow"]),
)
.explained("How fast lines are typed.")
.in_group(SettingGroup::Access)
.offered_when(Script::has_lines);

/// How many times as fast as usual the player wants lines typed, unless they want them whole.
fn typing_speed(settings: &Settings) -> Option<f32> {
    match settings.choice(&TEXT_SPEED) {
        "slow" => Some(0.5),
        "fast" => Some(2.0),
        "instant" => None,
        _ => Some(1.0),
    }
}

pub(crate) fn register(kit: &mut Registry) {
    kit.block::<LineSound>("lineSound");
    kit.setting(TEXT_SPEED);
    kit.words(&[HURRY]);
    kit.view(Lines::default);
}

#[derive(Clone, Default)]
struct Lines {
    /// In the order that they began. The last that is on show is the main one.
    captions: Vec<Caption>,
    /// The main one as it was, while the box goes.
    leaving: Option<Caption>,
    /// The lines that have gone since the player's record of what they have read was last at hand.
    passed: Vec<LocalizedText>,
    /// Whether the player could hurry through the main one.
    is_read: bool,
    sequences: Sequences,
    presence: Tween<f32>,
    edge: Edge,
    ruler: Ruler,
}

/// Whether it is said in passing, while play goes on.
fn is_remark(speech: &Speech) -> bool {
    matches!(speech.delivery, Delivery::Timed { in_cutscene: false, .. })
}

/// The box's life, from 0 (gone) to 1: it rises, stays while there is a line, and sinks.
fn come_and_go(s: Seq<'_>, has_line: bool, presence: &mut f32) -> bool {
    let rise = s.open(|s| {
        *presence = presence.max(s.progress(0..=RISE_TICKS).map(0.0, 1.0, curve::ease_out));
        s.cue(RISE_TICKS) || !has_line
    });
    rise && s.latch(!has_line)
        && s.open(|s| {
            *presence = presence.min(s.progress(0..=SINK_TICKS).map(1.0, 0.0, curve::ease_in));
            s.cue(SINK_TICKS)
        })
}

impl Lines {
    fn on_show(&self) -> impl DoubleEndedIterator<Item = &Caption> {
        self.captions.iter().filter(|caption| caption.wait == Ticks(0))
    }

    /// Brings the captions up to what the game says now.
    fn follow(&mut self, sight: &Sight<'_>) {
        let main = Speech::of(sight.game, sight.state);
        let mut speeches = main.as_ref().map(|it| it.others(sight.state)).unwrap_or_default();
        speeches.drain(..speeches.len().saturating_sub(MAX_LINES));
        speeches.extend(main);
        let may_linger = speeches.iter().all(is_remark)
            && !sight.state.events().iter().any(|event| event.is(&ENTERED));

        let mut live = Vec::new();
        for mut caption in std::mem::take(&mut self.captions) {
            if speeches.iter().any(|speech| caption.is_of(speech)) {
                live.push(caption);
            } else if may_linger && self.captions.len() < MAX_OTHERS && caption.linger(sight) {
                self.captions.push(caption);
            } else if caption.wait == Ticks(0) {
                self.passed.drain(..self.passed.len().saturating_sub(MAX_LINES));
                self.passed.push(caption.speech.line.text.clone());
                caption.is_live = false;
                self.leaving = Some(caption);
            }
        }
        // Nobody talks over a voice that has outlasted its step. Their line waits its turn.
        let queued = self.captions.iter().filter(|it| it.voice.is_some() || it.wait > Ticks(0));
        let wait = queued.map(|it| it.time_left(sight)).max().unwrap_or_default();
        for speech in speeches {
            let known = live.iter().position(|it| it.is_of(&speech)).map(|at| live.remove(at));
            let mut caption = known.unwrap_or_else(|| Caption::new(speech.clone(), wait, sight));
            caption.follow(speech, sight);
            caption.lay_out(sight, &mut self.ruler);
            self.captions.push(caption);
        }
    }
}

impl View for Lines {
    const LAYER: Layer = Layer::Ui;

    fn prepare(&mut self, sight: &Sight<'_>) {
        portraits::prepare(sight.game);
    }

    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        let main = |lines: &Self| lines.on_show().next_back().map(|it| (it.speech.since, it.age));
        let before = main(self).map(|(since, _)| since);
        self.follow(sight);
        let mut presence = self.presence.now();
        if let Some((_, age)) = main(self).filter(|&(since, _)| Some(since) != before) {
            self.sequences.clear();
            if age > Ticks(0) {
                // It was loaded from a save, or uncovered by another's end: it is simply there.
                presence = 1.0;
            } else if let Some(LineSound(sound)) = sight.game.block(sight.game.id()) {
                audio.play(sound);
            }
        }
        let has_line = main(self).is_some();
        if (has_line || self.leaving.is_some())
            && self.sequences.play(|s| come_and_go(s, has_line, &mut presence)) != Ok(false)
        {
            (self.leaving, self.edge) = Default::default();
        }
        self.presence.push(presence);
        audio.lines.clear();
        self.on_show().for_each(|caption| caption.sound(sight, audio));
    }

    fn pace(&mut self, sight: &Sight<'_>, input: Input, read: &mut ReadLines) -> Aids {
        self.ask(sight, input, read)
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        // An option may have changed while the game was paused.
        self.captions.iter_mut().for_each(|caption| caption.lay_out(sight, &mut self.ruler));
        let look = Look::new(sight.theme(), gw_frame::ui_zoom(sight.settings));
        let shown = self.captions.iter().filter(|caption| caption.wait == Ticks(0));
        let mut shown: Vec<_> = shown.rev().take(1 + MAX_OTHERS).collect();
        shown.extend(self.leaving.as_ref().filter(|_| shown.is_empty()));
        let shown_first = shown.split_first().filter(|(main, _)| !main.is_covered(sight.state));
        let Some((main, others)) = shown_first else { return };
        let look = if is_remark(&main.speech) { look.slim(sight.theme()) } else { look };
        let mut height = look.margin + main.height(&look);
        let fits = |other: &&&Caption| {
            let rows = (other.rows() + 1) as f32 * look.other_text.row_height();
            let with_it = height + GAP + rows + 2.0 * look.padding.y;
            (with_it <= look.screen_height - EDGE).then(|| height = with_it).is_some()
        };
        let others: Vec<_> = others.iter().take_while(fits).collect();

        let talkers =
            Vec::from_iter(company(sight.game, sight.state).into_iter().flat_map(|it| it.1));
        let player = sight.state.entities().player().map(|player| player.id());
        let speakers = shown.iter().filter_map(|caption| caption.speech.who.as_ref());
        let (people, size) =
            (speakers.chain(&talkers).chain(player), Vec2::new(look.width, height));
        self.edge = match leaves_room_for_words(sight) {
            true => Edge::Bottom,
            false => self.edge.clear_of(people, size, sight, moment, frame),
        };
        frame.words = Some(self.edge.rect(size, sight, moment));

        let presence = self.presence.at(moment);
        let rise = look.margin - RISE * (1.0 - presence);
        let (anchor, drop) =
            if self.edge == Edge::Top { (Anchor::Top, rise) } else { (Anchor::Bottom, -rise) };
        let stack = Panel::column().gap(GAP).align(Align::Center).opacity(presence);
        let stack = frame.ui.panel(anchor, stack.offset(0.0, drop));
        let mut painter = Painter { ui: &mut frame.ui, sight, moment, look, is_mirrored: false };
        others.iter().rev().for_each(|other| painter.other_line(stack, other));
        painter.main_line(stack, main, self.is_read);
    }

    fn is_reported(game: &Game) -> bool {
        Script::has_lines(game)
    }

    /// A line that stays up for longer than its step, or waits its turn, is reported as it is seen.
    fn report(&self, sight: &Sight<'_>, report: &mut Report) {
        if self.captions.iter().any(|caption| !caption.is_live) {
            let words = |caption: &Caption| sight.read(&caption.speech.line).as_str().to_owned();
            let mut lines: Vec<_> = self.on_show().map(words).collect();
            report.insert("message".into(), lines.pop().into());
            report.shift_remove("otherLines");
            report.extend((!lines.is_empty()).then(|| ("otherLines".into(), lines.into())));
        }
    }
}
