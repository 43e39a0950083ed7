//! Games know kits, kits know the engine, and never the other way.

use std::path::Path;
use std::process::Command;

use crate::harness::*;

/// Each crate of the engine, after all that it may know.
const ENGINE: [&str; 7] = ["content", "sequence", "sim", "frame", "app", "render", "host"];

/// The only engine or kit crate that may use each device's library.
const DEVICES: [(&str, &str); 5] = [
    ("wgpu", "engine/render"),
    ("glyphon", "engine/render"),
    ("winit", "engine/host"),
    ("gilrs", "engine/host"),
    ("kira", "engine/host"),
];

/// The kits that draw a map format, which has a crate of its own since it loads without them.
const DRAWN_FORMATS: [(&str, &str); 2] =
    [("kits/world_tiles", "kits/maps/land"), ("kits/platformer", "kits/maps/side")];

fn may_know(user: &str, used: &str) -> bool {
    let rank =
        |folder: &str| ENGINE.iter().position(|name| folder.strip_prefix("engine/") == Some(name));
    let has_no_device = rank(used).is_some_and(|rank| rank <= 3);
    match user {
        "engine/sequence" => false,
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
    let metadata =
        Ran::from(cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]))
            .lines()
            .remove(0);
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
