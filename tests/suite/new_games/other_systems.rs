//! `gw pack --player`, and what a pack needs on each system. A header stands in for each player.

use std::fs;

use super::*;

/// What `gw pack` looks for in a player that it cannot run.
const INSIDE: &str = concat!(
    "of Gamewright ",
    env!("CARGO_PKG_VERSION"),
    " for packs ",
    "kit.core kit.actors kit.world_tiles kit.vfx "
);

/// A 64-bit console program with one section.
fn windows_player(inside: &str) -> Vec<u8> {
    let mut file = vec![0; 2048];
    let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
    let (pe, optional, section) = (64, 88, 328);
    put(0, b"MZ");
    put(pe, b"PE\0\0\x64\xAA\x01");
    put(section, b".text");
    put(1024, inside.as_bytes());
    let header = [(60, 64), (pe + 20, 240), (optional, 0x20B)];
    let sizes = [(32, 4096), (36, 512), (56, 8192), (60, 1024), (68, 3), (108, 16)];
    let place = [(8, 1024), (12, 4096), (16, 1024), (20, 1024)];
    let fields = header.into_iter().chain(sizes.map(|(at, it)| (optional + at, it)));
    for (at, value) in fields.chain(place.map(|(at, it)| (section + at, it))) {
        put(at, &u32::to_le_bytes(value));
    }
    file
}

fn with_player(title: &str, player: &[u8]) -> TempDir {
    let folder = made("--template topdown");
    let mut manifest = read_json(folder.path().join("my_game/game.json"));
    manifest["title"] = title.into();
    put(folder.path().join("my_game/game.json"), &manifest.to_string());
    fs::write(folder.path().join("player"), player).unwrap();
    folder
}

fn pack(folder: &TempDir, out: &str) -> Ran {
    gw(folder, &format!("pack my_game --player player --out {out}"))
}

#[test]
fn a_windows_pack_has_the_games_name_and_icon_and_the_licences_for_windows() {
    let folder = with_player("Çon & Co", &windows_player(INSIDE));
    let ran = pack(&folder, "gift");
    assert!(ran.out.contains("on Windows, start çon-co.exe") && ran.err.is_empty(), "{ran:?}");
    let program = editpe::Image::parse_file(folder.path().join("gift/çon-co.exe")).unwrap();
    assert_eq!(program.subsystem(), editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = program.resource_directory().unwrap();
    let names = resources.get_version_info().unwrap().unwrap().strings.remove(0).strings;
    assert_eq!(names["ProductName"], "Çon & Co");
    let icon = image::load_from_memory(resources.get_main_icon().unwrap().unwrap()).unwrap();
    let own = image::open(folder.path().join("my_game/icon.png")).unwrap().into_rgba8();
    assert_eq!((icon.width(), icon.to_rgba8()[(128, 128)]), (256, own[(16, 16)]));

    let crates = text(folder.path().join("gift/licences/crates.txt"));
    let has = |name: &str| crates.contains(&format!("\n{name} "));
    assert_eq!(["wgpu", "winsafe", "alsa", "egui"].map(has), [true, true, false, false]);
    assert!(crates.contains("Mozilla Public License Version 2.0"));

    let with_tools = windows_player(&format!("{INSIDE}/registry/src/host/egui-0.1.0/src/lib.rs"));
    fs::write(folder.path().join("player"), with_tools).unwrap();
    assert_eq!(pack(&folder, "large").status, 0);
    assert!(text(folder.path().join("large/licences/crates.txt")).contains("\negui "));
}

/// On macOS the app would be signed, which a header cannot be.
#[cfg(not(target_os = "macos"))]
#[test]
fn a_macos_pack_is_an_app_whose_program_can_be_run_from_the_archive() {
    use zip::HasZipMetadata;

    let player = [b"\xCF\xFA\xED\xFE\x0C\0\0\x01", INSIDE.as_bytes()].concat();
    let folder = with_player("Tea & <Cake>", &player);
    let ran = pack(&folder, "gift.zip");
    assert!(ran.out.contains("on macOS, start Tea Cake.app") && ran.err.is_empty(), "{ran:?}");
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("gift.zip")).unwrap()).unwrap();
    let mut read = |name: &str| {
        let mut file = zip.by_name(&format!("tea-cake/Tea Cake.app/Contents/{name}")).unwrap();
        assert_eq!(file.get_metadata().system, zip::System::Unix);
        let mut bytes = Vec::new();
        std::io::copy(&mut file, &mut bytes).unwrap();
        (file.unix_mode().unwrap() & 0o777, bytes)
    };
    assert_eq!(read("MacOS/tea-cake"), (0o755, player));
    assert_eq!(read("Resources/game/game.json").0, 0o644);
    assert!(read("Resources/icon.icns").1.starts_with(b"icns"));
    let mut page = |name| String::from_utf8(read(name).1).unwrap();
    assert!(page("Info.plist").contains("<string>Tea &amp; &lt;Cake&gt;</string>"));
    assert!(page("Resources/licences/crates.txt").contains("\nobjc2 "));

    assert_eq!(pack(&folder, "gift").status, 0);
    assert_eq!(
        ["gift", "gift.zip"].map(|pack| gw(&folder, &format!("check {pack}")).status),
        [0; 2]
    );
}

