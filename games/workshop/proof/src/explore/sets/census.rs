//! Questions about which states a set has, of which many are asked at once.

use super::States;
use super::diagram::Node;
use super::rules::{Clause, Values};
use crate::verify::in_parallel;

/// A set of states, with its nodes sorted by level. All clauses here are of levels.
pub struct Census<'a> {
    states: &'a States,
    sizes: &'a [u16],
    by_level: Vec<Vec<Node>>,
}

impl<'a> Census<'a> {
    pub(super) fn new(states: &'a States, sizes: &'a [u16]) -> Self {
        let (mut by_level, mut nodes) = (Vec::new(), vec![states.root]);
        for _ in sizes {
            let edges = nodes.iter().flat_map(|&node| states.forest.edges(node));
            let mut below = Vec::from_iter(edges.map(|(_, child)| *child));
            below.sort_unstable();
            below.dedup();
            by_level.push(std::mem::replace(&mut nodes, below));
        }
        Self { states, sizes, by_level }
    }

    /// Whether some state passes the tests of each of `rules`.
    pub fn meets(&self, rules: &[&[Clause]]) -> Vec<bool> {
        self.sift(rules, |_, _| ()).iter().map(Option::is_some).collect()
    }

    /// For each of `rules`, a state that passes its tests.
    pub fn examples(&self, rules: &[&[Clause]]) -> Vec<Option<Values>> {
        self.sift(rules, |rule, is_met| {
            let (mut node, mut clauses) = (self.states.root, rule.iter().peekable());
            let value = |level| {
                let clause = clauses.next_if(|it| it.variable == level);
                let mut edges = self.states.forest.edges(node).iter();
                let edge = edges.find(|(value, child)| {
                    is_met(*child) && clause.is_none_or(|it| it.test.admits(*value))
                });
                edge.map(|edge| (node = edge.1, edge.0).1)
            };
            (0..self.sizes.len()).filter_map(value).collect()
        })
    }

    /// What `answer` makes of each of `rules` that is met, given which nodes have a state that meets
    /// it from their level down. One pass over the nodes does for as many rules as a word has bits.
    fn sift<T: Send>(
        &self,
        rules: &[&[Clause]],
        answer: impl Fn(&[Clause], &dyn Fn(Node) -> bool) -> T + Sync,
    ) -> Vec<Option<T>> {
        let States { forest, root } = self.states;
        let sifted =
            in_parallel(&Vec::from_iter(rules.chunks(u128::BITS as usize)), None, |rules| {
                let mut admitted = vec![Vec::new(); self.sizes.len()];
                for (bit, rule) in rules.iter().enumerate() {
                    for Clause { variable: level, test, .. } in *rule {
                        admitted[*level].resize(self.sizes[*level].into(), u128::MAX);
                        let barred =
                            (0..).zip(&mut admitted[*level]).filter(|(it, _)| !test.admits(*it));
                        barred.for_each(|(_, bits)| *bits &= !(1 << bit));
                    }
                }
                let mut met = vec![0; forest.node_count()];
                met[Node::END.index()] = u128::MAX;
                for (nodes, admitted) in self.by_level.iter().zip(&admitted).rev() {
                    for &node in nodes {
                        for &(value, child) in forest.edges(node) {
                            let admitted = admitted.get(usize::from(value)).unwrap_or(&u128::MAX);
                            met[node.index()] |= met[child.index()] & admitted;
                        }
                    }
                }
                Vec::from_iter(rules.iter().enumerate().map(|(bit, rule)| {
                    let is_met = |node: Node| met[node.index()] >> bit & 1 == 1;
                    is_met(*root).then(|| answer(rule, &is_met))
                }))
            });
        sifted.into_iter().flatten().collect()
    }
}
