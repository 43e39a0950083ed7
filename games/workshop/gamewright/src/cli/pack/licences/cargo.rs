//! Asks Cargo which crates are in a program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::{Failure, Player, Result};

/// What `cargo metadata` says.
#[derive(Deserialize)]
pub(super) struct Project {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    resolve: Option<Graph>,
}

#[derive(Deserialize)]
pub(super) struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<String>,
    pub repository: Option<String>,
    pub manifest_path: PathBuf,
    targets: Vec<Target>,
    features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Graph {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    /// There is none unless it is only for tests or for a build script.
    kind: Option<String>,
}

impl Package {
    fn targets_of(&self, kind: &str) -> impl Iterator<Item = &str> {
        let targets = self.targets.iter().filter(move |it| it.kind.iter().any(|it| it == kind));
        targets.map(|target| target.name.as_str())
    }

    /// Whether it depends on `other` only for the `gw` command.
    fn has_tool(&self, other: &Self) -> bool {
        let tools = self.features.get("tools").filter(|_| self.name == "gamewright");
        tools.is_some_and(|tools| tools.contains(&format!("dep:{}", other.name)))
    }
}

impl Project {
    /// The project of `manifest`, as it is built for any of `targets`.
    pub fn read(manifest: &Path, targets: &[&str]) -> Result<Self> {
        Self::ask(manifest, targets.iter().flat_map(|target| ["--filter-platform", target]))
    }

    fn ask<'a>(manifest: &Path, flags: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| {
            Failure::about(
                manifest,
                format_args!("Cargo cannot list its crates, for their licences: {cause}"),
            )
        };
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["metadata", "--format-version=1", "--manifest-path"]).arg(manifest);
        let said = cargo.args(flags).output().map_err(|error| failed(&error))?;
        if !said.status.success() {
            return Err(failed(&String::from_utf8_lossy(&said.stderr).trim_end()));
        }
        serde_json::from_slice(&said.stdout).map_err(|error| failed(&error))
    }

    pub fn package_at(&self, manifest: &Path) -> Result<&Package> {
        let real = manifest.canonicalize().ok();
        let found = self.packages.iter().find(|it| it.manifest_path.canonicalize().ok() == real);
        found.ok_or_else(|| Failure::about(manifest, "it is no package"))
    }

    /// The crates that a program of `root` links, less Gamewright's and the project's own.
    pub fn linked_by<'a>(&'a self, root: &'a Package, with_tools: bool) -> Vec<&'a Package> {
        let (mut linked, mut seen, mut open) = (Vec::new(), BTreeSet::new(), vec![root]);
        while let Some(user) = open.pop() {
            let nodes = self.resolve.iter().flat_map(|graph| &graph.nodes);
            let edges = nodes.filter(|node| node.id == user.id).flat_map(|node| &node.deps);
            for edge in edges.filter(|edge| edge.dep_kinds.iter().any(|it| it.kind.is_none())) {
                let used = self.packages.iter().find(|package| package.id == edge.pkg);
                open.extend(used.filter(|used| {
                    let is_macro = used.targets_of("proc-macro").next().is_some();
                    !is_macro && (with_tools || !user.has_tool(used)) && seen.insert(&used.id)
                }));
            }
            let is_gamewrights = user.name == "gamewright"
                || user.name.starts_with("gw-") && user.version == env!("CARGO_PKG_VERSION");
            if !is_gamewrights && !self.workspace_members.contains(&user.id) {
                linked.push(user);
            }
        }
        linked
    }
}

/// The manifest of the package that builds `player`, unless that is Gamewright's.
///
/// It is looked for in and above the game's `folder`, and then above the player.
pub(super) fn manifest_of(player: &Player, folder: &Path) -> Result<Option<PathBuf>> {
    let name = player.path.file_stem().unwrap_or_default().to_string_lossy();
    if name == "gw-player" {
        return Ok(None);
    }
    for start in [folder, &player.path].into_iter().flat_map(std::path::absolute) {
        let mut manifests = start.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else { continue };
        let project = match Project::ask(&manifest, ["--no-deps"]) {
            Ok(project) => project,
            // Only beside a game's source is it surely the player's.
            Err(failure) if start.join("src/player.rs").is_file() => return Err(failure),
            Err(_) => continue,
        };
        let builds = |package: &&Package| {
            // A player from another machine may have been renamed on the way.
            let is_games = package.manifest_path.parent() == Some(&start);
            package.targets_of("bin").any(|bin| bin == name || is_games && bin.ends_with("-player"))
        };
        if let Some(package) = project.packages.iter().find(builds) {
            return Ok(Some(package.manifest_path.clone()));
        }
    }
    Ok(None)
}
