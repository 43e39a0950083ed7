//! A sound as stereo samples at one rate, whatever its file has.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use symphonia::core::audio::{Channels, Position};

use super::SoundError;
use super::packets::Packets;

/// How many samples are given at once, at most.
const MAX_BATCH: usize = 4096;

/// Decodes a [`Sound`](super::Sound) a little at a time.
pub struct Samples {
    packets: Packets,
    rate: u32,
    /// The latest packet's samples, and the one before them.
    block: Vec<Vec2>,
    before: Vec2,
    /// Where in the block the next sample is, and how far on each is from the last.
    position: f64,
    step: f64,
}

impl Samples {
    pub(super) fn new(packets: Packets, rate: u32) -> Self {
        Self { packets, rate, block: Vec::new(), before: Vec2::ZERO, position: 0.0, step: 1.0 }
    }

    /// The next few samples, each as left and right, or `None` at the end.
    ///
    /// # Errors
    /// If the file can no longer be read as it was when the game was loaded.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Vec2>>, SoundError> {
        while self.is_past_block() {
            if !self.decode_block()? {
                return Ok(None);
            }
        }
        let mut batch = Vec::new();
        while !self.is_past_block() && batch.len() < MAX_BATCH {
            let index = self.position.ceil();
            let earlier = (index as usize).checked_sub(1).map_or(self.before, |it| self.block[it]);
            batch.push(self.block[index as usize].lerp(earlier, (index - self.position) as f32));
            self.position += self.step;
        }
        Ok(Some(batch))
    }

    fn is_past_block(&self) -> bool {
        self.position > self.block.len() as f64 - 1.0
    }

    /// Says whether there was another packet.
    fn decode_block(&mut self) -> Result<bool, SoundError> {
        let Some(packet) = self.packets.next()? else { return Ok(false) };
        // As in any player, a packet that is damaged is passed over.
        let Ok(decoded) = self.packets.decode(&packet) else { return Ok(true) };
        let (spec, mut interleaved) = (decoded.spec(), Vec::<f32>::new());
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let gains = gains_of(spec.channels());
        let mixed = interleaved.chunks_exact(gains.len().max(1)).map(|channels| {
            let sample: Vec2 = channels.iter().zip(&gains).map(|(level, gain)| level * gain).sum();
            if sample.is_finite() { sample } else { Vec2::ZERO }
        });
        self.position -= self.block.len() as f64;
        self.before = self.block.last().copied().unwrap_or(self.before);
        self.block = mixed.collect();
        self.step = f64::from(spec.rate().max(1)) / f64::from(self.rate);
        Ok(true)
    }
}

/// How much of each channel is heard on the left and on the right. Each side's gains add up to 1.
fn gains_of(channels: &Channels) -> Vec<Vec2> {
    let gains = match (channels, channels.count()) {
        (_, 2) => vec![Vec2::X, Vec2::Y],
        (Channels::Positioned(speakers), 3..) => speakers.iter().map(gain_of).collect(),
        (_, count) => vec![Vec2::ONE; count],
    };
    let total = gains.iter().sum::<Vec2>().max(Vec2::ONE);
    gains.into_iter().map(|gain| gain / total).collect()
}

/// The usual mix of surround sound for two speakers, which leaves out the subwoofer.
fn gain_of(speaker: Position) -> Vec2 {
    match speaker {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => Vec2::X,
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => Vec2::Y,
        Position::REAR_LEFT | Position::SIDE_LEFT => Vec2::X * FRAC_1_SQRT_2,
        Position::REAR_RIGHT | Position::SIDE_RIGHT => Vec2::Y * FRAC_1_SQRT_2,
        Position::LFE1 => Vec2::ZERO,
        _ => Vec2::splat(FRAC_1_SQRT_2),
    }
}
