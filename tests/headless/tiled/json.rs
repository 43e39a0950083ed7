//! Maps, tilesets and templates that are saved as JSON, in any mix with XML.

use super::*;

/// [`TILESET`], as Tiled exports it.
fn tileset() -> Json {
    let flag = |name| json!([{ "name": name, "type": "bool", "value": true }]);
    let shapes = |shape| json!({ "type": "objectgroup", "objects": [shape] });
    let slope = json!([{ "x": 0, "y": 0 }, { "x": 16, "y": -16 }, { "x": 16, "y": 0 }]);
    let frames = json!([{ "tileid": 6, "duration": 100 }, { "tileid": 7, "duration": 200 }]);
    json!({
        "type": "tileset", "name": "town", "tilewidth": 16, "tileheight": 16.0, "tilecount": 8,
        "image": "..\\art\\town.png", "imagewidth": 64, "imageheight": 32,
        "wangsets": [{ "wangtiles": [{ "tileid": 0, "wangid": [0, 1, 0, 1, 0, 1, 0, 1] }] }],
        "tiles": [
            { "id": 1, "properties": flag("solid") },
            { "id": 2, "objectgroup": shapes(json!({ "id": 1, "width": 8, "height": 16 })) },
            { "id": 3, "properties": flag("oneway") },
            { "id": 4, "objectgroup": shapes(json!({ "id": 1, "y": 16, "polygon": slope })) },
            { "id": 5, "animation": frames },
        ],
    })
}

fn tmj(layers: Json) -> Json {
    json!({
        "type": "map", "orientation": "orthogonal", "infinite": false,
        "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "source": "town.tsx" }], "layers": layers,
    })
}

fn in_file(name: &str, map: &Json) -> Draft {
    let draft = on_map(tmx("")).file(name, format!("{map:#}"));
    draft.edit(SCENE, |scene| scene["map"] = name.into())
}

fn with_sign(draft: Draft) -> Draft {
    draft.arch("sign", json!({ "props": { "words": "", "worth": 0, "lit": false, "art": "" } }))
}

/// All that is seen, and the hash.
fn outcome(draft: &Draft) -> String {
    assert_eq!(findings(draft), [""; 0]);
    format!("{:?} {}", drawn_at(draft, 9), draft.play().hash())
}

const CELLS: [u32; 12] = [1, 2, 3, 4, 5, 6, 7, 8, FLIP_X | 1, 0, 0, 1];

