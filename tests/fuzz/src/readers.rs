//! The targets for what an author writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use gw_proof::Talk;
use gw_sim::{Files, Kits, Phase, PoFile, Sim};
use serde_json::json;

use crate::medley::{self, A_FEW_TICKS, FILES};

/// Long enough for the medley to pass through all of its scenes.
const WHOLE_GAME_TICKS: usize = 112;

/// A game of nothing but talk.
static HAMLET: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| medley::files_in("hamlet"));
/// A game of the first format.
static YARD: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| medley::files_in("../stored/1/games/yard"));

/// The text as a value of each type in turn, and between braces on a Screen.
pub fn expression(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let game = json!({
        "kind": "Game", "id": "game.x", "title": "X", "kits": ["kit.core"], "start": "scene.x",
        "vars": { "n": 0, "flag": false, "word": "ah" }, "tune": { "price": 7 },
    });
    let hero =
        json!({ "kind": "Archetype", "id": "arch.hero", "player": true, "props": { "hp": 3 } });
    let entity = json!({ "id": "hero", "arch": "arch.hero", "at": [0, 0, 0] });
    let scene = json!({ "kind": "Scene", "id": "scene.x", "entities": [entity] });

    let setting = |path| {
        let steps = json!([{ "id": "a", "do": [{ "set": { "path": path, "to": text } }] }]);
        let timeline = json!({
            "kind": "Timeline", "id": "tl.x", "on": "entity.spawned", "repeat": true, "steps": steps,
        });
        ("timelines/x.timeline.json", timeline)
    };
    let elements = json!([{ "text": format!("So {{{text}}}.") }]);
    let screen = json!({ "kind": "Screen", "id": "screen.x", "elements": elements });
    let settings = ["var.n", "var.flag", "var.word"].map(setting);
    for (name, user) in settings.into_iter().chain([("screens/x.screen.json", screen)]) {
        let files = [
            ("game.json", &game),
            ("archetypes/hero.arch.json", &hero),
            ("scenes/x.scene.json", &scene),
            (name, &user),
        ];
        let files = files.map(|(name, json)| (name.to_owned(), json.to_string().into_bytes()));
        if let Some(game) = medley::load(files.into()) {
            medley::play(Sim::new(game, Phase::Play), A_FEW_TICKS);
        }
    }
}

/// The first line names a file, which the rest takes the place of.
pub fn document(bytes: &[u8]) {
    if let Some(game) = with_file(&FILES, bytes).and_then(medley::load) {
        medley::play(Sim::new(game, Phase::Play), WHOLE_GAME_TICKS);
    }
}

/// As [`document`], in a game of the first format. What `gw fix` says is mended must load.
pub fn upgrade(bytes: &[u8]) {
    let Some(mut files) = with_file(&YARD, bytes) else { return };
    let Ok(upgraded) = gw_sim::upgrade(&Files::memory(files.clone()), &medley::kits()) else {
        return;
    };
    for mended in upgraded.files {
        files.remove(&mended.file);
        files.insert(mended.moved_to.unwrap_or(mended.file), mended.bytes);
    }
    assert_eq!(medley::load(files).is_some(), upgraded.left.is_empty());
}

fn with_file(files: &BTreeMap<String, Vec<u8>>, bytes: &[u8]) -> Option<BTreeMap<String, Vec<u8>>> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let mut files = files.clone();
    files.insert(String::from_utf8_lossy(&bytes[..end]).into(), bytes[end + 1..].to_vec());
    Some(files)
}

/// A script as the hamlet's, and then alone, where any command and function will do.
pub fn yarn(bytes: &[u8]) {
    let mut files = HAMLET.clone();
    files.insert("dialogues/talk.yarn".into(), bytes.to_vec());
    if let Some(game) = medley::load(files) {
        medley::play(Sim::new(game, Phase::Play), WHOLE_GAME_TICKS);
    }
    let alone = Talk::load_script(bytes.to_vec(), Kits::default().with::<gw_core::Core>());
    alone.findings.iter().for_each(|finding| assert!(finding.to_string().contains(finding.code)));
}

/// A translation of the hamlet. It never stops the game, and once it is updated it is sound and settled.
pub fn po(bytes: &[u8]) {
    let mut files = HAMLET.clone();
    files.insert("locales/fr.po".into(), bytes.to_vec());
    let game = medley::load(files).expect("no translation keeps a game from starting");
    let french = "fr".parse().expect("it is a tag");
    game.source_texts().iter().for_each(|source| _ = game.wording(&source.text, &french));

    let updated = |bytes: &[u8]| {
        let PoFile { mut po, faults, .. } = PoFile::read(bytes);
        po.update(&game.po_template(Some(&french)));
        faults.is_empty().then(|| po.to_string())
    };
    if let Some(once) = updated(bytes) {
        assert_eq!(updated(once.as_bytes()), Some(once));
    }
}
