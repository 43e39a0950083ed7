//! The trials as a table in a terminal.

use std::fmt;

use gw_core::Timeline;
use gw_sim::Id;

use super::models::KEYBOARD;
use super::{PadCase, PadTrial, PadTrials};

impl PadTrials {
    /// The rows of `scene`, each with its devices in words. Those that differ in nothing else are one.
    pub(crate) fn merged_rows(&self, scene: &Id<Timeline>) -> Vec<(&PadTrial, String)> {
        merged(self.rows().iter().filter(|row| row.timeline == *scene))
    }
}

fn merged<'a>(rows: impl Iterator<Item = &'a PadTrial> + Clone) -> Vec<(&'a PadTrial, String)> {
    let mut merged = Vec::<(&PadTrial, Vec<_>)>::new();
    for row in rows.clone() {
        let is_alike = |it: &PadTrial| it.binding == row.binding && it.cases == row.cases;
        match merged.iter_mut().find(|(it, _)| is_alike(it)) {
            Some((_, devices)) => devices.push(row.device.as_str()),
            None => merged.push((row, vec![row.device.as_str()])),
        }
    }
    let pads = rows.map(|row| row.device.as_str()).filter(|&device| device != KEYBOARD);
    let in_words = |devices: Vec<&str>| match pads.clone().all(|pad| devices.contains(&pad)) {
        true => "every pad".into(),
        false => devices.join(", "),
    };
    merged.into_iter().map(|(row, devices)| (row, in_words(devices))).collect()
}

impl fmt::Display for PadTrials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["cutscene", "device", "skip"].map(String::from).into_iter();
        let mut lines: Vec<Vec<_>> =
            vec![heading.chain(PadCase::ALL.map(|it| it.to_string())).collect()];
        for rows in self.rows().chunk_by(|a, b| a.timeline == b.timeline) {
            for (row, device) in merged(rows.iter()) {
                let cells = PadCase::ALL.map(|it| row.cases.get(&it).map_or("-", |it| it.word()));
                let names = [row.timeline.to_string(), device, row.binding.clone()];
                lines.push(names.into_iter().chain(cells.map(String::from)).collect());
            }
        }
        let width =
            |column| lines.iter().map(|line: &Vec<String>| String::len(&line[column])).max();
        let widths: Vec<_> = (0..lines[0].len()).filter_map(width).collect();
        lines.iter().try_for_each(|line| {
            let cells = line.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
            writeln!(f, "{}", cells.collect::<String>().trim_end())
        })
    }
}
