//! Sets of states, as decision diagrams.
//!
//! A state is a value for each level. A node stands for a set of the values of its own level and
//! all below, and equal sets are one node. So forty switches that are each free take forty nodes.

use gw_sim::HashedMap;

use super::relation::{Clause, Relation, Relations};

/// A node of a [`Forest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    pub const EMPTY: Self = Self(0);
    /// What is below the last level.
    pub const END: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// It, as the key of a [`HashedMap`].
    pub fn key(self) -> u64 {
        u64::from(self.0).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }
}

/// A value, and the set that goes with it. A node's are sorted by value.
pub(super) type Edge = (u16, Node);

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(super) enum Merge {
    Union = u32::MAX,
    Intersection = u32::MAX - 1,
    Difference = u32::MAX - 2,
}

const MAX_CACHE: usize = 1 << 22;

#[derive(Clone)]
pub(super) struct Forest {
    /// Where each node's edges begin, and then where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    /// Every node, at the hash of its edges or soon after.
    table: Vec<Node>,
    /// Recent results. One that is overwritten is only worked out again.
    cache: Vec<([u32; 3], Node)>,
    /// The edges of the nodes that are being made.
    stack: Vec<Edge>,
}

/// Which rules a step may take, and which it has found a use for.
pub(super) struct Firing<'a> {
    pub relations: &'a Relations,
    pub is_allowed: &'a [bool],
    pub has_fired: Vec<bool>,
}

impl<'a> Firing<'a> {
    pub fn new(relations: &'a Relations, is_allowed: &'a [bool]) -> Self {
        Self { relations, is_allowed, has_fired: vec![false; is_allowed.len()] }
    }

    /// Says whether any of `rules` is allowed.
    fn fire(&mut self, rules: &[u32]) -> bool {
        let allowed = rules.iter().filter(|&&rule| self.is_allowed[rule as usize]);
        allowed.map(|&rule| self.has_fired[rule as usize] = true).count() > 0
    }
}

fn hash(words: impl IntoIterator<Item = u64>) -> usize {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (words.into_iter().fold(0, mix) >> 32) as usize
}

impl Default for Forest {
    fn default() -> Self {
        const FIRST_SIZE: usize = 1 << 10;
        let (table, cache) = (vec![Node::EMPTY; FIRST_SIZE], vec![Default::default(); FIRST_SIZE]);
        Self { starts: vec![0; 3], edges: Vec::new(), table, cache, stack: Vec::new() }
    }
}

