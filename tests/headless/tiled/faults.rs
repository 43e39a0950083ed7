//! Files that are odd, damaged or too large.

use super::*;

#[track_caller]
fn assert_finds(draft: Draft, finding: &str, words: &str) {
    assert_eq!(findings(&draft), [finding], "{words}");
    let message = &draft.findings()[0].message;
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_byte_order_mark_crlf_and_what_tiled_saves_for_unset_values_all_work() {
    let unset = r#"<properties><property name="glow" type="color" value=""/></properties>
        <imagelayer><image source=""/></imagelayer>"#;
    let text =
        format!("\u{feff}{}", tmx(&format!("{unset}{}", layer(corner(1))))).replace('\n', "\r\n");
    let draft = on_map(text);
    assert_eq!((draft.codes(), drawn(&draft).len()), (vec![], 1));
}

#[test]
fn another_kind_of_grid_or_a_missing_kit_is_a_warning() {
    let with = |from, to| on_map(tmx("").replace(from, to));
    assert_finds(with("orthogonal", "isometric"), "map.unsupported maps/town.tmx:1", "isometric");
    assert_finds(
        with(r#"height="16""#, r#"height="8""#),
        "map.unsupported maps/town.tmx:1",
        "square",
    );
    let draft = town("").edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]));
    assert_eq!(draft.codes(), ["map.undrawn"]);
}

#[test]
fn damage_is_one_error_at_its_line() {
    let sized = |data: &str| format!(r#"<layer width="4" height="3">{data}</layer>"#);
    for (body, words) in [
        (sized(r#"<data encoding="csv">1,2</data>"#), "too few tiles"),
        (sized(&packed("zstd", &vec![0; 1 << 22])), "too many tiles"),
        (sized(r#"<data encoding="csv">1,two</data>"#), "two"),
        (sized(r#"<data encoding="base64" compression="zlib">AAAA</data>"#), "unpacked"),
        (
            sized(
                r#"<data encoding="csv"><chunk x="2147483647" y="0" width="1" height="1">1</chunk></data>"#,
            ),
            "x must be",
        ),
        (objects(r#"<object id="1" x="NaN"/>"#), "x must be"),
        (objects(r#"<object id="one"/>"#), "'id'"),
        ("<group></layer>".into(), "bad XML"),
    ] {
        assert_finds(town(&body), "map.damaged maps/town.tmx:3", words);
    }
}

#[test]
fn a_fault_in_another_file_is_found_there() {
    let with = |from, to| town(&layer(corner(8))).file("maps/town.tsx", TILESET.replace(from, to));
    assert_finds(with("town.png", "twon.png"), "asset.missing maps/town.tsx:2", "art/twon.png");
    assert_finds(with("../art", "C:/art"), "asset.unreadable maps/town.tsx:2", "absolute");
    assert_finds(with("../art", "../../art"), "asset.unreadable maps/town.tsx:2", "outside");
    assert_finds(with(r#"value="true""#, r#"value="yes""#), "map.damaged maps/town.tsx:3", "value");
    let looped = town(&objects(r#"<object id="1" template="a.tx"/>"#))
        .file("maps/a.tx", r#"<template><object template="./a.tx"/></template>"#);
    assert_finds(looped, "map.damaged maps/a.tx:1", "names itself");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let far = r#"<layer width="4" height="3"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="9000" y="0" width="1" height="1">1</chunk></data></layer>"#;
    let wide = tmx("").replace(r#"width="4""#, r#"width="4097""#);
    assert_finds(on_map(wide), "limit.map maps/town.tmx:1", "4097 × 3");
    let infinite = tmx(far).replace("<map", r#"<map infinite="1""#);
    assert_finds(on_map(infinite), "limit.map maps/town.tmx:1", "9001 × 1");
    let nested = "<group>".repeat(100_000) + &"</group>".repeat(100_000);
    assert_finds(town(&nested), "limit.map maps/town.tmx:3", "nest");
    assert_finds(town(&"<group/>".repeat(257)), "limit.map maps/town.tmx:3", "layers");
}

#[test]
fn markup_that_would_be_slow_to_parse_is_refused() {
    let attributes: String = (0..200).map(|index| format!(" a{index} = ''")).collect();
    assert_finds(town(&format!("<group{attributes}/>")), "limit.map maps/town.tmx:3", "attributes");
    let entity = format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx(""));
    assert_finds(on_map(entity), "map.damaged maps/town.tmx:1", "entity");
}

#[test]
fn an_older_file_with_a_doctype_and_no_counts_is_read() {
    let map =
        format!("\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>{}", tmx(&layer(corner(8))));
    let tileset = TILESET.replace(r#" tilecount="8" columns="4""#, "");
    let draft = on_map(map).file("maps/town.tsx", tileset);
    assert_eq!((draft.codes(), drawn(&draft).len()), (vec![], 1));
}

#[test]
fn the_names_in_a_damaged_map_are_not_also_reported_missing() {
    let body = objects(r#"<object id="1" name="well"><point/></object><object id="two"/>"#);
    let draft = town(&body).steps(json!([{ "id": "look", "camera": { "at": "well", "secs": 1 } }]));
    assert_eq!(draft.codes(), ["map.damaged"]);
}

#[test]
fn no_number_and_no_cut_makes_the_loader_panic() {
    let marked = r#"<object id="1" gid="5" x="3" y="9" width="20" height="7" rotation="30"/>
        <object id="2" name="pond" x="1" y="1" width="9" height="9"><ellipse/></object>"#;
    let map = tmx(&(layer([1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0]) + &objects(marked)));
    let mut refused = 0;
    for (file, text) in [(MAP, map.as_str()), ("maps/town.tsx", TILESET)] {
        let parts: Vec<_> = text.split('"').collect();
        for index in (1..parts.len()).step_by(2) {
            let changed = ["0", "-1", "4096", "4294967295", "1e-40", ""]
                .map(|value| [&parts[..index], &[value], &parts[index + 1..]].concat().join("\""));
            for text in changed.into_iter().chain([parts[..index].join("\"")]) {
                let draft = on_map(map.clone()).file(file, text);
                let draft = if index % 4 == 1 { from_the_side(draft) } else { draft };
                refused += usize::from(draft.codes().contains(&"map.damaged"));
            }
        }
    }
    assert!(refused > 100);
}