#[test]
fn a_player_that_would_not_do_is_refused_with_the_reason() {
    let stranger = format!(r"{INSIDE}C:\x\registry\src\host-1\left-pad2-1.0.3\src\lib.rs");
    for (player, cause) in [
        (b"#!/bin/sh".into(), "no program for"),
        (b"MZ".into(), "no program for"),
        (windows_player("kit.core"), "is not the player"),
        (windows_player(&INSIDE.replace("kit.vfx", "")), "does not have kit.vfx"),
        (windows_player(&stranger), "not known here: left-pad2."),
        (fs::read(GW).unwrap(), "is not the player"),
    ] {
        let folder = with_player("Game", &player);
        let ran = pack(&folder, "gift");
        assert!(ran.status == 1 && ran.err.contains(cause), "{cause}: {ran:?}");
        assert!(!folder.path().join("gift").exists());
    }
}

/// Only elsewhere can a game have such files.
#[cfg(unix)]
#[test]
fn a_pack_has_no_name_that_windows_forbids() {
    let folder = with_player("Con", &windows_player(INSIDE));
    assert!(pack(&folder, "gift").out.contains("start play-con.exe"));

    let at = |path: &str| folder.path().join("my_game").join(path);
    for (name, said) in
        [("aux.2.png", "aux.2.png"), ("why?.png", "'?'"), ("art./a.png", "game/art.:")]
    {
        let mut manifest = read_json(at("game.json"));
        fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        fs::copy(at("icon.png"), at(name)).unwrap();
        manifest["icon"] = name.into();
        put(at("game.json"), &manifest.to_string());
        let ran = pack(&folder, "other");
        assert!(
            ran.status == 1 && ran.err.contains("Windows could not") && ran.err.contains(said),
            "{ran:?}"
        );
    }
}

#[test]
fn a_game_with_its_own_rust_gets_the_licences_of_its_own_crates() {
    let folder = with_player("Game", &windows_player(INSIDE));
    let package = |at: &str, name: &str, rest: &str| {
        let manifest = format!("[package]\nname = '{name}'\nversion = '1.2.3'\n{rest}");
        put(folder.path().join(at).join("Cargo.toml"), &manifest);
        put(folder.path().join(at).join("src/lib.rs"), "");
    };
    let needs = "[[bin]]\nname = 'mine-player'\npath = 'src/lib.rs'\n[workspace]\n\
        [dependencies]\ndice.path = '../dice'\n[dev-dependencies]\nprobe.path = '../probe'\n\
        [target.'cfg(windows)'.dependencies]\npane.path = '../pane'\n\
        [target.'cfg(unix)'.dependencies]\ngnu.path = '../gnu'";
    package("my_game", "mine", needs);
    package("dice", "dice", "license = 'MIT'\nauthors = ['The Dice Club']");
    ["probe", "pane", "gnu"].into_iter().for_each(|name| package(name, name, ""));
    put(folder.path().join("pane/COPYING.md"), "Keep it clean.");

    let ran = pack(&folder, "gift");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let crates = text(folder.path().join("gift/licences/crates.txt"));
    assert!(
        crates.contains("dice 1.2.3\n\nCopyright (c) The Dice Club\n\nPermission is"),
        "{crates}"
    );
    assert!(crates.contains("pane 1.2.3\n\nKeep it clean."), "{crates}");
    assert!(!crates.contains("probe") && !crates.contains("gnu"), "{crates}");
}

#[test]
fn the_licences_that_are_built_in_are_up_to_date_and_every_crate_has_a_text() {
    let (file, ran) =
        ("games/workshop/gamewright/licences/crates.json", gw(&in_workspace(""), "licences"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(
        ran.out == text(in_workspace(file)),
        "run `target/debug/gw-under-test licences > {file}`"
    );
    let licences = read_json(in_workspace(file));
    let [players, tools, texts] =
        ["players", "tools", "texts"].map(|name| licences[name].as_object().unwrap());
    for name in
        players.values().chain(tools.values()).flat_map(|crates| crates.as_object().unwrap().keys())
    {
        assert!(
            texts.values().flat_map(|it| it.as_array().unwrap()).any(|it| it == name),
            "{name}"
        );
    }
}
