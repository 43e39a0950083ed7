//! Sets of states, as decision diagrams.
//!
//! A state is a value for each level. A node stands for a set of the values of its own level and
//! all below, and equal sets are one node. So forty switches that are each free take forty nodes.

use super::rules::Values;

/// A node of a [`Forest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(super) u32);

impl Node {
    pub const EMPTY: Self = Self(0);
    /// What is below the last level.
    pub const END: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value, and the set that goes with it. A node's are sorted by value.
pub type Edge = (u16, Node);

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Merge {
    Union = u32::MAX,
    Intersection = u32::MAX - 1,
    Difference = u32::MAX - 2,
}

const MAX_CACHE: usize = 1 << 20;

#[derive(Clone)]
pub struct Forest {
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

#[inline]
pub(super) fn hash(words: impl IntoIterator<Item = u64>) -> usize {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (words.into_iter().fold(0, mix) >> 32) as usize
}

fn child_among(edges: &[Edge], value: u16) -> Node {
    edges.binary_search_by_key(&value, |edge| edge.0).map_or(Node::EMPTY, |index| edges[index].1)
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

    pub fn child(&self, node: Node, value: u16) -> Node {
        child_among(self.edges(node), value)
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

    /// Begins a node, and gives the number by which it is known until it is [finished](Self::finish).
    /// Others may be begun and finished meanwhile.
    pub fn begin(&self) -> usize {
        self.stack.len()
    }

    pub fn unfinished(&self, first: usize) -> &[Edge] {
        &self.stack[first..]
    }

    pub fn unfinished_child(&self, first: usize, value: u16) -> Node {
        child_among(self.unfinished(first), value)
    }

    /// Adds the states of an edge to the unfinished node `first`. Says whether any is new to it.
    pub fn add(&mut self, first: usize, (value, child): Edge) -> bool {
        if child == Node::EMPTY {
            return false;
        }
        match self.stack[first..].binary_search_by_key(&value, |edge| edge.0) {
            Ok(index) => {
                let both = self.merge(Merge::Union, self.stack[first + index].1, child);
                std::mem::replace(&mut self.stack[first + index].1, both) != both
            }
            Err(index) => {
                self.stack.insert(first + index, (value, child));
                true
            }
        }
    }

    /// The node `first`. This is quicker if that turns out to be `likely`.
    pub fn finish(&mut self, first: usize, likely: Node) -> Node {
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

    /// The copy here of `root` of `other`.
    pub fn import(&mut self, other: &Self, root: Node) -> Node {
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
        copy(self, other, root, &mut vec![Node::EMPTY; other.node_count()])
    }

    /// How many states each node has. Children are made before their parents.
    pub fn counts(&self) -> Vec<f64> {
        let mut counts = vec![0.0, 1.0];
        for node in (2..self.node_count() as u32).map(Node) {
            counts.push(self.edges(node).iter().map(|(_, child)| counts[child.index()]).sum());
        }
        counts
    }

    /// The state of `node` that has 0 at the most levels.
    pub fn plainest(&self, node: Node) -> Option<Values> {
        let mut costs = vec![0_u32; 2];
        let cost =
            |costs: &[u32], &(value, child): &Edge| u32::from(value != 0) + costs[child.index()];
        for node in (2..=node.0).map(Node) {
            costs.extend(self.edges(node).iter().map(|edge| cost(&costs, edge)).min());
        }
        let best = |node| self.edges(node).iter().min_by_key(|edge| cost(&costs, edge));
        let path = std::iter::successors(best(node), |(_, child)| best(*child));
        (node != Node::EMPTY).then(|| path.map(|(value, _)| *value).collect())
    }
}
