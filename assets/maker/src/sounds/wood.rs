//! The sounds of Briar Wood: fighting, the stones and the bell. Pitched ones are in G.

use super::foley::{chime, creak, finish, glide, in_room, knock};
use super::instruments::harp;
use super::notation::{hz, pitch};
use super::signal::{Filter, Noise, Partial, add, fade, render, ring, rise, samples};
use crate::Result;

/// Each sound's name, its samples and its peak in decibels.
pub fn all() -> Result<[(&'static str, Vec<f32>); 9]> {
    let sounds = [
        ("swing", whoosh(0.2, [2_600.0, 900.0], 20), -13.0),
        ("dodge", whoosh(0.32, [500.0, 1_100.0], 21), -15.0),
        ("hit", hit(), -8.5),
        ("cut", cut(), -10.0),
        ("warn", warn(), -14.0),
        ("slam", slam(), -7.0),
        ("roar", roar(), -7.0),
        ("stone", stone()?, -8.0),
        ("bell", bell()?, -6.5),
    ];
    Ok(sounds.map(|(name, sound, peak_db)| (name, finish(sound, peak_db))))
}

/// Air that goes from one pitch to another.
fn whoosh(secs: f32, pitches_hz: [f32; 2], seed: u64) -> Vec<f32> {
    let (mut noise, mut bands) = (Noise::new(seed), pitches_hz.map(|hz| Filter::resonant(hz, 2.5)));
    render(secs, |t| {
        let (air, late) = (noise.white(), rise(t, secs));
        let [first, last] = bands.each_mut().map(|band| band.split(air).band);
        (first * (1.0 - late) + last * late) * rise(t, secs / 3.0) * rise(secs - t, secs / 2.0)
    })
}

/// Iron into green wood.
fn hit() -> Vec<f32> {
    let mut sound = vec![0.0; samples(0.3)];
    add(&mut sound, 0.0, 1.0, &knock(0.18, 150.0, 1_300.0, &mut Noise::new(22)));
    add(&mut sound, 0.0, 0.5, &glide(0.14, [660.0, 294.0], &[1.0, 0.4, 0.2]));
    in_room(sound, 0.5, 0.2)
}

/// Canes that snap one after another, and leaves that settle.
fn cut() -> Vec<f32> {
    let (mut sound, mut noise) = (whoosh(0.45, [4_200.0, 2_400.0], 23), Noise::new(24));
    for (at_secs, gain) in [(0.0, 1.0), (0.035, 0.7), (0.09, 0.8), (0.16, 0.4), (0.22, 0.25)] {
        let snap = knock(0.06, noise.about(340.0, 0.3), noise.about(2_600.0, 0.3), &mut noise);
        add(&mut sound, at_secs, gain, &snap);
    }
    in_room(sound, 0.5, 0.2)
}

/// A cane drawn back, tighter and tighter.
fn warn() -> Vec<f32> {
    let mut sound = creak(0.4, [30.0, 130.0], &mut Noise::new(25));
    add(&mut sound, 0.05, 0.25, &glide(0.36, [294.0, 587.0], &[1.0, 0.2]));
    sound
}

fn slam() -> Vec<f32> {
    let mut sound = vec![0.0; samples(0.7)];
    add(&mut sound, 0.0, 1.0, &knock(0.6, 52.0, 300.0, &mut Noise::new(26)));
    add(&mut sound, 0.03, 0.3, &cut());
    in_room(sound, 0.9, 0.3)
}

/// A whole tree's groan.
fn roar() -> Vec<f32> {
    const THROAT: [f32; 8] = [1.0, 0.8, 0.9, 0.5, 0.6, 0.3, 0.3, 0.15];
    let mut sound = vec![0.0; samples(1.5)];
    add(&mut sound, 0.0, 0.2, &glide(1.3, [98.0, 62.0], &THROAT));
    add(&mut sound, 0.05, 0.15, &glide(1.3, [104.0, 69.0], &THROAT));
    add(&mut sound, 0.0, 0.9, &creak(1.2, [80.0, 26.0], &mut Noise::new(27)));
    in_room(sound, 1.3, 0.4)
}

/// A low string, and glassy notes that climb out of it.
fn stone() -> Result<Vec<f32>> {
    let (mut sound, mut noise) = (vec![0.0; samples(2.2)], Noise::new(28));
    for string in ["G2", "D3", "G3"] {
        add(&mut sound, 0.0, 0.7, &harp(hz(pitch(string)?), 1.2, &mut noise));
    }
    add(&mut sound, 0.15, 0.45, &chime(1.9, 0.13, &["G4", "D5", "G5", "A5", "B5", "D6"])?);
    Ok(in_room(sound, 1.8, 0.5))
}

/// One stroke of the shrine's bell, with a church bell's hum, tierce and nominal.
fn bell() -> Result<Vec<f32>> {
    const SECS: f32 = 4.0;
    /// Pitch ratio, gain and seconds of ring.
    const PARTIALS: [(f32, f32, f32); 9] = [
        (0.5, 0.5, 9.0),
        (1.0, 0.6, 6.0),
        (1.004, 0.25, 6.0),
        (1.25, 0.3, 4.0),
        (1.5, 0.15, 3.0),
        (2.0, 0.55, 3.5),
        (3.0, 0.25, 1.6),
        (4.1, 0.15, 0.9),
        (5.4, 0.08, 0.4),
    ];
    let hz = hz(pitch("G4")?);
    let partial = |(ratio, gain, ring_secs)| Partial { hz: hz * ratio, gain, ring_secs };
    let mut sound = ring(SECS, PARTIALS.map(partial));
    fade(&mut sound, 0.003, SECS / 3.0);
    Ok(in_room(sound, 2.2, 0.35))
}
