//! The packets of a sound's file, from first to last, and their decoder. Checking and playing share it.

use gw_sim::StreamedFile;
use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_PCM_ALAW, CODEC_ID_PCM_MULAW,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::Cause;
use super::tags::without_tags;

/// The most that any recorder makes. A header could claim enough to keep the mixer busy for ever.
pub(super) const MAX_RATE: u32 = 768_000;
const MP3_SAMPLE_RATE_BITS: u8 = 0b1100;

pub(super) struct Packets {
    reader: Box<dyn FormatReader>,
    link: Link,
}

/// A run of packets of one encoding. A chained Ogg has several, and any other file has one.
struct Link {
    track: u32,
    codec: AudioCodecParameters,
    rate: u32,
    decoder: Box<dyn AudioDecoder>,
    /// How many samples its header promises, and how many of silence it says come after them.
    promised: Option<u64>,
    padding: u64,
    /// The samples in its packets so far, and in the longest of them.
    found: u64,
    longest: u64,
    /// The version, layer and sample rate of the latest MP3 frame.
    mp3_format: Option<[u8; 2]>,
    /// What came of decoding, until some of it was heard.
    trial: Trial,
}

enum Trial {
    Silent,
    Failed(Error),
    Heard,
}

impl Packets {
    pub fn open(file: &StreamedFile) -> Result<Self, Cause> {
        // Were it able to seek, symphonia would guess an MP3's length and drop what lies past that.
        let source = ReadOnlySource::new(without_tags(file.open()?)?);
        let stream = MediaSourceStream::new(Box::new(source), <_>::default());
        let probe = symphonia::default::get_probe();
        let reader = match probe.probe(&<_>::default(), stream, <_>::default(), <_>::default()) {
            Err(Error::Unsupported(why)) if why.contains("(probe)") => return Err(Cause::NoSound),
            reader => reader?,
        };
        Ok(Self { link: Link::of(&*reader)?, reader })
    }

    /// The samples a second of the latest packet.
    pub fn rate(&self) -> u32 {
        self.link.rate
    }

    pub fn next(&mut self) -> Result<Option<Packet>, Cause> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if self.link.is_stray(&packet) => {}
                Ok(Some(packet)) => return Ok(Some(self.link.take(packet))),
                Ok(None) => return self.link.finish().map(|()| None),
                Err(Error::ResetRequired) => {
                    self.link.finish()?;
                    self.link = Link::of(&*self.reader)?;
                    // Each link has tags of its own, which would otherwise pile up.
                    self.reader.metadata().skip_to_latest();
                }
                Err(error) => {
                    // A WAV that was written to a pipe does not say where it ends.
                    let is_wav = self.reader.format_info().format == FORMAT_ID_WAVE;
                    return match error.into() {
                        Cause::CutShort if is_wav && self.link.promised.is_none() => Ok(None),
                        cause => Err(cause),
                    };
                }
            }
        }
    }

    /// Decodes the latest packet, unless its link has been heard. One that never is, is an error.
    pub fn try_out(&mut self, packet: &Packet) {
        if !matches!(self.link.trial, Trial::Heard) {
            self.link.trial = match self.decode(packet).map(|samples| samples.is_empty()) {
                Ok(true) => return,
                Ok(false) => Trial::Heard,
                Err(error) => Trial::Failed(error),
            };
        }
    }

    /// The samples of the latest packet.
    pub fn decode(&mut self, packet: &Packet) -> Result<GenericAudioBufferRef<'_>, Error> {
        let Link { codec, decoder, .. } = &mut self.link;
        match decoder.decode(packet).map(drop) {
            // MP3s that were joined may differ in rate or channels, which one decoder does not follow.
            Err(_) if codec.codec == CODEC_ID_MP3 => {
                *decoder = decoder_for(codec)?;
                decoder.decode(packet)
            }
            decoded => decoded.map(|()| decoder.last_decoded()),
        }
    }
}

impl Link {
    fn of(reader: &dyn FormatReader) -> Result<Self, Cause> {
        let track = reader.default_track(TrackType::Audio);
        let codec = track.and_then(|track| track.codec_params.as_ref()?.audio());
        let (track, codec) = track.zip(codec).ok_or(Error::Unsupported("it has no sound track"))?;
        let mut codec = codec.clone();
        match codec.codec {
            CODEC_ID_OPUS => return Err(Cause::Encoding("it is Opus")),
            // An extensible header gives the width before decoding, and the decoder wants that after.
            CODEC_ID_PCM_ALAW | CODEC_ID_PCM_MULAW => {
                (codec.bits_per_sample, codec.bits_per_coded_sample) = (None, None);
            }
            other if symphonia::default::get_codecs().get_audio_decoder(other).is_none() => {
                return Err(Cause::Encoding("it is ADPCM, MP2 or the like"));
            }
            _ => {}
        }
        let rate = codec.sample_rate.unwrap_or(0);
        if !(1..=MAX_RATE).contains(&rate) {
            return Err(Cause::Rate(rate));
        }
        Ok(Self {
            track: track.id,
            rate,
            decoder: decoder_for(&codec)?,
            codec,
            promised: track.num_frames,
            padding: track.padding.unwrap_or(0).into(),
            found: 0,
            longest: 0,
            mp3_format: None,
            trial: Trial::Silent,
        })
    }

    fn take(&mut self, mut packet: Packet) -> Packet {
        if self.codec.codec == CODEC_ID_MP3 {
            // The header of MP3s that were joined counts only the first, and has the rest trimmed away.
            if self.promised.is_some_and(|end| packet.pts.get() >= (end + self.padding) as i64) {
                packet.trim_end = Duration::ZERO;
            }
            // Only MP3's reader counts what is trimmed.
            packet.dur =
                packet.dur.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
        }
        self.found = self.found.saturating_add(packet.dur.get());
        self.longest = self.longest.max(packet.block_dur().get());
        packet
    }

    /// Whether it is of another track, or an MP3 frame that is unlike the last. The cover art between
    /// joined files yields such frames, which would be heard as clicks.
    fn is_stray(&mut self, packet: &Packet) -> bool {
        let is_unlike = match *packet.data {
            [_, version, rates, ..] if self.codec.codec == CODEC_ID_MP3 => {
                let format = [version, rates & MP3_SAMPLE_RATE_BITS];
                self.mp3_format.replace(format).is_some_and(|last| last != format)
            }
            _ => false,
        };
        is_unlike || packet.track_id != self.track
    }

    fn finish(&mut self) -> Result<(), Cause> {
        // Encoders differ by a packet in what they count.
        if self.promised.is_some_and(|all| self.found.saturating_add(self.longest) < all) {
            return Err(Cause::CutShort);
        }
        match std::mem::replace(&mut self.trial, Trial::Silent) {
            Trial::Failed(error) => Err(Cause::Damaged(error)),
            Trial::Silent | Trial::Heard => Ok(()),
        }
    }
}

fn decoder_for(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Error> {
    symphonia::default::get_codecs().make_audio_decoder(codec, &<_>::default())
}
