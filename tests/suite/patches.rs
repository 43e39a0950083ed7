//! Saves that outlive patches, and `gw verify --since`.

use crate::harness::*;
use gw_harness::patches::*;

#[test]
fn verify_since_says_what_is_lost_and_the_line_that_mends_it() {
    let game = |var: &str, timeline: &str| {
        let steps = json!([count("a", &format!("var.{var}")), wait("b", 20)]);
        (yard().edit("game.json", |game| game["vars"][var] = 0.into())).timeline(
            timeline,
            json!({ "on": "game.start", "cutscene": true, "once": true, "steps": steps }),
        )
    };
    let old = game("gold", "intro").on_disk();
    let since = |new: Draft| {
        gw(&new.on_disk(), &format!("verify . --ticks 60 --since {}", old.path().display()))
    };
    let ran = since(game("coins", "opening"));
    assert_eq!(ran.status, 1);
    for line in [r#""var.gold": "var.coins""#, r#""tl.intro": "tl.opening""#] {
        assert!(ran.out.contains(line), "{ran:?}");
    }
    let ran = since(renamed(
        game("coins", "opening"),
        json!({ "var.gold": "var.coins", "tl.intro": "tl.opening" }),
    ));
    assert!(ran.status == 0 && ran.out.ends_with("no flaws\n"), "{ran:?}");
}

#[test]
fn verify_since_finds_a_do_that_is_done_twice() {
    let old = yard().opening(json!([count("pay", "var.n"), wait("b", 20)])).on_disk();
    let new = yard().opening(json!([wait("b", 20), count("reward", "var.n")])).on_disk();
    let ran = gw(&new, &format!("verify . --ticks 60 --since {}", old.path().display()));
    assert!(
        ran.status == 1 && ran.out.contains("var.n ends as 2, and as 1 with no save"),
        "{ran:?}"
    );
}

#[test]
fn verify_since_finds_a_do_that_has_moved_to_another_line() {
    let old = talk(json!([line("a", "Hi", None), line("b", "Bye", Some("var.n"))])).on_disk();
    let new = talk(json!([line("a", "Hi", Some("var.n")), line("b", "Bye", None)])).on_disk();
    let ran = gw(&new, &format!("verify . --ticks 60 --since {}", old.path().display()));
    assert!(
        ran.status == 1 && ran.out.contains("var.n ends as 0, and as 1 with no save"),
        "{ran:?}"
    );
}

#[test]
fn verify_since_pairs_names_that_are_not_alike_by_their_places() {
    let with = |vars: Json| yard().edit("game.json", |game| game["vars"] = vars).on_disk();
    let (old, new) =
        (with(json!({ "bonus": 1, "entered": 2 })), with(json!({ "welcomed": 1, "visits": 2 })));
    let ran = gw(&new, &format!("verify . --ticks 60 --since {}", old.path().display()));
    for line in [r#""var.bonus": "var.welcomed""#, r#""var.entered": "var.visits""#] {
        assert!(ran.out.contains(line), "{ran:?}");
    }
}
