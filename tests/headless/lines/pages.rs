//! How a line is laid out, typed and paged.

use gw_frame::{Ruler, Text};

use super::*;

const FERRY: &str = "The ferry left before dawn, and nobody on the quay but harbourmaster Odo could say why it did.";

/// So many numbered words that they need several pages.
fn long_line() -> String {
    Vec::from_iter((0..90).map(|n| format!("word{n}"))).join(" ")
}

fn numbered(rows: Vec<Row>, size_px: UVec2) -> Vec<String> {
    let screen = Rect { min: Vec2::ZERO, max: size_px.as_vec2() };
    let rows = rows.into_iter().filter(|row| row.words.starts_with("word"));
    let rows =
        rows.inspect(|it| assert!(screen.contains(it.rect.min) && screen.contains(it.rect.max)));
    rows.map(|row| row.words).collect()
}

#[test]
fn no_letter_moves_once_it_is_typed_even_when_choices_come() {
    let choices = json!([{ "id": "b", "text": "Why?" }, { "id": "c", "text": "Oh." }]);
    let mut player =
        Player::of(talk(json!([{ "id": "a", "text": FERRY, "choices": choices }])).play());
    let early = rows_in(player.wait(20), SCREEN);
    assert!(FERRY.starts_with(&early[0].words) && early[0].words.len() <= 20);
    let steps: Vec<_> = (0..80).map(|_| rows_in(player.wait(1), SCREEN)).collect();
    assert_eq!(steps[79].len(), 4);
    for rows in &steps {
        for (row, whole) in rows.iter().zip(&steps[79]) {
            assert!(
                whole.words.starts_with(&row.words) && whole.rect.min == row.rect.min,
                "{rows:?}"
            );
        }
    }
}

#[test]
fn typing_is_no_part_of_the_hash_at_any_speed() {
    let draft =
        talk(json!([{ "id": "a", "text": FERRY, "choices": [{ "id": "b", "text": "Why?" }] }]));
    let typed = ["slow", "normal", "fast", "instant"].map(|speed| {
        let mut player = player_with(draft.play(), &format!("text_speed={speed}"));
        let words = words_in(player.wait(21)).join(" ");
        assert_eq!(player.play().hash(), draft.after(21).hash());
        words.chars().count()
    });
    assert_eq!(typed, [9, 21, 41, FERRY.len() + " Why?".len()]);
}

#[test]
fn a_dialogue_shows_every_word_of_a_long_line_at_any_text_size_in_any_window() {
    let draft = talk(
        json!([{ "id": "a", "who": "maren", "text": long_line() }, { "id": "b", "text": "Next" }]),
    );
    for (size, size_px) in
        [("normal", SCREEN), ("largest", UVec2::new(400, 900)), ("large", UVec2::new(2000, 300))]
    {
        let (mut player, mut seen) =
            (player_with(draft.play(), &format!("text_size={size} text_speed=slow")), Vec::new());
        while player.wait(4).report("message") != "Next" {
            seen.extend(numbered(rows_in(player.tap("Enter").wait(3), size_px), size_px));
            assert_eq!(player.play().hash(), draft.after(player.play().tick()).hash());
            player.tap("Enter");
        }
        assert_eq!(seen.join(" "), long_line());
    }
}

#[test]
fn a_save_keeps_the_page_and_a_replay_needs_no_box() {
    let draft = talk(json!([{ "id": "a", "text": long_line() }]));
    let mut player = player_with(draft.play(), "text_size=largest text_speed=instant");
    player.app.record();
    let second = words_in(player.wait(20).tap("Enter").wait(3));
    assert!(second.iter().any(|it| it.starts_with("2/")), "{second:?}");
    let mut loaded = player_with(player.play().reloaded(), "text_size=largest text_speed=instant");
    assert_eq!(words_in(&mut loaded), second);
    while !player.tap("Enter").wait(3).play().has_control() {}
    let replayed = Play::from(player.app.take_recording().unwrap().play().unwrap());
    assert_eq!(replayed.hash(), player.play().hash());
}

#[test]
fn a_cutscene_turns_its_pages_within_the_lines_own_time() {
    let draft = yard().opening(json!([{ "id": "a", "say": { "text": long_line(), "secs": 4 } }]));
    let (mut player, mut pages) = (player_with(draft.play(), "text_size=largest"), Vec::new());
    (0..23).for_each(|_| pages.push(numbered(rows_in(player.wait(10), SCREEN), SCREEN).join(" ")));
    pages.dedup();
    assert_eq!((pages.join(" "), pages.len() > 3), (long_line(), true));
    assert_eq!(player.wait(70).play().hash(), draft.after(300).hash());
}

#[test]
fn where_lines_wait_each_tap_turns_one_page() {
    let draft = yard().opening(json!([{ "id": "a", "say": { "text": long_line(), "secs": 1 } }]));
    let (mut player, mut seen) = (player_with(draft.play(), "lines_wait=on"), Vec::new());
    while player.wait(100).app.sim().is_in_cutscene() {
        seen.extend(numbered(rows_in(&mut player, SCREEN), SCREEN));
        player.tap("Enter");
    }
    assert_eq!(seen.join(" "), long_line());
}

