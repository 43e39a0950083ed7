//! Which files a game's art is read from, which of their clips play, and what is said of the rest.

use glam::UVec2;
use gw_app::App;
use gw_frame::Settings;
use gw_harness::*;
use gw_sim::{Input, InputAction};

fn with_look(draft: Draft, look: Json) -> Draft {
    draft.edit("archetypes/hero.arch.json", |hero| hero["look"] = look)
}

fn png(width: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A hero whose sheet has a clip of one texel for each name.
fn tagged(names: &[&str], clips: Json) -> Draft {
    let frame = |x| json!({ "frame": { "x": x, "y": 0, "w": 1, "h": 1 } });
    let tag = |(at, name)| json!({ "name": name, "from": at, "to": at });
    let frames: Json = (0..names.len()).map(frame).collect();
    let tags: Json = names.iter().enumerate().map(tag).collect();
    let layout = json!({ "frames": frames, "meta": { "frameTags": tags } });
    let draft = yard().file("hero.png", png(names.len() as u32));
    with_look(
        draft.file("hero.json", layout.to_string()),
        json!({ "sprite": "hero.png", "clips": clips }),
    )
}

/// The clip that the hero plays while standing, and then while walking right.
fn played<'a>(names: &[&'a str], clips: Json) -> [&'a str; 2] {
    let mut app = App::new(tagged(names, clips).play().sim, Settings::default());
    [Input::default(), Input::default().holding(InputAction::RIGHT)].map(|input| {
        (0..20).for_each(|_| app.step(input).unwrap());
        let mut sprites = app.draw(UVec2::new(1280, 720)).sprites.singles();
        names[sprites.find(|(_, it)| it.cel.size.x == 1).unwrap().1.cel.corner.x as usize]
    })
}

#[test]
fn a_walk_is_found_however_it_is_spelt() {
    for walk in [
        "Walk_Right",
        "WalkRight",
        "WALKRIGHT",
        "walk right",
        "walk-east",
        "Right_Walk",
        "walk_R",
        "walk_side",
        "Walking Right 01",
        "Hero_Walk_Right",
        "Walk_Slow",
        "Fast Run",
        "Moving",
        "Armature|Walk|BaseLayer",
        "hero@walkcycle",
    ] {
        let names = ["Sit_Down", "Walk_Backwards", "IDLE", walk];
        assert_eq!(played(&names, json!({})), ["IDLE", walk]);
        assert_eq!(tagged(&names, json!({})).codes(), [""; 0]);
    }
}

#[test]
fn of_several_idles_and_walks_the_plainest_is_played() {
    for [idle, walk, other_idle, other_walk] in [
        ["Happy Idle", "Running", "Falling Idle", "Left Strafe Walking"],
        ["Breathing Idle", "Standard Walk", "Crouch Idle", "Crouched Walking"],
        ["Rig|Idle_Neutral", "Rig|Run", "Rig|Idle_Gun", "Rig|Run_Back"],
        ["Stand_Idle", "Slow_Walk", "Idle_to_Walk", "Walk_Start"],
        ["Idle_A", "Walk_F", "Idle_B", "Walk_B"],
        ["Idle", "Walking_A", "Idle_Neutral", "Walking_B"],
        ["alien_stand", "alien_walk", "alien_climb", "alien_standing_clap"],
    ] {
        assert_eq!(played(&[other_idle, other_walk, idle, walk], json!({})), [idle, walk]);
    }
}

#[test]
fn diagonals_and_other_words_give_directions() {
    use InputAction as Key;
    let shown = |names: &[&str], keys: &[InputAction]| {
        let mut app = App::new(tagged(names, json!({})).play().sim, Settings::default());
        let input = keys.iter().fold(Input::default(), |input, &key| input.holding(key));
        (0..20).for_each(|_| app.step(input).unwrap());
        let mut sprites = app.draw(UVec2::new(1280, 720)).sprites.singles();
        sprites.find(|(_, it)| it.cel.size.x == 1).unwrap().1.cel.corner.x
    };
    let straight = ["idle", "walk_forward", "walk_backward", "walk_horizontal"];
    assert_eq!([Key::DOWN, Key::UP, Key::LEFT].map(|key| shown(&straight, &[key])), [1, 2, 3]);
    let slanted = ["idle", "walk_se", "walk_ne", "WalkDownLeft", "walk_north_west"];
    let keys = [Key::RIGHT, Key::LEFT].map(|across| [[Key::DOWN, across], [Key::UP, across]]);
    assert_eq!(keys.map(|pair| pair.map(|keys| shown(&slanted, &keys))), [[1, 2], [3, 4]]);
}

