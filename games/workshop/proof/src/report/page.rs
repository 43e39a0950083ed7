//! A report as one HTML file. It has no script, and asks for nothing beside it.

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::SecondsFormat;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, ReportedFlaw, ReportedScene, counted, pads, text};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

impl Report {
    /// It as a page, with the verdict first.
    pub fn html(&self) -> String {
        let (verdict, class) = verdict(self.flaws.is_empty());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content="Gamewright";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (verdict) ": " (text(&self.title)) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header class=(class) { h1 { (verdict) } p { (self.summary()) } }
                    main { (self.body()) }
                }
            }
        };
        page.into_string()
    }

    fn summary(&self) -> String {
        let (scenes, flaws) =
            (counted(self.scenes.len(), "cutscene"), counted(self.flaws.len(), "flaw"));
        let summary = format!("Tried {scenes}, and found {flaws}.");
        match self.gaps.len() {
            0 => summary,
            gaps => format!("{summary} A strict test would fail on {}.", counted(gaps, "gap")),
        }
    }

    fn body(&self) -> Markup {
        let date = self.utc().to_rfc3339_opts(SecondsFormat::Secs, true);
        html! {
            dl.facts {
                dt { "Game" } dd { strong { bdi { (text(&self.title)) } } }
                dt { "Date" } dd { time datetime=(date) { (self.utc().format("%Y-%m-%d, %H:%M UTC")) } }
                @for (heading, fact) in &self.facts { dt { (heading) } dd { (text(fact)) } }
            }
            @if !self.scenes.is_empty() {
                h2 { "At a glance" }
                (self.overview())
            }
            (flaws("Flaws", "flaw", &self.flaws, "Run each command in the folder where the test was run."))
            (flaws("Gaps", "gap", &self.gaps, "These did not count. With --strict, each is a flaw."))
            @if !self.scenes.is_empty() {
                (pads::recordings(&self.pads))
                h2 { "Cutscenes" }
                @for (number, scene) in (1..).zip(&self.scenes) { (self.scene(number, scene)) }
                (pads::census(&self.pads))
                h2 { "What the tables mean" }
                .legend { (pads::legend()) }
            }
            footer { span { "Tester" } span { "Signature" } span { "Date" } }
        }
    }

    fn overview(&self) -> Markup {
        let columns = pads::columns(&self.pads);
        html! {
            .scrolls tabindex="0" { table {
                thead { tr {
                    th scope="col" { "Cutscene" } th scope="col" { "Verdict" }
                    @for column in &columns { th scope="col" { (text(column)) } }
                } }
                tbody { @for (number, scene) in (1..).zip(&self.scenes) { tr {
                    th scope="row" { a href={ "#scene-" (number) } { (text(&scene.timeline)) } }
                    @let (verdict, class) = verdict(self.flaws_in(scene).is_empty());
                    td class=(class) { (verdict) }
                    @for column in &columns { (pads::summary(&self.pads, &scene.timeline, column)) }
                } } }
            } }
        }
    }

    fn scene(&self, number: usize, scene: &ReportedScene) -> Markup {
        let (name, flaws) = (text(&scene.timeline), self.flaws_in(scene));
        let (verdict, class) = verdict(flaws.is_empty());
        html! {
            article id={ "scene-" (number) } {
                .about {
                    h3 { bdi { (name) } " " span.badge.(class) { (verdict) } }
                    @if let Some(picture) = &scene.picture {
                        img alt={ "A moment of " (name) }
                            src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(picture)) };
                    }
                }
                .results {
                    ul {
                        @for note in &scene.notes { li { (text(note)) } }
                        @for (number, flaw) in flaws {
                            li { a href={ "#flaw-" (number) } { "Flaw " (number) } ": " (text(flaw.parts().0)) }
                        }
                        @for (number, gap) in (1..).zip(&self.gaps).filter(|(_, gap)| gap.is_in(scene)) {
                            li { a href={ "#gap-" (number) } { "Gap " (number) } ": " (text(gap.parts().0)) }
                        }
                    }
                    (pads::table(&self.pads, &scene.timeline))
                }
            }
        }
    }
}

/// The word, and the class that colours it.
fn verdict(has_passed: bool) -> (&'static str, &'static str) {
    if has_passed { ("Passed", "good") } else { ("Failed", "bad") }
}

fn flaws(heading: &str, class: &str, flaws: &[ReportedFlaw], about: &str) -> Markup {
    html! {
        @if !flaws.is_empty() {
            h2 { (heading) }
            p.quiet { (about) }
            ol class=(class) { @for (number, flaw) in (1..).zip(flaws) {
                @let (what, why) = flaw.parts();
                li id={ (class) "-" (number) } {
                    strong { (text(what)) }
                    @for line in why.lines() { p { (text(line.trim_start())) } }
                    dl { @for (shows, command) in &flaw.commands {
                        dt { (shows) } dd { code { (text(command)) } }
                    } }
                }
            } }
        }
    }
}
