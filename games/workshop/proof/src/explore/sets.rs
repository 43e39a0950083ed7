//! Sets of states in every zone, and all that they lead to or come from.

use std::collections::BTreeSet;

use super::agenda::Agenda;
use super::diagram::{Firing, Forest, Merge, Node};
use super::relation::Relation;
use super::space::Space;
use super::{Budget, Stop};

/// Nodes that nothing uses are dropped once there are this many, or several times those that are used.
const FIRST_SWEEP: usize = 2_000_000;

#[derive(Clone)]
pub(super) struct States {
    pub forest: Forest,
    /// Those in each zone.
    pub roots: Vec<Node>,
}

/// One step of a search: `relation` took the states of the zone `from` to the zone `to`, which then had `root`.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub from: usize,
    pub to: usize,
    pub relation: Relation,
    pub root: Node,
}

impl States {
    pub fn of(states: &[(usize, Vec<u16>)], space: &Space) -> Self {
        let mut all =
            Self { forest: Forest::default(), roots: vec![Node::EMPTY; space.zones.len()] };
        for (zone, values) in states {
            let single = all.forest.single(values);
            all.roots[*zone] = all.forest.merge(Merge::Union, all.roots[*zone], single);
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.roots.iter().all(|root| *root == Node::EMPTY)
    }

    pub fn contains(&self, zone: usize, values: &[u16]) -> bool {
        self.forest.contains(self.roots[zone], values)
    }

    pub fn count(&self) -> f64 {
        let counts = self.forest.counts();
        self.roots.iter().map(|root| counts[root.index()]).sum()
    }

    /// The state that differs least from the first, with its zone.
    pub fn plainest(&self, space: &Space) -> Option<(usize, Vec<u16>)> {
        let (first, mut met) = (vec![0; space.levels.len()], BTreeSet::new());
        let roots = self.roots.iter().enumerate().filter(|(_, root)| met.insert(**root));
        let each = roots.filter_map(|(zone, root)| {
            self.forest.nearest(*root, &first).map(|(cost, values)| (cost, zone, values))
        });
        each.min().map(|(_, zone, values)| (zone, values))
    }

    /// The same, in a forest that has nothing else.
    pub fn compact(&self) -> Self {
        let mut copy = Self { forest: Forest::default(), roots: Vec::new() };
        copy.roots = copy.adopt(self);
        copy
    }

    /// The roots of `other`, in this one's forest.
    fn adopt(&mut self, other: &Self) -> Vec<Node> {
        let mut roots = other.roots.clone();
        self.forest.import(&other.forest, &mut roots);
        roots
    }

    pub fn merge(&self, how: Merge, other: &Self) -> Self {
        let mut both = self.compact();
        for (zone, theirs) in both.adopt(other).into_iter().enumerate() {
            both.roots[zone] = both.forest.merge(how, both.roots[zone], theirs);
        }
        both.compact()
    }

    /// Those from which a rule that `firing` allows leads into `target`, or with `None` anywhere.
    pub fn sources(&self, target: Option<&Self>, space: &Space, firing: &mut Firing<'_>) -> Self {
        let mut found = self.compact();
        let target = target.map(|target| found.adopt(target));
        for (zone, links) in space.links.iter().enumerate() {
            let within = std::mem::take(&mut found.roots[zone]);
            for link in links {
                let ends = (within, target.as_ref().map(|roots| roots[link.to]));
                let more = found.forest.preimage(ends, 0, link.relation, firing);
                found.roots[zone] = found.forest.merge(Merge::Union, found.roots[zone], more);
            }
        }
        found.compact()
    }

    /// Where the rules that `firing` allows lead from these, in one step.
    pub fn successors(&self, space: &Space, firing: &mut Firing<'_>) -> Self {
        let mut found = self.compact();
        let from = std::mem::replace(&mut found.roots, vec![Node::EMPTY; space.zones.len()]);
        for (root, link) in from
            .iter()
            .zip(&space.links)
            .flat_map(|(root, links)| links.iter().map(move |link| (*root, link)))
        {
            let more = found.forest.image(root, 0, link.relation, firing);
            found.roots[link.to] = found.forest.merge(Merge::Union, found.roots[link.to], more);
        }
        found.compact()
    }

    /// Adds all that the rules which `firing` allows can lead to. Each step is added to `history`.
    pub fn grow(
        &mut self,
        space: &Space,
        firing: &mut Firing<'_>,
        mut history: Option<&mut Vec<Growth>>,
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        self.forest.forget();
        let (mut agenda, mut next_sweep) = (self.agenda(space), FIRST_SWEEP);

        while let Some((zone, is_due)) = agenda.next() {
            let mut has_grown = false;
            for link in space.links[zone].iter().filter(|link| !link.is_idle && is_due(link)) {
                // A zone is finished before its neighbours hear of it.
                if has_grown && link.to != zone {
                    break;
                }

                let more = self.forest.image(self.roots[zone], 0, link.relation, firing);
                let root = self.forest.merge(Merge::Union, self.roots[link.to], more);
                if std::mem::replace(&mut self.roots[link.to], root) != root {
                    has_grown |= link.to == zone;

                    agenda.add(link.to, link);
                    history.iter_mut().for_each(|it| {
                        it.push(Growth { from: zone, to: link.to, relation: link.relation, root })
                    });
                }
            }

            let kept =
                history.iter_mut().flat_map(|history| history.iter_mut().map(|it| &mut it.root));
            self.tidy(kept, &mut next_sweep, budget)?;
        }
        for (root, links) in self.roots.iter().zip(&space.links) {
            links
                .iter()
                .filter(|link| link.is_idle)
                .for_each(|link| _ = self.forest.image(*root, 0, link.relation, firing));
        }
        Ok(())
    }

    /// Adds all those of `within` that can lead to these, by the rules that are allowed.
    pub fn grow_back(
        &mut self,
        within: &Self,
        space: &Space,
        is_allowed: &[bool],
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        self.forest.forget();
        let (mut firing, mut within) =
            (Firing::new(&space.relations, is_allowed), self.adopt(within));
        let mut inward = vec![Vec::new(); space.zones.len()];
        for (from, links) in space.links.iter().enumerate() {
            links
                .iter()
                .filter(|link| !link.is_idle)
                .for_each(|link| inward[link.to].push((from, link)));
        }
        inward
            .iter_mut()
            .enumerate()
            .for_each(|(zone, links)| links.sort_by_key(|&(from, _)| from != zone));
        let (mut agenda, mut next_sweep) = (self.agenda(space), FIRST_SWEEP);
        while let Some((zone, is_due)) = agenda.next() {
            let mut has_grown = false;
            for &(from, link) in inward[zone].iter().filter(|(_, link)| is_due(link)) {
                if has_grown && from != zone {
                    break;
                } else if self.roots[from] != within[from] {
                    let ends = (within[from], Some(self.roots[zone]));
                    let more = self.forest.preimage(ends, 0, link.relation, &mut firing);
                    let root = self.forest.merge(Merge::Union, self.roots[from], more);
                    if std::mem::replace(&mut self.roots[from], root) != root {
                        has_grown |= from == zone;
                        agenda.add(from, link);
                    }
                }
            }
            self.tidy(within.iter_mut(), &mut next_sweep, budget)?;
        }
        Ok(())
    }

    fn agenda<'a>(&self, space: &'a Space) -> Agenda<'a> {
        Agenda::new(space, (0..self.roots.len()).filter(|&zone| self.roots[zone] != Node::EMPTY))
    }

    fn tidy<'a>(
        &'a mut self,
        kept: impl Iterator<Item = &'a mut Node>,
        next_sweep: &mut usize,
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        if self.forest.node_count() > *next_sweep {
            let old = std::mem::take(&mut self.forest);
            self.forest.import(&old, self.roots.iter_mut().chain(kept));
            *next_sweep = FIRST_SWEEP.max(2 * self.forest.node_count());
        }
        budget.check_sets(self.forest.bytes())
    }
}
