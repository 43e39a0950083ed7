//! The Director on Thornwick, with a cutscene a minute long in place of its opening.

use std::fs;
use std::path::Path;
use std::time::Duration;

use gamewright::proof::ApproachFinder;
use glam::UVec2;
use gw_director::{Session, Watcher};
use gw_frame::{Frame, Quality, Settings};
use gw_render::Renderer;
use gw_sim::{Files, TICKS_PER_SECOND};
use serde_json::{Value as Json, json};

use crate::measure::{path, timed};
use crate::row::Row;

pub const OPENING: (&str, &str) = ("tl.intro", "timelines/intro.timeline.json");
/// The picture's size in the Director's first window.
const SIZE_PX: UVec2 = UVec2::new(896, 504);
/// Each beat is three seconds of talk and walking.
const BEATS: usize = 20;

pub fn rows() -> Vec<Row> {
    let folder = path("target/director");
    copy_thornwick(&folder);
    let mut edits = 0;
    let mut edit = || {
        edits += 1;
        let draft = folder.join("opening.draft");
        fs::write(&draft, minute(&format!("This is draft {edits}.")).to_string()).unwrap();
        fs::rename(draft, folder.join(OPENING.1)).unwrap();
    };
    edit();
    let kits = gamewright::kits();
    let game = gw_sim::load(&Files::folder(&folder), &kits).game.unwrap();
    let mut watcher = Watcher::new(&folder, &game, &kits).unwrap();
    let mut session =
        Session::new(ApproachFinder::new(game, None), Settings::default(), Some(OPENING.0))
            .unwrap();

    let take = session.take_mut().unwrap();
    assert!(take.last() >= 60 * TICKS_PER_SECOND as usize);
    take.prepare();
    // From the end backwards, no seek can go on from the one before.
    let seek =
        |tick| (0..3).map(|_| (take.seek(take.last()), timed(1, || take.seek(tick))).1).min();
    let slowest_seek = (0..60 * TICKS_PER_SECOND as usize).rev().filter_map(seek).max().unwrap();

    let (mut renderer, mut frame) = (Renderer::offscreen(None).unwrap(), Frame::default());
    // With no GPU, the Director's first picture of anything is at half size.
    let size_px = if renderer.quality() == Quality::Low { SIZE_PX / 2 } else { SIZE_PX };
    take.seek(take.last() / 2);
    let mut follow = |is_rasterised: bool| {
        edit();
        session.reload(watcher.wait(Duration::from_secs(10)).unwrap());
        session.take_mut().unwrap().draw(size_px, &mut frame);
        is_rasterised.then(|| renderer.capture(&frame, size_px).unwrap())
    };
    let [made, drawn] = [false, true].map(|is_rasterised| timed(11, || follow(is_rasterised)));

    let row = |work: &str, ours: Duration, most_ms| {
        Row::new(work, ours, "a limit", Duration::from_millis(most_ms)).at_most(1.0)
    };
    vec![
        row("the Director: the slowest seek in a minute", slowest_seek, 16),
        row("… from saving an edit to its frame", made, 200),
        row(&format!("… to its last pixel on {}", renderer.adapter_name()), drawn, 200),
    ]
}

pub fn copy_thornwick(folder: &Path) {
    _ = fs::remove_dir_all(folder);
    let original = path("games/thornwick");
    for file in Files::folder(&original).list().iter().filter(|file| file.ends_with(".json")) {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::copy(original.join(file), folder.join(file)).unwrap();
    }
}

pub fn minute(line: &str) -> Json {
    let beat = |beat: usize| {
        let (who, to) = (["hero", "maren"][beat % 2], ["maren", "hero"][beat % 2]);
        json!({ "id": format!("beat{beat}"), "together": [
            [{ "id": format!("say{beat}"), "say": { "who": who, "text": line, "secs": 3 } }],
            [{ "id": format!("look{beat}"), "camera": { "at": who } }],
            [{ "id": format!("walk{beat}"), "move": { "who": who, "to": to, "secs": 2 } }],
        ] })
    };
    // Thornwick's tours name these steps.
    let named = ["lost", "plea"].map(|id| json!({ "id": id, "do": [] }));
    let steps = Vec::from_iter(named.into_iter().chain((0..BEATS).map(beat)));
    json!({
        "kind": "Timeline", "id": OPENING.0, "on": "game.start", "scene": "scene.village",
        "cutscene": true, "steps": steps,
    })
}
