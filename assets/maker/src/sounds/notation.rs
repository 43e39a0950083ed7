//! Tunes as text. Bars are divided by `|`.
//!
//! - A *line* has one word for each pulse: a pitch (`G4`, `F#5`, `Bb3`), `-` to hold or `.` to rest.
//! - *Chords* (`G`, `Em`, `Bb`, `F#m`) share their bar equally.
//! - A *figure* is one bar of a line, with degrees of the chord for pitches (`1 5 8 10`). It starts
//!   again at each chord.

use crate::Result;

/// Chords have their roots in the octave that starts here, at E2.
const LOWEST_ROOT: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// In semitones, as MIDI counts them: A4 is 69.
    pub pitch: i32,
    pub start: usize,
    pub pulses: usize,
}

pub fn hz(pitch: i32) -> f32 {
    440.0 * libm::exp2f((pitch - 69) as f32 / 12.0)
}

pub fn count_bars(text: &str) -> usize {
    bars(text).count()
}

pub fn line(text: &str, bar_pulses: usize) -> Result<Vec<Note>> {
    if let Some(bar) = bars(text).find(|bar| bar.len() != bar_pulses) {
        return Err(format!("the bar `{}` should have {bar_pulses} pulses", bar.join(" ")).into());
    }
    notes(bars(text).flatten(), 0, pitch)
}

/// A figure played over each of the chords in turn.
pub fn figure(figure: &str, chords: &str, bar_pulses: usize) -> Result<Vec<Note>> {
    if figure.split_whitespace().count() != bar_pulses {
        return Err(format!("the figure `{figure}` should have {bar_pulses} pulses").into());
    }
    let (mut all, mut start) = (Vec::new(), 0);
    for bar in bars(chords) {
        if !bar_pulses.is_multiple_of(bar.len()) {
            return Err(format!("`{}` cannot share {bar_pulses} pulses", bar.join(" ")).into());
        }
        let pulses = bar_pulses / bar.len();
        for chord in bar {
            let words = figure.split_whitespace().take(pulses);
            all.extend(notes(words, start, |degree| chord_tone(chord, degree))?);
            start += pulses;
        }
    }
    Ok(all)
}

pub fn pitch(word: &str) -> Result<i32> {
    let (class, octave) = pitch_class(word)?;
    let octave: u8 = octave.parse().map_err(|_| format!("`{word}` needs an octave, as in G4"))?;
    Ok(class + 12 * (i32::from(octave) + 1))
}

fn bars(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split('|').map(|bar| bar.split_whitespace().collect())
}

fn notes<'a>(
    words: impl Iterator<Item = &'a str>,
    first_pulse: usize,
    pitch_of: impl Fn(&str) -> Result<i32>,
) -> Result<Vec<Note>> {
    let mut notes: Vec<Note> = Vec::new();
    for (start, word) in (first_pulse..).zip(words) {
        match (word, notes.last_mut()) {
            (".", _) => {}
            ("-", Some(held)) if held.start + held.pulses == start => held.pulses += 1,
            ("-", _) => return Err(format!("the `-` at pulse {start} has no note to hold").into()),
            _ => notes.push(Note { pitch: pitch_of(word)?, start, pulses: 1 }),
        }
    }
    Ok(notes)
}

fn chord_tone(chord: &str, degree: &str) -> Result<i32> {
    let (class, third) = match pitch_class(chord)? {
        (class, "") => (class, 4),
        (class, "m") => (class, 3),
        _ => return Err(format!("`{chord}` is no chord: write G or Gm").into()),
    };
    let above_root = match degree {
        "1" => 0,
        "3" => third,
        "5" => 7,
        "8" => 12,
        "10" => 12 + third,
        "12" => 19,
        "15" => 24,
        _ => return Err(format!("`{degree}` is no degree: write 1, 3, 5, 8, 10, 12 or 15").into()),
    };
    Ok(LOWEST_ROOT + (class - LOWEST_ROOT).rem_euclid(12) + above_root)
}

/// The semitones above C that a word starts by naming, and the rest of the word.
fn pitch_class(word: &str) -> Result<(i32, &str)> {
    let letters = [('C', 0), ('D', 2), ('E', 4), ('F', 5), ('G', 7), ('A', 9), ('B', 11)];
    let (class, rest) = letters
        .into_iter()
        .find_map(|(letter, class)| Some((class, word.strip_prefix(letter)?)))
        .ok_or_else(|| format!("`{word}` should start with a letter from A to G"))?;
    Ok(match rest.split_at_checked(1) {
        Some(("#", rest)) => (class + 1, rest),
        Some(("b", rest)) => (class - 1, rest),
        _ => (class, rest),
    })
}
