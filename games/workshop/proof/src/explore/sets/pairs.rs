//! Which values can be had together, two at a time. Planners call this h² (Haslum and Geffner, 2000).
//!
//! A rule is taken if each two values that it wants can be had together. So this allows every state
//! that can be reached, and some that cannot, and it is quick however many there are.

use std::ops::Range;

use super::rules::{Clause, Test, Values, is_idle};

/// A bit for each value of each variable.
#[derive(Clone)]
pub struct Allowed(Vec<u64>);

pub struct Pairs {
    /// The number of each variable's first bit, and then how many there are.
    firsts: Vec<usize>,
    /// What each value can be had with. It has its own bit if it can be had at all.
    rows: Vec<Allowed>,
}

impl Allowed {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn clear(&mut self, bits: Range<usize>) {
        let mut bit = bits.start;
        while bit < bits.end {
            let count = (64 - bit % 64).min(bits.end - bit);
            self.0[bit / 64] &= !(u64::MAX >> (64 - count) << (bit % 64));
            bit += count;
        }
    }

    fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }
}

impl Pairs {
    /// Those that `rules` can lead to from `starts`. The variables have `sizes` values.
    pub fn new(sizes: &[u16], starts: &[Values], rules: &[&[Clause]]) -> Self {
        let mut firsts = vec![0];
        sizes.iter().for_each(|&size| firsts.push(firsts[firsts.len() - 1] + usize::from(size)));
        let count = firsts[sizes.len()];
        let none = Allowed(vec![0; count.div_ceil(64)]);
        let mut pairs = Self { firsts, rows: vec![none.clone(); count] };
        // When each row last grew, and when each rule was last taken.
        let (mut grown, mut time) = (vec![0; count], 1);
        for start in starts {
            let bits = Vec::from_iter(start.iter().enumerate().map(|(at, &it)| pairs.bit(at, it)));
            pairs.add(&bits, none.clone(), |bit| grown[bit] = time);
        }
        let mut rules = Vec::from_iter(rules.iter().filter(|it| !is_idle(it)).map(|&it| (it, 0)));
        loop {
            let began = time;
            for (rule, taken) in &mut rules {
                if pairs.wanted(rule).all(|bit| grown[bit] <= *taken) {
                    continue;
                }
                *taken = time;
                let Some(mut rest) = pairs.given(rule) else { continue };
                let writes = rule.iter().filter_map(|it| Some((it.variable, it.to?)));
                writes.clone().for_each(|(variable, _)| rest.clear(pairs.bits(variable)));
                let written = Vec::from_iter(writes.map(|(variable, to)| pairs.bit(variable, to)));
                pairs.add(&written, rest, |bit| (grown[bit], time) = (*taken + 1, *taken + 1));
            }
            if time == began {
                return pairs;
            }
            rules.reverse();
        }
    }

    /// Lets each of `bits` be had with the others and with all of `rest`. `tell` hears of each row that grows.
    fn add(&mut self, bits: &[usize], mut rest: Allowed, mut tell: impl FnMut(usize)) {
        bits.iter().for_each(|&bit| rest.set(bit));
        for &bit in bits {
            for (index, word) in rest.0.iter().enumerate() {
                let mut new = word & !self.rows[bit].0[index];
                while new != 0 {
                    let other = 64 * index + new.trailing_zeros() as usize;
                    self.rows[bit].set(other);
                    self.rows[other].set(bit);
                    [bit, other].into_iter().for_each(&mut tell);
                    new &= new - 1;
                }
            }
        }
    }

    fn bit(&self, variable: usize, value: u16) -> usize {
        self.firsts[variable] + usize::from(value)
    }

    fn bits(&self, variable: usize) -> Range<usize> {
        self.firsts[variable]..self.firsts[variable + 1]
    }

    fn wanted<'a>(&'a self, clauses: &'a [Clause]) -> impl Iterator<Item = usize> + Clone + 'a {
        clauses.iter().filter_map(|it| Some(self.bit(it.variable, it.test.value()?)))
    }

    /// What a state can have that passes the tests of `clauses`, of which one must want a single value.
    pub fn given(&self, clauses: &[Clause]) -> Option<Allowed> {
        let mut wanted = self.wanted(clauses);
        let first = &self.rows[wanted.clone().next()?];
        wanted.clone().all(|bit| first.has(bit)).then_some(())?;
        let mut allowed = first.clone();
        wanted.clone().skip(1).for_each(|bit| allowed.keep(&self.rows[bit]));
        for Clause { variable, test, .. } in clauses {
            if let Test::IsNot(barred) = test {
                barred
                    .iter()
                    .map(|&it| self.bit(*variable, it))
                    .for_each(|it| allowed.clear(it..it + 1));
                self.values(&allowed, *variable).next()?;
            }
        }
        wanted.all(|bit| allowed.has(bit)).then_some(allowed)
    }

    /// Those of `variable` that are `allowed`.
    pub fn values<'a>(
        &self,
        allowed: &'a Allowed,
        variable: usize,
    ) -> impl Iterator<Item = u16> + use<'a> {
        (0..).zip(self.bits(variable)).filter(|(_, bit)| allowed.has(*bit)).map(|(value, _)| value)
    }

    /// The test that `variable` have one of `values`, which are sorted.
    pub fn among(&self, variable: usize, values: &[u16]) -> Test {
        let all = 0..self.bits(variable).len() as u16;
        match values {
            &[value] => Test::Is(value),
            _ => Test::IsNot(all.filter(|it| values.binary_search(it).is_err()).collect()),
        }
    }

    /// What is left of `allowed` once `variable` has one of `values`.
    pub fn narrowed(&self, allowed: &Allowed, variable: usize, values: &[u16]) -> Allowed {
        let mut any = Allowed(vec![0; allowed.0.len()]);
        for &value in values {
            let row = &self.rows[self.bit(variable, value)];
            any.0.iter_mut().zip(&row.0).for_each(|(own, other)| *own |= other);
        }
        any.keep(allowed);
        any
    }

    /// A state that passes the tests of `clauses`, and otherwise has what is `liked` if it can, or else first values.
    pub fn complete(&self, clauses: &[Clause], liked: &[(usize, u16)]) -> Option<Values> {
        let (mut allowed, count) = (self.given(clauses)?, self.firsts.len() - 1);
        let mut values = vec![None; count];
        clauses.iter().for_each(|it| values[it.variable] = it.test.value());
        let tested = clauses.iter().map(|it| (it.variable, 0));
        for (variable, liked) in
            liked.iter().copied().chain(tested).chain((0..count).map(|it| (it, 0)))
        {
            values[variable].get_or_insert_with(|| {
                let own = [liked].into_iter().filter(|&it| allowed.has(self.bit(variable, it)));
                let value = own.chain(self.values(&allowed, variable)).next();
                value
                    .inspect(|&it| allowed.keep(&self.rows[self.bit(variable, it)]))
                    .unwrap_or_else(|| {
                        // What has been chosen so far leaves it no value.
                        let mut tests = clauses.iter().filter(|it| it.variable == variable);
                        tests
                            .next()
                            .and_then(|it| (0..).find(|&value| it.test.admits(value)))
                            .unwrap_or(liked)
                    })
            });
        }
        values.into_iter().collect()
    }
}
