//! Fades Screens in and out, and places them.

use glam::Vec3;
use gw_frame::{Align, Anchor, Audio, Frame, Layer, Moment, Panel, Sight, Tween, View};
use gw_sim::{Cause, Env};

use super::document::{Screen, ScreenAnchor};
use super::paint::Painter;
use super::pin_to_world;

const FADE_TICKS: u8 = 12;
/// From the screen's edges, and between a Screen's elements, in UI units.
const MARGIN: f32 = 16.0;
const GAP: f32 = 8.0;

/// One for each Screen, in the order of their ids.
#[derive(Clone, Default)]
pub(super) struct Screens(Vec<Showing>);

#[derive(Clone, Default)]
struct Showing {
    /// From 0, when it is gone, to [`FADE_TICKS`].
    presence: u8,
    opacity: Tween<f32>,
    /// Kept while it fades out.
    cause: Cause,
    /// The feet of its `self`.
    feet: Tween<Vec3>,
}

impl Showing {
    fn tick(&mut self, sight: &Sight<'_>, wanted: Option<Cause>, is_first: bool) {
        // It leaves one thing before it comes to the next.
        let is_arriving = self.presence == 0;
        if let Some(cause) = wanted.filter(|cause| is_arriving || *cause == self.cause) {
            self.cause = cause;
            self.presence = if is_first { FADE_TICKS } else { (self.presence + 1).min(FADE_TICKS) };
        } else {
            self.presence = self.presence.saturating_sub(1);
        }
        let opacity = f32::from(self.presence) / f32::from(FADE_TICKS);
        self.opacity.push(opacity);
        if is_first {
            self.opacity = Tween::new(opacity);
        }
        let this = self.cause.this.as_ref().and_then(|this| sight.state.entities().get(this));
        let feet = this.map_or(self.feet.now(), |this| this.pos);
        self.feet.push(feet);
        if is_arriving {
            self.feet = Tween::new(feet);
        }
    }
}

impl View for Screens {
    const LAYER: Layer = Layer::Ui;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        let is_first = self.0.is_empty();
        self.0.resize_with(sight.game.all::<Screen>().count(), Showing::default);
        for ((_, screen), showing) in sight.game.all::<Screen>().zip(&mut self.0) {
            showing.tick(sight, screen.shown_for(sight.game, sight.state), is_first);
        }
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        for ((_, screen), showing) in sight.game.all::<Screen>().zip(&self.0) {
            let opacity = showing.opacity.at(moment);
            if opacity <= 0.0 {
                continue;
            }
            let column =
                Panel::column().gap(GAP).opacity(opacity).offset(screen.offset.x, screen.offset.y);
            let root = match screen.anchor {
                ScreenAnchor::OnScreen(anchor) => {
                    frame.ui.panel(anchor, column.padding(MARGIN, MARGIN).align(side_of(anchor)))
                }
                ScreenAnchor::Over(_) => {
                    let point = showing.feet.at(moment) + Vec3::Y * screen.height_m;
                    let Some(pin) = pin_to_world(frame, moment, point) else { continue };
                    frame.ui.panel(pin, column.align(Align::Center))
                }
            };
            let mut painter = Painter {
                ui: &mut frame.ui,
                env: Env::new(sight.game, sight.state, &showing.cause),
                sight,
                moment,
            };
            screen.elements.iter().for_each(|element| painter.element(root, element));
        }
    }
}

fn side_of(anchor: Anchor) -> Align {
    match anchor {
        Anchor::TopLeft | Anchor::Left | Anchor::BottomLeft | Anchor::Fill => Align::Start,
        Anchor::Top | Anchor::Center | Anchor::Bottom => Align::Center,
        Anchor::TopRight | Anchor::Right | Anchor::BottomRight => Align::End,
    }
}
