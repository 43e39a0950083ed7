//! `sound` and `music`. Music is state, so a skip or a load leaves the right tune playing.

use std::collections::BTreeMap;

use gw_frame::{LoadAssets, Sound};
use gw_sim::{AssetPath, Compile, Compiler, Located, Name, PlainRow, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::timeline::{Flow, Step, Turn};

gw_sim::events! {
    /// A `sound` step has played `file`.
    pub const PLAYED = "sound.played" (file: Name, volume: f64);
}

pub struct PlaySound {
    pub sound: Sound,
    volume: f64,
}

/// Begins a sound, and goes straight on.
#[derive(Deserialize, JsonSchema)]
pub struct SoundSource {
    /// An Ogg Vorbis, MP3, FLAC or WAV file.
    file: Located<AssetPath>,
    /// A factor on its amplitude.
    #[schemars(range(min = 0, max = 4))]
    volume: Option<f64>,
}

impl Compile for PlaySound {
    type Source = SoundSource;

    fn compile(source: Located<SoundSource>, cx: &mut Compiler) -> Option<Self> {
        let id = Located { at: source.file.at, value: Name::clone(&source.file) };
        cx.declare_id(crate::story::ids::SOUND, &id);
        Some(Self { sound: cx.sound(&source.file)?, volume: source.volume.unwrap_or(1.0) })
    }
}

impl Step for PlaySound {
    type Progress = ();

    fn begin(&self, _: &mut Turn<'_>) -> Option<()> {
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.raise(PLAYED.with((self.sound.name().clone(), self.volume)));
        Flow::Done
    }
}

pub enum PlayMusic {
    Tune(Sound),
    Silence,
    ScenesOwn,
}

/// Changes the present scene's tune, for good. With neither field it goes back to the scene's own.
#[derive(Deserialize, JsonSchema)]
pub struct MusicSource {
    /// An Ogg Vorbis, MP3, FLAC or WAV file, which loops.
    file: Option<Located<AssetPath>>,
    /// Whether there is to be none.
    #[serde(default)]
    silence: bool,
}

/// The scenes whose tune a step has changed, each with its file or with none for silence.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tunes(pub BTreeMap<Name, Option<Name>>);

impl PlainRow for Tunes {
    const NAME: &str = "music";
}

impl Compile for PlayMusic {
    type Source = MusicSource;

    fn compile(source: Located<MusicSource>, cx: &mut Compiler) -> Option<Self> {
        match (&source.file, source.silence) {
            (Some(file), false) => cx.sound(file).map(Self::Tune),
            (None, true) => Some(Self::Silence),
            (None, false) => Some(Self::ScenesOwn),
            (Some(file), true) => {
                let problem = Problem::error("field.conflict", "silence has no file");
                cx.report(file.at, problem.fix("keep either \"file\" or \"silence\""));
                None
            }
        }
    }
}

impl Step for PlayMusic {
    type Progress = ();

    fn begin(&self, _: &mut Turn<'_>) -> Option<()> {
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        let scene = turn.state.scene().clone();
        let Tunes(tunes) = turn.state.row_mut();
        match self {
            Self::Tune(tune) => tunes.insert(scene, Some(tune.name().clone())),
            Self::Silence => tunes.insert(scene, None),
            Self::ScenesOwn => tunes.remove(&scene),
        };
        Flow::Done
    }
}
