//! All that rules can lead to, by saturation (Ciardo, Lüttgen and Siminiceanu, 2001).
//!
//! A rule belongs to the highest level that it has a clause for. No node is made until the rules of
//! its level and of all below can add nothing to it. So a puzzle is played out once, whatever is
//! above it, and the many half-grown sets of a search that goes step by step are never made.

use std::collections::VecDeque;

use super::diagram::{Edge, Forest, Node, hash};
use super::relation::{Direction, Relation, Relations};
use super::rules::{Clause, Values};
use crate::explore::{Budget, Stop};

/// The budget is checked each time that so many nodes have been worked out.
const CHECK_EVERY: usize = 1 << 12;

/// Takes sets of states through some rules.
pub struct Saturation {
    pub forest: Forest,
    /// The rules of each level.
    tops: Vec<Option<Relation>>,
    relations: Relations,
    memo: Memo,
}

/// One use of a relation at one level: the edge `from` gave the edge `to`.
#[derive(Clone, Copy)]
struct Firing {
    from: Edge,
    next: Relation,
    to: Edge,
}

/// Where a node is being made.
#[derive(Clone, Copy)]
struct Site<'a> {
    level: usize,
    /// The set that it must stay within.
    within: Option<Node>,
    tools: &'a Tools<'a>,
}

struct Tools<'a> {
    tops: &'a [Option<Relation>],
    relations: &'a Relations,
    budget: &'a Budget<'a>,
}

struct Work<'a> {
    forest: &'a mut Forest,
    memo: &'a mut Memo,
}

impl Saturation {
    /// One that takes `rules`, which are sorted, again and again. The levels have `sizes` values.
    pub fn new(rules: &[&[Clause]], direction: Direction, sizes: &[u16]) -> Self {
        let (mut tops, mut relations) = (vec![None; sizes.len()], Relations::default());
        for rules in rules.chunk_by(|a, b| a[0].variable == b[0].variable) {
            tops[rules[0][0].variable] = relations.add(rules, 0, (direction, sizes));
        }
        Self { forest: Forest::default(), tops, relations, memo: Memo::default() }
    }

    /// The relation of some other rules, for [`lead`](Self::lead).
    pub fn relation(
        &mut self,
        rules: &[&[Clause]],
        direction: Direction,
        sizes: &[u16],
    ) -> Option<Relation> {
        self.relations.add(rules, 0, (direction, sizes))
    }

    /// The states of `within` that those of `node` lead to, by `first` and then by its own rules.
    ///
    /// Unless `first` is [`Relation::THROUGH`], its own rules must add nothing to `node`.
    pub fn lead(
        &mut self,
        node: Node,
        first: Relation,
        within: Option<Node>,
        budget: &Budget<'_>,
    ) -> Result<Node, Stop> {
        let tools = &Tools { tops: &self.tops, relations: &self.relations, budget };
        let mut work = Work { forest: &mut self.forest, memo: &mut self.memo };
        let led = work.fire(node, first, Site { level: 0, within, tools })?;
        budget.check_sets(work.bytes()).map(|()| led)
    }

    /// Takes `state` back to one of `start`, which leads to it, and gives each state that it was before.
    pub fn trace_back(&mut self, start: Node, mut state: Values) -> Option<Vec<Values>> {
        let budget = &Budget { max_set_bytes: usize::MAX, ..Budget::default() };
        let tools = &Tools { tops: &self.tops, relations: &self.relations, budget };
        let mut work = Work { forest: &mut self.forest, memo: &mut self.memo };
        let (site, mut earlier) = (Site { level: 0, within: None, tools }, Vec::new());
        work.unfire(start, Relation::THROUGH, site, &mut state, &mut earlier)?;
        Some(earlier)
    }
}

