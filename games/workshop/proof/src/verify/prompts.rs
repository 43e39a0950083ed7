//! Whether a player is told how to skip. The game's own views are asked, and their text laid out,
//! so a prompt counts whoever draws it, and only if it can be seen.

use std::collections::BTreeMap;

use glam::UVec2;
use gw_core::{runs_of, skip_action};
use gw_frame::{Audio, Frame, Moment, Prompts, Settings, Sight, UiLayout, Views};
use gw_sim::{Id, InputAction, Name};

use super::compare::Tally;
use super::{FlawKind, Viewing};
use crate::mishap::{step, unless_panic};

const SCREEN_PX: UVec2 = UVec2::new(1280, 720);
/// A prompt that is there for less than this, and for less than half of the time, is only a flicker.
const READING_TICKS: u64 = 30;
/// As wide as a button's letter, and in no author's text: a word joiner follows it.
const SKIP_LABEL: &str = "S\u{2060}";

/// A device on which the skip has a name like no other.
struct Marked(InputAction);

impl Prompts for Marked {
    fn label(&self, action: InputAction) -> Option<&str> {
        Some(if action == self.0 { SKIP_LABEL } else { "X" })
    }
}

/// The search for one cutscene's prompt.
struct Search {
    /// On how many more ticks it must be seen.
    wanted: u64,
    /// The ticks after which a press would have skipped, and it was not there.
    missed: Vec<usize>,
}

/// A gap for each cutscene of `viewing` that can be skipped, and does not show how while it can.
pub(super) fn look_for(viewing: &Viewing, settings: &Settings) -> Tally {
    let mut tally = Tally::default();
    match unless_panic(|| failed_searches(viewing, settings)) {
        Ok(failed) => {
            tally.gaps.extend(failed.into_iter().filter_map(|(id, Search { missed, .. })| {
                let lead = viewing.lead_to(*missed.get(missed.len() / 2)?);
                Some(lead.flaw(Some(Id::new(id)), FlawKind::Unprompted, &[]))
            }))
        }
        Err(panic) => {
            let kind = FlawKind::Stopped { message: format!("a panic in a view: {panic}") };
            tally.note(viewing.lead_to(viewing.inputs.len()).flaw(None, kind, &[]));
        }
    }
    tally
}

fn failed_searches(viewing: &Viewing, settings: &Settings) -> BTreeMap<Name, Search> {
    let searches = viewing.skips.iter().map(|(id, skips)| {
        (id.clone(), Search { wanted: skips.div_ceil(2).min(READING_TICKS), missed: Vec::new() })
    });
    let mut searches: BTreeMap<_, _> = searches.filter(|(_, it)| it.wanted > 0).collect();
    let Some(mut sim) = viewing.legs.first().cloned() else { return searches };
    let device = Marked(skip_action(sim.game()));
    let mut views = Views::for_ui(&Sight::new(&sim, settings, &device));
    let (mut frame, mut layout) = (Frame::default(), UiLayout::default());
    for (ticks, &input) in viewing.inputs.iter().enumerate() {
        for run in runs_of(sim.state()).filter(|run| run.can_be_skipped) {
            let Some(search) = searches.get_mut(run.timeline.name()) else { continue };
            views.draw(
                &Sight::new(&sim, settings, &device),
                Moment::new(1.0, SCREEN_PX),
                &mut frame,
            );
            frame.ui.zoom(gw_app::ui_zoom(settings));
            match is_shown(&frame, &mut layout) {
                true => search.wanted = search.wanted.saturating_sub(1),
                false => search.missed.push(ticks),
            }
        }
        searches.retain(|_, search| search.wanted > 0);
        if searches.is_empty() {
            break;
        }
        // The viewer has been this way before, and did not fail.
        _ = step(&mut sim, input);
        views.tick(&Sight::new(&sim, settings, &device), &mut Audio::default());
    }
    searches
}

fn is_shown(frame: &Frame, layout: &mut UiLayout) -> bool {
    // Layout is slow beside this.
    if !frame.ui.texts().any(|text| text.contains(SKIP_LABEL)) {
        return false;
    }
    layout.arrange(&frame.ui, SCREEN_PX);
    layout.shows(SKIP_LABEL)
}
