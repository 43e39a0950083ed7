//! Checks that a path of `mayDiffer` leads to something that the game has.

use std::collections::BTreeSet;

use gw_core::Timeline;
use gw_sim::{Archetype, Compiler, IdKind, Located, Mend, Name, Problem};

/// What a path may begin with, besides the name of a row.
const ROOTS: [&str; 7] = ["scene", "var", "entities", "scenes", "once", "runs", "started"];
const ENTITY_FIELDS: [&str; 4] = ["arch", "facing", "pos", "props"];
/// What stands between the parts of a path. An id may have these in it too.
const JOINTS: [char; 3] = ['.', '@', '#'];

type Names = BTreeSet<String>;

/// What each part of a path may be.
pub(super) struct Known {
    roots: Names,
    scenes: Names,
    timelines: Names,
    entities: Names,
    fields: Names,
    props: Names,
}

impl Known {
    pub fn in_game(cx: &Compiler) -> Self {
        fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> Names {
            names.into_iter().map(String::from).collect()
        }
        // `wolf` stands for `wolf#3` and all others that are made in play.
        let archetypes = cx.ids(IdKind::of::<Archetype>());
        let stems = archetypes.iter().map(|id| id.trim_start_matches("arch."));
        let props = cx.game().all::<Archetype>().flat_map(|(_, arch)| arch.props.iter());
        Self {
            roots: set(cx.ids(IdKind::ROW).into_iter().chain(ROOTS)),
            scenes: set(cx.ids(IdKind::SCENE)),
            timelines: set(cx.ids(IdKind::of::<Timeline>())),
            entities: set(cx.ids(IdKind::ENTITY).into_iter().chain(stems)),
            fields: set(ENTITY_FIELDS),
            props: set(props.map(|(name, _)| name.as_str())),
        }
    }

    pub fn check(&self, path: &Located<Name>, cx: &mut Compiler) {
        let mut walk = Walk { known: self, path, next: 0, cx };
        if let Err(Some(problem)) = walk.whole() {
            // It allowed nothing, so nothing changes without it.
            let mend = Mend::tidy(format!("remove the path \"{}\"", path.value));
            let problem = problem.fix("write it as `gw verify` prints it");
            let part = walk.next..path.len();
            cx.report_within(path, part, problem.mended_by(mend.remove_item(path.at)));
        }
    }
}

/// Why a walk stops: a problem, or else the end of the path.
type Stop = Option<Problem>;

struct Walk<'a> {
    known: &'a Known,
    path: &'a Located<Name>,
    /// The byte that it has come to.
    next: usize,
    cx: &'a mut Compiler,
}

impl<'a> Walk<'a> {
    fn whole(&mut self) -> Result<(), Stop> {
        match self.one_of("part of the state", &self.known.roots)? {
            "entities" => self.entity(),
            "scenes" => self.one_of("Scene", &self.known.scenes).and_then(|_| self.entity()),
            "once" | "runs" | "started" => {
                self.one_of("Timeline", &self.known.timelines).and_then(|_| self.entity_id())
            }
            // What is in a row is its kit's affair.
            _ => Ok(()),
        }
    }

    fn entity(&mut self) -> Result<(), Stop> {
        self.entity_id()?;
        if self.one_of("field of an entity", &self.known.fields)? == "props" {
            self.one_of("prop", &self.known.props)?;
        }
        Ok(())
    }

    fn entity_id(&mut self) -> Result<(), Stop> {
        let (start, rest) = (self.next, &self.path[self.next..]);
        match rest.split('.').next().filter(|id| id.contains('#')) {
            Some(made_in_play) => self.pass(made_in_play),
            None => {
                let id = self.one_of("entity", &self.known.entities)?;
                self.cx.spell_name(self.path, start..start + id.len());
            }
        }
        Ok(())
    }

    /// Goes past the longest of `names` that comes next, and gives it.
    fn one_of(&mut self, noun: &str, names: &Names) -> Result<&'a str, Stop> {
        let rest: &'a str = &self.path.as_str()[self.next..];
        let ends = rest.match_indices(JOINTS).map(|(joint, _)| joint).chain([rest.len()]);
        if let Some(name) = ends.rev().map(|end| &rest[..end]).find(|&name| names.contains(name)) {
            self.pass(name);
            return Ok(name);
        }
        // `runs.tl` has every Timeline under it.
        let stem = format!("{rest}.");
        let is_stem =
            names.range(stem.clone()..).next().is_some_and(|name| name.starts_with(&stem));
        if is_stem || (rest.is_empty() && !self.path.ends_with(JOINTS)) {
            return Err(None);
        }
        let parts = names.first().map_or(1, |name| name.split('.').count());
        let written = rest.split(['.', '@']).take(parts).collect::<Vec<_>>().join(".");
        let problem = Problem::error("verify.path", format!("there is no {noun} \"{written}\""));
        Err(Some(self.cx.suggest(problem, &written, names)))
    }

    fn pass(&mut self, name: &str) {
        self.next = self.path.len().min(self.next + name.len() + ".".len());
    }
}
