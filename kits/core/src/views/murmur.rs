//! An archetype's `murmur`: wordless syllables, heard while a line with no voice is typed.

use std::f32::consts::{PI, TAU};

use gw_frame::{Audio, HasVoices, LoadAssets, Placement, Sound};
use gw_sim::{Archetype, AssetPath, Block, Compile, Compiler, Located, Name, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

const RATE: u32 = 16_000;
const SYLLABLE_SECS: f32 = 0.085;
/// The two resonances by which a, e, i, o and u are told apart, in hertz.
const VOWELS: [[f32; 2]; 5] =
    [[750.0, 1200.0], [500.0, 1800.0], [320.0, 2200.0], [500.0, 900.0], [340.0, 800.0]];
const RESONANCE_WIDTH_HZ: f32 = 160.0;
/// At this, a line is about as loud as speech usually is: -23 LUFS.
const PEAK: f32 = 0.22;

pub(super) struct Murmur {
    syllables: Vec<Sound>,
    lilt: f32,
    volume: f32,
}

/// Wordless syllables, heard while a line of theirs that has no voice file appears.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct MurmurSource {
    /// In hertz: about 110 for a man, 210 for a woman and 330 for a child.
    #[schemars(range(min = 40, max = 1200))]
    pitch: f32,
    /// From 0, a soft hum, to 1, a rasp.
    #[schemars(range(min = 0, max = 1))]
    roughness: f32,
    /// By how many semitones a syllable may be higher or lower.
    #[schemars(range(min = 0, max = 12))]
    lilt: f32,
    /// A factor on its loudness.
    #[schemars(range(min = 0, max = 2))]
    volume: f32,
    /// Sound files to use as its syllables. `pitch` and `roughness` then do nothing.
    #[schemars(length(max = 16))]
    sounds: Vec<Located<AssetPath>>,
}

impl Default for MurmurSource {
    fn default() -> Self {
        Self { pitch: 180.0, roughness: 0.3, lilt: 2.0, volume: 1.0, sounds: Vec::new() }
    }
}

impl Compile for Murmur {
    type Source = MurmurSource;

    fn compile(source: Located<MurmurSource>, cx: &mut Compiler) -> Option<Self> {
        let MurmurSource { pitch, roughness, lilt, volume, sounds } = source.value;
        cx.index_mut::<HasVoices>();
        let made = VOWELS.iter().filter(|_| sounds.is_empty()).filter_map(|&vowel| {
            let name = Name::new(&format!("murmur {pitch} {roughness} {vowel:?}"));
            Sound::from_samples(name, RATE, &syllable(pitch, roughness, vowel)).ok()
        });
        let syllables = made.chain(sounds.iter().filter_map(|file| cx.sound(file))).collect();
        Some(Self { syllables, lilt, volume })
    }
}

impl Block for Murmur {
    type Of = Archetype;
}

impl Murmur {
    /// How often one begins.
    pub const SYLLABLE: Ticks = Ticks(5);

    /// Begins the syllable that `seed` picks.
    pub fn utter(&self, seed: u64, placement: Placement, audio: &mut Audio) {
        let [.., which, height, _] = seed.to_be_bytes();
        let Some(sound) = self.syllables.get(usize::from(which) % self.syllables.len().max(1))
        else {
            return;
        };
        let semitones = self.lilt * (f32::from(height) / 127.5 - 1.0);
        let cue = audio.play(sound).place(placement.scaled(self.volume));
        (cue.pitch, cue.is_voice) = (libm::exp2f(semitones / 12.0), true);
    }
}

/// A hum, and a buzz of the same pitch that rings at the vowel's resonances, as a throat's does in a mouth.
fn syllable(pitch: f32, roughness: f32, vowel: [f32; 2]) -> Vec<f32> {
    let (rate, count) = (RATE as f32, (SYLLABLE_SECS * RATE as f32) as usize);
    let decay = libm::expf(-PI * RESONANCE_WIDTH_HZ / rate);
    let mut resonators = vowel.map(|hz| (2.0 * decay * libm::cosf(TAU * hz / rate), [0.0_f32; 2]));
    let phase = |index: usize| (index as f32 * pitch / rate).fract();
    let buzz = (0..count).map(|index| {
        let pulse = f32::from(index == 0 || phase(index) < phase(index - 1));
        let ring = |(feedback, [last, before]): &mut (f32, [f32; 2])| {
            (*last, *before) = (pulse + *feedback * *last - decay * decay * *before, *last);
            *last
        };
        resonators.iter_mut().map(ring).sum()
    });
    let buzz: Vec<f32> = buzz.collect();
    let loudest = buzz.iter().fold(f32::EPSILON, |loudest, it| loudest.max(it.abs()));
    let sample = |(index, buzz): (usize, &f32)| {
        let swell = libm::sinf(PI * (index as f32 / count as f32).sqrt());
        let (hum, rasp) = (libm::sinf(TAU * phase(index)), 0.35 + 0.65 * roughness);
        PEAK * swell * (hum * (1.0 - rasp) + buzz / loudest * rasp)
    };
    buzz.iter().enumerate().map(sample).collect()
}
