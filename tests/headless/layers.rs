//! Games know kits, kits know the engine, and never the other way.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use gw_harness::*;

/// Each crate of the engine, after all that it may know.
const ENGINE: [&str; 8] = ["content", "sequence", "yarn", "sim", "frame", "app", "render", "host"];

/// The only engine or kit crate that may use each device's library.
const DEVICES: [(&str, &str); 5] = [
    ("wgpu", "engine/render"),
    ("glyphon", "engine/render"),
    ("winit", "engine/host"),
    ("gilrs-core", "engine/host"),
    ("kira", "engine/host"),
];

/// The kits that draw a map format, which has a crate of its own since it loads without them.
const DRAWN_FORMATS: [(&str, &str); 2] =
    [("kits/world_tiles", "kits/maps/land"), ("kits/platformer", "kits/maps/side")];

fn may_know(user: &str, used: &str) -> bool {
    let rank =
        |folder: &str| ENGINE.iter().position(|name| folder.strip_prefix("engine/") == Some(name));
    let has_no_device = rank(used).is_some_and(|rank| rank <= 4);
    match user {
        "engine/sequence" | "engine/yarn" => false,
        "engine/render" => has_no_device,
        "games/workshop/proof" => has_no_device || used == "engine/app" || used == "kits/core",
        _ if user.starts_with("engine/") => rank(used).is_some() && rank(used) < rank(user),
        _ if user.starts_with("kits/") => {
            has_no_device || used == "kits/core" || DRAWN_FORMATS.contains(&(user, used))
        }
        _ if user.starts_with("games/workshop/") => {
            !used.starts_with("assets") && used != "games/thornwick"
        }
        _ => true,
    }
}

#[test]
fn no_dependency_points_the_wrong_way() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]);
    let metadata: Json = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let folder = |path: &Path| {
        path.strip_prefix(metadata["workspace_root"].as_str().unwrap())
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    let mut edges = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let user = folder(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap());
        for dependency in
            package["dependencies"].as_array().unwrap().iter().filter(|each| each["kind"] != "dev")
        {
            if let Some(path) = dependency["path"].as_str() {
                assert!(may_know(&user, &folder(Path::new(path))), "{user} may not know {path}");
                edges += 1;
            }
            if let Some((library, owner)) =
                DEVICES.iter().find(|(library, _)| dependency["name"] == *library)
            {
                let is_directors = (&*user, *library) == ("games/workshop/director", "winit");
                assert!(user == *owner || is_directors, "only {owner} may use {library}");
            }
        }
    }
    assert!(
        edges > 20 && !may_know("engine/sim", "kits/core") && !may_know("kits/vfx", "kits/actors")
    );
}

/// What `games/play` builds. Without `--package`, Cargo would give it the features that `gw` asks for.
#[test]
fn thornwick_is_built_with_no_tool_and_one_font_reader() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args("tree --package thornwick --edges normal,build --prefix none --offline".split(' '));
    let tree = String::from_utf8(cargo.output().unwrap().stdout).unwrap();
    let versions = |name| {
        let lines = tree.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(" v"));
        BTreeSet::from_iter(lines.filter_map(|rest| rest.split(' ').next())).len()
    };
    assert_eq!(["gw-proof", "gw-director", "egui", "gif"].map(versions), [0; 4]);
    assert_eq!(versions("skrifa"), 1, "see \"Build times\" in docs/contributing.md");

    let script = std::fs::read_to_string(in_workspace("games/play")).unwrap();
    let builds = Vec::from_iter(script.lines().filter(|line| line.contains("cargo run")));
    assert!(!builds.is_empty() && builds.iter().all(|line| line.contains("--package thornwick")));
}

/// Each Rust file under `folder`, with its text.
fn sources(folder: &str) -> Vec<(String, String)> {
    let folder = in_workspace(folder);
    let names = gw_sim::Files::folder(&folder).list().into_iter().filter(|it| it.ends_with(".rs"));
    let all: Vec<_> = names
        .map(|name| (name.clone(), std::fs::read_to_string(folder.join(name)).unwrap()))
        .collect();
    assert!(all.len() > 10);
    all
}

#[test]
fn each_room_of_core_knows_only_those_before_it() {
    const ROOMS: [&str; 3] = ["world", "story", "views"];
    for (file, text) in sources("kits/core/src") {
        let Some(room) = ROOMS.iter().position(|room| file.starts_with(room)) else { continue };
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            // Anything else after `crate::` would be a name from lib.rs, which hides who needs whom.
            let is_allowed = |path: &str| ROOMS[..=room].iter().any(|room| path.starts_with(room));
            assert!(line.split("crate::").skip(1).all(is_allowed), "{file}: {line}");
        }
        assert!(room == 2 || !text.contains("Sight"), "{file} has a view");
    }
}

/// Most libraries say `test = false`, since each test binary would be one more to build.
#[test]
fn no_test_is_written_where_it_would_not_run() {
    for folder in ["engine", "kits", "games/workshop"] {
        for (file, _) in sources(folder).iter().filter(|(_, text)| text.contains("#[test]")) {
            let Some((package, _)) = file.split_once("/src/") else { continue };
            let manifest = in_workspace(folder).join(package).join("Cargo.toml");
            let manifest = std::fs::read_to_string(manifest).unwrap();
            assert!(!manifest.contains("\ntest = false"), "{file}: put it in tests/headless");
        }
    }
}
