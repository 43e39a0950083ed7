//! `.aseprite` files, as another crate writes them.

use std::sync::Arc;

use aseprite::{
    AsepriteFile, BlendMode, CelOptions, Color, ColorMode, LayerOptions, LayerRef, LoopDirection,
    Pixels, Tileset, TilesetData, TilesetFlags,
};
use gw_frame::Sheet;

use crate::packing::{drawn, picture, played};

fn blank(width: u16, height: u16, mode: ColorMode) -> AsepriteFile {
    let mut file = AsepriteFile::new(width, height, mode);
    file.add_frame(100);
    file
}

fn cel(rows: &str) -> CelOptions {
    let picture = picture(rows);
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let pixels = Pixels { data: picture.into_raw(), width, height };
    CelOptions { pixels, x: 0, y: 0, opacity: 255, z_index: 0 }
}

fn paint(file: &mut AsepriteFile, layer: LayerRef, cel: CelOptions) {
    file.set_cel_with(layer, 0, cel).expect("a cel");
}

fn saved(file: &AsepriteFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.write_to(&mut bytes).expect("a file");
    bytes
}

fn open(file: &AsepriteFile) -> Arc<Sheet> {
    Sheet::from_aseprite(&saved(file)).expect("a sheet")
}

fn first(file: &AsepriteFile) -> String {
    let sheet = open(file);
    drawn(&sheet, sheet.first())
}

/// With a linked cel, a tag, hidden layers and a z-index.
fn elaborate() -> AsepriteFile {
    let mut file = blank(3, 1, ColorMode::Rgba);
    let (raised, body) = (file.add_layer("raised"), file.add_layer("body"));
    let hidden = file.add_group_with("hidden", LayerOptions { visible: false, ..<_>::default() });
    let inner = file.add_layer_in("inner", hidden);
    let photo = LayerOptions { reference_layer: true, ..<_>::default() };
    let photo = file.add_layer_with("photo", photo);
    paint(&mut file, raised, CelOptions { z_index: 1, ..cel("r") });
    paint(&mut file, body, CelOptions { x: -1, ..cel("xab") });
    [inner, photo].into_iter().for_each(|layer| paint(&mut file, layer, cel("zzz")));
    let second = file.add_frame(300);
    let place = aseprite::LinkedCelOptions { x: -1, ..<_>::default() };
    file.set_linked_cel_with(body, second, 0, place).expect("a link");
    file.add_tag_with("Walk", 0..=1, LoopDirection::Reverse, 1).expect("a tag");
    file
}

#[test]
fn frames_show_their_visible_layers_in_order_and_tags_are_clips() {
    let sheet = open(&elaborate());
    assert_eq!(played(&sheet, "walk"), "ab.rb.");
    assert_eq!(sheet.clip("walk").map(|clip| (clip.secs(), clip.loops())), Some((0.4, false)));
    assert_eq!(sheet.omissions(), [""; 0]);
}

#[test]
fn a_layer_blends_by_its_mode_at_its_own_and_its_cels_opacity() {
    let blended = |blend_mode, opacity, cel_opacity| {
        let mut file = blank(1, 1, ColorMode::Rgba);
        let below = file.add_layer("below");
        let above =
            file.add_layer_with("above", LayerOptions { blend_mode, opacity, ..<_>::default() });
        paint(&mut file, below, cel("("));
        paint(&mut file, above, CelOptions { opacity: cel_opacity, ..cel("x") });
        open(&file).texture().image()[(0, 0)][0]
    };
    // From a red of 40 to one of 120.
    assert_eq!(blended(BlendMode::Normal, 128, 128), 60);
    assert_eq!(blended(BlendMode::Addition, 255, 255), 160);
    assert_eq!(blended(BlendMode::Multiply, 255, 255), 19);
    assert_eq!(blended(BlendMode::SoftLight, 255, 255), 38);
    assert_eq!(blended(BlendMode::Color, 255, 255), 40);
    assert_eq!(blended(BlendMode::Luminosity, 255, 255), 64);
}

#[test]
fn the_clear_index_is_a_colour_in_the_background_and_grey_has_alpha() {
    let pixels = |data: &[u8]| CelOptions {
        pixels: Pixels { data: data.into(), width: 2, height: 1 },
        ..cel("..")
    };
    for (background, wanted) in [(false, ".b"), (true, "ab")] {
        let mut file = blank(2, 1, ColorMode::Indexed);
        file.set_palette(&[b'a', b'b'].map(|r| Color { r, g: 0, b: 0, a: 255, name: None }))
            .unwrap();
        let layer = file.add_layer_with("only", LayerOptions { background, ..<_>::default() });
        paint(&mut file, layer, pixels(&[0, 1]));
        assert_eq!(first(&file), wanted);
    }
    let mut file = blank(2, 1, ColorMode::Grayscale);
    let layer = file.add_layer("only");
    paint(&mut file, layer, pixels(&[b'g', 255, b'h', 0]));
    assert_eq!(first(&file), "g.");
}

fn tiled(data: TilesetData, flags: u32, tiles: Vec<u32>) -> AsepriteFile {
    let mut file = blank(8, 2, ColorMode::Rgba);
    file.add_tileset(Tileset {
        id: 0,
        flags: TilesetFlags(flags),
        name: String::new(),
        tile_count: 2,
        tile_width: 2,
        tile_height: 2,
        base_index: 1,
        data,
        user_data: None,
        tile_user_data: Vec::new(),
    });
    let layer = file.add_tilemap_layer("floor", 0);
    file.set_tilemap_cel(layer, 0, tiles, 4, 1, 0, 0).expect("a tilemap");
    file
}

fn with_tiles() -> AsepriteFile {
    let pixels = picture(".. .. ab cd").into_raw();
    let flips = [0, 0x2000_0000, 0x4000_0000, 0x8000_0000].map(|flip| 1 | flip);
    tiled(TilesetData::Embedded { pixels, original_compressed: None }, 6, flips.into())
}

#[test]
fn tiles_are_drawn_with_their_flips_or_else_named() {
    assert_eq!(first(&with_tiles()), "abbacdac cddcabbd");
    let elsewhere = TilesetData::External { external_file_id: 1, tileset_id_in_external: 0 };
    assert!(open(&tiled(elsewhere, 1, vec![1; 4])).omissions()[0].contains("\"floor\""));
}

#[test]
fn a_file_past_a_limit_is_refused_by_its_headers() {
    let mut file = blank(4096, 4096, ColorMode::Rgba);
    for _ in 0..9 {
        let layer = file.add_layer("vast");
        let pixels = Pixels { data: Vec::new(), width: 4096, height: 4096 };
        paint(&mut file, layer, CelOptions { pixels, ..cel("a") });
    }
    let refusal = |file| Sheet::from_aseprite(&saved(&file)).unwrap_err().to_string();
    assert!(refusal(file).contains("more than 134217728 pixels"));
    assert!(refusal(blank(4097, 1, ColorMode::Rgba)).contains("1 to 4096 pixels"));
}

#[test]
fn a_file_cut_short_is_refused_and_no_changed_byte_panics() {
    for bytes in [elaborate(), with_tiles()].map(|file| saved(&file)) {
        for at in 0..bytes.len() {
            assert!(Sheet::from_aseprite(&bytes[..at]).is_err(), "cut at {at}");
            for byte in [0, 1, 2, 0x7F, 0xFF] {
                Sheet::from_aseprite(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat()).ok();
            }
        }
    }
}
