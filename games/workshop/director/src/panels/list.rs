//! The game's Timelines, to choose from.

use egui::{Button, ScrollArea, Ui};
use gw_core::Timeline;
use gw_sim::Id;

use super::heading;
use crate::Session;

/// What the author has asked for, and of which Timeline.
type Request = (fn(&mut Session, &Id<Timeline>), Id<Timeline>);

#[derive(Default)]
pub(super) struct List {
    /// Playing the tours can take seconds, so it waits a frame, in which the list says so.
    request: Option<Request>,
}

impl List {
    pub fn obey(&mut self, session: &mut Session) {
        self.request.take().into_iter().for_each(|(obey, timeline)| obey(session, &timeline));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (title, are_cutscenes) in [("Cutscenes", true), ("During play", false)] {
                let all = session.game().all::<Timeline>();
                let those = all.filter(|(_, timeline)| timeline.is_cutscene() == are_cutscenes);
                for (index, (id, _)) in those.enumerate() {
                    (index == 0).then(|| heading(ui, title));
                    ui.horizontal(|ui| self.row(ui, id, session));
                }
                ui.add_space(10.0);
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, id: Id<Timeline>, session: &Session) {
        let is_chosen = session.take().is_some_and(|take| take.timeline == id);
        let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        let name = ui.add(Button::selectable(is_chosen, id.as_str()).truncate());
        if name.on_hover_text("Go to where the game starts it").clicked() {
            self.request = Some((Session::choose, id.clone()));
        }
        if is_pointed_at
            && ui.button("here").on_hover_text("Start it where the game stands").clicked()
        {
            self.request = Some((Session::start_here, id.clone()));
        }
        if self.request.as_ref().is_some_and(|(_, wished)| *wished == id) {
            ui.spinner();
        }
    }
}
