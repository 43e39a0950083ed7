//! UI that stands over a point of the world.

use glam::{Vec2, Vec3};
use gw_frame::{Align, Anchor, Frame, Length, Moment, NodeId, Panel, Ui};

/// The room that a pin gives, in UI units.
const ROOM: Vec2 = Vec2::new(640.0, 480.0);

/// Adds a column whose children stand centred above `point`, unless that is out of the picture.
///
/// The frame's camera must be set. It follows the shake, and holds at any size of text.
pub fn pin_to_world(frame: &mut Frame, moment: Moment, point: Vec3) -> Option<NodeId> {
    let fraction = frame.project(point, moment.size_px)? / Ui::screen_size(moment.size_px);
    if fraction.min_element() < 0.0 || fraction.max_element() > 1.0 {
        return None;
    }
    // Shares of the screen, unlike offsets, are not moved by the UI's zoom.
    let reach =
        Panel::row().width(Length::Fraction(fraction.x)).height(Length::Fraction(fraction.y));
    let reach = frame.ui.panel(Anchor::TopLeft, reach.justify(Align::End).align(Align::End));
    let pin = frame.ui.panel(reach, Panel::row().size(0.0, 0.0));
    let room = Panel::column().size(ROOM.x, ROOM.y).offset(-ROOM.x / 2.0, -ROOM.y);
    Some(frame.ui.panel(pin, room.justify(Align::End).align(Align::Center)))
}
