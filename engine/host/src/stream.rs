//! Feeds a long sound to kira from its file, on the thread that kira keeps for it.

use std::convert::Infallible;

use gw_frame::{Samples, Sound, SoundError};
use kira::Frame;
use kira::sound::streaming::{self, StreamingSoundData};

use crate::tell;

/// A tune whose file cannot be read is tried again this many times a second.
const TRIES_PER_SEC: u32 = 4;

/// It never fails, so a tune outlives an export that takes its file away for a moment.
pub(crate) struct Stream {
    sound: Sound,
    samples: Option<Samples>,
    is_looped: bool,
    /// Whether all that is left is silence.
    is_over: bool,
    has_failed: bool,
}

impl Stream {
    pub fn once(sound: &Sound) -> StreamingSoundData<Infallible> {
        Self::of(sound, false)
    }

    /// To kira it is one endless sound, so it loops at its last sample, whatever its header says.
    pub fn looped(sound: &Sound) -> StreamingSoundData<Infallible> {
        Self::of(sound, true)
    }

    fn of(sound: &Sound, is_looped: bool) -> StreamingSoundData<Infallible> {
        let sound = sound.clone();
        let stream = Self { sound, samples: None, is_looped, is_over: false, has_failed: false };
        StreamingSoundData::from_decoder(stream)
    }

    fn next_frames(&mut self) -> Result<Option<Vec<Frame>>, SoundError> {
        if let Some(mut samples) = self.samples.take()
            && let Some(frames) = next_frames(&mut samples)?
        {
            self.samples = Some(samples);
            return Ok(Some(frames));
        }
        if self.is_over {
            return Ok(None);
        }
        self.is_over = !self.is_looped;
        next_frames(self.samples.insert(self.sound.samples()?))
    }
}

impl streaming::Decoder for Stream {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.sound.rate()
    }

    fn num_frames(&self) -> usize {
        if self.is_looped { usize::MAX } else { self.sound.length() as usize }
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        let frames = self.next_frames().unwrap_or_else(|cause| {
            report_once(&mut self.has_failed, &self.sound, &cause);
            None
        });
        let pause = self.sound.rate().div_ceil(TRIES_PER_SEC) as usize;
        Ok(frames.unwrap_or_else(|| vec![Frame::ZERO; pause]))
    }

    /// Kira decodes its way from the start to any later sample.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        (self.samples, self.is_over) = (None, false);
        Ok(0)
    }
}

pub(crate) fn next_frames(samples: &mut Samples) -> Result<Option<Vec<Frame>>, SoundError> {
    let batch = samples.next_batch()?;
    Ok(batch.map(|batch| batch.iter().map(|sample| Frame::new(sample.x, sample.y)).collect()))
}

pub(crate) fn report_once(has_failed: &mut bool, sound: &Sound, cause: &dyn std::fmt::Display) {
    if !std::mem::replace(has_failed, true) {
        tell(format_args!("Cannot play {}: {cause}.", sound.name()));
    }
}
