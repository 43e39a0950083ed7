//! Documents as people, editors and other systems save and name them.

use std::fs;

use crate::harness::*;

#[test]
fn a_save_and_a_replay_may_be_saved_again_by_notepad() {
    let folder = yard().on_disk();
    let hash = gw(&folder, "run . --ticks 5 --quiet --save save").report()["hash"].take();
    let save = fs::read_to_string(folder.path().join("save")).unwrap();
    let replay = r#"{ "format": "gamewright.replay", "version": 1, "game": "game.yard",
        "takes": [{ "start": "play", "inputs": [{ "ticks": 5 }], "hashes": { "world": "-*5" } }] }"#;
    for (flag, text) in [("--load", &*save), ("--replay", replay)] {
        let marked = format!("\u{feff}{text}");
        for bytes in
            [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()]
        {
            fs::write(folder.path().join("again"), bytes).unwrap();
            let ran = gw(&folder, &format!("run . --ticks 5 --quiet {flag} again"));
            assert_eq!(ran.report()["hash"], hash);
        }
    }
}
