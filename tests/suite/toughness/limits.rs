//! Input past a limit is refused by name, and faults are worded only while that is cheap.

use std::fs::File;

use crate::harness::*;

#[test]
fn a_replay_or_the_save_in_it_that_is_too_long_is_refused() {
    let (draft, padding) = (yard(), " ".repeat(64 << 20));
    let game = draft.play().sim.game().id().to_string();
    let take = format!(r#"{{ "start": {{ "save": [{padding}] }}, "inputs": [], "hashes": {{}} }}"#);
    let replay = format!(
        r#"{{ "format": "gamewright.replay", "version": 1, "game": "{game}", "takes": [{take}] }}"#
    );
    let folder = draft.file("padded", replay).on_disk();
    File::create(folder.path().join("long")).unwrap().set_len(1 << 30).unwrap();
    for (file, words) in [("padded", "limit of 64 MiB"), ("long", "limit of 256 MiB")] {
        let ran = gw(folder.path(), &format!("replay . {file}"));
        assert!(ran.status == 1 && ran.err.contains(file) && ran.err.contains(words), "{ran:?}");
    }
}
