//! Finding the states that play can reach, and in which no lesson says what a move does.

use std::collections::BTreeSet;

use gw_sim::{Digest, HashedMap};

use super::atlas::PointId;
use super::diagram::{Forest, Node};
use super::model::Model;
use super::offers::Way;
use super::relation::{Clause, Test};
use super::sets::States;
use super::space::Space;
use super::trial::Request;

/// How many states are found for one move at a time, and more as it has more lessons.
const MIN_SAMPLES: usize = 32;

/// A way, with each point that the player stands at for it and the states that are reached there.
pub(super) type Stands = (Way, Vec<(PointId, Node)>);

/// Those of each offer.
pub(super) fn ways_by_offer(model: &Model, space: &Space, reached: &States) -> Vec<Vec<Stands>> {
    let mut ways = vec![Vec::new(); model.offers.all.len()];
    let mut zones = space.zones.iter().copied().zip(reached.roots.iter().copied());
    for scene in &model.offers.ways {
        let own = Vec::from_iter(zones.by_ref().take(scene.by_zone.len()));
        for (way, &(_, root)) in scene
            .by_zone
            .iter()
            .zip(&own)
            .flat_map(|(ways, zone)| ways.iter().map(move |way| (way, zone)))
        {
            if let Some((offer, stand)) = way.offer.zip(way.stand).filter(|_| root != Node::EMPTY) {
                ways[offer].push((way.clone(), vec![(stand, root)]));
            }
        }
        let own = Vec::from_iter(own.into_iter().filter(|(_, root)| *root != Node::EMPTY));
        for way in &scene.anywhere {
            way.offer.into_iter().for_each(|offer| ways[offer].push((way.clone(), own.clone())));
        }
    }
    ways
}

/// Some trials of `offer` that would each teach something.
pub(super) fn missing(
    offer: usize,
    ways: &[Stands],
    (model, space): (&Model, &Space),
    forest: &Forest,
) -> Vec<Request> {
    let lessons = model.lessons(offer);
    let guards =
        Vec::from_iter(lessons.iter().map(|lesson| space.clauses(&[], &lesson.guard.facts, model)));
    let mut search = Search {
        forest: Forest::default(),
        space,
        guards: &guards,
        is_tested: vec![false; space.levels.len()],
        wanted: Vec::new(),
        visited: HashedMap::default(),
        path: Vec::new(),
        found: Vec::new(),
        most: MIN_SAMPLES + lessons.len() / 4,
    };
    guards
        .iter()
        .flatten()
        .flatten()
        .for_each(|clause| search.is_tested[usize::from(clause.level)] = true);
    // Only the levels that a guard or a way asks about are searched. The rest are then filled in.
    let (mut is_kept, mut projected) = (search.is_tested.clone(), HashedMap::default());
    let needs = ways.iter().flat_map(|(way, _)| &way.needs);
    needs
        .filter_map(|it| space.levels.get_index_of(&it.key))
        .for_each(|level| is_kept[level] = true);
    let free = (0..).zip(&is_kept).filter(|(_, is_kept)| !**is_kept);
    let free = Vec::from_iter(free.map(|(level, _)| Clause {
        level,
        test: Test::IsNot(Vec::new()),
        to: Some(0),
    }));
    let (mut requests, mut kinds) = (Vec::new(), BTreeSet::new());
    for (way, stands) in ways {
        let Some(wanted) = space.clauses(&way.needs, &[], model) else { continue };
        if wanted != search.wanted {
            (search.wanted, search.visited) = (wanted, HashedMap::default());
        }
        let mut complete = Vec::new();
        for &(stand, root) in stands {
            let alive = (0..lessons.len()).filter(|&index| {
                guards[index].is_some() && lessons[index].holds_at(stand, &model.atlas)
            });
            let alive = Vec::from_iter(alive);
            if alive == complete && !alive.is_empty() || search.is_complete(&alive, 0) {
                complete = alive;
                continue;
            }
            let outline = search.forest.project(forest, root, &is_kept, &mut projected);
            search.descend(outline, &alive, Digest::of(&alive).into());
            for values in search.found.drain(..) {
                let tested = Vec::from_iter(
                    values
                        .iter()
                        .zip(&search.is_tested)
                        .filter(|(_, is)| **is)
                        .map(|(value, _)| *value),
                );
                if kinds.insert((tested, stand.scene, Digest::of(&alive)))
                    && let Some(values) = forest.source(root, &values, &free)
                {
                    requests.push(Request {
                        offer,
                        facts: space.facts(&values, model),
                        stand,
                        to: way.to,
                    });
                }
            }
            if requests.len() >= search.most {
                return requests;
            }
        }
    }
    requests
}