#[test]
fn a_long_question_offers_its_choices_only_on_its_last_page() {
    let ask = json!({ "text": long_line(), "choices": [{ "id": "yes", "text": "Yes" }, { "id": "no", "text": "No" }] });
    let mut player = Player::of(yard().opening(json!([{ "id": "a", "ask": ask }])).play());
    while !words_in(player.wait(30)).contains(&"Yes".into()) {
        player.tap("ArrowDown").wait(2).tap("Enter");
    }
    assert!(player.sees("word89") && player.report("choices")["selected"] == 0);
    assert!(player.tap("Enter").wait(3).play().has_control());
}

#[test]
fn a_page_ends_with_a_sentence_where_it_can() {
    let mut player = player_with(
        talk(json!([{ "id": "a", "text": format!("{FERRY} {FERRY} {FERRY}") }])).play(),
        "text_speed=instant",
    );
    let words = words_in(player.wait(20));
    assert_eq!(words[..2].join(" "), FERRY, "{words:?}");
}

#[test]
fn the_prompt_stands_below_every_row() {
    let mut player = Player::of(talk(json!([{ "id": "a", "text": "m ".repeat(80) }])).play());
    let (rows, prompt) = (rows_in(player.wait(200), SCREEN), player.find("Enter", SCREEN));
    let words: Vec<_> = rows.iter().filter(|row| row.words.starts_with('m')).collect();
    assert!(words.len() == 3 && words.iter().all(|row| row.rect.max.y <= prompt.y - 12.0));
}

#[test]
fn the_box_is_mirrored_for_words_that_are_read_from_the_right() {
    let line = |text: &str| {
        let mut player =
            Player::of(talk(json!([{ "id": "a", "who": "maren", "text": text }])).play());
        let early = row_with(player.wait(14), "Odo");
        assert_eq!(
            [early.min.x, early.max.x].iter().filter(|&&x| (x - 640.0).abs() > 380.0).count(),
            1
        );
        [early.min, row_with(player.wait(60), "maren").min, player.find("Enter", SCREEN)]
            .map(|it| it.x > 640.0)
    };
    assert_eq!(line("Odo left before dawn."), [false, false, true]);
    assert_eq!(line("Odo יצא לפני עלות השחר."), [true, true, false]);
}

#[test]
fn japanese_breaks_between_letters_but_never_inside_its_punctuation() {
    let text = "「渡し船は夜明け前に出た。」と、港のおじいさんは言った。でも、だれが乗っていたのかは、ちょっと分からない！";
    let mut ruler = Ruler::default();
    for width in (90..300).step_by(7) {
        let starts = ruler.row_starts(&text.into(), Text::new(28.0), width as f32);
        assert!(starts.len() > 2);
        for &start in &starts[1..] {
            let is_bad = text[start..].starts_with(['。', '、', '」', '！', 'ょ', 'っ'])
                || text[..start].ends_with('「');
            assert!(!is_bad, "at {width}: {}", &text[start..]);
        }
    }
}

#[test]
fn the_box_goes_to_the_top_rather_than_hide_who_is_talking() {
    let top_of_line = |z: f32| {
        let draft = talk(json!([{ "id": "a", "who": "abe", "text": "Down here." }]))
            .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, z] }));
        let mut player = Player::of(draft.play());
        let chest = player.wait(40).app.draw(SCREEN).project(glam::vec3(0.0, 0.9, z), SCREEN);
        (chest.unwrap().y, row_with(&mut player, "Down here.").min.y)
    };
    let places = [0.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(top_of_line);
    assert!(places[0].1 > 360.0 && places.iter().any(|it| it.1 < 360.0), "{places:?}");
    assert!(places.iter().all(|(chest, line)| (chest - line).abs() > 50.0), "{places:?}");
}

#[test]
fn a_question_is_drawn_over_every_screen() {
    let ask = json!({ "text": "Begin?", "choices": [{ "id": "yes", "text": "Yes" }] });
    let screen = json!({ "anchor": "fill", "elements": [{ "text": "Backdrop" }] });
    let draft = yard().opening(json!([{ "id": "a", "ask": ask }]));
    let draft = draft.document("screens/a.screen.json", "Screen", "screen.a", screen);
    assert_eq!(Player::of(draft.play()).wait(30).texts()[..2], ["Backdrop", "Begin?"]);
}

#[test]
fn a_remark_in_play_leaves_more_of_the_picture_than_a_cutscenes_line() {
    let row = |is_cutscene: bool| {
        let steps = json!([{ "id": "a", "say": { "text": "Spikes." } }]);
        let timeline = json!({ "on": "game.start", "cutscene": is_cutscene, "steps": steps });
        let draft = yard().document("timelines/a.timeline.json", "Timeline", "tl.a", timeline);
        row_with(Player::of(draft.play()).wait(30), "Spikes.")
    };
    let (remark, line) = (row(false), row(true));
    assert!(remark.min.y > line.min.y + 20.0, "{remark:?} {line:?}");
}
