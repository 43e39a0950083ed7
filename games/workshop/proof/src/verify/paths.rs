//! Checks that a path of `mayDiffer` leads to something that the game has.

use gw_core::Timeline;
use gw_sim::{Archetype, Compiler, IdKind, Located, Mend, Name, Problem};

/// What a path may begin with, besides the name of a row.
const ROOTS: [&str; 7] = ["scene", "var", "entities", "scenes", "once", "runs", "started"];
const ENTITY_FIELDS: [&str; 4] = ["arch", "facing", "pos", "props"];

pub(super) fn check(path: &Located<Name>, cx: &mut Compiler) {
    let mut walk = Walk { path, next: 0, cx };
    if let Err(Some(problem)) = walk.whole() {
        // It allowed nothing, so nothing changes without it.
        let mend = Mend::tidy(format!("remove the path \"{}\"", path.value)).remove_item(path.at);
        let part = walk.next..path.len();
        let problem = problem.fix("write it as `gw verify` prints it").mended_by(mend);
        cx.report_within(path, part, problem);
    }
}

/// Why a walk stops: a problem, or else the end of the path.
type Stop = Option<Problem>;

struct Walk<'a> {
    path: &'a Located<Name>,
    /// The byte that it has come to.
    next: usize,
    cx: &'a mut Compiler,
}

impl Walk<'_> {
    fn whole(&mut self) -> Result<(), Stop> {
        let roots = [ROOTS.map(String::from).to_vec(), self.ids(IdKind::ROW)].concat();
        match self.one_of("part of the state", &roots)?.as_str() {
            "entities" => self.entity(),
            "scenes" => {
                self.one_of("Scene", &self.ids(IdKind::SCENE))?;
                self.entity()
            }
            "once" | "runs" | "started" => {
                self.one_of("Timeline", &self.ids(IdKind::of::<Timeline>()))?;
                self.entity_id()
            }
            // What is in a row is its kit's affair.
            _ => Ok(()),
        }
    }

    fn entity(&mut self) -> Result<(), Stop> {
        self.entity_id()?;
        if self.one_of("field of an entity", &ENTITY_FIELDS.map(String::from))? == "props" {
            let archetypes = self.cx.game().all::<Archetype>();
            let props = archetypes.flat_map(|(_, arch)| arch.props.iter());
            let props: Vec<_> = props.map(|(name, _)| name.to_string()).collect();
            self.one_of("prop", &props)?;
        }
        Ok(())
    }

    /// An id that is given, or one such as `wolf#3` that is made in play. `wolf` stands for all of those.
    fn entity_id(&mut self) -> Result<(), Stop> {
        let (start, rest) = (self.next, &self.path[self.next..]);
        let made = rest.split('.').next().filter(|id| id.contains('#')).map(String::from);
        let archetypes = self.ids(IdKind::of::<Archetype>());
        let stems = archetypes.iter().map(|id| id.trim_start_matches("arch.").to_owned());
        let ids: Vec<_> = self.ids(IdKind::ENTITY).into_iter().chain(stems).chain(made).collect();
        let id = self.one_of("entity", &ids)?;
        self.cx.spell_name(self.path, start..start + id.len());
        Ok(())
    }

    /// Goes past the longest of `names` that comes next, and gives it.
    fn one_of(&mut self, noun: &str, names: &[String]) -> Result<String, Stop> {
        let rest = &self.path[self.next..];
        let begins = |whole: &str, part: &str| {
            let after = whole.strip_prefix(part);
            after.is_some_and(|after| after.is_empty() || after.starts_with(['.', '@', '#']))
        };
        if let Some(name) = names.iter().filter(|it| begins(rest, it)).max_by_key(|it| it.len()) {
            self.next = self.path.len().min(self.next + name.len() + ".".len());
            return Ok(name.clone());
        }
        // `runs.tl` has every Timeline under it.
        let is_whole = rest.is_empty() && !self.path.ends_with(['.', '@', '#']);
        if is_whole || names.iter().any(|name| begins(name, rest)) {
            return Err(None);
        }
        let parts = names.first().map_or(1, |name| name.split('.').count());
        let written = rest.split(['.', '@']).take(parts).collect::<Vec<_>>().join(".");
        let problem = Problem::error("verify.path", format!("there is no {noun} \"{written}\""));
        Err(Some(self.cx.suggest(problem, &written, names)))
    }

    fn ids(&self, kind: IdKind) -> Vec<String> {
        self.cx.ids(kind).into_iter().map(String::from).collect()
    }
}
