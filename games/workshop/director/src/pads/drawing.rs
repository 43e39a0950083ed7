//! A pad, drawn as it is just now.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use gw_app::{Button, Lettering, PluggedPad};

use crate::panels::{FAINT, GOLD, GREEN, PAPER, WELL};

const SIZE: Vec2 = vec2(340.0, 236.0);
const BODY: Color32 = Color32::from_rgb(0x3A, 0x33, 0x44);
const FACE: Vec2 = vec2(25.0, 25.0);
const ARROW: Vec2 = vec2(19.0, 19.0);
const STICK: Vec2 = vec2(32.0, 32.0);
/// How far a stick is drawn from its middle when it leans all the way.
const STICK_TRAVEL: f32 = 10.0;

/// Draws `pad`, with a green edge round each of `skips`. A button that it lacks is left out.
pub(super) fn pad(ui: &mut Ui, pad: &PluggedPad, skips: &[Button]) {
    let (response, painter) = ui.allocate_painter(SIZE, Sense::hover());
    let place = |at: Vec2, size| Rect::from_center_size(response.rect.center_top() + at, size);
    painter.rect_filled(place(vec2(0.0, 124.0), vec2(316.0, 136.0)), 52, BODY);
    for side in [-1.0, 1.0] {
        painter.rect_filled(place(vec2(side * 122.0, 166.0), vec2(80.0, 130.0)), 40, BODY);
    }

    // Sony has the D-pad where the others have the left stick.
    let (upper, lower) = (vec2(-104.0, 106.0), vec2(-50.0, 156.0));
    let is_sony = pad.lettering() == Lettering::PlayStation;
    let (dpad, left) = if is_sony { (upper, lower) } else { (lower, upper) };
    let (faces, right) = (vec2(104.0, 106.0), vec2(50.0, 156.0));
    let [left_lean, right_lean] = pad.sticks().map(|it| vec2(it.x, -it.y) * STICK_TRAVEL);
    for (at, lean) in [(left, left_lean), (right, right_lean)] {
        let middle = place(at, STICK).center();
        painter.circle_filled(middle, STICK.x / 2.0 + STICK_TRAVEL, WELL.gamma_multiply(0.6));
        painter.circle_stroke(middle + lean, STICK.x / 2.0, Stroke::new(1.0, FAINT));
    }

    for (name, at, size) in [
        ("LeftTrigger2", vec2(-104.0, 17.0), vec2(54.0, 22.0)),
        ("RightTrigger2", vec2(104.0, 17.0), vec2(54.0, 22.0)),
        ("LeftTrigger", vec2(-104.0, 42.0), vec2(70.0, 18.0)),
        ("RightTrigger", vec2(104.0, 42.0), vec2(70.0, 18.0)),
        ("Select", vec2(-32.0, 78.0), vec2(54.0, 18.0)),
        ("Start", vec2(32.0, 78.0), vec2(54.0, 18.0)),
        ("Mode", vec2(0.0, 108.0), vec2(44.0, 22.0)),
        ("LeftThumb", left + left_lean, STICK),
        ("RightThumb", right + right_lean, STICK),
        ("North", faces + vec2(0.0, -24.0), FACE),
        ("South", faces + vec2(0.0, 24.0), FACE),
        ("West", faces + vec2(-24.0, 0.0), FACE),
        ("East", faces + vec2(24.0, 0.0), FACE),
        ("C", vec2(134.0, 170.0), FACE),
        ("Z", vec2(110.0, 190.0), FACE),
        ("DPadUp", dpad + vec2(0.0, -19.0), ARROW),
        ("DPadDown", dpad + vec2(0.0, 19.0), ARROW),
        ("DPadLeft", dpad + vec2(-19.0, 0.0), ARROW),
        ("DPadRight", dpad + vec2(19.0, 0.0), ARROW),
    ] {
        let Some(button) = Button::named(name) else { continue };
        let Some(travel) = pad.travel(button) else { continue };
        let (rect, is_arrow) = (place(at, size), size == ARROW);
        let (fill, ink) = match pad.is_down(button) {
            true => (GOLD, WELL),
            false => (WELL.lerp_to_gamma(GOLD, travel / 2.0), PAPER),
        };
        let edge = if skips.contains(&button) { (2.0, GREEN) } else { (1.0, FAINT) };
        let corner = if is_arrow { 3.0 } else { size.y / 2.0 };
        painter.rect(rect, corner, fill, edge, StrokeKind::Inside);
        if !is_arrow {
            let label = button.label(pad.lettering());
            let font = FontId::proportional(match label {
                "⨯" | "⭘" => 19.0,
                _ if size == FACE => 14.0,
                _ => 11.0,
            });
            painter.text(rect.center(), Align2::CENTER_CENTER, label, font, ink);
        }
    }
}
