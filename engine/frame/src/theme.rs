//! The look that menus, lines and hints share: pale type on quiet, dark panels.

use crate::{Align, Color, NodeId, Panel, Parent, Text, Ui};

/// Ordinary text.
pub const PAPER: Color = Color::hex(0xF8EFD9);
/// Names, and whatever is selected.
pub const GOLD: Color = Color::hex(0xF2C96B);
/// Panels, and text on pale ground.
pub const INK: Color = Color::hex(0x211A26);

/// A panel for text to stand on.
pub const fn panel() -> Panel {
    Panel::column()
        .gradient(INK.with_alpha(0.86), INK.with_alpha(0.92))
        .radius(14.0)
        .border(1.5, GOLD.with_alpha(0.35))
        .shadow(18.0, 5.0, INK.with_alpha(0.35))
        .padding(28.0, 16.0)
}

/// Ordinary text, which can be read over the world too.
pub const fn text(size: f32) -> Text {
    Text::new(size).color(PAPER).shadow(size / 16.0, INK.with_alpha(0.6))
}

/// What the name of a key or button stands on.
pub const fn key_cap() -> Panel {
    Panel::row().gradient(PAPER, PAPER.scaled(0.72)).radius(7.0).shadow(
        1.0,
        2.0,
        INK.with_alpha(0.7),
    )
}

/// Writes `label` on the picture of a key or button.
pub fn key_label(ui: &mut Ui, cap: NodeId, label: &str, style: Text) {
    // The built-in font has PlayStation's cross and circle smaller than its square and triangle.
    if matches!(label, "⨯" | "⭘") {
        let (style, line) = style.enlarged(1.4);
        let line = ui.panel(cap, line);
        ui.text(line, label, style);
    } else {
        ui.text(cap, label, style);
    }
}

/// Adds the picture of a key or button called `key`, and what it does.
pub fn prompt(
    ui: &mut Ui,
    parent: impl Into<Parent>,
    key: &str,
    does: impl std::fmt::Display,
) -> NodeId {
    const SIZE: f32 = 20.0;
    let row = ui.panel(parent, Panel::row().gap(9.0).align(Align::Center));
    let cap = ui.panel(row, key_cap().padding(9.0, 1.0));
    key_label(ui, cap, key, Text::new(SIZE * 0.85).color(INK).bold());
    ui.text(row, does, text(SIZE));
    row
}
