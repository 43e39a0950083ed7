//! A score, and its performance as a loop.

use std::f32::consts::FRAC_PI_4;

use super::instruments::Instrument;
use super::notation::{self, Note};
use super::reverb::Reverb;
use super::signal::{Filter, Noise, RATE, gain_of_db, peak, samples};
use crate::Result;

/// The first beat comes this late, so that the seam falls in the quiet before it.
const LEAD_IN_SECS: f32 = 0.041;
/// How far a player strays from the pulse, and from an even touch.
const LOOSE_SECS: f32 = 0.007;
const LOOSE_TOUCH: f32 = 0.08;
/// The weight of a note that is not on a beat.
const OFF_BEAT: f32 = 0.82;
const LOW_CUT_HZ: f32 = 30.0;

pub struct Tune {
    pub pulse_secs: f32,
    pub beat_pulses: usize,
    pub bar_pulses: usize,
    pub room_ring_secs: f32,
    pub peak_db: f32,
    pub sections: &'static [Section],
}

pub struct Section {
    pub chords: &'static str,
    pub parts: &'static [(Player, Part)],
}

/// What one player does in a section, in the [notation](super::notation).
pub enum Part {
    Line(&'static str),
    Figure(&'static str),
}

pub struct Player {
    pub instrument: Instrument,
    pub level_db: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// How much of the sound goes to the reverb.
    pub room: f32,
}

impl Tune {
    /// The loop's length in samples.
    pub fn frames(&self) -> usize {
        let bars: usize = self.sections.iter().map(|s| notation::count_bars(s.chords)).sum();
        samples((bars * self.bar_pulses) as f32 * self.pulse_secs)
    }

    /// Left and right. Whatever rings past the end, note or room, is heard at the start.
    pub fn perform(&self) -> Result<[Vec<f32>; 2]> {
        let mut mix = vec![Frame::default(); self.frames()];
        let mut noise = Noise::new(1);
        let mut first_pulse = 0;
        for section in self.sections {
            for (player, part) in section.parts {
                for note in self.notes(section, part)? {
                    let note = Note { start: first_pulse + note.start, ..note };
                    self.play(player, note, &mut noise, &mut mix);
                }
            }
            first_pulse += notation::count_bars(section.chords) * self.bar_pulses;
        }
        Ok(self.master(&mix))
    }

    fn notes(&self, section: &Section, part: &Part) -> Result<Vec<Note>> {
        match *part {
            Part::Line(line)
                if notation::count_bars(line) != notation::count_bars(section.chords) =>
            {
                Err(format!("`{line}` and its chords differ in length").into())
            }
            Part::Line(line) => notation::line(line, self.bar_pulses),
            Part::Figure(figure) => notation::figure(figure, section.chords, self.bar_pulses),
        }
    }

    fn play(&self, player: &Player, note: Note, noise: &mut Noise, mix: &mut [Frame]) {
        let held_secs = note.pulses as f32 * self.pulse_secs;
        let sound = (player.instrument)(notation::hz(note.pitch), held_secs, noise);
        let accent = if note.start.is_multiple_of(self.beat_pulses) { 1.0 } else { OFF_BEAT };
        let gain = noise.about(accent * gain_of_db(player.level_db), LOOSE_TOUCH);
        let (right, left) = libm::sincosf((player.pan + 1.0) * FRAC_PI_4);
        let at_secs =
            LEAD_IN_SECS + note.start as f32 * self.pulse_secs + LOOSE_SECS * noise.white();
        for (i, sample) in (samples(at_secs)..).zip(sound) {
            let frame = &mut mix[i % mix.len()];
            frame.dry[0] += gain * left * sample;
            frame.dry[1] += gain * right * sample;
            frame.to_room += gain * player.room * sample;
        }
    }

    fn master(&self, mix: &[Frame]) -> [Vec<f32>; 2] {
        let mut room = Reverb::new(self.room_ring_secs);
        let mut low_cuts = [(); 2].map(|()| Filter::flat(LOW_CUT_HZ));
        let mut hear = |frame: &Frame| {
            let wet = room.answer(frame.to_room);
            [0, 1].map(|side| low_cuts[side].split(frame.dry[side] + wet[side]).high)
        };
        // The room hears the end of the loop first, for long enough to fall by 120 dB.
        let warm_up = (2.0 * self.room_ring_secs * RATE) as usize;
        mix[mix.len().saturating_sub(warm_up)..].iter().for_each(|frame| _ = hear(frame));
        let heard: Vec<_> = mix.iter().map(hear).collect();
        let gain = gain_of_db(self.peak_db) / peak(heard.as_flattened());
        [0, 1].map(|side| heard.iter().map(|frame| gain * frame[side]).collect())
    }
}

#[derive(Clone, Default)]
struct Frame {
    dry: [f32; 2],
    to_room: f32,
}
