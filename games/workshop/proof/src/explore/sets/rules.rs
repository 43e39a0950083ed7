//! Rules over numbered variables, each of which has numbered values.

/// A value for each variable.
pub type Values = Vec<u16>;

/// What a rule wants of one variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    Is(u16),
    /// The values are sorted.
    IsNot(Vec<u16>),
}

impl Test {
    pub const ANY: Self = Self::IsNot(Vec::new());

    pub fn is_not(values: impl Iterator<Item = u16>) -> Self {
        let mut barred = Vec::from_iter(values);
        barred.sort_unstable();
        Self::IsNot(barred)
    }

    /// The one value that it admits, if it says so.
    pub fn value(&self) -> Option<u16> {
        if let Self::Is(value) = self { Some(*value) } else { None }
    }

    pub fn admits(&self, value: u16) -> bool {
        match self {
            Self::Is(wanted) => value == *wanted,
            Self::IsNot(barred) => barred.binary_search(&value).is_err(),
        }
    }
}

/// What a rule does with one variable. A rule's clauses are sorted by variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clause {
    pub variable: usize,
    pub test: Test,
    /// The value that it leaves, if that may be another.
    pub to: Option<u16>,
}

impl Clause {
    /// One that changes nothing.
    pub fn is(variable: usize, value: u16) -> Self {
        Self { variable, test: Test::Is(value), to: None }
    }
}

/// What `clauses` make of `values`, unless one of their tests fails.
pub fn apply(clauses: &[Clause], values: &[u16]) -> Option<Values> {
    clauses.iter().all(|it| it.test.admits(values[it.variable])).then_some(())?;
    let mut after = values.to_vec();
    clauses.iter().for_each(|it| after[it.variable] = it.to.unwrap_or(values[it.variable]));
    Some(after)
}

/// Has `clauses` leave `variable` with the value `to`.
pub fn add_write(clauses: &mut Vec<Clause>, variable: usize, to: u16) {
    match clauses.binary_search_by_key(&variable, |clause| clause.variable) {
        Ok(index) => clauses[index].to = (clauses[index].test != Test::Is(to)).then_some(to),
        Err(index) => clauses.insert(index, Clause { variable, test: Test::ANY, to: Some(to) }),
    }
}

pub fn is_idle(clauses: &[Clause]) -> bool {
    clauses.iter().all(|clause| clause.to.is_none())
}
