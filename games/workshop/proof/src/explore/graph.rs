//! The story as a picture: its milestones, each below those that it cannot come without.

use std::collections::{BTreeMap, BTreeSet};

use gw_core::{Item, Scene, Timeline};
use maud::html;

use super::endings::Ending;
use super::ledger::Key;
use super::marks;
use super::model::Model;

use super::reach::Reach;
use super::sets::rules::Test;
use crate::verify::in_parallel;

/// Endings and dead ends come first, and then items, cutscenes and scenes, as long as there is room.
const MAX_MILESTONES: usize = 160;
const MAX_LETTERS: usize = 30;
const MAX_COLUMNS: usize = 6;
const BOX: [usize; 2] = [230, 40];
const LINE_HEIGHT: usize = 16;
const LEGEND: &str =
    "An arrow leads from what must come first. Blue: cutscene. Yellow: item. Grey: scene.";
/// The legend needs this much room.
const MIN_COLUMNS: usize = 3;
const CELL: [usize; 2] = [250, 84];

struct Milestone {
    label: String,
    /// Its fill and its outline.
    colors: [&'static str; 2],
    /// Which rules reach it. None does, if a new game begins with it.
    rules: Vec<bool>,
    is_dead_end: bool,
}

pub(super) fn draw(
    reach: &Reach<'_>,
    model: &Model,
    shown: &BTreeSet<Key>,
    fatal: &[usize],
) -> String {
    let milestones = milestones(reach, model, shown, fatal);
    let without = in_parallel(&milestones, None, |it| ever_fired(reach, &it.rules));
    let can_come = |goal: &Milestone, fired: &[bool]| {
        goal.rules.iter().zip(fired).any(|(is_its, has_fired)| *is_its && *has_fired)
    };
    let is_needed = |later: usize, first: usize| {
        let goal = &milestones[later];
        !milestones[first].is_dead_end
            && goal.rules.contains(&true)
            && (!milestones[first].rules.contains(&true) || !can_come(goal, &without[first]))
    };
    // Of two that come in one move, the later listed is drawn first: a cutscene before its item or its ending.
    let needs = |later: usize, first: usize| {
        later != first && is_needed(later, first) && (!is_needed(first, later) || first > later)
    };
    let all = || 0..milestones.len();
    let before = Vec::from_iter(
        all().map(|later| Vec::from_iter(all().filter(|&first| needs(later, first)))),
    );

    let mut order = Vec::from_iter(all());
    order.sort_by_key(|&index| before[index].len());
    let (mut rows, mut cells) = (vec![vec![None]], vec![[0; 2]; milestones.len()]);
    for index in order {
        let first = before[index].iter().map(|&first| cells[first][1]).max().unwrap_or(0) + 1;
        let row = (first..)
            .find(|&row| rows.get(row).is_none_or(|row| row.len() < MAX_COLUMNS))
            .unwrap_or(first);
        rows.resize(rows.len().max(row + 1), Vec::new());
        cells[index] = [rows[row].len(), row];
        rows[row].push(Some(index));
    }
    let columns = rows.iter().map(Vec::len).fold(MIN_COLUMNS, usize::max);
    // Each box goes near to those that it comes after, so that few arrows cross.
    for row in 1..rows.len() {
        let across = |&index: &usize| {
            (2 * cells[index][0] + columns - rows[cells[index][1]].len()) * CELL[0]
        };
        let mean = |node: &Option<usize>| {
            let firsts = node.iter().flat_map(|&index| &before[index]);
            let above = firsts.filter(|&&first| cells[first][1] + 1 == row).map(across);
            above.clone().sum::<usize>() / above.count().max(1)
        };
        let mut sorted = rows[row].clone();
        sorted.sort_by_cached_key(mean);
        sorted.iter().flatten().enumerate().for_each(|(column, &index)| cells[index][0] = column);
        rows[row] = sorted;
    }
    let middle = |node: Option<usize>| {
        let [column, row] = node.map_or([0; 2], |index| cells[index]);
        [(2 * column + 1 + columns - rows[row].len()) * CELL[0] / 2, (2 * row + 1) * CELL[1] / 2]
    };
    let arrows = all().flat_map(|later| {
        let is_direct =
            |first: &&usize| !before[later].iter().any(|&between| before[between].contains(first));
        let firsts =
            Vec::from_iter(before[later].iter().filter(is_direct).map(|&first| Some(first)));
        if firsts.is_empty() { vec![None] } else { firsts }
            .into_iter()
            .map(move |first| (first, later))
    });
    let arrows = arrows.map(|(first, later)| {
        let ([x1, y1], [x2, y2], bend) = (middle(first), middle(Some(later)), CELL[1] / 2);
        let (y1, y2) = (y1 + BOX[1] / 2, y2 - BOX[1] / 2);
        (
            format!("M{x1} {y1}C{x1} {} {x2} {} {x2} {y2}", y1 + bend, y2.saturating_sub(bend)),
            milestones[later].is_dead_end,
        )
    });
    let arrows = Vec::from_iter(arrows);
    let start = Milestone {
        label: "New game".into(),
        colors: ["#FFFFFF", "#555555"],
        rules: Vec::new(),
        is_dead_end: false,
    };
    let (width, height) = (columns * CELL[0], rows.len() * CELL[1] + 2 * LINE_HEIGHT);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="gw-explore" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="13" text-anchor="middle" {
            title { "The story of " (model.game.title()) }
            rect width="100%" height="100%" fill="#FBFAF7" {}
            marker id="head" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto" {
                path d="M0 0L6 3L0 6z" fill="#777777" {}
            }
            text x=(width / 2) y=(height - LINE_HEIGHT) fill="#555555" { (LEGEND) }
            @for (path, is_fatal) in &arrows {
                path d=(path) fill="none" stroke=(if *is_fatal { "#B3261E" } else { "#9A9A9A" }) stroke-width="1.5" marker-end="url(#head)" {}
            }
            @for node in rows.iter().flatten() {
                @let ([x, y], it) = (middle(*node), node.map_or(&start, |index| &milestones[index]));
                g class=[it.is_dead_end.then_some("dead-end")] {
                    title { (gw_sim::printable(&it.label)) }
                    rect x=(x - BOX[0] / 2) y=(y - BOX[1] / 2) width=(BOX[0]) height=(BOX[1]) rx="8" fill=(it.colors[0]) stroke=(it.colors[1]) stroke-width="1.5" {}
                    @let lines = lines(&it.label);
                    @for (row, line) in lines.iter().enumerate() {
                        text x=(x) y=(y + 4 + row * LINE_HEIGHT - (lines.len() - 1) * LINE_HEIGHT / 2) fill=(if it.is_dead_end { "#FFFFFF" } else { "#222222" }) { (gw_sim::printable(line)) }
                    }
                }
            }
        }
    }
    .into_string()
}

