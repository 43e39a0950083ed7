//! What a tester signs: one model, written as a page for people and as JUnit XML for CI.

mod junit;
mod pads;
mod page;
mod pose;

use std::fmt::Display;
use std::time::SystemTime;

use chrono::{DateTime, Utc};
use gw_core::Timeline;
use gw_sim::{Id, printable};

use crate::{Flaw, PadTrials, Route, Tried};

/// What was tried of a game's cutscenes, and what came of it. It passes if it has no flaws.
#[non_exhaustive]
pub struct Report {
    /// The game's title.
    pub title: String,
    /// When it was tried.
    pub date: SystemTime,
    /// Its build and how it was tried, each under a heading.
    pub facts: Vec<(&'static str, String)>,
    /// Each cutscene.
    pub scenes: Vec<ReportedScene>,
    /// What each key and button did in them.
    pub pads: PadTrials,
    /// What is wrong.
    pub flaws: Vec<ReportedFlaw>,
    /// What a strict test would have called wrong too.
    pub gaps: Vec<ReportedFlaw>,
}

/// A cutscene in a [`Report`].
#[non_exhaustive]
pub struct ReportedScene {
    /// Its Timeline.
    pub timeline: Id<Timeline>,
    /// How it was come to and what was tried, a sentence each.
    pub notes: Vec<String>,
    /// A moment of it as a JPEG file, if one could be drawn.
    pub picture: Option<Vec<u8>>,
}

/// A flaw in a [`Report`].
#[non_exhaustive]
pub struct ReportedFlaw {
    /// The cutscene in which it shows, if it is in one.
    pub timeline: Option<Id<Timeline>>,
    /// A line that says what is wrong, and any more that say why.
    pub message: String,
    /// Commands for a shell, each after what it shows.
    pub commands: Vec<(&'static str, String)>,
}

impl Report {
    /// A report that has nothing in it yet.
    pub fn new(title: impl Into<String>, date: SystemTime) -> Self {
        Self {
            title: title.into(),
            date,
            facts: Vec::new(),
            scenes: Vec::new(),
            pads: PadTrials::default(),
            flaws: Vec::new(),
            gaps: Vec::new(),
        }
    }

    fn utc(&self) -> DateTime<Utc> {
        self.date.into()
    }

    /// The flaws that show in `scene`, each with its number among all, from 1.
    fn flaws_in(&self, scene: &ReportedScene) -> Vec<(usize, &ReportedFlaw)> {
        (1..).zip(&self.flaws).filter(|(_, flaw)| flaw.is_in(scene)).collect()
    }
}

impl ReportedScene {
    /// A cutscene with no notes or picture yet.
    pub fn new(timeline: Id<Timeline>) -> Self {
        Self { timeline, notes: Vec::new(), picture: None }
    }
}

impl From<&Tried> for ReportedScene {
    fn from(Tried { timeline, copies, skips, allowed, route, waiver }: &Tried) -> Self {
        let mut notes = vec![match route {
            Route::Hand(id) if id == timeline.name() => "Started by hand.".into(),
            _ => format!("Reached by {route}."),
        }];
        let (skips, copies) =
            (counted(*skips as usize, "skip"), counted(*copies as usize, "viewing"));
        notes.push(format!("Tried {skips}, from {copies}."));
        notes.extend(waiver.iter().map(|reason| format!("Unskippable, by a waiver: {reason}")));
        notes.extend(
            allowed.iter().map(|path| format!("A skip changes {path}, as game.json allows.")),
        );
        Self { notes, ..Self::new(timeline.clone()) }
    }
}

impl ReportedFlaw {
    /// A flaw that is in no cutscene, and has no commands yet.
    pub fn new(message: impl Display) -> Self {
        Self { timeline: None, message: message.to_string(), commands: Vec::new() }
    }

    /// Its first line, and the rest.
    fn parts(&self) -> (&str, &str) {
        self.message.split_once('\n').unwrap_or((&self.message, ""))
    }

    fn is_in(&self, scene: &ReportedScene) -> bool {
        self.timeline.as_ref() == Some(&scene.timeline)
    }
}

impl From<&Flaw> for ReportedFlaw {
    fn from(flaw: &Flaw) -> Self {
        Self { timeline: flaw.timeline.clone(), ..Self::new(flaw) }
    }
}

/// Words of which an author may have written some. Escaping keeps them from being markup; this
/// keeps them from turning their neighbours round, and from being what XML cannot hold.
fn text(words: impl Display) -> String {
    printable(&words.to_string()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