impl Work<'_> {
    fn bytes(&self) -> usize {
        self.forest.bytes() + size_of_val(&self.memo.slots[..])
    }

    /// What `relation` makes of `node`, with all that this then leads to.
    fn fire(&mut self, node: Node, relation: Relation, site: Site<'_>) -> Result<Node, Stop> {
        let is_whole = match site.within {
            Some(Node::EMPTY) => return Ok(Node::EMPTY),
            Some(within) => node == within && relation <= Relation::THROUGH,
            None => relation == Relation::DONE,
        };
        if is_whole || node <= Node::END {
            return Ok(node);
        }
        let key = [node.0, relation.0, site.within.unwrap_or_default().0];
        if let Some(known) = self.memo.get(key) {
            return Ok(known);
        }

        let first = self.forest.begin();
        self.seed(first, node, relation, site, &mut |_| {})?;
        self.close(first, site, &mut |_| {})?;
        let made = self.forest.finish(first, node);
        if self.memo.insert(key, made).is_multiple_of(CHECK_EVERY) {
            site.tools.budget.check_sets(self.bytes())?;
        }
        Ok(made)
    }

    /// Gives the node that is being made from `first` on what `relation` makes of each edge of `node`.
    fn seed(
        &mut self,
        first: usize,
        node: Node,
        relation: Relation,
        site: Site<'_>,
        tell: &mut impl FnMut(Firing),
    ) -> Result<(), Stop> {
        for index in 0..self.forest.edges(node).len() {
            let from = self.forest.edges(node)[index];
            for (value, next) in site.tools.relations[relation].ways(site.level, from.0, relation) {
                let to = (value, self.fire(from.1, next, self.below(site, value))?);
                if self.forest.add(first, to) {
                    tell(Firing { from, next, to });
                }
            }
        }
        Ok(())
    }

    /// Takes the rules of its level on that node, until they add nothing.
    fn close(
        &mut self,
        first: usize,
        site: Site<'_>,
        tell: &mut impl FnMut(Firing),
    ) -> Result<(), Stop> {
        let Some(top) = site.tools.tops[site.level] else { return Ok(()) };
        let mut open = VecDeque::from_iter(self.forest.unfinished(first).iter().copied());
        // An edge that has grown since it was put in line is in line again further back.
        while let Some(from) = open.pop_front() {
            if self.forest.unfinished_child(first, from.0) != from.1 {
                continue;
            }
            for (value, next) in site.tools.relations[top].ways(site.level, from.0, top) {
                let to = (value, self.fire(from.1, next, self.below(site, value))?);
                if self.forest.add(first, to) {
                    open.push_back((value, self.forest.unfinished_child(first, value)));
                    tell(Firing { from, next, to });
                }
            }
        }
        Ok(())
    }

    fn below<'a>(&self, site: Site<'a>, value: u16) -> Site<'a> {
        let within = site.within.map(|it| self.forest.child(it, value));
        Site { level: site.level + 1, within, ..site }
    }

    /// Undoes [`fire`](Self::fire) for one `state`, by the first firing that gave it each time.
    fn unfire(
        &mut self,
        node: Node,
        relation: Relation,
        site: Site<'_>,
        state: &mut [u16],
        earlier: &mut Vec<Values>,
    ) -> Option<()> {
        if relation == Relation::DONE || node == Node::END {
            return Some(());
        }
        let (level, first, mut firings) = (site.level, self.forest.begin(), Vec::new());
        let gave = |forest: &Forest, state: &[u16], it: &Firing| {
            it.to.0 == state[level] && forest.contains(it.to.1, &state[level + 1..])
        };
        self.seed(first, node, relation, site, &mut |it| firings.push(it)).ok()?;
        let seeds = firings.len();
        if !firings.iter().any(|it| gave(self.forest, state, it)) {
            self.close(first, site, &mut |it| firings.push(it)).ok()?;
        }
        self.forest.finish(first, node);
        loop {
            let index = firings.iter().position(|it| gave(self.forest, state, it))?;
            let Firing { from, next, to } = firings[index];
            self.unfire(from.1, next, self.below(site, to.0), state, earlier)?;
            state[level] = from.0;
            if index < seeds {
                return Some(());
            }
            earlier.push(state.to_vec());
        }
    }
}

/// Every result so far. To forget one could be to work out all below it again.
struct Memo {
    slots: Vec<([u32; 3], Node)>,
    count: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Self { slots: vec![Default::default(); 1 << 8], count: 0 }
    }
}

impl Memo {
    /// The one that holds `key`, or would. No key begins with 0.
    #[inline]
    fn slot(&self, key: [u32; 3]) -> usize {
        let mut slot = hash(key.map(u64::from));
        loop {
            slot &= self.slots.len() - 1;
            if self.slots[slot].0[0] == 0 || self.slots[slot].0 == key {
                return slot;
            }
            slot += 1;
        }
    }

    fn get(&self, key: [u32; 3]) -> Option<Node> {
        let (known, node) = self.slots[self.slot(key)];
        (known[0] != 0).then_some(node)
    }

    /// Gives how many it then has.
    fn insert(&mut self, key: [u32; 3], node: Node) -> usize {
        if 3 * self.count > 2 * self.slots.len() {
            let wider = vec![Default::default(); 2 * self.slots.len()];
            for old in std::mem::replace(&mut self.slots, wider) {
                let slot = self.slot(old.0);
                self.slots[slot] = old;
            }
        }
        let slot = self.slot(key);
        (self.slots[slot], self.count) = ((key, node), self.count + 1);
        self.count
    }
}
