//! The parts of a report that tell of keys and pads.

use gw_core::Timeline;
use gw_sim::Id;
use indexmap::IndexSet;
use maud::{Markup, html};
use quick_junit::{TestCaseStatus, TestSuite};

use super::junit::{failure, test};
use super::{counted, text};
use crate::{KnownPad, PadCase, PadOutcome, PadTrial, PadTrials};

/// The headings of the columns that the overview has for the pads.
pub(super) fn columns(trials: &PadTrials) -> IndexSet<&str> {
    trials.rows().iter().map(|row| row.device.as_str()).collect()
}

fn rows<'a>(trials: &'a PadTrials, scene: &Id<Timeline>) -> impl Iterator<Item = &'a PadTrial> {
    trials.rows().iter().filter(move |row| row.timeline == *scene)
}

/// The overview's cell for `scene` in `column`: what went wrong, or else what a tap did.
pub(super) fn summary(trials: &PadTrials, scene: &Id<Timeline>, column: &str) -> Markup {
    let its = || rows(trials, scene).filter(|row| row.device == column);
    let outcomes = || its().flat_map(|row| row.cases.values());
    let tap = || outcomes().find(|&it| *it != PadOutcome::Lacks);
    cell(outcomes().find(|it| it.fault().is_some()).or_else(tap))
}

/// Each device and binding against each case, for one cutscene.
pub(super) fn table(trials: &PadTrials, scene: &Id<Timeline>) -> Markup {
    html! {
        @if rows(trials, scene).next().is_some() {
            .scrolls tabindex="0" { table {
                thead { tr { th scope="col" { "Device" } th scope="col" { "Skip" } @for case in PadCase::ALL { th scope="col" { (case) } } } }
                tbody { @for (row, device) in trials.merged_rows(scene) { tr {
                    th scope="row" title=(text(&device)) { (text(&device)) } td { (row.binding) }
                    @for case in PadCase::ALL { (cell(row.cases.get(&case))) }
                } } }
            } }
        }
    }
}

fn cell(outcome: Option<&PadOutcome>) -> Markup {
    match outcome {
        None => html! { td.quiet { "–" } },
        Some(it @ (PadOutcome::Skips | PadOutcome::Asks | PadOutcome::Answers)) => {
            html! { td.good { (it.word()) } }
        }
        Some(PadOutcome::Wrong(why)) => html! { td.bad title=(text(why)) { "wrong" } },
        Some(it) => html! { td.quiet { (it.word()) } },
    }
}

/// What each recorded pad sent, and what that did.
pub(super) fn recordings(trials: &PadTrials) -> Markup {
    /// A tester who mashes sends thousands. The last are those that count.
    const MAX_LINES: usize = 40;
    html! {
        @for recording in trials.recordings() {
            h2 { @if recording.injected { "With injected events" } @else { "With a real pad" } }
            p { (text(recording.summary())) }
            ul.quiet { @for device in &recording.devices { li { (text(device)) } } }
            .scrolls tabindex="0" { table.takes {
                thead { tr { @for heading in ["Cutscene", "Result", "Pad", "What was sent, and what it did"] {
                    th scope="col" { (heading) }
                } } }
                tbody { @for take in &recording.takes { tr {
                    th scope="row" { (text(&take.cutscene)) }
                    (cell(Some(&take.outcome)))
                    td { @if let Some(pad) = &take.pad { (text(&pad.name)) } }
                    @let earlier = take.log.len().saturating_sub(MAX_LINES);
                    td.log {
                        @if earlier > 0 { p { "(" (earlier) " earlier lines)" } }
                        @for line in &take.log[earlier..] { p { (text(line)) } }
                    }
                } } }
            } }
        }
    }
}

/// On how many known pads the game can be played, and the name of each of the rest.
pub(super) fn census(trials: &PadTrials) -> Markup {
    html! {
        @if trials.census().known > 0 {
            h2 { "Every known pad" }
            p { (trials.census().summary()) " A pad counts once for each system. The rest are no flaw:" }
            @for (why, pads) in &trials.census().unfit {
                h3.unfit { (counted(pads.len(), "pad")) ": " (text(why)) }
                p.names { (text(named(pads))) }
            }
        }
    }
}

/// Several models may have one name.
fn named(pads: &[KnownPad]) -> String {
    let alike = pads.chunk_by(|a, b| (&a.name, a.system) == (&b.name, b.system));
    let names = alike.map(|alike| match alike {
        [one] => one.to_string(),
        _ => format!("{} ×{}", alike[0], alike.len()),
    });
    names.collect::<Vec<_>>().join(", ")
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
        (PadCase::Answer, "That device alone can give every choice of the cutscene's questions."),
    ];
    let results = [
        ("skips", "The right press skipped, and none before it."),
        ("asks", "The skip stopped at the cutscene's question."),
        ("answers", "Every choice can be given."),
        ("lacks it", "The device has no such key or button, but has another that skips."),
        ("plays on", "The cutscene is unskippable, and was not skipped."),
        ("ends first", "The cutscene is too short for this case."),
        ("wrong", "The case failed."),
    ];
    html! {
        dl { @for (case, meaning) in cases { dt { (case) } dd { (meaning) } } }
        dl { @for (result, meaning) in results { dt { (result) } dd { (meaning) } } }
    }
}

/// A suite for each device and each recording, with a test of each cutscene; and then the census.
pub(super) fn suites(trials: &PadTrials) -> impl Iterator<Item = TestSuite> {
    let devices = columns(trials).into_iter().map(|device| {
        let mut suite = TestSuite::new(text(device));
        for row in trials.rows().iter().filter(|row| row.device == device) {
            let wrongs =
                row.cases.iter().filter_map(|(case, it)| Some(format!("{case}: {}", it.fault()?)));
            let wrongs: Vec<_> = wrongs.collect();
            let status = wrongs.first().map(|first| failure(first, &wrongs.join("\n")));
            let status = status.unwrap_or_else(TestCaseStatus::success);
            suite.add_test_case(test(
                device,
                &format!("{} with {}", row.timeline, row.binding),
                status,
            ));
        }
        suite
    });
    let recordings = trials.recordings().iter().map(|recording| {
        let mut suite = TestSuite::new(text(&recording.name));
        for take in &recording.takes {
            let status =
                take.outcome.fault().map_or_else(TestCaseStatus::success, |it| failure(it, it));
            let mut test = test(&recording.name, &take.cutscene, status);
            test.set_system_out(text(take.log.join("\n")));
            suite.add_test_case(test);
        }
        suite
    });
    let census = (trials.census().known > 0).then(|| {
        let unfit =
            trials.census().unfit.iter().map(|(why, pads)| format!("{why}: {}", named(pads)));
        let mut suite = TestSuite::new("known pads");
        suite.add_property(("census", trials.census().summary().as_str()));
        suite.set_system_out(text(unfit.collect::<Vec<_>>().join("\n")));
        suite
    });
    devices.chain(recordings).chain(census)
}