struct Search<'a> {
    forest: Forest,
    space: &'a Space,
    /// Each lesson's, unless no state can meet it.
    guards: &'a [Option<Vec<Clause>>],
    /// Whether any guard has a clause for each level.
    is_tested: Vec<bool>,
    wanted: Vec<Clause>,
    visited: HashedMap<u64, ()>,
    path: Vec<u16>,
    found: Vec<Vec<u16>>,
    /// How many are enough.
    most: usize,
}

impl Search<'_> {
    /// The first clause of the guard number `index` from `level` on.
    fn next_clause(&self, index: usize, level: u16) -> Option<&Clause> {
        self.guards[index].iter().flatten().find(|clause| clause.level >= level)
    }

    fn narrowed(&self, alive: &[usize], level: u16, value: u16) -> Vec<usize> {
        let admits = |index: &usize| {
            self.next_clause(*index, level)
                .is_none_or(|it| it.level > level || it.test == Test::Is(value))
        };
        alive.iter().copied().filter(admits).collect()
    }

    /// Whether the guards `alive` cover all values from `level` on, reached or not. Most moves' do.
    fn is_complete(&self, alive: &[usize], level: u16) -> bool {
        const MAX_GUARDS: usize = 64;
        let Some(levels) = alive
            .iter()
            .map(|&index| Some(self.next_clause(index, level)?.level))
            .collect::<Option<Vec<_>>>()
        else {
            return true;
        };
        levels.into_iter().min().filter(|_| alive.len() <= MAX_GUARDS).is_some_and(|level| {
            let is_wanted = |value: &u16| {
                self.wanted.iter().all(|it| it.level != level || it.test.admits(*value))
            };
            let mut values =
                (0..self.space.levels[usize::from(level)].len() as u16).filter(is_wanted);
            values.all(|value| self.is_complete(&self.narrowed(alive, level, value), level + 1))
        })
    }

    /// Finds states of `node` that are wanted, and meet none of the guards `alive`, whose digest is `mark`.
    fn descend(&mut self, node: Node, alive: &[usize], mark: u64) {
        let level = self.path.len() as u16;
        if node == Node::END {
            return self.found.extend(alive.is_empty().then(|| self.path.clone()));
        }

        if self.found.len() >= self.most || self.visited.insert(node.key() ^ mark, ()).is_some() {
            return;
        }
        for index in 0..self.forest.edges(node).len() {
            let (value, child) = self.forest.edges(node)[index];
            if self.wanted.iter().any(|it| it.level == level && !it.test.admits(value)) {
                continue;
            }
            self.path.push(value);
            if !self.is_tested[usize::from(level)] || alive.is_empty() {
                let count = self.found.len();
                self.descend(child, alive, mark);
                // With no guard left, one state is as good as another.
                if alive.is_empty() && self.found.len() > count {
                    self.path.pop();
                    return;
                }
            } else {
                let rest = self.narrowed(alive, level, value);
                if rest.iter().all(|&index| self.next_clause(index, level + 1).is_some()) {
                    // Each way out of the guards is worth a state of its own.
                    let mark = if rest.is_empty() {
                        Digest::of((alive, level, value))
                    } else {
                        Digest::of(&rest)
                    };
                    self.descend(child, &rest, mark.into());
                }
            }
            self.path.pop();
        }
    }
}
