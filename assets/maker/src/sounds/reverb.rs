//! A room: eight echoes that feed one another.

use super::signal::{Filter, RATE, decay};

/// In samples. They are primes, so that echoes seldom land together.
const ECHOES: [usize; 8] = [1_237, 1_493, 1_777, 2_053, 2_381, 2_713, 3_089, 3_469];
const DIFFUSERS: [usize; 4] = [149, 211, 379, 557];
const DIFFUSION: f32 = 0.62;
/// The fraction of its last sample that an echo keeps, so that the treble dies first.
const DULLING: f32 = 0.3;
/// Bass is kept out of the room, where it would be mud.
const LOW_CUT_HZ: f32 = 180.0;

pub struct Reverb {
    low_cut: Filter,
    diffusers: [Delay; 4],
    echoes: [Delay; 8],
    feedback: [f32; 8],
    dulled: [f32; 8],
}

impl Reverb {
    pub fn new(ring_secs: f32) -> Self {
        Self {
            low_cut: Filter::flat(LOW_CUT_HZ),
            diffusers: DIFFUSERS.map(Delay::new),
            echoes: ECHOES.map(Delay::new),
            feedback: ECHOES.map(|length| decay(length as f32 / RATE, ring_secs)),
            dulled: [0.0; 8],
        }
    }

    /// The room's answer to one more sample, left and right.
    pub fn answer(&mut self, input: f32) -> [f32; 2] {
        let mut input = self.low_cut.split(input).high;
        for diffuser in &mut self.diffusers {
            let old = diffuser.oldest();
            let new = input + DIFFUSION * old;
            diffuser.push(new);
            input = old - DIFFUSION * new;
        }
        for (i, dulled) in self.dulled.iter_mut().enumerate() {
            *dulled =
                DULLING * *dulled + (1.0 - DULLING) * self.feedback[i] * self.echoes[i].oldest();
        }
        // A Householder reflection spreads each echo over the others and keeps their energy.
        let shared = self.dulled.iter().sum::<f32>() * 2.0 / ECHOES.len() as f32;
        for (echo, dulled) in self.echoes.iter_mut().zip(self.dulled) {
            echo.push(input + dulled - shared);
        }
        let [a, b, c, d, e, f, g, h] = self.dulled;
        [a - c + e - g, b - d + f - h].map(|side| side / 4.0)
    }
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = (self.at + 1) % self.samples.len();
    }
}
