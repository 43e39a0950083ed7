//! What a skip costs, and how `gw verify` grows with a story.

use std::fs;
use std::process::Command;
use std::time::Duration;

use gw_app::App;
use gw_frame::Settings;
use gw_sim::{Files, Input, InputAction, Phase, Sim};
use serde_json::{Value as Json, json};

use crate::director::{OPENING, copy_thornwick, minute};
use crate::measure::{Cost, GW, median, path, run, timed};
use crate::row::{Figure, Row};

/// A story that is so many times as large in one way.
type Growth = fn(usize) -> Story;

pub fn rows() -> Vec<Row> {
    let limit = Duration::from_millis(50);
    let [asking, plain] =
        [6, 0].map(|questions| verify(Story { lines: 60, questions, ..Story::LEAST }).wall);
    let mut rows = vec![
        Row::new("a minute of Thornwick skipped, to the next frame", skip(), "a limit", limit)
            .at_most(1.0),
        Row::new("`gw verify`: three minutes with six questions", asking, "with none", plain)
            .at_most(40.0),
    ];
    let growths: [(&str, Growth); 3] = [
        ("length", |times| Story { lines: 12 * times, questions: 1, ..Story::LEAST }),
        ("scenes", |times| Story { scenes: 4 * times, ..Story::LEAST }),
        ("chained cutscenes", |times| Story { chain: 4 * times, questions: 1, ..Story::LEAST }),
    ];
    for (what, story) in growths {
        let [ten, one] = [10, 1].map(|times| verify(story(times)));
        let [ten_bytes, one_bytes] = [&ten, &one].map(|cost| Figure::Bytes(cost.peak_bytes));
        rows.push(
            Row::new(format!("… ten times the {what}"), ten.wall, "once", one.wall).at_most(13.0),
        );
        rows.push(Row::new("… its peak memory", ten_bytes, "once", one_bytes).at_most(13.0));
    }
    rows
}

fn skip() -> Duration {
    let folder = path("target/skips");
    copy_thornwick(&folder);
    fs::write(folder.join(OPENING.1), minute("The bell is gone.").to_string()).unwrap();
    let game = gw_sim::load(&Files::folder(&folder), &gamewright::kits()).game.unwrap();
    median((0..11).map(|_| {
        let mut app = App::new(Sim::new(game.clone(), Phase::Play), Settings::default());
        let mut show = |input| {
            app.step(input).unwrap();
            app.draw([1280, 720]);
        };
        (0..2).for_each(|_| show(Input::default()));
        let time = timed(1, || show(Input::default().holding(InputAction::CONFIRM)));
        assert!(app.sim().state().tick().0 > 3600);
        time
    }))
}

/// In each scene, a chain of cutscenes, each of three-second lines with questions among them.
#[derive(Clone, Copy)]
struct Story {
    scenes: usize,
    chain: usize,
    lines: usize,
    questions: usize,
}

impl Story {
    const LEAST: Self = Self { scenes: 1, chain: 1, lines: 3, questions: 0 };

    /// The player comes to each scene after a second of play in the last.
    fn documents(self) -> Vec<(String, Json)> {
        let game = json!({ "kind": "Game", "id": "game.story", "format": 2, "title": "Story",
            "kits": ["kit.core", "kit.actors"], "start": "scene.s0", "vars": { "sum": 0 } });
        let hero = json!({ "kind": "Archetype", "id": "arch.hero", "player": true, "actor": { "speed": 4 } });
        let mut all = vec![("game.json".into(), game), ("archetypes/hero.arch.json".into(), hero)];
        let mut tour = Vec::new();
        for scene in 0..self.scenes {
            let hero =
                (scene == 0).then(|| json!({ "id": "hero", "arch": "arch.hero", "at": [0, 0, 0] }));
            all.push((
                format!("scenes/s{scene}.scene.json"),
                json!({
                    "kind": "Scene", "id": format!("scene.s{scene}"), "play": "actors",
                    "places": { "door": [0, 0, 0] }, "entities": Vec::from_iter(hero),
                }),
            ));
            for link in 0..self.chain {
                let id = format!("tl.s{scene}_{link}");
                all.push((
                    format!("timelines/s{scene}_{link}.timeline.json"),
                    self.cutscene(&id, scene, link),
                ));
                let answers =
                    (0..self.questions).map(|_| json!({ "choose": "c0", "timeoutSec": 999 }));
                tour.extend(
                    answers.chain([
                        json!({ "await": format!("timeline.done:{id}"), "timeoutSec": 999 }),
                    ]),
                );
            }
            if scene + 1 < self.scenes {
                let next = json!({ "scene": format!("scene.s{}", scene + 1), "place": "door" });
                all.push((format!("timelines/on{scene}.timeline.json"), json!({
                    "kind": "Timeline", "id": format!("tl.on{scene}"), "on": "timeline.done",
                    "where": format!("event.id == 'tl.s{scene}_{}'", self.chain - 1),
                    "steps": [{ "id": "play", "wait": { "secs": 1 } }, { "id": "go", "do": [{ "travel": next }] }],
                })));
            }
        }
        all.push((
            "tours/all.tour.json".into(),
            json!({ "kind": "Tour", "id": "tour.all", "steps": tour }),
        ));
        all
    }

    fn cutscene(self, id: &str, scene: usize, link: usize) -> Json {
        let line = |at| json!({ "id": format!("say{at}"), "say": { "text": "Hello.", "secs": 3 } });
        let mut steps: Vec<_> = (0..self.lines).map(line).collect();
        for at in (0..self.questions).rev() {
            let choice = |choice| {
                json!({ "id": format!("c{choice}"), "text": "This.", "steps": [
                { "id": format!("do{at}_{choice}"), "do": [{ "set": { "path": "var.sum", "to": format!("var.sum + {choice}") } }] },
            ] })
            };
            let ask = json!({ "id": format!("ask{at}"), "ask": { "text": "Which?", "choices": [choice(0), choice(1)] } });
            steps.insert(self.lines * (at + 1) / (self.questions + 1), ask);
        }
        let mut cutscene =
            json!({ "kind": "Timeline", "id": id, "cutscene": true, "steps": steps });
        if link > 0 {
            cutscene["on"] = "timeline.done".into();
            cutscene["where"] = format!("event.id == 'tl.s{scene}_{}'", link - 1).into();
        } else {
            cutscene["on"] = if scene == 0 { "game.start" } else { "scene.entered" }.into();
            cutscene["scene"] = format!("scene.s{scene}").into();
        }
        cutscene
    }
}

fn verify(story: Story) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    for (file, document) in story.documents() {
        let file = folder.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, document.to_string()).unwrap();
    }
    run(3, Command::new(GW).arg("verify").arg(folder.path())).unwrap()
}
