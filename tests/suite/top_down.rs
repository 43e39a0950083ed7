//! Lamplighter, played by the real `gw`.

use crate::harness::*;

#[test]
fn lamplighter_checks_clean_plays_to_its_end_and_passes_strictly() {
    let (folder, game) = (tempfile::tempdir().unwrap(), in_workspace("games/lamplighter"));
    let run = |command: &str, flags: &[&str]| {
        let mut gw = std::process::Command::new(GW);
        let ran = Ran::from(gw.current_dir(&folder).arg(command).arg(&game).args(flags));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    };
    assert_eq!(run("check", &["--json"]), "");
    crate::tours::assert_pinned("lamplighter", &run("tour", &["--no-pictures"]));
    let verified = run("verify", &["--strict"]);
    assert!(["tl.opening", "tl.gate", "tl.ending"].iter().all(|id| verified.contains(id)));
}