#[test]
fn an_atlas_beside_a_picture_is_read_or_warned_of() {
    let draft = with_look(yard().file("a.png", png(2)), json!({ "sprite": "a.png" }));
    assert!(only(&draft.clone().file("a.xml", "<TextureAtlas/>")).message.contains("a.xml"));
    assert_eq!(draft.clone().file("a.xml", "<tileset/>").codes(), [""; 0]);
    assert_eq!(draft.file("a.png.json", "{").codes(), ["asset.damaged"]);
}

#[test]
fn a_figure_keeps_to_its_own_clips_in_a_sheet_of_several() {
    let armed = ["Idle", "Sword_Idle", "Walk"];
    assert_eq!(played(&armed, json!({ "idle": "Sword_Idle" })), ["Sword_Idle", "Walk"]);
    let names = ["Bird_Idle", "Bird_Walk", "Hero_Idle", "Hero_Walk"];
    assert_eq!(played(&names, json!({ "idle": "hero idle" })), ["Hero_Idle", "Hero_Walk"]);
    assert_eq!(played(&names[..3], json!({ "idle": "Hero_Idle" })), ["Hero_Idle"; 2]);
}

#[test]
fn a_walker_with_no_walk_is_told_what_it_has() {
    let names = ["Idle", "Trot"];
    let found = only(&tagged(&names, json!({})));
    assert!(
        found.code == "clip.no-walk" && found.message.ends_with(r#""Idle", "Trot""#),
        "{found}"
    );
    let told = tagged(&names, json!({ "walk": "trot" }));
    assert_eq!(told.codes(), [""; 0]);

    let standing = told.arch("folk", json!({ "actor": {}, "look": { "sprite": "hero.png" } }));
    assert_eq!(standing.codes(), [""; 0]);
    let step = json!({ "id": "go", "move": { "who": "maren", "to": "shrine", "secs": 1 } });
    assert_eq!(standing.steps(json!([step])).codes(), ["clip.no-walk"]);
}

/// The width of the texture of a model in the second of two packs, if it finds one.
fn texture_width(uri: &str, files: &[(&str, u32)]) -> Option<u32> {
    let model = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 3 }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": uri }],
    });
    let draft = files.iter().fold(yard(), |draft, &(name, width)| draft.file(name, png(width)));
    let draft = (draft.file("forest/tree.gltf", model.to_string()))
        .edit("game.json", |game| game["assets"] = json!(["castle", "forest"]));
    let draft = with_look(draft, json!({ "model": "tree.gltf" }));
    draft.codes().is_empty().then(|| {
        let mut app = App::new(draft.after(1).sim, Settings::default());
        app.step(Input::default()).unwrap();
        let mut batches = app.draw(UVec2::new(1280, 720)).meshes.batches();
        batches.find_map(|batch| batch.mesh().texture()).unwrap().image().width()
    })
}

