//! The short sounds. Those with a pitch are in G, to agree with the village's tune.

use libm::sinf;

use super::foley::{creak, finish, in_room};
use super::instruments::{bell, harp};
use super::notation::{hz, pitch};
use super::signal::{
    Filter, Noise, Partial, Phase, RATE, add, decay, fade, render, ring, rise, samples,
};
use crate::Result;

const STEP_PEAK_DB: f32 = -15.0;
const CONFIRM_PEAK_DB: f32 = -8.0;
const LINE_PEAK_DB: f32 = -15.0;
const OMEN_PEAK_DB: f32 = -7.0;

/// Every effect, by the name of its file.
pub fn all() -> Result<Vec<(String, Vec<f32>)>> {
    let steps = (1..=4).map(|n| (format!("step{n}"), step(n)));
    let cues = [("confirm", confirm()?), ("line", line()?), ("omen", omen())];
    let named = cues.into_iter().chain(super::acts::all()?).chain(super::wood::all()?);
    Ok(steps.chain(named.map(|(name, sound)| (name.into(), sound))).collect())
}

/// A heel on earth and then the sole on grass. Each seed is another step.
fn step(seed: u64) -> Vec<f32> {
    const SECS: f32 = 0.22;
    const BLADES_PER_SEC: f32 = 900.0;
    let mut noise = Noise::new(seed);
    let thud_hz = noise.about(95.0, 0.15);
    let sole_secs = noise.about(0.04, 0.3);
    let mut earth = Filter::flat(noise.about(480.0, 0.25));
    let mut grass = Filter::resonant(noise.about(2_300.0, 0.25), 0.9);
    let mut soften = Filter::flat(5_000.0);
    let mut heel = Phase::default();
    let sound = render(SECS, |t| {
        let thud = sinf(heel.advance(thud_hz * (1.0 + decay(t, 0.08)))) * decay(t, 0.13);
        let soil = earth.split(noise.white()).low * decay(t, 0.22);
        let snaps = noise.white().abs() < BLADES_PER_SEC / RATE;
        let blades = grass.split(noise.white() * if snaps { 5.0 } else { 0.6 }).band;
        let sole = rise(t, sole_secs) * decay((t - sole_secs).max(0.0), 0.26);
        soften.split(0.3 * thud + 2.6 * soil + 0.3 * blades * sole).low * rise(t, 0.008)
    });
    finish(sound, STEP_PEAK_DB)
}

/// A sweep up the harp, and a bell on top.
fn confirm() -> Result<Vec<f32>> {
    const STRING_SECS: f32 = 0.05;
    let (mut sound, mut noise) = (vec![0.0; samples(1.6)], Noise::new(5));
    let mut at_secs = 0.0;
    for string in ["G3", "D4", "G4", "B4", "D5"] {
        add(&mut sound, at_secs, 0.7, &harp(hz(pitch(string)?), 0.3, &mut noise));
        at_secs += STRING_SECS;
    }
    add(&mut sound, at_secs, 0.8, &bell(hz(pitch("G5")?), 0.0, &mut noise));
    Ok(finish(in_room(sound, 1.4, 0.5), CONFIRM_PEAK_DB))
}

/// Two taps on wooden bars, soft enough to be heard hundreds of times.
fn line() -> Result<Vec<f32>> {
    let mut sound = vec![0.0; samples(0.42)];
    for (at_secs, gain, note) in [(0.0, 0.65, "D5"), (0.06, 1.0, "G5")] {
        let hz = hz(pitch(note)?);
        let body = Partial { hz, gain: 1.0, ring_secs: 0.35 };
        let knock = Partial { hz: 4.0 * hz, gain: 0.1, ring_secs: 0.08 };
        let mut tap = ring(0.35, [body, knock]);
        fade(&mut tap, 0.005, 0.1);
        add(&mut sound, at_secs, gain, &tap);
    }
    Ok(finish(in_room(sound, 0.5, 0.3), LINE_PEAK_DB))
}

/// The ground groans on a sinking tritone, and the beam that held the bell creaks.
fn omen() -> Vec<f32> {
    const SECS: f32 = 1.6;
    /// Pitch and gain. The upper ones carry the unease to speakers that have no bass.
    const DRONES: [(f32, f32); 6] =
        [(49.0, 0.3), (69.3, 0.26), (98.0, 0.2), (103.8, 0.14), (138.6, 0.14), (207.7, 0.08)];
    const SAG: f32 = 0.06;
    let mut noise = Noise::new(6);
    let mut ground = Filter::resonant(130.0, 1.0);
    let mut phases = DRONES.map(|_| Phase::default());
    let mut sound = render(SECS, |t| {
        let sag = 1.0 - SAG * rise(t, SECS);
        let drones = phases.iter_mut().zip(DRONES);
        let drone: f32 =
            drones.map(|(phase, (hz, gain))| gain * sinf(phase.advance(hz * sag))).sum();
        drone + 4.0 * ground.split(noise.white()).low
    });
    fade(&mut sound, 0.22, 0.95);
    add(&mut sound, 0.3, 0.9, &creak(0.6, [24.0, 75.0], &mut noise));
    add(&mut sound, 0.95, 0.5, &creak(0.35, [58.0, 20.0], &mut noise));
    finish(in_room(sound, 1.2, 0.5), OMEN_PEAK_DB)
}
