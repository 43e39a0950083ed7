//! `gw talk`, and what `gw fix` writes in a game of any format.

use std::fs;

use crate::harness::*;
use crate::upgrading::{fixed_json, fixed_text};

const FILE: &str = "dialogues/gift.yarn";
const GIFT: &str = "title: Gift\r\non: entity.used\r\ncutscene: true\r\n---\r\n\
    <<move who=maren to=shrine secs=0.9>>\r\nmaren: It is [i]yours[/i]. // a gift\r\n\
    -> Pay. <<if $n > 0>>\r\n-> Thanks. #line:ta\r\n    maren: Mind it. #warm\r\n===";

#[test]
fn talk_plays_a_node_of_a_game_or_of_a_file_alone() {
    let folder = yard()
        .opening(json!([{ "id": "a", "say": { "text": "Unheard" } }]))
        .file(FILE, GIFT)
        .on_disk();
    let said = [
        json!({ "command": "move who=maren to=shrine secs=0.9" }),
        json!({ "line": "maren: It is yours." }),
        json!({ "options": [{ "text": "Pay.", "enabled": false }, { "text": "Thanks.", "enabled": true }] }),
        json!({ "line": "maren: Mind it." }),
    ];
    for from in [".", FILE] {
        for (answers, count, status) in [("--choose 2", 4, 0), ("", 3, 0), ("--choose 1", 3, 1)] {
            let ran = gw(&folder, &format!("talk {from} Gift --json {answers}"));
            assert_eq!((ran.status, &ran.lines()[..]), (status, &said[..count]), "{ran:?}");
        }
    }
    assert!(gw(&folder, "talk . Gift").out.ends_with("  1. Pay. (disabled)\n  2. Thanks.\n> "));
    assert!(gw(&folder, "talk .").err.contains("no node \"Start\"; name one such as Gift"));

    fs::write(folder.path().join("bad.yarn"), "title: Start\n---\n<<if>>\n===").unwrap();
    let ran = gw(&folder, "talk bad.yarn --json");
    assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains("bad.yarn:3:5"), "{ran:?}");
}

#[test]
fn fix_tags_each_line_with_the_id_that_it_had_already() {
    let draft = yard().in_present_format().file(FILE, format!("\u{feff}{GIFT}"));
    let keys = |draft: &Draft| {
        let play = draft.play();
        let keys = play.sim.game().texts().map(|(text, ..)| text.key().to_string());
        Vec::from_iter(keys.filter(|key| key.starts_with("line:")))
    };
    let mut text = fixed_text(&draft, FILE);
    assert_eq!(keys(&draft), keys(&draft.clone().file(FILE, text.clone())));
    assert!(text.matches("#line:").count() == 4 && text.contains(" // a gift"), "{text}");
    keys(&draft)
        .iter()
        .filter(|key| *key != "line:ta")
        .for_each(|key| text = text.replace(&format!(" #{key}"), ""));
    assert_eq!(text, format!("\u{feff}{GIFT}"));
}

#[test]
fn fix_gives_steps_their_ids_and_mends_sure_slips() {
    let walk = json!({ "move": { "who": "marren", "to": "shrine", "sces": 1 } });
    let steps = json!([{ "together": [[walk], [walk]] }]);
    for draft in [yard(), yard().in_present_format()] {
        let draft = draft.steps(steps.clone()).file(FILE, GIFT.replace("to=shrine", "to=shrien"));
        let outer = fixed_json(&draft, "timelines/main.timeline.json")["steps"][0].take();
        let [first, second] = [0, 1].map(|lane| &outer["together"][lane][0]);
        assert!(
            outer["id"].as_str().unwrap().starts_with("together_") && first["id"] != second["id"]
        );
        assert_eq!(first["move"], json!({ "who": "maren", "to": "shrine", "secs": 1 }));
        assert!(fixed_text(&draft, FILE).contains("to=shrine"));
    }
}

#[test]
fn fix_leaves_a_slip_that_could_be_for_two_things() {
    let steps = json!([{ "id": "a", "face": { "who": "karen", "to": "shrien" } }, { "id": "b", "do": [add("var.x", 1)] }]);
    let daren = json!({ "id": "daren", "arch": "arch.folk", "at": [1, 0, 0] });
    let folder = yard().in_present_format().entity(daren).steps(steps).on_disk();
    let ran = gw(&folder, "fix .");
    assert!(
        ran.status == 1 && ran.err.contains("karen") && ran.out.contains("changed 1 file"),
        "{ran:?}"
    );
    let text = fs::read_to_string(folder.path().join("timelines/main.timeline.json")).unwrap();
    assert!(["karen", "shrine", "var.x + 1"].iter().all(|word| text.contains(word)), "{text}");
}
