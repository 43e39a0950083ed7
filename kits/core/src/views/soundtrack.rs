//! Plays the scene's music, and what `sound` and `music` steps ask for.

use gw_frame::{Audio, Frame, Layer, LoadAssets, Moment, Sight, Sound, View};
use gw_sim::{AssetPath, Block, Compile, Compiler, Game, Located, NameMap, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::{PLAYED, PlayMusic, PlaySound, Timeline, Tunes};
use crate::world::scene::Scene;

/// A scene's `music`.
pub(super) struct Music(Sound);

/// A sound file that loops while the player is in this scene.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "SceneMusic")]
pub(super) struct MusicSource(Located<AssetPath>);

impl Compile for Music {
    type Source = MusicSource;

    fn compile(file: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        cx.sound(&file.0).map(Self)
    }
}

impl Block for Music {
    type Of = Scene;
}

/// Every sound that a step names, by its file.
pub(super) struct StepSounds(NameMap<Sound>);

impl StepSounds {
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

#[derive(Clone, Default)]
pub(super) struct Soundtrack;

impl View for Soundtrack {
    const LAYER: Layer = Layer::Camera;

    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        let Sight { game, state, .. } = *sight;
        let Some(StepSounds(sounds)) = game.index() else { return };
        for event in state.events().iter().filter(|event| event.is(&PLAYED)) {
            if let (Some(Value::Text(file)), Some(&Value::Number(volume))) =
                (event.field(0), event.field(1))
                && let Some(sound) = sounds.get(file)
            {
                audio.play(sound).volume = volume as f32;
            }
        }
        audio.music = match state.row().and_then(|Tunes(tunes)| tunes.get(state.scene())) {
            Some(chosen) => chosen.as_ref().and_then(|file| sounds.get(file)).cloned(),
            None => game.block(state.scene()).map(|Music(own)| own.clone()),
        };
    }

    fn draw(&mut self, _: &Sight<'_>, _: Moment, _: &mut Frame) {}
}
