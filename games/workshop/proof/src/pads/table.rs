//! The trials as a table in a terminal.

use std::fmt;

use super::trials::KEYBOARD;
use super::{PadCase, PadTrial, PadTrials};

/// `rows` of one cutscene, with those that differ only in their device as one.
fn merged(rows: &[PadTrial]) -> Vec<(&PadTrial, Vec<&str>)> {
    let mut merged = Vec::<(&PadTrial, Vec<_>)>::new();
    for row in rows {
        match merged
            .iter_mut()
            .find(|(it, _)| (&it.binding, &it.cases) == (&row.binding, &row.cases))
        {
            Some((_, devices)) => devices.push(row.device.as_str()),
            None => merged.push((row, vec![row.device.as_str()])),
        }
    }
    merged
}

impl fmt::Display for PadTrials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["cutscene", "device", "skip"].map(String::from).into_iter();
        let mut lines: Vec<Vec<_>> =
            vec![heading.chain(PadCase::ALL.map(|it| it.to_string())).collect()];
        for rows in self.rows().chunk_by(|a, b| a.timeline == b.timeline) {
            for (row, devices) in merged(rows) {
                let mut pads = rows.iter().map(|it| &*it.device).filter(|&it| it != KEYBOARD);
                let is_every_pad = pads.all(|pad| devices.contains(&pad));
                let device = if is_every_pad { "every pad".into() } else { devices.join(", ") };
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
