use glam::{UVec2, Vec2};
use gw_frame::{Align, Anchor, Color, Font, Length, NodeId, Panel, Text, Ui, UiLayout};

const LINE: &str = "The bell that kept the briars asleep is gone from its shrine in the wood.";
const HD: UVec2 = UVec2::new(1280, 720);

fn laid_out(ui: &Ui, screen_px: UVec2) -> UiLayout {
    let mut layout = UiLayout::default();
    layout.arrange(ui, screen_px);
    layout
}

fn edges(layout: &UiLayout, node: NodeId) -> [f32; 4] {
    let rect = layout.rect(node).expect("a node of this tree");
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

fn lines(layout: &mut UiLayout) -> usize {
    layout.glyphs(0).1.map(|(_, glyphs)| glyphs.layout_runs().count()).sum()
}

#[test]
fn roots_stand_at_their_anchors_and_scale_with_the_screen() {
    let mut ui = Ui::default();
    let card = Panel::row().size(100.0, 40.0);
    let wanted = [
        (ui.panel(Anchor::TopLeft, card.offset(10.0, 20.0)), [10.0, 20.0, 110.0, 60.0]),
        (ui.panel(Anchor::Center, card), [590.0, 340.0, 690.0, 380.0]),
        (ui.panel(Anchor::BottomRight, card), [1180.0, 680.0, 1280.0, 720.0]),
        (ui.panel(Anchor::Top, card.width(Length::Fraction(1.0))), [0.0, 0.0, 1280.0, 40.0]),
        (ui.panel(Anchor::Fill, Panel::row()), [0.0, 0.0, 1280.0, 720.0]),
    ];
    for scale in [1, 3] {
        let layout = laid_out(&ui, HD * scale);
        for (node, at) in wanted {
            assert_eq!(edges(&layout, node), at.map(|units| units * scale as f32));
        }
    }
}

#[test]
fn children_take_padding_gap_and_alignment_and_inherit_offset_and_opacity() {
    let mut ui = Ui::default();
    let style = Panel::row().padding(8.0, 4.0).gap(6.0).align(Align::End);
    let row = ui.panel(Anchor::TopLeft, style.offset(100.0, 0.0).opacity(0.5));
    ui.panel(row, Panel::row().size(20.0, 30.0));
    let last = ui.panel(row, Panel::row().size(20.0, 10.0).fill(Color::WHITE).opacity(0.5));
    let layout = laid_out(&ui, HD);
    assert_eq!(edges(&layout, row), [100.0, 0.0, 162.0, 38.0]);
    assert_eq!(edges(&layout, last), [134.0, 24.0, 154.0, 34.0]);
    assert_eq!(layout.panels().iter().map(|it| it.fill[0].a).collect::<Vec<_>>(), [0.25]);
}

#[test]
fn text_wraps_inside_its_panel_alike_at_every_size() {
    for panel in [Panel::column(), Panel::row(), Panel::column().align(Align::Center)] {
        let mut ui = Ui::default();
        let panel = ui.panel(Anchor::Bottom, panel.max_width(400.0).padding(20.0, 10.0));
        let text = ui.text(panel, LINE, Text::new(26.0));
        for screen_px in [HD, UVec2::new(3840, 2160), UVec2::new(300, 900)] {
            let mut layout = laid_out(&ui, screen_px);
            assert_eq!(lines(&mut layout), 3);
            let (outer, inner) = (layout.rect(panel).unwrap(), layout.rect(text).unwrap());
            assert!(outer.min.cmplt(inner.min).all() && inner.max.cmplt(outer.max).all());
            assert!((inner.size().y / layout.scale() - 100.0).abs() < 4.0, "{inner:?}");
        }
    }
}

#[test]
fn long_text_stays_on_a_narrow_screen() {
    let mut ui = Ui::default();
    let panel = ui.panel(Anchor::Center, Panel::column().padding(20.0, 10.0));
    let texts =
        [ui.text(panel, LINE, Text::new(60.0)), ui.text(Anchor::Top, LINE, Text::new(60.0))];
    let screen_px = UVec2::new(480, 800);
    let layout = laid_out(&ui, screen_px);
    for rect in texts.map(|text| layout.rect(text).unwrap()) {
        assert!(rect.min.cmpge(Vec2::ZERO).all() && rect.max.cmple(screen_px.as_vec2()).all());
    }
}

#[test]
fn only_a_panel_that_covers_text_begins_a_layer() {
    let mut ui = Ui::default();
    let ink = Panel::column().fill(Color::BLACK);
    for anchor in [Anchor::TopLeft, Anchor::Bottom] {
        let panel = ui.panel(anchor, ink);
        ui.text(panel, "Hello", Text::new(20.0));
    }
    assert_eq!(laid_out(&ui, HD).layers().len(), 1);
    ui.panel(Anchor::Fill, ink);
    assert_eq!(laid_out(&ui, HD).layers().len(), 2);
}

#[test]
fn a_tree_is_laid_out_again_only_when_it_changes() {
    let (mut ui, mut layout) = (Ui::default(), UiLayout::default());
    let mut show = |words: &str| {
        ui.clear();
        let text = ui.text(Anchor::Left, words, Text::new(20.0));
        (layout.arrange(&ui, HD), layout.rect(text).unwrap().size().x)
    };
    let (first, again, longer) = (show("Well"), show("Well"), show("Well, well"));
    assert_eq!((first.0, again, longer.0), (true, (false, first.1), true));
    assert!(longer.1 > first.1);
}

#[test]
fn the_built_in_font_has_greek_and_cyrillic_in_both_weights_and_no_markup() {
    let words = "<b>Ωμέγα Жук Łódź</b>";
    let widths = [Text::new(20.0), Text::new(20.0).bold()].map(|style| {
        let mut ui = Ui::default();
        ui.text(Anchor::Left, words, style);
        let mut layout = laid_out(&ui, HD);
        let (_, glyphs) = layout.glyphs(0).1.next().unwrap();
        let line = glyphs.layout_runs().next().unwrap();
        assert_eq!(line.glyphs.iter().filter(|it| it.glyph_id != 0).count(), words.chars().count());
        line.line_w
    });
    assert!(widths[0] < widths[1]);
}

#[test]
fn a_games_font_is_used_and_kept_and_a_damaged_one_is_refused() {
    // The bold face under another family's name, which the file spells in UTF-16.
    let mut bytes = include_bytes!("../../fonts/Vollkorn-Bold.ttf").to_vec();
    assert!(Font::from_bytes(bytes[..64].to_vec()).is_err());
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"V\0o\0l\0l") || bytes[at..].starts_with(b"Voll") {
            bytes[at] = b'T';
        }
    }
    let font = Font::from_bytes(bytes).unwrap();
    assert_eq!(font.family(), "Tollkorn");

    let mut ui = Ui::default();
    let id = ui.add_font(&font);
    ui.clear();
    assert_eq!(ui.add_font(&font), id);
    let styles = [Text::new(20.0).font(id), Text::new(20.0).bold()];
    let [added, bold] = styles.map(|style| ui.text(Anchor::Left, LINE, style));
    let layout = laid_out(&ui, HD);
    assert_eq!(layout.rect(added), layout.rect(bold));
}