/// `label`, broken after its colon if it is too long for one line.
fn lines(label: &str) -> Vec<String> {
    match label.split_once(": ").filter(|_| label.chars().count() > MAX_LETTERS) {
        Some((head, rest)) => vec![clipped(head), clipped(rest)],
        None => vec![clipped(label)],
    }
}

fn clipped(label: &str) -> String {
    let is_long = label.chars().count() > MAX_LETTERS;
    label.chars().take(MAX_LETTERS - usize::from(is_long)).chain(is_long.then_some('…')).collect()
}

fn milestones(
    reach: &Reach<'_>,
    model: &Model,
    shown: &BTreeSet<Key>,
    fatal: &[usize],
) -> Vec<Milestone> {
    let (game, rules) = (&model.game, &reach.space.rules);
    let dead_ends = (1..).zip(fatal).map(|(number, &rule)| Milestone {
        label: format!("Dead end {number}: {}", rules[rule].words(model)),
        colors: ["#B3261E", "#7A1A14"],
        rules: (0..rules.len()).map(|index| index == rule).collect(),
        is_dead_end: true,
    });
    let endings = Ending::all(game)
        .iter()
        .map(|it| (marks::ENDING, it.name.clone(), "Ending: ", ["#CDEBC5", "#3C7D2F"]));
    let cutscenes = game.all::<Timeline>().filter(|(_, it)| it.is_cutscene());
    let cutscenes =
        cutscenes.map(|(id, _)| (marks::TIMELINE, id.name().clone(), "", ["#DCE6F7", "#44639C"]));
    let items = game
        .all::<Item>()
        .map(|(id, _)| (marks::ITEM, id.name().clone(), "", ["#FBEBC4", "#A67C1B"]));
    let scenes =
        game.all::<Scene>().filter(|(id, _)| model.atlas.0.get_index_of(id.name()) != Some(0));
    let scenes =
        scenes.map(|(id, _)| (marks::SCENE, id.name().clone(), "", ["#ECECEC", "#777777"]));
    let marked = endings
        .chain(items)
        .chain(cutscenes)
        .chain(scenes)
        .filter(|(kind, id, ..)| shown.contains(&kind.of(id).key()));
    let marked = marked.map(|(kind, id, prefix, colors)| {
        let mark = kind.of(&id).key();
        let is_opening = model.openings.iter().any(|opening| opening.marks.contains(&mark));
        let rules = reach.rules(|rule| !is_opening && rule.has_mark(model, mark));
        Milestone { label: format!("{prefix}{id}"), colors, rules, is_dead_end: false }
    });
    dead_ends.chain(marked).take(MAX_MILESTONES).collect()
}

/// The rules that could be taken without those that are `barred`, if no value were ever lost once had.
/// So one that is not among them cannot be taken in the real game either.
fn ever_fired(reach: &Reach<'_>, barred: &[bool]) -> Vec<bool> {
    let (rules, is_allowed) = (&reach.space.rules, reach.rules(|_| true));
    let mut has = vec![BTreeSet::new(); reach.space.starts.first().map_or(0, Vec::len)];
    for start in &reach.space.starts {
        has.iter_mut().zip(start).for_each(|(has, &value)| _ = has.insert(value));
    }
    // Each rule waits for the first thing that it lacks: a value, or with `None` any new one.
    let mut waiting = BTreeMap::<_, Vec<usize>>::new();
    let mut open =
        Vec::from_iter((0..rules.len()).filter(|&rule| is_allowed[rule] && !barred[rule]));
    let mut has_fired = vec![false; rules.len()];
    while let Some(rule) = open.pop() {
        let clauses = &rules[rule].clauses;
        let lack = clauses.iter().find_map(|it| match &it.test {
            Test::Is(value) => {
                (!has[it.variable].contains(value)).then_some((it.variable, Some(*value)))
            }
            test => {
                has[it.variable].iter().all(|had| !test.admits(*had)).then_some((it.variable, None))
            }
        });
        if let Some(lack) = lack {
            waiting.entry(lack).or_default().push(rule);
            continue;
        }
        has_fired[rule] = true;
        for (variable, to) in clauses.iter().filter_map(|it| Some((it.variable, it.to?))) {
            if has[variable].insert(to) {
                open.extend(
                    [Some(to), None]
                        .into_iter()
                        .filter_map(|it| waiting.remove(&(variable, it)))
                        .flatten(),
                );
            }
        }
    }
    has_fired
}
