//! What should be heard. The host has the speakers.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use gw_sim::{Name, Ticks};
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

/// Why a file cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SoundError {
    #[error("it is {0}, which is not supported")]
    Format(&'static str),
    #[error("it has {0} channels, and only mono and stereo are played")]
    Channels(usize),
    #[error("it is not a sound Ogg Vorbis or WAV file: {0}")]
    Damaged(#[from] Error),
}

/// An Ogg Vorbis or WAV file, still encoded. A clone shares it.
#[derive(Clone)]
pub struct Sound {
    name: Name,
    bytes: Arc<[u8]>,
}

impl Sound {
    pub(crate) fn new(name: Name, bytes: &[u8]) -> Result<Self, SoundError> {
        Self::check(bytes).map(|()| Self { name, bytes: bytes.into() })
    }

    /// Reads the packets, and no further: a game that runs with no speakers should not pay for decoding.
    fn check(bytes: &[u8]) -> Result<(), SoundError> {
        match *bytes {
            [b'I', b'D', b'3', ..] | [0xFF, 0xE0..=0xFF, ..] => {
                return Err(SoundError::Format("MP3"));
            }
            [b'f', b'L', b'a', b'C', ..] => return Err(SoundError::Format("FLAC")),
            _ => {}
        }
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), <_>::default());
        let mut reader = symphonia::default::get_probe().probe(
            &<_>::default(),
            stream,
            <_>::default(),
            <_>::default(),
        )?;
        let track = reader.default_track(TrackType::Audio);
        let codec = track.and_then(|track| track.codec_params.as_ref()?.audio());
        let codec = codec.ok_or(Error::Unsupported("there is no sound in it"))?;
        if codec.codec == CODEC_ID_OPUS {
            return Err(SoundError::Format("Opus"));
        }
        if symphonia::default::get_codecs().get_audio_decoder(codec.codec).is_none() {
            return Err(SoundError::Format("compressed with a codec other than Vorbis"));
        }
        if let count @ (0 | 3..) = codec.channels.as_ref().map_or(0, |channels| channels.count()) {
            return Err(SoundError::Channels(count));
        }
        if codec.sample_rate.is_none_or(|rate| rate == 0) {
            return Err(Error::DecodeError("it has no sample rate").into());
        }
        // A file that ends before its header says it does would not be played at all.
        while reader.next_packet()?.is_some() {}
        Ok(())
    }

    /// The file's name, which is one sound's alone within a game.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The file's content.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }
}

impl PartialEq for Sound {
    /// A tune that an edit of the game has left alone is the same tune, and so plays on.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
            || (self.name == other.name && self.bytes == other.bytes)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.name, f)
    }
}

/// One playing of a sound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// What to play.
    pub sound: Sound,
    /// A factor on its amplitude.
    pub volume: f32,
    /// A factor on its speed, and so on its pitch.
    pub pitch: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
}

/// A shaking of the player's pad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub length: Ticks,
}

/// The tune that should be playing, and the sounds that should begin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Audio {
    /// It loops, and a change cross-fades.
    pub music: Option<Sound>,
    /// Whoever plays these takes them out.
    pub cues: Vec<Cue>,
    /// Whether the sounds that are playing should stop, before `cues` begin. Whoever stops them clears it.
    pub is_hushed: bool,
    /// Whoever has the pads takes this out.
    pub rumble: Option<Rumble>,
}

impl Audio {
    /// With no speakers nothing takes cues out, so only the latest are kept.
    const MAX_CUES: usize = 64;

    /// Begins `sound`, and gives its cue to be adjusted.
    pub fn play(&mut self, sound: &Sound) -> &mut Cue {
        if self.cues.len() >= Self::MAX_CUES {
            self.cues.remove(0);
        }
        self.cues.push_mut(Cue { sound: sound.clone(), volume: 1.0, pitch: 1.0, pan: 0.0 })
    }

    /// Ends all that is heard and felt, as at a cut. A tune that is asked for again plays on.
    pub fn hush(&mut self) {
        self.cues.clear();
        (self.music, self.rumble, self.is_hushed) = (None, None, true);
    }

    /// Shakes the pad, with a `strength` from 0 to 1. Of those that begin together, the strongest wins.
    pub fn rumble(&mut self, strength: f32, length: Ticks) {
        if self.rumble.is_none_or(|waiting| waiting.strength <= strength) {
            self.rumble = Some(Rumble { strength: strength.clamp(0.0, 1.0), length });
        }
    }
}
