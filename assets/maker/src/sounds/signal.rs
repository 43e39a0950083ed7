//! The parts that every sound is built from: partials, noise, filters and envelopes.

use std::f32::consts::{PI, TAU};

use rand_core::Rng;
use rand_pcg::Pcg32;

pub const RATE_HZ: u32 = 44_100;
pub const RATE: f32 = RATE_HZ as f32;

pub fn samples(secs: f32) -> usize {
    (secs * RATE) as usize
}

/// A sound made one sample at a time, from the time in seconds.
pub fn render(secs: f32, mut sample: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..samples(secs)).map(|i| sample(i as f32 / RATE)).collect()
}

/// Adds `sound` to `track`, cutting off whatever runs past its end.
pub fn add(track: &mut [f32], at_secs: f32, gain: f32, sound: &[f32]) {
    for (sum, sample) in track.iter_mut().skip(samples(at_secs)).zip(sound) {
        *sum += gain * sample;
    }
}

pub fn peak(sound: &[f32]) -> f32 {
    sound.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn gain_of_db(db: f32) -> f32 {
    libm::powf(10.0, db / 20.0)
}

/// Rises from 0 to 1 over `secs`, with no corner to click.
pub fn rise(t: f32, secs: f32) -> f32 {
    let x = (t / secs).clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Falls from 1, by 60 dB in every `ring_secs`.
pub fn decay(t: f32, ring_secs: f32) -> f32 {
    gain_of_db(-60.0 * t / ring_secs)
}

/// Brings a sound in from silence and takes it out again.
pub fn fade(sound: &mut [f32], in_secs: f32, out_secs: f32) {
    let last = sound.len().saturating_sub(1);
    for (i, sample) in sound.iter_mut().enumerate() {
        *sample *= rise(i as f32 / RATE, in_secs) * rise((last - i) as f32 / RATE, out_secs);
    }
}

/// One dying sine wave of something struck or plucked.
pub struct Partial {
    pub hz: f32,
    pub gain: f32,
    pub ring_secs: f32,
}

/// Partials sounding together. Each is a point that spirals inwards, so it needs no sine per sample.
pub fn ring(secs: f32, partials: impl IntoIterator<Item = Partial>) -> Vec<f32> {
    let mut sound = vec![0.0; samples(secs)];
    for Partial { hz, gain, ring_secs } in partials.into_iter().filter(|p| p.hz < RATE / 2.0) {
        let shrink = f64::from(decay(1.0 / RATE, ring_secs));
        let (sin, cos) = libm::sincos(f64::from(TAU * hz / RATE));
        let (mut x, mut y) = (f64::from(gain), 0.0);
        for sample in &mut sound {
            *sample += y as f32;
            (x, y) = (shrink * (x * cos - y * sin), shrink * (x * sin + y * cos));
        }
    }
    sound
}

/// An oscillator's angle, which stays continuous as its pitch bends.
#[derive(Default)]
pub struct Phase(f32);

impl Phase {
    pub fn advance(&mut self, hz: f32) -> f32 {
        self.0 = (self.0 + hz / RATE).fract();
        self.0 * TAU
    }
}

/// Seeded chance: both the hiss in a sound and the unevenness of a player.
pub struct Noise(Pcg32);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// Evenly spread over -1 to 1.
    pub fn white(&mut self) -> f32 {
        self.0.next_u32() as i32 as f32 / -(i32::MIN as f32)
    }

    /// `value`, give or take the fraction `spread` of it.
    pub fn about(&mut self, value: f32, spread: f32) -> f32 {
        value * (1.0 + spread * self.white())
    }
}

/// A two-pole state-variable filter.
pub struct Filter {
    tuning: f32,
    damping: f32,
    memory: [f32; 2],
}

/// What a [`Filter`] makes of one sample. `band` has a gain of 1 at the centre.
pub struct Bands {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Filter {
    /// The sharpest filter that has no resonant peak.
    pub fn flat(hz: f32) -> Self {
        Self::resonant(hz, std::f32::consts::FRAC_1_SQRT_2)
    }

    pub fn resonant(hz: f32, q: f32) -> Self {
        Self { tuning: libm::tanf(PI * hz / RATE), damping: 1.0 / q, memory: [0.0; 2] }
    }

    pub fn split(&mut self, input: f32) -> Bands {
        let Self { tuning: g, damping: k, memory: [a, b] } = *self;
        let high = (input - (g + k) * a - b) / (1.0 + g * (g + k));
        let band = g * high + a;
        let low = g * band + b;
        self.memory = [g * high + band, g * band + low];
        Bands { low, band: k * band, high }
    }
}
