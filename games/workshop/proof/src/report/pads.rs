//! The parts of a report that tell of keys and pads.

use gw_core::Timeline;
use gw_sim::Id;
use indexmap::IndexSet;
use maud::{Markup, html};
use quick_junit::{TestCaseStatus, TestSuite};

use super::junit::{failure, test};
use super::text;
use crate::{PadCase, PadOutcome, PadTrial, PadTrials};

/// The headings of the columns that the overview has for the pads.
pub(super) fn columns(trials: &PadTrials) -> IndexSet<&str> {
    trials.rows().iter().map(|row| row.binding.as_str()).collect()
}

fn rows<'a>(trials: &'a PadTrials, scene: &Id<Timeline>) -> impl Iterator<Item = &'a PadTrial> {
    trials.rows().iter().filter(move |row| row.timeline == *scene)
}

/// The overview's cell for `scene` in `column`: what went wrong, or else what a tap did.
pub(super) fn summary(trials: &PadTrials, scene: &Id<Timeline>, column: &str) -> Markup {
    let row = rows(trials, scene).find(|row| row.binding == column);
    let outcomes = || row.into_iter().flat_map(|row| row.cases.values());
    cell(outcomes().find(|it| matches!(it, PadOutcome::Wrong(_))).or(outcomes().next()))
}

/// Each binding against each case, for one cutscene.
pub(super) fn table(trials: &PadTrials, scene: &Id<Timeline>) -> Markup {
    html! {
        @if rows(trials, scene).next().is_some() {
            .scrolls tabindex="0" { table {
                thead { tr { th scope="col" { "Skip" } @for case in PadCase::ALL { th scope="col" { (case) } } } }
                tbody { @for row in rows(trials, scene) { tr {
                    th scope="row" { (row.binding) }
                    @for case in PadCase::ALL { (cell(row.cases.get(&case))) }
                } } }
            } }
        }
    }
}

fn cell(outcome: Option<&PadOutcome>) -> Markup {
    match outcome {
        None => html! { td.quiet { "–" } },
        Some(PadOutcome::Skips) => html! { td.good { "skips" } },
        Some(PadOutcome::Asks) => html! { td.good { "asks" } },
        Some(PadOutcome::PlaysOn) => html! { td.quiet { "plays on" } },
        Some(PadOutcome::EndsFirst) => html! { td.quiet { "ends first" } },
        Some(PadOutcome::Wrong(why)) => html! { td.bad title=(text(why)) { "wrong" } },
    }
}

/// What the tables' words mean.
pub(super) fn legend() -> Markup {
    let cases = [
        (PadCase::Tap, "A short press skips. Where the cutscene asks for a hold, a hold does."),
        (
            PadCase::Held,
            "A button that is down from before does not skip until it is pressed again.",
        ),
        (
            PadCase::Mash,
            "Of many quick presses, the first that may skip does, and none answers a question.",
        ),
        (
            PadCase::TwoPads,
            "A press does not skip while another pad holds the button. Both at once do.",
        ),
        (PadCase::Replug, "Pulling the pad out pauses, and putting it back is no press."),
        (PadCase::Paused, "A press in the pause menu does not skip, then or afterwards."),
    ];
    let results = [
        ("skips", "The right press skipped, and none before it."),
        ("asks", "The skip stopped at the cutscene's question."),
        ("plays on", "The cutscene is unskippable, and was not skipped."),
        ("ends first", "The cutscene is too short for this case."),
        ("wrong", "The case failed."),
    ];
    html! {
        dl { @for (case, meaning) in cases { dt { (case) } dd { (meaning) } } }
        dl { @for (result, meaning) in results { dt { (result) } dd { (meaning) } } }
    }
}

/// For each column, a test of each cutscene.
pub(super) fn suites(trials: &PadTrials) -> impl Iterator<Item = TestSuite> {
    columns(trials).into_iter().map(|column| {
        let mut suite = TestSuite::new(column);
        for row in trials.rows().iter().filter(|row| row.binding == column) {
            let wrongs = row.cases.iter().filter_map(|(case, outcome)| match outcome {
                PadOutcome::Wrong(why) => Some(format!("{case}: {why}")),
                _ => None,
            });
            let wrongs: Vec<_> = wrongs.collect();
            let status = wrongs.first().map(|first| failure(first, &wrongs.join("\n")));
            let status = status.unwrap_or_else(TestCaseStatus::success);
            suite.add_test_case(test(column, &row.timeline, status));
        }
        suite
    })
}