impl Forest {
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        4 * (self.starts.capacity() + self.table.len())
            + 8 * self.edges.capacity()
            + 16 * self.cache.len()
    }

    pub fn edges(&self, node: Node) -> &[Edge] {
        &self.edges[self.span(node)]
    }

    fn span(&self, node: Node) -> std::ops::Range<usize> {
        self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize
    }

    fn child(&self, node: Node, value: u16) -> Node {
        let edges = self.edges(node);
        edges
            .binary_search_by_key(&value, |edge| edge.0)
            .map_or(Node::EMPTY, |index| edges[index].1)
    }

    pub fn contains(&self, node: Node, values: &[u16]) -> bool {
        values.iter().fold(node, |node, &value| self.child(node, value)) == Node::END
    }

    /// The set of just this state.
    pub fn single(&mut self, values: &[u16]) -> Node {
        values.iter().rev().fold(Node::END, |child, &value| {
            let first = self.stack.len();
            self.stack.push((value, child));
            self.make(first)
        })
    }

    /// The place in the table that holds the node with `edges`, or would.
    fn slot(&self, edges: &[Edge]) -> usize {
        let mut slot =
            hash(edges.iter().map(|&(value, child)| u64::from(value) << 32 | u64::from(child.0)));
        loop {
            slot &= self.table.len() - 1;
            if self.table[slot] == Node::EMPTY || self.edges(self.table[slot]) == edges {
                return slot;
            }
            slot += 1;
        }
    }

    /// The node whose edges are on the stack from `first` on, in order.
    fn make(&mut self, first: usize) -> Node {
        if self.stack.len() == first {
            return Node::EMPTY;
        }
        let slot = self.slot(&self.stack[first..]);
        if self.table[slot] == Node::EMPTY {
            self.table[slot] = Node(self.node_count() as u32);
            self.edges.extend_from_slice(&self.stack[first..]);
            self.starts.push(self.edges.len() as u32);
        }
        self.stack.truncate(first);
        let node = self.table[slot];
        if 2 * self.node_count() > self.table.len() {
            self.grow();
        }
        node
    }

    /// As [`make`](Self::make), but quicker if the node is one of `likely`, as most that are merged are.
    fn remake(&mut self, first: usize, likely: [Node; 2]) -> Node {
        let Some(same) = likely.into_iter().find(|&it| self.edges(it) == &self.stack[first..])
        else {
            return self.make(first);
        };
        self.stack.truncate(first);
        same
    }

    #[cold]
    fn grow(&mut self) {
        self.table = vec![Node::EMPTY; 4 * self.table.len()];
        for node in (2..self.node_count() as u32).map(Node) {
            let slot = self.slot(self.edges(node));
            self.table[slot] = node;
        }
        if self.cache.len() < MAX_CACHE {
            self.cache = vec![Default::default(); self.table.len().min(MAX_CACHE)];
        }
    }

    /// As [`remake`](Self::remake), for edges in any order, of which some may share a value.
    fn gather(&mut self, first: usize, likely: Node) -> Node {
        if !self.stack[first..].is_sorted_by(|a, b| a.0 < b.0) {
            self.stack[first..].sort_unstable();
            let mut last = first;
            for index in first + 1..self.stack.len() {
                let (value, child) = self.stack[index];
                if value == self.stack[last].0 {
                    self.stack[last].1 = self.merge(Merge::Union, self.stack[last].1, child);
                } else {
                    last += 1;
                    self.stack[last] = (value, child);
                }
            }
            self.stack.truncate(last + 1);
        }
        self.remake(first, [likely, Node::EMPTY])
    }

    fn push(&mut self, value: u16, child: Node) {
        if child != Node::EMPTY {
            self.stack.push((value, child));
        }
    }

    #[inline]
    fn cached(&mut self, key: [u32; 3], work: impl FnOnce(&mut Self) -> Node) -> Node {
        let hash = hash(key.map(u64::from));
        let (known, node) = self.cache[hash & (self.cache.len() - 1)];
        if known == key {
            return node;
        }
        let (node, mask) = (work(self), self.cache.len() - 1);
        self.cache[hash & mask] = (key, node);
        node
    }

    /// Forgets results that depend on which rules are allowed.
    pub fn forget(&mut self) {
        self.cache.fill(Default::default());
    }

    pub fn merge(&mut self, how: Merge, a: Node, b: Node) -> Node {
        match how {
            Merge::Difference if a == b => return Node::EMPTY,
            Merge::Intersection if b == Node::EMPTY => return Node::EMPTY,
            Merge::Union if a == Node::EMPTY => return b,
            _ if a == b || a == Node::EMPTY || b == Node::EMPTY => return a,
            _ => {}
        }
        let (a, b) = if how == Merge::Difference { (a, b) } else { (a.min(b), a.max(b)) };
        self.cached([a.0, b.0, how as u32], |forest| {
            let (first, mut left, mut right) = (forest.stack.len(), forest.span(a), forest.span(b));
            let next = |forest: &Self, span: &std::ops::Range<usize>| {
                if span.is_empty() { (u16::MAX, Node::EMPTY) } else { forest.edges[span.start] }
            };
            while !left.is_empty() || !right.is_empty() {
                let (one, other) = (next(forest, &left), next(forest, &right));
                let value = one.0.min(other.0);
                let [one, other] = [(one, &mut left), (other, &mut right)].map(|(edge, span)| {
                    span.start += usize::from(edge.0 == value);
                    if edge.0 == value { edge.1 } else { Node::EMPTY }
                });
                let child = forest.merge(how, one, other);
                forest.push(value, child);
            }
            forest.remake(first, [a, b])
        })
    }

    /// The states that `relation` leads to from those of `node`, which is at `level`.
    pub fn image(
        &mut self,
        node: Node,
        level: u16,
        relation: Relation,
        firing: &mut Firing<'_>,
    ) -> Node {
        let relations = firing.relations;
        let branch = &relations[relation];
        if node == Node::EMPTY || branch.edges.is_empty() {
            return if node != Node::EMPTY && firing.fire(&branch.ends) {
                node
            } else {
                Node::EMPTY
            };
        }
        self.cached([node.0, 0, relation.0], |forest| {
            let first = forest.stack.len();
            for index in forest.span(node) {
                let (value, child) = forest.edges[index];
                for (to, next) in branch.ways(level, value, relation) {
                    let child = forest.image(child, level + 1, next, firing);
                    forest.push(to, child);
                }
            }
            forest.gather(first, node)
        })
    }

    /// The states of `within` from which `relation` leads to one of `target`, or with `None` anywhere.
    pub fn preimage(
        &mut self,
        (within, target): (Node, Option<Node>),
        level: u16,
        relation: Relation,
        firing: &mut Firing<'_>,
    ) -> Node {
        let relations = firing.relations;
        let branch = &relations[relation];
        if within == Node::EMPTY || target == Some(Node::EMPTY) {
            return Node::EMPTY;
        } else if branch.edges.is_empty() {
            let both =
                target.map_or(within, |target| self.merge(Merge::Intersection, within, target));
            return if both != Node::EMPTY && firing.fire(&branch.ends) {
                both
            } else {
                Node::EMPTY
            };
        }
        self.cached([within.0, target.map_or(u32::MAX, |it| it.0), relation.0], |forest| {
            let first = forest.stack.len();
            for index in forest.span(within) {
                let (value, child) = forest.edges[index];
                for (to, next) in branch.ways(level, value, relation) {
                    let target = target.map(|target| forest.child(target, to));
                    let child = forest.preimage((child, target), level + 1, next, firing);
                    forest.push(value, child);
                }
            }
            forest.gather(first, within)
        })
    }

    /// A state of `node` from which the rule with `clauses` leads to `after`.
    pub fn source(&self, node: Node, after: &[u16], clauses: &[Clause]) -> Option<Vec<u16>> {
        let (mut path, mut tried) = (Vec::new(), std::collections::BTreeSet::new());
        let mut open = vec![(0, 0, node)];
        while let Some((level, value, node)) = open.pop() {
            path.truncate(level);
            path.push(value);
            let Some(&wanted) = after.get(level) else { return Some(path.split_off(1)) };
            let clause = clauses
                .binary_search_by_key(&level, |it| it.level.into())
                .ok()
                .map(|it| &clauses[it]);
            let leads = |value: u16| {
                clause.is_none_or(|it| it.test.admits(value))
                    && clause.and_then(|it| it.to).unwrap_or(value) == wanted
            };
            let edges = self.edges(node).iter().rev().filter(|(value, _)| leads(*value));
            open.extend(
                edges
                    .filter(|_| !tried.contains(&node))
                    .map(|&(value, child)| (level + 1, value, child)),
            );
            tried.insert(node);
        }
        None
    }

    /// Copies `roots` here from `other`, and has them be the copies.
    pub fn import<'a>(&mut self, other: &Self, roots: impl IntoIterator<Item = &'a mut Node>) {
        fn copy(to: &mut Forest, from: &Forest, node: Node, copies: &mut [Node]) -> Node {
            if node > Node::END && copies[node.index()] == Node::EMPTY {
                let first = to.stack.len();
                for &(value, child) in from.edges(node) {
                    let child = copy(to, from, child, copies);
                    to.push(value, child);
                }
                copies[node.index()] = to.make(first);
            }
            if node > Node::END { copies[node.index()] } else { node }
        }
        let mut copies = vec![Node::EMPTY; other.node_count()];
        roots.into_iter().for_each(|root| *root = copy(self, other, *root, &mut copies));
    }

    /// Makes here the states of `node` of `other`, with 0 at each level that is not `kept`.
    /// `made` has what each of that one's nodes has become so far.
    pub fn project(
        &mut self,
        other: &Self,
        node: Node,
        kept: &[bool],
        made: &mut HashedMap<u64, Node>,
    ) -> Node {
        let Some((&is_kept, rest)) = kept.split_first().filter(|_| node != Node::EMPTY) else {
            return node;
        };
        if let Some(&known) = made.get(&node.key()) {
            return known;
        }
        let first = self.stack.len();
        for &(value, child) in other.edges(node) {
            let child = self.project(other, child, rest, made);
            self.push(if is_kept { value } else { 0 }, child);
        }
        *made.entry(node.key()).or_insert(self.gather(first, Node::EMPTY))
    }

    /// How many states each node has. Children are made before their parents.
    pub fn counts(&self) -> Vec<f64> {
        let mut counts = vec![0.0, 1.0];
        for node in (2..self.node_count() as u32).map(Node) {
            counts.push(self.edges(node).iter().map(|(_, child)| counts[child.index()]).sum());
        }
        counts
    }

    /// The state of `node` that differs from `like` in the fewest levels, and in how many.
    pub fn nearest(&self, node: Node, like: &[u16]) -> Option<(u32, Vec<u16>)> {
        type Costs = HashedMap<u64, (u32, Edge)>;
        fn cost(forest: &Forest, node: Node, like: &[u16], costs: &mut Costs) -> u32 {
            let Some((&wanted, rest)) = like.split_first() else { return 0 };
            if let Some(&(cost, _)) = costs.get(&node.key()) {
                return cost;
            }
            let ways = forest.edges(node).iter().map(|&edge| {
                (u32::from(edge.0 != wanted) + cost(forest, edge.1, rest, costs), edge)
            });
            let best = ways.min_by_key(|&(cost, (value, _))| (cost, value)).unwrap_or_default();
            costs.entry(node.key()).or_insert(best).0
        }

        let mut costs = Costs::default();
        let total = (node != Node::EMPTY).then(|| cost(self, node, like, &mut costs))?;
        let best = |node: Node| costs.get(&node.key()).map(|&(_, edge)| edge);
        Some((
            total,
            std::iter::successors(best(node), |&(_, child)| best(child))
                .map(|(value, _)| value)
                .collect(),
        ))
    }
}
