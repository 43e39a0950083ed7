//! Lines that nothing leads to, and Dialogues that nothing opens.

use std::mem;

use gw_sim::{Compiler, Loc, Located, Mend, Name, NameMap, Problem, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::document::END;

/// How a `when` begins that keeps its condition, but is switched off.
const OFF: &str = "false and (";

/// What a line or a choice has that decides where the talk goes.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("additionalProperties" = true))]
struct Fork {
    id: Located<Name>,
    when: Option<Located<Value>>,
    #[serde(default)]
    once: bool,
    goto: Option<Name>,
    /// A candidate's `goto`.
    then: Option<Name>,
    jump: Option<Loc>,
    #[serde(default)]
    stop: bool,
    #[serde(default)]
    pick: Vec<Fork>,
    #[serde(default)]
    choices: Vec<Fork>,
}

impl Fork {
    fn is_off(&self) -> bool {
        match self.when.as_deref() {
            Some(Value::Text(text)) => text.as_str() == "false" || text.starts_with(OFF),
            when => when == Some(&Value::Boolean(false)),
        }
    }

    fn is_conditional(&self) -> bool {
        self.when.is_some() || self.once
    }

    /// The `goto` of each way on from this line. `None` is the line written next.
    fn ways_on(&self) -> impl Iterator<Item = Option<&Name>> {
        let passed_over = self.is_conditional().then_some(None);
        let may_offer_none = self.choices.iter().all(Self::is_conditional);
        let goes_on = may_offer_none && !self.stop && self.jump.is_none();
        let picked = self.pick.iter().map(|candidate| candidate.then.as_ref());
        let chosen = self.choices.iter().map(|choice| choice.goto.as_ref().or(self.goto.as_ref()));
        passed_over
            .into_iter()
            .chain(goes_on.then_some(self.goto.as_ref()))
            .chain(chosen)
            .chain(picked)
    }
}

/// Checks the lines of the Dialogue that is being compiled, unless a script has made them.
pub(super) fn check_lines(cx: &mut Compiler) -> Option<()> {
    let lines: Vec<Located<Fork>> =
        cx.read(cx.field(cx.root(), "lines").filter(|&at| !cx.is_imported(at))?, &[])?;
    let reached = reached(&lines)?;
    for (line, _) in lines.iter().zip(reached).filter(|(line, it)| !it && !line.is_off()) {
        let mend = Mend::tidy(format!("switch the line \"{}\" off", line.id.value));
        let mend = match (cx.field(line.at, "when"), line.when.as_deref()) {
            (Some(at), Some(Value::Text(text))) => {
                mend.rewrite(at, [(0..0, OFF), (text.len()..text.len(), ")")])
            }
            (Some(at), _) => mend.replace(at, false),
            (None, _) => mend.add_field(line.at, "when", false),
        };
        let message = format!("nothing leads to the line \"{}\"", line.id.value);
        let fix = "add a `goto` to it, or set it aside with \"when\": false";
        let problem = Problem::error("dialogue.unreached-line", message).fix(fix);
        cx.report(line.id.at, problem.mended_by(mend));
    }
    Some(())
}

/// Whether the talk can come to each line, unless a faulty id or `goto` hides that.
fn reached(lines: &[Located<Fork>]) -> Option<Vec<bool>> {
    let ids: NameMap<()> = lines.iter().map(|line| (line.id.value.clone(), ())).collect();
    let mut reached = vec![false; lines.len()];
    let mut unvisited = vec![0];
    while let Some(index) = unvisited.pop() {
        if reached.get_mut(index).is_none_or(|it| mem::replace(it, true)) {
            continue;
        }
        for goto in lines[index].ways_on() {
            match goto {
                None => unvisited.push(index + 1),
                Some(id) if id.as_str() == END => {}
                Some(id) => unvisited.push(ids.get_index_of(id)?),
            }
        }
    }
    (ids.len() == lines.len() && !ids.contains_key(&Name::new(END))).then_some(reached)
}

#[derive(Default)]
pub(super) struct Openings {
    pub without_on: NameMap<Loc>,
    pub started: NameMap<()>,
}

/// Says that it is no slip if nothing opens the Dialogue `id`.
pub(crate) fn needs_no_opening(cx: &mut Compiler, id: &Name) {
    cx.notes::<Openings>().started.insert(id.clone(), ());
}

pub(super) fn never_started(cx: &mut Compiler) {
    let Openings { without_on, started } = mem::take(cx.notes());
    for (id, at) in without_on.into_iter().filter(|(id, _)| !started.contains_key(id)) {
        let problem = Problem::warning("dialogue.never-started", format!("nothing opens {id}"));
        cx.report(at, problem.fix("give it an `on`, or open it with `start_dialogue`"));
    }
}
