//! The cave's tune: the village's question, slowed and turned to E minor.
//!
//! Bells drip over a harp and a held bass, and then one flute answers from far off.

use super::instruments::{bass, bell, flute, harp};
use super::tune::Part::{Figure, Line};
use super::tune::{Player, Section, Tune};

const BELLS: Player = Player { instrument: bell, level_db: -4.0, pan: 0.35, room: 1.0 };
const DRIPS: Player = Player { instrument: bell, level_db: -13.0, pan: 0.65, room: 1.0 };
const FLUTE: Player = Player { instrument: flute, level_db: -6.0, pan: 0.1, room: 0.9 };
const HARP: Player = Player { instrument: harp, level_db: -3.0, pan: -0.4, room: 0.7 };
const BASS: Player = Player { instrument: bass, level_db: -5.0, pan: 0.0, room: 0.2 };

pub const CAVE: Tune = Tune {
    pulse_secs: 0.42,
    beat_pulses: 3,
    bar_pulses: 6,
    room_ring_secs: 3.6,
    peak_db: -14.0,
    sections: &[
        Section {
            chords: "Em | Em | C | G | Am | Em | C | Bm",
            parts: &[
                (BELLS, Line(QUESTION)),
                (HARP, Figure("5 8 10 - 12 -")),
                (BASS, Figure("1 - - - - -")),
            ],
        },
        Section {
            chords: "C | G | Am | Em | C | Am | Bm | Em",
            parts: &[
                (FLUTE, Line(ANSWER)),
                (DRIPS, Line(OVER_ANSWER)),
                (HARP, Figure("5 8 12 10 - 8")),
                (BASS, Figure("1 - - - - -")),
            ],
        },
    ],
};

const QUESTION: &str = "
    B4 - E5 E5 F#5 G5 | B5 - - G5 - E5 | G5 - - E5 - C5 | D5  - - - - . |
    A4 - C5 E5 -   A5 | G5 - - E5 - B4 | C5 - - E5 - G5 | F#5 - - - - . ";

const ANSWER: &str = "
    E4 - - G4 - C5 | B4 - - -  - G4 | A4  - - C5 - A4  | G4 - - E4 - . |
    E4 - - G4 - E5 | C5 - - B4 - A4 | F#4 - - B4 - F#4 | E4 - - -  - . ";

const OVER_ANSWER: &str = "
    . . . . . . | . . D6 - B5 - | . . . . . . | . . E6 - B5 - |
    . . . . . . | . . E6 - C6 - | . . . . . . | . . B5 - G5 - ";
