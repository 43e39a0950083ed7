//! A report as JUnit XML: a test for the game, one for each cutscene, and those of the pads.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, ReportedFlaw, pads, text};

impl Report {
    /// It as JUnit XML, which has a failure exactly if it has a flaw.
    ///
    /// # Errors
    /// If the XML cannot be made.
    pub fn junit(&self) -> Result<String, impl std::error::Error + use<>> {
        let mut game = TestSuite::new(text(&self.title));
        for (heading, fact) in &self.facts {
            game.add_property((heading.to_lowercase().as_str(), text(fact).as_str()));
        }
        let is_elsewhere = |flaw: &&ReportedFlaw| !self.scenes.iter().any(|it| flaw.is_in(it));
        let status = outcome(self.flaws.iter().filter(is_elsewhere));
        game.add_test_case(test("game", "documents, tours and saves", status));
        for scene in &self.scenes {
            let status = outcome(self.flaws.iter().filter(|flaw| flaw.is_in(scene)));
            let gaps = self.gaps.iter().filter(|gap| gap.is_in(scene)).map(|gap| &gap.message);
            let notes: Vec<_> = scene.notes.iter().chain(gaps).map(text).collect();
            let mut test = test("cutscenes", &scene.timeline, status);
            test.set_system_out(notes.join("\n"));
            game.add_test_case(test);
        }

        let mut report = quick_junit::Report::new("Gamewright");
        report.set_timestamp(self.utc());
        for mut suite in [game].into_iter().chain(pads::suites(&self.pads)) {
            suite.set_timestamp(self.utc());
            report.add_test_suite(suite);
        }
        report.to_string()
    }
}

pub(super) fn test(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(text(name), status);
    test.set_classname(text(class));
    test
}

pub(super) fn failure(message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(text(message)).set_description(text(details));
    status
}

fn outcome<'a>(flaws: impl Iterator<Item = &'a ReportedFlaw>) -> TestCaseStatus {
    let flaws: Vec<_> = flaws.collect();
    let details = flaws.iter().map(|flaw| {
        let commands = flaw.commands.iter().map(|(what, command)| format!("\n  {what}: {command}"));
        flaw.message.clone() + &commands.collect::<String>()
    });
    let details = details.collect::<Vec<_>>().join("\n\n");
    flaws.first().map_or_else(TestCaseStatus::success, |first| failure(first.parts().0, &details))
}
