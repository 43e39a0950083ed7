//! Files that are old or out of date, which are read as Tiled reads them.

use super::*;

/// The corner of each cel that is drawn after `tick`.
fn corners(draft: &Draft, tick: u64) -> Vec<[u32; 2]> {
    drawn_at(draft, tick).iter().map(|sprite| sprite.cel.corner.into()).collect()
}

#[test]
fn a_tileset_is_cut_by_its_pictures_real_size() {
    for (from, to) in [
        (r#"columns="4""#, r#"columns="8""#),
        (r#"tilecount="8" columns="4""#, r#"tilecount="2" columns="2""#),
        (r#" width="64" height="32""#, ""),
        (r#"width="64" height="32""#, r#"width="32" height="16""#),
    ] {
        let draft = town(&layer(corner(7))).file("maps/town.tsx", TILESET.replace(from, to));
        assert_eq!((draft.codes(), corners(&draft, 1)), (vec![], vec![[32, 16]]), "{to}");
    }
    let wider = town(&layer(corner(7))).file("art/town.png", png(128, 32));
    assert_eq!(corners(&wider, 1), [[96, 0]]);
}

#[test]
fn a_tile_of_a_collection_is_its_whole_picture_whatever_size_that_had() {
    let tileset = r#"<tileset><tile id="0"><image source="../art/town.png" width="9" height="99"/>
        </tile></tileset>"#;
    let draft = town(&layer(corner(1))).file("maps/town.tsx", tileset);
    assert_eq!(drawn(&draft)[0].cel.size.to_array(), [64, 32]);
}

#[test]
fn a_tile_that_its_picture_has_lost_is_a_warning() {
    let draft = town(&layer(corner(8))).file("art/town.png", png(64, 16));
    assert_eq!(findings(&draft), ["map.picture maps/town.tsx:2"]);
}

#[test]
fn a_tile_that_its_tileset_lacks_is_a_warning() {
    for body in [layer(corner(99)), objects(r#"<object id="1" gid="99"/>"#)] {
        assert_eq!(town(&body).codes(), ["map.picture"]);
        assert_eq!(town(&body).file("maps/town.tsx", "<tileset/>").codes(), ["map.picture"]);
    }
}

#[test]
fn tileds_own_tileset_needs_no_file() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let tileset = format!(r#"<tileset firstgid="50" source="{source}"/>"#);
        let codes = |gid| town(&format!("{tileset}{}", layer(corner(gid)))).codes();
        assert_eq!([codes(1), codes(50)], [vec![], vec!["map.picture"]]);
    }
}

#[test]
fn a_bool_may_have_no_type() {
    let layer_of = |typed: &str| town(&(layer(corner(1)) + &layer_with(typed, corner(2))));
    let ranks =
        |draft: Draft| (draft.codes(), drawn(&draft).iter().map(|it| it.layer).collect::<Vec<_>>());
    let typed = flag("above", true);
    assert_eq!(ranks(layer_of(&typed.replace(r#" type="bool""#, ""))), ranks(layer_of(&typed)));
}

#[test]
fn a_file_may_declare_its_encoding() {
    let text = tmx(&objects(r#"<object id="1" type="café"><point/></object>"#));
    let text = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{text}"#);
    let latin: Vec<_> = text.chars().map(|letter| letter as u8).collect();
    assert!(on_map(latin).findings().iter().any(|it| it.message.contains("café")));
}

#[test]
fn an_animation_stays_on_a_frame_that_lasts_no_time() {
    let with = |from| town(&layer(corner(6))).file("maps/town.tsx", TILESET.replace(from, "\"0\""));
    let shown = |draft: Draft| [1, 9, 20, 100].map(|tick| corners(&draft, tick)[0][0]);
    assert_eq!(shown(with("\"200\"")), [32, 48, 48, 48]);
    assert_eq!(shown(with("\"100\"")), [32; 4]);
}

#[test]
fn layers_are_where_older_versions_put_them() {
    let placed = |body: &str| top_edge(&drawn(&town(body))[0]);
    let picture =
        |at| format!(r#"<imagelayer {at}><image source="../art/town.png"/></imagelayer>"#);
    assert_eq!(
        placed(&picture(r#"x="8" y="16""#)),
        placed(&picture(r#"offsetx="8" offsety="16""#))
    );
    let moved = |x: u32| layer(corner(1)).replace("<layer", &format!(r#"<layer x="{x}""#));
    assert_eq!(placed(&moved(2)), [[2.0, 1.0], [3.0, 1.0]]);
    assert_eq!(town(&moved(4)).codes(), ["map.unsupported"]);
}

#[test]
fn a_maps_own_files_are_found_beside_it_though_an_earlier_folder_has_their_names() {
    let draft = on_map(tmx(""))
        .edit("game.json", |game| game["assets"] = json!(["pack"]))
        .edit(SCENE, |scene| scene["map"] = "maps/cove.tmx".into())
        .file("pack/maps/cove.tmx", tmx(&layer(corner(7))))
        .file("pack/maps/town.tsx", TILESET.replace("=\"16\"", "=\"8\""))
        .file("pack/art/town.png", png(32, 16));
    assert_eq!((draft.codes(), corners(&draft, 1)), (vec![], vec![[16, 8]]));
    let lacking = draft.file("pack/maps/town.tsx", TILESET.replace("town.png", "sea.png"));
    let lacking = lacking.file("art/sea.png", png(64, 32));
    assert_eq!(findings(&lacking), ["asset.missing pack/maps/town.tsx:2"]);
}
