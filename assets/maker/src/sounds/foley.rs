//! What effects are put together from, and how each is finished.

use libm::sinf;

use super::notation::{hz, pitch};
use super::reverb::Reverb;
use super::signal::{
    Filter, Noise, Partial, Phase, RATE, add, decay, fade, gain_of_db, peak, render, ring, rise,
    samples,
};
use crate::Result;

/// A round tone that glides from one pitch to another as it dies.
pub fn glide(secs: f32, [from_hz, to_hz]: [f32; 2], harmonics: &[f32]) -> Vec<f32> {
    let mut phase = Phase::default();
    render(secs, |t| {
        let angle = phase.advance(from_hz + (to_hz - from_hz) * rise(t, 0.7 * secs));
        let tone: f32 = (1..).zip(harmonics).map(|(n, gain)| gain * sinf(n as f32 * angle)).sum();
        tone * rise(t, 0.006) * decay(t, 2.0 * secs) * rise(secs - t, secs / 3.0)
    })
}

/// Something heavy on stone: a thud, and grit round `grit_hz`.
pub fn knock(secs: f32, thud_hz: f32, grit_hz: f32, noise: &mut Noise) -> Vec<f32> {
    let (mut body, mut grit) = (Phase::default(), Filter::resonant(grit_hz, 1.4));
    render(secs, |t| {
        let thud = sinf(body.advance(thud_hz * (1.0 + decay(t, 0.1)))) * decay(t, secs);
        (0.6 * thud + 3.0 * grit.split(noise.white()).band * decay(t, 0.7 * secs)) * rise(t, 0.003)
    })
}

/// Small glassy bars, struck one after another.
pub fn chime(secs: f32, apart_secs: f32, notes: &[&str]) -> Result<Vec<f32>> {
    let mut sound = vec![0.0; samples(secs)];
    for (index, note) in notes.iter().enumerate() {
        let hz = hz(pitch(note)?);
        let partials = [(1.0, 1.0, secs), (2.76, 0.12, secs / 4.0)];
        let mut bar = ring(
            secs,
            partials.map(|(ratio, gain, ring_secs)| Partial { hz: hz * ratio, gain, ring_secs }),
        );
        fade(&mut bar, 0.002, secs / 3.0);
        add(&mut sound, index as f32 * apart_secs, 1.0, &bar);
    }
    Ok(in_room(sound, 0.7, 0.3))
}

/// Wood that sticks and slips, at a rate that glides from the first to the second.
pub fn creak(secs: f32, [from_hz, to_hz]: [f32; 2], noise: &mut Noise) -> Vec<f32> {
    /// The beam's modes: pitch, gain and seconds of ring.
    const MODES: [(f32, f32, f32); 5] = [
        (310.0, 0.3, 0.07),
        (545.0, 0.34, 0.06),
        (880.0, 0.24, 0.04),
        (1_390.0, 0.15, 0.03),
        (2_270.0, 0.07, 0.02),
    ];
    const SLIP_SECS: f32 = 0.08;
    let mut sound = vec![0.0; samples(secs + SLIP_SECS)];
    let mut t = 0.0;
    while t < secs {
        let rate_hz = from_hz + (to_hz - from_hz) * rise(t, secs);
        let strain = 0.9 + rate_hz / 400.0;
        let mode = |(hz, gain, ring_secs)| Partial { hz: hz * strain, gain, ring_secs };
        add(&mut sound, t, noise.about(1.0, 0.35), &ring(SLIP_SECS, MODES.map(mode)));
        t += noise.about(1.0 / rate_hz, 0.12);
    }
    fade(&mut sound, 0.15, 0.2);
    sound
}

pub fn in_room(sound: Vec<f32>, ring_secs: f32, wet: f32) -> Vec<f32> {
    let mut room = Reverb::new(ring_secs);
    sound.into_iter().map(|dry| dry + wet * room.answer(dry)[0]).collect()
}

/// Takes out any offset, brings both edges to silence, and sets the level.
pub fn finish(mut sound: Vec<f32>, peak_db: f32) -> Vec<f32> {
    let mut low_cut = Filter::flat(28.0);
    sound.iter_mut().for_each(|sample| *sample = low_cut.split(*sample).high);
    let secs = sound.len() as f32 / RATE;
    fade(&mut sound, 0.002, secs / 5.0);
    let gain = gain_of_db(peak_db) / peak(&sound);
    sound.into_iter().map(|sample| gain * sample).collect()
}
