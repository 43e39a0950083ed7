//! What a search has found.

use gw_sim::Name;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// What a verdict takes for granted.
pub const ASSUMPTIONS: &[&str] = &[
    "a fight can be won, or lost, by a player who has a blow that works",
    "a race against a timer, or a Timeline that is no cutscene, can go either way",
    "the player is right beside a thing or far from it, at will",
    "a follower always gets back to the player, and neither it nor a load is left where a gate or a wall has stood",
    "a Dialogue offers the answers whose conditions hold once all is quiet",
    "of the lines that take turns, any may come next",
    "a moving ledge can be caught anywhere on its way, and no jump needs a foe to bounce off or has no room to spare",
];

/// What can be said of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// There is no dead end, and each ending can be reached.
    Proved,
    /// There is a dead end, or an ending that cannot be reached.
    Flawed,
    /// The search was cut short, or met what it cannot model.
    Unknown,
}

/// A tour that bots have played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundTour {
    /// Its file is `<name>.tour.json`.
    pub name: String,
    /// What it shows.
    pub about: String,
    /// Its steps.
    #[serde(skip)]
    pub steps: Vec<Json>,
}

impl FoundTour {
    /// What the `about` of each begins with.
    pub const CREDIT: &str = "Found by gw explore";

    /// `name` may be any words of an author's.
    pub(super) fn new(name: &str, about: &str, steps: Vec<Json>) -> Self {
        let name = name
            .chars()
            .take(60)
            .map(|it| if it.is_ascii_alphanumeric() { it.to_ascii_lowercase() } else { '_' });
        Self { name: name.collect(), about: format!("{}: {about}.", Self::CREDIT), steps }
    }

    /// The name of its file.
    pub fn file(&self) -> String {
        format!("{}.tour.json", self.name)
    }

    /// Its document, with a line for each step.
    pub fn document(&self) -> String {
        let steps = Vec::from_iter(self.steps.iter().map(|step| format!("    {step}")));
        let (id, about, steps) =
            (json!(format!("tour.{}", self.name)), json!(self.about), steps.join(",\n"));
        format!(
            "{{\n  \"kind\": \"Tour\",\n  \"id\": {id},\n  \"about\": {about},\n  \"steps\": [\n{steps}\n  ]\n}}\n"
        )
    }
}

/// A move after which no ending can be reached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The move, and what is lost by it.
    pub message: String,
    /// Where it is made.
    pub scene: Name,
    /// The way there.
    pub tour: FoundTour,
}

/// Something that no play can come to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unreached {
    /// `ending`, `cutscene`, `line`, `stage` or `item`.
    pub kind: &'static str,
    /// Its id, after that of its document if it is a part of one.
    pub id: String,
}

/// The result of [`explore`](super::explore).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Exploration {
    /// Each that bots have played into.
    pub dead_ends: Vec<DeadEnd>,
    /// Each ending that bots have reached, with how.
    pub wins: Vec<(Name, FoundTour)>,
    /// It is empty unless the search was complete.
    pub unreached: Vec<Unreached>,
    /// Pairs of cutscenes that each play once, and of which either can come first.
    pub either_order: Vec<[Name; 2]>,
    /// Each reason why not all is known.
    pub unknowns: Vec<String>,
    /// Ways to the cutscenes, if they were [asked for](super::ExploreOptions::tours_cutscenes).
    pub cutscene_tours: Vec<FoundTour>,
    /// The story as an SVG picture, unless the search was cut short.
    pub graph: Option<String>,
    /// How many states play can reach, unless the search was cut short.
    pub states: Option<f64>,
    /// Whether every fact was followed. If not, `states` counts only those that were, `unreached` may
    /// miss some, and `either_order` is empty.
    pub is_exact: bool,
    /// How many moves were tried on the real game.
    pub trials: usize,
    /// The scenes that it came to.
    pub scenes: Vec<Name>,
}

impl Exploration {
    /// What can be said of the game.
    pub fn verdict(&self) -> Verdict {
        if !self.dead_ends.is_empty() || self.unreached.iter().any(|it| it.kind == "ending") {
            Verdict::Flawed
        } else if self.unknowns.is_empty() {
            Verdict::Proved
        } else {
            Verdict::Unknown
        }
    }

    /// The tours of its dead ends, and then of its endings.
    pub fn tours(&self) -> impl Iterator<Item = &FoundTour> {
        self.dead_ends.iter().map(|it| &it.tour).chain(self.wins.iter().map(|(_, tour)| tour))
    }
}
