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
/// As wide as a button's letter, and in no author's text: a word joiner follows it.
const SKIP_LABEL: &str = "S\u{2060}";

/// A device on which the skip has a name like no other.
struct Marked(InputAction);

impl Prompts for Marked {
    fn label(&self, action: InputAction) -> Option<&str> {
        Some(if action == self.0 { SKIP_LABEL } else { "X" })
    }
}

/// A gap for each cutscene of `viewing` that can be skipped, and never shows how while it can.
pub(super) fn look_for(viewing: &Viewing, settings: &Settings) -> Tally {
    let flaw =
        |id: Option<Name>, kind, ticks| viewing.lead_to(ticks).flaw(id.map(Id::new), kind, &[]);
    let mut tally = Tally::default();
    match unless_panic(|| unprompted(viewing, settings)) {
        Ok(found) => tally.gaps.extend(found.into_iter().filter_map(|(id, ticks)| {
            Some(flaw(Some(id), FlawKind::Unprompted, *ticks.get(ticks.len() / 2)?))
        })),
        Err(panic) => {
            let message = format!("a panic in a view: {panic}");
            tally.note(flaw(None, FlawKind::Stopped { message }, viewing.inputs.len()));
        }
    }
    tally
}

/// Those cutscenes, each with the ticks after which it could have been skipped.
fn unprompted(viewing: &Viewing, settings: &Settings) -> BTreeMap<Name, Vec<usize>> {
    let skippable = viewing.skips.iter().filter(|&(_, &skips)| skips > 0);
    let mut sought: BTreeMap<_, _> = skippable.map(|(id, _)| (id.clone(), Vec::new())).collect();
    let Some(mut sim) = viewing.legs.first().cloned() else { return sought };
    let device = Marked(skip_action(sim.game()));
    let mut views = Views::for_ui(&Sight::new(&sim, settings, &device));
    let (mut frame, mut layout) = (Frame::default(), None::<UiLayout>);
    for (ticks, &input) in viewing.inputs.iter().enumerate() {
        let runs = runs_of(sim.state()).filter(|run| run.can_be_skipped);
        let due: Vec<_> =
            runs.map(|run| run.timeline.name()).filter(|&id| sought.contains_key(id)).collect();
        if !due.is_empty() {
            views.draw(
                &Sight::new(&sim, settings, &device),
                Moment::new(1.0, SCREEN_PX),
                &mut frame,
            );
            frame.ui.zoom(gw_app::ui_zoom(settings));
            let is_shown = frame.ui.texts().any(|text| text.contains(SKIP_LABEL)) && {
                let layout = layout.get_or_insert_default();
                layout.arrange(&frame.ui, SCREEN_PX);
                layout.shows(SKIP_LABEL)
            };
            for id in due {
                match is_shown {
                    true => _ = sought.remove(id),
                    false => sought.entry(id.clone()).or_default().push(ticks),
                }
            }
        }
        if sought.is_empty() {
            break;
        }
        // The viewer has been this way before, and did not fail.
        _ = step(&mut sim, input);
        views.tick(&Sight::new(&sim, settings, &device), &mut Audio::default());
    }
    sought
}
