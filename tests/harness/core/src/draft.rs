//! A game's files, in memory.

use std::collections::BTreeMap;

use gw_sim::{Files, Finding, Kits, Phase};
use tempfile::TempDir;

use super::{Json, Play, json};

#[derive(Clone)]
pub struct Draft {
    documents: BTreeMap<String, Json>,
    raw: BTreeMap<String, Vec<u8>>,
    kits: Kits,
}

/// A flat yard: the hero at the origin, Maren 10 m east, a shrine, and no rules or Timelines.
pub fn yard() -> Draft {
    let game = json!({
        "title": "Yard",
        "kits": ["kit.core"],
        "start": "scene.yard",
        "vars": { "n": 0, "m": 0, "flag": false, "word": "" },
        "tune": { "price": 7 },
        "events": { "ping": {}, "pong": {}, "rung": { "times": "number", "bell": "text" } },
    });
    let scene = json!({
        "places": { "shrine": [-20, 0, 8] },
        "entities": [
            { "id": "hero", "arch": "arch.hero", "at": [0, 0, 0] },
            { "id": "maren", "arch": "arch.folk", "at": [10, 0, 0] },
        ],
    });
    let kits = Kits::default().always::<gw_app::AppKit>().with::<gw_core::Core>();
    Draft { documents: BTreeMap::new(), raw: BTreeMap::new(), kits }
        .document("game.json", "Game", "game.yard", game)
        .scene("yard", scene)
        .arch("hero", json!({ "player": true, "props": { "hp": 3 } }))
        .arch("folk", json!({ "usable": true, "props": { "hp": 5 } }))
}

pub fn set(path: &str, to: &str) -> Json {
    json!({ "set": { "path": path, "to": to } })
}

/// Adds to a number.
pub fn add(path: &str, amount: i32) -> Json {
    set(path, &format!("{path} + {amount}"))
}

pub fn emit(event: &str) -> Json {
    json!({ "emit": { "event": event } })
}

pub fn start(timeline: &str) -> Json {
    json!({ "start_timeline": { "id": timeline } })
}

/// A step that waits.
pub fn wait(id: &str, ticks: u32) -> Json {
    json!({ "id": id, "wait": { "ticks": ticks } })
}

/// The one finding that `draft` must have.
#[track_caller]
pub fn only(draft: &Draft) -> Finding {
    let mut findings = draft.findings();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings.remove(0)
}

impl Draft {
    pub fn document(mut self, file: &str, kind: &str, id: &str, mut fields: Json) -> Self {
        (fields["kind"], fields["id"]) = (kind.into(), id.into());
        self.documents.insert(file.into(), fields);
        self
    }

    pub fn scene(self, name: &str, fields: Json) -> Self {
        self.document(
            &format!("scenes/{name}.scene.json"),
            "Scene",
            &format!("scene.{name}"),
            fields,
        )
    }

    pub fn arch(self, name: &str, fields: Json) -> Self {
        self.document(
            &format!("archetypes/{name}.arch.json"),
            "Archetype",
            &format!("arch.{name}"),
            fields,
        )
    }

    pub fn timeline(self, name: &str, fields: Json) -> Self {
        self.document(
            &format!("timelines/{name}.timeline.json"),
            "Timeline",
            &format!("tl.{name}"),
            fields,
        )
    }

    /// Adds `tl.main`, which starts with the game.
    pub fn steps(self, steps: Json) -> Self {
        self.timeline("main", json!({ "on": "game.start", "steps": steps }))
    }

    /// Adds `tl.opening`, a cutscene that starts with the game.
    pub fn opening(self, steps: Json) -> Self {
        self.timeline("opening", json!({ "on": "game.start", "cutscene": true, "steps": steps }))
    }

    pub fn rule_set(self, name: &str, rules: Json) -> Self {
        self.document(
            &format!("rules/{name}.rules.json"),
            "RuleSet",
            &format!("rules.{name}"),
            json!({ "rules": rules }),
        )
    }

    /// Adds a rule to `rules.main`, giving it an id if it has none.
    pub fn rule(mut self, mut rule: Json) -> Self {
        let set = self.documents.remove("rules/main.rules.json");
        let mut rules = set.and_then(|set| set["rules"].as_array().cloned()).unwrap_or_default();
        rule.as_object_mut().unwrap().entry("id").or_insert(format!("r{}", rules.len()).into());
        rules.push(rule);
        self.rule_set("main", rules.into())
    }

    /// Adds a rule that does `actions` on one tick.
    pub fn at_tick(self, tick: u64, actions: Json) -> Self {
        self.rule(json!({ "on": "tick", "where": format!("game.tick == {tick}"), "do": actions }))
    }

    pub fn input(self, actions: Json) -> Self {
        self.document(
            "input/main.input.json",
            "InputMap",
            "input.main",
            json!({ "actions": actions }),
        )
    }

    /// Has it say that it is in the present format, so that it is not upgraded.
    pub fn in_present_format(self) -> Self {
        self.edit("game.json", |game| game["format"] = gw_sim::FORMAT.into())
    }

    /// Adds an entity to the yard.
    pub fn entity(self, entity: Json) -> Self {
        self.edit("scenes/yard.scene.json", |scene| {
            scene["entities"].as_array_mut().unwrap().push(entity)
        })
    }

    pub fn edit(mut self, file: &str, change: impl FnOnce(&mut Json)) -> Self {
        change(self.documents.get_mut(file).unwrap());
        self
    }

    /// Adds a file byte for byte, in place of any of that name.
    pub fn file(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.documents.remove(name);
        self.raw.insert(name.into(), bytes.into());
        self
    }

    /// Offers `kits` for it to list, in place of core alone.
    pub fn offering(self, kits: Kits) -> Self {
        Self { kits, ..self }
    }

    /// Offers the kit `K`, and lists it.
    pub fn kit<K: gw_sim::Kit>(mut self) -> Self {
        self.kits = self.kits.with::<K>();
        self.edit("game.json", |game| game["kits"].as_array_mut().unwrap().push(K::ID.into()))
    }

    fn contents(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let documents = self
            .documents
            .iter()
            .map(|(name, json)| (name.clone(), format!("{json:#}").into_bytes()));
        documents.chain(self.raw.clone())
    }

    pub fn findings(&self) -> Vec<Finding> {
        gw_sim::load(&Files::memory(self.contents()), &self.kits).findings
    }

    /// Each finding's code.
    pub fn codes(&self) -> Vec<&'static str> {
        self.findings().iter().map(|finding| finding.code).collect()
    }

    #[track_caller]
    pub fn play(&self) -> Play {
        Play::of(&Files::memory(self.contents()), &self.kits, Phase::Play)
    }

    #[track_caller]
    pub fn on_title(&self) -> Play {
        Play::of(&Files::memory(self.contents()), &self.kits, Phase::Title)
    }

    /// The game after `tick` ticks with no input.
    #[track_caller]
    pub fn after(&self, tick: u64) -> Play {
        let mut play = self.play();
        play.run_to(tick);
        play
    }

    /// Writes it to a folder that lasts as long as the result.
    pub fn on_disk(&self) -> TempDir {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in self.contents() {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        folder
    }
}

impl std::fmt::Debug for Draft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.documents.iter().try_for_each(|(file, json)| writeln!(f, "{file}: {json}"))
    }
}
