//! Decodes short sounds whole, on other threads so that no frame waits for one, and keeps them.

use std::task::Poll;
use std::thread::{self, JoinHandle};

use gw_frame::{Sound, SoundError};
use gw_sim::NameMap;
use kira::sound::static_sound::StaticSoundData;

use crate::stream::{next_frames, report_once};

/// About ten seconds, which take 4 MiB. A longer sound is streamed.
pub(crate) const MAX_KEPT_SAMPLES: u64 = 1 << 19;

enum Decoding {
    Wanted,
    Begun(JoinHandle<Result<StaticSoundData, SoundError>>),
    Done(Box<StaticSoundData>),
}

struct Entry {
    /// A game that is loaded again may have another sound by the same name.
    sound: Sound,
    decoding: Decoding,
    has_failed: bool,
}

#[derive(Default)]
pub(crate) struct Decoder(NameMap<Entry>);

impl Decoder {
    /// The samples of `sound`, once they are ready. If its file cannot be read, the next cue tries again.
    pub fn poll(&mut self, sound: &Sound) -> Poll<Option<StaticSoundData>> {
        let first =
            || Entry { sound: sound.clone(), decoding: Decoding::Wanted, has_failed: false };
        let entry = self.0.entry(sound.name().clone()).or_insert_with(first);
        entry.decoding = match std::mem::replace(&mut entry.decoding, Decoding::Wanted) {
            Decoding::Begun(thread) if thread.is_finished() => {
                let decoded = thread.join().map(|it| it.map_err(|cause| cause.to_string()));
                match decoded.unwrap_or_else(|_| Err("it is damaged".into())) {
                    Ok(samples) => Decoding::Done(Box::new(samples)),
                    Err(cause) => {
                        report_once(&mut entry.has_failed, sound, &cause);
                        Decoding::Wanted
                    }
                }
            }
            // One that is begun is let finish, or two of a name would undo each other for ever.
            begun @ Decoding::Begun(_) => begun,
            done @ Decoding::Done(_) if entry.sound == *sound => done,
            Decoding::Wanted | Decoding::Done(_) => {
                entry.sound = sound.clone();
                begin(sound.clone())
            }
        };
        match &entry.decoding {
            Decoding::Wanted => Poll::Ready(None),
            Decoding::Done(samples) if entry.sound == *sound => {
                Poll::Ready(Some(StaticSoundData::clone(samples)))
            }
            Decoding::Begun(_) | Decoding::Done(_) => Poll::Pending,
        }
    }
}

fn begin(sound: Sound) -> Decoding {
    let thread = thread::Builder::new().spawn(move || decode(&sound));
    thread.map_or(Decoding::Wanted, Decoding::Begun)
}

fn decode(sound: &Sound) -> Result<StaticSoundData, SoundError> {
    let (mut samples, mut frames) = (sound.samples()?, Vec::new());
    // The file may have grown since it was checked.
    while frames.len() as u64 <= 2 * MAX_KEPT_SAMPLES
        && let Some(more) = next_frames(&mut samples)?
    {
        frames.extend(more);
    }
    let (sample_rate, frames) = (sound.rate(), frames.into());
    Ok(StaticSoundData { sample_rate, frames, settings: <_>::default(), slice: None })
}
