//! The wardens' tune: the village's question, hurried into E minor over a drum.

use libm::sinf;

use super::instruments::{bass, bell, flute, harp};
use super::signal::{Filter, Noise, Phase, decay, fade, render};
use super::tune::Part::{Figure, Line};
use super::tune::{Player, Section, Tune};

const FLUTE: Player = Player { instrument: flute, level_db: 0.0, pan: -0.1, room: 0.45 };
const LOW_FLUTE: Player = Player { instrument: flute, level_db: -7.0, pan: -0.5, room: 0.55 };
const HARP: Player = Player { instrument: harp, level_db: -3.0, pan: 0.4, room: 0.35 };
const BASS: Player = Player { instrument: bass, level_db: -3.0, pan: 0.0, room: 0.1 };
const BELLS: Player = Player { instrument: bell, level_db: -9.0, pan: 0.55, room: 0.8 };
const DRUM: Player = Player { instrument: drum, level_db: -3.0, pan: 0.1, room: 0.3 };

pub const FIGHT: Tune = Tune {
    pulse_secs: 0.165,
    beat_pulses: 3,
    bar_pulses: 6,
    room_ring_secs: 1.6,
    peak_db: -9.0,
    sections: &[
        Section {
            chords: "Em | Em | C | D | Em | G | Am | B",
            parts: &[
                (FLUTE, Line(QUESTION)),
                (HARP, Figure("8 12 8 10 12 8")),
                (BASS, Figure("1 - 1 5 - 1")),
                (DRUM, Figure("1 . 8 5 . 8")),
            ],
        },
        Section {
            chords: "C | G | Am | Em | C | D | B | B",
            parts: &[
                (FLUTE, Line(RALLY)),
                (LOW_FLUTE, Line(UNDER_RALLY)),
                (HARP, Figure("5 8 10 12 10 8")),
                (BASS, Figure("1 - - 5 - -")),
                (DRUM, Figure("1 . . 5 8 8")),
            ],
        },
        Section {
            chords: "Em | Em | C | D | Em | Am | B | Em",
            parts: &[
                (FLUTE, Line(ANSWER)),
                (BELLS, Figure("15 - - - - -")),
                (HARP, Figure("8 12 8 10 12 8")),
                (BASS, Figure("1 - 1 5 - 1")),
                (DRUM, Figure("1 8 8 5 . 8")),
            ],
        },
    ],
};

const QUESTION: &str = "
    B4 - E5 E5 F#5 G5 | B5 - A5 G5 - E5 | G5 - E5 C5 D5 E5 | F#5 - D5 A4  - . |
    B4 - E5 E5 F#5 G5 | B5 - G5 D5 - G5 | A5 - E5 C5 -  E5 | D#5 - -  F#5 - . ";

const RALLY: &str = "
    E5 - - G5 - C6 | B5 - -   G5 - D5  | C5 - E5 A5 - G5 | G5  - F#5 E5 - . |
    E5 - - G5 - C6 | A5 - F#5 D5 - F#5 | B5 - -  A5 - G5 | F#5 - D#5 B4 - . ";

const UNDER_RALLY: &str = "
    C5 - - E5 - - | D5  - - B4 - - | A4  - - C5 - - | B4 - - G4  - . |
    G4 - - E5 - - | F#4 - - A4 - - | D#5 - - -  - - | B4 - - F#4 - . ";

const ANSWER: &str = "
    B4 - E5 E5 F#5 G5 | B5 - A5 G5 - E5 | G5  - E5  C5 D5 E5  | F#5 - A5 D6 - . |
    B5 - G5 E5 F#5 G5 | A5 - E5 C5 - A5 | F#5 - D#5 B4 -  D#5 | E5  - -  -  - . ";

/// A frame drum, whose skin sinks to its pitch as the slap dies.
fn drum(hz: f32, _: f32, noise: &mut Noise) -> Vec<f32> {
    let (mut skin, mut slap) = (Phase::default(), Filter::resonant(7.0 * hz, 1.0));
    let mut sound = render(0.3, |t| {
        let boom = sinf(skin.advance(hz * (0.5 + 0.8 * decay(t, 0.12)))) * decay(t, 0.4);
        0.7 * boom + 1.6 * slap.split(noise.white()).band * decay(t, 0.12)
    });
    fade(&mut sound, 0.002, 0.1);
    sound
}
