//! Which level of a diagram holds each variable.
//!
//! Most have one each. But where the player is bears on nearly everything, so it is *spread*: each of
//! its values is kept beside the facts that it has to do with, and the other levels say "elsewhere".
//! A push of a block is then a matter of a few neighbouring levels, however large the world is.

use super::order::{self, Item};
use super::rules::{Clause, Test, Values};

/// The value that a level of a spread variable has while it is at another.
const ELSEWHERE: u16 = 0;

/// What is known of a variable before it is laid out.
#[derive(Clone, Copy)]
pub struct Variable {
    pub size: u16,
    pub keeping: Keeping,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keeping {
    Whole,
    Spread,
    /// It has no level. Any test of it is passed, and it seems always to be 0.
    Hidden,
}

pub struct Layout {
    /// How many values each level has.
    pub sizes: Vec<u16>,
    seats: Vec<Seat>,
}

enum Seat {
    None,
    Whole(usize),
    /// The level of each value and its number there, and all of those levels in order.
    Spread(Vec<(usize, u16)>, Vec<usize>),
}

impl Layout {
    pub fn new(variables: &[Variable], rules: &[&[Clause]]) -> Self {
        let seat = |it: &Variable| match it.keeping {
            Keeping::Spread => Seat::Spread(vec![(0, 0); it.size.into()], Vec::new()),
            Keeping::Whole | Keeping::Hidden => Seat::None,
        };
        let (mut seats, mut sizes) = (Vec::from_iter(variables.iter().map(seat)), Vec::new());
        for run in order::items(variables, rules).chunk_by(|a, b| a.variable == b.variable) {
            let (variable, level) = (run[0].variable, sizes.len());
            match &mut seats[variable] {
                own @ (Seat::None | Seat::Whole(_)) => {
                    *own = Seat::Whole(level);
                    sizes.push(variables[variable].size);
                }
                Seat::Spread(places, levels) => {
                    for (number, Item { value, .. }) in (1..).zip(run) {
                        places[usize::from(*value)] = (level, number);
                    }
                    levels.push(level);
                    sizes.push(run.len() as u16 + 1);
                }
            }
        }
        Self { sizes, seats }
    }

    /// The value of each level, in the state whose variables have `values`.
    pub fn levels(&self, values: &[u16]) -> Values {
        let mut levels = vec![ELSEWHERE; self.sizes.len()];
        let places = self.seats.iter().zip(values).filter_map(|(seat, &value)| seat.place(value));
        places.for_each(|(level, value)| levels[level] = value);
        levels
    }

    /// The reverse of [`levels`](Self::levels).
    pub fn values(&self, levels: &[u16]) -> Values {
        let value = |seat: &Seat| match seat {
            Seat::None => 0,
            Seat::Whole(level) => levels[*level],
            Seat::Spread(places, _) => {
                places.iter().position(|&(level, it)| levels[level] == it).unwrap_or(0) as u16
            }
        };
        self.seats.iter().map(value).collect()
    }

    /// `clauses`, which are of variables, as clauses of levels.
    pub fn clauses(&self, clauses: &[Clause]) -> Vec<Clause> {
        let mut all = Vec::new();
        for clause in clauses {
            let seat = &self.seats[clause.variable];
            let (places, levels) = match seat {
                Seat::None => continue,
                &Seat::Whole(variable) => {
                    all.push(Clause { variable, ..clause.clone() });
                    continue;
                }
                Seat::Spread(places, levels) => (places, levels),
            };
            let to = clause.to.and_then(|value| seat.place(value));
            let mut add = |variable, test: Test| {
                let to = to.map(|(level, value)| if level == variable { value } else { ELSEWHERE });
                all.push(Clause { variable, to: to.filter(|it| test != Test::Is(*it)), test });
            };
            match &clause.test {
                &Test::Is(value) => {
                    let (from, value) = places[usize::from(value)];
                    add(from, Test::Is(value));
                    if let Some((level, _)) = to.filter(|(level, _)| *level != from) {
                        add(level, Test::Is(ELSEWHERE));
                    }
                }
                Test::IsNot(barred) => {
                    let mut barred =
                        Vec::from_iter(barred.iter().map(|&it| places[usize::from(it)]));
                    barred.sort_unstable();
                    let mut barred = barred.chunk_by(|a, b| a.0 == b.0).peekable();
                    for &level in levels {
                        let own = barred.next_if(|own| own[0].0 == level).unwrap_or_default();
                        if to.is_some() || !own.is_empty() {
                            add(level, Test::IsNot(own.iter().map(|it| it.1).collect()));
                        }
                    }
                }
            }
        }
        all.sort_unstable_by_key(|clause| clause.variable);
        all
    }
}

impl Seat {
    fn place(&self, value: u16) -> Option<(usize, u16)> {
        match self {
            Self::None => None,
            Self::Whole(level) => Some((*level, value)),
            Self::Spread(places, _) => Some(places[usize::from(value)]),
        }
    }
}
