//! Saves in the middle of a script, and after it has been patched.

use super::*;

fn story(start: &str, side: &str) -> Draft {
    with_script(&(node("Start", "on: game.start", start) + &node("Side", "", side)))
}

/// The game in its line `text`, with all before it read.
fn saved_in(draft: &Draft, text: &str) -> Play {
    let mut play = draft.after(21);
    while play.speech().unwrap().text != text {
        play.hold("confirm", Ticks(1));
        play.run_to(play.tick() + 21);
    }
    play
}

/// What is said after `play` is loaded into `patched`, and what the loading warns of.
fn rest(play: &Play, patched: &Draft) -> (String, Vec<String>) {
    let (mut loaded, warnings) = play.loaded_into(&patched.play());
    let first = loaded.speech().map(|speech| speech.text).unwrap_or_default();
    (format!("{first}: {}", read_on(&mut loaded).concat().replace(" -", ";")), warnings)
}

#[test]
fn a_save_on_any_tick_goes_on_exactly() {
    let start = "<<once>>\n{dice(1000)}\n<<endonce>>\n<<detour Side>>\n<<wait 0.1>>\n{visited_count(\"Side\")}";
    let mut play =
        story(start, "=> a\n=> b\nWell?\n-> {dice(1000)} <<once>>\n    <<detour Side>>\n-> no")
            .play();
    while play.tick() < 2 || !play.has_control() {
        let input = if play.tick() % 22 == 21 { play.input("confirm") } else { Default::default() };
        let mut loaded = play.reloaded();
        assert_eq!(loaded.speech(), play.speech());
        assert_eq!(loaded.step(input).hash(), play.step(input).hash(), "on tick {}", play.tick());
    }
    assert!(play.events("ui.message").last().unwrap().ends_with("ui.message 2 -"));
}

#[test]
fn a_save_finds_its_line_and_its_way_back_among_new_ones() {
    let play = saved_in(&story("<<set $n += 1>>\n<<detour Side>>\nback {$n}", "a\nb\nc"), "b");
    let patched = story(
        "new\n<<set $n += 1>>\n<<detour Side>>\nfresh\nback {$n}",
        "z\na\n<<if true>>\nb\n<<endif>>\nd\nc",
    );
    assert_eq!(rest(&play, &patched), ("b: d;c;fresh;back 1;".into(), vec![]));
}

#[test]
fn a_tagged_line_is_found_with_other_words_or_in_another_node() {
    let play = saved_in(&story("a\nb #line:b\n<<jump Side>>", "c"), "b");
    assert_eq!(rest(&play, &story("a\n<<jump Side>>", "B! #line:b\nc")), ("B!: c;".into(), vec![]));
}

#[test]
fn an_untagged_line_whose_words_changed_is_found_by_its_place() {
    let play = saved_in(&story("a\nb\nc", ""), "b");
    assert_eq!(rest(&play, &story("a\nB!\nc", "")).0, "B!: c;");
}

#[test]
fn renamed_carries_a_talk_its_visits_and_its_onces_over() {
    let script = |side: &str, tag: &str| {
        let start = format!(
            "<<detour {side}>>\n<<detour {side}>>\n<<detour {side}>>\n{{visited_count(\"{side}\")}}"
        );
        let body =
            format!("hello <<once>> #line:{tag}\nround {{visited_count(\"{side}\")}} #line:r");
        with_script(&(node("Start", "on: game.start", &start) + &node(side, "", &body)))
    };
    let play = saved_in(&script("Side", "old"), "round 1");
    let lines = json!({ "dlg.Side": "dlg.Aside", "dlg.Side/old": "dlg.Aside/new" });
    assert_eq!(
        rest(&play, &patches::renamed(script("Aside", "new"), lines)),
        ("round 1: round 2;3;".into(), vec![])
    );
    assert!(rest(&play, &script("Aside", "new")).1.concat().contains("no longer has dlg.Side/old"));
}
