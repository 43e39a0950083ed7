//! Scenes that are seen from above, and Lamplighter.

use crate::harness::*;

/// `draft`, with `fields` added to its first scene.
fn with_scene(draft: Draft, fields: Json) -> Draft {
    draft.edit("scenes/yard.scene.json", |scene| {
        scene.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    })
}

#[test]
fn a_stated_viewpoint_wins_over_the_players_art() {
    let is_from_above = |draft, viewpoint| {
        let draft = with_scene(draft, json!({ "viewpoint": viewpoint }));
        after(&mut watch(&draft), &[], 1).camera_2d.is_some_and(|camera| camera.is_above)
    };
    assert!(is_from_above(yard(), "above"));
    assert!(!is_from_above(flat_yard(&["idle"]), "3d"));
}

#[test]
fn a_viewpoint_that_the_scene_cannot_be_drawn_from_is_refused() {
    let refusal = |draft, fields| only(&with_scene(draft, fields)).message;
    assert!(refusal(yard(), json!({ "viewpoint": "side" })).contains("from the side"));
    assert!(refusal(yard(), json!({ "viewpoint": "top" })).contains("not allowed"));

    let side_on = json!({ "viewpoint": "3d", "play": "platformer" });
    let platformer = yard().edit("game.json", |game| {
        game["kits"] = json!(["kit.core", "kit.actors", "kit.platformer"])
    });
    assert!(refusal(platformer, side_on).contains(r#""play" can only be drawn as "side""#));

    let tmx = r#"<map version="1.10" orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>"#;
    let tiled = json!({ "viewpoint": "3d", "map": "a.tmx" });
    let mapped = yard()
        .file("a.tmx", tmx)
        .edit("game.json", |game| game["kits"][2] = "kit.world_tiles".into());
    assert!(refusal(mapped, tiled).contains(r#"drawn as "above""#));
}

#[test]
fn lamplighter_checks_clean_plays_to_its_end_and_verifies() {
    let (folder, game) = (tempfile::tempdir().unwrap(), in_workspace("games/lamplighter"));
    let run = |command: &str, flags: &[&str]| {
        let mut gw = std::process::Command::new(GW);
        let ran = Ran::from(gw.current_dir(&folder).arg(command).arg(&game).args(flags));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    };
    assert_eq!(run("check", &["--json"]), "");
    crate::tours::assert_pinned("lamplighter", &run("tour", &["--no-pictures"]));
    let verified = run("verify", &[]);
    assert!(["tl.opening", "tl.gate", "tl.ending"].iter().all(|id| verified.contains(id)));
}
