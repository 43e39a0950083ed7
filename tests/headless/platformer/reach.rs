//! Nothing reaches through a wall or a floor, and nothing is used in mid-jump.

use super::*;

fn with_thing(draft: Draft, arch: Json, [x, y]: [f32; 2]) -> Draft {
    draft
        .arch("thing", arch)
        .entity(json!({ "id": "thing", "arch": "arch.thing", "at": [x, y, 0] }))
}

fn with_lever(draft: Draft, at: [f32; 2]) -> Draft {
    with_thing(draft, json!({ "usable": true }), at)
}

/// Whether the lever is used by a player who has pushed east for a while.
fn is_used(drawing: &str, at: [f32; 2]) -> bool {
    let mut play = with_lever(level(drawing), at).play();
    !hold(hold(&mut play, "right", 20), "interact", 1).events("entity.used").is_empty()
}

#[test]
fn interact_reaches_over_a_step_but_not_through_a_wall_a_floor_or_a_ledge() {
    assert!(is_used("... ... H## ###", [1.5, 2.0]));
    assert!(!is_used(".#. .#. H#. ###", [2.3, 1.0]));
    assert!(!is_used(". H # . #", [0.5, 1.6]));
    assert!(!is_used(". H = #", [0.5, 1.0]));
}

#[test]
fn a_lever_that_is_set_in_a_wall_is_used_from_its_own_side() {
    assert!(is_used(".#. .#. H#. ###", [1.1, 1.5]));
    assert!(!is_used(".#. .#. H#. ###", [1.9, 1.5]));
}

#[test]
fn in_mid_jump_the_player_uses_only_what_hangs_out_of_reach() {
    let uses = |at| {
        let mut play = with_lever(flat(), at).after(2);
        hold(hold(&mut play, "jump", 5), "jump interact", 1).events("entity.used").len()
    };
    assert_eq!([uses([1.0, 0.0]), uses([0.0, 3.0])], [0, 1]);
}

#[test]
fn a_foe_a_pickup_and_a_checkpoint_are_not_touched_through_a_floor() {
    let cases = [
        ("body.hurt", json!({ "body": { "foe": { "stompable": false } } }), "=", 1.0),
        ("pickup.taken", json!({ "pickup": {} }), "=", 1.8),
        ("pickup.taken", json!({ "pickup": { "size": 4 } }), "# .", 1.5),
        ("checkpoint.reached", json!({ "checkpoint": {} }), "# . .", 1.0),
    ];
    for (event, arch, between, y) in cases {
        let counts = [between.to_owned(), between.replace(['#', '='], ".")].map(|between| {
            let draft = with_thing(level(&format!(". H {between} #")), arch.clone(), [0.5, y]);
            draft.after(40).events(event).len()
        });
        assert_eq!(counts, [0, 1], "{arch}");
    }
}

#[test]
fn a_fall_enters_a_thin_region_whatever_its_z() {
    let wire = json!({ "wire": { "min": [-5, 4.1, 7], "max": [5, 4.1, 9] } });
    let draft = flat().edit("scenes/yard.scene.json", |scene| {
        (scene["entities"][0]["at"][1], scene["regions"]) = (20.into(), wire);
    });
    assert_eq!(draft.after(90).events("region").len(), 2);
}

#[test]
fn a_pickup_that_takes_the_last_health_defeats() {
    let poison = json!({ "pickup": { "prop": "hp", "amount": -5 } });
    let play = with_thing(flat(), poison, [0.0, 0.5]).after(1);
    assert_eq!((play.events("body.defeated").len(), play.prop("hero", "hp")), (1, json!(0)));
}