#[test]
fn a_files_own_files_are_found_from_it_and_in_no_other_pack() {
    let files = [("castle/Textures/a.png", 1), ("forest/Textures/a.png", 2)];
    assert_eq!(texture_width("Textures/a.png", &files), Some(2));
    assert_eq!(texture_width("../castle/Textures/a.png", &files), Some(1));
    assert_eq!(texture_width("Textures/a.png", &files[..1]), None);
    assert_eq!(texture_width("../../castle/Textures/a.png", &files), None);

    let draft = yard().file("castle/hero.json", "not this one's").file("forest/hero.png", png(1));
    let draft = draft.edit("game.json", |game| game["assets"] = json!(["castle", "forest"]));
    assert_eq!(with_look(draft, json!({ "sprite": "hero.png" })).codes(), [""; 0]);
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_export() {
    type Use = fn(Draft, &str) -> Draft;
    let model: Use = |draft, file| with_look(draft, json!({ "model": file }));
    let sprite: Use = |draft, file| with_look(draft, json!({ "sprite": file }));
    let sound: Use = |draft, file| draft.edit("game.json", |it| it["lineSound"] = file.into());
    let font: Use =
        |draft, file| draft.edit("game.json", |it| it["fonts"] = json!({ "main": file }));
    let map: Use = |draft, file| draft.edit("scenes/yard.scene.json", |it| it["map"] = file.into());
    let cases: [(Use, &str, &[u8], &str, &str); 16] = [
        (model, "a.fbx", b"?", "FBX", ".glb"),
        (model, "a.glb", b"BLENDER-v304", "Blender", ".glb"),
        (model, "a.png", &png(1), "PNG, and a model", ".glb"),
        (model, "a.glb", b"version https://git-lfs.github.com", "LFS", "git lfs pull"),
        (sprite, "a.png", b"GIF89a", "GIF", ".png"),
        (sprite, "a.PSD", b"", "Photoshop", ".aseprite"),
        (sound, "a.ogg", b"MThd", "MIDI", ".ogg"),
        (sprite, "a.json", br#"{"frames":[{"frame":{"#, "JSON", "PNG"),
        (sound, "a.wav", b"RF64\0\0\0\0WAVE", "RF64", "plain WAV"),
        (sound, "a.wav", b"RIFF\0\0\0\0WAVEfmt \0\0\0\0\x55\0", "MP3 inside", "PCM"),
        (sound, "a.mp3", b"\xFF\xFB\0", "free-format", "bit rate"),
        (sound, "a.mp3", b"\xFF\xFD", "MP2", "MP3"),
        (font, "a.ttf", b"wOF2", "WOFF2", ".ttf"),
        (map, "a.ldtk", b"{}", "LDtk", ".tmx"),
        (map, "a.tmx", br#"{ "__header__": { "app": "LDtk" } }"#, "LDtk", ".tmx"),
        (map, "a.level", b"?", "its ending", ".tmx"),
    ];
    for (name_it, file, bytes, format, fix) in cases {
        let found = only(&name_it(yard().file(file, bytes), file));
        assert!(found.code == "asset.format" && found.message.contains(format), "{found}");
        assert!(found.fix.as_ref().is_some_and(|it| it.contains(fix)), "{found}");
    }
    assert_eq!(sprite(yard().file("a.png", &png(1)[..30]), "a.png").codes(), ["asset.damaged"]);
    assert_eq!(map(yard(), "map.world").codes(), ["document.unknown"]);
}

#[test]
fn a_picture_may_be_a_jpeg() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(9, 3).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let sheet = gw_frame::Sheet::from_png(jpeg.get_ref(), None).unwrap();
    assert_eq!(sheet.first().size.to_array(), [9, 3]);
    let draft = yard().file("a.jpg", jpeg.into_inner());
    let draft = draft.arch("folk", json!({ "look": { "sprite": "a.jpg" } }));
    assert_eq!(draft.codes(), [""; 0]);
}

#[test]
fn an_animate_step_plays_its_clip_from_above_and_from_the_side() {
    let (names, wave) = (["idle", "wave"], json!({ "who": "hero", "clip": "wave", "secs": 1 }));
    let above = tagged(&names, json!({ "walk": "idle" }))
        .steps(json!([wait("first", 10), { "id": "wave", "animate": wave }]));
    let side = (above.clone().edit("game.json", |game| game["kits"][1] = "kit.platformer".into()))
        .edit("scenes/yard.scene.json", |scene| scene["play"] = "platformer".into())
        .edit("archetypes/hero.arch.json", |hero| {
            hero.as_object_mut().unwrap().remove("actor");
            hero["body"] = json!({});
        });
    for draft in [above, side] {
        let mut app = App::new(draft.play().sim, Settings::default());
        let shown = [5, 30, 60].map(|ticks| {
            (0..ticks).for_each(|_| app.step(Input::default()).unwrap());
            let mut sprites = app.draw(UVec2::new(1280, 720)).sprites.singles();
            names[sprites.find(|(_, it)| it.cel.size.x == 1).unwrap().1.cel.corner.x as usize]
        });
        assert_eq!(shown, ["idle", "wave", "idle"]);
    }
}