fn everything_in_xml() -> String {
    let sign = r#"<object id="1" name="post" type="sign" x="20.5" y="9"><properties>
<property name="words">North
South</property><property name="worth" type="float" value="123456.789"/>
<property name="lit" type="bool" value="true"/><property name="art" type="file" value="a/b.png"/>
</properties><point/></object>
<object id="2" template="bush.tx" x="3" y="30"/><object id="3" gid="2" x="9" y="9" visible="0"/>"#;
    let sky =
        r##"<imagelayer offsetx="3" repeatx="1"><image source="../art/town.png"/></imagelayer>"##;
    let group = format!(r##"<group opacity="0.5" tintcolor="#ff8000">{}</group>"##, layer(CELLS));
    tmx(&format!("{sky}{group}{}", objects(sign)))
}

fn everything_in_json() -> Json {
    let cells = json!({ "type": "tilelayer", "width": 4, "height": 3, "data": CELLS });
    let properties = json!([
        { "name": "words", "type": "string", "value": "North\r\nSouth" },
        { "name": "worth", "type": "float", "value": 123_456.789 },
        { "name": "lit", "type": "bool", "value": true },
        { "name": "art", "type": "file", "value": "a\\b.png" },
    ]);
    tmj(json!([
        { "type": "imagelayer", "offsetx": 3, "repeatx": true, "image": "../art/town.png" },
        { "type": "group", "opacity": 0.5, "tintcolor": "#ff8000", "layers": [cells] },
        { "type": "objectgroup", "objects": [
            { "id": 1, "name": "post", "type": "sign", "x": 20.5, "y": 9, "point": true,
              "ellipse": false, "properties": properties },
            { "id": 2, "template": "bush.tj", "name": "", "width": 0, "height": 0, "x": 3, "y": 30 },
            { "id": 3, "gid": 2, "x": 9, "y": 9, "visible": false },
        ] },
    ]))
}

#[test]
fn a_map_is_the_same_in_xml_in_json_in_any_mix_and_from_windows() {
    let tx = r#"<template><tileset firstgid="1" source="town.tsj"/>
        <object gid="3" width="20" height="24"/></template>"#;
    let tj = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "town.tsx" },
        "object": { "gid": 3, "width": 20, "height": 24 },
    });
    let outcome = |draft: Draft| {
        let draft = draft.file("maps/bush.tx", tx).file("maps/bush.tj", tj.to_string());
        outcome(&with_sign(draft).file("maps/town.tsj", tileset().to_string()))
    };
    let (xml, mut json) = (everything_in_xml(), everything_in_json());
    let expected = outcome(on_map(xml.clone()));
    assert_eq!(outcome(on_map(xml.replace('\n', "\r\n").replace("../art/", r"..\art\"))), expected);
    assert_eq!(outcome(on_map(xml.replace("town.tsx", "town.tsj"))), expected);
    assert_eq!(outcome(in_file("maps/town.tmj", &json)), expected);
    json["tilesets"][0] = tileset();
    json["tilesets"][0]["firstgid"] = 1.into();
    assert_eq!(outcome(in_file("maps/town.json", &json)), expected);
}

#[test]
fn cells_may_be_packed_or_in_chunks() {
    let expected = outcome(&town(&layer(CELLS)));
    let base64 = packed("zlib", &CELLS).split(['<', '>']).nth(2).unwrap().to_owned();
    let chunk = json!({ "x": -16, "y": 16, "width": 4, "height": 3, "data": base64 });
    let mut layer = json!({ "type": "tilelayer", "encoding": "base64", "compression": "zlib" });
    layer["chunks"] = json!([chunk]);
    let mut map = tmj(json!([layer]));
    map["infinite"] = true.into();
    assert_eq!(outcome(&in_file("maps/town.tmj", &map)), expected);
}

#[test]
fn json_from_before_tiled_1_2_has_its_tiles_and_properties_by_name() {
    let expected = outcome(&with_sign(town(&format!(
        r#"{}<objectgroup><object id="1" type="sign">{}</object><object id="2" type="sign"/>
        </objectgroup>"#,
        layer(CELLS),
        flag("lit", true),
    ))));
    let mut map = tmj(json!([
        { "type": "tilelayer", "width": 4, "height": 3, "data": CELLS },
        { "type": "objectgroup", "objects": [
            { "type": "sign", "properties": { "lit": true }, "propertytypes": { "lit": "bool" } },
            { "type": "sign", "properties": {} },
        ] },
    ]));
    map.as_object_mut().unwrap().remove("type");
    map["tilesets"][0] = json!({
        "firstgid": 1, "image": "../art/town.png", "tilewidth": 16, "tileheight": 16,
        "tiles": { "5": tileset()["tiles"][4].clone() },
    });
    assert_eq!(outcome(&with_sign(in_file("maps/town.json", &map))), expected);
    map["tilesets"][0]["tileproperties"] = json!({ "5": { "wet": "yes" } });
    assert_eq!(with_sign(in_file("maps/town.json", &map)).codes(), ["map.property"]);
}

#[test]
fn a_fault_in_json_is_found_at_its_line_and_column() {
    let text = format!("{:#}", everything_in_json()).replace("bush.tj", "");
    for (from, to, words) in [
        ("0.5", "7.5", "opacity must be"),
        ("\"#ff8000\"", "\"orange\"", "'tintcolor'"),
        ("123456.789", "\"much\"", "'value'"),
        ("20.5", "oops", "bad JSON"),
    ] {
        let changed = text.replacen(from, to, 1);
        let (line, written) = (1..).zip(changed.lines()).find(|(_, it)| it.contains(to)).unwrap();
        let draft = with_sign(on_map(changed.clone()));
        let [found] = &draft.findings()[..] else { panic!("{:?}", findings(&draft)) };
        assert_eq!((found.line, found.column), (line, written.find(to).unwrap() + 1), "{found}");
        assert!(found.message.contains(words), "{found}");
    }
}

#[test]
fn json_that_is_no_map_or_past_a_limit_is_refused() {
    let message = |draft: Draft| draft.findings()[0].message.clone();
    assert!(message(in_file("town.json", &tileset())).contains("is no map"));
    assert!(message(on_map(r#"{ "kind": "Map", "id": "map.a" }"#)).contains("is no map"));
    let nested = r#"{"type":"group","layers":["#.repeat(9000) + &"]}".repeat(9000);
    assert!(message(on_map(format!(r#"{{"layers":[{nested}]}}"#))).contains("nest"));
    let many = "0,".repeat(1 << 21);
    assert!(message(on_map(format!(r#"{{"layers":[{many}0]}}"#))).contains("at most"));
}
