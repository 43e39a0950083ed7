//! What `gw pads` looks like: the list of cutscenes, the game with what each press did, and the pads.

use egui::{CentralPanel, Color32, ColorImage, Frame, Key, Panel, RichText, ScrollArea};
use egui::{Sense, StrokeKind, TextureHandle, Ui, vec2};
use glam::Vec2;
use gw_app::Lettering;
use gw_frame::Quality;
use gw_proof::{ListedScene, PadOutcome, PadSession};
use gw_render::Renderer;
use gw_sim::printable;

use super::drawing;
use crate::Result;
use crate::panels::{FAINT, GOLD, GREEN, PANEL, PAPER, RED, WELL, heading};

const ASPECT: f32 = 16.0 / 9.0;
const WIDEST_PX: f32 = 1920.0;
const LOG_LINES: usize = 9;

pub(super) struct Panels {
    renderer: Renderer,
    /// A texture lasts as long as its handle.
    picture: Option<TextureHandle>,
    pub is_closed: bool,
}

impl Panels {
    pub fn new(renderer: Renderer) -> Self {
        Self { renderer, picture: None, is_closed: false }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut PadSession) -> Result<()> {
        let frame = Frame::new().fill(PANEL).inner_margin(14);
        let list = Panel::left("list").frame(frame).resizable(false).exact_size(280.0);
        list.show(ui, |ui| self.list(ui, session));
        let side = Panel::right("pads").frame(frame).resizable(false).exact_size(370.0);
        side.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| pads(ui, session)));
        let foot = Panel::bottom("log").frame(frame).resizable(false).exact_size(220.0);
        foot.show(ui, |ui| log(ui, session));
        let middle = CentralPanel::default().frame(frame.fill(WELL));
        let drawn = middle.show(ui, |ui| {
            instruction(ui, session);
            self.picture(ui, session)
        });
        drawn.inner
    }

    fn list(&mut self, ui: &mut Ui, session: &mut PadSession) {
        let scenes = session.scenes();
        let done = scenes.iter().filter(|scene| scene.is_done()).count();
        heading(ui, &format!("{done} of {} cutscenes", scenes.len()));
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        self.is_closed |= ui.button("Finish, and write the report (Esc)").clicked() || is_escaped;
        ui.separator();
        let mut chosen = None;
        ScrollArea::vertical().show(ui, |ui| {
            for (index, scene) in scenes.iter().enumerate() {
                ui.horizontal(|ui| {
                    let (color, note) = verdict(scene);
                    tick_box(ui, scene, color);
                    let name = RichText::new(printable(scene.timeline().as_str())).size(15.0);
                    if ui.selectable_label(index == session.current(), name).clicked() {
                        chosen = Some(index);
                    }
                    let note = RichText::new(printable(note)).small().color(color);
                    ui.add(egui::Label::new(note).truncate());
                });
            }
        });
        chosen.into_iter().for_each(|index| session.go_to(index));
    }

    fn picture(&mut self, ui: &mut Ui, session: &mut PadSession) -> Result<()> {
        let room = ui.available_size();
        let width = room.x.min(room.y * ASPECT).max(ASPECT);
        // With no GPU, half the size keeps the presses prompt.
        let scale = if self.renderer.quality() == Quality::Low { 0.5 } else { 1.0 };
        let width_px = (width * ui.pixels_per_point() * scale).min(WIDEST_PX);
        let size_px = Vec2::new(width_px, width_px / ASPECT).ceil().as_uvec2();
        let image = self.renderer.capture(session.app().draw(size_px), size_px)?;
        let image = ColorImage::from_rgba_premultiplied(size_px.as_usizevec2().into(), &image);
        let picture = self.picture.insert(ui.load_texture("game", image, <_>::default()));
        ui.centered_and_justified(|ui| ui.image((picture.id(), vec2(width, width / ASPECT))));
        Ok(())
    }
}

/// A colour, and a few words.
fn verdict(scene: &ListedScene) -> (Color32, &str) {
    match &scene.outcome {
        None => (FAINT, ""),
        Some(PadOutcome::Wrong(why)) => (RED, why),
        Some(_) => (GREEN, scene.pad.as_deref().unwrap_or("too short to skip")),
    }
}

fn tick_box(ui: &mut Ui, scene: &ListedScene, color: Color32) {
    let (response, painter) = ui.allocate_painter(vec2(16.0, 16.0), Sense::hover());
    painter.rect_stroke(response.rect, 3, (1.0, color), StrokeKind::Inside);
    if scene.is_done() {
        let corners = [vec2(3.5, 8.5), vec2(6.5, 12.0), vec2(12.5, 4.0)];
        painter.line(corners.map(|at| response.rect.min + at).into(), (2.0, color));
    }
}

/// What the tester is to do, and whether a press would count.
fn instruction(ui: &mut Ui, session: &mut PadSession) {
    let in_hand = session.app().pad_in_use();
    let pads = session.reader().pads();
    let pad = in_hand.and_then(|id| pads.get(&id)).or(pads.values().next());
    let lettering = pad.map_or(Lettering::Xbox, |pad| pad.lettering());
    let buttons: Vec<_> = session.skips().map(|button| button.label(lettering)).collect();
    let name = printable(session.scenes()[session.current()].timeline().as_str()).into_owned();
    let (task, (is_good, status)) = match pad {
        _ if session.is_finished() => {
            ("That was the last cutscene".into(), (true, "Finish, to write the report".into()))
        }
        None => ("Plug in a pad".into(), (false, "With no pad, the test fails".into())),
        _ if buttons.is_empty() => ("No button is bound to the skip".into(), session.status()),
        _ => (format!("Skip {name} with {}", buttons.join(" or ")), session.status()),
    };
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(task).size(24.0).color(PAPER));
        ui.label(RichText::new(printable(&status)).size(16.0).color(if is_good {
            GREEN
        } else {
            GOLD
        }));
    });
}

fn pads(ui: &mut Ui, session: &PadSession) {
    heading(ui, if session.is_injected() { "Pads, from a recording" } else { "Pads" });
    if session.reader().pads().is_empty() {
        ui.colored_label(FAINT, "None is plugged in. Some show up only once a button is pressed.");
    }
    let skips: Vec<_> = session.skips().collect();
    for pad in session.reader().pads().values() {
        let info = pad.info();
        ui.add_space(10.0);
        ui.label(RichText::new(printable(&format!("Pad {}: {}", info.id.0, info.name))).size(15.0));
        ui.label(RichText::new(printable(&info.mapping)).small().color(FAINT));
        drawing::pad(ui, pad, &skips);
    }
}

fn log(ui: &mut Ui, session: &PadSession) {
    heading(ui, "What was sent, and what it did");
    let lines = session.log();
    for line in &lines[lines.len().saturating_sub(LOG_LINES)..] {
        let words = RichText::new(printable(line)).monospace();
        ui.add(egui::Label::new(words).truncate());
    }
}
