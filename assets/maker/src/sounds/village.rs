//! The village's tune: a slow jig in G, in the form AABA.
//!
//! The flute asks over harp and bass. A second flute joins for the answer and the middle, which
//! climbs through E minor, and handbells bring the tune home.

use super::instruments::{bass, bell, flute, harp};
use super::tune::Part::{Figure, Line};
use super::tune::{Player, Section, Tune};

const FLUTE: Player = Player { instrument: flute, level_db: 0.0, pan: -0.12, room: 0.55 };
const LOW_FLUTE: Player = Player { instrument: flute, level_db: -9.0, pan: -0.55, room: 0.65 };
const HARP: Player = Player { instrument: harp, level_db: -2.0, pan: 0.4, room: 0.45 };
const BASS: Player = Player { instrument: bass, level_db: -4.0, pan: 0.0, room: 0.1 };
const BELLS: Player = Player { instrument: bell, level_db: -10.0, pan: 0.55, room: 0.9 };

pub const VILLAGE: Tune = Tune {
    pulse_secs: 0.27,
    beat_pulses: 3,
    bar_pulses: 6,
    room_ring_secs: 1.9,
    peak_db: -10.0,
    sections: &[
        Section {
            chords: "G | G | C | G D | G | Em | Am | D",
            parts: &[
                (FLUTE, Line(QUESTION)),
                (HARP, Figure("5 8 10 12 - 8")),
                (BASS, Figure("1 - - - - -")),
            ],
        },
        Section {
            chords: ANSWER_CHORDS,
            parts: &[
                (FLUTE, Line(ANSWER)),
                (LOW_FLUTE, Line(UNDER_ANSWER)),
                (HARP, Figure("5 8 10 12 10 8")),
                (BASS, Figure("1 - - 5 - -")),
            ],
        },
        Section {
            chords: "Em | Bm | C | G | Am | G Em | F | D",
            parts: &[
                (FLUTE, Line(MIDDLE)),
                (LOW_FLUTE, Line(UNDER_MIDDLE)),
                (HARP, Figure("8 12 10 15 12 10")),
                (BASS, Figure("1 - - - - 5")),
            ],
        },
        Section {
            chords: ANSWER_CHORDS,
            parts: &[
                (FLUTE, Line(ANSWER)),
                (LOW_FLUTE, Line(UNDER_ANSWER)),
                (BELLS, Line(OVER_ANSWER)),
                (HARP, Figure("5 8 10 12 10 8")),
                (BASS, Figure("1 - - 5 - -")),
            ],
        },
    ],
};

const QUESTION: &str = "
    D4 - G4 G4 A4 B4 | D5 - -  B4 - G4 | E5 - D5 C5 - E5  | B4 - - A4 - . |
    D4 - G4 G4 A4 B4 | E5 - -  B4 - G4 | C5 - B4 A4 - G4  | A4 - - -  - . ";

const ANSWER_CHORDS: &str = "G | G | C | G D | G | Em | Am D | G";

const ANSWER: &str = "
    D4 - G4 G4 A4 B4 | D5 - -  B4 - G4 | E5 - D5 C5 - E5  | B4 - - A4 - . |
    D4 - G4 G4 A4 B4 | E5 - -  B4 - G4 | C5 - B4 A4 - F#4 | G4 - - -  - . ";

const UNDER_ANSWER: &str = "
    B3 - -  D4 -  -  | G4 - -  D4 - -  | G4 - -  E4 - -   | D4 - - F#4 - . |
    B3 - -  D4 -  -  | G4 - -  -  - E4 | E4 - -  C4 - -   | B3 - - -   - . ";

const OVER_ANSWER: &str = "
    G5 - -  .  .  .  | D6 - -  B5 - -  | E6 - -  C6 - -   | B5 - -  A5 -  D6 |
    G5 - -  .  .  .  | E6 - -  B5 - -  | C6 - -  A5 - -   | G5 B5 D6 G6 - -  ";

const MIDDLE: &str = "
    E5 - E5 E5 F#5 G5 | F#5 - D5 B4 - .  | E5 - E5 E5 D5 C5 | D5 - B4 G4 - . |
    C5 - C5 C5 D5  E5 | D5  - B4 G4 - B4 | A4 - C5 F5 -  E5 | D5 - -  -  - . ";

const UNDER_MIDDLE: &str = "
    G4 - -  B4 -   -  | B4  - -  F#4 - . | G4 - -  -  -  E4 | G4 - -  D4  - . |
    E4 - -  A4 -   -  | B4  - G4 E4 - G4 | F4 - -  A4 -  -  | A4 - G4 F#4 - . ";
