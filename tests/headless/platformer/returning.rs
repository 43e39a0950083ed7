//! Where a defeated player comes back to.

use super::*;
use gw_harness::set;

/// Where the hero returns to, who was saved in the level `old` and is defeated in `new`.
fn return_after_patch(old: &str, new: Draft) -> Vec2 {
    let new = new.at_tick(6, json!([set("player.hp", "0")])).play();
    let (mut play, _) = level(old).after(5).loaded_into(&new);
    hold_until(&mut play, "", |play| !play.events("body.returned").is_empty());
    assert_eq!(hold(&mut play, "", 200).events("body.defeated").len(), 1);
    hero(&play)
}

#[test]
fn with_a_pit_or_spikes_where_it_came_in_the_player_returns_to_the_scenes_start() {
    for new in ["....... ......H #....##", "....... .^....H #######"] {
        let at = return_after_patch("....... .H..... #######", level(new));
        assert_eq!(at, Vec2::new(6.5, 1.0), "{new}");
    }
}

#[test]
fn with_a_pit_under_that_too_it_returns_to_the_nearest_firm_ground() {
    let at = return_after_patch("....... ....H.. #######", level("....... ....H.. ##....#"));
    assert_eq!(at, Vec2::new(6.5, 1.0));
}

#[test]
fn it_returns_neither_beside_a_level_that_has_shrunk_nor_onto_its_roof() {
    let at = return_after_patch("....... ......H #######", level("...# H..# ####"));
    assert_eq!(at, Vec2::new(0.5, 1.0));
}

#[test]
fn a_start_high_above_the_floor_or_on_a_ledge_over_a_pit_is_kept() {
    let moored = |draft: Draft| draft.arch("raft", json!({ "ledge": { "by": [0, 0] } }));
    for draft in [level("H.... ..... ..... #####"), moored(level("H.... r.... ..... ....#"))] {
        let mut play = draft.at_tick(30, json!([set("player.hp", "0")])).play();
        hold_until(&mut play, "", |play| !play.events("body.returned").is_empty());
        assert_eq!(hero(&play), Vec2::new(0.5, 3.0));
    }
}
