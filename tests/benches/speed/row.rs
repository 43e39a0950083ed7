//! A line of the table: our figure, beside another.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

pub const HEADING: &str =
    "| Work | Ours | Beside | Theirs | Ratio | Aim |\n|---|--:|---|--:|--:|---|";

const MIB: f64 = 1024.0 * 1024.0;

/// A cost, so less is better.
#[derive(Clone, Debug)]
pub enum Figure {
    Time(Duration),
    Bytes(u64),
    /// Why there is none, such as "luajit is not installed".
    Missing(String),
}

impl From<Duration> for Figure {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

impl<T: Into<Self>> From<Result<T, String>> for Figure {
    fn from(measured: Result<T, String>) -> Self {
        measured.map_or_else(Self::Missing, Into::into)
    }
}

impl Figure {
    fn over(&self, other: &Self) -> Option<f64> {
        match (self, other) {
            (Self::Time(ours), Self::Time(theirs)) => Some(ours.div_duration_f64(*theirs)),
            (Self::Bytes(ours), Self::Bytes(theirs)) => Some(*ours as f64 / *theirs as f64),
            _ => None,
        }
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => match time.as_secs_f64() {
                secs @ 1.0.. => write!(f, "{} s", three_digits(secs)),
                secs @ 1e-3.. => write!(f, "{} ms", three_digits(secs * 1e3)),
                secs => write!(f, "{} µs", three_digits(secs * 1e6)),
            },
            Self::Bytes(bytes) => write!(f, "{} MiB", three_digits(*bytes as f64 / MIB)),
            Self::Missing(why) => f.write_str(why),
        }
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

/// Its ratio is ours over theirs.
pub struct Row {
    work: String,
    ours: Figure,
    beside: String,
    theirs: Figure,
    at_most: Option<f64>,
}

impl Row {
    pub fn new(
        work: impl Into<String>,
        ours: impl Into<Figure>,
        beside: impl Into<String>,
        theirs: impl Into<Figure>,
    ) -> Self {
        let (work, beside) = (work.into(), beside.into());
        Self { work, ours: ours.into(), beside, theirs: theirs.into(), at_most: None }
    }

    /// Gives the row an aim: that its ratio be no more than this.
    pub fn at_most(self, ratio: f64) -> Self {
        Self { at_most: Some(ratio), ..self }
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { work, ours, beside, theirs, at_most } = self;
        let ratio = ours.over(theirs);
        let verdict = |aim| match ratio {
            Some(ratio) if ratio <= aim => ": met",
            Some(_) => ": **missed**",
            None => "",
        };
        let aim = at_most.map(|aim| format!("≤ {}{}", three_digits(aim), verdict(aim)));
        let (ratio, aim) = (ratio.map(three_digits).unwrap_or_default(), aim.unwrap_or_default());
        write!(f, "| {work} | {ours} | {beside} | {theirs} | {ratio} | {aim} |")
    }
}
