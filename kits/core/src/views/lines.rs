//! The panel that shows the line being said.

use gw_frame::{
    Align, Anchor, Audio, Frame, Layer, LoadAssets, Moment, Sight, Sound, Tween, View, theme,
};
use gw_sequence::{Seq, Sequences, curve};
use gw_sim::{Block, Compile, Compiler, Game, Located, Name, Tick};

use crate::{Staging, name_of};

const RISE_TICKS: u32 = 10;
const SINK_TICKS: u32 = 12;
/// How far the panel rises, and how far it then is from the screen's foot, in UI units.
const RISE: f32 = 22.0;
const MARGIN: f32 = 64.0;

/// The game's `lineSound`, heard as each line appears.
pub(super) struct LineSound(Sound);

impl Compile for LineSound {
    type Source = Name;

    fn compile(file: Located<Name>, cx: &mut Compiler) -> Option<Self> {
        cx.sound(&file).map(Self)
    }
}

impl Block for LineSound {
    type Of = Game;
}

#[derive(Clone, PartialEq)]
struct Shown {
    text: Name,
    speaker: Option<Name>,
    since: Tick,
}

#[derive(Clone, Default)]
pub(super) struct Lines {
    /// It outlasts its step by the time that the panel takes to go.
    shown: Option<Shown>,
    sequences: Sequences,
    presence: Tween<f32>,
}

/// The panel's life, from 0 (gone) to 1: it rises, stays while there is a line, and sinks.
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

impl View for Lines {
    const LAYER: Layer = Layer::Ui;

    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        let Sight { game, state, .. } = *sight;
        let line = Staging::of(state).line().map(|line| Shown {
            text: line.text.clone(),
            speaker: line.who.map(|who| name_of(game, state, who).unwrap_or(who).clone()),
            since: line.since,
        });
        let mut presence = self.presence.now();
        if let Some(new) = line.as_ref().filter(|_| line != self.shown) {
            if new.since < state.tick() {
                // It was loaded from a save, or uncovered by another's end: it is simply there.
                presence = 1.0;
            } else if let Some(LineSound(sound)) = game.block(game.id()) {
                audio.play(sound);
            }
            self.sequences.clear();
            self.shown.clone_from(&line);
        }
        if self.shown.is_some()
            && self.sequences.play(|s| come_and_go(s, line.is_some(), &mut presence)) != Ok(false)
        {
            self.shown = None;
        }
        self.presence.push(presence);
    }

    fn draw(&mut self, _: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let Some(line) = &self.shown else { return };
        let presence = self.presence.at(moment);
        let panel = theme::panel()
            .max_width(820.0)
            .opacity(presence)
            .offset(0.0, RISE * (1.0 - presence) - MARGIN);
        let panel = frame.ui.panel(Anchor::Bottom, panel.align(Align::Start));
        if let Some(speaker) = &line.speaker {
            frame.ui.text(panel, speaker, theme::text(21.0).color(theme::GOLD).bold());
        }
        frame.ui.text(panel, &line.text, theme::text(30.0));
    }
}
