//! `gw storyboard` and `gw film`.

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, GenericImageView};

use super::*;

#[test]
fn a_storyboard_has_a_picture_and_a_caption_for_each_beat() {
    let game = scene("Gone!").on_disk();
    let ran = gw(&game, "storyboard . tl.opening --out sheet.png");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let sheet = image::open(game.path().join("sheet.png")).unwrap().into_rgb8();
    assert_eq!(sheet.dimensions(), (3 * 524 + 12, 408));
    // The walk that ends the first beat is out of sight, so only its caption differs.
    for (top, height) in [(12, 288), (300, 96)] {
        let [a, b, c] =
            [0, 1, 2].map(|beat| sheet.view(12 + beat * 524, top, 512, height).to_image());
        assert!(
            (a != b || top == 12) && b != c && a.pixels().any(|pixel| pixel != a.get_pixel(0, 0))
        );
    }
}

#[test]
fn a_film_of_a_timeline_or_a_tour_runs_at_the_games_own_pace() {
    let tour = json!({ "steps": [{ "wait": { "ticks": 180 } }] });
    let game = scene("Gone!").document("tours/a.tour.json", "Tour", "tour.a", tour).on_disk();
    for (subject, millis, says) in
        [("tl.opening", 2500, ""), ("tour.a --secs 1", 1000, "--secs 3 films it all")]
    {
        let ran = gw(&game, &format!("film . {subject} --out a.gif --size 64x36"));
        assert!(ran.status == 0 && ran.err.contains(says), "{}", ran.err);
        let gif = GifDecoder::new(BufReader::new(File::open(game.path().join("a.gif")).unwrap()));
        let frames = gif.unwrap().into_frames().collect_frames().unwrap();
        let length: Duration = frames.iter().map(|it| Duration::from(it.delay())).sum();
        assert_eq!((length.as_millis(), frames[0].buffer().dimensions()), (millis, (64, 36)));
        assert!(frames[0].buffer() != frames[15].buffer());
    }
}

#[test]
fn a_name_that_the_game_lacks_is_wrong_usage_and_is_told_what_there_is() {
    let game = scene("Gone!").on_disk();
    for command in ["storyboard . tl.x --out a.png", "film . tl.x --out a.gif", "direct . tl.x"] {
        let ran = gw(&game, command);
        assert!(ran.status == 2 && ran.err.contains("the game has tl.opening"), "{ran:?}");
    }
}

#[test]
fn a_cutscene_that_is_stuck_is_drawn_and_is_a_fault() {
    let game = yard().opening(json!([{ "id": "a", "until": { "cond": "var.flag" } }])).on_disk();
    for command in
        ["storyboard . tl.opening --out a.png", "film . tl.opening --out a.gif --size 8x8 --secs 1"]
    {
        let ran = gw(&game, command);
        assert!(ran.status == 1 && ran.err.contains("holds the player for ever"), "{ran:?}");
    }
    assert!(game.path().join("a.png").exists() && game.path().join("a.gif").exists());
}
