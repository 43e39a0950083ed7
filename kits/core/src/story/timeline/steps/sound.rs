//! `sound` and `music`. Music is state, so a skip or a load leaves the right tune playing.

use std::collections::BTreeMap;

use gw_frame::{Audio, LoadAssets, Sight, Sound};
use gw_sim::{Compile, Compiler, Game, Located, Name, NameMap, PlainRow, Problem, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::timeline::{Flow, Step, Timeline, Turn};

gw_sim::events! {
    /// A `sound` step has played `file`.
    pub const PLAYED = "sound.played" (file: Name, volume: f64);
}

pub struct PlaySound {
    sound: Sound,
    volume: f64,
}

/// Begins a sound, and goes straight on.
#[derive(Deserialize, JsonSchema)]
pub struct SoundSource {
    /// An Ogg Vorbis or WAV file.
    file: Located<Name>,
    /// A factor on its amplitude.
    #[schemars(range(min = 0, max = 4))]
    volume: Option<f64>,
}

impl Compile for PlaySound {
    type Source = SoundSource;

    fn compile(source: Located<SoundSource>, cx: &mut Compiler) -> Option<Self> {
        cx.declare_id(crate::story::ids::SOUND, &source.file);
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
    /// An Ogg Vorbis or WAV file, which loops.
    file: Option<Located<Name>>,
    /// Whether there is to be none.
    #[serde(default)]
    silence: bool,
}

/// The scenes whose tune a step has changed, each with its file or with none for silence.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tunes(BTreeMap<Name, Option<Name>>);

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

/// Every sound that a step names, by its file.
pub struct Sounds(NameMap<Sound>);

impl Sounds {
    pub fn index(game: &Game) -> Self {
        let sounds = game.all::<Timeline>().flat_map(|(_, timeline)| {
            let tunes = timeline.steps_of::<PlayMusic>().filter_map(|step| match step.value {
                PlayMusic::Tune(tune) => Some(tune),
                _ => None,
            });
            tunes.chain(timeline.steps_of::<PlaySound>().map(|step| &step.value.sound))
        });
        Self(sounds.map(|sound| (sound.name().clone(), sound.clone())).collect())
    }
}

/// Plays the tick's sounds, and puts any tune that a step chose in place of the scene's own.
pub fn hear(sight: &Sight<'_>, audio: &mut Audio) {
    let Some(Sounds(sounds)) = sight.game.index() else { return };
    for event in sight.state.events().iter().filter(|event| event.is(&PLAYED)) {
        if let (Some(Value::Text(file)), Some(&Value::Number(volume))) =
            (event.field(0), event.field(1))
            && let Some(sound) = sounds.get(file)
        {
            audio.play(sound).volume = volume as f32;
        }
    }
    if let Some(tune) = sight.state.row().and_then(|Tunes(tunes)| tunes.get(sight.state.scene())) {
        audio.music = tune.as_ref().and_then(|file| sounds.get(file)).cloned();
    }
}
