//! Decodes sounds on other threads, so that no frame waits for one.

use std::io::Cursor;
use std::sync::Arc;
use std::task::Poll;
use std::thread::{self, JoinHandle};

use gw_frame::Sound;
use gw_sim::NameMap;
use kira::sound::FromFileError;
use kira::sound::static_sound::StaticSoundData;

use crate::tell;

enum Decoding {
    Begun(JoinHandle<Result<StaticSoundData, FromFileError>>),
    Done(Option<Box<StaticSoundData>>),
}

/// Each name's sound is kept, since a game that is loaded again may have another by that name.
#[derive(Default)]
pub(crate) struct Decoder(NameMap<(Sound, Decoding)>);

impl Decoder {
    /// The samples of `sound`, once they are ready. A sound that is damaged is reported once.
    pub fn poll(&mut self, sound: &Sound) -> Poll<Option<StaticSoundData>> {
        let first = || (sound.clone(), begin(sound));
        let (kept, decoding) = self.0.entry(sound.name().clone()).or_insert_with(first);
        // One that is begun is let finish, or two of a name would undo each other for ever.
        if kept != sound && matches!(decoding, Decoding::Done(_)) {
            (*kept, *decoding) = first();
        }
        if matches!(decoding, Decoding::Begun(thread) if thread.is_finished())
            && let Decoding::Begun(thread) = std::mem::replace(decoding, Decoding::Done(None))
        {
            match thread.join() {
                // Kira would never get out of a loop of no length.
                Ok(Ok(samples)) if samples.frames.is_empty() => {}
                Ok(Ok(samples)) => *decoding = Decoding::Done(Some(Box::new(samples))),
                Ok(Err(cause)) => tell(format_args!("Cannot play {}: {cause}.", sound.name())),
                Err(_) => tell(format_args!("Cannot play {}: it is damaged.", sound.name())),
            }
        }
        match decoding {
            Decoding::Begun(_) => Poll::Pending,
            Decoding::Done(samples) => Poll::Ready(samples.as_deref().cloned()),
        }
    }

    /// Lets go of a sound's samples. A tune's are tens of megabytes.
    pub fn forget(&mut self, sound: &Sound) {
        self.0.swap_remove(sound.name());
    }
}

fn begin(sound: &Sound) -> Decoding {
    let bytes = Cursor::new(Arc::clone(sound.bytes()));
    let thread = thread::Builder::new().spawn(|| StaticSoundData::from_cursor(bytes));
    thread.map_or(Decoding::Done(None), Decoding::Begun)
}
