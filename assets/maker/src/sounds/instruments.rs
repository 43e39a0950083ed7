//! The band. Each instrument plays one note, which starts and ends in silence.

use libm::sinf;

use super::signal::{Filter, Noise, Partial, Phase, fade, render, ring, rise};

/// Plays a pitch in hertz, held for so many seconds. The sound may ring on after that.
pub type Instrument = fn(hz: f32, held_secs: f32, &mut Noise) -> Vec<f32>;

/// A gut string, plucked with the pad of a finger and left to ring.
pub fn harp(hz: f32, held_secs: f32, noise: &mut Noise) -> Vec<f32> {
    const RINGS_ON_SECS: f32 = 0.9;
    const RING_SECS: f32 = 3.2;
    /// How much a stiff string sharpens its upper harmonics.
    const STIFFNESS: f32 = 0.000_04;
    let plucked_at = noise.about(0.17, 0.15);
    let harmonics = (1..=18).map(|n| n as f32).map(|n| Partial {
        hz: hz * n * (1.0 + STIFFNESS * n * n),
        gain: sinf(std::f32::consts::PI * n * plucked_at) / (n * n.sqrt()),
        ring_secs: RING_SECS / (1.0 + hz * n / 900.0),
    });
    let mut sound = ring(held_secs + RINGS_ON_SECS, harmonics);
    fade(&mut sound, 0.003, RINGS_ON_SECS);
    sound
}

/// A wooden flute: a puff of breath, a scoop up to the pitch, and vibrato as the note settles.
pub fn flute(hz: f32, held_secs: f32, noise: &mut Noise) -> Vec<f32> {
    const HARMONICS: [f32; 5] = [0.62, 0.19, 0.11, 0.03, 0.012];
    const ATTACK_SECS: f32 = 0.045;
    const RELEASE_SECS: f32 = 0.09;
    /// Shorter than the release, so that a repeated note is tongued and not merged.
    const OVERHANG_SECS: f32 = 0.03;
    const VIBRATO_DEPTH: f32 = 0.005;
    const SCOOP: f32 = 0.012;
    let vibrato_hz = noise.about(5.0, 0.08);
    let (mut pipe, mut vibrato) = (Phase::default(), Phase::default());
    let (mut bore, mut lip) = (Filter::resonant(2.0 * hz, 6.0), Filter::resonant(2_600.0, 1.2));
    let mut sound = render(held_secs + OVERHANG_SECS, |t| {
        let waver = sinf(vibrato.advance(vibrato_hz)) * rise(t - 0.18, 0.4);
        let onset = 1.0 - rise(t, 0.07);
        let angle = pipe.advance(hz * (1.0 + VIBRATO_DEPTH * waver - SCOOP * onset));
        let tone: f32 = (1..).zip(HARMONICS).map(|(n, gain)| gain * sinf(n as f32 * angle)).sum();
        let air = noise.white();
        let breath = 0.2 * bore.split(air).band + (0.03 + 0.07 * onset) * lip.split(air).band;
        let running_out = 1.0 - 0.4 * rise(t - 0.3, 1.2);
        (tone * (1.0 + 0.08 * waver) + breath) * running_out
    });
    fade(&mut sound, ATTACK_SECS, RELEASE_SECS);
    sound
}

/// A soft upright bass, with enough overtones to be heard on small speakers.
pub fn bass(hz: f32, held_secs: f32, _: &mut Noise) -> Vec<f32> {
    const HARMONICS: [f32; 4] = [0.75, 0.3, 0.1, 0.04];
    const RING_SECS: f32 = 4.5;
    let harmonics = (1..).zip(HARMONICS).map(|(n, gain)| {
        let n = n as f32;
        Partial { hz: hz * n, gain, ring_secs: RING_SECS / n }
    });
    let mut sound = ring(held_secs + 0.06, harmonics);
    fade(&mut sound, 0.014, 0.14);
    sound
}

/// A small handbell, which rings for as long as it likes.
pub fn bell(hz: f32, _: f32, _: &mut Noise) -> Vec<f32> {
    const SECS: f32 = 2.2;
    /// Pitch ratio, gain and seconds of ring. The close pair beats slowly, as cast metal does.
    const PARTIALS: [(f32, f32, f32); 6] = [
        (1.0, 0.55, 2.8),
        (1.002, 0.16, 2.4),
        (2.0, 0.1, 1.5),
        (3.01, 0.14, 0.9),
        (4.17, 0.05, 0.45),
        (5.43, 0.03, 0.25),
    ];
    let partial = |(ratio, gain, ring_secs)| Partial { hz: hz * ratio, gain, ring_secs };
    let mut sound = ring(SECS, PARTIALS.map(partial));
    fade(&mut sound, 0.002, SECS / 3.0);
    sound
}
